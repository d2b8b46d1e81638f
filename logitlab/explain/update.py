"""One move of a descent, taken apart by its optimizer's own rule. All is in the space that is trained."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.batches import batch_at
from logitlab.learn.newton import NewtonSteps
from logitlab.learn.objective import Objective, quiet_overflow
from logitlab.learn.optimizers import ADAM_DECAYS, ADAM_EPSILON, MOMENTUM, Steps
from logitlab.training.descent import Descent
from logitlab.wording import MINUS, number

_REMEMBER_EVERY = 32  # steps
_MOST_REMEMBERED = 2_000_000  # numbers
_Memory = tuple[Floats, Floats]


class Quantity(NamedTuple):
    """One number a weight. The `move`s, added to the `weight`, give the `result`."""

    title: str
    note: str
    values: Floats
    role: Literal["weight", "slope", "gradient", "factor", "move", "result"]


def gradient_parts(objective: Objective, w: Floats, source: str = "") -> list[Quantity]:
    """The last is the gradient that an optimizer follows, which leaves L1 out."""
    nothing = np.zeros(objective.term_count)
    slope = objective.on_terms(objective.X, nothing, nothing).gradient(w)
    note = source or f"mean of (p {MINUS} y) × term"
    if not objective.has_l2:
        return [Quantity("gradient g", note, slope, "gradient")]
    strength = f"{number(objective.l2.max(), 4)} × w" + ", not the intercept" * (not objective.l2[0])
    return [
        Quantity("slope of the loss", note, slope, "slope"),
        Quantity("+ slope of L2", strength, objective.l2 * w, "slope"),
        Quantity("= gradient g", "", slope + objective.l2 * w, "gradient"),
    ]


def at_rest(objective: Objective, w: Floats) -> list[Quantity]:
    """Why a best fit does not move: its slopes cancel."""
    parts = gradient_parts(objective, w)
    if objective.has_l1:
        whole = objective.slope(w, parts[-1].values)
        parts = parts[:-1] or [parts[0]._replace(title="slope of the loss", role="slope")]
        note = f"±{number(objective.l1.max(), 4)}, or less at w = 0"
        parts.append(Quantity("+ slope of L1", note, whole - sum(part.values for part in parts), "slope"))
        parts.append(Quantity("= gradient g", "", whole, "gradient"))
    return [Quantity("weight w", "", w, "weight"), *parts[:-1], parts[-1]._replace(role="result")]


class Updates:
    """The moves of one of a descent's objectives. For one thread at a time."""

    def __init__(self, descent: Descent, part: int) -> None:
        self.descent, self.part = descent, part
        self._objective, self._rate = descent.problem.objectives[part], descent.rate or 0.0
        self._replay: tuple[int, Floats, Steps] | None = None
        self._memories: dict[int, _Memory] = {}

    def at(self, step: int, w: Floats) -> list[Quantity]:
        """From the weights `w` of this step to those of the next."""
        settings, objective, source = self.descent.settings, self._objective, ""
        if self.descent.optimizer.uses_batches:
            batch = batch_at(step, len(objective.X), settings.batch_size, settings.seed)
            objective, source = objective.on_rows(batch), f"on the batch of {len(batch):,}"
        with quiet_overflow():
            parts = gradient_parts(objective, w, source)
            lines = list(_RULES[settings.optimizer](self, step, w, parts[-1].values))
            new = self.weights(step + 1)
            if objective.has_l1 and self._rate:
                moved = w + sum(line.values for line in lines if line.role == "move")
                note = f"{number(self._rate * objective.l1.max(), 4)} towards 0, not past it"
                lines.append(Quantity("L1 shrink", note, new - moved, "move"))
        total = " + ".join(["w", *(line.title for line in lines if line.role == "move")])
        return [
            Quantity("weight w", "", w, "weight"),
            *parts,
            *lines,
            Quantity("new w", "" if total == "w + move" else total, new, "result"),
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

    def _downhill(self, step: int, w: Floats, g: Floats) -> Iterator[Quantity]:
        yield Quantity("move", f"{MINUS}{number(self._rate, 7)} × g", -self._rate * g, "move")

    def _momentum(self, step: int, w: Floats, g: Floats) -> Iterator[Quantity]:
        last = w - self.weights(max(step - 1, 0))
        yield Quantity("last move", "", last, "factor")
        yield from self._downhill(step, w, g)
        yield Quantity("momentum", f"{MOMENTUM} × last move", MOMENTUM * last, "move")

    def _adam(self, step: int, w: Floats, g: Floats) -> Iterator[Quantity]:
        first, second = ADAM_DECAYS

        def advance(means: _Memory, g: Floats) -> _Memory:
            return first * means[0] + (1 - first) * g, second * means[1] + (1 - second) * g**2

        last = self._memory(step, advance)
        m, v = advance(last, g)
        full_m, full_v = 1 - first ** (step + 1), 1 - second ** (step + 1)
        yield Quantity("last m", "", last[0], "factor")
        yield Quantity("m", f"{first} × last m + {1 - first:.1f} × g", m, "factor")
        yield Quantity("last v", "", last[1], "factor")
        yield Quantity("v", f"{second} × last v + {1 - second:.3f} × g²", v, "factor")
        note = f"{MINUS}{number(self._rate, 7)} × (m ÷ {number(full_m)}) ÷ √(v ÷ {number(full_v)})"
        yield Quantity("move", note, -self._rate * m / full_m / (np.sqrt(v / full_v) + ADAM_EPSILON), "move")

    def _newton(self, step: int, w: Floats, g: Floats) -> Iterator[Quantity]:
        objective, note = self._objective, f"solves H·d = {MINUS}g"
        if objective.has_l1:
            note = "to the bowl’s bottom, with L1"
        elif objective.size <= 3:
            for index, curvatures in enumerate(objective.hessian(w)):
                yield Quantity("" if index else "curvature H", "", curvatures, "factor")
        yield from self._along(NewtonSteps(objective).at(w, g), note, step, w)

    def _conjugate(self, step: int, w: Floats, g: Floats) -> Iterator[Quantity]:
        def share(memory: _Memory, g: Floats) -> float:
            direction, last = memory
            beta = max(float(g.dot(g - last) / (last.dot(last) + 1e-300)), 0) if last.any() else 0.0
            return beta if g.dot(beta * direction - g) < 0 else 0.0

        memory = self._memory(step, lambda memory, g: (share(memory, g) * memory[0] - g, g))
        beta = share(memory, g)
        yield Quantity("last d", "", memory[0], "factor")
        yield from self._along(beta * memory[0] - g, f"{MINUS}g + {number(beta, 4)} × last d", step, w)

    def _lbfgs(self, step: int, w: Floats, g: Floats) -> Iterator[Quantity]:
        if step:
            last = self.weights(step - 1)
            yield Quantity("last move", "", w - last, "factor")
            yield Quantity(
                "change in g", "B ≈ H⁻¹ is learnt from these", g - self._objective.gradient(last), "factor"
            )
        note = f"{MINUS}t × B·g, t by line search" if step else f"{MINUS}t × g, t by line search"
        yield Quantity("move", note, self.weights(step + 1) - w, "move")

    def _along(self, direction: Floats, note: str, step: int, w: Floats) -> Iterator[Quantity]:
        move = self.weights(step + 1) - w
        length = float(move.dot(direction) / (direction.dot(direction) + 1e-300))
        if np.abs(move - length * direction).max() <= 1e-3 * np.abs(move).max():
            yield Quantity("direction d", note, direction, "factor")
            yield Quantity("move", f"{number(length, 4)} × d, by line search", move, "move")
        else:  # as when every sigmoid is saturated, and there is no curvature to steer by
            yield Quantity("move", "downhill, by line search", move, "move")


_RULES: dict[str, Callable[[Updates, int, Floats, Floats], Iterator[Quantity]]] = {
    "gd": Updates._downhill,
    "sgd": Updates._downhill,
    "momentum": Updates._momentum,
    "adam": Updates._adam,
    "newton": Updates._newton,
    "cg": Updates._conjugate,
    "lbfgs": Updates._lbfgs,
}
