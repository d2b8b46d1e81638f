"""What the two cross-validated curves have in common."""

from collections.abc import Sequence

from logitlab.training.analyses.curves import Metric, Point
from logitlab.training.analyses.study import FOLDS, Study
from logitlab.ui.controls.inputs import Segments
from logitlab.ui.panels.analyses.analysis import AnalysisPanel
from logitlab.ui.panels.analyses.key import Key
from logitlab.ui.panels.analyses.score_chart import ScoreChart, key_entries
from logitlab.ui.panels.analyses.stream import Stream
from logitlab.ui.session import Session


class CurvePanel(AnalysisPanel):
    """A subclass asks the stream, keeps `values` up to date, and calls `show_curve`."""

    def __init__(self, session: Session, name: str, title: str, tip: str) -> None:
        super().__init__(session)
        self.stream: Stream[Point] = self.new_stream()
        self.values: Sequence[float] = ()  # those of the complete curve
        self.key, self.chart = Key(), ScoreChart(title, tip, picks=True)
        self.chart.setObjectName(f"{name}-plot")
        self.chart.picked.connect(self._pick)
        self.chart.stepped.connect(self._step)
        self._chosen_score: Metric = "accuracy"
        self.score_choice = Segments(
            {
                "accuracy": ("Accuracy", "Score by the share of points that the model gets right."),
                "loss": ("Loss", "Score by the mean log loss, which also counts how sure the model is."),
            }
        )
        self.score_choice.setObjectName("metric")
        self.score_choice.chosen.connect(self._choose_score)

    @property
    def score(self) -> Metric:
        return self._chosen_score if self.session.experiment.settings.has_weights else "accuracy"

    @property
    def value(self) -> float:
        """Where the marker stands."""
        raise NotImplementedError

    def set_value(self, value: float) -> None:
        raise NotImplementedError

    def named(self, value: float) -> str:
        raise NotImplementedError

    def finding(self, folds: str) -> str:
        """What the complete curve says."""
        raise NotImplementedError

    def why_not_this_model(self) -> str | None:
        return Study.of(self.session.experiment).why_no_folds()

    def show_curve(
        self, study: Study, title: str, logarithmic: bool, test_rows: int = 0, best: float | None = None
    ) -> None:
        points = self.stream.pieces
        self.score_choice.show_value(self.score)
        self.score_choice.setVisible(study.settings.has_weights)
        self.chart.show_points(points, self.score, self.values, title, logarithmic)
        self.chart.mark((self.value, self.named(self.value)), best)
        nearest = self._nearest(self.chart.position_of(self.value))
        point = next((point for point in points if point.value == nearest), None)
        self.key.show_entries(key_entries(point, self.score, test_rows))
        if not self.stream.done:
            self.caption.setText(f"Cross-validating… {len(points)} of {len(self.values)}")
            return
        name, count = study.rarest_class
        folds = f"{FOLDS} folds" if count >= FOLDS else f"only {count} folds, as “{name}” has {count} points"
        elsewhere = f" The scores above are for {self.named(nearest)}." * (nearest != self.value)
        self.caption.setText(self.finding(folds) + elsewhere)

    def separable_warning(self) -> str | None:
        if not (values := [self.named(point.value) for point in self.stream.pieces if point.separable]):
            return None
        where = f"From {values[0]} to {values[-1]}" if len(values) > 1 else f"At {values[0]}"
        return f"{where}, separable folds have no best fit, so the scores are arbitrary. Add a penalty."

    def _choose_score(self, score: Metric) -> None:
        self._chosen_score = score
        self.invalidate()

    def _nearest(self, position: float) -> float:
        return min(self.values, key=lambda value: abs(self.chart.position_of(value) - position))

    def _pick(self, position: float) -> None:
        if not self.chart.stale:
            self.set_value(self._nearest(position))

    def _step(self, direction: int) -> None:
        if beyond := [other for other in self.values[::direction] if (other - self.value) * direction > 0]:
            self.set_value(beyond[0])
