"""From a stream of rows to a table, a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, takewhile

import numpy as np

from logitlab.arrays import Bools, Ints
from logitlab.cancel import Cancelled, checkpoint
from logitlab.data.cells import listed
from logitlab.data.column import Column, Note
from logitlab.data.reading.columns import RawColumn, read_columns
from logitlab.data.reading.headings import filled_down
from logitlab.data.reading.layout import FOOT_ROWS, HEAD_ROWS, Row, TableLayout, count_footer, find_layout
from logitlab.data.reading.pivots import heading_rows
from logitlab.data.reading.summaries import summary_rows
from logitlab.data.table import Table
from logitlab.errors import InputError, input_error
from logitlab.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from logitlab.messages import in_english, tr, tr_count, tr_later

_BATCH_CELLS = 20_000
_LEAST_BATCH_ROWS = 32
_SPLITTING_SHARE = 0.6  # of the time; reading the cells takes the rest


class NoRowsError(InputError):
    """There is no table here at all, so another sheet may be tried."""


@contextmanager
def damage_as(refusal: str) -> Iterator[None]:
    """Whatever a library raises for a damaged file becomes this sentence."""
    try:
        yield
    except (InputError, Cancelled, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception, and has no class to import
        raise input_error(refusal) from error


def assemble(
    rows: Iterable[Row],
    share_read: Callable[[], float],
    header_row: int | None,
    separator: str | None = None,
    names: Sequence[str] = (),
) -> Table:
    """Build a table from rows with no empty one among them. A workbook has no `separator`."""
    rows = iter(rows)
    head: list[Row] = []
    above: list[int] = []
    for row in rows:
        check_shape(len(above), len(row[1]))
        if row[0] < (header_row or 0):
            above.append(row[0])
            continue
        head.append(row)
        if len(head) == HEAD_ROWS:
            break
    if not head and not above:
        raise NoRowsError(tr("The table is empty."))
    if header_row and not (head and head[0][0] == header_row):
        message = tr_later(
            "Row {row} cannot be the header, since it is empty; the nearest with cells is row {near}."
        )
        raise NoRowsError(tr(message, row=header_row, near=head[0][0] if head else above[-1]))
    layout = TableLayout(None, list(names), 0, []) if names else find_layout(head, separator, header_row)
    collector = _Collector(layout, separator)
    collector.skipped[:0] = above
    pending = head[layout.start :]
    batch_rows = max(_LEAST_BATCH_ROWS, _BATCH_CELLS // len(layout.names))
    while batch := list(islice(rows, batch_rows)):
        checkpoint(_SPLITTING_SHARE * share_read())
        # The last rows wait, since they may turn out to be the footer.
        pending += batch
        collector.add(pending[: -2 * FOOT_ROWS])
        del pending[: -2 * FOOT_ROWS]
    end = len(pending) - (0 if names else count_footer(pending, len(layout.names), separator))
    collector.add(pending[:end])
    collector.skipped += [line for line, _ in pending[end:]]
    return collector.table()


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise input_error("The table has more rows than the limit of {limit:,}.", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise input_error("The table has more columns than the limit of {limit:,}.", limit=MAX_COLUMNS)
    if rows * columns > MAX_CELLS:
        raise input_error("The table has more cells than the limit of {limit:,}.", limit=MAX_CELLS)


class _Collector:
    """Turns batches of rows into columns, and remembers what was irregular about them."""

    def __init__(self, layout: TableLayout, separator: str | None) -> None:
        self.layout = layout
        self.separator = separator
        self.raws = [RawColumn() for _ in layout.names]
        self.lines: list[Ints] = []
        self.row_count = 0
        self.skipped = list(layout.skipped)
        self.short: list[int] = []

    def add(self, rows: Sequence[Row]) -> None:
        width, names = len(self.raws), set(filter(None, self.layout.header or ()))
        if any(len(cells) != width or cells[-1] in names or cells[0] in names for _, cells in rows):
            rows = list(self._fitted(rows))
        if not rows:
            return
        self.row_count += len(rows)
        check_shape(self.row_count, width)
        self.lines.append(np.array([line for line, _ in rows]))
        for raw, cells in zip(self.raws, zip(*(cells for _, cells in rows), strict=True), strict=True):
            raw.extend(cells)

    def _fitted(self, rows: Sequence[Row]) -> Iterator[Row]:
        width, names = len(self.raws), sorted(self.layout.header or ())
        named = max((position + 1 for position, name in enumerate(self.layout.names) if name), default=width)
        for line, cells in rows:
            if cells == self.layout.header or (len(cells) != width and cells[0].startswith("#")):
                self.skipped.append(line)
                continue
            if sorted(cells) == names and not any(map(str.isdecimal, cells)):
                raise input_error("Row {row} repeats the header with the columns in another order.", row=line)
            if len(cells) < named:
                self.short.append(line)
            elif "".join(cells[width:]).strip():
                cells = self._without_spare_tabs(line, cells)
            yield line, cells[:width] + [""] * (width - len(cells))

    def _without_spare_tabs(self, line: int, cells: list[str]) -> list[str]:
        filled = [cell for cell in cells if cell.strip()]
        if self.separator == "\t" and len(filled) == len(self.raws):
            return filled
        message = tr_later(
            "Row {row} has {cells:,} cells but the table has {width:,} columns, "
            "so a name is missing or a value that contains the separator needs quotes."
        )
        raise input_error(message, row=line, cells=len(cells), width=len(self.raws))

    def table(self) -> Table:
        if not self.lines:
            raise NoRowsError(tr("The table is empty: it has no rows of data below its header."))
        named = zip(self.layout.names, self.raws, strict=True)
        kept = [(name, raw) for name, raw in named if name or not raw.is_blank()]
        names = unique_names([name for name, _ in kept], has_header=self.layout.header is not None)
        lines = np.concatenate(self.lines)
        blanks = list(takewhile(bool, (raw.count_blanks() for _, raw in kept[:-1])))
        columns: list[Column] = []
        for column in read_columns(names, [raw for _, raw in kept], lines, self.separator):
            columns.append(column)
            checkpoint(_SPLITTING_SHARE + (1 - _SPLITTING_SHARE) * len(columns) / len(kept))
        # A cell that says NA is no blank, and must not be filled in.
        are_blank = (each.missing.sum() == count for each, count in zip(columns, blanks, strict=False))
        fillable = len(list(takewhile(bool, are_blank)))
        columns, lines = self._without(summary_rows(columns, lines), columns, lines)
        filled = list(filled_down(columns[:fillable]))
        columns[: len(filled)] = filled
        columns, lines = self._without(heading_rows(columns, lines, bool(filled)), columns, lines)
        with in_english():
            notes = tuple(self._notes(filled))
        row, label = self.layout.header_row, self.layout.label
        return Table(tuple(columns), lines, notes=notes, header_row=row, stated_label=label)

    def _without(self, rows: Bools, columns: list[Column], lines: Ints) -> tuple[list[Column], Ints]:
        if not rows.any():
            return columns, lines
        self.skipped = sorted([*self.skipped, *lines[rows].tolist()])
        return [column.on_rows(~rows) for column in columns], lines[~rows]

    def _notes(self, filled: Sequence[Column]) -> Iterator[Note]:
        if self.skipped:
            sentence = tr_count(
                "Left out as a title, a second header, a total or a remark: row {rows}.",
                "Left out as a title, a second header, a total or a remark: rows {rows}.",
                len(self.skipped),
                rows=listed(list(map(str, self.skipped)), str, most=5),
            )
            yield "lines_skipped", sentence
        if self.short:
            sentence = tr_count(
                "Cells are lacking at the end of row {rows}, and count as missing.",
                "Cells are lacking at the end of rows {rows}, and count as missing.",
                len(self.short),
                rows=listed(list(map(str, self.short)), str, most=5),
            )
            yield "short_rows", sentence
        if filled:
            sentence = tr(
                "In {columns}, a value that is written once counts for the empty cells below it.",
                columns=listed([column.name for column in filled]),
            )
            yield "filled_down", sentence
        if self.layout.has_row_names:
            yield "row_names", tr("The header is one name short, so the first column was taken as row names.")


def unique_names(names: Sequence[str], has_header: bool) -> list[str]:
    taken = set(names)
    copies: dict[str, int] = {}
    unique = []
    for number, name in enumerate(names, 1):
        base = name or ("row name" if has_header and number == 1 else f"column {number}")  # untranslated
        candidate = base
        if base in copies or (not name and base in taken):
            while candidate in taken:
                copies[base] = copies.get(base, 1) + 1
                candidate = f"{base} ({copies[base]})"
        copies.setdefault(base, 1)
        taken.add(candidate)
        unique.append(candidate)
    return unique
