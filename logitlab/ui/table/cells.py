"""What a table holds, how large it is, and how a cell is painted. The window and the exports share this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from logitlab.ui.plot.marks import Dot, Mark
from logitlab.ui.theme import BODY, SMALL, Colour, Theme, shortened, text_width

_PAD, _MARK = 5, 17
_SAMPLED_ROWS, _MEASURED_COLUMNS, _USUAL_WIDTH, _NARROWEST, _WIDEST = 24, 60, 90, 72, 150
_SMALLEST_TYPE, _LARGEST_TYPE, _MOST_AIR = 0.6, 1.7, 1.4  # of a table that is fitted to its room
_GROWN_AIR = 1.15
_SMALLEST_SCROLLED, _SLACK = 11, 0.03  # type size in pixels, and the share of a width that is to spare
_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


class Cell(NamedTuple):
    text: str = ""
    align: float = 0  # 0 is left, 0.5 the middle and 1 right
    size: int = BODY
    bold: bool = False
    colour: Colour = "text"
    beside: str = ""  # after the text, in small type, if there is room
    tab: int = 0  # pixels from the cell's left edge to `beside`, at least
    note: str = ""  # under the text, in small type
    mark: Mark | None = None
    fill: tuple[Colour, float] | None = None  # with its opacity
    indent: int = 0  # pixels
    span: int = 1  # columns; those that it covers hold empty cells
    is_number: bool = False  # then it is never shortened, which would make it another number
    is_struck: bool = False
    whole: str = ""  # for the tooltip and the clipboard, if the text is only a part of it


def number_cell(text: str, **look: Any) -> Cell:
    return Cell(text, **{"align": 1, "is_number": True, **look})


class TableRow(NamedTuple):
    cells: Sequence[Cell]
    height: float = 23
    fill: Colour | None = None
    is_ruled: bool = False  # whether a line runs under it


@dataclass(frozen=True)
class LazyRows(Sequence[TableRow]):
    """Each is made when it is asked for, so a million cost no more than ten."""

    length: int
    make: Callable[[int], TableRow]

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        return self.make(range(self.length)[index])


@dataclass(frozen=True, eq=False)
class CellTable:
    """It keeps its height, is fitted to its room type and all, or scrolls.

    One that scrolls has rows of one height.
    """

    rows: Sequence[TableRow]
    fit: Literal["fixed", "fitted", "scrolls"] = "fixed"
    widths: Sequence[float] | None = None  # stretched to the room. None: as the contents need
    header: TableRow | None = None
    has_gutter: bool = False  # whether the first column only numbers the rows, and so stays in sight
    shrinks: bool = False  # whether its type gets a little smaller before it scrolls sideways
    grows: bool = False  # whether its type gets larger while all of it still fits

    @property
    def column_count(self) -> int:
        return len(self.widths or (self.header or self.rows[0]).cells)


class Layout(NamedTuple):
    widths: list[int]
    stretch: float  # of the rows' heights
    style: Theme

    def height_of(self, row: TableRow) -> int:
        return int(row.height * self.stretch)


def layout_of(table: CellTable, room: QSizeF, style: Theme) -> Layout:
    widths, stretch = [style.px(each) for each in table.widths or _needed_widths(table)], style.text_scale
    if table.fit == "fitted":
        down = room.height() / max(sum(style.px(row.height) for row in table.rows), 1)
        scale = min(max(min(room.width() / sum(widths), down), _SMALLEST_TYPE), _LARGEST_TYPE)
        stretch *= min(down, _MOST_AIR * scale)
        style = replace(style, text_scale=style.text_scale * int(scale * BODY) / BODY)
    elif table.shrinks and 0 < room.width() < sum(widths):
        size = max(int(style.px(BODY) * (room.width() / sum(widths) + _SLACK)), _SMALLEST_SCROLLED)
        scale = max(room.width() / sum(widths), size / style.px(BODY) - _SLACK)
        widths, style = [int(each * scale) for each in widths], replace(style, text_scale=size / BODY)
        stretch = max(style.text_scale, min(stretch, 1))
    elif table.grows:
        down = room.height() / (stretch * whole_height(table))
        scale = max(min(room.width() / sum(widths), down, _LARGEST_TYPE), 1)
        stretch *= max(min(down, _GROWN_AIR * scale), 1)
        style = replace(style, text_scale=int(style.text_scale * scale * BODY) / BODY)
    gutter, widths = widths[: table.has_gutter], widths[table.has_gutter :]
    if table.fit != "scrolls" or sum(widths) < room.width() - sum(gutter):
        widths = [int(each * (room.width() - sum(gutter)) / sum(widths)) for each in widths]
    return Layout(gutter + widths, stretch, style)


def whole_height(table: CellTable) -> float:
    """Of one that scrolls, with its header."""
    return (len(table.rows) + bool(table.header)) * table.rows[0].height


def unshortened_width(table: CellTable) -> int:
    """At which its headings are whole. Users' names, which could be of any length, do not count."""
    widths = table.widths or _needed_widths(table)
    needs = (
        (text_width(cell.text, cell.size, cell.bold) + _PAD + 2) / sum(widths[at : at + cell.span])
        for row in table.rows
        for at, cell in enumerate(row.cells)
        if cell.align and not (cell.whole or cell.is_number)
    )
    return ceil(max(needs, default=0) * sum(widths))


