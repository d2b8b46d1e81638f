"""The optimum from a start that is already near it, as each fit of a sweep is to the last."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.best_fit import Optimum
from logitlab.learn.conditioning import is_ill_conditioned
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.objective import Objective, quiet_overflow

_REACHED = 1e-16  # in the fall that the next step promises
_SLOW = 0.1  # of that fall, to the one before
_MOST_HESSIANS = 3


def refit(problem: LogisticProblem, hint: Floats | None) -> Optimum:
    """The same as `problem.best_fit(hint)`, in about half the time where the shortcut works."""
    if hint is not None and hint.shape == problem.shape:
        found = []
        for objective, start in zip(problem.objectives, problem.parts(hint), strict=True):
            if (weights := _with_one_hessian(objective, start)) is None:
                break
            found.append(weights)
        else:
            return Optimum(np.array(found), "converged", 0)
    return problem.best_fit(hint)


def _with_one_hessian(objective: Objective, w: Floats) -> Floats | None:
    """Newton's steps, keeping the costly Hessian while they shrink fast. None if they stop shrinking."""
    from scipy.linalg.lapack import dpotrf, dpotrs

    if objective.blocks > 1 or objective.has_l1 or not objective.has_l2 or is_ill_conditioned(objective):
        return None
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
