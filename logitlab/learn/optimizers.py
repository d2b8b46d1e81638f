"""The optimizers whose steps are shown. Each yields (weights, gradient there) for ever, from step 0."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats
from logitlab.learn.objective import Objective, shrink

Steps = Iterator[tuple[Floats, Floats]]

# A faster rate is often safe, but then the first few steps do all the moving and there is little to watch.
WATCHABLE_RATE = 0.3


@dataclass(frozen=True)
class Tuning:
    rate: float
    seed: int


def gradient_descent(objective: Objective, w: Floats, tuning: Tuning) -> Steps:
    rate, l1_step = np.array(tuning.rate), tuning.rate * objective.l1
    while True:
        gradient = objective.gradient(w)
        yield w, gradient
        w = w - rate * gradient
        if objective.has_l1:
            w = shrink(w, l1_step)  # the proximal step: L1 pulls each weight to zero, never past it


def conjugate_gradient(objective: Objective, w: Floats, _: Tuning) -> Steps:
    """Polak and Ribière's form: each direction is downhill plus a share of the last one."""
    gradient = objective.gradient(w)
    direction = -gradient
    reach = 1 / (np.abs(gradient).max() + 1)
    while True:
        yield w, gradient
        if not gradient.dot(direction) < 0:
            direction = -gradient
        reach, new_gradient = line_search(objective, w, gradient, direction, reach)
        w = w + reach * direction
        share = new_gradient.dot(new_gradient - gradient) / (gradient.dot(gradient) + 1e-300)
        gradient, direction = new_gradient, max(share, 0) * direction - new_gradient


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
        elif attempt % 3 == 2 or not np.isfinite(high_slope):
            reach = (low + high) / 2  # the secant alone can creep
        else:
            reach = low + (high - low) * (0.01 * first_slope - low_slope) / (high_slope - low_slope)
    return low, gradient


def safe_rate(objective: Objective) -> float:
    return min(WATCHABLE_RATE, 1 / objective.steepest_curvature())


@dataclass(frozen=True)
class Optimizer:
    title: str
    steps: Callable[[Objective, Floats, Tuning], Steps]
    automatic_rate: Callable[[Objective], float] | None  # None where a line search sets each step's length
    takes_l1: bool


OPTIMIZERS = {
    "gd": Optimizer("Gradient descent", gradient_descent, safe_rate, takes_l1=True),
    "cg": Optimizer("Conjugate gradient", conjugate_gradient, None, takes_l1=False),
}
