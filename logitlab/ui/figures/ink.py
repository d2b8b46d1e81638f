"""The few things that hand-painted charts draw: text that fits, lines, marks and axes."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from logitlab.ui.canvas.markers import paint_markers
from logitlab.ui.theme import SMALL, Theme, theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

Ticks = list[tuple[float, str]]  # each is a share of the plot's width or height, and its text
_Type = tuple[float, bool, bool, Theme]  # size, bold, even digits
_TICK = 3


@lru_cache(maxsize=192)
def _font(size: float, bold: bool, even_digits: bool, style: Theme) -> QFont:
    return style.font(size, bold=bold, even_digits=even_digits)


@lru_cache(maxsize=8192)
def _fitted(text: str, room: int, face: _Type, in_middle: bool = False) -> tuple[str, float]:
    metrics, mode = QFontMetricsF(_font(*face)), Qt.TextElideMode
    fitted = metrics.elidedText(text, mode.ElideMiddle if in_middle else mode.ElideRight, room)
    return fitted, metrics.horizontalAdvance(fitted)


def advance(text: str, size: float, bold: bool, even_digits: bool = False) -> float:
    return _fitted(text, 100_000, (size, bold, even_digits, theme()))[1]


def text_width(text: str, size: float = SMALL, bold: bool = False) -> float:
    """Of a place in which it is written whole."""
    return advance(text, size, bold) + 2


def faded(colour: str, opacity: float) -> QColor:
    ink = QColor(colour)
    ink.setAlphaF(opacity)
    return ink


class Ink:
    """A painter, with the few things that the charts draw. Users' text is shortened to fit its place."""

    def __init__(self, painter: QPainter) -> None:
        self.painter, self.style = painter, theme()
        self._font: QFont | None = None

    def use(self, colour: str, size: float = SMALL, bold: bool = False, even_digits: bool = False) -> None:
        """For the text that follows."""
        self._type = size, bold, even_digits, self.style
        if (font := _font(*self._type)) is not self._font:
            self._font = font
            self.painter.setFont(font)
        self.painter.setPen(QColor(colour))

    def fitted(self, text: str, room: float, *, in_middle: bool = False) -> str:
        return _fitted(text, int(room), self._type, in_middle)[0]

    def write(self, rect: QRectF, text: str, align: Qt.AlignmentFlag = CENTRE) -> None:
        self.painter.drawText(rect, align, self.fitted(text, rect.width()))

    def figures(self, rect: QRectF, text: str, align: Qt.AlignmentFlag = CENTRE) -> None:
        """A number is never shortened, which would make it another number."""
        self.painter.drawText(rect, align | Qt.TextFlag.TextDontClip, text)

    def write_at(self, at: QPointF, text: str, side: float = 0, backed: bool = False) -> QRectF:
        """Centred on a point, or (`side` −1 or 1) wholly to its left or right."""
        metrics = self.painter.fontMetrics()
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 6, metrics.height())
        box.moveCenter(at + QPointF(side * box.width() / 2, 0))
        if backed:
            self.painter.fillRect(box, faded(self.style.card, 0.8))
        self.painter.drawText(box, CENTRE, text)
        return box

    def write_up(self, rect: QRectF, text: str) -> None:
        self.painter.save()
        self.painter.translate(rect.center())
        self.painter.rotate(-90 if len(text) > 2 else 0)
        self.write(QRectF(-rect.height() / 2, -rect.width() / 2, rect.height(), rect.width()), text)
        self.painter.restore()

    def name(self, rect: QRectF, label: int, text: str, align: Qt.AlignmentFlag = CENTRE) -> None:
        """A class's marker and name, or the marker alone where there is no room."""
        mark = self.style.px(15)
        room = int(rect.width()) - mark
        text, width = (
            _fitted(text, room, self._type) if room > mark or len(text) == 1 <= room / 8 else ("", -4)
        )
        left = rect.left() + (rect.width() - mark - width) * {LEFT: 0, CENTRE: 0.5, RIGHT: 1}[align]
        self.figures(QRectF(left + mark, rect.top(), room, rect.height()), text, LEFT)
        self.marker(QPointF(left + 0.37 * mark, rect.center().y()), label)

    def marker(self, at: QPointF, label: int, size: float = 10) -> None:
        pixels, labels = np.array([[at.x(), at.y()]]), np.array([label])
        paint_markers(self.painter, pixels, labels, np.zeros(1, dtype=bool), self.style.px(size), self.style)

    def lines(
        self, lines: list[QLineF], colour: str | QColor, width: float = 1, *, dashed: bool = False
    ) -> None:
        """Separate lines are far quicker than one joined line of the same width."""
        pen = QPen(QColor(colour), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
        self.painter.setPen(pen)
        self.painter.drawLines(lines)

    def outline(self, rect: QRectF, colour: str, width: float = 1) -> None:
        self.painter.setPen(QPen(QColor(colour), width, j=Qt.PenJoinStyle.MiterJoin))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawRect(rect)

    def dot(self, at: QPointF, radius: float, fill: str, edge: str, width: float = 1.5) -> None:
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter.setPen(QPen(QColor(edge), width))
        self.painter.setBrush(QColor(fill))
        self.painter.drawEllipse(at, radius, radius)
        self.painter.restore()

    def ticks_below(self, plot: QRectF, ticks: Ticks) -> None:
        xs, y = [plot.left() + share * plot.width() for share, _ in ticks], plot.bottom()
        self.lines([QLineF(x, y, x, y + _TICK) for x in xs], self.style.faint)
        self.use(self.style.muted)
        for x, (_, text) in zip(xs, ticks, strict=True):
            self.figures(QRectF(x - 50, y + _TICK, 100, self.style.px(16)), text)

    def ticks_left(self, plot: QRectF, ticks: Ticks, gap: float = 2 * _TICK) -> None:
        x, ys = plot.left(), [plot.bottom() - share * plot.height() for share, _ in ticks]
        self.lines([QLineF(x, y, x - _TICK, y) for y in ys], self.style.faint)
        self.use(self.style.muted)
        for y, (_, text) in zip(ys, ticks, strict=True):
            self.figures(QRectF(0, max(y, self.style.px(7)) - 10, x - gap, 20), text, RIGHT)

    def axis_below(self, plot: QRectF, ticks: Ticks, title: str) -> None:
        """It takes 36 pixels of height."""
        px = self.style.px
        self.lines([QLineF(plot.bottomLeft(), plot.bottomRight())], self.style.faint)
        self.ticks_below(plot, ticks)
        self.use(self.style.text)
        self.write(QRectF(plot.left() - px(8), plot.bottom() + px(19), plot.width() + px(16), px(17)), title)
