"""A logistic model over every pixel at once.

On a grid, a polynomial Σ cᵢⱼ·yⁱ·xʲ is Vy·c·Vxᵀ, where V holds the powers of the coordinates. That is
two small matrix products instead of a row of terms for each pixel.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.class_map import class_codes
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.multiclass import Scheme, TwoClasses
from logitlab.learn.objective import quiet_overflow
from logitlab.learn.plane import Plane
from logitlab.learn.terms import Terms

_PIXELS_A_BAND = 150_000  # their scores stay in the processor's cache
_SINGLE_PRECISION_SUM = 2_000  # of terms' sizes; up to here a score is right to 0.0005, a tenth of a shade
_LARGEST_EXPONENT = 900  # of 2, in a term's part of a score; thousands of these still add up
# Two classes: a code is the score itself, in 256 even steps. Beyond this score p is within 0.3% of 0 or 1.
_SATURATED = 5.9


@lru_cache(maxsize=8)
def _terms_on(plane: Plane, terms: Terms) -> Floats:
    """On a plane each feature is a + b·x + c·y, so each term is a polynomial: (terms, powers of y × of x)."""
    count, lines = terms.degree + 1, np.vstack([plane.origin, plane.directions])
    polynomials = np.zeros((len(terms), count, count))
    polynomials[:, 0, 0] = 1
    for rows, features in _factors_in_turn(terms):
        lower, (a, b, c) = polynomials[rows], lines[:, features, None, None]
        product = a * lower
        product[:, :, 1:] += b * lower[:, :, :-1]
        product[:, 1:] += c * lower[:, :-1]
        polynomials[rows] = product
    return polynomials.reshape(len(terms), -1)


@lru_cache(maxsize=8)
def _factors_in_turn(terms: Terms) -> list[Ints]:
    """The terms that have a first factor, and those factors; then the same for the second, and so on."""
    return [
        np.array([(term, each[turn]) for term, each in enumerate(terms.monomials) if len(each) > turn]).T
        for turn in range(terms.degree)
    ]


@lru_cache(maxsize=16)
def _powers_over(grid: Grid, count: int) -> tuple[Floats, Floats, Floats]:
    """Of y, (ys, powers); of x, (powers, xs), each divided by its largest size; and those sizes."""
    across = np.vander(grid.xs, count, increasing=True).T
    sizes = np.abs(across).max(axis=1).clip(min=1e-300)
    return np.vander(grid.ys, count, increasing=True), np.divide(across, sizes[:, None], order="C"), sizes


def _factors(grid: Grid, terms: Terms, weights: Floats) -> tuple[Floats, Floats, float]:
    """Matrices whose product is the scores, (classifiers, ys, powers) and (powers, xs), and a bound on it."""
    count = terms.degree + 1
    down, right, sizes = _powers_over(grid, count)
    left = down @ ((weights @ _terms_on(grid.plane, terms)).reshape(-1, count, count) * sizes)
    return left, right, (np.abs(left) @ np.ones(count)).max()


def in_units(terms: Terms, weights: Floats, extents: Floats) -> tuple[Floats, Floats]:
    """Weights for features / units, and those units, in which nothing overflows up to each feature's extent.

    Scores that would overflow all shrink by one factor. Unlike clipping, that keeps their order.
    """
    exponents = np.frexp(extents)[1]
    growth = terms.powers @ exponents
    largest = (np.frexp(weights)[1] + growth).max(where=weights != 0, initial=_LARGEST_EXPONENT)
    return np.ldexp(weights, growth - (largest - _LARGEST_EXPONENT)), np.ldexp(1.0, exponents)


def _finite_factors(grid: Grid, terms: Terms, weights: Floats) -> tuple[Floats, Floats, float]:
    """`_factors` at any zoom. No entry on the right is above 1."""
    with quiet_overflow():
        left, right, largest = _factors(grid, terms, weights)
    if not largest < 2.0**_LARGEST_EXPONENT:
        plane, spans = grid.plane, np.array([np.abs(grid.xs).max() or 1, np.abs(grid.ys).max() or 1])
        weights, units = in_units(terms, weights, np.abs(plane.origin) + spans @ np.abs(plane.directions))
        plane = replace(
            plane, origin=plane.origin / units, directions=spans[:, None] * plane.directions / units
        )
        return _factors(Grid(grid.xs / spans[0], grid.ys / spans[1], plane), terms, weights)
    return left, right, largest


def scores_over(grid: Grid, terms: Terms, weights: Floats) -> Floats:
    left, right, _ = _finite_factors(grid, terms, weights)
    return left @ right


@lru_cache(maxsize=8)
def code_table(scheme: TwoClasses) -> tuple[float, Ints, Floats]:
    """The step in score from code to code, with the threshold in the middle, and what each code shows."""
    step = (_SATURATED + abs(scheme.cut)) / 128
    return step, *scheme.lead(scheme.cut + step * (np.arange(256)[None] - 127.5))


def shading_over(grid: Grid, terms: Terms, weights: Floats, scheme: Scheme) -> Shading:
    left, right, largest = _finite_factors(grid, terms, weights)
    if largest < _SINGLE_PRECISION_SUM:
        left, right = left.astype(np.float32), right.astype(np.float32)
    if not isinstance(scheme, TwoClasses):
        with quiet_overflow():
            return Shading.of_codes(class_codes(left, right, scheme), scheme.class_count)
    step, favourite, lead = code_table(scheme)
    left = left[0] / step
    left[:, 0] += 128 - scheme.cut / step
    codes, height = np.empty((len(grid.ys), len(grid.xs)), np.uint8), 1 + _PIXELS_A_BAND // len(grid.xs)
    for top in range(0, len(codes), height):
        product = left[top : top + height] @ right
        codes[top : top + height] = product.clip(0, 255, out=product)
    return Shading(codes, favourite, lead)
