"""The regularization path: every weight against C, which can be dragged along it."""

from dataclasses import replace
from functools import partial
from math import asinh, log10

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from logitlab.arrays import Floats
from logitlab.experiment import edits
from logitlab.learn.logistic import LogisticModel
from logitlab.training.analyses.path import PATH_VALUES, Stop, next_to_drop, path_values, regularization_path
from logitlab.training.analyses.study import Study
from logitlab.ui.figures.ink import faded
from logitlab.ui.panels.analyses.analysis import AnalysisPanel
from logitlab.ui.panels.analyses.chart import Chart, Scale, line, log_marks, paint_dot
from logitlab.ui.panels.analyses.stream import Stream
from logitlab.ui.panels.inside.classifier_choice import ClassifierChoice
from logitlab.ui.plots import pen
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, SMALL, theme
from logitlab.ui.widgets import column
from logitlab.wording import counted, number

_IGNORED = ("C", "threshold")
_MOST_NAMED = 7
_MOST_LINES = 250  # with more terms, only those that grow largest are drawn
_KEY_STEP = 0.1  # of a decade


class PathChart(Chart):
    """Heights are asinh(weight / unit): even near zero, where terms drop out, and logarithmic far from it."""

    def __init__(self) -> None:
        tip = "Each line is one term’s weight as the penalty weakens; drag to set C."
        super().__init__("Regularization path", tip, picks=True)
        self.setObjectName("path-plot")
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.named: dict[str, float] = {}  # the terms that are named at the marker, and their weights
        self._C, self._unit = 1.0, 1.0
        self._lines: list[QPainterPath] = []
        self._shown: tuple[int, int] | None = None
        self._stops: list[Stop] = []
        self._lit: list[int] = []

    def show_path(self, stops: list[Stop], row: int, values: Floats, title: str) -> None:
        if not stops and self._stops:
            self.fade()
            return
        if stops is self._stops and (len(stops), row) == self._shown and not self.stale:
            return
        self._stops, self._shown = stops, (len(stops), row)
        self.clear_shapes()
        weights = np.array([stop.weights[row, 1:] for stop in stops] or [np.zeros(1)])
        largest = np.abs(weights).max(axis=0)
        self._unit = min(10.0 ** np.floor(np.log10(largest.max() or 1)), 1.0) / 5
        heights, xs = np.arcsinh(weights / self._unit), np.log10(values[: len(weights)]).tolist()
        self._lines = [line(xs, column) for column in heights.T.tolist()]
        together = QPainterPath()
        for term in np.argsort(-largest)[: min(_MOST_LINES, np.count_nonzero(largest))]:
            together.addPath(self._lines[term])
        self.add_shape(together, pen(theme().muted, 1, 0.6 if len(largest) < 30 else 0.3))
        low, high = min(heights.min(), -0.3), max(heights.max(), 0.3)
        sizes = (0.3, 1, 3, 10, 30) if high - low < 10 else 10.0 ** np.arange(9)
        steps = [5 * self._unit * size for size in sizes]
        marks = [0, *steps, *(-step for step in steps)]
        up, span = {asinh(mark / self._unit): number(mark) for mark in marks}, high - low
        across = log_marks(values[0], values[-1], number)
        self.set_axes(
            Scale(log10(values[0]), log10(values[-1]), across, "C (a weaker penalty →)"),
            Scale(low - 0.04 * span, high + 0.1 * span, up, title),
        )

    def mark(self, C: float, named: dict[int, tuple[str, float]]) -> None:
        """`named` has a name and a weight for some terms, which are counted from 1."""
        self._C, self._lit, self.named = C, list(named), dict(named.values())
        self.repaint_notes()

    def paint_notes(self, painter: QPainter, rect: QRectF) -> None:
        style = theme()
        if not self.stale:
            onto = self.getViewBox().childTransform()
            painter.setPen(QPen(QColor(style.accent), 1.7 * style.mark_scale))
            for term in self._lit:
                if term <= len(self._lines):
                    painter.drawPath(onto.map(self._lines[term - 1]))
        x = self.paint_marker(painter, rect, log10(self._C), f"C = {number(self._C)}")
        if self.stale or not self.named or abs(x - self.at(log10(self._C), 0).x()) > 2:
            return
        painter.setFont(style.font(BODY + 1 if max(map(len, self.named)) < 12 else SMALL))
        metrics, height = painter.fontMetrics(), style.px(20)
        order = sorted(self.named, key=self.named.__getitem__, reverse=True)
        room = int(max(x, rect.width() - x)) - style.px(26)
        texts = [metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room) for name in order]
        # The names leave the side of the strong penalty clear, where terms drop out, if they can.
        side = 1 if rect.width() - x > max(map(metrics.horizontalAdvance, texts)) + style.px(26) else -1
        ys = [self.at(0, asinh(self.named[name] / self._unit)).y() for name in order]
        places = _spread(ys, height, style.px(30), rect.height() - height / 2)
        for text, y, place in zip(texts, ys, places, strict=True):
            edge, width = x + side * style.px(16), metrics.horizontalAdvance(text) + style.px(8)
            tag = QRectF(min(edge, edge + side * width), place - height / 2 + 1, width, height - 2)
            painter.setPen(QPen(QColor(style.faint), 1))
            painter.drawLine(QPointF(x, y), QPointF(edge, place))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(style.accent_soft, 0.93))
            painter.drawRoundedRect(tag, 4, 4)
            painter.setPen(QColor(style.text))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
            paint_dot(painter, QPointF(x, y), style.accent)


