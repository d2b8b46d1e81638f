"""The learning curve: scores against the number of training points."""

from functools import partial

from logitlab.training.analyses.curves import Metric, Point, learning_curve, learning_sizes
from logitlab.training.analyses.study import Study
from logitlab.ui.panels.analyses.analysis import AnalysisPanel
from logitlab.ui.panels.analyses.complexity import folds_in_words
from logitlab.ui.panels.analyses.key import Key
from logitlab.ui.panels.analyses.score_chart import ScoreChart, key_entries, metric_choice
from logitlab.ui.panels.analyses.stream import Stream
from logitlab.ui.session import Session
from logitlab.ui.widgets import STRETCH, column, row


class LearningPanel(AnalysisPanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stream: Stream[Point] = self.new_stream()
        self._metric: Metric = "accuracy"
        self._sizes: list[int] = []
        self._size: int | None = None  # whose scores are written out; None for the largest
        self._metrics = metric_choice()
        self._metrics.chosen.connect(self._choose_metric)
        self.key = Key()
        tip = "Scores of the model when it learns from only some of the training points; click to read one."
        self.chart = ScoreChart("Learning curve", tip, picks=True)
        self.chart.setObjectName("learning-plot")
        self.chart.picked.connect(self._pick)
        self.chart.stepped.connect(self._step)
        body = column(row(STRETCH, self._metrics), self.key, self.chart)
        body.setStretch(2, 1)
        self.set_body(body)

    def why_not_this_model(self) -> str | None:
        study = Study.of(self.session.experiment)
        if (reason := study.why_no_folds()) or len(learning_sizes(study)):
            return reason
        return f"With a fold held out, fewer than k = {study.settings.k:,} training points are left. Lower k."

    def refresh(self) -> None:
        study = Study.of(self.session.experiment)
        self.stream.ask(study, partial(learning_curve, study))
        metric = self._metric if study.settings.has_weights else "accuracy"
        self._metrics.show_value(metric)
        self._metrics.setVisible(study.settings.has_weights)
        points = self.stream.pieces
        if not points:
            self._sizes = learning_sizes(study).tolist()
        size = self._sizes[self._index]
        self.chart.show_points(points, metric, self._sizes, "training points", logarithmic=True)
        self.chart.mark((size, f"{size:,} points"))
        point = next((point for point in points if point.value == size), None)
        self.key.show_entries(key_entries(point, metric))
        self.caption.setText(self._verdict(study))

    def _verdict(self, study: Study) -> str:
        points = self.stream.pieces
        if not self.stream.done:
            return f"Cross-validating… {len(points)} of {len(self._sizes)}"
        text = f"Means and deviations over {folds_in_words(study)}."
        if separable := [point.value for point in points if point.separable]:
            return (
                f"{text} Up to {separable[-1]:,} points, a fold can be separated perfectly and has no best "
                "fit, so those scores are arbitrary. A penalty cures that."
            )
        return f"{text} More points help until the curves meet; after that, only another model can."

    @property
    def _index(self) -> int:
        return self._sizes.index(self._size) if self._size in self._sizes else len(self._sizes) - 1

    def _choose_metric(self, metric: Metric) -> None:
        self._metric = metric
        self.invalidate()

    def _pick(self, position: float) -> None:
        self._size = min(self._sizes, key=lambda size: abs(self.chart.position_of(size) - position))
        self.invalidate()

    def _step(self, direction: int) -> None:
        self._size = self._sizes[min(max(self._index + direction, 0), len(self._sizes) - 1)]
        self.invalidate()
