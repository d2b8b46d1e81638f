"""One step of Newton's method: the move to the bottom of the objective's local quadratic."""

from collections.abc import Callable

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.learn.objective import Objective, SoftmaxObjective, quiet_overflow, triangle_of

# Above these sizes, writing out softmax's Hessian costs more than iterating with it. Without a penalty
# it is worth more, since separation is read from exact steps.
_DENSE_SIZE, _DENSE_SIZE_UNPENALIZED = 300, 2_500
# Keeps a flat direction solvable. It shortens steps a little, but does not move the point where they end.
_DAMPING = 1e-14
_MOST_SIGN_CHANGES = 40  # rounds in one step; past that, a fresh Hessian is the better use of time
_SMALLEST_ROOT = 1e-12  # relative to the largest; below it, a direction of the Hessian's root is noise
# For a start that is already near the optimum:
_REACHED = 1e-16  # in the fall that the next step promises
_SLOW = 0.1  # of that fall, to the one before
_MOST_HESSIANS = 3
_FEWEST_WEIGHTS = 20  # a smaller Hessian is too cheap to be worth keeping, or to import SciPy for


class NewtonSteps:
    """The steps of one search. A large softmax keeps its costly preconditioner while the scores stay near."""

    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        dense_size = _DENSE_SIZE if objective.has_l2 else _DENSE_SIZE_UNPENALIZED
        self.iterates = objective.blocks > 1 and objective.size > dense_size and not objective.has_l1
        self.is_exact = not (self.iterates or objective.has_l1)
        self._prepared: tuple[Floats, Callable[[Floats], Floats]] | None = None

    def at(self, w: Floats, gradient: Floats) -> Floats:
        objective = self._objective
        if objective.has_l1:
            return _step_with_l1(objective, w, gradient)
        if not self.iterates:
            return _solved(_solvable_hessian(objective, w), -gradient)
        assert isinstance(objective, SoftmaxObjective)
        if self._prepared is None or np.abs(objective.margins(w - self._prepared[0])).mean() > 1:
            self._prepared = w, _preconditioner(objective, w)
        return _solved_iteratively(objective.hessian_times(w), -gradient, self._prepared[1])


def precise_step(objective: Objective, w: Floats, gradient: Floats) -> Floats:
    """Slower, and without L1, but it sees directions whose curvature is 1e-24 of the largest."""
    root = triangle_of(np.vstack([objective.hessian_root(w), np.diag(np.sqrt(objective.l2))]))
    lengths = np.linalg.norm(root, axis=0).clip(min=1e-100)
    _, sizes, directions = np.linalg.svd(root / lengths)
    real = sizes > _SMALLEST_ROOT * sizes[0]
    step: Floats = -(directions[real] @ (gradient / lengths) / sizes[real] ** 2) @ directions[real] / lengths
    return step


def optimum_nearby(objective: Objective, w: Floats) -> Floats | None:
    """From a start close to it, as in a drag or a sweep. None if the steps stop shrinking.

    The costly Hessian is kept for as long as they shrink fast.
    """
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


def promised_fall(objective: Objective, w: Floats, gradient: Floats, step: Floats) -> float:
    """How far the objective would fall over the step, if it did not curve."""
    fall = -gradient.dot(step)
    if objective.has_l1:
        fall -= objective.l1.dot(np.abs(w + step) - np.abs(w))
    return float(fall)


def _solvable_hessian(objective: Objective, w: Floats, among: Ints | None = None) -> Floats:
    hessian = objective.hessian(w, among)
    if objective.blocks > 1:
        # Adding one number to a term's weight in every class changes no probability. Where no penalty
        # decides that number, a curvature along it keeps it where it is.
        among = np.arange(objective.size) if among is None else among
        free = np.flatnonzero((objective.l1 + objective.l2)[among] == 0)
        terms = among[free] % objective.term_count
        curvature = np.bincount(terms, hessian.diagonal()[free]) / objective.blocks**2
        hessian[free[:, None], free] += (terms[:, None] == terms) * curvature[terms]
    hessian.flat[:: len(hessian) + 1] += _DAMPING * hessian.diagonal() + 1e-200
    return hessian


def _solved(matrix: Floats, right: Floats) -> Floats:
    try:
        return np.linalg.solve(matrix, right)
    except np.linalg.LinAlgError:  # rounding can cancel the damping exactly
        return np.linalg.solve(matrix + np.diag(1e-8 * np.abs(matrix.diagonal()) + 1e-100), right)


