"""The editor's two menus: the live numbers to insert, and a step's options."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QMenu

from logitlab.lessons.lesson import Scene
from logitlab.lessons.quantities import QUANTITIES, Shown
from logitlab.lessons.text import Blank
from logitlab.ui.controls.settings import CONTROLS
from logitlab.ui.lessons.author import Author
from logitlab.ui.widgets import literal

_CONTROL_TITLES = {
    "timeline": "Timeline",
    "tools": "Point tools",
    "classes": "Classes",
    "split": "Test split",
    "recipe": "Size and noise",
    "numbers": "Scores and equation",
    **{name: control.name[0].upper() + control.name[1:] for name, control in CONTROLS.items()},
}
# The live number that begins each of the Insert menu's submenus, in the order of their table.
_SUBMENUS = {
    "mistakes": "Counts",
    "step": "Descent",
    "intercept": "Weights and terms",
    "degree": "Settings",
    "recall": "Misses and false alarms",
    "score": "The marked point",
}


def list_numbers(menu: QMenu, shown: Shown | None, slot: int, insert: Callable[[Blank], object]) -> None:
    """Those that the model has just now, each with its value."""
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    group = menu
    for name, quantity in QUANTITIES.items():
        if name in _SUBMENUS:
            group = menu.addMenu(_SUBMENUS[name])
            group.setEnabled(False)
        value = "" if quantity.slow or not shown else quantity.value(shown)
        if value is not None:
            text = f"{quantity.title}\t{'' if value == '' else quantity.write(value)}"
            group.setEnabled(True)
            group.addAction(literal(text)).triggered.connect(
                lambda _=False, name=name: insert(Blank(name, slot))
            )


def list_options(menu: QMenu, author: Author) -> None:
    step = author.step
    assert step is not None
    scene = step.scene

    def option(text: str, checked: bool, changed: Scene) -> None:
        action = menu.addAction(text)
        action.setCheckable(True)
        action.setChecked(checked)
        action.triggered.connect(lambda: author.change_step(scene=changed))

    plays = scene.show == "play"
    option("Play the descent when the step opens", plays, replace(scene, show="best" if plays else "play"))
    option("Keep notices off the canvas", scene.quiet, replace(scene, quiet=not scene.quiet))
    menu.addSeparator()
    menu.addAction("Controls to show in Present").setEnabled(False)
    for name, title in _CONTROL_TITLES.items():
        if name not in CONTROLS or CONTROLS[name].matters(scene.experiment) or name in scene.controls:
            toggled = set(scene.controls) ^ {name}
            controls = tuple(each for each in _CONTROL_TITLES if each in toggled)
            option(title, name in scene.controls, replace(scene, controls=controls))