def _needed_widths(table: CellTable) -> list[float]:
    stride = len(table.rows) // (_SAMPLED_ROWS * (1 + table.shrinks)) + 1  # a tight table has less to spare
    sample = [table.rows[at] for at in range(0, len(table.rows), stride)]
    rows, count = [*filter(None, [table.header]), *sample], table.column_count

    def needed(cell: Cell) -> float:
        if cell.span > 1:
            return 0
        width = text_width(cell.text, cell.size, cell.bold, cell.is_number) + _MARK * bool(cell.mark)
        width += cell.indent
        if not cell.is_number:  # words may be longer in the rows that were not sampled
            width = min(max(width, 0 if cell.align else _NARROWEST), _WIDEST)
        step = 2 if table.shrinks else 8  # so that columns hold still while numbers run
        return step * ceil(width / step) + 2 * _PAD + 2

    measured = [max(needed(row.cells[at]) for row in rows) for at in range(min(count, _MEASURED_COLUMNS))]
    return measured + [_USUAL_WIDTH] * (count - len(measured))


def paint_cell(painter: QPainter, rect: QRectF, cell: Cell, style: Theme) -> None:
    px = style.px
    rect = rect.adjusted(px(cell.indent), 0, 0, 0)
    if cell.fill:
        painter.fillRect(rect.toRect().adjusted(1, 1, -1, -1), style.colour(*cell.fill))
    small = Cell(cell.note, cell.align, SMALL - bool(cell.align), colour="text" if cell.fill else "muted")
    if cell.note:
        if isinstance(cell.mark, Dot):  # as in a legend, it goes with the name
            cell, small = cell._replace(mark=None), small._replace(mark=cell.mark)
        below = rect.adjusted(px(_MARK) * bool(cell.mark), 0, 0, 0).translated(0, px(cell.size / 2 + 3))
        _paint_line(painter, below, small, style)
        rect = rect.translated(0, -px(SMALL + 4) / 2)
    start = max(_paint_line(painter, rect, cell, style), rect.left() + px(cell.tab))
    if cell.beside and rect.right() - start > min(0.7 * text_width(cell.beside, px(SMALL)), px(90)):
        rest = QRectF(start, rect.top() + px(cell.size - SMALL) / 3, rect.right() - start, rect.height())
        _paint_line(painter, rest, small._replace(text=cell.beside, mark=None), style)


def _paint_line(painter: QPainter, rect: QRectF, cell: Cell, style: Theme) -> float:
    """The mark and the text. Gives where they end."""
    if not (cell.text or cell.mark):
        return rect.left()
    px, size, indent = style.px, cell.size, style.px(_MARK) * bool(cell.mark)
    room = rect.width() - indent - px(2 * _PAD if cell.is_number else _PAD)
    width = text_width(cell.text, px(size), cell.bold, cell.is_number)
    # A title gets up to a fifth smaller before it is shortened. The headings over numbers keep one size.
    if width > room and (cell.is_number or (not cell.align and 0.8 * width <= room)):
        size = max(int(size * room / width), 7)
    text = cell.text if cell.is_number else shortened(cell.text, room, px(size), cell.bold).removeprefix("…")
    width = text_width(text, px(size), cell.bold, cell.is_number) + indent if text else px(_MARK - 5)
    left = rect.left() + px(_PAD) + cell.align * (rect.width() - px(2 * _PAD) - width)
    font = style.font(size, bold=cell.bold, even_digits=cell.is_number)
    font.setStrikeOut(cell.is_struck)
    painter.setFont(font)
    painter.setPen(style.colour(cell.colour))
    flush = Qt.AlignmentFlag.AlignRight if cell.align == 1 else _LINE  # a PDF's digits are narrower
    painter.drawText(QRectF(left + indent, rect.top(), width - indent, rect.height()), _LINE | flush, text)
    if cell.mark:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        cell.mark.paint(painter, QPointF(left + px(5), rect.center().y()), style, style.text_scale)
    return left + width


def paint_row_ground(painter: QPainter, rect: QRectF, row: TableRow, style: Theme) -> None:
    if row.fill is not None:
        painter.fillRect(rect.toRect(), style.colour(row.fill))
    if row.is_ruled:
        painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0).toRect(), style.colour("border"))
