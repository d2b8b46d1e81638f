"""One step of Newton's method: the move to the bottom of the objective's local quadratic."""

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.learn.objective import Objective, SoftmaxObjective

# Above these sizes, writing out softmax's Hessian costs more than iterating with it. Without a penalty
# it is worth more, since separation is read from exact steps.
_DENSE_SIZE, _DENSE_SIZE_UNPENALIZED = 300, 2_500
# Keeps a flat direction solvable. It shortens steps a little, but does not move the point where they end.
_DAMPING = 1e-14


def newton_step(objective: Objective, w: Floats, gradient: Floats) -> Floats:
    if objective.has_l1:
        return _step_with_l1(objective, w, gradient)
    dense_size = _DENSE_SIZE if objective.has_l2 else _DENSE_SIZE_UNPENALIZED
    if isinstance(objective, SoftmaxObjective) and objective.size > dense_size:
        return _iterated_step(objective, w, gradient)
    step: Floats = np.linalg.solve(_solvable_hessian(objective, w), -gradient)
    return step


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


def _iterated_step(objective: SoftmaxObjective, w: Floats, gradient: Floats) -> Floats:
    from scipy.sparse.linalg import LinearOperator, cg

    blocks = objective.hessian_blocks(w)
    damping = 1e-12 * np.trace(blocks, axis1=1, axis2=2) + 1e-200
    inverses = np.linalg.inv(blocks + damping[:, None, None] * np.eye(objective.term_count))

    def solve_each_class(v: Floats) -> Floats:
        by_class = v.reshape(objective.blocks, -1)
        solved = (inverses @ (by_class - by_class.mean(axis=0))[:, :, None])[:, :, 0]
        centred: Floats = (solved - solved.mean(axis=0)).ravel()
        return centred

    shape = (objective.size, objective.size)
    hessian = LinearOperator(shape, objective.hessian_times(w), dtype=float)
    preconditioner = LinearOperator(shape, solve_each_class, dtype=float)
    step: Floats = cg(hessian, -gradient, rtol=1e-2, maxiter=200, M=preconditioner)[0]
    return step


def _step_with_l1(objective: Objective, w: Floats, gradient: Floats) -> Floats:
    """Only the weights in use, and the zeros that pull hardest against L1, take part."""
    in_use = (w != 0) | (objective.l1 == 0)
    pull = np.where(in_use, 0, np.abs(gradient) - objective.l1)
    newcomers = np.argsort(-pull)[: max(20, int(in_use.sum()))]
    in_use[newcomers[pull[newcomers] > 0]] = True
    among = np.flatnonzero(in_use)
    hessian = _solvable_hessian(objective, w, among)
    step = np.zeros_like(w)
    step[among] = _bottom_with_l1(hessian, gradient[among], objective.l1[among], w[among]) - w[among]
    return step


def _bottom_with_l1(hessian: Floats, gradient: Floats, l1: Floats, start: Floats) -> Floats:
    """Minimize gradient·d + ½ dᵀ·hessian·d + Σ l1·|x| over x = start + d, with exact zeros.

    With the signs of x fixed this is a linear system. So: solve it, stop at zero any weight that would
    change sign, and once none does, let in the zeros whose slope is steeper than L1.
    """

    def height(x: Floats) -> float:
        d = x - start
        return float(d.dot(gradient + hessian.dot(d) / 2) + l1.dot(np.abs(x) - np.abs(start)))

    x, signs, kinked, settled = start.copy(), np.sign(start), l1 > 0, False
    for _ in range(20 * len(x) + 20):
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
            move[moving] = np.linalg.solve(hessian[moving][:, moving], -(slope + l1 * signs)[moving])
            backwards = kinked & (x == 0) & (move * signs < 0)
            if not backwards.any():
                break
            signs[backwards] = 0
        if settled and not signs[x == 0].any():
            break  # only rounding can turn every newcomer away
        crossing = kinked & ((x + move) * signs < 0)
        settled = not crossing.any()
        target = np.where(crossing, 0, x + move)
        if not settled and height(target) >= height(x):
            reach = np.divide(-x, move, out=np.full_like(x, np.inf), where=crossing)
            target = np.where(reach == reach.min(), 0, x + reach.min() * move)
        x, signs = target, np.sign(target)
    return x
