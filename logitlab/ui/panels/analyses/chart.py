"""A plot with curves in the data's units, and notes that are painted over them in pixels."""

from collections.abc import Callable, Sequence
from math import log10
from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from logitlab.arrays import Floats
from logitlab.ui.plots import Plot
from logitlab.ui.theme import SMALL, theme
from logitlab.ui.widgets import describe
from logitlab.wording import percent

_STALE = 0.25  # the opacity of an answer to an earlier question
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Scale(NamedTuple):
    low: float
    high: float
    marks: dict[float, str]
    title: str = ""


class Notes(pg.GraphicsWidget):
    def __init__(self, box: pg.ViewBox, paint: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__(box)
        self._paint = paint
        self.setZValue(10)
        box.sigResized.connect(self._follow)

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme().font(SMALL))
        self._paint(painter, self.rect())

    def _follow(self, box: pg.ViewBox) -> None:
        self.resize(box.size())


class Chart(Plot):
    """A subclass paints its notes. If it `picks`, a click, a drag or the arrow keys choose along x."""

    picked = Signal(float)
    stepped = Signal(int)
    released = Signal()

    def __init__(self, name: str, tip: str, *, picks: bool = False) -> None:
        super().__init__()
        self.left_axis.setWidth(theme().px(58))
        self.getPlotItem().setContentsMargins(0, 6, theme().px(14), 0)
        describe(self, name, tip)
        self._picks, self.pressed, self.stale = picks, False, False
        self._shapes: list[QGraphicsPathItem] = []
        self._notes = Notes(self.getViewBox(), self.paint_notes)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if picks else Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if picks else Qt.CursorShape.ArrowCursor)

    def paint_notes(self, painter: QPainter, rect: QRectF) -> None:
        raise NotImplementedError

    def repaint_notes(self) -> None:
        self._notes.update()

    def clear_shapes(self) -> None:
        while self._shapes:
            self.getViewBox().removeItem(self._shapes.pop())
        self.stale = False

    def fade(self) -> None:
        """The last answer stays faintly, so that the plot does not flicker during an edit."""
        self.stale = True
        for shape in self._shapes:
            shape.setOpacity(_STALE)
        self.repaint_notes()

    def add_shape(self, path: QPainterPath, outline: Any = None, fill: QColor | None = None) -> None:
        shape = QGraphicsPathItem(path)
        shape.setPen(outline or pg.mkPen(None))
        shape.setBrush(pg.mkBrush(fill))
        shape.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.getViewBox().addItem(shape, ignoreBounds=True)
        self._shapes.append(shape)

    def set_axes(self, across: Scale, up: Scale) -> None:
        for axis, scale in ((self.bottom_axis, across), (self.left_axis, up)):
            axis.setTicks([list(scale.marks.items())])
        self.set_titles(across.title, up.title)
        self.getViewBox().setRange(xRange=across[:2], yRange=up[:2], padding=0)
        self.repaint_notes()

    def at(self, x: float, y: float) -> QPointF:
        """In the pixels of the notes."""
        box = self.getViewBox()
        (left, right), (bottom, top) = box.viewRange()
        return QPointF((x - left) / (right - left) * box.width(), (top - y) / (top - bottom) * box.height())

    def paint_marker(self, painter: QPainter, rect: QRectF, x: float, text: str) -> float:
        """An upright line with a tag at its top, kept within the plot. Gives its place in pixels."""
        style, pixel = theme(), min(max(self.at(x, 0).x(), 1), rect.width() - 1)
        painter.setPen(QPen(QColor(style.text), 1.5))
        painter.drawLine(QPointF(pixel, rect.top() + 2), QPointF(pixel, rect.bottom()))
        painter.setFont(style.font(SMALL, bold=True))
        width = QFontMetricsF(painter.font()).horizontalAdvance(text) + style.px(14)
        tag = QRectF(min(max(pixel - width / 2, 0), rect.width() - width), 0, width, style.px(19))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(style.text))
        painter.drawRoundedRect(tag, 5, 5)
        painter.setPen(QColor(style.card))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
        painter.setFont(style.font(SMALL))
        return pixel

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed = self._picks and event.button() == Qt.MouseButton.LeftButton
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.pressed:
            self.picked.emit(
                self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint())).x()
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.pressed:
            self.pressed = False
            self.released.emit()

    def event(self, event: Any) -> bool:
        if isinstance(event, QKeyEvent) and (step := _STEPS.get(Qt.Key(event.key()))):
            event.accept()  # as a shortcut, the arrow would step through the descent
            if event.type() == QKeyEvent.Type.KeyPress:
                self.stepped.emit(step)
            return True
        return bool(super().event(event))


def line(xs: Sequence[float] | Floats, ys: Sequence[float] | Floats) -> QPainterPath:
    path = QPainterPath(QPointF(xs[0], ys[0]))
    for x, y in zip(xs[1:], ys[1:], strict=True):
        path.lineTo(x, y)
    return path


def paint_dot(painter: QPainter, at: QPointF, colour: str, radius: float = 3.5, hollow: bool = False) -> None:
    style = theme()
    painter.setPen(QPen(QColor(colour), 1.6) if hollow else QPen(QColor(style.card), 1))
    painter.setBrush(QColor(style.card if hollow else colour))
    painter.drawEllipse(at, radius * style.mark_scale, radius * style.mark_scale)


def accuracy_scale(lowest: float, room_above: float = 0.03) -> Scale:
    """A range up to 100% that holds this accuracy, in round steps."""
    step = 5 if lowest > 0.76 else 10 if lowest > 0.41 else 20
    start = max(min(int((100 * lowest - 1) // step) * step, 90), 0)
    marks = {value / 100: percent(value / 100) for value in range(start, 101, step)}
    span = 1 - start / 100
    return Scale(start / 100 - 0.02 * span, 1 + room_above * span, marks, "accuracy")


def log_marks(low: float, high: float, write: Callable[[float], str]) -> dict[float, str]:
    """At the logarithms of round values, and about six of them."""
    decades = log10(high / low)
    digits = (1, 2, 5) if decades < 2.5 else (1,)
    powers = range(-12, 13, 2 if decades > 6.5 else 1)
    values = [digit * 10.0**power for power in powers for digit in digits]
    return {log10(value): write(value) for value in values if 0.999 * low <= value <= 1.001 * high}
