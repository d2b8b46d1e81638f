"""Present: each kind of slide in both themes, and what the teacher has in hand. Try `--size` too."""

from functools import partial

from logitlab.experiment import edits
from logitlab.experiment.comparison import add_model
from tests.gallery import basics, lessons, lessons_judgement
from tests.gallery.projector import dark, presenting
from tests.slides import draw, give, move_to, open_dock, scene, step

_LONG = "Every prediction is a **weighted sum** of the features, squeezed into a probability. " * 11
_CHINESE = "逻辑回归先算出每个点的**得分**，再用 $\\sigma(z)$ 把它变成概率。这个模型的准确率是 {train}。"
_FOUR = add_model()
for _degree in (2, 6, 12):
    _FOUR = _FOUR.then(edits.change_settings(degree=_degree))
    _FOUR = _FOUR.then(add_model()) if _degree < 12 else _FOUR

_STEPS = {
    "canvas": step(None, "C", "numbers"),
    "3d": step("space"),
    "3d-alone": step("space", "no-canvas"),
    "odds": step(scene("sigmoid", sigmoid_curve="odds")),
    "likelihood": step(scene("sigmoid", sigmoid_curve="likelihood")),
    "formulas": step(scene("step", step_mode="formulas", show=3)),
    "table": step(scene("weights", edit=edits.change_settings(penalty="none"), weights_mode="table")),
    "effects": step("effects"),
    "landscape": step(scene("landscape", "timeline", "rate", show=12)),
    "threshold": step("threshold", "threshold"),
    "four": step(scene(edit=_FOUR)),
    "choice": step(reply="choice", options=("It turns", "It shifts", "It stays put", r"$p \to \frac12$")),
    "long": step("sigmoid", text=_LONG),
}


def slide(shown, user):
    give(user, shown, size=None)


def aids(user):
    slide(step(None, "degree"), user)
    user.key("G")
    user.set("degree", 5)
    user.settle()
    user.key("I")
    draw(user, *((user.window.width() * 3 // 4 + x, 250 + abs(x) // 2) for x in range(-90, 90, 6)))
    user.key("Esc")
    user.click(-1, -1)
    open_dock(user)


def spotlight(user):
    slide(step("sigmoid"), user)
    user.key("O")
    move_to(user, user.window.width() * 3 // 4, user.window.height() * 3 // 5)


def pressing(arrange, *names):
    def scene(user):
        presenting(arrange)(user)
        open_dock(user)
        for name in names:
            user.press(name)

    return scene


def keys(user):
    slide(step(), user)
    user.key("?")


def ad_hoc(user):
    basics.iris(user)
    user.session.apply(edits.open_view("landscape"))


SCENES = {
    **{f"present-{name}": partial(slide, each) for name, each in _STEPS.items()},
    **{f"present-dark-{name}": dark(partial(slide, each)) for name, each in _STEPS.items()},
    "present-chinese": partial(slide, step(text=_CHINESE, title="从得分到概率", prompt="")),
    "present-descent": presenting(basics.descent),
    "present-iris": presenting(basics.iris),
    "present-view": presenting(ad_hoc),
    "present-lesson": presenting(partial(lessons.moment, "iris")),
    "present-penalties": presenting(lessons_judgement.SCENES["lesson-penalties"]),
    "present-aids": aids,
    "present-dark-aids": dark(aids),
    "present-spotlight": spotlight,
    "present-bar-views": pressing(basics.iris, "dock-inside"),
    "present-bar-data": pressing(basics.iris, "dock-data"),
    "present-keys": keys,
}
