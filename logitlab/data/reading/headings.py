"""Groups whose name is written only in their first row, as by a pivot table or merged cells saved as text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from logitlab.arrays import Ints
from logitlab.data.column import Column
from logitlab.limits import MAX_LEVELS


def filled_down(columns: Sequence[Column]) -> Iterator[Column]:
    """Those of the first columns that hold such names, with each name in all the rows of its group."""
    outer = np.zeros(1, int)  # where the groups of the column before begin
    for column in columns:
        starts = np.flatnonzero(~column.missing)
        if not _names_groups(column, starts, outer):
            return
        source, outer = starts.repeat(np.diff(starts, append=len(column))), starts
        yield replace(column, numbers=column.numbers[source], codes=column.codes[source])


def _names_groups(column: Column, starts: Ints, outer: Ints) -> bool:
    if not 2 <= len(starts) <= len(column) * 0.6 or not np.isin(outer, starts).all():
        return False
    # Or a measurement that is often missing would be made up.
    if column.is_numeric and np.ptp(np.diff(starts, append=len(column))):
        return False
    places = np.column_stack([outer.searchsorted(starts, "right"), column.values.indices[starts]])
    return len(column.values) <= MAX_LEVELS and len(np.unique(places, axis=0)) == len(starts)
