"""The learning curve: scores against the number of training points."""

from functools import partial

from logitlab.training.analyses.curves import learning_curve, learning_sizes
from logitlab.training.analyses.study import Study
from logitlab.ui.panels.analyses.curve_panel import CurvePanel
from logitlab.ui.session import Session
from logitlab.ui.widgets import STRETCH, column, row


class LearningPanel(CurvePanel):
    carried = ("_chosen_size",)

    def __init__(self, session: Session) -> None:
        tip = "Scores of the model when it learns from only some of the training points; click to read one."
        super().__init__(session, "learning", "Learning curve", tip)
        self._chosen_size = 0.0
        body = column(row(STRETCH, self.score_choice), self.key, self.chart)
        body.setStretch(2, 1)
        self.set_body(body)

    @property
    def value(self) -> float:
        return self._chosen_size if self._chosen_size in self.values else self.values[-1]

    def set_value(self, value: float) -> None:
        self._chosen_size = value
        self.invalidate()

    def named(self, value: float) -> str:
        return f"{value:,} points"

    def why_not_this_model(self) -> str | None:
        study = Study.of(self.session.experiment)
        if (reason := super().why_not_this_model()) or len(learning_sizes(study)):
            return reason
        return f"With a fold held out, fewer than k = {study.settings.k:,} training points are left. Lower k."

    def refresh(self) -> None:
        study = Study.of(self.session.experiment)
        self.stream.ask(study, partial(learning_curve, study))
        if not self.stream.pieces:
            self.values = learning_sizes(study).tolist()
        self.show_curve(study, "training points", logarithmic=True)

    def finding(self, folds: str) -> str:
        reading = "More points help until the curves meet; after that, only another model can."
        return f"Means and deviations over {folds}. {self.separable_warning() or reading}"
