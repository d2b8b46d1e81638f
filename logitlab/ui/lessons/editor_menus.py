"""The editor's two menus: the live numbers to insert, and a step's options."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QMenu

from logitlab.experiment.settings import SETTINGS
from logitlab.lessons.lesson import Scene
from logitlab.lessons.quantities import QUANTITIES
from logitlab.lessons.quantity import Shown
from logitlab.lessons.text import Blank
from logitlab.messages import tr, tr_later
from logitlab.ui.lessons.author import Author
from logitlab.ui.widgets import literal

_CONTROL_TITLES = {
    "timeline": tr_later("Timeline"),
    "tools": tr_later("Point tools"),
    "classes": tr_later("Classes"),
    "split": tr_later("Test split"),
    "recipe": tr_later("Size and noise"),
    "numbers": tr_later("Scores and equation"),
    "slice": tr_later("Plane or slice"),
    **{name: setting.title for name, setting in SETTINGS.items()},
}
_WIDTH_TITLES = {  # they exclude each other
    "no-canvas": tr_later("The view alone"),
    "small-canvas": tr_later("A small canvas"),
    "half-canvas": tr_later("Half for the canvas"),
    "no-view": tr_later("The canvas alone, with what the view draws on it"),
}
_VIEW_TITLES = {
    "no-details": tr_later("Only its main chart or table"),
    "caption": tr_later("Its caption"),
    "view-controls": tr_later("All its controls"),
}
_SINGLE_TITLES = {  # by view
    "space": {"space-mode": tr_later("The choice of surface"), "space-lift": tr_later("The Lift slider")},
    "sigmoid": {
        "sigmoid-curve": tr_later("The choice of curve"),
        "sigmoid-squared": tr_later("The switch for squared error"),
    },
    "weights": {"weights-mode": tr_later("The choice of bars or table")},
    "complexity": {"choose-for-me": tr_later("The button that chooses")},
}
# The live number that begins each of the Insert menu's submenus, in the order of their table.
_SUBMENUS = {
    "mistakes": tr_later("Counts"),
    "step": tr_later("Descent"),
    "intercept": tr_later("Weights and terms"),
    "degree": tr_later("Settings"),
    "recall": tr_later("Misses and false alarms"),
    "score": tr_later("The marked point"),
}


def list_numbers(menu: QMenu, shown: Shown | None, slot: int, insert: Callable[[Blank], object]) -> None:
    """Those that the model has just now, each with its value."""
    _drop_submenus(menu)
    group = menu
    for name, quantity in QUANTITIES.items():
        if name in _SUBMENUS:
            group = menu.addMenu(tr(_SUBMENUS[name]))
            group.setEnabled(False)
        value = "" if quantity.slow or not shown else quantity.value(shown)
        if value is not None:
            text = f"{tr(quantity.title)}\t{'' if value == '' else quantity.write(value)}"
            group.setEnabled(True)
            group.addAction(literal(text)).triggered.connect(
                lambda _=False, name=name: insert(Blank(name, slot))
            )


def list_options(menu: QMenu, author: Author) -> None:
    step = author.step
    assert step is not None
    scene = step.scene
    _drop_submenus(menu)

    def option(text: str, checked: bool, changed: Scene, field: str = "scene", within: QMenu = menu) -> None:
        action = within.addAction(text)
        action.setCheckable(True)
        action.setChecked(checked)
        changes = {field: changed}
        if field == "scene" and step.answer_scene and step.answer_scene.controls == scene.controls:
            changes["answer_scene"] = replace(step.answer_scene, controls=changed.controls)
        action.triggered.connect(lambda: author.change_step(**changes))

    plays = scene.show == "play"
    option(
        tr("Play the descent when the step opens"), plays, replace(scene, show="best" if plays else "play")
    )
    option(tr("Keep back notices and hints"), scene.quiet, replace(scene, quiet=not scene.quiet))
    if step.answer_scene:
        menu.addSeparator()
        menu.addAction(tr("Show the answer’s picture")).triggered.connect(
            lambda: author.select(author.index, answered=True)
        )
        menu.addAction(tr("Remove the answer’s picture")).triggered.connect(
            lambda: author.change_step(answer_scene=None)
        )
    if step.prompt:
        answer = step.scene_at(True)
        played = replace(answer, show="best" if answer.show == "play" else "play")
        option(tr("Play the descent with the answer"), answer.show == "play", played, "answer_scene")

    def list_view(title: str, shown: Scene, field: str) -> None:
        if view := shown.experiment.open_view.name:
            groups = [_WIDTH_TITLES, _VIEW_TITLES | _SINGLE_TITLES.get(view, {})]
        elif len(shown.experiment.models) > 1:
            groups = [{"no-details": tr_later("Only the models’ accuracies")}]
        else:
            return
        submenu = menu.addMenu(title)
        for titles in groups:
            for name, text in titles.items():
                option(tr(text), name in shown.controls, _toggled(shown, name), field, submenu)
            submenu.addSeparator()

    menu.addSeparator()
    list_view(tr("The picture in Present"), scene, "scene")
    if step.answer_scene:
        list_view(tr("The answer’s picture in Present"), step.answer_scene, "answer_scene")
    menu.addAction(tr("Controls to show in Present")).setEnabled(False)
    settings, data = scene.experiment.settings, scene.experiment.data
    for name, title in _CONTROL_TITLES.items():
        applies = settings.uses(name, len(data.classes)) if name in SETTINGS else True
        if name in scene.controls or (applies and (name != "slice" or len(data.predictors) > 2)):
            option(tr(title), name in scene.controls, _toggled(scene, name))


def _toggled(scene: Scene, name: str) -> Scene:
    """Other names stay, whether or not the menu lists them."""
    rivals = _WIDTH_TITLES if name in _WIDTH_TITLES else (name,)
    names = [each for each in scene.controls if each not in rivals] + [name] * (name not in scene.controls)
    order = {each: at for at, each in enumerate(_CONTROL_TITLES)}
    return replace(scene, controls=tuple(sorted(names, key=lambda each: order.get(each, len(order)))))


def _drop_submenus(menu: QMenu) -> None:
    for old in menu.findChildren(QMenu):
        old.deleteLater()
