"""The loss's derivatives from the margins. A step moves those along a line, so trying it needs no X.

A margin's pull is how fast the loss falls as it grows: the row's share times the rival's probability.
`Objective.gradient` gives the same gradient, but would work the margins out again at each step.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.objective import BinaryObjective, Objective, SoftmaxObjective

# For some pairs of classes and some rows: the row's share times both classes' probabilities.
Curvatures = Callable[[slice, slice], Floats]

_ONE = np.array(1.0)
_LEAST_OWN = 1e-4  # probability; a row that is more wrong pulls with no curvature, and would make steps wild


class _TwoClasses:
    def __init__(self, objective: BinaryObjective) -> None:
        self._X, self._shares, self._signs = objective.X, objective.shares, -objective.signs

    def pulls(self, margins: Floats) -> Floats:
        odds: Floats = np.exp(margins)
        odds += _ONE
        return np.divide(self._shares, odds, odds)

    def gradient(self, pulls: Floats) -> Floats:
        gradient: Floats = (pulls * self._signs).dot(self._X)
        return gradient

    def curvatures(self, pulls: Floats) -> Curvatures:
        curvatures = pulls * np.maximum(_ONE - pulls / self._shares, _LEAST_OWN)
        return lambda pairs, rows: curvatures[None, rows]


class _ManyClasses:
    def __init__(self, objective: SoftmaxObjective) -> None:
        self._X, self._shares, self._own = objective.X, objective.shares, objective.own
        self._pairs = pairs_of(objective.blocks)

    def pulls(self, margins: Floats) -> Floats:
        odds: Floats = np.negative(margins)
        np.exp(odds, odds)
        odds *= self._shares / np.add.reduce(odds)
        odds.ravel()[self._own] = 0
        return odds

    def gradient(self, pulls: Floats) -> Floats:
        errors = pulls.copy()
        errors.ravel()[self._own] = -np.add.reduce(pulls)
        gradient: Floats = errors.dot(self._X).ravel()
        return gradient

    def curvatures(self, pulls: Floats) -> Curvatures:
        weighted, (first, second) = pulls.copy(), self._pairs
        weighted.ravel()[self._own] = np.maximum(
            self._shares - np.add.reduce(pulls), _LEAST_OWN * self._shares
        )
        P = weighted / self._shares
        return lambda pairs, rows: weighted[first[pairs], rows] * P[second[pairs], rows]


Loss = _TwoClasses | _ManyClasses


def loss_of(objective: Objective) -> Loss:
    if isinstance(objective, BinaryObjective):
        return _TwoClasses(objective)
    assert isinstance(objective, SoftmaxObjective)
    return _ManyClasses(objective)


@cache
def pairs_of(classes: int) -> tuple[Ints, ...]:
    return np.triu_indices(classes, 1)
