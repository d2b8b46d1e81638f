"""How far to go along a downhill direction."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.objective import Objective

FLAT = 1e-13  # a promised fall below this is lost in the objective's last digits


def line_search(
    objective: Objective, w: Floats, gradient: Floats, direction: Floats, guess: float
) -> tuple[float, Floats]:
    """How far along a downhill direction the slope all but vanishes, and the gradient there.

    The objective is convex, so it has fallen at any place where the slope is still downhill.
    """
    first_slope = float(gradient.dot(direction))
    low, low_slope, high, high_slope = 0.0, first_slope, np.inf, np.inf
    reach = guess or 1.0
    for attempt in range(200 if first_slope < 0 else 0):
        checkpoint()
        trial = objective.gradient(w + reach * direction)
        slope = float(trial.dot(direction))
        if slope <= 0:
            low, low_slope, gradient = reach, slope, trial
            if slope >= 0.05 * first_slope:
                break
        else:
            high, high_slope = reach, slope
        if high == np.inf:
            reach *= 3
        elif high - low < 1e-3 * high:
            break  # the slope jumps here, as it does once the sigmoid saturates
        elif attempt % 3 == 2 or not np.isfinite(high_slope):
            reach = (low + high) / 2 if low else high / 30  # the secant alone can creep
        else:
            reach = low + (high - low) * (0.01 * first_slope - low_slope) / (high_slope - low_slope)
    return low, gradient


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
        if share == 1 and fall < FLAT and trial_value <= value * (1 + FLAT):
            return trial, trial_value  # the fall is smaller than the objective's last digit
        share /= 2
        if share * fall < 1e-16 * value:
            break
    return None
