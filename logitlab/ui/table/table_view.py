"""A Qt table whose cells can be selected and copied. Only the cells in sight are ever asked for."""

from functools import lru_cache
from itertools import islice
from math import ceil, inf
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSizeF,
    Qt,
    Signal,
)
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from logitlab.export.table_text import spreadsheet_text
from logitlab.messages import tr
from logitlab.ui.table.cells import (
    Cell,
    CellTable,
    Layout,
    layout_of,
    paint_cell,
    paint_row_ground,
    whole_height,
)
from logitlab.ui.theme import text_width, theme
from logitlab.ui.widgets import as_tip
from logitlab.wording import MINUS, start_of

_Index = QModelIndex | QPersistentModelIndex
_Role, _Align, _Bar = Qt.ItemDataRole, Qt.AlignmentFlag, Qt.ScrollBarPolicy
_TABS = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason
_ROOT = QModelIndex()
_MOST_COPIED = 100_000  # cells
_LONGEST_TIP = 1_000
_FEWEST_ROWS = 7
_BESIDE_TEXT = 30  # pixels, at most: a cell's margins, and a mark or an arrow


class _Model(QAbstractTableModel):
    """A table's gutter is Qt's vertical header, and none of the columns."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self._view, self.shape, self.style = parent, (0, 0), theme()
        self.show_table(CellTable([], widths=[1]))

    def show_table(self, table: CellTable) -> None:
        shape = len(table.rows), table.column_count - table.has_gutter
        if is_reset := shape != self.shape:
            self.beginResetModel()
        self.table, self.shape, self.row = table, shape, lru_cache(maxsize=128)(table.rows.__getitem__)
        if is_reset:
            self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return self.shape[0]

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return self.shape[1]

    def cell(self, row: int, column: int) -> Cell:
        cell: Cell = self.row(row).cells[column + self.table.has_gutter]
        return cell

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        return self._described(self.cell(index.row(), index.column()), index.column(), role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            is_numbered = self.table.has_gutter and section < self.shape[0]
            return self._described(self.row(section).cells[0], 0, role) if is_numbered else None
        if self.table.header and section < self.shape[1]:
            return self._described(self.table.header.cells[section + self.table.has_gutter], section, role)
        return None

    def _described(self, cell: Cell, column: int, role: int) -> Any:
        match role:
            case _Role.ToolTipRole if tip := self._tip(cell, column):
                return as_tip(start_of(tip, _LONGEST_TIP))
            case _Role.FontRole:
                return self.style.font(cell.size, bold=cell.bold)
            case _Role.TextAlignmentRole:
                return (_Align.AlignRight if cell.align else _Align.AlignLeft) | _Align.AlignVCenter
        return cell.text if role == _Role.DisplayRole else None

    def _tip(self, cell: Cell, column: int) -> str:
        """Words that may have been shortened can be read there."""
        room, px = sum(map(self._view.columnWidth, range(column, column + cell.span))), self.style.px
        is_tight = text_width(cell.text, px(cell.size), cell.bold) + px(_BESIDE_TEXT) > room
        return cell.whole or cell.text * (is_tight and not cell.is_number)


class _Delegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        view, is_selected = self.parent(), option.state & QStyle.StateFlag.State_Selected
        assert isinstance(view, TableView)
        row, cell = view.cells.row(index.row()), view.cells.cell(index.row(), index.column())
        rect, style = QRectF(option.rect), view.fitted.style
        if is_selected:
            row = row._replace(fill="card" if cell.fill else "accent_soft")
        paint_row_ground(painter, rect, row, style)
        room, shown = view.covering(index.row(), index.column(), rect)
        painter.save()
        if room != rect:
            painter.setClipRect(rect)
        paint_cell(painter, room, shown, style)
        painter.restore()
        if is_selected and cell.fill:  # its colour means something, so it is only framed
            painter.setPen(QPen(style.colour("accent"), 3, j=Qt.PenJoinStyle.MiterJoin))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(1.5, 1.5, -1.5, -1.5))


class _Header(QHeaderView):
    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        """A title is shortened to the part of its column that is in sight."""
        super().paintSection(painter, rect.intersected(self.viewport().rect()), index)


class TableView(QTableView):
    chosen = Signal(object)  # the row and column that the user has gone to, or None
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.cells, self.fitted = _Model(self), Layout([], 1, theme())
        self._arranged: object = None
        self._is_following = self._takes_space = False
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, self, sectionsClickable=True))
        self.setModel(self.cells)
        self.setItemDelegate(_Delegate(self))
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            header.setHighlightSections(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.selectionModel().selectionChanged.connect(self._on_selection)

    @property
    def selected(self) -> tuple[int, int] | None:
        ranges = self.selectionModel().selection()
        return None if ranges.isEmpty() else (ranges.at(0).top(), ranges.at(0).left())

    def covering(self, row: int, column: int, rect: QRectF) -> tuple[QRectF, Cell]:
        """The cell that shows in a place, and its whole room. Qt is not told of spans in rows that scroll."""
        cell = self.cells.cell(row, 0)
        if self.cells.table.fit != "scrolls" or cell.span == 1 or column >= cell.span:
            return rect, self.cells.cell(row, column)
        width = sum(map(self.columnWidth, range(cell.span)))
        return QRectF(self.columnViewportPosition(0), rect.top(), width, rect.height()), cell

    def show_table(self, table: CellTable) -> None:
        scrolled = self.verticalScrollBar().value()
        self.cells.show_table(table)
        self.horizontalHeader().setVisible(table.header is not None)
        self.verticalHeader().setVisible(table.has_gutter)
        policy = _Bar.ScrollBarAsNeeded if table.fit == "scrolls" else _Bar.ScrollBarAlwaysOff
        self.setHorizontalScrollBarPolicy(policy)
        self.setVerticalScrollBarPolicy(policy)
        self.setAutoScroll(table.fit == "scrolls")
        if table.fit == "fixed":
            self.setFixedHeight(sum(theme().px(row.height) for row in table.rows))
        elif table.shrinks:  # in a small window, what is around it scrolls sooner
            self.setMinimumHeight(
                theme().px(table.rows[0].height * min(len(table.rows) + 2 - table.grows, _FEWEST_ROWS))
            )
        self._arrange()
        self.verticalScrollBar().setValue(scrolled)
        for view in (self, self.horizontalHeader(), self.verticalHeader()):
            view.viewport().update()

    def select(self, place: tuple[int, int] | None) -> None:
        """Without saying that it was chosen."""
        self._is_following = True
        if place is None:
            self.clearSelection()
        elif place != self.selected:
            index = self.cells.index(*place)
            self.selectionModel().setCurrentIndex(index, self.selectionCommand(index))
        self._is_following = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()
        if self.selected and self.hasAutoScroll() and event.size().height() < event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A second click on a filled cell lets it go."""
        index = self.indexAt(event.position().toPoint())
        is_filled = index.isValid() and self.cells.cell(index.row(), index.column()).fill
        if is_filled and self.selected == (index.row(), index.column()):
            self.clearSelection()
        else:
            super().mousePressEvent(event)

    def event(self, event: Any) -> bool:
        """After a click, Space goes on playing. After Tab, it selects a cell and lets it go."""
        if event.type() == event.Type.FocusIn:
            self._takes_space = event.reason() in _TABS
        elif event.type() == event.Type.ShortcutOverride and event.key() == Qt.Key.Key_Space:
            event.setAccepted(self._takes_space)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() == Qt.Key.Key_Space:
            self.clearSelection() if self.selected else self.setCurrentIndex(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _copy(self) -> None:
        selection = self.selectionModel().selection()
        ranges = [selection.at(index) for index in range(selection.count())]
        if sum(each.width() * each.height() for each in ranges) > _MOST_COPIED:
            text = tr("Up to {most:,} cells can be copied. Export the points as CSV.", most=_MOST_COPIED)
            self.refused.emit(text)
        elif ranges:
            rows = sorted({row for each in ranges for row in range(each.top(), each.bottom() + 1)})
            columns = sorted({at for each in ranges for at in range(each.left(), each.right() + 1)})
            lines = ("\t".join(_copied(self.cells.cell(row, at)) for at in columns) for row in rows)
            QGuiApplication.clipboard().setText("\n".join(lines))

    def _arrange(self) -> None:
        table, gutter = self.cells.table, self.verticalHeader()
        room = QSizeF(self.viewport().size()) + QSizeF(gutter.width() * table.has_gutter, 0)
        if table.grows:  # it ends with its last row, so that what follows stands under that
            room = QSizeF(self.contentsRect().size())
            tallest = layout_of(table, QSizeF(room.width(), inf), theme()).stretch * whole_height(table)
            self.setMaximumHeight(ceil(tallest) + 2 * self.frameWidth() + self._bar_height())
            room -= QSizeF(self.verticalScrollBar().width() * self.verticalScrollBar().isVisible(), 0)
        self.fitted = fitted = layout_of(table, room, theme())
        self.cells.style = fitted.style
        rows = list(islice(table.rows, 1 if table.fit == "scrolls" else None))
        heights = list(map(fitted.height_of, rows))
        spans = {(y, x): cell.span for y, row in enumerate(rows) for x, cell in enumerate(row.cells)}
        if (arranged := (self.cells.shape, fitted.widths, heights, spans)) == self._arranged:
            return
        self._arranged = arranged
        if table.grows and table.header:
            self.horizontalHeader().setFixedHeight(fitted.height_of(table.header))
        self.clearSpans()
        for (y, x), span in spans.items():
            if span > 1 and table.fit != "scrolls":
                self.setSpan(y, x, 1, span)
        for column, width in enumerate(fitted.widths[table.has_gutter :]):
            self.setColumnWidth(column, width)
        gutter.setDefaultSectionSize(max(heights, default=1))
        for row, height in enumerate(heights):
            self.setRowHeight(row, height)
        gutter.setFixedWidth(fitted.widths[0])

    def _bar_height(self) -> int:
        return self.horizontalScrollBar().height() * self.horizontalScrollBar().isVisible()

    def _on_selection(self) -> None:
        if not self._is_following:
            self.chosen.emit(self.selected)


def _copied(cell: Cell) -> str:
    text = cell.whole or cell.text
    return text.replace(MINUS, "-") if cell.is_number else spreadsheet_text(text)
