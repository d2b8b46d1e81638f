"""What Explain draws on the canvas: each point's pull, the chosen place, and lines to its neighbours."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from logitlab.arrays import Floats, Ints
from logitlab.experiment.view import View
from logitlab.training.inside.picking import thinned
from logitlab.training.run import Run
from logitlab.ui.canvas.overlay import Overlay, Stage
from logitlab.ui.canvas.painting import line_pen, stage_marker_size
from logitlab.ui.canvas.tools import nearest_row
from logitlab.ui.figures.ink import faded
from logitlab.ui.session import Session
from logitlab.ui.theme import Theme

MOST_DISCS, _MOST_LINES = 400, 300
_DISC = 1.7  # the radius for a pull of 1, in marker sizes
_LARGEST_PULL = 4
_CROWD = 1_500  # points that would bury what is drawn under them


class Marks(NamedTuple):
    run: Run
    voters: Ints | None = None
    pulls: tuple[Ints, Floats] | None = None  # rows of the data, and sizes


def strongest(rows: Ints, sizes: Floats) -> tuple[Ints, Floats]:
    kept = np.argpartition(-sizes, min(MOST_DISCS, len(sizes)) - 1)[:MOST_DISCS]
    return rows[kept], sizes[kept]


@lru_cache(maxsize=512)
def _disc(label: int, diameter: int, pixel_ratio: float, theme: Theme) -> QImage:
    side = ceil((diameter + 2) * pixel_ratio)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(line_pen(theme.classes[label], 1))
        painter.setBrush(faded(theme.classes[label], 0.235))
        painter.drawEllipse(1, 1, diameter, diameter)
    return image


class ExplainOverlay(Overlay):
    hint = "Click a point or a place to explain it."

    def __init__(self, session: Session) -> None:
        self._session = session
        self.marks: Marks | None = None
        self.clicked: tuple[tuple[float, float], View, tuple[str, ...]] | None = None

    @property
    def place(self) -> tuple[float, ...] | None:
        """The one that was clicked, unless a point is chosen instead. It moves with the slice."""
        experiment = self._session.experiment
        if self._session.desk.marked:
            self.clicked = None
        if self.clicked is None:
            return None
        position, view, features = self.clicked
        if (view.axes, features) != (experiment.view.axes, experiment.data.features):
            return None
        return tuple(experiment.view.places(np.array([position]))[0].tolist())

    def press(self, pixel: QPointF, stage: Stage) -> bool:
        """A press on a point is left to the point tool, which marks it and can drag it."""
        if self._session.desk.tool != "point" or nearest_row(self._session, stage.plane, pixel) is not None:
            return False
        self.drag(pixel, stage)
        return True

    def drag(self, pixel: QPointF, stage: Stage) -> None:
        if stage.plane.rect.contains(pixel):
            self.clicked = stage.plane.to_data(pixel), stage.experiment.view, stage.experiment.data.features
            self._session.choose(marked=())

    def paint_under(self, painter: QPainter, stage: Stage) -> None:
        if len(stage.experiment.data) <= _CROWD:
            self._paint_marks(painter, stage)

    def paint_over(self, painter: QPainter, stage: Stage) -> None:
        if len(stage.experiment.data) > _CROWD:
            self._paint_marks(painter, stage)
        if (at := self._centre(stage)) is None:
            return
        scale, ring = stage.theme.mark_scale, stage_marker_size(stage) + 3
        arms = QPointF(7 * scale, 0), QPointF(0, 7 * scale)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in ((stage.theme.card, 6), (stage.theme.text, 2.5)):
            painter.setPen(line_pen(colour, width * scale))
            if self.clicked:
                painter.drawLines([QLineF(at - arm, at + arm) for arm in arms])
            else:
                painter.drawEllipse(at, ring, ring)

    def _centre(self, stage: Stage) -> QPointF | None:
        if self.place is not None and self.clicked:
            return stage.plane.to_point(*self.clicked[0])
        marked, experiment = self._session.desk.marked, stage.experiment
        return (
            stage.plane.to_point(*experiment.view.positions(experiment.data)[marked[0]]) if marked else None
        )

    def _paint_marks(self, painter: QPainter, stage: Stage) -> None:
        marks, experiment, theme = self.marks, stage.experiment, stage.theme
        data = experiment.data
        if marks is None or stage.slot != experiment.active:
            return
        if (len(marks.run.data), marks.run.data.features) != (len(data), data.features):
            return
        positions = experiment.view.positions(data)
        if marks.pulls:
            rows, sizes = marks.pulls
            size, ratio = stage_marker_size(stage), painter.device().devicePixelRatioF()
            diameters = np.rint(2 * _DISC * size * np.sqrt(sizes.clip(max=_LARGEST_PULL))).astype(int)
            corners = stage.plane.to_pixels(positions[rows]) - (diameters[:, None] / 2 + 1)
            for (x, y), label, diameter in zip(
                corners.tolist(), data.labels[rows].tolist(), diameters.tolist(), strict=True
            ):
                if diameter > size:  # a smaller one would be hidden under its point
                    painter.drawImage(QPointF(x, y), _disc(label, diameter, ratio, theme))
        if marks.voters is not None and (centre := self._centre(stage)) is not None:
            voters = thinned(marks.voters, _MOST_LINES)
            width = (2 if len(voters) <= 30 else 1) * theme.mark_scale
            for voter, (x, y) in zip(voters, stage.plane.to_pixels(positions[voters]).tolist(), strict=True):
                painter.setPen(line_pen(theme.classes[data.labels[voter]], width))
                painter.drawLine(centre, QPointF(x, y))
