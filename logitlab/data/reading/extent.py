"""The size of a zipped workbook's sheets, measured before they are loaded.

calamine fills the whole rectangle around a sheet's cells, and ends the process if memory runs out.
One stray cell in the far corner of a tiny file is enough for that.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

from logitlab.cancel import checkpoint
from logitlab.data.reading.layout import HEAD_ROWS
from logitlab.errors import input_error
from logitlab.limits import MAX_ROWS, check_bytes
from logitlab.messages import tr_later

Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell and its last, from 0

MAX_SHEET_CELLS = 10_000_000  # more than fit in a workbook of the largest size, unless most are empty

_BLOCK_BYTES = 1 << 18
# A tag that closes itself is a cell or row with formatting and no value, which takes no room.
_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_CELL_WITHOUT_PLACE = re.compile(rb"<(?:\w+:)?c(?:>|\s(?![^<>]*\br=))")
_ROW_OR_CELL = re.compile(rb"""<(?:\w+:)?(?:(row)(?:\s(?:[^<>]*?\s)?r=["'](\d+))?|c(?=[\s>/]))""")


def check_extent(content: bytes) -> dict[str, list[Merge]] | None:
    """For an ods file it also gives each sheet's merged cells, since calamine does not."""
    merges = None
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        size = sum(member.file_size for member in members)
        check_bytes(size, tr_later("The unpacked workbook is larger than the limit of {limit} MB."))
        for member in members:
            name = member.filename.lower()
            if name == "xl/workbook.bin":
                raise input_error("Binary xlsb workbooks cannot be read, so save this one as xlsx.")
            if name == "content.xml":
                merges = _check_ods_sheets(_blocks(archive, member))
            elif name.endswith(".xml"):
                _check_xlsx_sheet(_blocks(archive, member))
    return merges


def _blocks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A member's XML in pieces that do not cut a tag in two."""
    with archive.open(member) as stream:
        rest = b""
        while block := stream.read(_BLOCK_BYTES):
            checkpoint()
            whole, bracket, after = block.rpartition(b">")
            if bracket:
                yield rest + whole + bracket
                rest = b""
            rest += after
        yield rest


def _check_rectangle(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + HEAD_ROWS:
        message = tr_later("A sheet reaches down to row {rows:,}, past the limit of {limit:,} rows.")
        raise input_error(message, rows=rows, limit=MAX_ROWS)
    if rows * columns > MAX_SHEET_CELLS:
        message = tr_later(
            "A sheet spans {rows:,} rows and {columns:,} columns, "
            "more than the limit of {limit:,} cells, so delete any stray cells far from the table."
        )
        raise input_error(message, rows=rows, columns=columns, limit=MAX_SHEET_CELLS)


def _check_xlsx_sheet(blocks: Iterator[bytes]) -> None:
    rows = columns = 0
    row = column = 0  # the place of a cell that does not state its own
    for block in blocks:
        if places := _CELL.findall(block):
            letters, numbers = zip(*places, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
        if _CELL_WITHOUT_PLACE.search(block):
            for is_row, number in _ROW_OR_CELL.findall(block):
                row, column = (int(number or row + 1), 0) if is_row else (row, column + 1)
                if column:
                    rows, columns = max(rows, row), max(columns, column)
        _check_rectangle(rows, columns)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper()[:8]:
        number = 26 * number + letter - ord("A") + 1
    return number


def _check_ods_sheets(blocks: Iterator[bytes]) -> dict[str, list[Merge]]:
    """Follows the place of each cell, since in an ods file one tag may stand for many rows or cells."""
    row = column = widest = 0
    merges: dict[str, list[Merge]] = {}
    sheet = ""

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, widest, sheet
        if tag == "table:table":
            row, widest, sheet = 0, 0, attributes.get("table:name", "")
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                merges.setdefault(sheet, []).append(((row - 1, column), (row + height - 2, column)))
            column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") for name in attributes):
                widest = max(widest, column)
                _check_rectangle(row, widest)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    for block in blocks:
        parser.Parse(block)
    return merges
