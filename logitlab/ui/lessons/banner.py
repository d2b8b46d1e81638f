"""The place above the canvas. It holds the lesson's card or the editor, and is hidden without either."""

from PySide6.QtWidgets import QWidget

from logitlab.ui.lessons.author import Author
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.shell import Shell
from logitlab.ui.widgets import column, discard, give_keyboard_back


class Banner(QWidget):
    def __init__(self, window: Shell, tutor: Tutor, author: Author) -> None:
        super().__init__(window)
        self._window, self._tutor, self._author = window, tutor, author
        self._card: QWidget | None = None
        self._rows = column()
        self.setLayout(self._rows)
        window.session.watch(self, self._wanted, self._show)

    def _wanted(self) -> str | None:
        if self._tutor.needs_name:
            return "name"
        return "card" if self._tutor.lesson else "editor" if self._author.draft else None

    def _show(self, wanted: str | None) -> None:
        if self._card:
            give_keyboard_back(self._card)
            discard(self._card)
            self._card = None
        if wanted == "card":
            from logitlab.ui.lessons.card import LessonCard

            self._card = LessonCard(self._window, self._tutor)
        elif wanted == "name":
            from logitlab.ui.lessons.sign_in import SignIn

            self._card = SignIn(self._window, self._tutor)
        elif wanted == "editor":
            from logitlab.ui.lessons.editor import LessonEditor

            self._card = LessonEditor(self._window, self._tutor, self._author)
        if self._card:
            self._rows.addWidget(self._card)
        self.setVisible(self._card is not None)
        if self._card and wanted == "name":
            self._card.setFocus()
