"""Where a student answers a step's question: by a choice, a number or a sentence."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from logitlab.errors import InputError
from logitlab.lessons.lesson import MAX_OPTIONS, MAX_TEXT, MAX_TITLE, Lesson, Page, Reply
from logitlab.messages import tr
from logitlab.typed_numbers import as_keyed, parse_number
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, button, describe, give_keyboard_back, label, row, set_role


class ReplyBar(QWidget):
    """It hides itself in a step that takes no reply. The options' words are in the step's text."""

    def __init__(self, session: Session, tutor: Tutor, parent: QWidget) -> None:
        super().__init__(parent)
        self._options = []
        for place, letter in enumerate(ascii_uppercase[:MAX_OPTIONS], 1):
            tip = tr("Answer with option {letter}.", letter=letter)
            option = button(letter, tip, partial(tutor.give, place))
            option.setObjectName(f"reply-{place}")
            option.setStyleSheet(f"min-height: {theme().px(24)}px; min-width: {theme().px(30)}px;")
            self._options.append(option)
        self._entry, self._remark = QLineEdit(), label(role="muted")
        self._entry.setObjectName("reply-entry")
        self._remark.setObjectName("reply-remark")
        describe(self._entry, tr("Your answer"), tr("It is kept as you type."))
        self._entry.textEdited.connect(tutor.give)
        self._entry.returnPressed.connect(lambda: give_keyboard_back(self))
        self._row = row(label(tr("Your answer")), *self._options, self._entry, self._remark, STRETCH)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        session.watch(self, lambda: tutor.page, lambda _: give_keyboard_back(self))
        session.watch(self, lambda: (tutor.lesson, tutor.page, tutor.reply), lambda shown: self._show(*shown))

    def _show(self, lesson: Lesson | None, page: Page, reply: Reply | None) -> None:
        if lesson is None:
            return
        step = lesson.steps[page.step]
        self.setHidden(step.reply in (None, "picture"))
        for place, option in enumerate(self._options, 1):
            option.setVisible(step.reply == "choice" and place <= len(step.options))
            set_role(option, "primary" if place == reply else None)
            option.setAccessibleDescription(tr("Chosen") if place == reply else "")
        entry, is_number, text = self._entry, step.reply == "number", reply if isinstance(reply, str) else ""
        entry.setVisible(step.reply in ("number", "sentence"))
        entry.setPlaceholderText(tr("A number") if is_number else tr("A sentence or two"))
        if entry.maxLength() != (most := MAX_TITLE if is_number else MAX_TEXT):
            entry.setMaxLength(most)  # which moves the cursor, and ends what an input method has begun
        entry.setMaximumWidth(theme().px(140 if is_number else 10_000))
        self._row.setStretchFactor(entry, 100)
        if entry.text() != text:
            entry.setText(text)
        remark = ""
        if page.answered and reply and (is_right := step.is_right(reply)) is not None:
            remark = tr("✓ Right") if is_right else tr("✗ Not right")
        elif is_number and as_keyed(text).strip(" +-−.,"):
            try:
                parse_number(text)
            except InputError:
                remark = tr("That is not a number yet.")
        self._remark.setText(remark)
