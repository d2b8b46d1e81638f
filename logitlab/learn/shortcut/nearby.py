"""The optimum of two classes under L2, from a start that is already near it.

`search.py` finds the same one, but with few rows takes two to four times as long.
"""

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.objective import Objective

_REACHED = 1e-16  # in the fall that the next step promises
_SLOW = 0.1  # of that fall, to the one before
_MOST_HESSIANS = 3
# A smaller Hessian is too cheap to be worth keeping, or to import SciPy for. A larger is too costly to form.
_WEIGHTS = range(20, 160)


def optimum_nearby(objective: Objective, w: Floats) -> Floats | None:
    """From a start close to it, as in a drag or a sweep. None if the steps stop shrinking.

    The costly Hessian is kept for as long as they shrink fast.
    """
    if objective.size not in _WEIGHTS or objective.blocks > 1 or objective.has_l1 or not objective.has_l2:
        return None
    from scipy.linalg.lapack import dpotrf, dpotrs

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
