"""A worksheet as a table, as large as there is room for."""

from collections.abc import Iterator, Sequence

from logitlab.explain.worksheet import Row
from logitlab.ui.plot.marks import Marker
from logitlab.ui.table.cells import Cell, CellTable, TableRow
from logitlab.ui.theme import BODY, SMALL, text_width

_WIDTHS = (138, 74, 74, 74)
_WIDEST = 96  # that a heading makes its column
_NOTES_FROM = 100
_HEIGHTS = {"title": 41, "rule": 22, "header": 22, "plain": 18, "aside": 22, "total": 20, "result": 23}
_FILLS = {"result": "accent_soft", "total": "hover"}


def worked_sheet(rows: Sequence[Row], is_fitted: bool = True) -> CellTable:
    """One that is not fitted to its room leaves the rest to what follows it."""
    lines = [each for row in rows for each in _table_rows(row)]
    if is_fitted:
        return CellTable(lines, "fitted", _widths(rows))
    return CellTable([line._replace(height=round(1.3 * line.height)) for line in lines], "fixed", _WIDTHS)


def _widths(rows: Sequence[Row]) -> list[float]:
    widths = list(map(float, _WIDTHS))
    for row in (each for each in rows if each.kind == "header" and len(each.cells) > 1):
        for at, text in enumerate(row.cells, len(widths) - len(row.cells)):
            widths[at] = max(widths[at], min(text_width(text, SMALL - 1) + 10, _WIDEST))
    return widths


def _table_rows(row: Row) -> Iterator[TableRow]:
    quiet, bold = row.kind in ("header", "aside"), row.kind in ("title", "rule", "total", "result")
    size = SMALL - 1 if quiet else BODY + 2 if row.kind in ("title", "rule") else BODY
    colour = "muted" if quiet else "accent" if row.kind == "rule" else "text"
    cells = [Cell(text, 1, size, bold, colour, is_number=not quiet) for text in row.cells]
    if quiet and len(cells) == 1:  # a lone heading has two columns' room
        cells = [cells[0]._replace(span=2), Cell()]
    span, has_note_below = len(_WIDTHS) - len(cells), len(row.cells) > 1 and bool(row.note)
    title = Cell(row.title, 0, size, bold, colour, span=span, whole=row.title * quiet)
    if row.kind == "title":
        title = title._replace(note=row.note)
    elif not has_note_below:
        title = title._replace(beside=row.note, tab=_NOTES_FROM)
    if row.label is not None:
        title = title._replace(mark=Marker(row.label, hollow=row.hollow))
    fill, height = _FILLS.get(row.kind), _HEIGHTS[row.kind] - 3 * has_note_below
    yield TableRow([title, *[Cell()] * (span - 1), *cells], height, fill, row.kind == "header")
    if has_note_below:  # it keeps closer to its own row than to the next
        yield TableRow([Cell(row.note, size=SMALL - 1, colour="muted", span=4), *[Cell()] * 3], 12, fill)
        yield TableRow([Cell()] * 4, 4, fill)
