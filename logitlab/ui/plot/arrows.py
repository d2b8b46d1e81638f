"""The one arrow, for every plot."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from logitlab.arrays import Floats
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.layers import Layer
from logitlab.ui.plot.marks import Pen
from logitlab.ui.theme import Colour, Theme

_RIM = 3  # pixels, on both sides together


def paint_arrow(painter: QPainter, shaft: QLineF, pen: Pen, style: Theme, rim: Colour | None = None) -> None:
    """Its head grows with the pen. A rim keeps it apart from the shading and the points."""
    if not shaft.length():
        return
    size = min((2.5 + 4 * pen.width) * style.mark_scale, 0.7 * shaft.length())
    barbs = [shaft.p2() + QLineF.fromPolar(size, shaft.angle() + turn).p2() for turn in (157, 203)]
    neck = shaft.pointAt(1 - 0.85 * size / shaft.length())
    for colour, more in ((rim, _RIM), (pen.colour, 0)):
        if colour is None:
            continue
        painter.setPen(replace(pen, colour=colour, width=pen.width + more).qt(style))
        painter.drawLine(shaft.p1(), neck)
        painter.setPen(Pen(colour, more).qt(style) if more else Qt.PenStyle.NoPen)
        painter.setBrush(style.colour(colour))
        painter.drawPolygon(QPolygonF([shaft.p2(), *barbs]))


@dataclass(frozen=True, eq=False)
class Arrows(Layer):
    ends: Floats  # (arrows, 4): x₁, y₁, x₂, y₂
    pen: Pen
    rim: Colour | None = None

    def paint(self, painter: QPainter, area: Area) -> None:
        for ends in area.to_pixels(self.ends.reshape(-1, 2)).reshape(-1, 4).tolist():
            paint_arrow(painter, QLineF(*ends), self.pen, area.style, self.rim)
