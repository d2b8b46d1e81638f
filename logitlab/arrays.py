"""Names for the kinds of array that the code passes around."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """Lock an array, so that threads and undo history can share it."""
    array.flags.writeable = False
    return array


def mean_over(values: NDArray[Any], cases: Ints | None) -> float:
    """Of one value a row, where a row stands for this many cases. None is one each."""
    if cases is None:
        return float(np.count_nonzero(values) if values.dtype == bool else values.sum()) / len(values)
    return float(values @ cases) / int(cases.sum())
