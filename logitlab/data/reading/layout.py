"""Where a table begins and ends among the rows of a file: title, header, units, totals."""

import operator
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

from logitlab.data.cells import GAP_SIGNS, MISSING, folded, number_text
from logitlab.data.guessing import SURE_LABEL_NAME
from logitlab.data.reading.columns import cleaned
from logitlab.data.reading.units import KNOWN_UNIT, split_unit
from logitlab.typed_numbers import plain_number, read_number

Row = tuple[int, list[str]]  # the line number, and the cells, of which at least one is filled

HEAD_ROWS = 120  # the first half may be a title
FOOT_ROWS = 8
_COLUMNS_JUDGED = 200
_RULE = re.compile(r"[-=:+_ ]{3,}")
_GAPS = MISSING | GAP_SIGNS
_UNIT_OR_TYPE = re.compile(
    rf"[(\[<{{].*[)\]>}}]|units?|-|{KNOWN_UNIT.pattern}|[cd]|continuous|discrete|nominal|ordinal|categorical|"
    r"numeric|number|real|double|(float|int)\d*|integer|bool(ean)?|binary|factor|string|text|object|date|time"
)
_FLAGS = {"", "class", "c", "meta", "m", "ignore", "i", "weight", "w"}  # Orange's third line
_PLAIN_NAME = re.compile(r"[\w.]*", re.ASCII)
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|合计|总计|合計|합계):?")
_STATISTIC = re.compile(
    r"(mean|avg|(min|max)imum|variance|s\.?d|std|st\.? ?dev|std\.? dev(iation)?|standard (deviation|error)|"
    r"mittelwert|平均[值数]|均值|中位数|标准差|最[大小]值|평균|중앙값|표준 ?편차|최[대소댓솟]값)\.?:?"
)
_NAME_OR_STATISTIC = re.compile(r"(average|median|mode|min|max|range|count|n|var|s\.?e|平均|최[대소])\.?:?")
_REMARK = re.compile(r"[^\W\d]+( [^\W\d]+)?:|n ?= ?\d|\*+ ?[^\W\d]")  # as in "Source: …" and "n = 40"


@dataclass(frozen=True)
class TableLayout:
    header: list[str] | None  # as it is in the file
    names: list[str]  # one a column, "" where there is none
    start: int  # the index of the first row of data
    skipped: list[int]  # lines above it that are not the header
    has_row_names: bool = False  # the header has no cell for the first column, as R writes it
    header_row: int = 0
    label: str | None = None  # the name of the column that is flagged as the class


