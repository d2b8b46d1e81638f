"""How the lines of a text table are split into cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from logitlab.typed_numbers import read_number

_SAMPLE_LINES = 40
_SAMPLE_CHARACTERS = 4_000  # CleverCSV tries every dialect on all of it
_QUOTED = re.compile(r'"[^"]*"')
_TAB_BETWEEN_VALUES = re.compile(r"[^,;|\s]\t+[^,;|\s]")
WIDE_GAP = re.compile(r"[ \t]{2,}|\t")


@dataclass(frozen=True)
class Dialect:
    separator: str  # a space stands for any run of spaces and tabs
    quote: str = '"'
    escape: str | None = None
    wide_gaps: bool = False  # columns are lined up, and a single space is part of a value
    trailing: str = ""  # what pads the ends of the lines


def find_dialect(first_lines: Sequence[str], separator: str | None = None) -> Dialect:
    """The dialect of a file's first lines. `separator` is given if the file states it."""
    import clevercsv

    filled = [line for line in first_lines if line.strip(" \t,;")]
    lines = [line for line in filled if not line.startswith("#")] or filled
    # A spreadsheet that expects semicolons takes each line for one cell, and pads it when it saves.
    inside = sum(";" in _QUOTED.sub("q", line).rstrip("; ") for line in lines)
    is_padded = 4 * inside < len(lines) and any(line.rstrip().endswith(";") for line in lines)
    trailing = "; " if is_padded and not separator else ""
    lines = [line.rstrip(trailing) for line in lines]
    # A title says nothing about the dialect, and stands in the first half.
    later = lines[len(lines) // 2 :][-_SAMPLE_LINES:]
    bare = [_QUOTED.sub("q", line) for line in later]
    whole = [_QUOTED.sub("q", line).strip() for line in lines]
    candidates = [separator] if separator else _possible_separators(bare)
    if candidates == [" "] and _is_even(whole, ",") and not _is_even(whole, r"\s+"):
        candidates = [","]  # only the header shows that "1,5 mg" is two cells
    if not separator and not any(sign in line for line in bare for sign in "\t;|,"):
        candidates = [sign for sign in "，；" if _is_even(whole, sign)] or candidates  # typed in Chinese
    sample = "\n".join(line[: _SAMPLE_CHARACTERS // 4] for line in later)
    if len(sample) > _SAMPLE_CHARACTERS:
        sample = sample[:_SAMPLE_CHARACTERS].rpartition("\n")[0]
    found = clevercsv.Detector().detect(sample, delimiters=candidates) if sample else None

    separator = found.delimiter if found and found.delimiter in candidates else candidates[0]
    data = [line for line in bare if re.search(r"\d", line)] or bare  # a remark has its own spaces
    if separator == "\t" and _is_even(whole, r"\s+") and not _is_even(data, r"\t") and " " in "".join(data):
        separator = " "  # typed with tabs here and spaces there
    # Apostrophes also begin guarded cells and words, so they are quotes only if they enclose whole cells.
    enclosing = rf"(?:^|[{separator}]) *'[^'{separator}]*[^\s{separator}]'(?:[ {separator}]|$)"
    has_single_quotes = any(re.search(enclosing, line) for line in lines) and '"' not in "".join(lines)
    return Dialect(
        separator,
        quote="'" if has_single_quotes else '"',
        escape="\\" if found and found.escapechar == "\\" and '\\"' in sample else None,
        wide_gaps=separator == " " and not _is_even(whole, r"\s+") and _is_even(whole, WIDE_GAP.pattern),
        trailing=trailing,
    )


def _possible_separators(lines: Sequence[str]) -> list[str]:
    """The signs that most lines have, without commas that are decimal marks and blanks that are padding."""
    found = [sign for sign in "\t;|, " if 2 * sum(sign in line for line in lines) >= max(1, len(lines))]
    if "," in found and any(_commas_are_in_numbers(lines, sign) for sign in found if sign != ","):
        found.remove(",")
    if "\t" in found and len(found) > 1 and not any(map(_TAB_BETWEEN_VALUES.search, lines)):
        found = [sign for sign in found if sign not in "\t "] or found
    return [sign for sign in found if sign != " "] or found or [","]


def _commas_are_in_numbers(lines: Sequence[str], separator: str) -> bool:
    cells = [cell.strip() for line in lines for cell in line.split(separator) if "," in cell]
    is_split = any(len(line.strip().split(separator)) > 1 for line in lines)
    # In "46, 24" the comma ends a cell, though "46," alone would be a number.
    numbers = sum(read_number(cell) is not None and not cell.endswith(",") for cell in cells)
    return is_split and 10 * numbers >= 9 * len(cells)


def _is_even(lines: Sequence[str], gap: str) -> bool:
    """Whether this gap splits every line into the same number of cells, and more than one."""
    counts = {len(re.findall(gap, line)) for line in lines}
    return len(counts) == 1 and counts != {0}
