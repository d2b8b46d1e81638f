"""Whether scikit-learn's solvers can get to a best fit, judged from the curvature there."""

import numpy as np

from logitlab.arrays import Bools, Floats
from logitlab.learn.objective import Objective, quiet_overflow
from logitlab.training.run import Run

_MOST_WEIGHTS = 2_500  # newton-cholesky writes out the whole Hessian
_WORST_CONDITION = 1e12  # beyond about this it gives up, with a warning
_MOST_SAGA_PASSES, _MOST_SAGA_WORK = 2e6, 1e10  # the work is multiplications: about a minute
_SAGA_E_FOLDS = 20


def why_out_of_reach(run: Run) -> str | None:
    """The start of a sentence; None if scikit-learn will find the same weights."""
    assert run.problem is not None and run.optimum is not None
    if run.optimum.status == "no_optimum":
        return "The classes can be separated, so there is no best fit, and each solver stops somewhere else"
    parts = zip(run.problem.objectives, run.problem.parts(run.optimum.weights), strict=True)
    with quiet_overflow():
        if run.problem.objectives[0].has_l1:
            if run.optimum.status != "converged" or not all(_saga_reaches(*part) for part in parts):
                return (
                    "scikit-learn's solver for this penalty, saga, would not reach this best fit in good time"
                )
        elif run.optimum.status != "converged" or not all(_newton_reaches(*part) for part in parts):
            return "This problem is too large or too ill-conditioned for scikit-learn to solve exactly"
    return None


def _newton_reaches(objective: Objective, w: Floats) -> bool:
    if objective.size > _MOST_WEIGHTS:
        return False
    steepest = float(np.einsum("ij,ij", objective.X, objective.X)) / len(objective.X)
    if steepest < objective.l2[-1] * _WORST_CONDITION / 1e3 and objective.l2[-1] < _WORST_CONDITION / 1e3:
        return True  # the penalty alone curves it enough
    curvatures = _curvatures(objective, w, np.ones(objective.size, dtype=bool))
    return bool(max(curvatures[-1], steepest) < curvatures[0] * _WORST_CONDITION)


def _saga_reaches(objective: Objective, w: Floats) -> bool:
    """Its step is set by the longest row, and its progress by the flattest direction."""
    moving = (w != 0) | (objective.l1 == 0)
    # It stops once the penalized weights stand still, wherever the intercept is.
    if not (w[objective.l1 > 0]).any() or moving.sum() > _MOST_WEIGHTS:
        return False
    rows = len(objective.X)
    step = 1 / (np.einsum("ij,ij->i", objective.X, objective.X).max() / 2 + 4 * objective.l2.max())
    flattest = max(_curvatures(objective, w, moving)[0], 1e-300)
    passes = _SAGA_E_FOLDS * max(1 / (step * flattest * rows), 2)
    return bool(passes < _MOST_SAGA_PASSES and passes * rows * (objective.size + 20) < _MOST_SAGA_WORK)


def _curvatures(objective: Objective, w: Floats, moving: Bools) -> Floats:
    """The Hessian's eigenvalues, without the zeros of softmax: what all classes share changes nothing."""
    hessian = objective.hessian(w, None if moving.all() else np.flatnonzero(moving))
    if not np.isfinite(hessian).all():
        return np.zeros(1)
    shared = (moving & (objective.l2 == 0)).reshape(objective.blocks, -1).all(axis=0)
    values: Floats = np.linalg.eigvalsh(hessian)[int(shared.sum()) * (objective.blocks > 1) :]
    return values
