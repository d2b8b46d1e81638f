"""Workbooks: choosing a sheet, and turning its cells into rows of text."""

import datetime
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from logitlab.cancel import Cancelled, checkpoint
from logitlab.data.cells import folded, listed, quoted
from logitlab.data.reading.assembly import NoRowsError, assemble
from logitlab.data.reading.extent import check_extent
from logitlab.data.reading.layout import Row
from logitlab.data.reading.numbers import CELL_END, unambiguous_text
from logitlab.data.table import Table
from logitlab.errors import InputError, input_error
from logitlab.messages import tr

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods
_COMPOUND_SIGNATURE = b"\xd0\xcf\x11\xe0"  # xls, and any workbook with a password


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP_SIGNATURE, _COMPOUND_SIGNATURE))


def read_workbook(content: bytes, sheet: str | None, header_row: int | None) -> Table:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _damage_as_input_error():
        if content.startswith(_ZIP_SIGNATURE):
            check_extent(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    with workbook:
        found = [entry for entry in workbook.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
        sheets = tuple(entry.name for entry in found)
        if sheet is not None:
            return replace(_read_sheet(workbook, _find_sheet(sheet, sheets), header_row), sheets=sheets)
        visible_first = sorted(found, key=lambda entry: entry.visible != SheetVisibleEnum.Visible)
        table = _first_with_data(workbook, [entry.name for entry in visible_first], header_row)
    if len(sheets) > 1:
        note = tr(
            "Of the sheets {names}, {name} was read.", names=listed(sheets), name=quoted(table.sheet or "")
        )
        table = replace(table, notes=(("sheet", note), *table.notes))
    return replace(table, sheets=sheets)


@contextmanager
def _damage_as_input_error() -> Iterator[None]:
    try:
        yield
    except (InputError, Cancelled, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception, and has no class to import
        raise input_error("The workbook cannot be read: it is damaged, or locked with a password.") from error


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


def _first_with_data(workbook: "CalamineWorkbook", names: list[str], header_row: int | None) -> Table:
    """Pass over sheets of notes. If all look like notes, take the longest."""
    longest = None
    refusal = None
    for name in names:
        try:
            table = _read_sheet(workbook, name, header_row)
        except NoRowsError as error:
            refusal = refusal or error
            continue
        numeric = [column for column in table.columns if column.is_numeric]
        labels = (column for column in table.columns if column.can_be_label and max(column.values.counts) > 1)
        if any(numeric not in ([], [label]) for label in labels):
            return table
        if longest is None or len(table) > len(longest):
            longest = table
    if longest is None:
        raise (
            refusal
            if refusal and header_row
            else input_error("The workbook is empty: no sheet has rows of data.")
        )
    return longest


def _read_sheet(workbook: "CalamineWorkbook", name: str, header_row: int | None) -> Table:
    with _damage_as_input_error():
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.end is None:
        raise NoRowsError(tr("The sheet {name} is empty.", name=quoted(name)))
    last_line = sheet.end[0] + 1
    line = 0

    def rows() -> Iterator[Row]:
        nonlocal line
        with _damage_as_input_error():
            for values in sheet.iter_rows(preserve_errors=True):
                checkpoint()
                line += 1
                cells = list(map(_cell_text, values))
                if "".join(cells).strip():
                    yield line, cells

    return replace(assemble(rows(), lambda: line / last_line, header_row), sheet=name)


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
