"""Workbooks: choosing a sheet, and turning its cells into rows of text."""

import datetime
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from logitlab.cancel import checkpoint
from logitlab.data.cells import folded, listed, quoted
from logitlab.data.reading.assembly import NoRowsError, assemble, damage_as
from logitlab.data.reading.extent import Merge, check_extent
from logitlab.data.reading.layout import Row
from logitlab.data.reading.numbers import CELL_END, unambiguous_text
from logitlab.data.table import Table
from logitlab.errors import input_error
from logitlab.messages import in_english, tr, tr_later

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_DAMAGED = tr_later("The workbook cannot be read: it is damaged, or locked with a password.")
_ABOUT_DATA = re.compile(r"code ?book|(data )?dictionary|variables|read ?me|metadata|.*(说明|코드북|설명)")
_ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods
_COMPOUND_SIGNATURE = b"\xd0\xcf\x11\xe0"  # xls, and any workbook with a password


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP_SIGNATURE, _COMPOUND_SIGNATURE))


def read_workbook(content: bytes, sheet: str | None, header_row: int | None) -> Table:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with damage_as(_DAMAGED):
        ods_merges = check_extent(content) if content.startswith(_ZIP_SIGNATURE) else None
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    read = partial(_read_sheet, workbook, ods_merges, header_row)
    with workbook:
        found = [entry for entry in workbook.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
        sheets = tuple(entry.name for entry in found)
        if sheet is not None:
            return replace(read(_find_sheet(sheet, sheets)), sheets=sheets)
        found.sort(key=lambda entry: (entry.visible != SheetVisibleEnum.Visible, _describes_data(entry.name)))
        table = _first_with_data(read, [entry.name for entry in found])
    if len(sheets) > 1:
        with in_english():
            note = tr(
                "Of the sheets {names}, {name} was read.",
                names=listed(sheets),
                name=quoted(table.sheet or ""),
            )
        table = replace(table, notes=(("sheet", note), *table.notes))
    return replace(table, sheets=sheets)


def _describes_data(sheet: str) -> bool:
    return _ABOUT_DATA.fullmatch(folded(sheet)) is not None


def _find_sheet(entry: str, sheets: tuple[str, ...]) -> str:
    if entry in sheets:
        return entry
    by_key = {str(number): name for number, name in enumerate(sheets, 1)}
    by_key |= {folded(name): name for name in sheets}
    if folded(entry) not in by_key:
        raise input_error(
            "There is no sheet {name}; the workbook has {names}.", name=quoted(entry), names=listed(sheets)
        )
    return by_key[folded(entry)]


def _first_with_data(read: Callable[[str], Table], names: list[str]) -> Table:
    """Pass over sheets of notes. If all look like notes, take the longest."""
    tables, refusals = [], []
    for name in names:
        try:
            table = read(name)
        except NoRowsError as error:
            refusals.append(error)
            continue
        numeric = [column for column in table.columns if column.is_numeric]
        labels = (column for column in table.columns if column.can_be_label and max(column.values.counts) > 1)
        if any(numeric not in ([], [label]) for label in labels):
            return table
        tables.append(table)
    if not tables:
        raise refusals[0] if refusals else input_error("The workbook is empty: no sheet has rows of data.")
    return max(tables, key=len)


def _read_sheet(
    workbook: "CalamineWorkbook", ods_merges: dict[str, list[Merge]] | None, header_row: int | None, name: str
) -> Table:
    with damage_as(_DAMAGED):
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=ods_merges is None)
        merges = sheet.merged_cell_ranges if ods_merges is None else ods_merges.get(name, [])
    if sheet.start is None or sheet.end is None:
        raise NoRowsError(tr("The sheet {name} is empty.", name=quoted(name)))
    left, last_line = sheet.start[1], sheet.end[0] + 1
    tall = sorted(((top, at - left, end) for (top, at), (end, _) in merges if end > top), reverse=True)
    line = last_filled = 0

    def rows() -> Iterator[Row]:
        nonlocal line, last_filled
        spans: dict[int, tuple[int, str]] = {}  # by column: the last line of a merged cell, and its text
        with damage_as(_DAMAGED):
            for values in sheet.iter_rows(preserve_errors=True):
                checkpoint()
                line += 1
                cells = list(map(_cell_text, values))
                if not "".join(cells).strip():
                    continue
                for at, (end, text) in spans.items():
                    if line <= end:
                        cells[at], last_filled = text, line
                while tall and tall[-1][0] < line:
                    top, at, end = tall.pop()
                    if top + 1 == line and 0 <= at < len(cells) and cells[at]:
                        spans[at] = end + 1, cells[at]
                yield line, cells

    table = replace(assemble(rows(), lambda: line / last_line, header_row), sheet=name)
    note = "merged_cells", tr_later("A cell that is merged downwards counts for each of its rows.")
    return replace(table, notes=(*table.notes, note)) if last_filled >= table.lines[0] else table


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return unambiguous_text(value)
    if isinstance(value, str):
        return value.replace(CELL_END, "")
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | datetime.date | datetime.time | datetime.timedelta):
        return str(value)
    return str(getattr(value, "value", value))  # an error, such as #DIV/0!
