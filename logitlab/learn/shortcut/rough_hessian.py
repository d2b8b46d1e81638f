"""The loss's Hessian, from the rows that matter most. An error in it costs steps, but moves no optimum.

Each pair of classes adds Xᵀ·diag(curvatures)·X along the difference of their weights, and only the rows
near their own boundary have much curvature.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint, chunks
from logitlab.learn.objective import Objective, gram
from logitlab.learn.shortcut.margins import Curvatures, pairs_of

ROWS_A_TERM = 12  # in a first sample
_FEW_TERMS, _CHUNK_ENTRIES = 16, 90_000
_SAMPLING_A_ROW, _SAMPLING = 500, 1e6  # what it costs, in multiplications
_SMALL_BLOCK = 40
_ALL, _PROBES = slice(None), 8


def sample(importance: Floats, wanted: float) -> tuple[Ints, Floats]:
    """Up to about this many rows, and the chance that each had, in proportion to its importance."""
    chances = importance + 1e-200
    for _ in range(3):  # what the certain rows cannot use goes to the others
        chances *= wanted / chances.sum()
        np.minimum(chances, 1, out=chances)
    passed = chances.cumsum().astype(np.int32)
    rows = np.flatnonzero(passed != np.append(0, passed[:-1]))
    return rows, chances[rows]


def is_sampled(rows: int, terms: int, rows_a_term: float) -> bool:
    wanted = rows_a_term * terms
    return 2 * wanted < rows and terms**2 * (rows - wanted) > _SAMPLING_A_ROW * rows + _SAMPLING


def grams(
    objective: Objective,
    X: Floats,
    curvatures: Curvatures,
    rows_a_term: float,
    terms: Ints | None = None,
    last_root: Floats | None = None,
) -> Floats:
    """(pairs, terms, terms). At a high degree a few far rows outweigh all others, so leverage counts too."""
    width = X.shape[1] if terms is None else len(terms)
    pairs = len(_differences(objective.blocks))
    if is_sampled(len(X), width, rows_a_term):
        found = []
        for pair, leverage in enumerate(_leverages(objective, X, last_root, pairs)):
            each = curvatures(slice(pair, pair + 1), _ALL)[0]
            rows, chances = sample(each * leverage, rows_a_term * max(width, len(X) / width / 4))
            columns = X.T.take(rows, axis=1) if terms is None else X.T[terms[:, None], rows]
            found.append(gram(columns.T, each[rows] / chances))
        return np.array(found)
    if pairs == 1:
        return gram(X, curvatures(_ALL, _ALL)[0], terms)[None]
    columns = X.T if terms is None else X.T.take(terms, axis=0)
    if width > max(_FEW_TERMS, pairs):
        return np.array([gram(columns.T, curvatures(slice(at, at + 1), _ALL)[0]) for at in range(pairs)])
    if 2 * pairs < width + 1:
        total = np.zeros((pairs * width, width))
        for some in chunks(len(X), _CHUNK_ENTRIES // len(total)):
            part = columns[:, some]
            total += (curvatures(_ALL, some)[:, None] * part).reshape(len(total), -1) @ part.T
        return total.reshape(pairs, width, width)
    (first, second), places = _triangle(width)  # with many pairs, they share the products of the terms
    total = np.zeros((pairs, len(first)))
    for some in chunks(len(X), _CHUNK_ENTRIES // 2 // max(total.shape)):
        products = columns[first, some]
        products *= columns[second, some]
        total += curvatures(_ALL, some) @ products.T
    return total.take(places, axis=1)


@cache
def _triangle(width: int) -> tuple[tuple[Ints, ...], Ints]:
    """The entries that a symmetric matrix needs, and which of them each of its entries is."""
    upper, places = np.triu_indices(width), np.empty((width, width), np.intp)
    places[upper] = places.T[upper] = np.arange(len(upper[0]))
    return upper, places


def _leverages(objective: Objective, X: Floats, last_root: Floats | None, pairs: int) -> Iterator[Floats]:
    """For each pair, xᵀ·Hessian⁻¹·x of each row, guessed from a few random steps. Failing that, xᵀx."""
    if last_root is None:
        yield from repeat(objective.row_sizes, pairs)
        return
    steps = (probes(_PROBES, len(last_root)) @ last_root).reshape(_PROBES, -1, X.shape[1])
    for difference in _differences(objective.blocks):
        checkpoint()
        moves = (difference @ steps) @ X.T
        yield np.einsum("ij,ij->j", moves, moves)


@lru_cache(maxsize=8)
def probes(count: int, length: int) -> Floats:
    """Random vectors, the same each time."""
    return np.random.default_rng(0).normal(size=(count, length))


@cache
def contrasts(classes: int) -> Floats:
    """(classes, classes − 1): orthonormal, and each sums to 0. What all classes share changes nothing."""
    return np.linalg.svd(np.eye(classes) - 1 / classes)[0][:, :-1].copy()


@cache
def _differences(blocks: int) -> Floats:
    """(pairs, contrasts): how each contrast moves each pair's margin."""
    first, second = pairs_of(blocks)
    return contrasts(blocks)[first] - contrasts(blocks)[second] if blocks > 1 else np.ones((1, 1))


def assembled(by_pair: Floats, blocks: int) -> Floats:
    """The Hessian, with a block for each two contrasts."""
    differences = _differences(blocks).T
    if blocks == 1:
        return np.asarray(by_pair[0])
    hessian: Floats = (differences[:, None, None] * differences) @ by_pair.swapaxes(0, 1)
    return hessian.reshape(-1, len(differences) * by_pair.shape[1])


def inverse_root(matrix: Floats) -> Floats:
    """R with RᵀR = matrix⁻¹, by halves. numpy's inverse is slower, and SciPy is slow to import."""
    if len(matrix) <= _SMALL_BLOCK:
        return np.linalg.inv(np.linalg.cholesky(matrix))
    checkpoint()
    half, root = len(matrix) // 2, np.zeros_like(matrix)
    root[:half, :half] = first = inverse_root(matrix[:half, :half])
    below = matrix[half:, :half] @ first.T
    root[half:, half:] = second = inverse_root(matrix[half:, half:] - below @ below.T)
    root[half:, :half] = -second @ (below @ first)
    return root
