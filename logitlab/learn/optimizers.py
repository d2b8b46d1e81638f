"""The optimizers whose steps are shown. Each yields (weights, gradient there) for ever, from step 0."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, repeat

import numpy as np

from logitlab.arrays import Floats, Ints, frozen
from logitlab.learn.line_search import backtrack, line_search
from logitlab.learn.newton import Moves, NewtonSteps, inverse_hessian_times, promised_fall
from logitlab.learn.objective import Differentiable, Objective, shrink
from logitlab.messages import tr_later

Steps = Iterator[tuple[Floats, Floats]]

MOMENTUM = 0.9
ADAM_DECAYS, ADAM_EPSILON = (0.9, 0.999), 1e-8
REMEMBERED_MOVES = 10


@dataclass(frozen=True)
class Tuning:
    rate: float
    seed: int
    batch_size: int = 16


def gradient_descent(objective: Differentiable, w: Floats, tuning: Tuning) -> Steps:
    rate, l1_step = np.array(tuning.rate), tuning.rate * objective.l1
    while True:
        gradient = objective.gradient(w)
        yield w, gradient
        w = w - rate * gradient
        if objective.has_l1:
            w = shrink(w, l1_step)  # the proximal step: L1 pulls each weight to zero, never past it


def stochastic_descent(objective: Differentiable, w: Floats, tuning: Tuning) -> Steps:
    """The move follows a batch's gradient. The one yielded is the whole objective's, for the stop rule."""
    for step in count():
        yield w, objective.gradient(w)
        batch = objective.on_rows(batch_at(step, len(objective.X), tuning.batch_size, tuning.seed))
        w = w - tuning.rate * batch.gradient(w)
        if objective.has_l1:
            w = shrink(w, tuning.rate * objective.l1)


def batch_at(step: int, rows: int, batch_size: int, seed: int) -> Ints:
    """The rows that the move from this step to the next is taken on. It needs no earlier step.

    Each pass deals the shuffled rows into full batches. Those left over sit the pass out, since a
    batch of one or two would jolt the weights.
    """
    if batch_size >= rows:
        return np.arange(rows)
    epoch, place = divmod(step, rows // batch_size)
    return _shuffled(rows, seed, epoch)[place * batch_size : (place + 1) * batch_size]


@lru_cache(maxsize=48)  # one-vs-one has up to 45 duels, and each draws its own batches
def _shuffled(rows: int, seed: int, epoch: int) -> Ints:
    return frozen(np.random.default_rng([seed, epoch]).permutation(rows).astype(np.int32))


def momentum_descent(objective: Differentiable, w: Floats, tuning: Tuning) -> Steps:
    """Polyak's heavy ball."""
    last = w
    while True:
        gradient = objective.gradient(w)
        yield w, gradient
        last, w = w, w - tuning.rate * gradient + MOMENTUM * (w - last)
        if objective.has_l1:
            w = shrink(w, tuning.rate * objective.l1)


def adam(objective: Differentiable, w: Floats, tuning: Tuning) -> Steps:
    """m and v are running means of the gradient and its square, corrected for having started at 0."""
    m, v = np.zeros_like(w), np.zeros_like(w)
    beta1, beta2 = ADAM_DECAYS
    for t in count(1):
        gradient = objective.gradient(w)
        yield w, gradient
        m = beta1 * m + (1 - beta1) * gradient
        v = beta2 * v + (1 - beta2) * gradient**2
        w = w - tuning.rate / (1 - beta1**t) * m / (np.sqrt(v / (1 - beta2**t)) + ADAM_EPSILON)


def newton(objective: Differentiable, w: Floats, _: Tuning) -> Steps:
    """Far from the optimum a full step can overshoot, so it is halved until the objective falls."""
    assert isinstance(objective, Objective)
    value, steps = objective.value(w), NewtonSteps(objective)
    while True:
        gradient = objective.gradient(w)
        yield w, gradient
        step = steps.at(w, gradient)
        moved = backtrack(objective, w, value, step, promised_fall(objective, w, gradient, step))
        if moved is None:  # where every sigmoid is saturated there is no curvature to steer by
            step = -objective.slope(w, gradient) * (np.abs(w).max() + 1) / (np.abs(gradient).max() + 1e-300)
            moved = backtrack(objective, w, value, step, promised_fall(objective, w, gradient, step))
        if moved is None or moved[1] >= value:
            w = w if moved is None else moved[0]
            yield from repeat((w, objective.gradient(w)))  # as low as floating point can tell
        else:
            w, value = moved


def conjugate_gradient(objective: Differentiable, w: Floats, _: Tuning) -> Steps:
    """Polak and Ribière's form: each direction is downhill plus a share of the last one."""
    gradient = objective.gradient(w)
    direction, length = -gradient, 1.0
    while True:
        yield w, gradient
        if not gradient.dot(direction) < 0:
            direction = -gradient
        heading = _unit(direction)
        length, new_gradient = line_search(objective, w, gradient, heading, length)
        moved = w + length * heading
        if (moved == w).all() and (direction == -gradient).all():
            yield from repeat((w, gradient))  # as low as floating point can tell
        share = new_gradient.dot(new_gradient - gradient) / (gradient.dot(gradient) + 1e-300)
        w, gradient, direction = moved, new_gradient, max(share, 0) * direction - new_gradient


