"""Widgets that draw themselves with an Ink."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from logitlab.ui.figures.ink import Ink
from logitlab.ui.theme import theme
from logitlab.ui.widgets import describe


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
