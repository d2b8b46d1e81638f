"""Rows that only sum up other rows, such as a pivot table's subtotals. Their numbers have to prove it."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.data.cells import folded, number_text
from logitlab.data.column import Column

_WORD = re.compile(
    r"(.*\W)?((sub)?totals?|sum|summe|(ins)?gesamt|(gesamt)?ergebnis|all|overall|both|combined)(\W.*)?|"
    r".*(合计|总计|小计|汇总|全部|合計|합계|총계|소계|요약|전체)|계|(mean|average|avg|平均值?|평균):?"
)
_MOST_TEXTS, _MOST_COLUMNS = 1_000, 40  # that are looked at
_SMALL = 5
_MISCOUNTED = 0.05  # as a share of a grand total that is called one

_Beside = tuple[float, Floats]  # one of a row's numbers, and those of some other rows in its column


def summary_rows(columns: Sequence[Column], lines: Ints) -> Bools:
    columns = columns[:_MOST_COLUMNS]
    worded = {column: rows for column in columns if len(rows := _worded_rows(column))}
    is_plain, found = np.ones(len(lines), bool), np.zeros(len(lines), bool)
    for rows in worded.values():
        is_plain[rows] = False
    for column, rows in worded.items():
        found[rows] |= _are_subtotals(columns, column, rows, is_plain)
    for row in (len(lines) - 1, 0):
        others = ~found
        others[row] = False
        is_apart = row > 1 and lines[row] - lines[row - 1] > lines[row - 1] - lines[row - 2]
        found[row] |= _sums_up_all(list(_numbers_beside(columns, row, others)), not is_plain[row], is_apart)
    return found


def _worded_rows(column: Column) -> Ints:
    codes = [code for code, text in enumerate(column.texts[:_MOST_TEXTS]) if _WORD.fullmatch(folded(text))]
    return np.flatnonzero(np.isin(column.codes, codes)) if codes else np.zeros(0, int)


def _are_subtotals(columns: Sequence[Column], worded: Column, rows: Ints, is_plain: Bools) -> bool:
    """If one of these rows does not add up, their word is a level like any other."""
    summed = 0
    for above, row in zip([-1, *rows], rows, strict=False):
        for group in _groups(columns, worded, row, above, is_plain):
            # A number that the whole group shares only names the group.
            numbers = [each for each in _numbers_beside(columns, row, group) if (each[1] != each[0]).any()]
            if 2 * sum(_is_sum(*each) for each in numbers) > len(numbers) or (len(group), numbers) == (1, []):
                summed += len(group) * _has_a_large_one(numbers)
                break
        else:
            return False
    return len(rows) > 1 and 2 * summed >= max(int(is_plain.sum()), 4)


def _groups(
    columns: Sequence[Column], worded: Column, row: int, above: int, is_plain: Bools
) -> Iterator[Ints]:
    """What a row may sum up: the rows since the last like it, all, or those with its other cells."""
    checkpoint()
    yield above + 1 + np.flatnonzero(is_plain[above + 1 : row])
    yield np.flatnonzero(is_plain)
    alike = [
        is_plain & (each.numbers == each.numbers[row] if each.is_numeric else each.codes == each.codes[row])
        for each in columns
        if each is not worded
    ]
    if alike := [each for each in alike if np.count_nonzero(each) > 1]:
        yield from map(np.flatnonzero, [np.all(alike, axis=0), *alike])


def _sums_up_all(numbers: list[_Beside], is_worded: bool, is_apart: bool) -> bool:
    """With a word, most of its numbers must agree. Without one, all must, and there must be two."""
    is_large, is_mean = _has_a_large_one(numbers), any(_is_mean(*each) for each in numbers)
    if is_worded:
        agreeing = sum(_is_sum(*each, _MISCOUNTED) or _is_mean(*each) for each in numbers)
        return 2 * agreeing > len(numbers) and (is_large or is_mean)
    if len(numbers) < 2 or min(len(values) for _, values in numbers) < 3:
        return False
    if is_large:
        return all(_is_sum(*each) for each in numbers)
    # A point may lie at the mean, but not between the classes 0 and 1.
    is_odd = is_apart or any(0 < number < 1 and np.isin(values, (0, 1)).all() for number, values in numbers)
    return is_odd and is_mean and all(_is(np.mean, *each) for each in numbers)


def _has_a_large_one(numbers: list[_Beside]) -> bool:
    """Small numbers add up by chance."""
    return any(number > max(values.max(), _SMALL) for number, values in numbers)


def _numbers_beside(columns: Sequence[Column], row: int, rows: Ints | Bools) -> Iterator[_Beside]:
    for column in columns:
        if np.isfinite(number := column.numbers[row]):
            values = column.numbers[rows]
            if len(values := values[np.isfinite(values)]):
                yield float(number), values


def _is_sum(number: float, values: Floats, share: float = 1e-9) -> bool:
    return len(values) > 1 and number >= values.max() and _is(np.sum, number, values, share)


def _is_mean(number: float, values: Floats) -> bool:
    """A whole number is too easily so by chance."""
    return not number.is_integer() and _is(np.mean, number, values)


def _is(statistic: Callable[[Floats], float], number: float, values: Floats, share: float = 1e-9) -> bool:
    """To as many decimals as it has."""
    with np.errstate(over="ignore", invalid="ignore"):
        exact = float(statistic(values))
    decimals = 15 if "e" in (text := number_text(number)) else len(text.partition(".")[2])
    return abs(number - exact) <= 0.5 * 10.0**-decimals + share * abs(number)
