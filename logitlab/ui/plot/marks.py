"""Each class's marker: one shape and one colour, the same everywhere. Test points are hollow."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import ceil, cos, pi, sin

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.ui.theme import Theme

_BATCH = 500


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


@cache
def marker_path(label: int, size: float = 1.0) -> QPainterPath:
    """Centred on the origin. At size 1 it serves as a pyqtgraph symbol."""
    path = QPainterPath()
    if _OUTLINES[label]:
        path.addPolygon(QPolygonF([QPointF(x * size, y * size) for x, y in _OUTLINES[label]]))
        path.closeSubpath()
    else:
        path.addEllipse(QRectF(-size / 2, -size / 2, size, size))
    return path


def marker_size(count: int, theme: Theme) -> float:
    """Smaller as the canvas fills."""
    return round(min(max(11 * (300 / max(count, 1)) ** 0.22, 4), 11)) * theme.mark_scale


def paint_marker(
    painter: QPainter, at: QPointF, label: int, size: float, theme: Theme, hollow: bool = False
) -> None:
    colour, paper = QColor(theme.classes[label]), QColor(theme.card)
    pen = QPen(colour, max(size / 6.5, 1)) if hollow else QPen(paper, size / 12)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.setBrush(paper if hollow else colour)
    painter.drawPath(marker_path(label, size * 0.86 if hollow else size).translated(at))


def paint_markers(
    painter: QPainter,
    pixels: Floats,
    labels: Ints,
    hollow: Bools,
    size: float,
    theme: Theme,
    *,
    vector: bool = False,
) -> None:
    """On screen, each is a copy of a small image. It may run on a worker, painting into a QImage."""
    if vector:
        for (x, y), label, is_hollow in zip(pixels.tolist(), labels.tolist(), hollow.tolist(), strict=True):
            paint_marker(painter, QPointF(x, y), label, size, theme, is_hollow)
        return
    stamps = _stamps(size, painter.device().devicePixelRatioF(), theme)
    corners = (pixels - stamps[0].deviceIndependentSize().width() / 2).tolist()
    kinds, draw = (2 * labels + hollow).tolist(), painter.drawImage
    for start in range(0, len(kinds), _BATCH):
        checkpoint()
        for (x, y), kind in zip(corners[start : start + _BATCH], kinds[start : start + _BATCH], strict=True):
            draw(QPointF(x, y), stamps[kind])


def uncovered(pixels: Floats, size: float) -> Ints:
    """The rows of a crowd worth drawing: one for each half marker of space, in a fair order."""
    order = np.random.default_rng(0).permutation(len(pixels))
    if not len(order):
        return order
    cells = ((pixels - pixels.min(axis=0)) * (2 / size)).astype(np.intp)[order]
    top = np.full(cells.max(axis=0) + 1, -1)
    top[cells[:, 0], cells[:, 1]] = np.arange(len(order))
    return order.take(np.sort(top[top >= 0]))


def paint_circles(painter: QPainter, pixels: Floats, radius: float, colour: str, width: float) -> None:
    engine = painter.paintEngine()
    if engine.type() != QPaintEngine.Type.Raster or painter.transform().isScaling():  # an export
        for x, y in pixels.tolist():
            _paint_circle(painter, QPointF(x, y), radius, colour, width)
        return
    stamp = _circle_stamp(radius, colour, width, painter.device().devicePixelRatioF())
    for x, y in (pixels - stamp.deviceIndependentSize().width() / 2).tolist():
        painter.drawImage(QPointF(x, y), stamp)


def _paint_circle(painter: QPainter, at: QPointF, radius: float, colour: str, width: float) -> None:
    painter.setPen(QPen(QColor(colour), width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, radius, radius)


@lru_cache(maxsize=16)
def _circle_stamp(radius: float, colour: str, width: float, pixel_ratio: float) -> QImage:
    return _stamp(
        radius + width, pixel_ratio, partial(_paint_circle, radius=radius, colour=colour, width=width)
    )


@lru_cache(maxsize=16)
def _stamps(size: float, pixel_ratio: float, theme: Theme) -> list[QImage]:
    return [
        _stamp(
            0.8 * size + 1,
            pixel_ratio,
            partial(paint_marker, label=label, size=size, theme=theme, hollow=hollow),
        )
        for label in range(len(_OUTLINES))
        for hollow in (False, True)
    ]


def _stamp(reach: float, pixel_ratio: float, paint: Callable[[QPainter, QPointF], None]) -> QImage:
    side = 2 * ceil(reach * pixel_ratio)
    stamp = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    stamp.setDevicePixelRatio(pixel_ratio)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter, QPointF(side, side) / (2 * pixel_ratio))
    return stamp
