"""Charts painted by hand, which is quick enough for every frame of a descent."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from logitlab.ui.canvas.markers import paint_markers
from logitlab.ui.theme import SMALL, Theme, theme
from logitlab.ui.widgets import describe

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


@lru_cache(maxsize=64)
def _font(size: float, bold: bool, style: Theme) -> QFont:
    return style.font(size, bold=bold)


@lru_cache(maxsize=4096)
def _fitted(text: str, width: int, size: float, bold: bool, style: Theme) -> tuple[str, float]:
    metrics = QFontMetricsF(_font(size, bold, style))
    fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    return fitted, metrics.horizontalAdvance(fitted)


def text_width(text: str, size: float = SMALL, bold: bool = False) -> float:
    return _fitted(text, 10_000, size, bold, theme())[1] + 2


def faded(colour: str, opacity: float) -> QColor:
    ink = QColor(colour)
    ink.setAlphaF(opacity)
    return ink


class Ink:
    """A painter, with the few things that the charts draw. Users' text is shortened to fit its place."""

    def __init__(self, painter: QPainter) -> None:
        self.painter, self.style = painter, theme()
        self._font: QFont | None = None

    def use(self, colour: str, size: float = SMALL, bold: bool = False) -> None:
        """For the text that follows."""
        self._type = size, bold, self.style
        if (font := _font(*self._type)) is not self._font:
            self._font = font
            self.painter.setFont(font)
        self.painter.setPen(QColor(colour))

    def write(self, rect: QRectF, text: str, align: Qt.AlignmentFlag = CENTRE) -> None:
        self.painter.drawText(rect, align, _fitted(text, int(rect.width()), *self._type)[0])

    def figures(self, rect: QRectF, text: str, align: Qt.AlignmentFlag = CENTRE) -> None:
        """A number is never shortened, which would make it another number."""
        self.painter.drawText(rect, align | Qt.TextFlag.TextDontClip, text)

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
            _fitted(text, room, *self._type) if room > mark or len(text) == 1 <= room / 8 else ("", -4)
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

    def axis_below(self, plot: QRectF, ticks: list[tuple[float, str]], title: str) -> None:
        """`ticks` are shares of the plot's width. It takes 36 pixels of height."""
        px, xs = self.style.px, [plot.left() + share * plot.width() for share, _ in ticks]
        marks = [QLineF(x, plot.bottom(), x, plot.bottom() + 3) for x in xs]
        self.lines([QLineF(plot.bottomLeft(), plot.bottomRight()), *marks], self.style.faint)
        self.use(self.style.muted)
        for x, (_, text) in zip(xs, ticks, strict=True):
            self.figures(QRectF(x - 50, plot.bottom() + 3, 100, px(16)), text)
        self.use(self.style.text)
        self.write(QRectF(plot.left() - px(8), plot.bottom() + px(19), plot.width() + px(16), px(17)), title)


class Figure(QWidget):
    def __init__(self, name: str, title: str, tip: str) -> None:
        super().__init__()
        self.setObjectName(name)
        describe(self, title, tip)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, ink: Ink) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().card))
            self.draw(Ink(painter))


class CellFigure(Figure):
    """Its cells can be pointed at and picked, with the mouse or with the arrow keys and Space."""

    changed = Signal()

    def __init__(self, name: str, title: str, tip: str) -> None:
        super().__init__(name, title, tip)
        self.pointed: int | None = None
        self.picked: int | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def cells(self) -> list[QRectF]:
        """Row by row."""
        raise NotImplementedError

    def draw_choice(self, ink: Ink) -> None:
        cells = self.cells()
        for cell, colour in ((self.pointed, ink.style.text), (self.picked, ink.style.accent)):
            if cell is not None and cell < len(cells):
                ink.outline(cells[cell].adjusted(1, 1, -1, -1), colour, 3 if cell == self.picked else 2)

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self._choose(None, self.picked)
        elif kind == QEvent.Type.FocusIn:
            self._choose(self.picked or 0, self.picked)
        elif isinstance(event, QKeyEvent) and (move := self._moves().get(event.key())) is not None:
            if kind == QEvent.Type.KeyPress:
                cell = min(max((self.pointed or 0) + move, 0), len(self.cells()) - 1)
                self._choose(cell, self.picked) if move else self._toggle(cell)
            event.accept()  # also from the window's shortcuts
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._choose(self._cell_at(event.position()), self.picked)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._toggle(self._cell_at(event.position()))

    def _moves(self) -> dict[int, int]:
        cells, key = self.cells(), Qt.Key
        if not cells:
            return {}
        across = sum(cell.top() == cells[0].top() for cell in cells)
        return {
            key.Key_Left: -1,
            key.Key_Right: 1,
            key.Key_Up: -across,
            key.Key_Down: across,
            key.Key_Space: 0,
        }

    def _cell_at(self, pixel: QPointF) -> int | None:
        return next((index for index, cell in enumerate(self.cells()) if cell.contains(pixel)), None)

    def _toggle(self, cell: int | None) -> None:
        self._choose(cell, None if cell == self.picked else cell)

    def _choose(self, pointed: int | None, picked: int | None) -> None:
        if (pointed, picked) != (self.pointed, self.picked):
            self.pointed, self.picked = pointed, picked
            self.setCursor(
                Qt.CursorShape.ArrowCursor if pointed is None else Qt.CursorShape.PointingHandCursor
            )
            self.update()
            self.changed.emit()
