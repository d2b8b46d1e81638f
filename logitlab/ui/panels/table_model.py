"""A listing as Qt's table model. Only the cells on screen are ever made."""

from functools import cache
from html import escape
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from logitlab.data.cells import plain_number
from logitlab.data.listing import Listing
from logitlab.data.source import Source
from logitlab.ui.canvas.markers import paint_marker
from logitlab.ui.theme import SMALL, Theme, theme

_Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROOT = QModelIndex()
_LONGEST_CELL, _LONGEST_NUMBER = 200, 12
_ABOUT = {
    "use": "Whether the row trains the model or tests it, or why it is left out.",
    "feature": "“{}” is a feature.",
    "label": "“{}” is the label.",
    "": "“{}” is not used.",
}


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.listing = Listing(Source(""))
        self._shape = 0, 0

    def show(self, listing: Listing) -> bool:
        """Whether it has other columns than before."""
        new_columns, shape = listing.headings != self.listing.headings, (len(listing), len(listing.headings))
        if new_columns or shape != self._shape:
            self.beginResetModel()
            self.listing, self._shape = listing, shape
            self.endResetModel()
        else:
            self.listing = listing
            if shape[0]:
                self.dataChanged.emit(self.index(0, 0), self.index(shape[0] - 1, shape[1] - 1))
        return new_columns

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._shape[0]

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._shape[1]

    def text(self, row: int, column: int) -> str:
        """On one line, and with a long number rounded. The tooltip has all of it."""
        text = self.listing.text(row, column)
        is_long = len(text) > _LONGEST_NUMBER and "." in text and self._is_numeric(column)
        if is_long and (value := plain_number(text)) is not None:
            return f"{value:.4f}" if 0.01 <= abs(value) < 1e12 else f"{value:.2e}"
        return " ".join(text[:_LONGEST_CELL].split())

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        listing, row, column = self.listing, index.row(), index.column()
        if role == _Role.DisplayRole:
            return self.text(row, column)
        if role == _Role.ToolTipRole:
            return _tooltip(listing.text(row, column)[: 5 * _LONGEST_CELL])
        if role == _Role.TextAlignmentRole:
            return self._alignment(column)
        style, kind = theme(), listing.headings[column].role
        if role == _Role.ForegroundRole:
            is_plain = kind in ("feature", "label") and not listing.is_left_out(row)
            return QColor(style.text if is_plain else style.muted)
        if role == _Role.BackgroundRole and listing.is_left_out(row):
            return QColor(style.window)
        if role == _Role.FontRole:
            font = style.font(SMALL, even_digits=self._is_numeric(column))
            font.setStrikeOut(kind != "use" and listing.is_left_out(row))
            return font
        if role == _Role.DecorationRole and kind == "label" and listing.data is not None:
            point = listing.point(row)
            label = None if point is None else int(listing.data.labels[point])
            return _marker(label, point is not None and bool(listing.is_test[point]), style)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role == _Role.TextAlignmentRole:
                return _Align.AlignRight | _Align.AlignVCenter
            return self.listing.line(section) if role == _Role.DisplayRole else None
        heading = self.listing.headings[section]
        if role == _Role.DisplayRole:
            return " ".join(heading.name.split())
        if role == _Role.ToolTipRole:
            return _tooltip(_ABOUT[heading.role].format(heading.name))
        if role == _Role.FontRole:
            return theme().font(SMALL, bold=heading.role in ("feature", "label"))
        return self._alignment(section) if role == _Role.TextAlignmentRole else None

    def _is_numeric(self, column: int) -> bool:
        heading = self.listing.headings[column]
        if heading.role in ("use", "label"):
            return False
        return heading.column is None or heading.column.is_numeric

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return (_Align.AlignRight if self._is_numeric(column) else _Align.AlignLeft) | _Align.AlignVCenter


def _tooltip(text: str) -> str | None:
    return f"<qt>{escape(text)}</qt>" if text else None


@cache
def _marker(label: int | None, hollow: bool, style: Theme) -> QIcon:
    """Blank for a row without a point, which keeps the names in line."""
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    if label is not None:
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_marker(painter, QPointF(32, 32), label, 42, style, hollow)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint it
    return icon
