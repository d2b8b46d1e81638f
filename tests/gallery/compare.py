"""Models side by side, and the analyses."""

from tests.gallery.basics import four_features, one_feature, ten_classes
from tests.gallery.projector import dark, presenting
from tests.lessons.classroom import settle


def prepared(user, data=None, test=True, **settings):
    if data:
        user.load(data)
    if test:
        user.adjust(test_share=25)
    for name, value in settings.items():
        user.set(name, value)
    user.settle()


def scene(*commands, data=None, test=True, first=None, **settings):
    def arrange(user):
        if first:
            first(user)
            if popover := user.popup:
                popover.close()
            user.settle()
        prepared(user, data, test, **settings)
        for command in commands:
            user.command(command)
            user.settle()

    return arrange


def four(*commands):
    def arrange(user):
        scene("compare-overfit", "add-model", data="noisy-curve")(user)
        user.set("model", "knn")
        scene(*commands, test=False)(user)
        user.hover(0.4, 0.9)

    return arrange


def race(name, step):
    def arrange(user):
        prepared(user, "parabola", degree=2)
        user.command(f"compare-{name}")
        user.key("Space")
        settle(user)
        user.scrub(step)

    return arrange


def by_loss_against_c(user):
    scene("view-complexity", data="noisy-curve", degree=8)(user)
    user.set("against", "C")
    user.set("metric", "loss")


def tiny_class(user):
    user.key("N")
    user.click(2, -2)
    user.command("view-complexity")


SCENES = {
    "compare-models": scene("compare-line-curve", "disagreement", data="parabola"),
    "compare-complexity": scene("view-complexity", data="noisy-curve", degree=12, C=10_000),
    "compare-path": scene("view-path", data="parabola", degree=10, penalty="l1", C=0.5),
    "compare-resample": scene("view-resample", data="noisy-curve", test=False, degree=6, C=100),
    "compare-truth": scene("view-truth", data="noisy-curve", degree=12, C=10_000),
    "compare-learning": scene("view-learning", data="moons", degree=5, C=100),
    "compare-four": four(),
    "compare-four-truth": four("view-truth", "disagreement"),
    "compare-three-resample": scene("compare-overfit", "view-resample", data="noisy-curve"),
    "compare-swapped-data": scene("compare-ovr-ovo", test=False),
    "compare-dark": dark(scene("compare-l1-l2", "view-path", "true-boundary", data="parabola")),
    "compare-present": presenting(four()),
    "compare-larger-text": scene(
        "compare-overfit", "view-complexity", "larger", "larger", data="noisy-curve"
    ),
    "compare-menu": lambda user: user.press("toolbar-compare"),
    "compare-line-curve": scene("compare-line-curve", data="xor", test=False),
    "compare-overfit": scene("compare-overfit", "true-boundary", data="spirals"),
    "compare-knn": scene("compare-logistic-knn", "disagreement", data="moons"),
    "compare-k": scene("compare-k", data="iris"),
    "compare-l1-l2": scene("compare-l1-l2", data="parabola"),
    "compare-ovr-ovo": scene("compare-ovr-ovo", "disagreement", data="iris"),
    "compare-rates": race("rates", 60),
    "compare-optimizers": race("optimizers", 12),
    "compare-one-feature": scene("compare-logistic-knn", "disagreement", "view-resample", first=one_feature),
    "compare-complexity-c": by_loss_against_c,
    "compare-complexity-k": scene("view-complexity", data="iris", model="knn"),
    "compare-complexity-separable": scene("view-complexity", data="halfplane", penalty="none"),
    "compare-complexity-tiny-class": tiny_class,
    "compare-complexity-tree": scene("view-complexity", data="moons", model="tree"),
    "compare-complexity-lda": scene("view-complexity", data="moons", model="lda"),
    "compare-resample-svm": scene("view-resample", data="moons", model="svm"),
    "compare-path-l2": scene("view-path", first=four_features, degree=2),
    "compare-resample-knn": scene("view-resample", data="penguins", model="knn"),
    "compare-truth-measured": scene("view-truth", data="iris"),
    "compare-learning-ten-classes": scene("view-learning", first=ten_classes),
}
