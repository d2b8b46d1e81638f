"""Numbers as people write them: either decimal mark, grouped thousands, a unit beside them."""

import re
import unicodedata

from logitlab.data.cells import plain_number

POINT, COMMA = ".", ","
CELL_END = "\0"  # many cells are kept and searched as one string, with this before and after each

_SPACING = " '’\u00a0\u202f\u2009"  # these only ever group thousands
_AMBIGUOUS = r"[1-9]\d{0,2}%s\d{3}"  # 1,234 and 1.234 are each about one, or about a thousand


def _written_with(mark: str) -> str:
    grouping = (POINT if mark == COMMA else COMMA) + _SPACING
    return rf"(?:(?:[1-9]\d{{0,2}}(?:[{grouping}]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"


def _whole_cell(number: str) -> re.Pattern[str]:
    return re.compile(rf"\x00\s*[-+−(]?[$€£¥]?{number}\s*[-%)$€£¥]?\s*(?=\x00)")


_NUMBER = {  # a number with an exponent never has its thousands grouped
    mark: re.compile(rf"[+-]?(?:{_written_with(mark)}|\d+(?:[{mark}]\d*)?[eE][+-]?\d+)")
    for mark in (POINT, COMMA)
}
_WITHOUT_GROUPING = {
    POINT: str.maketrans("", "", COMMA + _SPACING),
    COMMA: str.maketrans(COMMA, POINT, POINT + _SPACING),
}
_PROOF = {
    mark: _whole_cell(rf"(?=[\d{_SPACING}]*[.,]\d)(?!{_AMBIGUOUS % '[.,]'}(?![\d.,])){_written_with(mark)}")
    for mark in (POINT, COMMA)
}
_AMBIGUOUS_CELL = {mark: _whole_cell(_AMBIGUOUS % f"[{mark}]") for mark in (POINT, COMMA)}
_NEGATIVE = re.compile(r"\(([\d.,][^()]*)\)|([\d.,][^-]*)-|[−–](.+)")
_CURRENCY_FIRST = re.compile(r"([-+−]?)([$€£¥₩₹]) ?(.+)")
_UNIT_LAST = re.compile(r"(.{1,40}\d)\s?([%$€£¥₩₹℃]|°[CF]?|[^\W\d_]{1,8}(?:/[^\W\d_]{1,4})?)")
_LONGEST_NUMBER = 400


def read_number(cell: str, mark: str = POINT) -> float | None:
    """The value of a stripped cell, or None. The decimal `mark` only settles cells that allow both."""
    if len(cell) > _LONGEST_NUMBER:
        return None
    if negative := _NEGATIVE.fullmatch(cell):
        cell = "-" + "".join(filter(None, negative.groups()))
    if not cell.isascii() and not any(unicodedata.category(letter) == "No" for letter in cell):
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")  # full-width digits, but not 10²
    for candidate in (mark, POINT if mark == COMMA else COMMA):
        if _NUMBER[candidate].fullmatch(cell):
            return float(cell.translate(_WITHOUT_GROUPING[candidate]))
    return plain_number(cell)


def split_unit(cell: str) -> tuple[str, str] | None:
    """The number and the unit of a cell such as "$5" or "12 kg"."""
    if match := _CURRENCY_FIRST.fullmatch(cell):
        number, unit = match[1] + match[3], match[2]
    elif match := _UNIT_LAST.fullmatch(cell):
        number, unit = match[1], match[2]
    else:
        return None
    return None if read_number(number) is None else (number, unit)


def proves_mark(cells: str, mark: str) -> bool:
    """Whether one of these joined cells is a number only with this decimal mark."""
    return (POINT in cells or COMMA in cells) and _PROOF[mark].search(cells) is not None


def find_ambiguous(cells: str, sign: str) -> tuple[int, str] | None:
    """The index and text of the first joined cell in which `sign` could mark decimals or thousands."""
    match = _AMBIGUOUS_CELL[sign].search(cells) if sign in cells else None
    return (cells.count(CELL_END, 0, match.start()), match[0][1:].strip()) if match else None


def unambiguous_text(number: float) -> str:
    """Text for a workbook's true number. The exponent keeps it from being doubted, or taken as proof."""
    text = repr(number).removesuffix(".0")
    return f"{text}e0" if POINT in text and "e" not in text else text
