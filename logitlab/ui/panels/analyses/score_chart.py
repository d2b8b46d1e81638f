"""Train, cross-validated and test scores against a setting or a size."""

from collections.abc import Sequence
from math import log10

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from logitlab.arrays import Floats
from logitlab.training.analyses.curves import Metric, Point, values_of
from logitlab.training.uncertainty import interval_in_words
from logitlab.ui.canvas.axes import ticks
from logitlab.ui.figures.ink import faded
from logitlab.ui.panels.analyses.chart import Chart, Scale, accuracy_scale, line, log_marks, paint_dot
from logitlab.ui.panels.analyses.key import Entry
from logitlab.ui.plots import pen
from logitlab.ui.theme import theme
from logitlab.wording import number, percent, steady

_HIGHEST_LOSS = 2.5  # an overfitted model's loss has no bound, and would flatten the rest


def written(score: float, metric: Metric) -> str:
    return percent(score) if metric == "accuracy" else steady(score, 3)


def _colours() -> dict[str, str]:
    return {"train": theme().muted, "cross-validated": theme().accent, "test": theme().mistake}


def series(points: Sequence[Point], metric: Metric) -> dict[str, Floats]:
    """Each as (points, folds)."""
    found = {
        "train": np.array([values_of(point.train, metric) for point in points]),
        "cross-validated": np.array([values_of(point.held_out, metric) for point in points]),
    }
    tests = np.array([values_of([point.test], metric) for point in points if point.test])
    return {**found, "test": tests} if len(tests) and np.isfinite(tests).all() else found


def key_entries(point: Point | None, metric: Metric, test_rows: int = 0) -> dict[str, Entry]:
    """The scores at one value, with the folds' deviation and the test accuracy's 95% interval."""
    scores, entries = series([point], metric) if point else {}, {}
    for name in scores or list(_colours())[: 3 if test_rows else 2]:
        text, beside = "…", ""
        if point:
            mean = float(scores[name].mean())
            text = written(mean, metric)
            if name == "cross-validated":
                beside = f"± {written(float(scores[name].std()), metric)}"
            elif name == "test" and metric == "accuracy":
                beside = interval_in_words(mean, test_rows)
        entries[name] = Entry(text, _colours()[name], beside, "hollow" if name == "test" else "filled")
    return entries


class ScoreChart(Chart):
    def __init__(self, name: str, tip: str, *, picks: bool = False) -> None:
        super().__init__(name, tip, picks=picks)
        self.means: dict[str, Floats] = {}
        self._xs: list[float] = []
        self._logarithmic = False
        self._marker: tuple[float, str] | None = None
        self._best: float | None = None
        self._shown: object = None

    def position_of(self, value: float) -> float:
        return log10(value) if self._logarithmic else value

    def show_points(
        self, points: list[Point], metric: Metric, values: Sequence[float], title: str, logarithmic: bool
    ) -> None:
        """`values` are all those that the curve will have once it is complete."""
        if not points and self._shown:
            self.fade()
        elif self.stale or (points, metric) != self._shown:
            self._shown, self._logarithmic = (points, metric), logarithmic
            self._draw(points, metric, values, title)

    def mark(self, marker: tuple[float, str] | None, best: float | None = None) -> None:
        self._marker, self._best = marker, best
        self.repaint_notes()

    def _draw(self, points: list[Point], metric: Metric, values: Sequence[float], title: str) -> None:
        self.clear_shapes()
        self._xs = xs = [self.position_of(point.value) for point in points]
        scores = series(points, metric) if points else {}
        self.means = {name: each.mean(axis=1) for name, each in scores.items()}
        lowest, highest = (1.0, 0.0) if points else (0.5, 0.7)
        for name, each in scores.items():
            mean, spread, colour = self.means[name], each.std(axis=1), _colours()[name]
            lowest, highest = min(lowest, (mean - spread).min()), max(highest, (mean + spread).max())
            top = 1 if metric == "accuracy" else 100 * _HIGHEST_LOSS
            band = np.concatenate([mean - spread, (mean + spread)[::-1]]).clip(0, top)
            self.add_shape(line(xs + xs[::-1], band), fill=faded(colour, 0.13))
            self.add_shape(line(xs, mean.clip(max=top)), pen(colour, 2.2 if name[0] == "c" else 1.4))
        for_tag = theme().px(26) / max(self.height() - theme().px(80), theme().px(100))
        if metric == "accuracy":
            up = accuracy_scale(lowest, room_above=for_tag)
        else:
            highest = max(min(highest, _HIGHEST_LOSS), 1e-3)
            up = Scale(0, (1 + for_tag) * highest, dict(ticks(0, highest, 6)), "loss")
        low, high = values[0], values[-1]
        whole = [value for value in values if value == 1 or not value % (5 if high > 10 else 1)]
        across = log_marks(low, high, number) if self._logarithmic else {v: number(v) for v in whole}
        across = across if len(across) > 1 else {self.position_of(v): number(v) for v in (low, high)}
        low, high = self.position_of(low), self.position_of(high)
        margin = 0.03 * (high - low) or 0.5
        self.set_axes(Scale(low - margin, high + margin, across, title), up)

    def paint_notes(self, painter: QPainter, rect: QRectF) -> None:
        if self.stale:
            return
        if self._marker:
            self.paint_marker(painter, rect, self.position_of(self._marker[0]), self._marker[1])
        for name, means in self.means.items():
            for x, mean in zip(self._xs, means.tolist(), strict=True):
                if rect.contains(at := self.at(x, mean)):
                    paint_dot(painter, at, _colours()[name], 2.6 if name == "test" else 3, name == "test")
        if self._best is not None:
            x = self.position_of(self._best)
            painter.setPen(QPen(QColor(theme().accent), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            radius = theme().px(8)
            painter.drawEllipse(self.at(x, self.means["cross-validated"][self._xs.index(x)]), radius, radius)
