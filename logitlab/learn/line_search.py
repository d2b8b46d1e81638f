"""How far to go along a downhill direction."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.objective import Differentiable, Objective

FLAT = 1e-13  # a promised fall below this is lost in the objective's last digits


def line_search(
    objective: Differentiable, w: Floats, gradient: Floats, direction: Floats, guess: float
) -> tuple[float, Floats]:
    """How far along a downhill direction the slope all but vanishes, and the gradient there.

    A convex objective has fallen at any place where the slope is still downhill. Any other may have
    crossed a ridge on the way, so its value is checked too.
    """
    first_slope = float(gradient.dot(direction))
    low, low_slope, high, high_slope = 0.0, first_slope, np.inf, np.inf
    length, ceiling = guess or 1.0, None if objective.is_convex else objective.value(w) * (1 + FLAT)
    for attempt in range(200 if first_slope < 0 else 0):
        checkpoint()
        trial = objective.gradient(w + length * direction)
        slope = float(trial.dot(direction))
        if slope <= 0 and ceiling is not None and not objective.value(w + length * direction) <= ceiling:
            slope = np.inf
        if slope <= 0:
            low, low_slope, gradient = length, slope, trial
            if slope >= 0.05 * first_slope:
                break
        else:
            high, high_slope = length, slope
        if high == np.inf:
            length *= 3
        elif high - low < 1e-3 * high:
            break  # the slope jumps here, as it does once the sigmoid saturates
        elif attempt % 3 == 2 or not np.isfinite(high_slope):
            length = (low + high) / 2 if low else high / 30  # the secant alone can creep
        else:
            length = low + (high - low) * (0.01 * first_slope - low_slope) / (high_slope - low_slope)
    return low, gradient


def backtrack(
    objective: Objective, w: Floats, value: float, step: Floats, fall: float, to_the_wall: bool = False
) -> tuple[Floats, float] | None:
    """Halve the step until the objective falls by a fair part of what its slope predicts, or None.

    With `to_the_wall`, a halved step is lengthened again to where the objective turns uphill.
    """
    share = 1.0
    while share > 1e-30:
        trial = w + share * step
        trial_value = objective.value(trial)
        if trial_value < value - 1e-4 * share * max(fall, 0):
            if share < 1 and to_the_wall:
                nearer = w + _bottom(objective, w, step, share) * step
                if (nearer_value := objective.value(nearer)) < trial_value:
                    return nearer, nearer_value
            return trial, trial_value
        if share == 1 and fall < FLAT and trial_value <= value * (1 + FLAT):
            return trial, trial_value  # the fall is smaller than the objective's last digit
        share /= 2
        if share * fall < 1e-16 * value:
            break
    return None


def _bottom(objective: Objective, w: Floats, step: Floats, share: float) -> float:
    """Where the objective turns uphill, between this share of the step and twice that.

    At a high degree a far point is a wall: flat until its margin is used up, then steep. Only right at
    the wall does the Hessian show it, so that the next step can follow it.
    """
    low, high, fastest = share, 2 * share, np.abs(objective.margins(step)).max()
    for _ in range(40):
        if (high - low) * fastest < 1:
            break
        middle = (low + high) / 2
        at = w + middle * step
        uphill = (objective.gradient(at) + objective.l1 * np.sign(at)).dot(step) > 0
        low, high = (low, middle) if uphill else (middle, high)
    return low
