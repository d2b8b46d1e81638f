"""Points that coincide on the canvas, counted by class."""

from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints

_MOST = 400  # more counts than this could not be read


class Piles(NamedTuple):
    """The largest first."""

    positions: Floats  # (piles, 2)
    counts: Ints  # (piles, classes)


def piles_of(positions: Floats, labels: Ints, class_count: int) -> Piles | None:
    across = np.sort(positions[:, 0])
    if not (across[1:] == across[:-1]).any():  # which is far quicker to find out
        return None
    order = np.lexsort(positions.T)
    x, y = positions[order, 0], positions[order, 1]
    starts = np.flatnonzero(np.append(True, (x[1:] != x[:-1]) | (y[1:] != y[:-1])))
    sizes = np.diff(starts, append=len(order))
    largest = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes > 1), _MOST)]
    if not len(largest):
        return None
    rows = [order[start : start + size] for start, size in zip(starts[largest], sizes[largest], strict=True)]
    counts = np.array([np.bincount(labels[each], minlength=class_count) for each in rows])
    return Piles(positions[order[starts[largest]]], counts)
