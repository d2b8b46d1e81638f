"""Rough steps, each as long as does most good, until the exact gradient leaves nothing to gain."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.line_search import FLAT
from logitlab.learn.newton import promised_fall
from logitlab.learn.objective import Objective
from logitlab.learn.shortcut.l1_steps import L1Steps
from logitlab.learn.shortcut.margins import Loss, loss_of
from logitlab.learn.shortcut.nearby import optimum_nearby
from logitlab.learn.shortcut.rough_hessian import sample
from logitlab.learn.shortcut.smooth_steps import SmoothSteps
from logitlab.learn.shortcut.step_length import along

_MOST_STEPS, _MOST_STEPS_WITH_L1 = 250, 800
_SAMPLE_FROM_ROWS, _SAMPLE_FROM_ROWS_A_TERM = 4_000, 60
_SAMPLE_L2 = 0.1  # keeps a sample from overfitting, as C = 10 would
_ROUGHLY = 1e-3  # the promised fall at which a sample has told all it can
_REACHED, _REACHED_EXACTLY = 1e-15, 1e-9  # that fall as a share of the cost, for a rough and an exact step
_STILL, _STILL_EXACTLY = 0.1, 1e-4  # the most that such a last step moves a margin
_FAIR_HINT = 0.5  # about the most that a hint may cost, and still be better than zero
_NOISE = 1e-18  # a step that promises less, and still moves the margins, is on its way to infinity


def shortcut(objective: Objective, hint: Floats | None) -> tuple[Floats, int] | None:
    """The optimum and the steps to it, or None wherever there is doubt. Call it under `quiet_overflow`."""
    if not objective.is_penalized and len(objective.X) < 2 * objective.term_count:
        return None  # so few rows can usually be separated
    if hint is not None and (nearby := optimum_nearby(objective, hint)) is not None:
        return nearby, 0
    try:
        return _search(objective, hint, is_rough=False)
    except np.linalg.LinAlgError:
        return None


def _search(objective: Objective, hint: Floats | None, is_rough: bool) -> tuple[Floats, int] | None:
    loss = loss_of(objective)
    steps = L1Steps(objective, loss) if objective.has_l1 else SmoothSteps(objective, loss)
    if isinstance(steps, SmoothSteps) and steps.is_too_large:
        return None
    w, margins = _start(objective, hint)
    pulls = loss.pulls(margins)
    for count in range(1, _MOST_STEPS_WITH_L1 if objective.has_l1 else _MOST_STEPS):
        checkpoint()
        gradient = loss.gradient(pulls)
        if objective.has_l2:
            gradient += objective.l2 * w
        step = steps.at(w, gradient, pulls)
        fall = promised_fall(objective, w, gradient, step)
        if is_rough and fall < _ROUGHLY:
            return w + step, count
        moves = objective.margins(step)
        reached, still = (_REACHED_EXACTLY, _STILL_EXACTLY) if steps.is_exact else (_REACHED, _STILL)
        if objective.has_l1 and steps.is_exact:
            reached = FLAT  # the step may have left out a zero that should move
        # The pulls add up to less than the loss.
        if fall < reached and abs(fall) <= reached * (pulls.sum() + objective.penalty(w)):
            if np.abs(moves).max() < still:
                if isinstance(steps, SmoothSteps) and not objective.is_penalized:
                    return _proved(objective, loss, steps, w + step, count)
                return w + step, count
            if fall < _NOISE:
                return None
        if not fall > 0 or not (found := along(objective, loss, w, step, fall, margins, pulls, moves)):
            return None
        w, margins, pulls = found
        if not objective.is_penalized and margins.min() >= 0:  # every row is right
            return None
    return None


def _start(objective: Objective, hint: Floats | None) -> tuple[Floats, Floats]:
    """Weights and their margins. Without a hint, a sample that has all the far rows gives one."""
    rows = len(objective.X)
    if hint is None and rows >= max(_SAMPLE_FROM_ROWS, _SAMPLE_FROM_ROWS_A_TERM * objective.term_count):
        some = objective.on_rows(*sample(objective.shares * objective.row_sizes, 2 * rows**0.73))
        l1, l2 = some.l1[: some.term_count], some.l2[: some.term_count].copy()
        l2[1:] = max(l2[-1], 0 if objective.has_l1 else _SAMPLE_L2 / len(some.X))
        hint, _ = _search(some.on_terms(some.X, l1, l2), None, is_rough=True) or (None, 0)
    if hint is not None:
        if objective.blocks > 1 and not objective.has_l1:  # no step changes what all classes share
            by_class = hint.reshape(objective.blocks, -1)
            hint = (by_class - by_class.sum(axis=0) / objective.blocks).ravel()
        margins = objective.margins(hint)
        worst = margins.min(axis=0) if objective.blocks > 1 else np.minimum(margins, 0)
        if objective.penalty(hint) - worst.dot(objective.shares) < _FAIR_HINT * objective.blocks**0.5:
            return hint, margins
    return np.zeros(objective.size), np.zeros((objective.blocks, rows) if objective.blocks > 1 else rows)


def _proved(
    objective: Objective, loss: Loss, steps: SmoothSteps, w: Floats, count: int
) -> tuple[Floats, int] | None:
    """Without a penalty, the loss may only be levelling off on its way to infinity.

    Not if Newton's step moves no margin by ½. The pulls that it predicts are then all positive and
    cancel exactly, so whatever raises one margin must lower another.
    """
    pulls = loss.pulls(objective.margins(w))
    step = steps.sure_step(gradient := loss.gradient(pulls), pulls)
    is_flat = abs(gradient.dot(step)) < _REACHED_EXACTLY * pulls.sum()
    return (w + step, count) if is_flat and np.abs(objective.margins(step)).max() < _STILL else None
