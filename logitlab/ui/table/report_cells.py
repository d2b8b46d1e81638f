"""A report's blocks as one scrolling table."""

from collections.abc import Sequence
from dataclasses import replace

from logitlab.explain.report import Block, Entry, Line
from logitlab.ui.table.cells import Cell, CellTable, LazyRows, TableRow, number_cell
from logitlab.ui.theme import SMALL

_INDENT, _HEIGHT = 14, 22

Place = tuple[Block, Line | None]  # a row of the table. None is the header of a later block


def places_of(blocks: Sequence[Block]) -> list[Place]:
    return [(block, line) for block in blocks for line in (None, *block.lines)][1:]


def cell_table(places: Sequence[Place], selected: int) -> CellTable:
    """A later block's names have two columns, so that its p values stand under the first one's."""
    first = places[0][0]
    count = len(first.header)

    def row(index: int) -> TableRow:
        block, line = places[index]
        span = count if line and line.kind == "heading" else 1 if block is first else 2
        if line is None:
            name, numbers = Cell(block.title, 0, SMALL, True, "muted"), _titles(block.header[1:])
        else:
            indent = _INDENT * (line.kind == "level")
            name = Cell(line.name.text, beside=line.aside, indent=indent, whole=line.name.exact[0])
            numbers = [number_cell(each.text, whole=_whole(each)) for each in block.numbers_of(line)]
        cells = [name._replace(span=span), *[Cell(align=1)] * (span - 1), *numbers, *[Cell(align=1)] * count][
            :count
        ]
        fill = "hover" if line is None else "accent_soft" if index == selected else None
        return TableRow(cells, _HEIGHT, fill, is_ruled=_ends_a_term(places, index))

    header = [Cell(first.header[0].text, 0, SMALL, True), *_titles(first.header[1:])]
    return CellTable(LazyRows(len(places), row), "scrolls", header=TableRow(header, _HEIGHT), shrinks=True)


def first_block(table: CellTable) -> CellTable:
    """Without the blocks that have a header of their own."""
    headers = (at for at, row in enumerate(table.rows) if row.fill == "hover")
    return replace(table, rows=LazyRows(next(headers, len(table.rows)), table.rows.__getitem__))


def _titles(header: Sequence[Entry]) -> list[Cell]:
    return [Cell(title.text, 1, SMALL, True, "muted") for title in header]


def _whole(entry: Entry) -> str:
    return entry.exact[0] if len(entry.exact) == 1 else ""


def _ends_a_term(places: Sequence[Place], index: int) -> bool:
    following = places[index + 1][1] if index + 1 < len(places) else None
    return following is None or following.kind != "level"
