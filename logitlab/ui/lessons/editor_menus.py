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
    **{name: setting.title for name, setting in SETTINGS.items()},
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
    for old in menu.findChildren(QMenu):
        old.deleteLater()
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

    def option(text: str, checked: bool, changed: Scene, field: str = "scene") -> None:
        action = menu.addAction(text)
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
    option(tr("Keep notices off the canvas"), scene.quiet, replace(scene, quiet=not scene.quiet))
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
    menu.addSeparator()
    menu.addAction(tr("Controls to show in Present")).setEnabled(False)
    settings, class_count = scene.experiment.settings, len(scene.experiment.data.classes)
    for name, title in _CONTROL_TITLES.items():
        if name not in SETTINGS or settings.uses(name, class_count) or name in scene.controls:
            toggled = set(scene.controls) ^ {name}
            controls = tuple(each for each in _CONTROL_TITLES if each in toggled)
            option(tr(title), name in scene.controls, replace(scene, controls=controls))
