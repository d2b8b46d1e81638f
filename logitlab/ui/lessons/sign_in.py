"""The card with which homework begins: what it is, and whose."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy
from shiboken6 import isValid

from logitlab.lessons.hand_in import HandIns
from logitlab.lessons.lesson import MAX_TITLE, Progress
from logitlab.lessons.marking import one_line
from logitlab.messages import tr, tr_as, tr_count
from logitlab.ui.lessons.homework import Earlier, Homework
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.shell import Shell
from logitlab.ui.theme import BODY, theme
from logitlab.ui.widgets import Card, Line, button, column, describe, label, row


class SignIn(Card):
    def __init__(self, window: Shell, tutor: Tutor) -> None:
        super().__init__()
        self._homework = Homework.of(window, tutor)
        self.setObjectName("sign-in")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        title, about, note = Line(), label(wrap=True), Line("muted")
        title.setFont(theme().font(BODY + 2, bold=True))
        note.setText(
            tr("Your answers are kept on this computer as you go. To go on later, type the same name.")
        )
        self._name = QLineEdit(maxLength=MAX_TITLE, placeholderText=tr("Your full name"))
        self._name.setObjectName("student-name")
        self._name.setFixedWidth(theme().px(260))
        describe(self._name, tr("Your full name"), tr("Your teacher will see it."))
        self._start = button(
            tr_as("a button that begins homework", "Start"),
            tr("Begin, or go on with your earlier work."),
            self._look,
            role="primary",
        )
        self._start.setObjectName("student-start")
        self._start.setEnabled(False)
        self._name.textChanged.connect(lambda text: self._start.setEnabled(bool(one_line(text))))
        self._name.returnPressed.connect(self._start.click)
        header, entry = (
            row(title, window.commands.button("lesson-close", role="quiet")),
            row(self._name, self._start, note),
        )
        header.setStretch(0, 1)
        entry.setStretch(2, 1)
        self.setLayout(column(header, about, entry, margins=(14, 6, 8, 10)))
        self.setFocusProxy(self._name)

        def show(words: tuple[str, str]) -> None:
            title.setText(tr("Homework: {title}", title=words[0]))
            about.setText(one_line(words[1]))
            about.setVisible(bool(words[1]))

        window.session.watch(
            self, lambda: (tutor.lesson.title, tutor.lesson.about) if tutor.lesson else ("", ""), show
        )

    def _look(self) -> None:
        name = one_line(self._name.text())
        self._homework.look_for(name, partial(self._offer, name))

    def _offer(self, name: str, hand_ins: HandIns, earlier: list[Earlier]) -> None:
        """Two students may share a name, so earlier work is offered, and never taken for granted."""
        begin = partial(self._homework.begin, hand_ins)
        if not isValid(self):  # the window was rebuilt, or the work has begun
            return
        if not earlier:
            begin(Progress(name))
            return
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for time, path, progress in earlier:
            text = tr_count(
                "Go on with your work of {time} ({count} answer)",
                "Go on with your work of {time} ({count} answers)",
                len(progress.replies) + len(progress.attempts),
                time=f"{time:%Y-%m-%d %H:%M}",
            )
            menu.addAction(text).triggered.connect(lambda _=False, work=(progress, path): begin(*work))
        menu.addSeparator()
        menu.addAction(tr("Start afresh, and leave that work as it is")).triggered.connect(
            lambda: begin(Progress(name))
        )
        menu.popup(self._start.mapToGlobal(self._start.rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])
