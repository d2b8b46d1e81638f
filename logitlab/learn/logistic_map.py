"""A logistic model over every pixel at once.

On a grid, a polynomial Σ cᵢⱼ·yⁱ·xʲ is Vy·c·Vxᵀ, where V holds the powers of the coordinates. That is
two small matrix products instead of a row of terms for each pixel.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.multiclass import Scheme, TwoClasses
from logitlab.learn.objective import quiet_overflow
from logitlab.learn.plane import Plane
from logitlab.learn.terms import Terms

# A band of this many scores stays in the processor's cache, but too few pixels are not worth a call.
_BAND_ENTRIES, _FEWEST_PIXELS, _MOST_PIXELS = 150_000, 8_000, 50_000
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


def _factors(grid: Grid, terms: Terms, weights: Floats) -> tuple[Floats, Floats]:
    """Matrices whose product is the scores: (classifiers, ys, powers) and (powers, xs)."""
    count = terms.degree + 1
    coefficients = (weights @ _terms_on(grid.plane, terms)).reshape(-1, count, count)
    left = np.vander(grid.ys, count, increasing=True) @ coefficients
    right = np.ascontiguousarray(np.vander(grid.xs, count, increasing=True).T)
    return left, right


def in_units(terms: Terms, weights: Floats, reach: Floats) -> tuple[Floats, Floats]:
    """Weights for features / units, and those units, in which nothing overflows up to each feature's reach.

    Scores that would overflow all shrink by one factor. Unlike clipping, that keeps their order.
    """
    exponents = np.frexp(reach)[1]
    growth = terms.powers @ exponents
    largest = (np.frexp(weights)[1] + growth).max(where=weights != 0, initial=_LARGEST_EXPONENT)
    return np.ldexp(weights, growth - (largest - _LARGEST_EXPONENT)), np.ldexp(1.0, exponents)


def _finite_factors(grid: Grid, terms: Terms, weights: Floats) -> tuple[Floats, Floats, float]:
    """`_factors` at any zoom, with no entry above 1 on the right, and a bound on the scores."""
    with quiet_overflow():
        left, right = _factors(grid, terms, weights)
        sizes = np.abs(right).max(axis=1).clip(min=1e-300)
        left, right = left * sizes, right / sizes[:, None]
        largest = np.abs(left).sum(axis=2).max()
    if not largest < 2.0**_LARGEST_EXPONENT:
        plane, spans = grid.plane, np.array([np.abs(grid.xs).max() or 1, np.abs(grid.ys).max() or 1])
        weights, units = in_units(terms, weights, np.abs(plane.origin) + spans @ np.abs(plane.directions))
        plane = replace(
            plane, origin=plane.origin / units, directions=spans[:, None] * plane.directions / units
        )
        left, right = _factors(Grid(grid.xs / spans[0], grid.ys / spans[1], plane), terms, weights)
        largest = np.abs(left).sum(axis=2).max()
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
    shape = (len(grid.ys), len(grid.xs))
    height = 1 + min(max(_BAND_ENTRIES // len(weights), _FEWEST_PIXELS), _MOST_PIXELS) // shape[1]
    bands = [slice(top, top + height) for top in range(0, shape[0], height)]
    left, right, largest = _finite_factors(grid, terms, weights)
    if largest < _SINGLE_PRECISION_SUM:
        left, right = left.astype(np.float32), right.astype(np.float32)
    if isinstance(scheme, TwoClasses):
        step, favourite, lead = code_table(scheme)
        left = left[0] / step
        left[:, 0] += 128 - scheme.cut / step
        narrow_codes = np.empty(shape, dtype=np.uint8)
        for band in bands:
            product = left[band] @ right
            narrow_codes[band] = product.clip(0, 255, out=product)
        return Shading(narrow_codes, favourite, lead)
    codes = np.empty(shape, dtype=np.uint16)
    with quiet_overflow():
        for band in bands:
            checkpoint()
            scores = left[:, band].reshape(-1, len(right)) @ right  # one product is quicker than one a class
            codes[band] = Shading.encode(*scheme.lead(scores.reshape(len(left), -1, shape[1])))
    return Shading.of_codes(codes, scheme.class_count)
