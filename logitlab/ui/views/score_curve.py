"""Train, cross-validated and test scores against a setting or a size: what the two curves have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import log10

import numpy as np

from logitlab.arrays import Floats
from logitlab.explain.amounts import amount
from logitlab.explain.analyses.curves import Metric, Point, values_of
from logitlab.explain.analyses.study import FOLDS, Study
from logitlab.explain.uncertainty import interval_in_words
from logitlab.messages import tr, tr_later
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.chart import Axis, Chart, accuracy_axis, log_ticks
from logitlab.ui.plot.layers import Band, Cached, Curves, Layer, Marks, mark_at
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.session import Session
from logitlab.ui.views.analysis_parts import score_cell, scores_row, setting_marker, study_of
from logitlab.ui.views.content import Control, NotApplicable, Now, Plotted, Tabulated
from logitlab.ui.views.controls import segments
from logitlab.wording import joined, number, percent, steady

_HIGHEST_LOSS = 2.5  # an overfitted model's loss has no bound, and would flatten the rest
_TAG_ROOM = 0.11  # of the range, above it
_SERIES = {  # each one's name, pen and mark
    "train": (tr_later("train"), Pen("muted", 1.4), Dot("muted", 3)),
    "held_out": (tr_later("cross-validated"), Pen("accent", 2.2), Dot("accent", 3)),
    "test": (tr_later("test"), Pen("mistake", 1.4), Dot.hollow("mistake", 2.6)),
}


def folded_study(now: Now, ignoring: tuple[str, ...] = ()) -> Study:
    study = study_of(now, ignoring)
    if reason := study.why_no_folds():
        raise NotApplicable(reason)
    return study


def metric_choice(now: Now) -> tuple[Metric, Control | None]:
    if not now.experiment.settings.has_descent:
        return "accuracy", None
    options = {
        "accuracy": (tr("Accuracy"), tr("Score by the share of points that the model gets right.")),
        "loss": (tr("Loss"), tr("Score by the mean log loss, which also counts how sure the model is.")),
    }
    control = segments(now, "metric", options)
    return control.value, control


@dataclass(frozen=True)
class ScoreCurve:
    now: Now
    study: Study
    metric: Metric
    values: Sequence[float]  # all that the curve will have once it is complete
    is_logarithmic: bool
    value: float  # where the marker stands
    named: Callable[[float], str]
    choose: Callable[[Session, float, bool], object]  # a value, and whether it is being dragged

    def scores(self, test_rows: int = 0) -> Tabulated:
        """At the marker, with the folds' deviation and the test accuracy's 95% interval."""
        nearest, cells = self._nearest(self._x(self.value)), []
        found = self._series([each for each in self.now.pieces if each.value == nearest])
        write = percent if self.metric == "accuracy" else lambda loss: steady(loss, 3)
        for kind in found or list(_SERIES)[: 3 if test_rows else 2]:
            (name, pen, mark), beside = _SERIES[kind], ""
            if found and kind == "held_out":
                beside = f"± {write(float(found[kind].std()))}"
            elif found and kind == "test" and self.metric == "accuracy":
                beside = interval_in_words(float(found[kind].mean()), test_rows)
            mean = write(float(found[kind].mean())) if found else "…"
            cells.append(score_cell(tr(name), mean, pen.colour, mark, beside))
        return scores_row(cells, [7, 11, 11][: len(cells)])

    def plot(self, name: str, title: str, tip: str, across: str, best: float | None = None) -> Plotted:
        def pick(session: Session, pick: Pick) -> None:
            if pick.is_held:
                self.choose(session, self._nearest(pick.position[0]), True)

        def step(session: Session, direction: int) -> None:
            if beyond := [each for each in self.values[::direction] if (each - self.value) * direction > 0]:
                self.choose(session, beyond[0], False)

        return Plotted(name, title, tip, self._chart(across, best) if self.now.pieces else None, pick, step)

    def caption(self, finding: str, reading: str) -> str:
        if not self.now.is_analysed:
            return tr("Cross-validating… {done} of {all}", done=len(self.now.pieces), all=len(self.values))
        sentences, (name, count) = [finding], self.study.rarest_class
        if count < FOLDS:
            few = tr_later("There are only {n} folds, as “{name}” has {points}.")
            sentences.append(tr(few, n=count, name=name, points=amount(self.study.data, count)))
        separable = [self.named(point.value) for point in self.now.pieces if point.separable]
        if len(separable) > 1:
            reading = tr(
                "From {first} to {last}, separable folds have no best fit, so the scores are arbitrary. "
                "Add a penalty.",
                first=separable[0],
                last=separable[-1],
            )
        elif separable:
            reading = tr(
                "At {value}, separable folds have no best fit, so the scores are arbitrary. Add a penalty.",
                value=separable[0],
            )
        sentences.append(reading)
        if (nearest := self._nearest(self._x(self.value))) != self.value:
            sentences.append(tr("The scores above are for {value}.", value=self.named(nearest)))
        return joined(sentences)

    def _x(self, value: float) -> float:
        return log10(value) if self.is_logarithmic else value

    def _nearest(self, x: float) -> float:
        return min(self.values, key=lambda value: abs(self._x(value) - x))

    def _series(self, points: Sequence[Point]) -> dict[str, Floats]:
        """Each as (points, folds)."""
        found = {
            "train": [values_of(point.train, self.metric) for point in points],
            "held_out": [values_of(point.held_out, self.metric) for point in points],
            "test": [values_of([point.test], self.metric) for point in points if point.test],
        }
        if not np.isfinite(found["test"]).all():
            del found["test"]
        return {kind: np.array(each) for kind, each in found.items() if each}

    def _chart(self, title: str, best: float | None) -> Chart:
        points, top = self.now.pieces, 1 if self.metric == "accuracy" else 100 * _HIGHEST_LOSS
        values, lowest, highest = [point.value for point in points], 1.0, 1e-3
        xs = np.array([self._x(value) for value in values])
        curves: list[Layer] = []
        dots: list[Layer] = []
        for kind, scores in self._series(points).items():
            (_, pen, mark), mean, spread = _SERIES[kind], scores.mean(axis=1), scores.std(axis=1)
            low, high = (mean - spread).clip(0, top), (mean + spread).clip(0, top)
            lowest, highest = min(lowest, low.min()), max(highest, high.max())
            line = np.column_stack([xs, mean.clip(max=top)])
            curves += [Band(xs, low, high, pen.colour, 0.13), Curves([line], pen)]
            dots.append(Marks(line, mark))
            if kind == "held_out" and best is not None:
                dots.append(mark_at(line[values.index(best)], Dot(None, 8, "accent", 2)))
        up = Axis(0, (1 + _TAG_ROOM) * min(highest, _HIGHEST_LOSS), tr("loss"))
        if self.metric == "accuracy":
            up = accuracy_axis(lowest, _TAG_ROOM)
        rule, tag = setting_marker(self._x(self.value), up.high, self.named(self.value))
        layers = [Cached("curves", (points, self.metric), curves), rule, *dots, tag]
        return Chart(self._across(title), up, layers)

    def _across(self, title: str) -> Axis:
        first, last = self.values[0], self.values[-1]
        whole = {each: number(each) for each in self.values if each == 1 or last <= 10 or not each % 5}
        ticks = log_ticks(first, last) if self.is_logarithmic else whole
        margin = 0.03 * (self._x(last) - self._x(first)) or 0.5
        return Axis(self._x(first) - margin, self._x(last) + margin, title, ticks)
