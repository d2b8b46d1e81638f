"""The one set of marks, for plots, legends and tables. Their sizes are in pixels, before any scale."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil, cos, pi, sin
from typing import Any, Literal

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap, QPolygonF
from shiboken6 import wrapInstance

from logitlab.arrays import Floats, Ints
from logitlab.cancel import chunks
from logitlab.ui.theme import Colour, Theme

_BATCH = 1_000
_DASHES = {"dashed": [4.5, 3], "dotted": [0.01, 2]}


def _star(corners: int, radii: tuple[float, ...], turn: float = 0) -> list[tuple[float, float]]:
    count = corners * len(radii)
    angles = [turn + 2 * pi * index / count for index in range(count)]
    return [(sin(a) * radii[i % len(radii)], -cos(a) * radii[i % len(radii)]) for i, a in enumerate(angles)]


def _cross(turn: float) -> list[tuple[float, float]]:
    arm = [complex(-0.21, -0.58), complex(0.21, -0.58), complex(0.21, -0.21)]
    corners = [corner * 1j**side * complex(cos(turn), sin(turn)) for side in range(4) for corner in arm]
    return [(corner.real, corner.imag) for corner in corners]


# Outlines of about equal weight, for a marker 1 across. The first class is a circle.
_OUTLINES = [
    [],
    _star(3, (0.7,)),
    _star(4, (0.63,), pi / 4),
    _star(4, (0.66,)),
    _star(3, (0.7,), pi),
    _cross(0),
    _star(5, (0.74, 0.37)),
    _star(5, (0.58,)),
    _cross(pi / 4),
    _star(3, (0.7,), pi / 2),
]


class Mark(ABC):
    @property
    @abstractmethod
    def extent(self) -> float:
        """From its centre to its edge."""

    @abstractmethod
    def paint(self, painter: QPainter, at: QPointF, style: Theme, scale: float) -> None: ...


@dataclass(frozen=True)
class Marker(Mark):
    """A class has one shape and one colour, the same everywhere. Test points are hollow."""

    label: int
    size: float = 10
    hollow: bool = False
    colour: Colour | None = None  # instead of the class's own

    @property
    def extent(self) -> float:
        return 0.8 * self.size + 1

    def paint(self, painter: QPainter, at: QPointF, style: Theme, scale: float) -> None:
        size, paper = self.size * scale, style.colour("card")
        colour = style.colour(self.label if self.colour is None else self.colour)
        pen = QPen(colour, max(size / 6.5, 1)) if self.hollow else QPen(paper, size / 12)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.setBrush(paper if self.hollow else colour)
        painter.drawPath(_outline(self.label, size * 0.86 if self.hollow else size).translated(at))


@dataclass(frozen=True)
class Dot(Mark):
    """Without a fill, it is a ring."""

    fill: Colour | None
    radius: float = 3.5
    edge: Colour = "card"
    width: float = 1
    opacity: float = 1  # of the fill

    @classmethod
    def hollow(cls, colour: Colour, radius: float = 3.5) -> "Dot":
        return cls("card", radius, colour, 1.6)

    @property
    def extent(self) -> float:
        return self.radius + self.width

    def paint(self, painter: QPainter, at: QPointF, style: Theme, scale: float) -> None:
        painter.setPen(QPen(style.colour(self.edge), self.width * scale))
        painter.setBrush(
            Qt.BrushStyle.NoBrush if self.fill is None else style.colour(self.fill, self.opacity)
        )
        painter.drawEllipse(at, self.radius * scale, self.radius * scale)


@dataclass(frozen=True)
class Pen(Mark):
    """How a line is drawn. As a mark, it is a short piece of that line."""

    colour: Colour
    width: float = 1
    dash: Literal["solid", "dashed", "dotted"] = "solid"
    opacity: float = 1

    @property
    def extent(self) -> float:
        return 10

    def qt(self, style: Theme, scale: float | None = None) -> QPen:
        """A line 1 wide stays so at any scale, since Qt draws it many times faster."""
        width = 1 if self.width == 1 else self.width * (scale or style.mark_scale)
        cap = Qt.PenCapStyle.RoundCap if self.dash == "dotted" else Qt.PenCapStyle.FlatCap
        pen = QPen(style.colour(self.colour, self.opacity), width, c=cap, j=Qt.PenJoinStyle.BevelJoin)
        if self.dash in _DASHES:
            pen.setDashPattern(_DASHES[self.dash])
        return pen

    def paint(self, painter: QPainter, at: QPointF, style: Theme, scale: float) -> None:
        painter.setPen(self.qt(style, scale))
        painter.drawLine(at - QPointF(9 * scale, 0), at + QPointF(9 * scale, 0))


@dataclass(frozen=True)
class Strokes(Mark):
    """A few short lines, such as a cross. Each is x₁, y₁, x₂, y₂ from the centre."""

    pen: Pen
    ends: tuple[tuple[float, float, float, float], ...]

    @classmethod
    def plus(cls, pen: Pen) -> "Strokes":
        return cls(pen, ((-7, 0, 7, 0), (0, -7, 0, 7)))

    @classmethod
    def hatching(cls, pen: Pen) -> "Strokes":
        return cls(pen, ((-6, 4, 2, -4), (-1, 4, 7, -4)))

    @property
    def extent(self) -> float:
        return 8

    def paint(self, painter: QPainter, at: QPointF, style: Theme, scale: float) -> None:
        painter.setPen(self.pen.qt(style, scale))
        painter.drawLines([QLineF(*(scale * each for each in ends)).translated(at) for ends in self.ends])


def paint_marker(
    painter: QPainter, at: QPointF, label: int, size: float, style: Theme, hollow: bool = False
) -> None:
    Marker(label, size, hollow).paint(painter, at, style, 1)


def stamp_marks(painter: QPainter, pixels: Floats, marks: Sequence[Mark], kinds: Ints, style: Theme) -> None:
    """Each as a copy of a small image, which is far quicker than its shape. Any thread."""
    ratio = painter.device().devicePixelRatioF()
    sheet = _stamp_sheet(tuple(marks), ratio, style)
    side = sheet.height()
    # A row is a PixmapFragment: its centre, its place on the sheet, two scales, a turn and an opacity.
    fragments = np.empty((len(pixels), 10))
    fragments[:] = 0, 0, 0, 0, side, side, 1 / ratio, 1 / ratio, 0, 1
    fragments[:, :2], fragments[:, 2] = np.rint(pixels * ratio) / ratio, kinds * side
    for batch in (fragments[some] for some in chunks(len(pixels), _BATCH)):
        first: Any = wrapInstance(batch.ctypes.data, QPainter.PixmapFragment)
        painter.drawPixmapFragments(first, len(batch), sheet)


@cache
def _outline(label: int, size: float) -> QPainterPath:
    path = QPainterPath()
    if _OUTLINES[label]:
        path.addPolygon(QPolygonF([QPointF(x * size, y * size) for x, y in _OUTLINES[label]]))
        path.closeSubpath()
    else:
        path.addEllipse(QRectF(-size / 2, -size / 2, size, size))
    return path


@lru_cache(maxsize=48)
def _stamp_sheet(marks: tuple[Mark, ...], pixel_ratio: float, style: Theme) -> QPixmap:
    """The marks side by side, each in a square."""
    side = 2 * ceil(max((mark.extent for mark in marks), default=1) * style.mark_scale * pixel_ratio)
    sheet = QPixmap(side * max(len(marks), 1), side)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixel_ratio, pixel_ratio)
        for index, mark in enumerate(marks):
            mark.paint(painter, QPointF(index + 0.5, 0.5) * side / pixel_ratio, style, style.mark_scale)
    return sheet
