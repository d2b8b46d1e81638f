"""A start near the optimum without a penalty, where Newton's steps keep running into far points.

A far point that is right has no curvature, so each step goes on until it turns one wrong. Mehrotra's
interior-point method keeps probabilities P of its own, which shrink only gradually. A score may fall short
of log P by a slack, and P·slack is driven to 0. So every far point keeps some curvature, and steers the step.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.newton import DAMPING
from logitlab.learn.objective import Objective, gram
from logitlab.learn.shortcut.margins import pairs_of
from logitlab.learn.shortcut.rough_hessian import assembled, contrasts, inverse_root

_MOST_STEPS = 150
_REACHED = 1e-9  # the mean of P·slack
_ROOM = 0.99  # of the way to where a probability or a slack would be 0


class _State(NamedTuple):
    weights: Floats  # (classes, terms)
    scores: Floats  # these three are (classes, rows)
    slack: Floats
    P: Floats

    def moved(self, step: "_State") -> "_State":
        """P goes as far as it can by itself, and all the rest as far as the slack can."""
        lengths = [_length(self.slack, step.slack)] * 3 + [_length(self.P, step.P)]
        return _State(*(x + length * move for x, move, length in zip(self, step, lengths, strict=True)))

    @property
    def gap(self) -> float:
        return float(np.vdot(self.P, self.slack)) / self.P.size


def _length(positive: Floats, move: Floats) -> float:
    return _ROOM / max(_ROOM, float((-move / positive).max()))


def interior_start(objective: Objective) -> Floats:
    """The best weights on the way. Call it under `quiet_overflow`."""
    shape = (classes := max(objective.blocks, 2), len(objective.X))
    weights = np.zeros((classes, objective.term_count))
    state = _State(weights, np.zeros(shape), np.ones(shape), np.full(shape, 1 / classes))
    best, lowest = np.zeros(objective.size), np.inf
    with suppress(np.linalg.LinAlgError):  # the Hessian has passed double precision
        for _ in range(_MOST_STEPS):
            checkpoint()
            state = _next(objective, state)
            w = state.weights.ravel() if objective.blocks > 1 else state.weights[1]
            if (value := objective.value(w)) < lowest:
                best, lowest = w, value
            if not state.gap > _REACHED or objective.margins(w).min() >= 0:
                break
    return best


def _next(objective: Objective, state: _State) -> _State:
    X, shares, (_, scores, slack, P) = objective.X, objective.shares, state
    basis = contrasts(objective.blocks) if objective.blocks > 1 else np.array([[0.0], [1.0]])
    give = P / (1 + slack)  # how P follows a score
    part = give / give.sum(axis=0)
    by_pair = [gram(X, shares * give[j] * part[k]) for j, k in zip(*pairs_of(len(P)), strict=True)]
    hessian = assembled(np.array(by_pair), objective.blocks)
    hessian.flat[:: len(hessian) + 1] *= 1 + DAMPING
    root, errors = inverse_root(hessian), P - (objective.y == np.arange(len(P))[:, None])

    def change_of_P(change: Floats) -> Floats:
        return np.asarray(give * (change - (part * change).sum(axis=0)))

    def step_to(products: Floats | float) -> _State:
        """Newton's, towards these values of P·slack."""
        misfit = scores - np.log(P) + products / P
        gradient = basis.T @ ((errors + change_of_P(misfit)) * shares) @ X
        weights = -basis @ (root @ gradient.ravel() @ root).reshape(gradient.shape)
        moves = weights @ X.T
        change = change_of_P(moves + misfit)
        return _State(weights, moves, (products - slack * change) / P - slack, change)

    bold = step_to(0)
    aim = state.moved(bold).gap ** 3 / state.gap**2
    return state.moved(step_to(aim - bold.P * bold.slack))
