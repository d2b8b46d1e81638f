"""One move of a descent, taken apart by its optimizer's own rule. All is in the space that is trained."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn import optimizers
from logitlab.learn.newton import NewtonSteps
from logitlab.learn.objective import Objective, quiet_overflow
from logitlab.learn.optimizers import ADAM_DECAYS, ADAM_EPSILON, MOMENTUM, Steps, batch_at
from logitlab.messages import tr
from logitlab.training.descent import Descent
from logitlab.wording import MINUS, number

_REMEMBER_EVERY = 32  # steps
_MOST_REMEMBERED = 2_000_000  # numbers
_Memory = tuple[Floats, Floats]
Role = Literal["weight", "slope", "gradient", "factor", "move", "result"]


class UpdateLine(NamedTuple):
    """One number a weight. The `move`s, added to the `weight`, give the `result`."""

    title: str
    note: str
    values: Floats
    role: Role
    symbol: str = ""  # what the formulas call it, if they do


def _slopes(objective: Objective, w: Floats, source: str = "") -> list[UpdateLine]:
    """Of the loss, and of L2 if there is any."""
    nothing = np.zeros(objective.term_count)
    slope = objective.on_terms(objective.X, nothing, nothing).gradient(w)
    lines = [UpdateLine(tr("slope of the loss"), source or tr("mean of (p − y) × term"), slope, "slope")]
    if objective.has_l2:
        strength = number(objective.l2.max(), 4)
        note = f"{strength} × w" if objective.l2[0] else tr("{size} × w, not the intercept", size=strength)
        lines.append(UpdateLine(tr("+ slope of L2"), note, objective.l2 * w, "slope"))
    return lines


def _with_total(slopes: list[UpdateLine], total: Floats, role: Role) -> list[UpdateLine]:
    """A single slope is the gradient itself."""
    if len(slopes) == 1:
        return [UpdateLine(tr("gradient g"), slopes[0].note, total, role)]
    return [*slopes, UpdateLine(tr("= gradient g"), "", total, role)]


def at_rest(objective: Objective, w: Floats) -> list[UpdateLine]:
    """Why a best fit does not move: its slopes cancel."""
    slopes = _slopes(objective, w)
    total = smooth = np.sum([line.values for line in slopes], axis=0)
    if objective.has_l1:
        total = objective.slope(w, smooth)
        note = tr("±{strength}, or less at w = 0", strength=number(objective.l1.max(), 4))
        slopes.append(UpdateLine(tr("+ slope of L1"), note, total - smooth, "slope"))
    return [UpdateLine(tr("weight w"), "", w, "weight"), *_with_total(slopes, total, "result")]


class Updates:
    """The moves of one of a descent's objectives. For one thread at a time."""

    def __init__(self, descent: Descent, part: int) -> None:
        self.descent, self.part = descent, part
        self._objective, self._rate = descent.problem.objectives[part], descent.rate or 0.0
        self._replay: tuple[int, Floats, Steps] | None = None
        self._memories: dict[int, _Memory] = {}

    def at(self, step: int, w: Floats) -> list[UpdateLine]:
        """From the weights `w` of this step to those of the next."""
        settings, objective, source = self.descent.settings, self._objective, ""
        if self.descent.optimizer.uses_batches:
            batch = batch_at(step, len(objective.X), settings.batch_size, settings.seed)
            objective, source = objective.on_rows(batch), tr("on the batch of {size:,}", size=len(batch))
        with quiet_overflow():
            slopes, new = _slopes(objective, w, source), self.weights(step + 1)
            g = np.sum([line.values for line in slopes], axis=0)  # L1 is no part of it, but a move of its own
            if rule := _RULES.get(self.descent.optimizer.steps):
                lines = list(rule(self, step, w, g))
            else:
                lines = [UpdateLine(tr("move"), "", new - w, "move")]
            if rule and objective.has_l1 and self._rate:
                moved = w + sum(line.values for line in lines if line.role == "move")
                note = tr("{size} towards 0, not past it", size=number(self._rate * objective.l1.max(), 4))
                lines.append(UpdateLine(tr("L1 shrink"), note, new - moved, "move"))
        moves = [line.title for line in lines if line.role == "move"]
        return [
            UpdateLine(tr("weight w"), "", w, "weight"),
            *_with_total(slopes, g, "gradient"),
            *lines,
            UpdateLine(tr("new w"), " + ".join(["w", *moves]) if len(moves) > 1 else "", new, "result"),
        ]

    def weights(self, step: int) -> Floats:
        """A step that was not kept, or is not there yet, is taken again."""
        descent = self.descent
        if step <= descent.last_step and descent.kept_step(step) == step:
            return np.asarray(descent.problem.parts(descent.weights_at(step))[self.part])
        replay, self._replay = self._replay, None  # a cancel would leave its steps unusable
        if replay is None or replay[0] > step:
            replay = -1, descent.start, descent.steps()[self.part]
        reached, w, steps = replay
        for _ in range(reached, step):
            checkpoint()
            w = next(steps)[0]
        self._replay = step, w, steps
        return w

    def _memory(self, step: int, advance: Callable[[_Memory, Floats], _Memory]) -> _Memory:
        """What the optimizer carries into a step, from the gradients of all the steps before it."""
        nothing = np.zeros(self._objective.size)
        every = max(_REMEMBER_EVERY, self.descent.settings.steps * len(nothing) // _MOST_REMEMBERED)
        first = min(step // every, len(self._memories)) * every
        memory = self._memories.get(first, (nothing, nothing))
        for earlier in range(first, step):
            checkpoint()
            memory = advance(memory, self._objective.gradient(self.weights(earlier)))
            if (earlier + 1) % every == 0:
                self._memories[earlier + 1] = memory
        return memory

    def _downhill(self, step: int, w: Floats, g: Floats) -> Iterator[UpdateLine]:
        yield UpdateLine(tr("move"), f"{MINUS}{number(self._rate, 7)} × g", -self._rate * g, "move", "ηg")

    def _momentum(self, step: int, w: Floats, g: Floats) -> Iterator[UpdateLine]:
        last = w - self.weights(max(step - 1, 0))
        yield UpdateLine(tr("last move"), "", last, "factor")
        yield from self._downhill(step, w, g)
        yield UpdateLine(tr("momentum"), tr("{share} × last move", share=MOMENTUM), MOMENTUM * last, "move")

    def _adam(self, step: int, w: Floats, g: Floats) -> Iterator[UpdateLine]:
        first, second = ADAM_DECAYS

        def advance(means: _Memory, g: Floats) -> _Memory:
            return first * means[0] + (1 - first) * g, second * means[1] + (1 - second) * g**2

        last = self._memory(step, advance)
        m, v = advance(last, g)
        full_m, full_v = 1 - first ** (step + 1), 1 - second ** (step + 1)
        yield UpdateLine(tr("last m"), "", last[0], "factor")
        yield UpdateLine(
            "m", tr("{old} × last m + {new:.1f} × g", old=first, new=1 - first), m, "factor", "m"
        )
        yield UpdateLine(tr("last v"), "", last[1], "factor")
        yield UpdateLine(
            "v", tr("{old} × last v + {new:.3f} × g²", old=second, new=1 - second), v, "factor", "v"
        )
        note = f"{MINUS}{number(self._rate, 7)} × (m ÷ {number(full_m)}) ÷ √(v ÷ {number(full_v)})"
        move = -self._rate * m / full_m / (np.sqrt(v / full_v) + ADAM_EPSILON)
        yield UpdateLine(tr("move"), note, move, "move")

    def _newton(self, step: int, w: Floats, g: Floats) -> Iterator[UpdateLine]:
        objective, note = self._objective, tr("solves H·d = −g")
        if objective.has_l1:
            note = tr("to the bowl’s bottom, with L1")
        elif objective.size <= 3:
            for index, curvatures in enumerate(objective.hessian(w)):
                yield UpdateLine("" if index else tr("curvature H"), "", curvatures, "factor")
        yield from self._along(NewtonSteps(objective).at(w, g), note, step, w)

    def _conjugate(self, step: int, w: Floats, g: Floats) -> Iterator[UpdateLine]:
        def share(memory: _Memory, g: Floats) -> float:
            direction, last = memory
            beta = max(float(g.dot(g - last) / (last.dot(last) + 1e-300)), 0) if last.any() else 0.0
            return beta if g.dot(beta * direction - g) < 0 else 0.0

        memory = self._memory(step, lambda memory, g: (share(memory, g) * memory[0] - g, g))
        beta = share(memory, g)
        yield UpdateLine(tr("last d"), "", memory[0], "factor")
        note = tr("−g + {share} × last d", share=number(beta, 4))
        yield from self._along(beta * memory[0] - g, note, step, w)

    def _lbfgs(self, step: int, w: Floats, g: Floats) -> Iterator[UpdateLine]:
        if step:
            last = self.weights(step - 1)
            yield UpdateLine(tr("last move"), "", w - last, "factor")
            change = g - self._objective.gradient(last)
            yield UpdateLine(tr("change in g"), tr("B ≈ H⁻¹ is learnt from these"), change, "factor")
        note = tr("−t × B·g, t by line search") if step else tr("−t × g, t by line search")
        yield UpdateLine(tr("move"), note, self.weights(step + 1) - w, "move")

    def _along(self, direction: Floats, note: str, step: int, w: Floats) -> Iterator[UpdateLine]:
        move = self.weights(step + 1) - w
        length = float(move.dot(direction) / (direction.dot(direction) + 1e-300))
        if np.abs(move - length * direction).max() <= 1e-3 * np.abs(move).max():
            yield UpdateLine(tr("direction d"), note, direction, "factor", "d")
            note = tr("{length} × d, by line search", length=number(length, 4))
            yield UpdateLine(tr("move"), note, move, "move")
        else:  # as when every sigmoid is saturated, and there is no curvature to steer by
            yield UpdateLine(tr("move"), tr("downhill, by line search"), move, "move")


# The optimizers whose moves are worked out. Any other's move is shown as it was taken.
_RULES: dict[object, Callable[[Updates, int, Floats, Floats], Iterator[UpdateLine]]] = {
    optimizers.gradient_descent: Updates._downhill,
    optimizers.stochastic_descent: Updates._downhill,
    optimizers.momentum_descent: Updates._momentum,
    optimizers.adam: Updates._adam,
    optimizers.newton: Updates._newton,
    optimizers.conjugate_gradient: Updates._conjugate,
    optimizers.lbfgs: Updates._lbfgs,
}
