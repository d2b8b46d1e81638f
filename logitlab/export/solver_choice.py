"""Whether scikit-learn's solvers can get to a best fit, judged from the curvature there."""

from collections.abc import Callable
from functools import partial

import numpy as np

from logitlab.arrays import Bools, Floats
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.objective import Objective, quiet_overflow
from logitlab.training.run import Run

_MOST_WEIGHTS = 2_500  # newton-cholesky writes out the whole Hessian
# Past about these it gives up, with a warning. The second holds where the loss is nearly flat.
_WORST_CONDITION, _WORST_FLAT_CONDITION, _FLAT = 1e13, 1e11, 1e-7
_EASY_CONDITION = 1e9
_WIDEST_MARGIN = 8e3  # beside a point with a larger margin, its line search fails
_LOWEST_SCORE = -700  # before scikit-learn 1.4, a lower one makes its Hessian overflow
_FLAT_FOR_CG, _WORST_CG_CONDITION = 1e-6, 1e10  # past these newton-cg stops short, or warns
_MOST_SAGA_PASSES, _MOST_SAGA_WORK = 2e6, 1e10  # the work is multiplications: about a minute
_SAGA_E_FOLDS = 20


def solver_for(problem: LogisticProblem) -> str:
    if problem.objectives[0].has_l1:
        return "saga"  # liblinear is quicker, but it penalizes the intercept
    # Before scikit-learn 1.6, newton-cholesky silently fits one-vs-rest in place of softmax.
    return "newton-cholesky" if problem.objectives[0].blocks == 1 else "newton-cg"


def is_solvable(run: Run) -> bool:
    """Whether the solver will find the same weights."""
    problem = run.problem
    assert problem is not None and run.optimum is not None
    if run.optimum.status != "converged":
        return False
    solver = solver_for(problem)
    solves: Callable[[Objective, Floats], bool] = (
        _newton_solves if solver == "newton-cholesky" else _cg_solves
    )
    if solver == "saga":
        solves = partial(_saga_solves, counted=problem.cases is not None)
    with quiet_overflow():
        return all(map(solves, problem.objectives, problem.parts(run.optimum.weights)))


def _newton_solves(objective: Objective, w: Floats) -> bool:
    if objective.size > _MOST_WEIGHTS or objective.margins(w).max() > _WIDEST_MARGIN:
        return False
    if (objective.X @ w).min() < _LOWEST_SCORE:
        return False
    steepest = float(np.einsum("ij,ij", objective.X, objective.X)) / len(objective.X)
    if steepest / _EASY_CONDITION < objective.l2[-1] < _EASY_CONDITION:
        return True  # the penalty alone curves it enough
    curvatures = _curvatures(objective, w, np.ones(objective.size, dtype=bool))
    worst = _WORST_CONDITION if curvatures[0] > _FLAT else _WORST_FLAT_CONDITION
    return bool(max(curvatures[-1], steepest) < curvatures[0] * worst)


def _cg_solves(objective: Objective, w: Floats) -> bool:
    if objective.size > _MOST_WEIGHTS:
        return False
    curvatures = _curvatures(objective, w, np.ones(objective.size, dtype=bool))
    return bool(curvatures[0] > max(_FLAT_FOR_CG, curvatures[-1] / _WORST_CG_CONDITION))


def _saga_solves(objective: Objective, w: Floats, counted: bool) -> bool:
    """Its step is set by the longest row, and its progress by the flattest direction."""
    moving = (w != 0) | (objective.l1 == 0)
    # It stops once the penalized weights stand still, wherever the intercept is.
    if not (w[objective.l1 > 0]).any() or moving.sum() > _MOST_WEIGHTS:
        return False
    rows = len(objective.X)
    step = 1 / (np.einsum("ij,ij->i", objective.X, objective.X).max() / 2 + 4 * objective.l2.max())
    if counted:  # only the heaviest row takes a whole step
        step /= rows * objective.shares.max()
    flattest = _curvatures(objective, w, moving)[0]
    passes = _SAGA_E_FOLDS * max(1 / max(step * flattest * rows, 1e-30), 2)
    if objective.blocks > 1 or not moving.all():  # only the penalty's steady pull takes a weight to zero
        passes += np.abs(w).max() / max(step * objective.l1.max() * rows, 1e-30)
    return bool(passes < _MOST_SAGA_PASSES and passes * rows * (objective.size + 20) < _MOST_SAGA_WORK)


def _curvatures(objective: Objective, w: Floats, moving: Bools) -> Floats:
    """The Hessian's eigenvalues, without the zeros of softmax: what all classes share changes nothing."""
    hessian = objective.hessian(w, None if moving.all() else np.flatnonzero(moving))
    if not np.isfinite(hessian).all():
        return np.zeros(1)
    shared = (moving & (objective.l2 == 0)).reshape(objective.blocks, -1).all(axis=0)
    return np.linalg.eigvalsh(hessian)[int(shared.sum()) * (objective.blocks > 1) :]
