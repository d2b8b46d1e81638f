"""The card above the canvas: what the step says, and the way through the lesson."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSizePolicy

from logitlab.lessons.lesson import Lesson, Page
from logitlab.ui.lessons.prose import USUAL_LINES, Passage, Prose
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.theme import BODY, theme
from logitlab.ui.watch import Watch
from logitlab.ui.widgets import Card, Line, Scrolled, button, column, describe, holding, label, literal, row

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_MOST_LINES = 2 * USUAL_LINES  # a longer text scrolls, so that the canvas keeps its room


class LessonCard(Card):
    def __init__(self, window: "Window", tutor: Tutor) -> None:
        super().__init__()
        self._tutor, commands, style = tutor, window.commands, theme()
        self.setObjectName("lesson")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.steps = button("Steps", "Jump to a step of this lesson.", role="quiet")
        self.steps.setObjectName("lesson-steps")
        self.steps.setProperty("opens", True)
        self.steps.setStyleSheet(f"padding-right: {style.px(22)}px")
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list_steps)
        self.steps.setMenu(self._menu)
        self.title, self.lesson_title = Line(), Line("muted", Qt.AlignmentFlag.AlignRight)
        self.title.setFont(style.font(BODY + 2, bold=True))
        self.verdict = label()
        self.verdict.setObjectName("lesson-verdict")
        self.verdict.setFont(style.font(bold=True))
        self.script = commands.button("lesson-script", show_text=True)
        self.forward = button("Next", "", self._go_on, role="primary")
        self.forward.setObjectName("lesson-next")
        self.forward.setFixedWidth(style.px(104))
        back = commands.button("lesson-previous", show_text=True)
        for each in (self.script, back, self.forward):
            each.setStyleSheet(f"min-height: {style.px(24)}px")
        self.prose = Prose()
        self.prose.setObjectName("lesson-text")
        self.prose.setAccessibleName("The lesson’s text")
        scrolled = Scrolled(holding(column(self.prose)))
        scrolled.setMaximumHeight(_MOST_LINES * self.prose.line_height)
        close = commands.button("lesson-close", role="quiet")
        header = row(
            self.title, self.lesson_title, self.verdict, self.script, self.steps, back, self.forward, close
        )
        header.setStretch(0, 1)
        header.setStretch(1, 1)
        self.setLayout(column(header, scrolled, spacing=3, margins=(14, 6, 8, 7)))

        def watch(read: Callable[[], Any], show: Callable[[Any], object]) -> None:
            Watch(self, tutor.changed, read, lambda value: tutor.lesson and show(value))

        watch(lambda: (tutor.values, not tutor.on_script), lambda shown: self.prose.show_values(*shown))
        watch(lambda: (tutor.lesson, tutor.page, tutor.answered), lambda shown: self._show_page(*shown))
        watch(lambda: (tutor.on_script, tutor.solved), lambda shown: self._show_verdict(*shown))

    def _show_page(self, lesson: Lesson, page: Page, answered: bool) -> None:
        tutor, step = self._tutor, lesson.steps[page.step]
        self.title.setText(step.title or lesson.title)
        self.lesson_title.setText("Preview" if tutor.path is None else lesson.title if step.title else "")
        self.steps.setText(f"{page.step + 1} of {len(lesson.steps)}")
        lead = "Your turn: " if step.goals else "Predict: "
        asking = Passage(step.text, step.prompt and lead + step.prompt)
        telling = Passage(step.answer or step.text, asked=step.prompt)
        passages = (telling, asking) if answered else (asking, telling)
        self.prose.show_passage(*passages, running=step.scene_at(page.answered).show == "play")
        if step.prompt and not answered:
            action = ("Show me", "Show one solution.") if step.goals else ("Reveal", "Show the answer.")
        elif tutor.goes_on_to_another:
            action = "Next lesson", "Go on to the course’s next lesson."
        elif tutor.at_end:
            action = "Finish", "Close the lesson, and go back to where you were."
        else:
            action = "Next", "Go to the next step."
        self.forward.setText(action[0])
        describe(self.forward, action[0], action[1] + " (Page Down)" * (action[0] != "Finish"))

    def _show_verdict(self, on_script: bool, solved: bool) -> None:
        style = theme()
        text, edge, ground = ("✓ Solved", style.accent, style.accent_soft)
        if not on_script:
            text, edge, ground = "Off script", style.trouble_edge, style.trouble
        self.verdict.setText(text)
        self.verdict.setStyleSheet(
            f"background: {ground}; border: 1px solid {edge}; border-radius: 7px; padding: 0 6px"
        )
        tip = "The numbers follow your changes, but the words may no longer be true."
        describe(self.verdict, text, "The task’s goal is met." if on_script else tip)
        self.verdict.setHidden(on_script and not solved)
        self.script.setHidden(on_script)
        self.lesson_title.setHidden(not on_script)

    def _go_on(self) -> None:
        tutor = self._tutor
        tutor.close() if tutor.at_end and not tutor.goes_on_to_another else tutor.next()

    def _list_steps(self) -> None:
        tutor = self._tutor
        assert tutor.lesson is not None
        self._menu.clear()
        for index, step in enumerate(tutor.lesson.steps):
            action = self._menu.addAction(literal(f"{index + 1}  {step.title}"))
            action.setCheckable(True)
            action.setChecked(index == tutor.page.step)
            action.triggered.connect(partial(self._jump, index))

    def _jump(self, index: int, *_: object) -> None:
        self._tutor.go(Page(index))
