"""One step of Newton's method: the move to the bottom of the objective's local quadratic."""

from collections import deque
from collections.abc import Callable

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.l1_step import bottom_with_l1, weights_in_play
from logitlab.learn.objective import Objective, SoftmaxObjective, solved, triangle_of

# Above these sizes, writing out softmax's Hessian costs more than iterating with it. Without a penalty
# it is worth more, since separation is read from exact steps.
_DENSE_SIZE, _DENSE_SIZE_UNPENALIZED = 300, 2_500
# Keeps a flat direction solvable. It shortens steps a little, but does not move the point where they end.
DAMPING = 1e-14
_NEWCOMERS, _ROUNDS = 20, 10  # in one step under L1; past that, a fresh Hessian is the better use of time
_SMALLEST_ROOT = 1e-12  # relative to the largest; below it, a direction of the Hessian's root is noise

Moves = deque[tuple[Floats, Floats, float]]  # each with the gradient's change, and the product of the two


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
            return solved(solvable_hessian(objective, w), -gradient)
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


def inverse_hessian_times(vector: Floats, moves: Moves, first_guess: Callable[[Floats], Floats]) -> Floats:
    """L-BFGS: a guess at Hessian⁻¹·vector, mended to agree with the moves by Nocedal's two loops."""
    shares: list[float] = []
    for move, change, curvature in reversed(moves):
        shares.append(move.dot(vector) / curvature)
        vector = vector - shares[-1] * change
    vector = first_guess(vector)
    for move, change, curvature in moves:
        vector = vector + float(shares.pop() - change.dot(vector) / curvature) * move
    return vector


def promised_fall(objective: Objective, w: Floats, gradient: Floats, step: Floats) -> float:
    """How far the objective would fall over the step, if it did not curve."""
    fall = -gradient.dot(step)
    if objective.has_l1:
        fall -= objective.l1.dot(np.abs(w + step) - np.abs(w))
    return float(fall)


def solvable_hessian(objective: Objective, w: Floats, among: Ints | None = None) -> Floats:
    hessian = objective.hessian(w, among)
    if objective.blocks > 1:
        # Adding one number to a term's weight in every class changes no probability. Where no penalty
        # decides that number, a curvature along it keeps it where it is.
        among = np.arange(objective.size) if among is None else among
        free = np.flatnonzero((objective.l1 + objective.l2)[among] == 0)
        terms = among[free] % objective.term_count
        curvature = np.bincount(terms, hessian.diagonal()[free]) / objective.blocks**2
        hessian[free[:, None], free] += (terms[:, None] == terms) * curvature[terms]
    hessian.flat[:: len(hessian) + 1] += DAMPING * hessian.diagonal() + 1e-200
    return hessian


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
        each = (inverses @ centring.dot(by_class)[:, :, None])[:, :, 0]
        rough: Floats = (centring.dot(each) + together * by_class.sum(axis=0)).ravel()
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
    among, step = weights_in_play(w, gradient, objective.l1, _NEWCOMERS), np.zeros_like(w)
    if len(among):
        hessian = solvable_hessian(objective, w, among)
        step[among] = bottom_with_l1(hessian, gradient[among], objective.l1[among], w[among], _ROUNDS)
    return step
