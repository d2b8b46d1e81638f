"""Choosing a few of many terms or rows to show."""

from functools import lru_cache

import numpy as np

from logitlab.arrays import Floats, Ints, frozen


def largest_first(values: Floats | Ints) -> Ints:
    """Their places, by size without the sign. Equals keep their order."""
    return np.argsort(-np.abs(values), kind="stable")


def heaviest_terms(weights: Floats) -> Ints:
    """All but the intercept, the heaviest first."""
    return largest_first(weights[1:]) + 1


def largest_terms(sizes: Floats, most: int) -> Ints:
    """The intercept and the largest of the other terms, in their own order."""
    return np.append(0, np.sort(heaviest_terms(sizes)[: most - 1]))


def thinned(rows: Ints, most: int) -> Ints:
    """Evenly spaced."""
    return rows[:: -(-len(rows) // most)]


@lru_cache(maxsize=4)
def shuffled(count: int) -> Ints:
    """Always in the same order, so that a picture does not flicker."""
    return frozen(np.random.default_rng(0).permutation(count))