def _preconditioner(objective: SoftmaxObjective, w: Floats) -> Callable[[Floats], Floats]:
    """A rough Hessian⁻¹·v, which takes each class by itself."""
    blocks = objective.hessian_blocks(w)
    damping = 1e-12 * np.trace(blocks, axis1=1, axis2=2) + 1e-200
    inverses = np.linalg.inv(blocks + damping[:, None, None] * np.eye(objective.term_count))
    centring = np.eye(objective.blocks) - 1 / objective.blocks
    # All classes moving together changes no probability, so there only L2 curves.
    l2 = objective.l2[: objective.term_count]
    together = np.divide(1 / objective.blocks, l2, out=np.zeros_like(l2), where=l2 > 1e-12)

    def solve_each_class(v: Floats) -> Floats:
        by_class = v.reshape(objective.blocks, -1)
        solved = (inverses @ centring.dot(by_class)[:, :, None])[:, :, 0]
        rough: Floats = (centring.dot(solved) + together * by_class.sum(axis=0)).ravel()
        return rough

    return solve_each_class


def _solved_iteratively(
    times: Callable[[Floats], Floats], right: Floats, roughly_solved: Callable[[Floats], Floats]
) -> Floats:
    """Linear conjugate gradient, to 1%. SciPy's takes longer to import than this takes to run."""
    x, residual = np.zeros_like(right), right
    direction = roughly_solved(residual)
    error = first_error = residual.dot(direction)
    for _ in range(200):
        change = times(direction)
        if not (curvature := direction.dot(change)) > 0 or error <= 1e-4 * first_error:
            break
        x, residual = x + error / curvature * direction, residual - error / curvature * change
        rough = roughly_solved(residual)
        last_error, error = error, residual.dot(rough)
        direction = rough + error / last_error * direction
    return x


def _step_with_l1(objective: Objective, w: Floats, gradient: Floats) -> Floats:
    """Only the weights in use, and the zeros that pull hardest against L1, take part."""
    in_use = (w != 0) | (objective.l1 == 0)
    pull = np.where(in_use, 0, np.abs(gradient) - objective.l1)
    newcomers = np.argsort(-pull)[: max(20, int(in_use.sum()))]
    in_use[newcomers[pull[newcomers] > 0]] = True
    among, step = np.flatnonzero(in_use), np.zeros_like(w)
    if not len(among):
        return step
    hessian = _solvable_hessian(objective, w, among)
    step[among] = _bottom_with_l1(hessian, gradient[among], objective.l1[among], w[among]) - w[among]
    return step


def _bottom_with_l1(hessian: Floats, gradient: Floats, l1: Floats, start: Floats) -> Floats:
    """Minimize gradient·d + ½ dᵀ·hessian·d + Σ l1·|x| over x = start + d, with exact zeros.

    With the signs of x fixed this is a linear system. So: solve it, stop at zero any weight that would
    change sign, and once none does, let in the zeros whose slope is steeper than L1.
    """

    def heights(xs: Floats) -> Floats:
        d = xs - start
        heights: Floats = (d * (gradient + d @ hessian / 2)).sum(axis=1) + (np.abs(xs) - np.abs(start)) @ l1
        return heights

    x, signs, kinked, settled = start.copy(), np.sign(start), l1 > 0, False
    for _ in range(_MOST_SIGN_CHANGES):
        checkpoint()
        slope = gradient + hessian.dot(x - start)
        if settled:
            pull = np.where(kinked & (x == 0), np.abs(slope) - l1 * (1 + 1e-9), 0)
            if pull.max() <= 0:
                break
            entering = pull >= pull.max() / 2
            signs[entering] = -np.sign(slope[entering])
        while True:
            moving = np.flatnonzero((signs != 0) | ~kinked)
            move = np.zeros_like(x)
            move[moving] = _solved(hessian[moving][:, moving], -(slope + l1 * signs)[moving])
            backwards = kinked & (x == 0) & (move * signs < 0)
            if not backwards.any():
                break
            signs[backwards] = 0
        if settled and not signs[x == 0].any():
            break  # no zero weight came into use, which only rounding can cause
        crossing = kinked & ((x + move) * signs < 0)
        settled = not crossing.any()
        # Going as far as the first weight to get to zero always helps. Going past several often helps more.
        share_to_zero = np.divide(-x, move, out=np.full_like(x, np.inf), where=crossing)
        shares = [1.0] if settled else np.geomspace(max(share_to_zero.min(), 1e-300), 1, 8)
        stops = np.array([np.where(share_to_zero <= share, 0, x + share * move) for share in shares])
        x = stops[heights(stops).argmin()]
        signs = np.sign(x)
    return x