class _Body:
    """What ordinary rows look like, judged by the later half of the first rows."""

    def __init__(self, head: Sequence[list[str]]) -> None:
        rows = head[len(head) // 2 :]
        self.filled = mode(sum(map(bool, cells)) for cells in rows)
        self.used: set[int] = set()
        self.numeric: set[int] = set()
        self.words: dict[int, set[str]] = {}
        for position in range(max(map(len, rows))):
            cells = [row[position] for row in rows if position < len(row) and row[position]]
            if 2 * len(cells) >= len(rows):
                self.used.add(position)
            cells = [cell for cell in cells if cell not in _GAPS]
            if cells and 2 * sum(map(_is_number, cells)) >= len(cells):
                self.numeric.add(position)
            else:
                # In a sorted table, the first rows have words of their own.
                uses = Counter(folded(row[position]) for row in head if position < len(row) and row[position])
                self.words[position] = {*map(folded, cells), *(word for word in uses if uses[word] > 2)}

    def numbers_and_texts(self, row: list[str]) -> tuple[int, int]:
        """How many of each a row has in the number columns."""
        cells = [cell for at, cell in enumerate(row) if at in self.numeric and cell not in _GAPS]
        numbers = sum(map(_is_number, cells))
        return numbers, len(cells) - numbers

    def known_words(self, row: list[str]) -> int:
        return sum(folded(cell) in self.words.get(position, ()) for position, cell in enumerate(row))

    def coverage(self, row: list[str]) -> int:
        return sum(bool(cell) for position, cell in enumerate(row) if position in self.used)

    def is_data(self, row: list[str]) -> bool:
        if _is_rule(row):
            return False
        if not self.numeric:
            return self.known_words(row) == sum(cell not in _GAPS for cell in row)
        numbers, texts = self.numbers_and_texts(row)
        if numbers <= texts and texts:
            return False
        # Columns may be named by numbers, such as years. Then only the label's name gives the header away.
        if _names_a_label(row) and not self.known_words(row) and "." not in "".join(row):
            return False
        # With no text in the number columns, whatever is in them is a number or a mark for a gap.
        return any(cell for at, cell in enumerate(row) if at in self.numeric) or self.known_words(row) > 0

    def is_only_names(self, row: list[str]) -> bool:
        return self.numbers_and_texts(row)[0] == 0 and self.known_words(row) == 0


def find_layout(head: Sequence[Row], separator: str | None, header_row: int | None) -> TableLayout:
    """Tell title, header and data apart in the first rows of a file. A stated header is the first."""
    lines = [line for line, _ in head]
    rows = [[cleaned(cell) for cell in cells[:_COLUMNS_JUDGED]] for _, cells in head]
    later = len(rows) // 2
    body = _Body(rows)
    width = mode(len(cells) for _, cells in head[later:])
    most = width if separator == " " else _COLUMNS_JUDGED  # more words than columns are a title
    full = (at for at, row in enumerate(rows) if body.filled <= sum(map(bool, row)) <= most)
    first_full = next((at for at in full if body.is_data(rows[at])), later)

    if header_row == 0:
        return TableLayout(None, [""] * width, 0, [])
    header = 0 if header_row else _find_header(rows[:first_full], lines, body)
    if header is None and ((len(rows) == 1 and not body.numeric) or _has_counted_names(rows)):
        header = 0
    if header is None:
        start = first_full
        while start and body.is_data(rows[start - 1]) and (width == 1 or len(head[start - 1][1]) > 1):
            start -= 1
        return TableLayout(None, [""] * width, start, lines[:start])

    start = header + 1
    label = None
    while start < len(rows) and _is_below_header(rows[start], body):
        label = dict(zip(rows[start], rows[header], strict=False)).get("class", label)
        start += 1
    skipped = lines[:header] + [lines[at] for at in range(header + 1, start) if not _is_rule(rows[at])]
    names = [_name(cell) for cell in head[header][1]]
    if names[0] == "#" and len(names) == width + 1:  # numpy writes its header as a comment
        del names[0]
    elif not names[0].startswith("# of "):  # untranslated
        names[0] = names[0].removeprefix("# ")
    has_row_names = len(names) == width - 1 and _has_row_names([cells for _, cells in head[start:]], width)
    has_gap_below = start < len(lines) and lines[start] > lines[start - 1] + 1
    # Spaces split any title into cells, so there only one word a column makes a header.
    is_prose = separator == " " and len(names) != width and not _names_a_label(names)
    if (is_prose or (has_gap_below and len(names) < width)) and not (has_row_names or header_row):
        return TableLayout(None, [""] * width, start, lines[:start])
    return TableLayout(
        head[header][1], [""] * has_row_names + names, start, skipped, has_row_names, lines[header], label
    )


def _find_header(above: Sequence[list[str]], lines: Sequence[int], body: _Body) -> int | None:
    """The lowest of the rows that name the most columns, unless it only describes the names above it."""
    header: int | None = None
    for at, row in enumerate(above):
        filled = sum(map(bool, row))
        names_too_few = filled < min(2, len(body.used)) or 2 * filled < len(body.used)
        if names_too_few or body.is_data(row) or _is_rule(row):
            continue
        if header is None:
            header = at
            continue
        gain = body.coverage(row) - body.coverage(above[header])
        follows_gap = lines[at] > lines[at - 1] + 1
        if gain <= 0 and _names_a_label(above[header]) and not _names_a_label(row):
            continue
        if gain == 0 and not follows_gap and not body.is_only_names(row):
            continue  # the first row of data, with a typo in it
        # R leaves the row names unnamed, so a true header may cover one column less than a title does.
        if (gain >= 0 or (gain == -1 and follows_gap)) and not _is_units(row):
            header = header if gain == 0 and not follows_gap and _describes(above[header], row) else at
    return header


def _names_a_label(row: list[str]) -> bool:
    names = [folded(cell) for cell in row if cell]
    return len(set(names)) == len(names) and any(map(SURE_LABEL_NAME.fullmatch, names))


def _has_counted_names(rows: Sequence[list[str]]) -> bool:
    """Whether the first row is 0, 1, 2…, as pandas names columns, and does not fit the rows below."""
    names = rows[0] if rows[0][0] else rows[0][1:]
    is_counted = len(names) >= 3 and names == [str(number) for number in range(len(names))]
    return is_counted and (not rows[0][0] or all(row[-1] != names[-1] for row in rows[1:]))


def _is_number(cell: str) -> bool:
    return read_number(cell) is not None or split_unit(cell) is not None


def _is_rule(row: list[str]) -> bool:
    return all(_RULE.fullmatch(cell) for cell in row if cell)


def _is_units(row: list[str]) -> bool:
    """Or types, which stand in the same place."""
    filled = [folded(cell) for cell in row if cell]
    fitting = sum(_UNIT_OR_TYPE.fullmatch(cell) is not None for cell in filled)
    return 2 * fitting > len(filled) or (fitting > 0 and "continuous" in filled)


def _describes(names: list[str], row: list[str]) -> bool:
    """Whether the upper of two rows has the names: distinct, and like variables' or the shorter."""
    upper, lower = ([cell for cell in each if cell] for each in (names, row))
    are_plain = 3 * sum(not _PLAIN_NAME.fullmatch(name) for name in upper) < len(upper)
    growth = 1 if all(" " in cell for cell in lower) else 2
    is_no_header = len(set(lower)) < len(lower) or len("".join(lower)) > growth * len("".join(upper))
    return len(set(upper)) == len(upper) and (are_plain or is_no_header) and not any(map(_is_number, upper))


def _is_below_header(row: list[str], body: _Body) -> bool:
    """Whether a row under the header is a rule, or gives units, types, flags or descriptions."""
    if _is_rule(row) or (set(row) <= _FLAGS and body.is_only_names(row)):
        return True
    numbers, texts = body.numbers_and_texts(row)
    if numbers or body.is_data(row):
        return False
    # One plain word in a row of data is a typo, for a refusal to name.
    has_words = (
        texts > 1 or texts == sum(map(bool, row)) or (texts and not all(map(_PLAIN_NAME.fullmatch, row)))
    )
    is_prose = bool(has_words) if body.numeric else all(" " in cell for cell in row)
    return _is_units(row) or (is_prose and not body.known_words(row))


def _name(cell: str) -> str:
    name = cleaned(cell)
    number = plain_number(name) if name.endswith("e0") else None  # a workbook's number
    return " ".join(name.split()) if number is None else number_text(number)


def _has_row_names(rows: Sequence[list[str]], width: int) -> bool:
    """They are words or whole numbers, though R calls a second copy of row 3 "3.1"."""
    first = [cells[0].strip() for cells in rows]
    stems = (cell.partition(".")[0] if cell.partition(".")[0] in first else cell for cell in first)
    plain = sum(cell.isdecimal() or read_number(cell) is None for cell in stems)
    is_wider = any(len(cells) == width and cells[-1].strip() for cells in rows)
    return is_wider and len(set(first)) == len(first) and 2 * plain >= len(first)


def count_footer(rows: Sequence[Row], width: int, separator: str | None) -> int:
    """How many of a table's last rows are remarks, or summaries that cannot be taken for data."""
    filled = [[folded(cell) for cell in cells[:_COLUMNS_JUDGED] if cell.strip()] or [""] for _, cells in rows]
    leads, start, summaries = [cells[0] for cells in filled], len(rows), list[int]()
    while start > max(len(rows) - FOOT_ROWS, 0) and leads.count(lead := leads[at := start - 1]) == 1:
        if not (width > 1 and _is_remark(rows[at][1], filled[:at][-FOOT_ROWS:], width, separator)):
            if not any(each.fullmatch(lead) for each in (_TOTAL, _STATISTIC, _NAME_OR_STATISTIC)):
                break
            summaries.insert(0, at)
        start = at
    if not start or not summaries or _is_number(leads[start - 1]):
        return len(rows) - start
    # A level may be called "average", and a person Max. The footer begins at the first row that is neither.
    usual_gap = rows[start - 1][0] - rows[max(start - 2, 0)][0] or 1
    for at in summaries:
        is_apart = rows[at][0] - rows[start - 1][0] > usual_gap
        if is_apart or not _may_be_data(filled[:start], filled[at], filled[at + 1 :]):
            break
        start = at + 1
    return len(rows) - start


def _may_be_data(above: Sequence[list[str]], row: list[str], below: Sequence[list[str]]) -> bool:
    """The filled cells of each. Numbers are compared from the right, since a summary may lack a name."""

    def numbers(cells: list[str]) -> list[float]:
        return [number for cell in reversed(cells) if (number := read_number(cell)) is not None]

    own, others = numbers(row), [each for each in map(numbers, above) if each]
    if _TOTAL.fullmatch(row[0]):
        return bool(own and others) and len(row) == len(above[-1]) and max(own) < max(map(max, others))
    if _STATISTIC.fullmatch(row[0]):
        return False
    if extreme := {"min": operator.le, "max": operator.ge}.get(row[0]):
        is_paired = any(cells[0] in ("min", "max") for cells in (above[-1], *below))
        return not (is_paired and all(all(map(extreme, own, each)) for each in others))
    leads = {cells[0] for cells in above}
    is_among_names = len(leads) == len(above) >= FOOT_ROWS and row[0].startswith(("average", "median"))
    return not (is_among_names or any(_STATISTIC.fullmatch(cells[0]) for cells in below))


def _is_remark(cells: list[str], above: Sequence[list[str]], width: int, separator: str | None) -> bool:
    """Separators in a sentence split it, perhaps into just as many cells as a row of data has."""
    filled = [folded(cell) for cell in cells if cell.strip()]
    if _is_number(filled[0]):
        return False
    if len(filled) == 1:
        return " " in filled[0] or len(cells) == 1
    if cells[0].strip() in _GAPS:
        return False
    if _REMARK.match(" ".join(filled)):
        return 2 * sum(_REMARK.match(" ".join(row)) is not None for row in above) < len(above)
    known = {cell for row in above for cell in row}
    if not any(map(_is_number, known)) or known.intersection(filled):
        return False
    numbers = sum(map(_is_number, filled))
    return 2 * numbers < len(filled) if len(cells) > width else separator == " " and not numbers
