"""The regularization path: the best weights at each C."""

from collections.abc import Iterator, Sequence
from math import floor, log10
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.explain.analyses.study import Study

PATH_VALUES = 50
_LOWEST_POWER = -12  # of ten, that C can be set to


class Stop(NamedTuple):
    C: float
    weights: Floats  # (classifiers, terms) in the space that is trained, the intercept first


def path_values(study: Study) -> Floats:
    """From where the penalty, of strength 1 / (C·cases), leaves next to nothing of any weight."""
    lowest = max(min(floor(log10(0.5 / study.data.case_count(study.split.train))), -2), _LOWEST_POWER)
    return np.logspace(lowest, max(lowest + 6, 2), PATH_VALUES)


def regularization_path(study: Study) -> Iterator[Stop]:
    fit = None
    for C in path_values(study).tolist():
        fit = study.at("C", C).fit(study.split.train, fit)
        assert fit.optimum is not None
        yield Stop(C, fit.optimum.weights)


def next_to_drop(
    stops: Sequence[Stop], row: int, C: float, weights: Floats
) -> tuple[list[int], float] | None:
    """Of the terms in use in these weights at C, those that a falling C zeroes first, and by which C."""
    for stop in reversed(stops):
        dropped = np.flatnonzero((weights[1:] != 0) & (stop.weights[row, 1:] == 0)) + 1
        if stop.C < C and len(dropped):
            return dropped.tolist(), stop.C
    return None
