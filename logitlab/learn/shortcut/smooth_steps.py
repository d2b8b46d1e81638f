"""Nearly Newton's steps, without L1. While they shrink fast, a Hessian is kept and mended by L-BFGS."""

from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np

from logitlab.arrays import Floats
from logitlab.learn.newton import Moves, inverse_hessian_times
from logitlab.learn.objective import Objective
from logitlab.learn.shortcut.low_rank import curved_directions
from logitlab.learn.shortcut.margins import Loss
from logitlab.learn.shortcut.rough_hessian import ROWS_A_TERM, assembled, contrasts, grams, inverse_root

_FEW_TERMS, _CHEAP = 10, 5e5  # then each step has its own exact Hessian; in multiplications
_MANY_WEIGHTS, _MOST_WEIGHTS = 280, 2_500  # past these, `NewtonSteps` does better by iterating
_FAST = 0.06  # of the fall that a step promises, to the one before
_NEAR = 1e-6  # once the fall is this small, slow steps are the sample's fault
_UNMOVED = 0.01  # a score that moves this far changes its row's curvature by about as large a share
_WEIGHTS_A_STEP = 200  # a Hessian of this many weights costs about one more step
_REMEMBERED_MOVES = 8
_CLEARLY_CURVED = 1e-12


class SmoothSteps:
    def __init__(self, objective: Objective, loss: Loss) -> None:
        self._objective, self._loss = objective, loss
        self._contrasts = contrasts(objective.blocks) if objective.blocks > 1 else None
        self._basis = curved_directions(objective)
        self._X = objective.X if self._basis is None else (self._basis.T @ objective.X.T).T
        rows, terms = self._X.shape
        self._l2 = np.concatenate([objective.l2[:terms]] * max(1, objective.blocks - 1))
        self._size = len(self._l2)
        is_wide = objective.blocks > 3 and self._size > max(_MANY_WEIGHTS, rows / 10, 0.4 * objective.size)
        self.is_too_large = self._size > _MOST_WEIGHTS or (is_wide and objective.has_l2)
        is_cheap = terms <= _FEW_TERMS or self._size**2 * (rows + 2 * self._size) < _CHEAP
        self.is_exact = is_cheap and self._basis is None
        self._rows_a_term: float = ROWS_A_TERM
        self._moves: Moves = deque(maxlen=_REMEMBERED_MOVES)
        self._root: Floats | None = None
        self._exact: tuple[Floats, Floats] | None = None  # some weights, and the Hessian there
        self._last, self._age, self._first_fall = (self._l2, self._l2), 0, 0.0

    def at(self, w: Floats, gradient: Floats, pulls: Floats) -> Floats:
        if self.is_exact:
            return -self._solved(partial(np.linalg.solve, self._exact_hessian(w, pulls)), gradient)
        (last_w, last_gradient), self._last = self._last, (w, gradient)
        if self._root is not None:
            move, change = w - last_w, gradient - last_gradient
            if (curvature := move.dot(change)) > 0:
                self._moves.append((move, change, curvature))
            uphill = inverse_hessian_times(gradient, self._moves, self._kept)
            fall, self._age = gradient.dot(uphill), self._age + 1
            if fall < self._first_fall * _FAST**self._age or self._age * _WEIGHTS_A_STEP < self._size:
                return -uphill
            self._rows_a_term *= 1.5 if fall < _NEAR else 1
        self._root = inverse_root(self._hessian(pulls, self._rows_a_term))
        self._moves.clear()
        uphill = self._kept(gradient)
        self._age, self._first_fall = 0, gradient.dot(uphill)
        return -uphill

    def sure_step(self, gradient: Floats, pulls: Floats) -> Floats:
        """Newton's exact step. It raises LinAlgError if rounding could hide a flat direction."""
        hessian = self._hessian(pulls, np.inf)
        np.linalg.cholesky(hessian - np.diag(_CLEARLY_CURVED * hessian.diagonal()))
        return -self._solved(partial(np.linalg.solve, hessian), gradient)

    def _exact_hessian(self, w: Floats, pulls: Floats) -> Floats:
        """After an edit of one row in many, the last one still holds."""
        if self._exact:
            move = w - self._exact[0]
            if move.dot(move) * self._objective.row_sizes.max() < _UNMOVED**2:
                return self._exact[1]
        self._exact = w, self._hessian(pulls, np.inf)
        return self._exact[1]

    def _kept(self, right: Floats) -> Floats:
        root = self._root
        assert root is not None
        return self._solved(lambda inside: root.dot(inside).dot(root), right)

    def _hessian(self, pulls: Floats, rows_a_term: float) -> Floats:
        by_pair = grams(self._objective, self._X, self._loss.curvatures(pulls), rows_a_term, None, self._root)
        hessian = assembled(by_pair, self._objective.blocks)
        hessian.flat[:: len(hessian) + 1] += self._l2
        return hessian

    def _solved(self, solve: Callable[[Floats], Floats], right: Floats) -> Floats:
        """Hessian⁻¹·right, where `solve` knows only the contrasts and the curved directions."""
        if self._contrasts is not None:
            right = self._contrasts.T.dot(right.reshape(len(self._contrasts), -1))
        if self._basis is None:
            solved = solve(right.ravel()).reshape(right.shape)
        else:
            inside, l2 = right.dot(self._basis), self._objective.l2[-1]
            solved = (solve(inside.ravel()).reshape(inside.shape) - inside / l2).dot(
                self._basis.T
            ) + right / l2
        return solved if self._contrasts is None else self._contrasts.dot(solved).ravel()
