"""Polynomial terms, and standardizing them."""

from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations_with_replacement
from math import comb
from typing import Self

import numpy as np

from logitlab.arrays import Floats, Ints

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def term_count(feature_count: int, degree: int) -> int:
    """How many monomials there are up to the degree, not counting the constant."""
    return comb(feature_count + degree, degree) - 1


@dataclass(frozen=True)
class Terms:
    """The constant 1, then the monomials up to the degree, in `PolynomialFeatures` order."""

    feature_count: int
    degree: int

    def __len__(self) -> int:
        return term_count(self.feature_count, self.degree) + 1

    @property
    def powers(self) -> Ints:
        """(terms, features): the power of each feature in each term."""
        return _powers(self.feature_count, self.degree)

    @property
    def factors(self) -> Ints:
        """(2, terms): each term but the constant is a feature times an earlier term."""
        return _factors(self.feature_count, self.degree)

    def expand(self, points: Floats) -> Floats:
        """(rows, terms), column by column in memory, since every later sum runs down the columns."""
        count = self.feature_count
        columns = np.empty((len(self), len(points)))
        columns[0], columns[1 : count + 1] = 1, points.T
        # The terms of one degree that start with feature f are f times a tail of the degree before.
        tails, end = list(range(1, count + 1)), count + 1
        for _ in range(1, self.degree):
            last_end = end
            for feature, tail in enumerate(tails):
                tails[feature], end = end, end + last_end - tail
                np.multiply(columns[tail:last_end], columns[feature + 1], out=columns[tails[feature] : end])
        return columns.T

    def name(self, term: int, features: tuple[str, ...]) -> str:
        """Such as `x₁²x₂` or `length²·width`. The constant's name is empty."""
        factors = [
            feature if power == 1 else _grouped(feature) + str(power).translate(_SUPERSCRIPTS)
            for feature, power in zip(features, self.powers[term], strict=True)
            if power
        ]
        return ("" if all(len(feature) <= 2 for feature in features) else "·").join(factors)


def _grouped(name: str) -> str:
    return name if name.replace("_", "").replace(" ", "").isalnum() else f"({name})"


@cache
def _powers(feature_count: int, degree: int) -> Ints:
    powers = np.zeros((term_count(feature_count, degree) + 1, feature_count), dtype=np.int64)
    degrees = (combinations_with_replacement(range(feature_count), count) for count in range(degree + 1))
    for row, factors in zip(powers, chain.from_iterable(degrees), strict=True):
        for feature in factors:
            row[feature] += 1
    return powers


@cache
def _factors(feature_count: int, degree: int) -> Ints:
    degrees = (combinations_with_replacement(range(feature_count), count) for count in range(degree + 1))
    rows = {factors: row for row, factors in enumerate(chain.from_iterable(degrees))}
    return np.array([(factors[0] if factors else 0, rows[factors[1:]]) for factors in rows]).T


@dataclass(frozen=True, eq=False)
class Scaling:
    """(term − mean) / scale. Column 0 is the constant 1, which stays as it is."""

    mean: Floats
    scale: Floats

    @classmethod
    def none(cls, width: int) -> Self:
        return cls(np.zeros(width), np.ones(width))

    @classmethod
    def standardize(cls, columns: Floats) -> Self:
        """Standardize the columns in place, and return how. A constant term becomes 0, with scale 1."""
        terms = columns[:, 1:]
        low, high = terms.min(axis=0), terms.max(axis=0)
        size = np.maximum(-low, high)
        constant = high - low <= 8 * np.finfo(float).eps * size + 1e-280
        mean = np.where(constant, high, terms.mean(axis=0))
        terms -= mean
        # Dividing by the range first keeps the squares of very large terms finite.
        span = np.where(constant, np.inf, high - low)
        terms /= span
        deviation = np.sqrt(np.einsum("ij,ij->j", terms, terms) / len(terms))
        deviation[constant] = span[constant] = 1
        terms /= deviation
        return cls(np.concatenate([[0], mean]), np.concatenate([[1], span * deviation]))

    def to_data_units(self, weights: Floats) -> Floats:
        """The weights, (models, terms), that give the same scores on the unscaled terms."""
        unscaled = weights / self.scale
        unscaled[:, 0] -= unscaled @ self.mean
        return unscaled
