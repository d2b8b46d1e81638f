"""The best fits of a two-class model without some of its terms, found from the full model's.

Each starts at the Wald estimate, the best that the full model's quadratic allows, and takes L-BFGS steps with
that same curvature as its first guess. So no Hessian is formed, and one pass over the rows serves many.
"""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint, chunks
from logitlab.learn.best_fit import best_fit
from logitlab.learn.newton import Moves, inverse_hessian_times
from logitlab.learn.objective import Objective, log_sigmoid, quiet_overflow
from logitlab.learn.terms import Terms

_TOGETHER, _CHUNK_ROWS = 48, 1_024
_MOST_STEPS = 25
_REACHED, _ROUNDING = 1e-10, 1e-17  # in the deviance still to be gained, and in that for each case


class _Refit:
    """It moves in u, where weights = best + u·factor, and the full model's information is the identity."""

    def __init__(self, best: Floats, factor: Floats, dropped: Ints) -> None:
        self._best, self._factor, self._dropped = best, factor, dropped
        self._barred, triangle = np.linalg.qr(factor[:, dropped])
        self._u = self._barred @ np.linalg.solve(triangle.T, -best[dropped])
        self._moves: Moves = deque()
        self._last: tuple[Floats, Floats] | None = None
        self.gains: list[float] = []  # at each step, about how much deviance was still to be gained

    @property
    def weights(self) -> Floats:
        weights: Floats = self._best + self._u @ self._factor
        weights[self._dropped] = 0
        return weights

    @property
    def is_lost(self) -> bool:
        """Without a line search, a start that is too far away does not come closer."""
        return not self.gains[-1] < min(self.gains[-3:-2], default=np.inf)

    def advance(self, gradient: Floats) -> None:
        """`gradient` is that of the loss summed over the cases."""
        slope = self._factor @ gradient
        slope -= self._barred @ (slope @ self._barred)
        self.gains.append(float(slope @ slope))
        if self._last:
            move, change = self._last[0], slope - self._last[1]
            if (curvature := float(move @ change)) > 0:
                self._moves.append((move, change, curvature))
        step = inverse_hessian_times(-slope, self._moves, lambda vector: vector)
        self._u, self._last = self._u + step, (step, slope)


def losses_without(
    objective: Objective, terms: Terms, best: Floats, factor: Floats, cases: int, drops: Sequence[Ints]
) -> Iterator[float | None]:
    """The least mean loss without each set of terms, or None where it cannot be found exactly.

    factorᵀ·factor is the covariance of the best weights.
    """
    for some in chunks(len(drops), _TOGETHER):
        refits = [_Refit(best, factor, dropped) for dropped in drops[some]]
        losses = _solved_together(objective, refits, cases)
        for refit, dropped in zip(refits, drops[some], strict=True):
            yield losses[refit] if refit in losses else _solved_afresh(objective, terms, dropped)


def _solved_together(objective: Objective, refits: list[_Refit], cases: int) -> dict[_Refit, float]:
    """Those that arrive."""
    reached, arrived = max(_REACHED, _ROUNDING * cases), []
    with quiet_overflow():
        for _ in range(_MOST_STEPS):
            if not refits:
                break
            for refit, gradient in zip(refits, _gradients(objective, refits), strict=True):
                checkpoint()
                refit.advance(cases * gradient)
            arrived += [each for each in refits if each.gains[-1] < reached]
            refits = [each for each in refits if not (each.gains[-1] < reached or each.is_lost)]
    losses = np.zeros(len(arrived))
    for rows, signs, scores in _scores(objective, arrived) if arrived else ():
        losses -= log_sigmoid(scores * signs) @ objective.shares[rows]
    return dict(zip(arrived, losses.tolist(), strict=True))


def _scores(objective: Objective, refits: list[_Refit]) -> Iterator[tuple[slice, Floats, Floats]]:
    """For a few rows at a time, so that they stay in the cache: their signs, and (refits, rows) of scores."""
    weights = np.array([each.weights for each in refits])
    for rows in chunks(len(objective.X), _CHUNK_ROWS):
        yield rows, 2.0 * objective.y[rows] - 1, weights @ objective.X[rows].T


def _gradients(objective: Objective, refits: list[_Refit]) -> Floats:
    gradients = np.zeros((len(refits), objective.size))
    for rows, signs, odds in _scores(objective, refits):
        odds *= signs
        np.exp(odds, out=odds)
        odds += 1
        gradients -= np.divide(signs * objective.shares[rows], odds, out=odds) @ objective.X[rows]
    return gradients


def _solved_afresh(objective: Objective, terms: Terms, dropped: Ints) -> float | None:
    kept = np.delete(np.arange(objective.size), dropped)
    smaller = objective.on_terms(objective.X.T[kept].T, objective.l1[kept], objective.l2[kept])
    monomials = tuple(terms.monomials[term] for term in kept[1:])
    optimum = best_fit(smaller, Terms(terms.feature_count, max(map(len, monomials)), monomials))
    return smaller.loss(optimum.weights) if optimum.status == "converged" else None
