"""An optimizer's real steps, recorded so that they can be played back."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.experiment.settings import Settings
from logitlab.learn.best_fit import Optimum, Status
from logitlab.learn.descent import Trainable, Trainer
from logitlab.learn.descent import starting_weights as starting_weights
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.optimizers import batch_at
from logitlab.training.right_of_way import give_way

_NEAR_THE_BEST = 1e-3  # as a share of the best fit's cost

_KEPT_WEIGHTS = 6_000_000  # 48 MB a run
_LEAD = 2  # times the step on screen
_CURVE_SPACING = 1.05  # from one step on the loss curve to the next


class CurvePoint(NamedTuple):
    step: int
    cost: float
    test_loss: float | None  # counted as the cost's loss is, and without the penalty


class Descent(Trainer):
    """One worker calls `train`. Any thread may read meanwhile, since records are only ever appended.

    Every step is kept while memory allows. Past that, each doubling of the step keeps half as many.
    """

    def __init__(
        self,
        trainable: Trainable,
        settings: Settings,
        test_loss: Callable[[Floats], float | None] = lambda _: None,
        data_rows: Ints | None = None,
        optimum: Optimum | None = None,
    ) -> None:
        """`data_rows` are the training rows' numbers in the data, where it has other rows too."""
        super().__init__(trainable, settings)
        self._data_rows, self._optimum = data_rows, optimum
        self.settings, self._test_loss = settings, test_loss
        self.curve: list[CurvePoint] = []
        self._dense, capacity = _plan_memory(settings.steps, self.start.size)
        self._steps = np.empty(capacity, dtype=np.int64)
        self._weights = np.empty((capacity, self.start.size))
        self._count = 0
        self.watched_step: float = np.inf  # the step on screen. Far ahead of it, training is in no hurry

    @property
    def problem(self) -> LogisticProblem:
        """For what looks inside logistic regression. All else asks `trainable`."""
        assert isinstance(self.trainable, LogisticProblem)
        return self.trainable

    @property
    def ends_in_fit(self) -> bool:
        """Whether it has ended, and the fit can stand for its last step."""
        return self.status == "converged" or (self.status is not None and self.settings.ends_in_fit)

    @property
    def last_step(self) -> int:
        """The latest step that can be shown; −1 before there is one."""
        return int(self._steps[self._count - 1]) if self._count else -1

    def has_reached(self, step: float) -> bool:
        return self.status is not None or self.last_step >= int(step)

    def kept_step(self, step: float, offset: int = 0) -> int:
        """The kept step at or before this one, or the one `offset` places from that."""
        return int(self._steps[min(max(self._index(step) + offset, 0), self._count - 1)])

    def weights_at(self, step: float) -> Floats:
        return self._weights[self._index(step)].reshape(self.start.shape)  # type: ignore[no-any-return]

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
        trainable = self.trainable
        seen = map(trainable.rows_seen, trainable.scheme.classifiers[: len(trainable.objectives)])
        return [rows if self._data_rows is None else self._data_rows[rows] for rows in seen]

    def _has_arrived(self, weights: Floats) -> bool:
        """A stop rule also fires on a plateau, at a tiny rate, and on the way to infinity."""
        if not self.settings.has_weights:
            return super()._has_arrived(weights)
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
        if first > _LEAD * self.watched_step:
            give_way()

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
        self.curve.append(CurvePoint(step, self.trainable.cost(weights).total, self._test_loss(weights)))

    def _finish(self, step: int, recent: Floats, status: Status) -> None:
        if self.last_step < step:
            self._keep(np.array([step]), recent[-1:])
        if self.curve[-1].step < step:
            self._add_to_curve(step, recent[-1])
        super()._finish(step, recent, status)

    def _index(self, step: float) -> int:
        return max(int(np.searchsorted(self._steps[: self._count], int(step), side="right")) - 1, 0)


def _plan_memory(limit: int, size: int) -> tuple[int, int]:
    """Up to which step (a power of 2) all are kept, and how many that makes in all."""
    dense = 1 << limit.bit_length()
    while True:
        doublings = (limit // dense).bit_length()
        capacity = min(limit + 1, dense + doublings * dense // 2 + 1)
        if capacity * size <= _KEPT_WEIGHTS or dense <= 16:
            return dense, capacity
        dense //= 2
