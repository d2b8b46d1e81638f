"""The complexity curve: scores against the degree, C or k."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from logitlab.experiment import edits
from logitlab.training.analyses.curves import (
    Metric,
    Point,
    best_point,
    complexity_curve,
    sweep_values,
    sweepable,
)
from logitlab.training.analyses.study import FOLDS, Study
from logitlab.ui.controls.inputs import Segments
from logitlab.ui.panels.analyses.analysis import AnalysisPanel
from logitlab.ui.panels.analyses.key import Key
from logitlab.ui.panels.analyses.score_chart import ScoreChart, key_entries, metric_choice
from logitlab.ui.panels.analyses.stream import Stream
from logitlab.ui.session import Session
from logitlab.ui.widgets import STRETCH, button, column, row
from logitlab.wording import number

_TITLES = {"degree": "degree", "C": "C (a weaker penalty →)", "k": "k (a smoother boundary →)"}


def folds_in_words(study: Study) -> str:
    name, count = study.rarest_class
    return f"{FOLDS} folds" if count >= FOLDS else f"only {count} folds, as “{name}” has just {count} points"


def _named(field: str, value: float) -> str:
    return f"degree {value}" if field == "degree" else f"{field} = {number(value)}"


class ComplexityPanel(AnalysisPanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stream: Stream[Point] = self.new_stream()
        self._field = "degree"
        self._metric: Metric = "accuracy"
        self._values: Sequence[float] = ()
        self._against = Segments(
            {
                "degree": ("Degree", "Try every degree, with the other settings as they are."),
                "C": ("C", "Try penalties from strong to weak, with the other settings as they are."),
            }
        )
        self._against.setObjectName("against")
        self._against.chosen.connect(partial(self._choose, "_field"))
        self._metrics = metric_choice()
        self._metrics.chosen.connect(partial(self._choose, "_metric"))
        self.key = Key()
        tip = "Scores on the folds’ own and held-out rows, and on the test points; click to set a value."
        self.chart = ScoreChart("Complexity curve", tip, picks=True)
        self.chart.setObjectName("complexity-plot")
        self.chart.picked.connect(self._pick)
        self.chart.stepped.connect(self._step)
        self.chart.released.connect(session.end_gesture)
        self._chooser = button(
            "Choose for me",
            "Take the value with the best cross-validated score; the test points have no say.",
            lambda: self._set(self._best().value),
            role="primary",
        )
        self._chooser.setObjectName("choose-for-me")
        body = column(
            row(self._against, STRETCH, self._metrics), self.key, self.chart, row(self._chooser, STRETCH)
        )
        body.setStretch(2, 1)
        self.set_body(body)

    @property
    def field(self) -> str:
        """The user's choice, if the model has it."""
        fields = sweepable(self.session.experiment.settings)
        return self._field if self._field in fields else fields[0]

    @property
    def score(self) -> Metric:
        return self._metric if self.session.experiment.settings.has_weights else "accuracy"

    def why_not_this_model(self) -> str | None:
        return Study.of(self.session.experiment).why_no_folds()

    def refresh(self) -> None:
        experiment, field, metric = self.session.experiment, self.field, self.score
        study = Study.of(experiment, ignoring=(field,))
        self.stream.ask((study, field), partial(complexity_curve, study, field))
        self._against.buttons["C"].setVisible("C" in sweepable(experiment.settings))
        self._against.show_value(field)
        self._metrics.show_value(metric)
        for choice in (self._against, self._metrics):  # kNN leaves nothing to choose
            choice.setVisible(experiment.settings.has_weights)
        self._chooser.setEnabled(self.stream.done)

        points, value = self.stream.pieces, getattr(experiment.settings, field)
        if not points:
            self._values = sweep_values(study, field)
        self.chart.show_points(points, metric, self._values, _TITLES[field], field != "degree")
        self.chart.mark((value, _named(field, value)), self._best().value if self.stream.done else None)
        nearest = self._nearest(self.chart.position_of(value))
        point = next((point for point in points if point.value == nearest), None)
        self.key.show_entries(key_entries(point, metric, len(experiment.split.test)))
        shown = f" The scores above are for {_named(field, nearest)}." * (nearest != value)
        self.caption.setText(self._verdict(study) + shown)

    def _verdict(self, study: Study) -> str:
        points, field = self.stream.pieces, self.field
        if not self.stream.done:
            return f"Cross-validating… {len(points)} of {len(self._values)}"
        text = f"The ring marks the best, {_named(field, self._best().value)} ({folds_in_words(study)})."
        if separable := [point.value for point in points if point.separable]:
            return (
                f"{text} From {_named(field, separable[0])}, a fold can be separated perfectly and has no "
                "best fit, so those scores are arbitrary. A penalty cures that."
            )
        return f"{text} Where train improves and the others do not, the model is overfitting."

    def _best(self) -> Point:
        return best_point(self.stream.pieces, self.field, self.score)

    def _choose(self, attribute: str, value: str) -> None:
        setattr(self, attribute, value)
        self.invalidate()

    def _nearest(self, position: float) -> float:
        return min(self._values, key=lambda value: abs(self.chart.position_of(value) - position))

    def _pick(self, position: float) -> None:
        if not self.chart.stale:
            self._set(self._nearest(position), gesture=self.chart)

    def _step(self, direction: int) -> None:
        value = getattr(self.session.experiment.settings, self.field)
        if beyond := [other for other in self._values[::direction] if (other - value) * direction > 0]:
            self._set(beyond[0])

    def _set(self, value: float, gesture: object = None) -> None:
        change = edits.change_settings(**{self.field: value})
        self.session.apply(replace(change, label=f"Change {self.field}"), gesture)
