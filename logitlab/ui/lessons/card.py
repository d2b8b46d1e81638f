"""The card above the canvas: what the step says, and the way through the lesson."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSizePolicy

from logitlab.lessons.lesson import Lesson, Page
from logitlab.messages import tr
from logitlab.ui.lessons.passages import asking, lettered, telling
from logitlab.ui.lessons.reply_bar import ReplyBar
from logitlab.ui.lessons.step_text import Passage, StepText
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.shell import Shell
from logitlab.ui.theme import BODY, theme
from logitlab.ui.widgets import Card, Line, button, column, describe, label, literal, row


class LessonCard(Card):
    def __init__(self, window: Shell, tutor: Tutor) -> None:
        super().__init__()
        self._tutor, commands, style = tutor, window.commands, theme()
        self.setObjectName("lesson")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.steps = button(tr("Steps"), tr("Jump to a step of this lesson."), role="quiet")
        self.steps.setObjectName("lesson-steps")
        self.steps.setProperty("opens", True)
        self.steps.setStyleSheet(f"padding-right: {style.px(22)}px;")
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list_steps)
        self.steps.setMenu(self._menu)
        self.title, self.lesson_title = Line(), Line("muted", Qt.AlignmentFlag.AlignRight)
        self.title.setFont(style.font(BODY + 2, bold=True))
        self.verdict = label()
        self.verdict.setObjectName("lesson-verdict")
        self.verdict.setFont(style.font(bold=True))
        self.script = commands.button("lesson-script", show_text=True)
        self.forward = button(tr("Next"), "", self._go_on, role="primary")
        self.forward.setObjectName("lesson-next")
        self.forward.setFixedWidth(style.px(104))
        back = commands.button("lesson-previous", show_text=True)
        for each in (self.script, back, self.forward):
            each.setStyleSheet(f"min-height: {style.px(24)}px;")
        self.text = StepText()
        self.text.setObjectName("lesson-text")
        close = commands.button("lesson-close", role="quiet")
        header = row(
            self.title, self.lesson_title, self.verdict, self.script, self.steps, back, self.forward, close
        )
        header.setStretch(0, 1)
        header.setStretch(1, 1)
        self.setLayout(
            column(header, self.text, ReplyBar(window.session, tutor, self), spacing=3, margins=(14, 6, 8, 7))
        )

        def watch(read: Callable[[], Any], show: Callable[[Any], object]) -> None:
            window.session.watch(self, read, lambda value: tutor.lesson and show(value))

        watch(lambda: (tutor.values, not tutor.on_script), lambda shown: self.text.show_values(*shown))
        watch(lambda: (tutor.lesson, tutor.page, tutor.answered), lambda shown: self._show_page(*shown))
        watch(lambda: (tutor.on_script, tutor.solved), lambda shown: self._show_verdict(*shown))

    def _show_page(self, lesson: Lesson, page: Page, answered: bool) -> None:
        tutor, step = self._tutor, lesson.steps[page.step]
        self.title.setText(step.title or lesson.title)
        self.lesson_title.setText(tr("Preview") if tutor.file is None else lesson.title if step.title else "")
        self.steps.setText(tr("{step} of {steps}", step=page.step + 1, steps=len(lesson.steps)))
        options = "\N{EM SPACE}\N{EM SPACE}".join(lettered(step))
        before, after = (
            Passage(step.text, asking(step), options=options),
            Passage(telling(step), asked=step.prompt),
        )
        passages = (after, before) if answered else (before, before if lesson.is_homework else after)
        self.text.show_passage(*passages, running=step.scene_at(page.answered).show == "play")
        if tutor.can_reveal and step.is_task:
            text, tip = tr("Show me"), tr("Show one solution. (Page Down)")
        elif tutor.can_reveal:
            text, tip = tr("Reveal"), tr("Show the answer. (Page Down)")
        elif not tutor.at_end:
            text, tip = tr("Next"), tr("Go to the next step. (Page Down)")
        elif tutor.has_next_lesson:
            text, tip = tr("Next lesson"), tr("Go on to the course’s next lesson. (Page Down)")
        else:
            text, tip = tr("Finish"), tr("Close the lesson, and go back to where you were.")
        self.forward.setText(text)
        describe(self.forward, text, tip)

    def _show_verdict(self, on_script: bool, solved: bool) -> None:
        style = theme()
        text, edge, ground = (tr("✓ Solved"), style.accent, style.accent_soft)
        if not on_script:
            text, edge, ground = tr("Off script"), style.trouble_edge, style.trouble
        self.verdict.setText(text)
        self.verdict.setStyleSheet(
            f"background: {ground}; border: 1px solid {edge}; border-radius: 7px; padding: 0 6px;"
        )
        tip = tr("The numbers follow your changes, but the words may no longer be true.")
        describe(self.verdict, text, tr("The task’s goal is met.") if on_script else tip)
        self.verdict.setHidden(on_script and not solved)
        self.script.setHidden(on_script)
        self.lesson_title.setHidden(not on_script)

    def _go_on(self) -> None:
        tutor = self._tutor
        tutor.close() if tutor.at_end and not tutor.has_next_lesson else tutor.next()

    def _list_steps(self) -> None:
        tutor = self._tutor
        assert tutor.lesson is not None
        self._menu.clear()
        for index, step in enumerate(tutor.lesson.steps):
            action = self._menu.addAction(literal(f"{index + 1}  {step.title}"))
            action.setCheckable(True)
            action.setChecked(index == tutor.page.step)
            action.triggered.connect(lambda _=False, index=index: tutor.go(Page(index)))
