"""The complexity curve: scores against the degree, C or k."""

from dataclasses import replace
from functools import partial

from logitlab.experiment import edits
from logitlab.training.analyses.curves import best_point, complexity_curve, sweep_values, sweepable
from logitlab.training.analyses.study import Study
from logitlab.ui.controls.inputs import Segments
from logitlab.ui.panels.analyses.curve_panel import CurvePanel
from logitlab.ui.session import Session
from logitlab.ui.widgets import STRETCH, button, column, row
from logitlab.wording import number

_TITLES = {"degree": "degree", "C": "C (a weaker penalty →)", "k": "k (a smoother boundary →)"}


class ComplexityPanel(CurvePanel):
    def __init__(self, session: Session) -> None:
        tip = "Scores on the folds’ own and held-out rows, and on the test points; click to set a value."
        super().__init__(session, "complexity", "Complexity curve", tip)
        self.chart.released.connect(session.end_gesture)
        self._chosen_field = "degree"
        self._against = Segments(
            {
                "degree": ("Degree", "Try every degree, with the other settings as they are."),
                "C": ("C", "Try penalties from strong to weak, with the other settings as they are."),
            }
        )
        self._against.setObjectName("against")
        self._against.chosen.connect(self._choose_field)
        self._chooser = button(
            "Choose for me",
            "Take the value with the best cross-validated score; the test points have no say.",
            lambda: self.set_value(self._best),
            role="primary",
        )
        self._chooser.setObjectName("choose-for-me")
        body = column(
            row(self._against, STRETCH, self.score_choice), self.key, self.chart, row(self._chooser, STRETCH)
        )
        body.setStretch(2, 1)
        self.set_body(body)

    @property
    def field(self) -> str:
        """The user's choice, if the model has it."""
        fields = sweepable(self.session.experiment.settings)
        return self._chosen_field if self._chosen_field in fields else fields[0]

    @property
    def value(self) -> float:
        value: float = getattr(self.session.experiment.settings, self.field)
        return value

    def set_value(self, value: float) -> None:
        change = replace(edits.change_settings(**{self.field: value}), label=f"Change {self.field}")
        self.session.apply(change, gesture=self.chart if self.chart.pressed else None)

    def named(self, value: float) -> str:
        return f"degree {value}" if self.field == "degree" else f"{self.field} = {number(value, 6)}"

    def refresh(self) -> None:
        experiment, field = self.session.experiment, self.field
        study = Study.of(experiment, ignoring=(field,))
        self.stream.ask((study, field), partial(complexity_curve, study, field))
        self._against.show_value(field)
        self._against.setVisible(len(sweepable(experiment.settings)) > 1)
        self._chooser.setEnabled(self.stream.done)
        if not self.stream.pieces:
            self.values = sweep_values(study, field)
        best = self._best if self.stream.done else None
        self.show_curve(study, _TITLES[field], field != "degree", len(experiment.split.test), best)

    def finding(self, folds: str) -> str:
        reading = "Where train improves and the others do not, the model is overfitting."
        best = f"The ring marks the best, {self.named(self._best)} ({folds})."
        return f"{best} {self.separable_warning() or reading}"

    @property
    def _best(self) -> float:
        return best_point(self.stream.pieces, self.field, self.score).value

    def _choose_field(self, field: str) -> None:
        self._chosen_field = field
        self.invalidate()
