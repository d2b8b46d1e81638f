"""An optimizer's real steps, recorded so that they can be played back."""

import time
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from math import floor, log10
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.experiment.settings import Settings
from logitlab.learn.best_fit import Optimum, Status
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.objective import quiet_overflow
from logitlab.learn.optimizers import Steps, Tuning, batch_at
from logitlab.limits import MAX_MAGNITUDE

GRADIENT_TOLERANCE, LOSS_TOLERANCE = 1e-6, 1e-8
_NEAR_THE_BEST = 1e-3  # as a share of the best fit's cost

_KEPT_WEIGHTS = 6_000_000  # 48 MB a run
_BLOCK_SECONDS = 0.002  # how soon a cancel is noticed
_CURVE_SPACING = 1.05  # from one step on the loss curve to the next


class CurvePoint(NamedTuple):
    step: int
    cost: float
    test_loss: float | None  # counted as the cost's loss is, and without the penalty


class Descent:
    """One worker calls `train`. Any thread may read meanwhile, since records are only ever appended.

    Every step is kept while memory allows. Past that, each doubling of the step keeps half as many.
    """

    def __init__(
        self,
        problem: LogisticProblem,
        settings: Settings,
        test_loss: Callable[[Floats], float | None] = lambda _: None,
        data_rows: Ints | None = None,
        optimum: Optimum | None = None,
    ) -> None:
        """`data_rows` are the training rows' numbers in the data, where it has other rows too."""
        self._data_rows, self._optimum = data_rows, optimum
        self.problem, self.settings, self._test_loss = problem, settings, test_loss
        self.optimizer = settings.descent_rule
        self.rate = self._choose_rate()
        self.start = starting_weights(problem, settings)
        self.status: Status | None = None  # None until it has ended
        self.rising = False  # whether the last steps made things worse
        self.curve: list[CurvePoint] = []
        self._dense, capacity = _plan_memory(settings.steps, self.start.size)
        self._steps = np.empty(capacity, dtype=np.int64)
        self._weights = np.empty((capacity, self.start.size))
        self._count = 0
        self._last_value = np.inf

    @property
    def last_step(self) -> int:
        """The latest step that can be shown; −1 before there is one."""
        return int(self._steps[self._count - 1]) if self._count else -1

    def kept_step(self, step: float, offset: int = 0) -> int:
        """The kept step at or before this one, or the one `offset` places from that."""
        return int(self._steps[min(max(self._index(step) + offset, 0), self._count - 1)])

    def weights_at(self, step: float) -> Floats:
        return self._weights[self._index(step)].reshape(self.problem.shape)  # type: ignore[no-any-return]

    def trail(self) -> tuple[Ints, Floats]:
        """The kept steps so far, and their flat weights."""
        count = self._count
        return self._steps[:count], self._weights[:count]

    def batch_rows(self, step: float) -> Ints | None:
        """The rows of the data that the move from this step is taken on. None if every step uses them all.

        Under one-vs-one each duel draws its own batch, and these are all of them together.
        """
        if not self.optimizer.uses_batches:
            return None
        size, seed = self.settings.batch_size, self.settings.seed
        batches = [seen[batch_at(int(step), len(seen), size, seed)] for seen in self._rows_seen]
        return np.unique(np.concatenate(batches))

    @cached_property
    def _rows_seen(self) -> list[Ints]:
        seen = map(self.problem.rows_seen, self.problem.scheme.classifiers[: len(self.problem.objectives)])
        return [rows if self._data_rows is None else self._data_rows[rows] for rows in seen]

    def steps(self) -> list[Steps]:
        """Each objective's steps, from the start again. They repeat exactly."""
        tuning = Tuning(self.rate or 0.0, self.settings.seed, self.settings.batch_size)
        starts = zip(self.problem.objectives, self.problem.parts(self.start), strict=True)
        return [self.optimizer.steps(objective, start, tuning) for objective, start in starts]

    def train(self) -> None:
        """Runs to the end. It may be called once."""
        first, limit = 0, self.settings.steps
        largest = min(MAX_MAGNITUDE, 1e280 * self.problem.scaling.scale.min())
        recent: Floats = np.empty((0, self.start.size))
        with quiet_overflow():
            for weights, slopes in self._blocks(limit + 1):
                status: Status | None = "step_limit" if first + len(weights) > limit else None
                # Weights this large are as good as infinite, and one more step may make them so.
                if not np.abs(weights).max() < largest:
                    finite = np.abs(weights).max(axis=1) < largest
                    weights, status = weights[: max(int(finite.argmin()), first == 0)], "diverged"
                if (stopped := self._stopped(weights, slopes[: len(weights)])).any():
                    weights = weights[: stopped.argmax() + 1]
                    status = "converged" if self._is_best(weights[-1]) else "stalled"
                self._record(first, weights)
                first += len(weights)
                recent = np.concatenate([recent, weights[-8:]])[-8:]
                if status:
                    self._finish(first - 1, recent, status)
                    return
                checkpoint(first / limit)

    def _blocks(self, total: int) -> Iterator[tuple[Floats, Floats]]:
        """Steps come in blocks, so that the loop holds only the update and the checks are done at once."""
        sources, size = self.steps(), 1
        while total:
            began, size = time.perf_counter(), min(size, total)
            weights, slopes = [], []
            for objective, source in zip(self.problem.objectives, sources, strict=True):
                # Joining the bytes takes a fraction of the time that stacking many small arrays does.
                columns = zip(*islice(source, size), strict=True)
                w, gradient = (np.frombuffer(b"".join(rows)).reshape(size, -1) for rows in columns)
                weights.append(w)
                slopes.append(objective.slope(w, gradient))
            total -= size
            yield np.hstack(weights), np.hstack(slopes)
            if time.perf_counter() - began < _BLOCK_SECONDS / 2:
                size *= 2

    def _stopped(self, weights: Floats, slopes: Floats) -> Bools:
        if self.settings.stop_rule == "gradient":
            flat: Bools = np.abs(slopes).max(axis=1) < GRADIENT_TOLERANCE
            return flat
        values = np.array([self._last_value, *map(self.problem.value, weights)])
        self._last_value = values[-1]
        return np.abs(np.diff(values)) < LOSS_TOLERANCE

    def _is_best(self, weights: Floats) -> bool:
        """A stop rule also fires on a plateau, at a tiny rate, and on the way to infinity."""
        best, cost = self._optimum or self.problem.best_fit(), self.problem.value
        return best.status == "converged" and cost(weights) <= (1 + _NEAR_THE_BEST) * cost(best.weights)

    def _record(self, first: int, weights: Floats) -> None:
        steps = np.arange(first, first + len(weights))
        while (next_step := self._next_on_curve()) < first + len(weights):
            self._add_to_curve(next_step, weights[next_step - first])
        if first + len(weights) > self._dense:
            strides = 1 << np.frexp(steps // self._dense)[1]
            steps, weights = steps[steps % strides == 0], weights[steps % strides == 0]
        self._keep(steps, weights)

    def _keep(self, steps: Ints, weights: Floats) -> None:
        end = self._count + len(steps)
        self._steps[self._count : end], self._weights[self._count : end] = steps, weights
        self._count = end

    def _next_on_curve(self) -> int:
        if not self.curve:
            return 0
        last = self.curve[-1].step
        return last + (int(last * (_CURVE_SPACING - 1)) | 1)  # odd gaps show both sides of a zigzag

    def _add_to_curve(self, step: int, weights: Floats) -> None:
        self.curve.append(CurvePoint(step, self.problem.cost(weights).total, self._test_loss(weights)))

    def _finish(self, step: int, recent: Floats, status: Status) -> None:
        if self.last_step < step:
            self._keep(np.array([step]), recent[-1:])
        if self.curve[-1].step < step:
            self._add_to_curve(step, recent[-1])
        values = np.array([self.problem.value(weights) for weights in recent])
        if self.optimizer.always_falls:
            self.rising = bool((values[1:] > values[:-1] * (1 + 1e-6)).any())
        else:  # noise and momentum go uphill now and then, but not to far above the start
            self.rising = bool(values.mean() > 2 * self.problem.value(self.start))
        self.status = status

    def _index(self, step: float) -> int:
        return max(int(np.searchsorted(self._steps[: self._count], int(step), side="right")) - 1, 0)

    def _choose_rate(self) -> float | None:
        if self.optimizer.automatic_rate is None:
            return None
        if self.settings.rate is not None:
            return self.settings.rate
        rate = min(map(self.optimizer.automatic_rate, self.problem.objectives))
        # Two digits, rounded down, so that the rate on screen is exactly the one in use.
        exponent = floor(log10(rate)) - 1
        return float(f"{floor(rate / 10.0**exponent * (1 + 1e-12))}e{exponent}")


def starting_weights(problem: LogisticProblem, settings: Settings) -> Floats:
    """One typed row stands for every model."""
    if settings.start == "random":
        return problem.random_start(settings.seed)
    if settings.start == "zeros":
        return np.zeros(problem.shape)
    return np.resize(np.array(settings.start, dtype=float), problem.shape)


def _plan_memory(limit: int, size: int) -> tuple[int, int]:
    """Up to which step (a power of 2) all are kept, and how many that makes in all."""
    dense = 1 << limit.bit_length()
    while True:
        doublings = (limit // dense).bit_length()
        capacity = min(limit + 1, dense + doublings * dense // 2 + 1)
        if capacity * size <= _KEPT_WEIGHTS or dense <= 16:
            return dense, capacity
        dense //= 2
