"""pyqtgraph's axis, with ticks that can be read from the back of a room and a title that is plain text."""

from dataclasses import dataclass
from math import ceil

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from logitlab.ui.plot.chart import Axis, Ticks, round_ticks
from logitlab.ui.theme import BODY, SMALL, Theme, shortened, text_width

_TITLE, _TICK_ROW = 20, 20  # pixels
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


@dataclass(frozen=True)
class AxisDrawing:
    """An axis as it was laid out, in the plot's pixels. Unlike the axis itself, a worker can paint it."""

    axis: Axis
    style: Theme
    line: QLineF
    ticks: list[QLineF]
    labels: list[tuple[QRectF, str]]
    title: tuple[QRectF, str]
    title_size: int

    def paint(self, painter: QPainter) -> None:
        axis, style, (place, title) = self.axis, self.style, self.title
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self.ticks and not axis.has_names:
            painter.setPen(style.colour("border" if axis.has_grid else "faint"))
            painter.drawLines(self.ticks)
            painter.setPen(style.colour("outline"))
            painter.drawLine(self.line)
        painter.setPen(style.colour("text" if axis.has_names else "muted"))
        painter.setFont(style.font(_type_size(axis)))
        for rect, text in self.labels:
            painter.drawText(rect, _CENTRED, text)
        painter.save()
        painter.setPen(style.colour("text"))
        painter.setFont(style.font(self.title_size))
        painter.translate(place.center())
        is_short = text_width(title, style.px(self.title_size)) < place.width()
        painter.rotate(-90 if place.height() > place.width() and not is_short else 0)
        painter.drawText(QRectF(-1, -1, 2, 2), _CENTRED, title)
        painter.restore()


def _inwards(at: float, low: float, high: float) -> float:
    return min(max(at, low), high) - at


def _type_size(axis: Axis) -> int:
    return BODY + 1 if axis.has_names else SMALL


class AxisItem(pg.AxisItem):
    def __init__(self, orientation: str, box: pg.ViewBox, style: Theme) -> None:
        self._axis, self._style, self._outer, self._widest = Axis(0, 1), style, QRectF(), 0.0
        super().__init__(orientation, linkView=box, maxTickLength=3)
        self._is_upright = orientation == "left"
        self.enableAutoSIPrefix(False)
        self.setStyle(autoExpandTextSpace=False, hideOverlappingLabels=200, tickTextOffset=4)

    def take(self, axis: Axis, outer: QRectF) -> int:
        """Returns how thick it must be, within a plot of that size."""
        px, size = self._style.px, _type_size(axis)
        self.prepareGeometryChange()
        # This empties the cache. After a mere `update`, Qt keeps part of an item that overhangs its view.
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self._axis, self._outer, self._widest = axis, outer, 0.36 * outer.width()
        self.setTickFont(self._style.font(size))
        self.setGrid(255 if axis.has_grid else False)
        labels = self._ticks(axis.low, axis.high, outer.height()).values()
        if not labels or not self._is_upright:
            return px(_TICK_ROW * bool(labels) + _TITLE * bool(axis.title))
        widest = max(text_width(label, px(size)) for label in labels)
        if axis.ticks is None:  # in steps, so that a pan does not shake it
            widest = max(px(30), 10 * ceil(widest / 10))
        return ceil(widest) + 8 + px(_TITLE) * bool(axis.title)

    def drawing(self) -> AxisDrawing:
        with QPainter(scrap := QImage(1, 1, QImage.Format.Format_RGB32)) as measurer:
            (_, *line), ticks, labels = self.generateDrawSpecs(measurer)
        del scrap
        kept: list[tuple[QRectF, str]] = []
        shift = self.pos()
        for rect, _, text in reversed(labels):
            rect = rect.translated(shift)
            rect.moveTop(max(rect.top(), self._outer.top()))
            fits = self._outer.left() <= rect.left() + 1 and rect.right() <= self._outer.right() + 1
            if fits and not (kept and rect.adjusted(-3, 0, 3, 0).intersects(kept[-1][0])):
                kept.append((rect, text))
        lines = [QLineF(*ends).translated(shift) for ends in (line, *(tick[1:] for tick in ticks))]
        return AxisDrawing(self._axis, self._style, lines[0], lines[1:], kept, *self._title())

    def _title(self) -> tuple[tuple[QRectF, str], int]:
        """A long one leaves the middle of the axis, and then gets smaller, before it is shortened."""
        px, outer, place, text = self._style.px, self._outer, self.geometry(), self._axis.title
        room = outer.height() if self._is_upright else outer.width()
        size = next((each for each in (BODY, SMALL) if text_width(text, px(each)) <= room), SMALL - 1)
        text = shortened(text, room, px(size))
        half = text_width(text, px(size)) / 2
        if self._is_upright:
            place.setWidth(px(_TITLE))
            place.translate(0, _inwards(place.center().y(), outer.top() + half, outer.bottom() - half))
        else:
            place.setTop(place.bottom() - px(_TITLE))
            place.translate(_inwards(place.center().x(), outer.left() + half, outer.right() - half), 0)
        return (place, text), size

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.translate(-self.pos())
        self.drawing().paint(painter)

    def boundingRect(self) -> QRectF:
        """The whole plot's length, for the labels at its ends."""
        rect, outer = self.geometry(), self._outer
        if self._axis.has_grid:
            rect = outer
        elif self.orientation == "left":
            rect = QRectF(outer.left(), outer.top() - 20, rect.right() - outer.left(), outer.height() + 40)
        else:
            rect = QRectF(outer.left() - 50, rect.top(), outer.width() + 100, outer.bottom() - rect.top() + 4)
        return rect.translated(-self.pos())

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        self._shown = self._ticks(
            low, high, self.size().height() if self._is_upright else self.size().width()
        )
        return [(1.0, list(self._shown))]

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        return [self._shown[value] for value in values]

    def _ticks(self, low: float, high: float, length: float) -> Ticks:
        axis, px = self._axis, self._style.px
        if axis.ticks is not None:
            return {
                at: shortened(text, self._widest, px(_type_size(axis)))
                for at, text in sorted(axis.ticks.items())
                if low <= at <= high
            }
        if self._is_upright:
            return round_ticks(low, high, min(max(int(length / px(40)), 2 if length < px(120) else 4), 8))
        widest = max((text_width(text, px(SMALL)) for text in round_ticks(low, high, 8).values()), default=0)
        return round_ticks(low, high, int(min(max(length / px(84), 7), length / (1.5 * widest + px(12)))))
