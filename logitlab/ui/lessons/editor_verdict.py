"""The editor's last line: what is wrong with the step, or that its task works."""

from dataclasses import replace
from functools import partial

from logitlab.cancel import checkpoint
from logitlab.errors import InputError
from logitlab.lessons.homework import shows_goals
from logitlab.lessons.judging import Verdict, check_task
from logitlab.lessons.lesson import Step
from logitlab.lessons.scene_building import what_is_missing
from logitlab.lessons.text import MOST_FORMULAS, formulas_of
from logitlab.messages import tr
from logitlab.ui.lessons.editor_fields import Fields
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.theme import theme
from logitlab.ui.typeset import typeset
from logitlab.ui.widgets import Line, describe


def formula_fault(texts: tuple[str, ...]) -> str:
    """For a worker."""
    for formulas in map(formulas_of, texts):
        if len(formulas) > MOST_FORMULAS:
            return tr("A text can have {limit} formulas, and the rest show as typed.", limit=MOST_FORMULAS)
        for latex in formulas:
            checkpoint()
            try:
                typeset(latex, inline=True)
            except InputError as error:
                return tr(
                    "“${latex}$” cannot be set. {reason}", latex=" ".join(latex.split())[:40], reason=error
                )
    return ""


def _task_of(step: Step) -> Step | None:
    """Without its words, so that typing fits nothing again."""
    return replace(step, title="", text="", prompt="", answer="") if step.goals else None


class VerdictLine(Line):
    def __init__(self, fields: Fields) -> None:
        super().__init__()
        self.setObjectName("editor-verdict")
        self.setFixedHeight(theme().px(18))
        self._fields, self._fault, self._checked = fields, "", Verdict(True, "")
        self._typesetter, self._fitter = Lane(self), Lane(self)
        fields.watch(fields.of_step(lambda step: step.texts, ()), self._check_formulas)
        fields.watch(fields.of_step(_task_of, None), self._check_task)
        fields.watch(self._verdict, self._show)

    def _check_formulas(self, texts: tuple[str, ...]) -> None:
        self._typesetter.request(partial(formula_fault, texts), partial(setattr, self, "_fault"))

    def _check_task(self, task: Step | None) -> None:
        self._fitter.cancel()
        self._checked = Verdict(True, tr("Checking the task…") if task else "")
        if task:
            self._fitter.request(
                partial(check_task, task), partial(setattr, self, "_checked"), Pace.IN_A_PAUSE
            )

    def _verdict(self) -> Verdict:
        step, checked = self._fields.author.step, self._checked
        if self._fault:
            return Verdict(False, self._fault)
        if step is None or not checked.is_good:
            return checked
        if lack := what_is_missing(step):
            return Verdict(False, lack)
        if step.goals and not (shows_goals(step) or self._fitter.busy):
            text = tr("✓ Starts unsolved and can be solved. Homework hides its goal, which gives it away.")
            return Verdict(True, text)
        return checked

    def _show(self, verdict: Verdict) -> None:
        self.setText(verdict.text)
        describe(self, verdict.text, verdict.text)
        colour = theme().accent if verdict.is_good else theme().mistake
        # By name, or its tip would take the colour too.
        self.setStyleSheet(f"#{self.objectName()} {{ color: {colour}; }}")
        if self.parentWidget() or not verdict.text:  # without a parent, showing would open it as a window
            self.setVisible(bool(verdict.text))
