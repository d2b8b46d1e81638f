"""The one function that every optimizer minimizes, with its derivatives.

    mean log loss + (r·‖w‖₁ + (1 − r)·½‖w‖²) / (C·n)

X is (rows, terms), and its first column is the constant 1. A weight vector w is flat: one entry a
term for two classes, and one such block a class for softmax. Where a score is huge, exp overflows to
infinity and the formulas still give the exact limit, so callers run them under `quiet_overflow`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from itertools import combinations
from typing import Self

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint, chunks

_ONE = np.array(1.0)  # numpy adds this faster than a Python float, which counts in a million-step loop
_CHUNK_ENTRIES, _CHUNK_ROWS = 60_000, 8_192


def quiet_overflow() -> np.errstate:
    return np.errstate(over="ignore", invalid="ignore")


def sigmoid(z: Floats) -> Floats:
    with quiet_overflow():
        probabilities: Floats = 1 / (1 + np.exp(-z))
    return probabilities


def log_sigmoid(z: Floats) -> Floats:
    """log σ(z), exact at any score: log(σ(z)) itself is −∞ once σ(z) rounds to 0."""
    return np.minimum(z, 0) - np.log1p(np.exp(-np.abs(z)))


def log_softmax(scores: Floats) -> Floats:
    """Log probabilities from scores, (classes, rows)."""
    shifted = scores - scores.max(axis=0)
    exact: Floats = shifted - np.log(np.exp(shifted).sum(axis=0))
    return exact


def softmax(scores: Floats) -> Floats:
    shares: Floats = scores - scores.max(axis=0)
    np.exp(shares, out=shares)
    shares /= shares.sum(axis=0)
    return shares


def triangle_of(X: Floats) -> Floats:
    """R of X = QR: few rows, yet ‖R·v‖ = ‖X·v‖ for every v. XᵀX would lose half the digits."""
    triangle = X[:0]
    for rows in chunks(len(X), _CHUNK_ROWS):
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, X[rows]]), "r"))
    return triangle


def solved(matrix: Floats, right: Floats) -> Floats:
    try:
        return np.linalg.solve(matrix, right)
    except np.linalg.LinAlgError:  # rounding can cancel a Hessian's damping exactly
        return np.linalg.solve(matrix + np.diag(1e-8 * np.abs(matrix.diagonal()) + 1e-100), right)


def gram(X: Floats, row_weights: Floats, terms: Ints | None = None) -> Floats:
    """Xᵀ·diag(row_weights)·X, of all terms or of some. As AᵀA, it takes half the work."""
    if len(X) > _rows_at_a_time(width := X.shape[1] if terms is None else len(terms)):
        total = np.zeros((width, width))
        for rows in chunks(len(X), _rows_at_a_time(width)):
            total += gram(X[rows], row_weights[rows], terms)
        return total
    scaled = (X.T if terms is None else X.T[terms]) * np.sqrt(row_weights)
    product: Floats = scaled.dot(scaled.T)
    return product


def _rows_at_a_time(width: int) -> int:
    return max(1024, _CHUNK_ENTRIES // max(width, 1))


class Differentiable(ABC):
    """A mean loss and a penalty, with their gradient: all that most optimizers ask for.

    `shares` weigh the rows in the mean and sum to 1; `l1` and `l2` are each weight's penalty strength.
    """

    is_convex = True
    # Faster is often safe, but then the first few steps do all the moving and there is little to watch.
    watchable_rate, watchable_move = 0.3, 0.05

    def __init__(self, X: Floats, y: Ints, shares: Floats, l1: Floats, l2: Floats) -> None:
        self.X, self.y, self.shares, self.l1, self.l2 = X, y, shares, l1, l2
        self.has_l1, self.has_l2 = bool(np.count_nonzero(l1)), bool(np.count_nonzero(l2))
        self.is_penalized = self.has_l1 or self.has_l2

    def value(self, w: Floats) -> float:
        return self.loss(w) + self.penalty(w)

    def penalty(self, w: Floats) -> float:
        value = 0.0
        if self.has_l2:
            value += (self.l2 * w).dot(w) / 2
        if self.has_l1:
            value += self.l1.dot(np.abs(w))
        return float(value)

    def slope(self, w: Floats, gradient: Floats) -> Floats:
        """The gradient with L1's part, taking the least steep choice at its kink. Zero at the optimum."""
        if not self.has_l1:
            return gradient
        return np.where(w == 0, shrink(gradient, self.l1), gradient + self.l1 * np.sign(w))

    def largest_term(self) -> float:
        """Its root mean square."""
        return float(np.sqrt(np.einsum("ij,ij->j", self.X, self.X).max() / len(self.X)))

    @abstractmethod
    def loss(self, w: Floats) -> float:
        """The mean log loss, without the penalty."""

    @abstractmethod
    def gradient(self, w: Floats) -> Floats:
        """Of the smooth part: the loss and L2."""

    @abstractmethod
    def on_rows(self, rows: Ints | slice) -> Self:
        """The same objective, estimated without bias from some of its rows."""

    @abstractmethod
    def steepest_curvature(self) -> float:
        """What the automatic learning rate is the inverse of."""


