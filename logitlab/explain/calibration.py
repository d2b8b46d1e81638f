"""Whether probabilities mean what they say: of the cases that are given 70%, are 70% of that class?"""

from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints, mean_over
from logitlab.explain.confusion import Outcomes, bins_of
from logitlab.explain.uncertainty import accuracy_interval

CALIBRATION_BINS = 10


class Calibration(NamedTuple):
    """Of one class against the rest. The arrays have an entry for each bin that is not empty."""

    cases: Ints
    predicted: Floats  # the mean probability
    observed: Floats  # the share that is of the class
    intervals: Floats  # (bins, 2): Wilson's 95% interval of that share
    mean_probability: float
    brier: float  # the mean squared difference between the probability and the 0 or 1 that happened


def calibration(outcomes: Outcomes, place: int) -> Calibration | None:
    """None for a model without probabilities."""
    if outcomes.probabilities is None:
        return None
    p, happened, cases = outcomes.probabilities[place], outcomes.actual == place, outcomes.cases
    bins, weights = bins_of(p, CALIBRATION_BINS), np.ones(len(p)) if cases is None else cases
    filled = np.flatnonzero(np.bincount(bins))
    sizes, expected, found = (np.bincount(bins, weights * each)[filled] for each in (1, p, happened))
    counts, observed = sizes.astype(np.int64), found / sizes
    intervals = np.array(list(map(accuracy_interval, observed.tolist(), counts.tolist())))
    brier = mean_over((p - happened) ** 2, cases)
    return Calibration(counts, expected / sizes, observed, intervals, mean_over(p, cases), brier)
