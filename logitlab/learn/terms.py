"""Polynomial terms, and standardizing them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, product
from math import comb, prod
from typing import Self

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.built_in_names import shown
from logitlab.predictors import Predictors

Monomial = tuple[int, ...]  # the features or predictors that are multiplied, in rising order
NamedTerm = tuple[str, ...]  # the same as a user chooses it, by the predictors' names

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def term_count(predictors: Predictors, degree: int, chosen: tuple[NamedTerm, ...] | None = None) -> int:
    """Not counting the constant. It is quick however many there are."""
    if chosen is not None:
        widths = dict(zip(predictors.names, map(len, predictors.columns), strict=True))
        return sum(prod(widths[name] for name in term) for term in chosen)
    if all(each.has_powers for each in predictors):
        return comb(len(predictors) + degree, degree) - 1
    by_degree = [1] + [0] * degree
    for each, columns in zip(predictors, predictors.columns, strict=True):
        with_it = [own + len(columns) * lower for own, lower in zip(by_degree, [0, *by_degree], strict=False)]
        by_degree = list(accumulate(by_degree)) if each.has_powers else with_it
    return sum(by_degree) - 1


def products_up_to(degree: int, has_powers: list[bool]) -> Iterator[Monomial]:
    """In `PolynomialFeatures` order."""
    products: list[Monomial] = [()]
    for _ in range(degree):
        lower, products = products, []
        for each in lower:
            for factor in range(each[-1] + (not has_powers[each[-1]]) if each else 0, len(has_powers)):
                products.append((*each, factor))
                yield products[-1]


def written(factors: list[tuple[str, int]], joint: str = "·") -> str:
    """Names, each with its power."""
    return joint.join(
        name if power == 1 else _grouped(name) + str(power).translate(_SUPERSCRIPTS)
        for name, power in factors
    )


def term_text(term: NamedTerm) -> str:
    """As the user reads it."""
    return written([(shown(name), term.count(name)) for name in dict.fromkeys(term)])


@lru_cache(maxsize=64)
def terms_of(predictors: Predictors, degree: int, chosen: tuple[NamedTerm, ...] | None = None) -> "Terms":
    """The chosen terms, or else all up to the degree. A categorical predictor stands for its levels."""
    count, has_powers = len(predictors.features), [each.has_powers for each in predictors]
    if chosen is None and (degree == 1 or all(has_powers)):
        return Terms(count, degree)
    if chosen is None:
        products = list(products_up_to(degree, has_powers))
    else:
        products = [tuple(sorted(map(predictors.names.index, term))) for term in chosen]
    monomials = tuple(each for term in products for each in product(*(predictors.columns[at] for at in term)))
    return Terms(count, max(map(len, monomials)), monomials)


@dataclass(frozen=True)
class Terms:
    """The constant 1, then some monomials: those that are listed, or else all up to the degree."""

    feature_count: int
    degree: int
    listed: tuple[Monomial, ...] | None = None

    def __len__(self) -> int:
        return len(self.monomials)

    @cached_property
    def monomials(self) -> tuple[Monomial, ...]:
        return ((), *(self.listed or products_up_to(self.degree, [True] * self.feature_count)))

    @cached_property
    def powers(self) -> Ints:
        """(terms, features): the power of each feature in each term."""
        powers = np.zeros((len(self), self.feature_count), dtype=np.int64)
        for row, monomial in zip(powers, self.monomials, strict=True):
            for feature in monomial:
                row[feature] += 1
        return powers

    @cached_property
    def linear(self) -> Ints:
        """The terms that are just one feature."""
        return np.flatnonzero([len(monomial) == 1 for monomial in self.monomials])

    def expand(self, points: Floats) -> Floats:
        """(rows, terms), column by column in memory, since every later sum runs down the columns."""
        count = self.feature_count
        columns = np.empty((len(self), len(points)))
        columns[0] = 1
        if self.listed:
            features = np.ascontiguousarray(points.T)
            for column, (first, *others) in zip(columns[1:], self.listed, strict=True):
                column[:] = features[first]
                for feature in others:
                    column *= features[feature]
            return columns.T
        columns[1 : count + 1] = points.T
        # The terms of one degree that start with feature f are f times a tail of the degree before.
        tails, end = list(range(1, count + 1)), count + 1
        for _ in range(1, self.degree):
            last_end = end
            for feature, tail in enumerate(tails):
                tails[feature], end = end, end + last_end - tail
                np.multiply(columns[tail:last_end], columns[feature + 1], out=columns[tails[feature] : end])
        return columns.T

    def carried_over(self, weights: Floats, old: "Terms") -> Floats:
        """Weights (rows, old terms) stay with their terms, and new terms get zero."""
        places = {monomial: at for at, monomial in enumerate(old.monomials)}
        padded = np.column_stack([weights, np.zeros(len(weights))])
        return padded[:, [places.get(monomial, -1) for monomial in self.monomials]]

    def name(self, term: int, features: tuple[str, ...], write: Callable[[str], str] = str) -> str:
        """Such as `x₁²x₂` or `length²·width`. The constant's name is empty."""
        monomial, is_short = self.monomials[term], max(map(len, features)) <= 2
        factors = [(write(features[feature]), monomial.count(feature)) for feature in dict.fromkeys(monomial)]
        return written(factors, "" if is_short else "·")


def _grouped(name: str) -> str:
    return name if name.replace("_", "").replace(" ", "").isalnum() else f"({name})"


@dataclass(frozen=True, eq=False)
class Scaling:
    """(term − mean) / scale. Column 0 is the constant 1, which stays as it is."""

    mean: Floats
    scale: Floats

    @classmethod
    def none(cls, width: int) -> Self:
        return cls(np.zeros(width), np.ones(width))

    @classmethod
    def standardize(cls, columns: Floats, cases: Ints | None = None) -> Self:
        """Standardize the columns in place, and return how. A constant term becomes 0, with scale 1."""
        terms = columns[:, 1:]
        low, high = terms.min(axis=0), terms.max(axis=0)
        size = np.maximum(-low, high)
        constant = high - low <= 8 * np.finfo(float).eps * size + 1e-280
        shares = None if cases is None else cases / cases.sum()
        mean = np.where(constant, high, terms.mean(axis=0) if shares is None else shares @ terms)
        terms -= mean
        # Dividing by the range first keeps the squares of very large terms finite.
        span = np.where(constant, np.inf, high - low)
        terms /= span
        if shares is None:
            deviation = np.sqrt(np.einsum("ij,ij->j", terms, terms) / len(terms))
        else:
            deviation = np.sqrt(np.einsum("i,ij,ij->j", shares, terms, terms))
        deviation[constant] = span[constant] = 1
        terms /= deviation
        return cls(np.concatenate([[0], mean]), np.concatenate([[1], span * deviation]))

    def to_data_units(self, weights: Floats) -> Floats:
        """The weights, (models, terms), that give the same scores on the unscaled terms."""
        unscaled = weights / self.scale
        unscaled[:, 0] -= unscaled @ self.mean
        return unscaled
