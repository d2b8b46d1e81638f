"""The optimum from a start that is already near it, as in a drag or a sweep."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.objective import Objective, quiet_overflow

_REACHED = 1e-16  # in the fall that the next step promises
_SLOW = 0.1  # of that fall, to the one before
_MOST_HESSIANS = 3
_FEWEST_WEIGHTS = 20  # a smaller Hessian is too cheap to be worth keeping, or to import SciPy for


def optimum_nearby(objective: Objective, w: Floats) -> Floats | None:
    """Newton's steps, keeping the costly Hessian while they shrink fast. None if they stop shrinking."""
    if objective.size < _FEWEST_WEIGHTS or objective.blocks > 1 or objective.has_l1 or not objective.has_l2:
        return None
    from scipy.linalg.lapack import dpotrf, dpotrs

    with quiet_overflow():
        for _ in range(_MOST_HESSIANS):
            root, failed = dpotrf(objective.hessian(w).T, overwrite_a=True, clean=False)
            last = np.inf
            while not failed:
                checkpoint()
                gradient = objective.gradient(w)
                step, _ = dpotrs(root, gradient)
                if not (fall := gradient.dot(step)) < last:
                    return None
                w = w - step
                if fall < _REACHED:
                    return w
                if fall > _SLOW * last:
                    break
                last = fall
    return None
