"""Rows that only sum up other rows, such as a pivot table's subtotals. Their numbers have to prove it."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.data.cells import folded, number_text
from logitlab.data.column import Column

_WORD = re.compile(
    r"(.*\W)?((sub)?totals?|sum|summe|(ins)?gesamt|(gesamt)?ergebnis|all|overall|both|combined)(\W.*)?|"
    r".*(合计|总计|小计|汇总|全部|合計|합계|총계|소계|요약|전체)|계|(mean|average|avg|平均值?|평균):?"
)
_MOST_TEXTS, _MOST_COLUMNS, _MOST_MARGINS = 1_000, 40, 500  # that are looked at
SMALL_SUM = 5  # numbers up to here add up by chance

_Beside = tuple[float, Floats]  # one of a row's numbers, and those of some other rows in its column


def summary_rows(columns: Sequence[Column], lines: Ints) -> Bools:
    columns = columns[:_MOST_COLUMNS]
    worded = {column: rows for column in columns if len(rows := _worded_rows(column))}
    lone = [rows[0] for rows in worded.values() if len(rows) == 1]  # a word that comes again may be a level
    is_plain, found = np.ones(len(lines), bool), np.zeros(len(lines), bool)
    for rows in worded.values():
        is_plain[rows] = False
    for column, rows in worded.items():
        found[rows] |= _are_subtotals(columns, column, rows, is_plain)
    for row in (len(lines) - 1, 0):
        others = ~found
        others[row] = False
        is_apart = row > 1 and lines[row] - lines[row - 1] > lines[row - 1] - lines[row - 2]
        found[row] |= _sums_up_all(list(_numbers_beside(columns, row, others)), row in lone, is_apart)
    return found


def _worded_rows(column: Column) -> Ints:
    codes = [code for code, text in enumerate(column.texts[:_MOST_TEXTS]) if _WORD.fullmatch(folded(text))]
    return np.flatnonzero(np.isin(column.codes, codes)) if codes else np.zeros(0, int)


def _are_subtotals(columns: Sequence[Column], worded: Column, rows: Ints, is_plain: Bools) -> bool:
    """If one of these rows does not add up, their word is a level like any other."""
    summed, edges = list[int](), [-1, *rows, len(is_plain)]
    for above, row, below in zip(edges, edges[1:], edges[2:], strict=False):
        checkpoint()
        spans = (above + 1, row), (row + 1, below)
        runs = (start + np.flatnonzero(is_plain[start:end]) for start, end in spans)
        margins = _rows_alike(columns, worded, row, is_plain) if len(rows) <= _MOST_MARGINS else ()
        adds_up = False
        for group in chain(runs, margins):
            sums = [each for each in _numbers_beside(columns, row, group) if _is_sum(*each)]
            adds_up |= bool(sums)
            if any(map(_is_large, sums)):
                summed.append(len(group))
                break
        if not adds_up:
            return False
    return len(summed) > 1 and 2 * sum(summed) >= int(is_plain.sum())


def _rows_alike(columns: Sequence[Column], worded: Column, row: int, is_plain: Bools) -> Iterator[Ints]:
    """What a margin may sum up: the rows with all its other cells, with one of them, or with any."""
    alike = [
        is_plain & (each.numbers == each.numbers[row] if each.is_numeric else each.codes == each.codes[row])
        for each in columns
        if each is not worded
    ]
    alike = [each for each in alike if np.count_nonzero(each) > 1]
    yield from map(np.flatnonzero, [np.all([is_plain, *alike], axis=0), *alike, is_plain])


def _sums_up_all(numbers: list[_Beside], is_worded: bool, is_apart: bool) -> bool:
    """With a word, one exact sum is enough. Anything else needs two numbers, and all must agree."""
    sums = [each for each in numbers if _is_sum(*each) and len(each[1]) > 1]
    has_enough = len(numbers) > 1 and min(len(values) for _, values in numbers) > 2
    if any(map(_is_large, sums)):
        return is_worded or (has_enough and len(sums) == len(numbers))
    # A point may lie at the mean, but not between the classes 0 and 1.
    is_odd = is_apart or any(0 < number < 1 and np.isin(values, (0, 1)).all() for number, values in numbers)
    is_new = any(number not in values for number, values in numbers)
    return has_enough and (is_worded or is_odd) and is_new and all(_is(np.mean, *each) for each in numbers)


def _is_large(beside: _Beside) -> bool:
    return bool(beside[0] > max(beside[1].max(), SMALL_SUM))


def _numbers_beside(columns: Sequence[Column], row: int, rows: Ints | Bools) -> Iterator[_Beside]:
    for column in columns:
        if np.isfinite(number := column.numbers[row]):
            values = column.numbers[rows]
            if len(values := values[np.isfinite(values)]):
                yield float(number), values


def _is_sum(number: float, values: Floats) -> bool:
    return bool(number >= values.max()) and _is(np.sum, number, values)


def _is(statistic: Callable[[Floats], float], number: float, values: Floats) -> bool:
    """To as many decimals as it has."""
    with np.errstate(over="ignore", invalid="ignore"):
        exact = float(statistic(values))
    decimals = 15 if "e" in (text := number_text(number)) else len(text.partition(".")[2])
    return abs(number - exact) <= 0.5 * 10.0**-decimals + 1e-9 * abs(number)
