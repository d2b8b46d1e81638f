"""From a file or pasted text to its points, or to a choice that the user has to finish."""

import codecs
from dataclasses import replace
from pathlib import Path

import numpy as np

from logitlab.data.choosing import Unfinished, attempt
from logitlab.data.selection import Selection
from logitlab.data.source import PASTED, Loaded, Source
from logitlab.data.table import Table
from logitlab.errors import InputError
from logitlab.held_files import open_to_read
from logitlab.limits import MAX_FILE_BYTES

_HEAD = 65_536  # bytes
_FEWEST_LINES = 4  # a title, a header and two rows
_UNREAD = Table((), np.zeros(0, int), header_row=-1)


def open_file(path: Path) -> Loaded | Unfinished:
    return _opened(path.name, replace(_UNREAD, path=path.absolute()))


def open_text(text: str) -> Loaded | Unfinished:
    return _opened(PASTED, replace(_UNREAD, text=text))


def _opened(title: str, unread: Table) -> Loaded | Unfinished:
    """Text that cannot be read waits, as a table without columns, for its header row to be chosen."""
    from logitlab.data.reading import reread

    try:
        table = reread(unread)
    except InputError as error:
        if not _is_lines_of_text(unread):
            raise
        return Unfinished(Source(title, locked=True, table=unread), str(error))
    return attempt(Source(title, locked=True, table=table), Selection())


def read_again(source: Source, sheet: str | None, header_row: int | None) -> Loaded | Unfinished:
    """The columns are others then, so they are guessed afresh."""
    from logitlab.data.reading import reread

    assert source.table is not None
    try:
        table = reread(source.table, sheet, header_row)
    except InputError as error:
        return Unfinished(source, str(error))
    return attempt(Source(source.title, locked=True, table=table), Selection())


def _is_lines_of_text(table: Table) -> bool:
    if table.path is None:
        return len((table.text or "")[:_HEAD].splitlines()) >= _FEWEST_LINES
    try:
        if not table.path.is_file() or table.path.stat().st_size > MAX_FILE_BYTES:
            return False
        with open_to_read(table.path) as file:
            head = file.read(_HEAD)
    except OSError:
        return False
    is_text = b"\0" not in head or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return is_text and len(head.splitlines()) >= _FEWEST_LINES and b"@relation" not in head.lower()
