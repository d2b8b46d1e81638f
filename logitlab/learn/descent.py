"""An optimizer going downhill from its start, until a stop rule or the step limit ends it."""

import time
from collections.abc import Iterator, Sequence
from itertools import islice
from math import floor, log10
from typing import Literal, NamedTuple, Protocol

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.learn.best_fit import Status
from logitlab.learn.logistic import Cost, Penalty
from logitlab.learn.multiclass import Classifier, Scheme
from logitlab.learn.objective import Differentiable, quiet_overflow
from logitlab.learn.optimizers import OPTIMIZERS, Steps, Tuning
from logitlab.learn.terms import Scaling
from logitlab.limits import MAX_MAGNITUDE

Start = Literal["random", "zeros"] | tuple[float, ...]

GRADIENT_TOLERANCE, LOSS_TOLERANCE = 1e-6, 1e-8
_NEARLY_FLAT = 1e-4  # the largest slope at which a steady loss counts as the bottom of a valley
_BLOCK_SECONDS = 0.002  # how soon a cancel is noticed


class Scoring(Protocol):
    """A model that decides by scores, (outputs, places)."""

    def scores(self, places: Floats) -> Floats: ...
    def decide(self, scores: Floats) -> Ints: ...


class Trainable(Protocol):
    """What a descent goes down. Flat weights are those of its objectives, end to end."""

    cases: Ints | None
    scheme: Scheme  # which turns scores into classes, probabilities and a loss
    scaling: Scaling
    penalty: Penalty
    shape: tuple[int, int]  # of the weights

    @property
    def trained_classes(self) -> Ints: ...
    @property
    def y(self) -> Ints: ...  # each row's place among those
    @property
    def objectives(self) -> Sequence[Differentiable]: ...
    @property
    def minimizes_plain_loss(self) -> bool: ...
    def parts(self, weights: Floats) -> Floats: ...
    def rows_seen(self, classifier: Classifier) -> Ints: ...
    def random_start(self, seed: int) -> Floats: ...
    def model(self, weights: Floats) -> Scoring: ...
    def training_scores(self, weights: Floats) -> Floats: ...
    def minimized_loss(self, scores: Floats, y: Ints, cases: Ints | None = None) -> float: ...
    def cost(self, weights: Floats, loss: float | None = None) -> Cost: ...
    def value(self, weights: Floats) -> float: ...


class Plan(Protocol):
    """The settings that a descent follows."""

    @property
    def optimizer(self) -> str: ...
    @property
    def rate(self) -> float | None: ...
    @property
    def batch_size(self) -> int: ...
    @property
    def steps(self) -> int: ...
    @property
    def stop_rule(self) -> str: ...
    @property
    def start(self) -> Start: ...
    @property
    def seed(self) -> int: ...


class End(NamedTuple):
    weights: Floats
    status: Status
    steps: int
    rate: float | None


class Trainer:
    """The same plan always takes the same steps. This keeps only the last."""

    def __init__(self, trainable: Trainable, plan: Plan) -> None:
        self.trainable, self._plan = trainable, plan
        self.optimizer = OPTIMIZERS[plan.optimizer]
        self.rate = self._choose_rate()
        self.start = starting_weights(trainable, plan)
        self.end: End | None = None
        self.rising = False  # whether the last steps made things worse
        self._last_value = np.inf

    @property
    def status(self) -> Status | None:
        """None until it has ended."""
        return self.end.status if self.end else None

    def steps(self) -> list[Steps]:
        """Each objective's steps, from the start again. They repeat exactly."""
        tuning = Tuning(self.rate or 0.0, self._plan.seed, self._plan.batch_size)
        starts = zip(self.trainable.objectives, self.trainable.parts(self.start), strict=True)
        return [self.optimizer.steps(objective, start, tuning) for objective, start in starts]

    def train(self) -> None:
        """Runs to the end. It may be called once."""
        first, limit = 0, self._plan.steps
        largest = min(MAX_MAGNITUDE, 1e280 * self.trainable.scaling.scale.min())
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
                    status = "converged" if self._has_arrived(weights[-1]) else "stalled"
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
            for objective, source in zip(self.trainable.objectives, sources, strict=True):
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
        if self._plan.stop_rule == "gradient":
            flat: Bools = np.abs(slopes).max(axis=1) < GRADIENT_TOLERANCE
            return flat
        values = np.array([self._last_value, *map(self.trainable.value, weights)])
        self._last_value = values[-1]
        return np.abs(np.diff(values)) < LOSS_TOLERANCE

    def _has_arrived(self, weights: Floats) -> bool:
        """A stop rule also fires at a tiny rate, however steep the slope."""
        parts = zip(self.trainable.objectives, self.trainable.parts(weights), strict=True)
        return all(np.abs(each.slope(w, each.gradient(w))).max() < _NEARLY_FLAT for each, w in parts)

    def _record(self, first: int, weights: Floats) -> None:
        """Is given each block of steps, for a trainer that keeps them."""

    def _finish(self, step: int, recent: Floats, status: Status) -> None:
        values = np.array([self.trainable.value(weights) for weights in recent])
        if self.optimizer.always_falls:
            self.rising = bool((values[1:] > values[:-1] * (1 + 1e-6)).any())
        else:  # noise and momentum go uphill now and then, but not to far above the start
            self.rising = bool(values.mean() > 2 * self.trainable.value(self.start))
        self.end = End(recent[-1], status, step, self.rate)

    def _choose_rate(self) -> float | None:
        if self.optimizer.automatic_rate is None:
            return None
        if self._plan.rate is not None:
            return self._plan.rate
        rate = min(map(self.optimizer.automatic_rate, self.trainable.objectives))
        # Two digits, rounded down, so that the rate on screen is exactly the one in use.
        exponent = floor(log10(rate)) - 1
        return float(f"{floor(rate / 10.0**exponent * (1 + 1e-12))}e{exponent}")


def starting_weights(trainable: Trainable, plan: Plan) -> Floats:
    """One typed row stands for every model."""
    if plan.start == "random":
        return trainable.random_start(plan.seed)
    if plan.start == "zeros":
        return np.zeros(trainable.shape)
    return np.resize(np.array(plan.start, dtype=float), trainable.shape)
