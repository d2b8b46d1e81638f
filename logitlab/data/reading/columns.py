"""From the text of a table's cells to columns of numbers, texts and gaps."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.data.cells import GAP_SIGNS, GAP_WORDS, MISSING, folded, number_text, quoted
from logitlab.data.column import NO_TEXT, Column
from logitlab.data.guessing import SURE_LABEL_NAME
from logitlab.data.reading.numbers import CELL_END, find_ambiguous, proves_mark
from logitlab.data.reading.units import without_unit
from logitlab.messages import in_english, tr
from logitlab.typed_numbers import COMMA, POINT, read_number

_FORMULA_GUARD = re.compile(r"'+[=+\-@]")
_BLANK = re.compile(rf"{CELL_END} *(?={CELL_END})")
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

    def count_blanks(self) -> int:
        return sum(len(_BLANK.findall(chunk)) for chunk in self)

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


@in_english()  # for its notes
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
    column = _read_with(mark, name, raw, lines)
    as_decimals, as_thousands = (with_point, with_comma) if mark == POINT else (with_comma, with_point)
    if as_decimals and not (marks or as_thousands) and _has_whole_hundreds(column.numbers):
        mark, is_settled = COMMA if mark == POINT else POINT, True
        column = _read_with(mark, name, raw, lines)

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


def _read_with(mark: str, name: str, raw: RawColumn, lines: Ints) -> Column:
    column = _without_gap_marks(_parse(name, raw, len(lines), mark))
    return column if SURE_LABEL_NAME.fullmatch(folded(name)) else without_unit(column, mark, lines)


def _has_whole_hundreds(numbers: Floats) -> bool:
    """Beside 600 and 990, 1.290 is the next size up and not a thousandth of it."""
    hundreds = np.unique(numbers[(numbers >= 100) & (numbers < 1000)])
    # One such number, or 998 and 999, may be a slip or a code for no answer.
    return (
        len(hundreds) > 1 and hundreds[0] < 990 and not (hundreds % 1).any() and not (numbers >= 1000).any()
    )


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


def _without_gap_marks(column: Column) -> Column:
    """A dash or a dot is a gap, unless the column is one of signs or would have only one value without it."""
    if not column.texts or (GAP_SIGNS.isdisjoint(column.texts) and not column.is_numeric):
        return column
    has_plus = any(folded(text).strip("123") in ("+", "++", "+++") for text in column.texts)
    signs = GAP_SIGNS.difference("-–−－" if has_plus else "")
    words = GAP_WORDS.fullmatch if column.is_numeric else lambda _: None
    is_gap = np.array([bool(text in signs or words(text)) for text in column.texts], bool)
    if not is_gap.any():
        return column
    rest = column.without_texts(is_gap)
    is_ticked = rest.has_few_values and len(rest.values) == 1 and "." not in column.texts
    return column if is_ticked else rest
