"""How far to go along a step, judged by the slope alone."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.line_search import FLAT
from logitlab.learn.objective import Objective
from logitlab.learn.shortcut.margins import Loss

_LEVEL = 0.25  # of the slope at a step's start; a step ends where less is left


def along(
    objective: Objective,
    loss: Loss,
    w: Floats,
    step: Floats,
    fall: float,
    margins: Floats,
    pulls: Floats,
    moves: Floats,
) -> tuple[Floats, Floats, Floats] | None:
    """The weights, margins and pulls about where the objective turns uphill. `moves` are the step's margins.

    Newton's steps are too short on a sigmoid's tail, and too long where they turn a far point wrong.
    """
    steady = np.vdot(pulls, moves) - fall  # the penalty's slope at the start; for L1, its mean
    bend = (objective.l2 * step).dot(step) if objective.has_l2 else 0
    low, low_slope, high, high_slope, length, longest = 0.0, -fall, np.inf, np.inf, 1.0, np.inf
    for _ in range(40):
        trial = margins + (moves if length == 1 else length * moves)
        pulls = loss.pulls(trial)
        slope = float(steady + length * bend - np.vdot(pulls, moves))
        if -_LEVEL * fall < slope < _LEVEL / 2 * fall or (fall < FLAT and abs(slope) < fall):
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
    return -float(max((w[shrinking] / step[shrinking]).tolist(), default=-np.inf))
