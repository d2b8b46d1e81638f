"""A panel's own choices, which outlive its widgets."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from logitlab.ui.controls.inputs import Check, Choice, Input, Segments

Choices = Mapping[str, Any]  # by the object name of the control


class ChoiceKeeper(QObject):
    """Notes what the user picks in a panel, and picks it again in the panel's successor.

    It covers the segments, lists and check boxes that the panel was built with, if they have an object
    name and are not bound to the experiment.
    """

    def __init__(self, panel: QWidget) -> None:
        super().__init__(panel)
        self.replaying = False
        self._controls: dict[str, Input] = {}
        self._picked: dict[str, Any] = {}
        self._waiting: dict[str, Any] = {}

    def watch(self, body: QWidget) -> None:
        for control in body.findChildren(Input):
            name = control.objectName()
            if name and isinstance(control, Segments | Choice | Check) and not control.bound:
                self._controls[name] = control
                control.chosen.connect(partial(self._note, name))

    @property
    def choices(self) -> Choices:
        """A list's is its present text, since its entries change with the data."""
        picked = {
            name: control.box.currentText() if isinstance(control, Choice) else self._picked[name]
            for name, control in self._controls.items()
            if name in self._picked
        }
        return picked | self._waiting

    def recall(self, choices: Choices) -> None:
        self._waiting = {name: choice for name, choice in choices.items() if name in self._controls}
        self.replay()

    def replay(self) -> None:
        """An entry waits until its list offers it, or the user picks another."""
        for name, value in list(self._waiting.items()):
            control = self._controls[name]
            if isinstance(control, Choice):
                if (index := control.box.findText(value)) < 0:
                    continue
                value = control.values[index]
            self.replaying = True
            control.show_value(value)
            control.chosen.emit(value)
            self.replaying = False

    def _note(self, name: str, value: Any) -> None:
        self._picked[name] = value
        self._waiting.pop(name, None)
