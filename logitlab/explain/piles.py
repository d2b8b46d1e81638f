"""Points that coincide on the canvas, counted by class."""

from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.data.dataset import Dataset

_MOST = 400  # more counts than this could not be read


class Piles(NamedTuple):
    """The largest first."""

    positions: Floats  # (piles, 2)
    counts: Ints  # (piles, classes)
    places: int  # how many there are with any point


def piles_of(positions: Floats, data: Dataset) -> Piles | None:
    """A point that stands for several cases is a pile by itself."""
    across = np.sort(positions[:, 0])
    if not len(data) or (data.cases is None and not (across[1:] == across[:-1]).any()):  # which is quick
        return None
    order = np.lexsort(positions.T)
    x, y = positions[order, 0], positions[order, 1]
    starts = np.flatnonzero(np.append(True, (x[1:] != x[:-1]) | (y[1:] != y[:-1])))
    ends = np.append(starts[1:], len(order))
    sizes = ends - starts if data.cases is None else np.add.reduceat(data.cases[order], starts)
    largest = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes > 1), _MOST)]
    if not len(largest):
        return None
    counts = np.array([data.counts_among(order[starts[pile] : ends[pile]]) for pile in largest])
    return Piles(positions[order[starts[largest]]], counts, len(starts))