def lbfgs(objective: Differentiable, w: Floats, _: Tuning) -> Steps:
    """Newton's method, with the Hessian guessed from how the gradient changed over the last moves."""
    gradient = objective.gradient(w)
    history: Moves = deque(maxlen=REMEMBERED_MOVES)
    while True:
        yield w, gradient
        direction = -_inverse_hessian_times(gradient, history) if history else -_unit(gradient)
        length, new_gradient = line_search(objective, w, gradient, direction, 1.0)
        moved = w + length * direction if length else w
        move, change = moved - w, new_gradient - gradient
        if (curvature := float(move.dot(change))) > 1e-280:
            history.append((move, change, curvature))
        elif history:
            history.clear()
        elif not move.any():
            yield from repeat((w, gradient))  # as low as floating point can tell
        w, gradient = moved, new_gradient


def _inverse_hessian_times(vector: Floats, history: Moves) -> Floats:
    _, change, curvature = history[-1]
    scale = float(curvature / (change.dot(change) + 1e-300))
    return inverse_hessian_times(vector, history, lambda rest: rest * scale)


def _unit(direction: Floats) -> Floats:
    """With a largest entry of 1, so that a step's length is a distance whatever the gradient's size."""
    return direction / (np.abs(direction).max() or 1)


def safe_rate(objective: Differentiable) -> float:
    return min(objective.watchable_rate, 1 / objective.steepest_curvature())


def gentle_rate(objective: Differentiable) -> float:
    """Momentum lengthens the steps and a batch adds noise to them, so both want less than the safe rate."""
    return safe_rate(objective) / 3


def adam_rate(objective: Differentiable) -> float:
    """Adam moves each weight by about the rate, so the largest term decides how far the scores move."""
    return objective.watchable_move / objective.largest_term()


@dataclass(frozen=True)
class Optimizer:
    """In a rule, g is the gradient and η the learning rate. Its texts are marked with `tr_later`."""

    title: str
    steps: Callable[[Differentiable, Floats, Tuning], Steps]
    automatic_rate: (
        Callable[[Differentiable], float] | None
    )  # None where a line search sets each step's length
    takes_l1: bool
    about: str
    rule: str = ""
    uses_batches: bool = False
    always_falls: bool = True  # whether a rise in the objective means that the rate is too high
    needs_convex: bool = False


OPTIMIZERS = {
    "gd": Optimizer(
        tr_later("Gradient descent"),
        gradient_descent,
        safe_rate,
        takes_l1=True,
        about=tr_later("Steps straight downhill, by the learning rate times the gradient."),
        rule=tr_later("w ← w − η·g"),
    ),
    "sgd": Optimizer(
        tr_later("Mini-batch SGD"),
        stochastic_descent,
        gentle_rate,
        takes_l1=True,
        about=tr_later("Estimates the gradient from a few random points at each step, so its path jitters."),
        rule=tr_later("w ← w − η·g(batch)"),
        uses_batches=True,
        always_falls=False,
    ),
    "momentum": Optimizer(
        tr_later("Momentum"),
        momentum_descent,
        gentle_rate,
        takes_l1=True,
        about=tr_later("Keeps 90% of its last move, like a heavy ball that gathers speed along a valley."),
        rule=tr_later("w ← w − η·g + 0.9·(w − previous w)"),
        always_falls=False,
    ),
    "adam": Optimizer(
        tr_later("Adam"),
        adam,
        adam_rate,
        takes_l1=False,
        about=tr_later(
            "Gives each weight its own step size, from running means of its gradient and of its square."
        ),
        rule=tr_later("w ← w − η·mean(g) / (√mean(g²) + ε)"),
        always_falls=False,
    ),
    "newton": Optimizer(
        tr_later("Newton’s method"),
        newton,
        None,
        takes_l1=True,
        about=tr_later(
            "Uses the curvature to jump to the bottom of the local bowl, and needs only a few steps."
        ),
        rule=tr_later("w ← w − t·H⁻¹·g, t = 1, ½, ¼, … until the loss falls"),
        needs_convex=True,
    ),
    "cg": Optimizer(
        tr_later("Conjugate gradient"),
        conjugate_gradient,
        None,
        takes_l1=False,
        about=tr_later(
            "Goes to the lowest point along a line, then turns so as not to undo its earlier moves."
        ),
        rule=tr_later("d ← −g + β·d, w ← w + t·d, t by line search"),
    ),
    "lbfgs": Optimizer(
        tr_later("L-BFGS"),
        lbfgs,
        None,
        takes_l1=False,
        about=tr_later("Guesses the curvature from its last ten moves; it is scikit-learn’s default solver."),
        rule=tr_later("w ← w − t·B·g, B ≈ H⁻¹, t by line search"),
    ),
}