class Objective(Differentiable):
    """Logistic regression's, which is convex and has a Hessian. `l1` and `l2` are given for one block."""

    def __init__(self, X: Floats, y: Ints, shares: Floats, l1: Floats, l2: Floats, blocks: int = 1) -> None:
        super().__init__(X, y, shares, np.concatenate([l1] * blocks), np.concatenate([l2] * blocks))
        self.blocks = blocks
        self.term_count = X.shape[1]
        self.size = blocks * self.term_count

    def on_terms(self, X: Floats, l1: Floats, l2: Floats) -> Self:
        return type(self)(X, self.y, self.shares, l1, l2, self.blocks)

    @cached_property
    def row_sizes(self) -> Floats:
        """Each row's squared length."""
        sizes: Floats = np.einsum("ij,ij->i", self.X, self.X)
        return sizes

    def on_rows(self, rows: Ints | slice, chances: Floats | None = None) -> Self:
        """`chances` are those that the rows had of being chosen, if they differ."""
        X, terms = np.asfortranarray(self.X[rows]), slice(self.term_count)
        shares = self.shares[rows] * (len(self.X) / len(X) if chances is None else 1 / chances)
        return type(self)(X, self.y[rows], shares, self.l1[terms], self.l2[terms], self.blocks)

    def steepest_curvature(self) -> float:
        """L, above the Hessian's eigenvalues everywhere, so that a step of 1/L never goes uphill."""
        widest = np.linalg.eigvalsh(gram(self.X, self.shares))[-1]
        return float(widest * (1 / 4 if self.blocks == 1 else 1 / 2) + self.l2.max())

    @abstractmethod
    def hessian(self, w: Floats, among: Ints | None = None) -> Floats:
        """Of the smooth part, for all weights or for some, in ascending order."""

    @abstractmethod
    def margins(self, w: Floats) -> Floats:
        """By how much each row's own class outscores each class. Linear in w."""

    @abstractmethod
    def margin_root(self, chosen: Bools) -> Floats:
        """A short matrix R with ‖R·v‖ = ‖the chosen margins of v‖."""

    @abstractmethod
    def hessian_root(self, w: Floats) -> Floats:
        """A short matrix R with RᵀR = the loss's Hessian, which keeps twice the digits."""


def shrink(values: Floats, by: Floats) -> Floats:
    """Move each value towards zero, and stop exactly there."""
    return values - np.minimum(np.maximum(values, -by), by)


class BinaryObjective(Objective):
    """y is 0 or 1, and p = σ(X·w)."""

    def __init__(self, X: Floats, y: Ints, shares: Floats, l1: Floats, l2: Floats, blocks: int = 1) -> None:
        super().__init__(X, y, shares, l1, l2, blocks)
        self.signs = 2.0 * y - 1
        self._pulls = -self.signs * shares
        # With the signs inside a copy of X a step takes one operation less, which counts while X is small.
        self._signed = X * self.signs[:, None] if X.size < _CHUNK_ENTRIES else None

    def margins(self, w: Floats) -> Floats:
        margins: Floats = self.X.dot(w) * self.signs if self._signed is None else self._signed.dot(w)
        return margins

    def loss(self, w: Floats) -> float:
        return float(-self.shares.dot(log_sigmoid(self.margins(w))))

    def gradient(self, w: Floats) -> Floats:
        """Xᵀ(p − y) / n, where p − y = ∓σ(−margin) keeps its digits when p is near y."""
        odds = self.margins(w)
        np.exp(odds, odds)  # in place: a step is short enough for new arrays to count
        odds += _ONE
        gradient: Floats = np.divide(self._pulls, odds, odds).dot(self.X)
        if self.has_l2:
            gradient += self.l2 * w
        return gradient

    def hessian(self, w: Floats, among: Ints | None = None) -> Floats:
        """Xᵀ·diag(p(1 − p))·X / n."""
        hessian = gram(self.X, self._curvatures(w), among)
        hessian.flat[:: len(hessian) + 1] += self.l2 if among is None else self.l2[among]
        return hessian

    def margin_root(self, chosen: Bools) -> Floats:
        return triangle_of(self.X[chosen])

    def hessian_root(self, w: Floats) -> Floats:
        return triangle_of(np.sqrt(self._curvatures(w))[:, None] * self.X)

    def _curvatures(self, w: Floats) -> Floats:
        odds = np.exp(-np.abs(self.X.dot(w)))
        curvatures: Floats = self.shares * odds / (1 + odds) ** 2
        return curvatures


