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

_MOST_STEPS, _MOST_STEPS_WITH_L1 = 250, 800
_SAMPLE_FROM_ROWS, _SAMPLE_FROM_ROWS_A_TERM = 2_000, 60
_SAMPLE, _SAMPLE_L2 = 2, 0.1
_ROUGHLY = 1e-3  # the promised fall at which a sample has told all it can
_REACHED, _REACHED_EXACTLY = 1e-15, 1e-9  # that fall as a share of the cost, for a rough and an exact step
_STILL, _STILL_EXACTLY = 0.1, 1e-4  # the most that such a last step moves a margin
_FAIR_HINT = 0.5  # about the most that a hint may cost, and still be better than zero
_LEVEL = 0.25  # of the slope at a step's start; a step ends where less is left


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
            if fall < _REACHED**1.2:
                return None
        if not fall > 0 or not (found := _along(objective, loss, w, step, fall, margins, moves)):
            return None
        w, margins, pulls = found
        if not objective.is_penalized and margins.min() >= 0:
            return None
    return None


def _start(objective: Objective, hint: Floats | None) -> tuple[Floats, Floats]:
    """Weights and their margins. Without a hint, a sample that has all the far rows gives one."""
    rows = len(objective.X)
    if hint is None and rows >= max(_SAMPLE_FROM_ROWS, _SAMPLE_FROM_ROWS_A_TERM * objective.term_count):
        some = objective.on_rows(*sample(objective.shares * objective.row_sizes, _SAMPLE * rows**0.73))
        l1, l2 = some.l1[: some.term_count], some.l2[: some.term_count].copy()
        l2[1:] = max(l2[-1], 0 if objective.has_l1 else _SAMPLE_L2 / len(some.X))  # or it would overfit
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


def _along(
    objective: Objective, loss: Loss, w: Floats, step: Floats, fall: float, margins: Floats, moves: Floats
) -> tuple[Floats, Floats, Floats] | None:
    """The weights, margins and pulls about where the objective turns uphill. L1 counts by its chord."""
    steady = bend = 0.0
    if objective.has_l2:
        held = objective.l2 * step
        steady, bend = held.dot(w), held.dot(step)
    if objective.has_l1:
        steady += objective.l1.dot(np.abs(w + step) - np.abs(w))
    low, low_slope, high, high_slope, length, longest = 0.0, -fall, np.inf, np.inf, 1.0, np.inf
    for _ in range(40):
        trial = margins + (moves if length == 1 else length * moves)
        pulls = loss.pulls(trial)
        slope = float(steady + length * bend - np.vdot(pulls, moves))
        if -_LEVEL * fall < slope < _LEVEL / 2 * fall or (fall < 1e-13 and abs(slope) < fall):
            break
        checkpoint()
        if not slope < 0:
            high, high_slope = length, slope
        elif high == np.inf:
            if objective.has_l1 and length == 1:
                longest = _until_a_zero(objective, w, step)
            if length > longest / 1.2:
                break
            further = (length - low) * min(3, 1.5 * slope / min(low_slope - slope, -1e-300))
            low, low_slope, length = length, slope, min(length + further, longest)
            continue
        elif length > 0.9 * high:
            break
        else:
            low, low_slope = length, slope
        secant = low_slope / (low_slope - high_slope)
        length = low + (high - low) * (min(0.9, secant) if secant > 0.3 else 0.3)  # beside a wall it creeps
    else:
        return None
    return w + length * step, trial, pulls


def _until_a_zero(objective: Objective, w: Floats, step: Floats) -> float:
    shrinking = (w * step * objective.l1 < 0).nonzero()[0]
    return float((-w[shrinking] / step[shrinking]).min(initial=np.inf))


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
