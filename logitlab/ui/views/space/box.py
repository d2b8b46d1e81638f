"""The floor and far walls of the box, and its three scales, which move to wherever they can be read."""

from collections.abc import Sequence
from math import atan2, degrees

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from logitlab.arrays import Floats
from logitlab.explain.space.camera import Lens
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.chart import Axis, round_ticks
from logitlab.ui.plot.layers import saved
from logitlab.ui.plot.marks import Pen
from logitlab.ui.theme import BODY, SMALL, shortened, text_width

_TICK, _GAP = 4, 3  # pixels
_SHORTEST = 36  # pixels of an axis that is seen nearly end on, below which it has no scale
_WIDEST_TICK, _WIDEST_UPRIGHT = 64, 20
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)


class Box:
    def __init__(self, axes: Sequence[Axis], lens: Lens, area: Area) -> None:
        self._axes, self._lens, self._area, self._style = axes, lens, area, area.style
        self._ticks = [_ticks_of(axis) for axis in axes]
        right, _, towards = lens.camera.moved(tilt=-90).frame[:, :2]
        # The small parts settle ties, when the box is seen square on.
        self._near = (towards - 1e-6 * right > 0).astype(float)  # the floor's nearest corner
        self._left = (right + 1e-6 * towards < 0).astype(float)

    def paint_walls(self, painter: QPainter) -> None:
        for way, at in enumerate((*(1 - self._near), 0)):
            painter.setPen(Pen("outline").qt(self._style))
            painter.setBrush(self._style.colour("hover", 1 if way == 2 else 0.45))
            corners = self._pixels(np.insert(_SQUARE, way, at, axis=1))
            painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
            painter.setPen(Pen("outline", opacity=0.6).qt(self._style))
            first, second = (each for each in range(3) if each != way)
            for ticked, along in ((first, second), (second, first)):
                ends = np.full((len(self._ticks[ticked]), 2, 3), at, float)
                ends[..., ticked], ends[..., along] = np.c_[list(self._ticks[ticked])], (0, 1)
                painter.drawLines([QLineF(*each) for each in self._pixels(ends).reshape(-1, 4).tolist()])

    def paint_scales(self, painter: QPainter) -> None:
        taken: list[QRectF] = []
        for way in (2, 0, 1):
            ends = np.array([(*(self._left if way == 2 else self._near), 0)] * 2)
            ends[:, way] = 0, 1
            start, end = self._pixels(ends)
            if (length := float(np.hypot(*(end - start)))) < self._style.px(_SHORTEST):
                continue
            out = (end - start)[::-1] * (1, -1) / length
            if out @ ((start + end) / 2 - self._lens.centre) < 0:
                out = -out
            painter.setPen(Pen("muted").qt(self._style))
            painter.drawLine(QLineF(*start, *end))
            thickness = self._paint_ticks(painter, way, start, end, out, taken)
            self._paint_title(
                painter, self._axes[way].title, (start + end) / 2 + out * thickness, out, length
            )

    def _pixels(self, places: Floats) -> Floats:
        return self._lens.see(places)[..., :2]

    def _paint_ticks(
        self,
        painter: QPainter,
        way: int,
        start: Floats,
        end: Floats,
        out: Floats,
        taken: list[QRectF],
    ) -> float:
        """Only those labels that have room. It gives how far out they reach."""
        px, ticks, labels, thickness = self._style.px, self._ticks[way], [], 0.0
        for share, text in ticks.items():
            at, text = start + share * (end - start), shortened(text, px(_WIDEST_TICK), px(SMALL))
            painter.drawLine(QLineF(*at, *(at + out * px(_TICK))))
            size = np.array([text_width(text, px(SMALL)), px(SMALL)])
            depth = float(np.abs(out) @ size)
            corner = at + out * (px(_TICK + _GAP) + depth / 2) - size / 2
            labels.append((QRectF(*corner, *size), text))
            thickness = max(thickness, px(_TICK + _GAP) + depth)

        painter.setFont(self._style.font(SMALL))
        others = [rect.adjusted(-px(6), 0, px(6), 0) for rect in taken]
        # Outwards from 0 if it is there, since that tick says the most.
        zero = next((at for at, text in enumerate(ticks.values()) if not text.strip("0.")), 0)
        for rect, text in (*labels[zero:], *reversed(labels[:zero])):
            is_free = not any(map(rect.adjusted(-px(4), -px(1), px(4), px(1)).intersects, others))
            if is_free and self._area.rect.contains(rect):
                painter.drawText(rect, _CENTRED, text)
                others.append(rect)
                taken.append(rect)
        return thickness

    def _paint_title(self, painter: QPainter, title: str, at: Floats, out: Floats, length: float) -> None:
        """Along its axis and never upside down. A symbol stands upright."""
        px, rect = self._style.px, self._area.rect
        room = length * (1.3 if abs(out[0]) > 0.999 else 1)  # an upright axis has no neighbour
        title = shortened(title, room, px(BODY))
        size = np.array([text_width(title, px(BODY)), px(BODY + 2)])
        angle = (degrees(atan2(out[1], out[0])) + 1e-6) % 180 - 90
        if size[0] <= px(_WIDEST_UPRIGHT):
            angle, depth, extent = 0, float(np.abs(out) @ size), size
        else:
            depth, extent = size[1], np.abs(out[::-1]) * size[0] + np.abs(out) * size[1]
        low, high = np.array([rect.topLeft().toTuple(), rect.bottomRight().toTuple()])
        x, y = (at + out * (px(_GAP) + depth / 2)).clip(low + extent / 2, high - extent / 2)
        with saved(painter):
            painter.translate(x, y)
            painter.rotate(angle)
            painter.setFont(self._style.font(BODY))
            painter.setPen(self._style.colour("text"))
            painter.drawText(QRectF(*(-size / 2), *size), _CENTRED, title)


def _ticks_of(axis: Axis) -> dict[float, str]:
    """By their share of the side."""
    ticks = round_ticks(axis.low, axis.high, 6) if axis.ticks is None else axis.ticks
    shares = {(value - axis.low) / (axis.high - axis.low): text for value, text in ticks.items()}
    return {share: text for share, text in shares.items() if -1e-9 <= share <= 1 + 1e-9}
