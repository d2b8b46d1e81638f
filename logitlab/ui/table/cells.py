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
_SAMPLED_ROWS, _MEASURED_COLUMNS, _USUAL_WIDTH, _WIDEST = 24, 60, 90, 150
_SMALLEST_TYPE, _LARGEST_TYPE, _MOST_AIR = 0.6, 1.7, 1.4  # of a table that is fitted to its room
_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


class Cell(NamedTuple):
    text: str = ""
    align: float = 0  # 0 is left, 0.5 the middle and 1 right
    size: int = BODY
    bold: bool = False
    colour: Colour = "text"
    beside: str = ""  # after the text, in small type, if there is room
    note: str = ""  # under the text, in small type
    mark: Mark | None = None
    fill: tuple[Colour, float] | None = None  # with its opacity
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
    if table.fit != "scrolls" or sum(widths) < room.width():
        widths = [int(each * room.width() / sum(widths)) for each in widths]
    return Layout(widths, stretch, style)


def _needed_widths(table: CellTable) -> list[float]:
    sample = [table.rows[at] for at in range(0, len(table.rows), len(table.rows) // _SAMPLED_ROWS + 1)]
    rows, count = [*filter(None, [table.header]), *sample], table.column_count

    def needed(cell: Cell) -> float:
        width = text_width(cell.text, cell.size, cell.bold, cell.is_number) + _MARK * bool(cell.mark)
        # In steps, so that the columns hold still while the numbers run.
        return 8 * ceil((width if cell.is_number else min(width, _WIDEST)) / 8) + 2 * _PAD + 2

    measured = [max(needed(row.cells[at]) for row in rows) for at in range(min(count, _MEASURED_COLUMNS))]
    return measured + [_USUAL_WIDTH] * (count - len(measured))


def paint_cell(painter: QPainter, rect: QRectF, cell: Cell, style: Theme) -> None:
    """Text that does not fit is first set up to a fifth smaller, and only then shortened."""
    px = style.px
    if cell.fill:
        painter.fillRect(rect.toRect().adjusted(1, 1, -1, -1), style.colour(*cell.fill))
    if not (cell.text or cell.mark):
        return
    inner, size = rect.adjusted(px(_PAD), 0, -px(_PAD), 0), cell.size
    marks_note = cell.note and isinstance(cell.mark, Dot)  # as in a legend
    indent = px(_MARK) * bool(cell.mark and not marks_note)
    room = inner.width() - indent
    width = text_width(cell.text, px(size), cell.bold, cell.is_number)
    if width > room and (cell.is_number or 0.8 * width <= room):
        size = max(int(size * room / width), 7)
    text = cell.text if cell.is_number else shortened(cell.text, room, px(size), cell.bold).removeprefix("…")
    width = text_width(text, px(size), cell.bold, cell.is_number) + indent if text else px(_MARK - 5)
    line = QRectF(inner.left() + cell.align * (inner.width() - width), inner.top(), width, inner.height())
    line.translate(0, -px(SMALL + 4) / 2 * bool(cell.note))
    font = style.font(size, bold=cell.bold, even_digits=cell.is_number)
    font.setStrikeOut(cell.is_struck)
    painter.setFont(font)
    painter.setPen(style.colour(cell.colour))
    painter.drawText(line.adjusted(indent, 0, 0, 0), _LINE, text)
    mark_at = QPointF(line.left() + px(5), line.center().y())
    if cell.beside or cell.note:
        painter.setFont(style.font(SMALL - 1 if cell.align else SMALL))
        painter.setPen(style.colour("muted"))
    if (
        cell.beside
        and (spare := inner.right() - line.right() - px(6)) > text_width(cell.beside, px(SMALL)) * 0.6
    ):
        painter.drawText(
            line.translated(width + px(6), px(size - SMALL) / 3),
            _LINE,
            shortened(cell.beside, spare, px(SMALL)),
        )
    if cell.note:
        indent, small = px(_MARK - 3) if marks_note else indent, px(SMALL - 1 if cell.align else SMALL)
        note = shortened(cell.note, rect.width() - indent - 2, small)
        line.moveLeft(inner.left() + cell.align * (inner.width() - indent - text_width(note, small)))
        line.translate(0, px(size + SMALL) / 2 + px(5))
        painter.drawText(line.adjusted(indent, 0, 0, 0), _LINE, note)
        mark_at = QPointF(line.left() + px(4), line.center().y()) if marks_note else mark_at
    if cell.mark:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        cell.mark.paint(painter, mark_at, style, style.text_scale)


def paint_row_ground(painter: QPainter, rect: QRectF, row: TableRow, style: Theme) -> None:
    if row.fill is not None:
        painter.fillRect(rect.toRect(), style.colour(row.fill))
    if row.is_ruled:
        painter.fillRect(
            QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1).toRect(), style.colour("border")
        )
