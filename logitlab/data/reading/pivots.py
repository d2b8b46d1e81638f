"""Pivot tables in Excel's outline or compact form, where a group's first row holds its sums and no word."""

from collections.abc import Sequence

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.data.cells import folded
from logitlab.data.column import Column
from logitlab.data.grouping import holds_counts
from logitlab.data.reading.summaries import SMALL_SUM
from logitlab.errors import input_error
from logitlab.limits import MAX_CASES
from logitlab.messages import tr_later

_MOST_ROWS, _MOST_COLUMNS, _MOST_LEVELS = 10_000, 40, 3  # a pivot table is small
_ROW_LABELS = ("row labels", "行标签", "행 레이블", "zeilenbeschriftungen")  # untranslated


def heading_rows(columns: Sequence[Column], lines: Ints, names_are_filled: bool) -> Bools:
    """The rows that head a group with its sums. Refused if the groups' names would go with them."""
    if len(lines) > _MOST_ROWS or len(columns) > _MOST_COLUMNS:
        return np.zeros(len(lines), bool)
    counts = list(filter(_may_be_summed, columns[1:]))
    looks_pivoted = columns[0].missing.any() or names_are_filled or folded(columns[0].name) in _ROW_LABELS
    if len(counts) < (1 if looks_pivoted else 2):  # one short column may add up by chance
        return np.zeros(len(lines), bool)
    fields = [each for each in columns[1:] if each.texts]
    numbers = np.nan_to_num([each.numbers for each in counts])
    for levels in range(1, _MOST_LEVELS + 1):
        rows = _groups(numbers.sum(axis=0), levels)
        if _add_up(numbers, rows, levels) and all(each.missing[rows].all() for each in fields):
            if levels == 1 and names_are_filled:
                return np.isin(np.arange(len(lines)), rows)
            message = tr_later(
                "Row {row} is the sum of the rows below it, as in a pivot table, "
                "so show that table in tabular form, with a column for each field."
            )
            raise input_error(message, row=lines[0])
    return np.zeros(len(lines), bool)


def _may_be_summed(column: Column) -> bool:
    """Whole numbers from the first row on. A column of means is not looked at."""
    return holds_counts(column) and not (column.missing[0] or np.any(column.numbers > MAX_CASES))


def _groups(values: Floats, levels: int) -> Ints:
    """Where each would begin, if each level below a heading adds up to it once."""
    running, starts = values.cumsum(), [0]
    while starts[-1] < len(values):
        at = starts[-1]
        starts.append(int(running.searchsorted(running[at] + levels * values[at], "right")))
    return np.array(starts[:-1])


def _add_up(numbers: Floats, starts: Ints, levels: int) -> bool:
    headings, below = numbers[:, starts], numbers.copy()
    below[:, starts] = 0
    are_telling = (headings > SMALL_SUM) & (np.add.reduceat(below > 0, starts, axis=1) > levels)
    are_sums = np.add.reduceat(below, starts, axis=1) == levels * headings
    return bool(are_sums.all() and np.count_nonzero(are_telling.any(axis=0)) > 1)
