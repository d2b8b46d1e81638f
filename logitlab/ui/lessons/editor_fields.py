"""The editor's buttons and fields. Each follows the draft, and so keeps nothing itself."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from logitlab.lessons.lesson import Step
from logitlab.ui.inputs import show_while
from logitlab.ui.lessons.author import Author
from logitlab.ui.session import Session
from logitlab.ui.widgets import button, describe


class Fields:
    def __init__(self, owner: QWidget, session: Session, author: Author) -> None:
        self.owner, self.session, self.author = owner, session, author

    def watch(self, read: Callable[[], Any], show: Callable[[Any], object]) -> None:
        self.session.watch(self.owner, read, show)

    def of_step(self, read: Callable[[Step], Any], otherwise: Any = "") -> Callable[[], Any]:
        return lambda: read(step) if (step := self.author.step) else otherwise

    def shown_if(self, widget: QWidget, matters: Callable[[Step], object]) -> QWidget:
        show_while(self.session, widget, self.of_step(lambda step: bool(matters(step)), False))
        return widget

    def button(
        self,
        name: str,
        text: str,
        tip: str,
        run: Callable[[], object] | None,
        usable: Callable[[], object] = lambda: True,
        **look: Any,
    ) -> QPushButton:
        made = button(text, tip, run, **look)
        made.setObjectName(f"editor-{name}")
        self.watch(lambda: bool(usable()), made.setEnabled)
        return made

    def menu_button(self, name: str, text: str, tip: str, fill: Callable[[QMenu], None]) -> QPushButton:
        made = self.button(name, text, tip, None, lambda: self.author.step)
        menu = QMenu(self.owner, toolTipsVisible=True)
        made.setProperty("opens", True)
        made.setMenu(menu)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(lambda: fill(menu))
        return made

    def line(
        self, name: str, hint: str, most: int, read: Callable[[], str], typed: Callable[[str], object]
    ) -> QLineEdit:
        line = QLineEdit(maxLength=most, placeholderText=hint)
        line.setObjectName(f"editor-{name}")
        describe(line, hint, hint)
        line.textEdited.connect(typed)

        def show(text: str) -> None:
            if text != line.text():
                line.setText(text)
                line.setCursorPosition(0)

        self.watch(read, show)
        return line

    def step_line(self, field: str, hint: str, most: int) -> QLineEdit:
        read = self.of_step(lambda step: getattr(step, field))
        return self.line(field, hint, most, read, lambda text: self.author.change_step(**{field: text}))
