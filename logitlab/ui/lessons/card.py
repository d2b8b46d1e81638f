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
from logitlab.ui.theme import BODY, shortened, theme
from logitlab.ui.widgets import Card, Line, button, column, describe, label, literal, row, set_role


class LessonCard(Card):
    def __init__(self, window: Shell, tutor: Tutor) -> None:
        super().__init__()
        self._window, self._tutor, commands, style = window, tutor, window.commands, theme()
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
        self.student = button("", "", self._change_student, role="link")
        self.student.setObjectName("lesson-student")
        self.hand_in = commands.button("homework-hand-in", show_text=True)
        self.hand_in.setStyleSheet(f"min-height: {style.px(24)}px;")
        close = commands.button("lesson-close", role="quiet")
        header = row(
            self.title,
            self.lesson_title,
            self.verdict,
            self.script,
            self.student,
            self.steps,
            back,
            self.forward,
            self.hand_in,
            close,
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
        watch(lambda: (tutor.on_script, self._praise()), lambda shown: self._show_verdict(*shown))
        watch(
            lambda: (tutor.lesson, tutor.page, tutor.progress.name, tutor.unanswered, tutor.ends_course),
            lambda _: self._show_progress(),
        )

    def _show_page(self, lesson: Lesson, page: Page, answered: bool) -> None:
        tutor, step = self._tutor, lesson.steps[page.step]
        self.title.setText(step.title or lesson.title)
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
        elif lesson.is_homework or not tutor.at_end:
            text, tip = tr("Next"), tr("Go to the next step. (Page Down)")
        elif tutor.has_next_lesson:
            text, tip = tr("Next lesson"), tr("Go on to the course’s next lesson. (Page Down)")
        else:
            text, tip = tr("Finish"), tr("Close the lesson, and go back to where you were.")
        self.forward.setEnabled(not (lesson.is_homework and tutor.at_end))
        self.forward.setText(text)
        describe(self.forward, text, tip)

    def _show_progress(self) -> None:
        tutor, lesson, name = self._tutor, self._tutor.lesson, self._tutor.progress.name
        assert lesson is not None
        text = tr("Preview") if tutor.file is None else lesson.title if tutor.step.title else ""
        if tutor.ends_course:
            text = tr("End of the course")
        if lesson.is_homework:
            asked = sum(bool(step.prompt) for step in lesson.steps)
            text = tr("{done} of {asked} answered", done=asked - len(tutor.unanswered), asked=asked)
        self.lesson_title.setText(text)
        self.student.setText(literal(shortened(name, theme().px(150), theme().px(BODY))))
        describe(
            self.student, name, tr("Not {name}? Keep this work, and let another student begin.", name=name)
        )
        set_role(self.hand_in, "primary" if tutor.at_end else None)
        for each in (self.student, self.hand_in):
            each.setVisible(lesson.is_homework)

    def _change_student(self) -> None:
        from logitlab.ui.lessons.homework import Homework

        Homework.of(self._window, self._tutor).change_student()

    def _praise(self) -> tuple[str, str]:
        """A verdict on the student's work, and its tip."""
        tutor, index = self._tutor, self._tutor.page.step
        if tutor.solved:
            return tr("✓ Solved"), tr("The task’s goal is met.")
        if tutor.is_homework and tutor.progress.has_solved(index):
            return tr("✓ Solved earlier"), tr("The picture that solved it is the one that you hand in.")
        if tutor.is_homework and index in tutor.progress.attempts and not tutor.step.goals:
            return tr("Kept"), tr("This picture is your answer, and your teacher will mark it.")
        return "", ""

    def _show_verdict(self, on_script: bool, praise: tuple[str, str]) -> None:
        text = praise[0] if on_script else tr("Off script")
        self.verdict.setText(text)
        set_role(self.verdict, "solved" if on_script else "trouble")
        tip = tr("The numbers follow your changes, but the words may no longer be true.")
        describe(self.verdict, text, praise[1] if on_script else self._tutor.objection or tip)
        self.verdict.setHidden(not text)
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
            is_done = tutor.progress.has_solved(index) or index in tutor.progress.replies
            state = tr("solved") if step.is_task else tr("answered")
            action = self._menu.addAction(literal(f"{index + 1}  {step.title}\t{state if is_done else ''}"))
            action.setCheckable(True)
            action.setChecked(index == tutor.page.step)
            action.triggered.connect(lambda _=False, index=index: tutor.go(Page(index)))