class SoftmaxObjective(Objective):
    """y is a class from 0 to blocks − 1, and P = softmax(W·Xᵀ) is (classes, rows)."""

    def __init__(self, X: Floats, y: Ints, shares: Floats, l1: Floats, l2: Floats, blocks: int) -> None:
        super().__init__(X, y, shares, l1, l2, blocks)
        self.own = y.astype(np.intp) * len(y) + np.arange(len(y))  # each row's own class, in a flat P

    def _scores(self, w: Floats) -> Floats:
        scores: Floats = w.reshape(self.blocks, -1).dot(self.X.T)
        return scores

    def margins(self, w: Floats) -> Floats:
        scores = self._scores(w)
        return scores.take(self.own) - scores

    def loss(self, w: Floats) -> float:
        scores = self._scores(w)
        scores -= scores.max(axis=0)
        own = scores.take(self.own)
        np.exp(scores, out=scores).ravel()[self.own] = np.expm1(own)  # so a tiny loss keeps its digits
        return float(self.shares.dot(np.log1p(scores.sum(axis=0)) - own))

    def gradient(self, w: Floats) -> Floats:
        """(P − Y)·X / n."""
        errors = softmax(self._scores(w))
        errors.ravel()[self.own] = 0
        errors.ravel()[self.own] = -errors.sum(axis=0)  # p − 1, with its digits even when p is near 1
        errors *= self.shares
        gradient: Floats = errors.dot(self.X).ravel()
        if self.has_l2:
            gradient += self.l2 * w
        return gradient

    def hessian(self, w: Floats, among: Ints | None = None) -> Floats:
        """Block (j, k) is Xᵀ·diag(pⱼ(δⱼₖ − pₖ))·X / n."""
        P = softmax(self._scores(w))
        weighted = P * np.sqrt(self.shares)
        classes, terms = np.divmod(np.arange(self.size) if among is None else among, self.term_count)
        hessian = np.zeros((len(terms), len(terms)))
        for rows in chunks(len(self.X), _rows_at_a_time(len(terms))):
            if among is None:
                products = (weighted[:, None, rows] * self.X[rows].T).reshape(self.size, -1)
            else:
                products = weighted[classes, rows] * self.X[rows].T[terms]
            hessian -= products.dot(products.T)
        if among is None:  # pⱼ(1 − pⱼ) is the sum of pⱼpₖ over the other classes, which is already here
            by_class, own = hessian.reshape((self.blocks, self.term_count) * 2), np.arange(self.blocks)
            by_class[own, :, own] = 0
            by_class[own, :, own] = -by_class.sum(axis=2)
        else:
            edges = np.searchsorted(classes, np.arange(self.blocks + 1))
            for curvatures, block in zip(self._curvatures(P), map(slice, edges, edges[1:]), strict=True):
                hessian[block, block] = gram(self.X, curvatures, terms[block])
        hessian.flat[:: len(hessian) + 1] += self.l2[terms]
        return hessian

    def hessian_blocks(self, w: Floats) -> Floats:
        """The diagonal blocks alone, (classes, terms, terms)."""
        penalty = np.diag(self.l2[: self.term_count])
        return np.array([gram(self.X, each) + penalty for each in self._curvatures(softmax(self._scores(w)))])

    def _curvatures(self, P: Floats) -> Floats:
        """p(1 − p) / n. Adding up the other classes keeps the digits that 1 − p loses."""
        curvatures: Floats = self.shares * P * (1 - np.eye(self.blocks)).dot(P)
        return curvatures

    def margin_root(self, chosen: Bools) -> Floats:
        return self._by_pairs(lambda j, k: self.X[(self.y == j) & chosen[k] | (self.y == k) & chosen[j]])

    def hessian_root(self, w: Floats) -> Floats:
        P = softmax(self._scores(w))
        return self._by_pairs(lambda j, k: np.sqrt(self.shares * P[j] * P[k])[:, None] * self.X)

    def _by_pairs(self, rows_of: Callable[[int, int], Floats]) -> Floats:
        """R with ‖R·v‖² = Σ ‖rows_of(j, k)·(vⱼ − vₖ)‖² over the pairs of classes."""
        one_hot, pairs = np.eye(self.blocks), combinations(range(self.blocks), 2)
        return np.vstack([np.kron(one_hot[j] - one_hot[k], triangle_of(rows_of(j, k))) for j, k in pairs])

    def hessian_times(self, w: Floats) -> Callable[[Floats], Floats]:
        """v → Hessian·v, for when the Hessian is too large to write out."""
        P = softmax(self._scores(w))

        def times(v: Floats) -> Floats:
            checkpoint()
            change = P * self._scores(v)
            change -= P * change.sum(axis=0)
            product: Floats = (change * self.shares).dot(self.X).ravel() + self.l2 * v
            return product

        return times
