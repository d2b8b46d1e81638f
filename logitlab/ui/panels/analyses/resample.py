"""Resample: the boundaries that other samples would have given, and how their scores scatter."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from logitlab.data.source import Source
from logitlab.experiment.view import View
from logitlab.limits import MAX_MODELS
from logitlab.training.analyses.resample import DRAWS, Draw, disagreement_rate, outline, resampled
from logitlab.training.analyses.study import Study
from logitlab.training.analyses.truth import why_no_fresh_points
from logitlab.training.obstacles import fit_obstacle
from logitlab.ui.canvas.overlay import Overlay, Stage
from logitlab.ui.figures.ink import faded
from logitlab.ui.panels.analyses.analysis import AnalysisPanel
from logitlab.ui.panels.analyses.chart import Chart, Scale, accuracy_scale, line, paint_dot
from logitlab.ui.panels.analyses.key import Entry, Key
from logitlab.ui.panels.analyses.stream import Stream
from logitlab.ui.plots import pen
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import column
from logitlab.wording import percent

_SIZE = (560, 420)  # of the grid on which the faint boundaries are traced


class Ghost(NamedTuple):
    draw: Draw
    view: View
    lines: list[QPolygonF]


def _ghosts(study: Study, source: Source, view: View, known: Sequence[Draw]) -> Iterator[Ghost]:
    """Draws that are known are only traced again, as after a zoom."""
    for draw in chain(known, resampled(study, source, len(known))):
        lines = outline(draw.fit.model, view, _SIZE)
        yield Ghost(draw, view, [QPolygonF([QPointF(x, y) for x, y in each.tolist()]) for each in lines])


class Ghosts(Overlay):
    """Thirty lines are too slow to paint at every move of the pointer, so they are kept as an image."""

    def __init__(self) -> None:
        self.by_slot: dict[int, list[Ghost]] = {}
        self._images: dict[int, tuple[object, QImage]] = {}

    def show(self, slot: int, ghosts: list[Ghost]) -> bool:
        """Whether that changes anything."""
        if list(map(id, ghosts)) == list(map(id, self.by_slot.get(slot, []))):
            return False
        self.by_slot[slot] = ghosts
        self._images.pop(slot, None)
        return True

    def paint_under(self, painter: QPainter, stage: Stage) -> None:
        if not (ghosts := self.by_slot.get(stage.slot)):
            return
        ratio = painter.deviceTransform().m11()
        kept = self._images.get(stage.slot)
        if kept is None or kept[0] != (stage.plane, ratio):
            kept = self._images[stage.slot] = (stage.plane, ratio), _image(ghosts, stage, ratio)
        painter.drawImage(stage.plane.rect.topLeft(), kept[1])


def _image(ghosts: list[Ghost], stage: Stage, ratio: float) -> QImage:
    rect = stage.plane.rect
    image = QImage((rect.size() * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # One device pixel wide, which Qt draws quickest, and so darker where pixels are small.
        painter.setPen(QPen(faded(stage.theme.text, min(0.3 * ratio, 0.6)), 0))
        for ghost in (each for each in ghosts if each.view.axes == stage.experiment.view.axes):
            place = stage.plane.rect_of(ghost.view.bounds).translated(-rect.topLeft())
            scale = place.width() / _SIZE[0], place.height() / _SIZE[1]
            painter.setTransform(QTransform(scale[0], 0, 0, scale[1], place.x(), place.y()))
            for each in ghost.lines:
                painter.drawPolyline(each)
    return image


class PairsChart(Chart):
    """Each fit is a line, from its accuracy on its own sample to that on points it has not seen."""

    def __init__(self) -> None:
        super().__init__(
            "Accuracy of each fit",
            "Each line joins one fit’s accuracy on its own sample and on unseen points.",
        )
        self.setObjectName("resample-plot")
        self.pairs: list[tuple[float, float]] = []

    def show_pairs(self, pairs: list[tuple[float, float]], unseen: str) -> None:
        if not pairs and self.pairs:
            self.fade()
            return
        self.pairs = pairs
        self.clear_shapes()
        for pair in pairs:
            self.add_shape(line((0, 1), pair), pen(theme().muted, 1, 0.35))
        marks = {0.0: "its own sample", 1.0: unseen}
        self.set_axes(Scale(-0.25, 1.25, marks), accuracy_scale(min(chain(*pairs), default=0.5)))

    def paint_notes(self, painter: QPainter, rect: QRectF) -> None:
        if self.stale or not self.pairs:
            return
        style = theme()
        for side, colour in enumerate((style.muted, style.accent)):
            scores = [pair[side] for pair in self.pairs]
            for score in scores:
                paint_dot(painter, self.at(side, score), colour, 3)
            middle, arm = self.at(side, float(np.mean(scores))), QPointF(style.px(18), 0)
            painter.setPen(QPen(QColor(colour), 2.5 * style.mark_scale))
            painter.drawLine(middle - arm, middle + arm)


class ResamplePanel(AnalysisPanel):
    """Every compared model gets its faint boundaries. The numbers are the active one's."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._streams_by_slot: list[Stream[Ghost]] = [self.new_stream() for _ in range(MAX_MODELS)]
        self._asked: dict[int, tuple[Study, Source]] = {}
        self.overlay = self.ghosts = Ghosts()
        self.key, self.chart = Key(), PairsChart()
        body = column(self.key, self.chart)
        body.setStretch(1, 1)
        self.set_body(body)

    def inputs(self) -> object:
        return self.session.experiment

    def refresh(self) -> None:
        experiment = self.session.experiment
        changed = [self._follow(slot) for slot in range(MAX_MODELS)]
        if any(changed):
            self.session.show_overlay(self.ghosts)
        draws = [ghost.draw for ghost in self.ghosts.by_slot.get(experiment.active, [])]
        is_fresh = why_no_fresh_points(experiment.source) is None
        unseen = "fresh points" if is_fresh else "points left out"
        pairs = [(d.train_accuracy, d.unseen_accuracy) for d in draws if d.unseen_accuracy is not None]
        if pairs != self.chart.pairs or self.chart.stale or not pairs:
            self.chart.show_pairs(pairs, unseen)
            means = [percent(float(np.mean(scores))) for scores in zip(*pairs, strict=True)] or ["…"] * 2
            rate, style = disagreement_rate(draws), theme()
            self.key.show_entries(
                {
                    "own sample": Entry(means[0], style.muted),
                    unseen: Entry(means[1], style.accent),
                    "two fits disagree": Entry("…" if rate is None else percent(rate), style.text, dot=None),
                }
            )
        self.caption.setText(self._verdict(draws, is_fresh))

    def _follow(self, slot: int) -> bool:
        """Whether the slot's boundaries have changed."""
        experiment, stream = self.session.experiment, self._streams_by_slot[slot]
        if slot >= len(experiment.models) or fit_obstacle(
            experiment.data, experiment.split, experiment.models[slot]
        ):
            stream.forget()
            return self.ghosts.show(slot, [])
        study, source = Study.of(experiment, slot), experiment.source
        view = View(experiment.view.axes, experiment.view.held, experiment.view.bounds)
        earlier = self.ghosts.by_slot.get(slot, []) if self._asked.get(slot) == (study, source) else []
        self._asked[slot] = study, source
        stream.ask((study, source, view), partial(_ghosts, study, source, view, [g.draw for g in earlier]))
        # After a zoom, the old lines stand in until their new tracings are there.
        return self.ghosts.show(slot, stream.pieces + earlier[len(stream.pieces) :])

    def _verdict(self, draws: list[Draw], is_fresh: bool) -> str:
        if len(draws) < DRAWS and not self._streams_by_slot[self.session.experiment.active].done:
            return f"Fitting… {len(draws)} of {DRAWS}"
        how = "fresh draws of the data" if is_fresh else "bootstrap samples of the training points"
        text = f"The faint lines are best fits to {len(draws)} {how}."
        if separable := sum(draw.fit.separable for draw in draws):
            return f"{text} {separable} can be separated perfectly, so their lines are one of many."
        cure = (
            "a lower degree or a smaller C" if self.session.experiment.settings.has_weights else "a larger k"
        )
        return (
            f"{text} The wider they scatter, the more the model owes to chance; {cure} draws them together."
        )
