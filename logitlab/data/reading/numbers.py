"""What a table adds to the grammar of numbers: finding out which decimal mark a column uses."""

import re

from logitlab.typed_numbers import COMMA, POINT, SPACING, digits_pattern

CELL_END = "\0"  # many cells are kept and searched as one string, with this before and after each
_AMBIGUOUS = r"[1-9]\d{0,2}%s\d{3}"  # 1,234 and 1.234 are each about one, or about a thousand


def _whole_cell(number: str) -> re.Pattern[str]:
    return re.compile(rf"\x00\s*[-+−(]?(?:[$€£¥₩₹] *\(?)?{number}\s*[^\d\x00.,]{{0,8}}(?=\x00)")


_PROOF = {
    mark: _whole_cell(rf"(?=[\d{SPACING}]*[.,]\d)(?!{_AMBIGUOUS % '[.,]'}(?![\d.,])){digits_pattern(mark)}")
    for mark in (POINT, COMMA)
}
_AMBIGUOUS_CELL = {mark: _whole_cell(_AMBIGUOUS % f"[{mark}]") for mark in (POINT, COMMA)}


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