def _spread(ys: list[float], gap: float, top: float, bottom: float) -> list[float]:
    """Rising places, moved apart until they are a gap from each other."""
    steps = gap * np.arange(len(ys))
    level = np.array(ys) - steps
    level = (np.maximum.accumulate(level) + np.minimum.accumulate(level[::-1])[::-1]) / 2
    places: list[float] = (level.clip(top, bottom - steps[-1]) + steps).tolist()
    return places


class PathPanel(AnalysisPanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, caption_lines=2)
        self.stream: Stream[Stop] = self.new_stream()
        self._classifier = ClassifierChoice()
        self._classifier.chosen.connect(self.invalidate)
        self.chart = PathChart()
        self.chart.picked.connect(lambda position: self._set(position, self.chart))
        self.chart.stepped.connect(self._step)
        self.chart.released.connect(session.end_gesture)
        body = column(self._classifier, self.chart)
        body.setStretch(1, 1)
        self.set_body(body)

    def inputs(self) -> object:
        return super().inputs(), self.session.live.run

    def why_not_this_model(self) -> str | None:
        settings = self.session.experiment.settings
        if not settings.has_weights:
            return "kNN has no weights to shrink. Choose the logistic model."
        return (
            "Without a penalty, C has no effect. Choose L1, L2 or Mix."
            if settings.penalty == "none"
            else None
        )

    def refresh(self) -> None:
        experiment, run = self.session.experiment, self.session.live.run
        study = Study.of(experiment, ignoring=_IGNORED)
        self.stream.ask(study, partial(regularization_path, study))
        # In a drag the canvas's fit may be a C behind, but it must lie on this path.
        if not (run and run.best and Study.trimmed(run.data, run.split, run.settings, _IGNORED) == study):
            self.chart.fade()
            return
        model, stops = run.best.model, self.stream.pieces
        assert isinstance(model, LogisticModel)
        row = self._classifier.follow(model, run.data.classes)
        title = "standardized weight" if study.settings.standardize else "weight"
        self.chart.show_path(stops, row, path_values(study), title)
        weights = model.weights[row].tolist()
        largest = (np.argsort(-np.abs(weights[1:]), kind="stable")[:_MOST_NAMED] + 1).tolist()
        named = {t: (model.terms.name(t, run.data.features), weights[t]) for t in largest if weights[t]}
        self.chart.mark(run.settings.C, named)
        progress = f"Fitting… {len(stops)} of {PATH_VALUES}"
        self.caption.setText(self._verdict(model, row, run.settings.C) if self.stream.done else progress)

    def _verdict(self, model: LogisticModel, row: int, C: float) -> str:
        experiment, weights = self.session.experiment, model.weights[row]
        used, terms = np.count_nonzero(weights[1:]), len(weights) - 1
        named = f" The {_MOST_NAMED} largest are named." * bool(used > _MOST_NAMED)
        if not experiment.settings.full_penalty.l1_ratio:
            return f"L2 shrinks every weight as C falls, but sets none to zero. L1 does.{named}"
        text = f"{used:,} of {counted(terms, 'term')} {'is' if used == 1 else 'are'} in use.{named}"
        if not (dropping := next_to_drop(self.stream.pieces, row, C, weights)):
            return text
        names = [model.terms.name(term, experiment.data.features) for term in dropping[0][:2]]
        others = f" and {len(dropping[0]) - 2} more" * (len(dropping[0]) > 2)
        return f"{text} Next to drop out, by C = {number(dropping[1], 2)}: {', '.join(names)}{others}."

    def _step(self, direction: int) -> None:
        self._set(log10(self.session.experiment.settings.C) + direction * _KEY_STEP)

    def _set(self, position: float, gesture: object = None) -> None:
        values = path_values(Study.of(self.session.experiment))
        C = float(f"{10 ** np.clip(position, log10(values[0]), log10(values[-1])):.2g}")
        self.session.apply(replace(edits.change_settings(C=C), label="Change C"), gesture)
