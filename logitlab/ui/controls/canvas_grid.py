"""A canvas for each of the experiment's models."""

from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from logitlab.ui.canvas.canvas import Canvas
from logitlab.ui.controls.model_header import ModelHeader
from logitlab.ui.live_model import LiveModel
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import column, discard

_EDGE = 2
_BEST_SHAPE = 1.15  # width over height


class _Cell(QWidget):
    """A canvas. While models are compared it has a header, and the active one a frame."""

    def __init__(self, session: Session, slot: int) -> None:
        super().__init__()
        self._session, self._slot = session, slot
        self.canvas = Canvas(session, slot)
        self._header: ModelHeader | None = None
        self._rows = column(self.canvas, spacing=3)
        self._rows.setStretch(0, 1)
        self.setLayout(self._rows)
        session.watch(self, lambda: session.experiment.active == slot, lambda _: self.update())

    def set_compared(self, compared: bool) -> None:
        if compared and not self._header:
            self._header = ModelHeader(self._session, self._slot)
            self._rows.insertWidget(0, self._header)
        elif self._header and not compared:
            discard(self._header)
            self._header = None
        self._rows.setContentsMargins(*[_EDGE * compared] * 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._header:
            active = self._session.experiment.active == self._slot
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(theme().accent if active else theme().hover), _EDGE))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 3, 3)


class CanvasGrid(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._cells: list[_Cell] = []
        self._shape = (0, 0)  # cells, columns
        self._is_unseen = False
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        session.watch(self, lambda: tuple(session.models), self._rebuild)

    @property
    def canvases(self) -> list[Canvas]:
        return [cell.canvas for cell in self._cells]

    def set_unseen(self, is_unseen: bool) -> None:
        """Says that it is hidden, so that no model waits for its canvas to get a size."""
        self._is_unseen = is_unseen
        for model in self._session.models:
            model.set_unseen(is_unseen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _rebuild(self, models: tuple[LiveModel, ...]) -> None:
        while len(self._cells) > len(models):
            self._cells[-1].hide()
            self._grid.removeWidget(self._cells[-1])
            self._cells.pop().deleteLater()
        for slot in range(len(self._cells), len(models)):
            self._cells.append(_Cell(self._session, slot))
        for cell in self._cells:
            cell.set_compared(len(models) > 1)
        self._arrange()
        self.set_unseen(self._is_unseen)
        self.setFocusProxy(self.canvases[0])

    def _arrange(self) -> None:
        """In the grid that gives each canvas the most useful room."""
        count = len(self._cells)
        columns = max(
            range(1, count + 1) if count < 4 else [2],
            key=lambda across: min(self.width() / across / _BEST_SHAPE, self.height() / ceil(count / across)),
        )
        if (count, columns) == self._shape:
            return
        self._shape = count, columns
        for slot, cell in enumerate(self._cells):
            self._grid.removeWidget(cell)
            self._grid.addWidget(cell, *divmod(slot, columns))
            cell.lower()  # the notice floats above them
        for index in range(max(self._grid.rowCount(), self._grid.columnCount())):
            self._grid.setColumnStretch(index, index < columns)
            self._grid.setRowStretch(index, index < ceil(count / columns))
