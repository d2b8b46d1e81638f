"""Nearly Newton's steps under L1, among few weights. A costly Hessian is kept, and mended by BFGS."""

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.l1_step import bottom_with_l1, weights_in_play
from logitlab.learn.newton import DAMPING, solvable_hessian
from logitlab.learn.objective import Objective
from logitlab.learn.shortcut.margins import Loss
from logitlab.learn.shortcut.rough_hessian import ROWS_A_TERM, grams, is_sampled

_COSTLY = 2e6  # multiplications for a Hessian
_FEW_ROWS = 1_000  # with fewer, one more step is cheaper than a more careful one
_FAST, _NEAR = 0.1, 1e-6  # as in `smooth_steps`


class L1Steps:
    def __init__(self, objective: Objective, loss: Loss) -> None:
        self._objective, self._loss = objective, loss
        self._newcomers, self._rounds = (6, 1) if len(objective.X) < _FEW_ROWS else (12, 2)
        self._rows_a_term: float = 2 * ROWS_A_TERM
        self._kept: tuple[Ints, Floats, Floats, Floats] | None = None
        self._allowed_fall, self.is_exact = 0.0, False

    def at(self, w: Floats, gradient: Floats, pulls: Floats) -> Floats:
        among, step = weights_in_play(w, gradient, self._objective.l1, self._newcomers), np.zeros(len(w))
        if not len(among):
            return step
        if self._kept and np.isin(among, self._kept[0], kind="table").all():
            old, hessian, last_w, last_gradient = self._kept
            move, change = (w - last_w)[old], (gradient - last_gradient)[old]
            if (curvature := move.dot(change)) > 0 and (expected := hessian.dot(move)).dot(move) > 0:
                hessian += change[:, None] * (change / curvature)
                hessian -= expected[:, None] * (expected / expected.dot(move))
            step[old] = self._bottom(hessian, gradient, w, old)
            self._allowed_fall *= _FAST
            if (fall := step[old].dot(hessian).dot(step[old])) < self._allowed_fall:
                self._kept, self.is_exact = (old, hessian, w, gradient), False
                return step
            self._rows_a_term *= 1.5 if fall < _NEAR else 1
            step[old] = 0
        self._kept = None
        hessian = self._hessian(w, pulls, among)
        step[among] = self._bottom(hessian, gradient, w, among)
        if len(self._objective.X) * len(among) ** 2 > _COSTLY:
            self._kept = among, hessian, w, gradient
            self._allowed_fall = step[among].dot(hessian).dot(step[among])
        return step

    def _bottom(self, hessian: Floats, gradient: Floats, w: Floats, among: Ints) -> Floats:
        return bottom_with_l1(hessian, gradient[among], self._objective.l1[among], w[among], self._rounds)

    def _hessian(self, w: Floats, pulls: Floats, among: Ints) -> Floats:
        objective, rows_a_term = self._objective, self._rows_a_term
        self.is_exact = objective.blocks > 1 or not is_sampled(len(objective.X), len(among), rows_a_term)
        if objective.blocks > 1:
            return solvable_hessian(objective, w, among)
        hessian: Floats = grams(objective, objective.X, self._loss.curvatures(pulls), rows_a_term, among)[0]
        diagonal = hessian.ravel()[:: len(hessian) + 1]
        diagonal *= 1 + DAMPING
        if objective.has_l2:
            diagonal += objective.l2[among]
        return hessian
