"""A Qt table whose cells can be selected and copied. Only the cells in sight are ever asked for."""

from functools import lru_cache
from html import escape
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRectF,
    QSizeF,
    Qt,
    Signal,
)
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from logitlab.export.points_csv import guarded
from logitlab.messages import tr
from logitlab.ui.table.cells import Cell, CellTable, Layout, TableRow, layout_of, paint_cell, paint_row_ground
from logitlab.ui.theme import theme
from logitlab.wording import MINUS

_Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROOT = QModelIndex()
_MOST_COPIED = 100_000  # cells
_LONGEST_TIP = 1_000


class _Model(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.shape = 0, 0
        self.show_table(CellTable([], widths=[1]))

    def show_table(self, table: CellTable) -> None:
        shape = len(table.rows), table.column_count
        if is_reset := shape != self.shape:
            self.beginResetModel()
        self.table, self.shape, self.row = table, shape, lru_cache(maxsize=128)(table.rows.__getitem__)
        if is_reset:
            self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return self.shape[0]

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return self.shape[1]

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        return _described(self.row(index.row()).cells[index.column()], role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical or not self.table.header or section >= self.shape[1]:
            return None
        cell = self.table.header.cells[section]
        if role == _Role.FontRole:
            return theme().font(cell.size, bold=cell.bold)
        if role == _Role.TextAlignmentRole:
            return (_Align.AlignRight if cell.align else _Align.AlignLeft) | _Align.AlignVCenter
        return _described(cell, role)


def _described(cell: Cell, role: int) -> str | None:
    if role == _Role.ToolTipRole and cell.whole:
        return f"<qt>{escape(cell.whole[:_LONGEST_TIP])}</qt>"
    return cell.text if role == _Role.DisplayRole else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "TableView") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, style, rect = self._view.cells.row(index.row()), self._view.fitted.style, QRectF(option.rect)
        cell, is_selected = row.cells[index.column()], option.state & QStyle.StateFlag.State_Selected
        paint_row_ground(painter, rect, row._replace(fill="accent_soft") if is_selected else row, style)
        paint_cell(painter, rect, cell, style)
        if is_selected and cell.fill:
            painter.setPen(QPen(style.colour("accent"), 3, j=Qt.PenJoinStyle.MiterJoin))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(1.5, 1.5, -1.5, -1.5))


class TableView(QTableView):
    chosen = Signal(object)  # the row and column that the user has gone to, or None
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.cells, self.fitted = _Model(self), Layout([], 1, theme())
        self._arranged: object = None
        self._is_following = False
        self.setModel(self.cells)
        self.setItemDelegate(_Delegate(self))
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            header.setHighlightSections(False)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.selectionModel().selectionChanged.connect(self._on_selection)

    @property
    def selected(self) -> tuple[int, int] | None:
        ranges = self.selectionModel().selection()
        return None if ranges.isEmpty() else (ranges.at(0).top(), ranges.at(0).left())

    def show_table(self, table: CellTable) -> None:
        scrolled = self.verticalScrollBar().value()
        self.cells.show_table(table)
        self.horizontalHeader().setVisible(table.header is not None)
        policy = (
            Qt.ScrollBarPolicy.ScrollBarAsNeeded
            if table.fit == "scrolls"
            else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.setHorizontalScrollBarPolicy(policy)
        self.setVerticalScrollBarPolicy(policy)
        self.setAutoScroll(table.fit == "scrolls")
        if table.fit == "fixed":
            self.setFixedHeight(sum(theme().px(row.height) for row in table.rows))
        self._arrange()
        self.verticalScrollBar().setValue(scrolled)
        self.horizontalHeader().viewport().update()
        self.viewport().update()

    def select(self, place: tuple[int, int] | None) -> None:
        """Without saying that it was chosen."""
        self._is_following = True
        if place is None:
            self.clearSelection()
        else:
            index = self.cells.index(*place)
            self.selectionModel().setCurrentIndex(index, self.selectionCommand(index))
        self._is_following = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A second click on a filled cell lets it go."""
        index = self.indexAt(event.position().toPoint())
        is_filled = index.isValid() and self.cells.row(index.row()).cells[index.column()].fill
        if is_filled and self.selected == (index.row(), index.column()):
            self.clearSelection()
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
            return
        selection = self.selectionModel().selection()
        ranges = [selection.at(index) for index in range(selection.count())]
        if sum(each.width() * each.height() for each in ranges) > _MOST_COPIED:
            self.refused.emit(
                tr(
                    "Up to {limit:,} cells can be copied. Export the points as CSV instead.",
                    limit=_MOST_COPIED,
                )
            )
        elif ranges:
            rows = sorted({row for each in ranges for row in range(each.top(), each.bottom() + 1)})
            columns = sorted({at for each in ranges for at in range(each.left(), each.right() + 1)})
            lines = ("\t".join(_copied(self.cells.row(row).cells[at]) for at in columns) for row in rows)
            QGuiApplication.clipboard().setText("\n".join(lines))

    def _arrange(self) -> None:
        table = self.cells.table
        self.fitted = fitted = layout_of(table, QSizeF(self.viewport().size()), theme())
        rows: list[TableRow] = (
            list(table.rows) if table.fit != "scrolls" else [table.rows[0]] * bool(table.rows)
        )
        spans = [
            (y, x, 1, cell.span)
            for y, row in enumerate(rows)
            for x, cell in enumerate(row.cells)
            if cell.span > 1
        ]
        heights = list(map(fitted.height_of, rows))
        if (arranged := (self.cells.shape, fitted.widths, heights, spans)) == self._arranged:
            return
        self._arranged = arranged
        self.clearSpans()
        for span in spans:
            self.setSpan(*span)
        for column, width in enumerate(fitted.widths):
            self.setColumnWidth(column, width)
        self.verticalHeader().setDefaultSectionSize(max(heights, default=1))
        for row, height in enumerate(heights):
            self.setRowHeight(row, height)

    def _on_selection(self) -> None:
        if not self._is_following:
            self.chosen.emit(self.selected)


def spreadsheet_text(text: str) -> str:
    """On one line, and so that a spreadsheet never runs it."""
    text = guarded(" ".join(text.split()))
    return f"'{text}" if text.startswith('"') else text


def _copied(cell: Cell) -> str:
    text = cell.whole or cell.text
    return text.replace(MINUS, "-") if cell.is_number else spreadsheet_text(text)
