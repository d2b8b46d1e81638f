"""The exact optimum of an objective, by Newton's method, or the finding that there is none."""

from typing import Literal, NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.conditioning import is_ill_conditioned, recondition
from logitlab.learn.newton import newton_step
from logitlab.learn.objective import Objective, quiet_overflow

Status = Literal["converged", "step_limit", "diverged", "no_optimum"]

_MAX_STEPS = 2_000
_SAMPLE_FROM_ROWS, _SAMPLE_STRIDE = 8_000, 13
# Thresholds on the fall in the objective that the next step promises.
_NEARLY_FLAT, _FLAT = 1e-9, 1e-13


class Optimum(NamedTuple):
    weights: Floats
    status: Status
    steps: int


def best_fit(objective: Objective, hint: Floats | None = None) -> Optimum:
    """`hint`, such as the optimum before an edit, only saves steps."""
    with quiet_overflow():
        basis = None
        if is_ill_conditioned(objective):
            (objective, basis), hint = recondition(objective), None
        w, status, steps = _minimize(objective, hint)
    by_class = w.reshape(objective.blocks, -1)
    if basis is not None:
        by_class = by_class @ basis.T
    if objective.blocks > 1 and not objective.l1[0]:
        by_class[:, 0] -= by_class[:, 0].mean()  # of the equally good intercepts, scikit-learn's sum to 0
    return Optimum(by_class.ravel() + 0.0, status, steps)


def _minimize(objective: Objective, hint: Floats | None) -> Optimum:
    w = np.zeros(objective.size)
    value = objective.value(w)
    if hint is None and len(objective.X) >= max(_SAMPLE_FROM_ROWS, 100 * objective.size):
        hint = _minimize(objective.on_rows(slice(None, None, _SAMPLE_STRIDE)), None).weights
    if hint is not None and (hinted := objective.value(hint)) < value:
        w, value = hint, hinted
    penalized = objective.has_l1 or objective.has_l2
    for steps in range(_MAX_STEPS):
        checkpoint()
        if not penalized and value < 0.01 * objective.shares.min():
            return Optimum(w, "no_optimum", steps)  # every row is right, at 99% or more
        gradient = objective.gradient(w)
        step = newton_step(objective, w, gradient)
        fall = -gradient.dot(step)
        if objective.has_l1:
            fall -= objective.l1.dot(np.abs(w + step) - np.abs(w))
        flat = fall < _FLAT
        if flat or (fall < _NEARLY_FLAT and not penalized):
            drifting = _is_drifting(objective, w, step)
            if drifting and not penalized:
                return Optimum(w, "no_optimum", steps)
            flat = flat and not drifting
        moved = backtrack(objective, w, value, step, fall)
        if moved is None:
            return Optimum(w, "converged", steps)  # as low as floating point can tell
        w, value = moved
        if flat:
            return Optimum(w, "converged", steps + 1)
    return Optimum(w, "step_limit", _MAX_STEPS)


def _is_drifting(objective: Objective, w: Floats, step: Floats) -> bool:
    """Near an optimum, steps vanish. Under separation, each adds about 1 to the nearest margins for ever."""
    near = objective.margins(w) < 30
    return bool(np.abs(objective.margins(step)[near]).max(initial=0) > 0.5)


def backtrack(
    objective: Objective, w: Floats, value: float, step: Floats, fall: float
) -> tuple[Floats, float] | None:
    """Halve the step until the objective falls by a fair part of the promise. None if it never does."""
    share = 1.0
    while share > 1e-30:
        trial = w + share * step
        trial_value = objective.value(trial)
        if trial_value < value - 1e-4 * share * max(fall, 0):
            return trial, trial_value
        if share == 1 and fall < _FLAT and trial_value <= value * (1 + 1e-13):
            return trial, trial_value  # the fall is smaller than the objective's last digit
        share /= 2
        if share * fall < 1e-16 * value:
            break
    return None
