"""From the text of a table's cells to columns of numbers, texts and gaps."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.data.cells import MISSING, number_text, quoted
from logitlab.data.column import NO_TEXT, Column
from logitlab.data.reading.numbers import CELL_END, find_ambiguous, proves_mark, split_unit
from logitlab.limits import MAX_CLASSES
from logitlab.messages import tr, tr_later
from logitlab.typed_numbers import COMMA, POINT, read_number

_FORMULA_GUARD = re.compile(r"'+[=+\-@]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u200e\u200f\x1a")


def cleaned(cell: str) -> str:
    """A cell without padding, invisible marks, or the apostrophe that guards it from being a formula."""
    if not cell.isprintable():
        cell = _COLOUR_CODE.sub("", cell).translate(_INVISIBLE)
    cell = unicodedata.normalize("NFC", cell.strip())
    return cell[1:] if _FORMULA_GUARD.match(cell) else cell


class RawColumn:
    """A column's text, held until the whole file has shown which decimal mark it uses.

    Cells are joined in chunks: a string for each would take many times the memory of the file.
    """

    def __init__(self) -> None:
        self.chunks: list[str] = []

    def extend(self, cells: Sequence[str]) -> None:
        self.chunks.append(f"{CELL_END}{CELL_END.join(cells)}{CELL_END}")

    def __iter__(self) -> Iterator[str]:
        for chunk in self.chunks:
            checkpoint()
            yield chunk

    def is_blank(self) -> bool:
        return not any(chunk.replace(CELL_END, "").strip() for chunk in self)

    def proven_marks(self) -> set[str]:
        if not any(COMMA in chunk for chunk in self):
            # Without a comma, only 1.234.567 could speak for one, and that rules out a decimal point.
            if any(proves_mark(chunk, POINT) for chunk in self):
                return {POINT}
            return {COMMA} if any(proves_mark(chunk, COMMA) for chunk in self.chunks[:1]) else set()
        return {mark for mark in (POINT, COMMA) if any(proves_mark(chunk, mark) for chunk in self)}

    def first_ambiguous(self, sign: str) -> tuple[int, str] | None:
        row = 0
        for chunk in self:
            if found := find_ambiguous(chunk, sign):
                return row + found[0], found[1]
            row += chunk.count(CELL_END) - 1
        return None


def read_columns(
    names: Sequence[str], raws: Sequence[RawColumn], lines: Ints, separator: str | None
) -> Iterator[Column]:
    proven = [raw.proven_marks() for raw in raws]
    in_file = set().union(*proven)
    if separator == COMMA:
        in_file.discard(COMMA)  # here a quoted "1,2" says little about the other columns
    for name, raw, in_column in zip(names, raws, proven, strict=True):
        yield _read_column(name, raw, lines, in_column, in_file, separator)
        raw.chunks.clear()


def _read_column(
    name: str, raw: RawColumn, lines: Ints, in_column: set[str], in_file: set[str], separator: str | None
) -> Column:
    """Read 1,234 and 1.234 by the decimal mark that the column's other numbers use, else the file's."""
    marks = in_column or in_file
    is_settled = len(marks) == 1
    with_comma = None if in_column == {COMMA} else raw.first_ambiguous(COMMA)
    with_point = None if in_column == {POINT} else raw.first_ambiguous(POINT)
    # Spreadsheets separate with semicolons because their numbers have decimal commas.
    usual_mark = COMMA if with_comma and separator == ";" else POINT
    mark = next(iter(marks)) if is_settled else usual_mark
    column = _without_unit(_parse(name, raw, len(lines), mark), mark)

    if is_settled:
        found = with_comma if mark == POINT else with_point  # those read as thousands
    else:
        found = with_comma or (with_point if in_column or separator == ";" else None)
    if not found:
        return column
    row, cell = found
    where = {"row": lines[row], "column": quoted(name), "cell": quoted(cell)}
    if not is_settled and (in_column or (with_comma and (with_point or (in_file and separator != ";")))):
        doubt = tr(
            "Row {row} of column {column} holds {cell}, which could be decimals or thousands, "
            "so write the numbers with one decimal mark and no thousands separator.",
            **where,
        )
        return replace(column, doubt=doubt)
    if np.isnan(column.numbers[row]):
        return column
    sentence = tr(
        "Row {row} of column {column} holds {cell}, which was read as {value}, and others like it likewise.",
        value=number_text(column.numbers[row]),
        **where,
    )
    return replace(column, notes=(*column.notes, ("number_format", sentence)))


def _parse(name: str, raw: RawColumn, rows: int, mark: str) -> Column:
    numbers = np.empty(rows)
    codes = np.full(rows, NO_TEXT, np.int32)
    texts: dict[str, int] = {}
    start = 0
    for chunk in raw:
        span = slice(start, start + chunk.count(CELL_END) - 1)
        if (plain := _plain_numbers(chunk, mark)) is not None:
            numbers[span] = plain
        else:
            numbers[span], codes[span] = _mixed_cells(chunk, mark, texts)
        start = span.stop
    return Column(name, numbers, codes, tuple(texts))


def _plain_numbers(chunk: str, mark: str) -> Floats | None:
    """The fast way, for a chunk of only ordinary numbers and common gaps."""
    if "_" in chunk or (mark == COMMA and POINT in chunk):  # `float` would misread 1_2 and 1.234
        return None
    if mark == COMMA:
        chunk = chunk.replace(COMMA, POINT)
    for gap in ("", "NA", "?"):
        for _ in range(2):  # neighbouring gaps share a CELL_END, so one pass gets every other one
            chunk = chunk.replace(f"{CELL_END}{gap}{CELL_END}", f"{CELL_END}nan{CELL_END}")
    try:
        return np.fromiter(map(float, chunk[1:-1].split(CELL_END)), float)
    except ValueError:
        return None


def _mixed_cells(chunk: str, mark: str, texts: dict[str, int]) -> tuple[Floats, Ints]:
    """Read each distinct cell once, and add new texts to `texts`."""
    cells = chunk[1:-1].split(CELL_END)
    distinct = {cell: index for index, cell in enumerate(dict.fromkeys(cells))}
    numbers = np.full(len(distinct), np.nan)
    codes = np.full(len(distinct), NO_TEXT, np.int32)
    for index, cell in enumerate(map(cleaned, distinct)):
        if cell in MISSING:
            continue
        if (number := read_number(cell, mark)) is None:
            codes[index] = texts.setdefault(cell, len(texts))
        else:
            numbers[index] = number
    indices = np.fromiter(map(distinct.__getitem__, cells), np.intp)
    return numbers[indices], codes[indices]


def _without_unit(column: Column, mark: str) -> Column:
    """A column in which every value has the same unit, as numbers. Any other column as it is."""
    is_text = column.codes != NO_TEXT
    first = split_unit(column.texts[0]) if column.texts else None
    if first is None or not np.isnan(column.numbers).all():
        return column
    if len(column.texts) <= min(MAX_CLASSES, int(is_text.sum()) // 2):
        return column  # "5 mg" and "10 mg", over and over, are the names of classes
    unit = first[1]
    amounts = np.empty(len(column.texts))
    for code, text in enumerate(column.texts):
        checkpoint()
        parts = split_unit(text)
        if parts is None or parts[1] != unit:
            return column
        amounts[code] = read_number(parts[0], mark)
    numbers = np.where(is_text, amounts[column.codes] / (100 if unit == "%" else 1), np.nan)
    message = tr_later("Column {column} was read without its unit, so {cell} is {value}.")
    sentence = tr(
        message,
        column=quoted(column.name),
        cell=quoted(column.texts[0]),
        value=number_text(numbers[is_text][0]),
    )
    return Column(column.name, numbers, np.full_like(column.codes, NO_TEXT), notes=(("units", sentence),))
