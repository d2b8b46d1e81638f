"""The card in which a teacher writes a lesson, above the window that sets up its steps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QListWidget, QMenu, QPlainTextEdit, QSizePolicy, QWidget

from logitlab.lessons.lesson import MAX_LESSON_STEPS, MAX_PROMPT, MAX_TEXT, MAX_TITLE, Scene
from logitlab.messages import tr, tr_later
from logitlab.ui.lessons.author import Author
from logitlab.ui.lessons.editor_fields import Fields
from logitlab.ui.lessons.editor_menus import list_numbers, list_options
from logitlab.ui.lessons.editor_question import question_rows, reveal_button
from logitlab.ui.lessons.editor_verdict import VerdictLine
from logitlab.ui.lessons.scenes import current_scene
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.shell import Shell
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, Card, column, describe, heading, holding, label, row
from logitlab.wording import start_of

_INVITATION = tr_later(
    "Set up the window as the class should see it: the data, the model, the step of the descent and the "
    "open view. Then press Add step, and type what you want to say."
)


class LessonEditor(Card):
    def __init__(self, window: Shell, tutor: Tutor, author: Author) -> None:
        super().__init__()
        self._session, self._commands, self._tutor, self._author = (
            window.session,
            window.commands,
            tutor,
            author,
        )
        self._fields = Fields(self, window.session, author)
        self.setObjectName("lesson-editor")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setStyleSheet(f"QPushButton {{ min-height: {theme().px(22)}px; }}")
        self.text = QPlainTextEdit(
            tabChangesFocus=True,
            placeholderText=tr(
                "Two or three sentences for the class. They may hold **bold words** and $formulas$."
            ),
        )
        self._typing_in: QLineEdit | QPlainTextEdit = self.text
        form, invitation = self._form(), label(tr(_INVITATION), "muted", wrap=True)
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        body = row(self._step_list(), form, invitation, spacing=8)
        body.setStretch(1, 1)
        body.setStretch(2, 1)
        self.setLayout(column(self._header(), body, spacing=5, margins=(12, 6, 8, 8)))
        is_tall = self._fields.of_step(lambda step: bool(step.reply or step.goals), False)
        self._fields.watch(is_tall, lambda tall: self.setFixedHeight(theme().px(200 if tall else 156)))
        self._fields.watch(lambda: author.step is None, form.setHidden)
        self._fields.watch(lambda: author.step is not None, invitation.setHidden)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(field, QLineEdit | QPlainTextEdit):
            self._typing_in = field
        return False

    def _count(self) -> int:
        return len(self._author.steps)

    def _header(self) -> QWidget:
        author = self._author
        title = self._fields.line(
            "lesson-title",
            tr("The lesson’s title"),
            MAX_TITLE,
            lambda: author.draft.title if author.draft else "",
            author.rename,
        )
        title.setFixedWidth(theme().px(200))
        about = self._fields.line(
            "about",
            tr("What it is about (optional)"),
            MAX_PROMPT,
            lambda: author.draft.about if author.draft else "",
            author.describe,
        )
        homework = self._fields.menu_button(
            "homework", tr("Homework"), tr("Set this lesson as homework, or mark it."), self._list_homework
        )
        state = label(role="muted")
        self._fields.watch(
            lambda: tr("Not saved") if author.unsaved else tr("Saved") if author.file else "", state.setText
        )
        add_tip = tr("Add what the window shows now as a step, after the chosen one.")
        restore_tip = tr("Bring back the step that was deleted last.")
        restore = self._fields.button(
            "restore",
            tr("Undo delete"),
            restore_tip,
            author.restore_step,
            lambda: self._count() < MAX_LESSON_STEPS,
            role="link",
        )
        self._fields.watch(lambda: not author.deleted, restore.setHidden)
        add = self._fields.button("add", tr("Add step"), add_tip, self._add, role="primary")
        preview_tip, save_tip = (
            tr("Play the lesson from this step."),
            tr("Save the lesson as one file, with its answers."),
        )
        preview = self._fields.button("preview", tr("Preview"), preview_tip, author.preview, self._count)
        save = self._fields.button("save", tr("Save"), save_tip, author.save, self._count)
        close_tip = tr("Stop writing, and go back to your own work.")
        close = self._fields.button(
            "close", tr("Close"), close_tip, author.close, icon_name="close", role="quiet", show_text=False
        )
        return holding(
            row(heading(tr("Lesson")), title, about, add, restore, 12, state, preview, save, homework, close)
        )

    def _step_list(self) -> QWidget:
        author, steps = self._author, QListWidget()
        steps.setObjectName("editor-steps")
        describe(steps, tr("Steps"), tr("The lesson’s steps: choose one to see it and change it."))
        steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        steps.setFixedWidth(theme().px(160))
        steps.currentRowChanged.connect(author.select)

        def titles() -> tuple[list[str], int]:
            each = enumerate(author.steps, 1)
            names = [
                f"{n}  {start_of(' '.join((step.title or step.text).split()), MAX_TITLE)}" for n, step in each
            ]
            return names, author.index

        def show(shown: tuple[list[str], int]) -> None:
            names, index = shown
            steps.blockSignals(True)
            if names != [steps.item(place).text() for place in range(steps.count())]:
                steps.clear()
                steps.addItems(names)
            steps.setCurrentRow(index)
            steps.blockSignals(False)

        self._fields.watch(titles, show)

        def icon_button(
            name: str, text: str, run: Callable[[], object], usable: Callable[[], object]
        ) -> QWidget:
            return self._fields.button(
                name, text, text, run, usable, icon_name=name, role="quiet", show_text=False
            )

        earlier, later = partial(author.move_step, -1), partial(author.move_step, 1)
        buttons = column(
            icon_button("up", tr("Move the step earlier"), earlier, lambda: author.index > 0),
            icon_button("down", tr("Move the step later"), later, lambda: author.index < self._count() - 1),
            STRETCH,
            icon_button("erase", tr("Delete the step"), author.delete_step, self._count),
            spacing=0,
        )
        return holding(row(steps, buttons, spacing=0))

    def _form(self) -> QWidget:
        self.text.setObjectName("editor-text")
        tip = tr("What the step says, in up to {limit:,} characters.", limit=MAX_TEXT)
        describe(self.text, tr("The step’s text"), tip)
        self.text.setStyleSheet(f"border: 1px solid {theme().outline}; border-radius: 6px;")
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._fields.watch(self._fields.of_step(lambda step: step.text), self._show_text)
        self.text.textChanged.connect(self._on_text)
        question = question_rows(self._fields)
        for field in (self.text, *question.findChildren(QLineEdit)):
            if field.objectName() not in ("editor-right", "editor-tolerance"):
                field.installEventFilter(self)
        update = self._fields.button(
            "update",
            tr("Update picture"),
            tr("Make what the window shows now this step’s picture."),
            lambda: self._author.change_step(scene=self._scene()),
            self._fields.of_step(lambda step: self._scene() != step.scene),
        )
        numbers = self._fields.menu_button(
            "number",
            tr("Insert"),
            tr("Put bold words, a formula or a live number in the text."),
            self._list_insertions,
        )
        options = self._fields.menu_button(
            "options",
            tr("Options"),
            tr("Choose the step’s controls in Present, or let it play."),
            partial(list_options, author=self._author),
        )
        title = self._fields.step_line("title", tr("The step’s title"), MAX_TITLE)
        return holding(
            column(
                row(title, numbers, options, update, reveal_button(self._fields)),
                self.text,
                question,
                VerdictLine(self._fields),
                spacing=4,
            )
        )

    def _list_insertions(self, menu: QMenu) -> None:
        menu.addAction(tr("Bold words\t**so**")).triggered.connect(lambda: self._surround("**", tr("bold")))
        menu.addAction(tr("Formula, in LaTeX\t$\\sigma(z)$")).triggered.connect(
            lambda: self._surround("$", r"\sigma(z)")
        )
        menu.addSeparator()
        slot = self._session.experiment.active
        list_numbers(menu, self._tutor.shown()[slot], slot, lambda blank: self._insert(str(blank)))

    def _list_homework(self, menu: QMenu) -> None:
        menu.addActions([self._commands.actions[name] for name in ("homework-copy", "homework-mark")])

    def _field(self) -> QLineEdit | QPlainTextEdit:
        return self._typing_in if self._typing_in.isEnabled() and self._typing_in.isVisible() else self.text

    def _surround(self, sign: str, example: str) -> None:
        """The selection, or else an example."""
        field = self._field()
        chosen = field.selectedText() if isinstance(field, QLineEdit) else field.textCursor().selectedText()
        words = chosen.strip() or example
        self._insert(chosen.replace(words, sign + words + sign) if chosen.strip() else sign + words + sign)

    def _insert(self, text: str) -> None:
        field = self._field()
        field.insert(text) if isinstance(field, QLineEdit) else field.insertPlainText(text)
        field.setFocus()

    def _scene(self) -> Scene:
        """What the window shows. A step that plays its descent still does, wherever the playhead is."""
        step = self._author.step
        scene = current_scene(self._session, step.scene.controls if step else ())
        if step is None:
            return scene
        return replace(
            scene, show="play" if step.scene.show == "play" else scene.show, quiet=step.scene.quiet
        )

    def _add(self) -> None:
        self._author.add_step()
        self.text.setFocus()

    def _show_text(self, text: str) -> None:
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
            self.text.moveCursor(QTextCursor.MoveOperation.End)

    def _on_text(self) -> None:
        text, step = self.text.toPlainText(), self._author.step
        if len(text) > MAX_TEXT:
            self._session.say(
                tr(
                    "A step’s text can have {limit:,} characters, so add another step for the rest.",
                    limit=MAX_TEXT,
                )
            )
            self._show_text(start_of(text, MAX_TEXT))
        elif step and text != step.text:
            self._author.change_step(text=text)
