"""Table files and pasted text, as people really save and type them, read into tables.

`delimited` and `workbook` turn a file into rows of text. `layout` finds the header among them,
`columns` reads the cells below it, and `assembly` runs the two over all the rows. SPSS and Stata
files need none of that, and are read by `labelled`.
"""

import io
from dataclasses import replace
from pathlib import Path

from logitlab.atomic import read_whole
from logitlab.data.cells import quoted
from logitlab.data.reading.delimited import read_bytes, read_text
from logitlab.data.reading.labelled import read_labelled, reader_of
from logitlab.data.reading.workbook import is_workbook, read_workbook
from logitlab.data.table import Table
from logitlab.errors import input_error
from logitlab.limits import check_bytes
from logitlab.messages import tr_later
from logitlab.wording import encodable

TABLE_SUFFIXES = (
    ".csv",
    ".tsv",
    ".txt",
    ".data",
    ".xlsx",
    ".xls",
    ".ods",
    ".arff",
    ".tab",
    ".sav",
    ".zsav",
    ".por",
    ".dta",
)


def read_table(path: Path, sheet: str | None = None, header_row: int | None = None) -> Table:
    """Read a file by its content, whatever its suffix. Raises InputError if it holds no usable table.

    `sheet` is a workbook's sheet by name or by number from 1; None takes the first that holds data.
    `header_row` is the line that holds the names, 0 if none does, and None for a guess.
    """
    content = read_whole(path)
    if is_workbook(content):
        table = read_workbook(content, sheet, header_row)
    elif sheet is not None:
        message = tr_later("There is no sheet {sheet}, since {name} is not a workbook.")
        raise input_error(message, sheet=quoted(sheet), name=quoted(path.name))
    elif reader := reader_of(content):
        table = read_labelled(path, reader)
    else:
        table = read_bytes(content, header_row)
    if table.has_own_names and header_row:
        raise input_error(
            "{name} names its own columns, so it has no header row to choose.", name=quoted(path.name)
        )
    return replace(table, path=path.absolute())


def parse_table(text: str, header_row: int | None = None) -> Table:
    """Read pasted text. Raises InputError if it holds no usable table."""
    check_bytes(len(text), tr_later("The text is larger than the limit of {limit} MB."))
    return replace(read_text(io.StringIO(encodable(text), newline=None), len(text), header_row), text=text)


def reread(table: Table, sheet: str | None = None, header_row: int | None = None) -> Table:
    """The same file or pasted text again. Without `sheet` it is the same sheet."""
    if table.path is not None:
        return read_table(table.path, table.sheet if sheet is None else sheet, header_row)
    if table.text is None:
        raise input_error("This table came with its experiment, so open its own file to read it another way.")
    return parse_table(table.text, header_row)
