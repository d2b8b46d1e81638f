"""One model on one data set: its best fit, its descent, and the numbers at any step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Bools, Floats, Ints, mean_over
from logitlab.data.dataset import Dataset
from logitlab.data.split import Split
from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import Settings
from logitlab.learn.descent import Trainable, starting_weights
from logitlab.learn.logistic import Cost, LogisticModel
from logitlab.learn.model import Model
from logitlab.learn.models.estimator import Fit, Training
from logitlab.training.descent import Descent
from logitlab.training.obstacles import Notice, descent_obstacle, fit_obstacle


@dataclass(frozen=True, eq=False)
class Frame:
    """A model, and numbers that all come from it."""

    model: Model
    step: int | None  # None for the fit: the best one, or else the end of training
    predictions: Ints  # for every row of the data
    wrong: Bools
    train_accuracy: float
    test_accuracy: float | None
    loss: float | None = None  # the plain mean log loss, which a step can have lower than the best fit
    formula: LogisticModel | None = None  # the same model, if it has weights
    cost: Cost | None = None


class Baseline(NamedTuple):
    """Always guessing the commonest class of the training points."""

    label: int
    train_accuracy: float
    test_accuracy: float | None


def baseline_of(data: Dataset, split: Split) -> Baseline:
    counts, test = split.train_counts(data), data.counts_among(split.test)
    label = int(counts.argmax())
    test_accuracy = int(test[label]) / int(test.sum()) if len(split.test) else None
    return Baseline(label, int(counts[label]) / max(int(counts.sum()), 1), test_accuracy)


def training_rows(data: Dataset, rows: Ints) -> Training:
    points = data.points.take(rows, axis=0)
    return Training(points, data.labels[rows], len(data.classes), data.cases_of(rows), data.predictors)


class Run:
    """Making one finds the best fit, so a worker does it. Afterwards any thread may read it.

    Ask it what it offers: `best` is None if there is an `obstacle`, `problem` and `optimum` if there are no
    weights on terms, and `trainable` if there is no descent. With an `end`, `best` is only its last step.
    """

    def __init__(self, data: Dataset, split: Split, settings: Settings, earlier: Fit | None = None) -> None:
        self.data, self.split, self.settings = data, split, settings
        self.fit: Fit | None = None
        self.best: Frame | None = None
        self.descent: Descent | None = None  # from `new_descent` on
        self.baseline = baseline_of(data, split)
        self.obstacle = fit_obstacle(data, split, settings)
        if not self.obstacle:
            try:
                self.fit = settings.estimator.fit(training_rows(data, split.train), earlier)
            except InputError as error:
                self.obstacle = Notice("cannot_fit", str(error))
        self.problem = self.fit.problem if self.fit else None
        self.optimum = self.fit.optimum if self.fit else None
        self.trainable = self.fit.trainable if self.fit else None
        self.end = self.fit.end if self.fit else None
        if found := self.optimum or self.end:
            self.best = self.frame_of(found.weights, None)
        elif self.fit:
            self.best = self._frame(self.fit.model, None, self.fit.model.predict(data.points))

    @property
    def has_optimum(self) -> bool:
        """Whether there are best weights for a descent to reach."""
        return self.optimum is not None and self.optimum.status != "no_optimum"

    @property
    def found_optimum(self) -> bool:
        """Whether `optimum` has those weights, and not just the best that the search could find."""
        return self.optimum is not None and self.optimum.status == "converged"

    @cached_property
    def descent_obstacle(self) -> Notice | None:
        return descent_obstacle(self.problem, self.settings) if self.problem else None

    @cached_property
    def untrained_classes(self) -> list[str]:
        """Those that have points, but none in training."""
        data, trained = self.data, self.split.train_counts(self.data)
        return [name for k, name in enumerate(data.classes) if data.counts[k] and not trained[k]]

    @property
    def most_steps(self) -> int:
        """That its descent can take."""
        return self.end.steps if self.end else self.settings.steps

    @property
    def can_descend(self) -> bool:
        return self.trainable is not None and self.descent_obstacle is None

    def new_descent(self) -> Descent:
        """An untrained descent, which `descent` then is."""
        assert self.trainable is not None
        test_loss = _loss_on(self._test, self.trainable)
        self.descent = Descent(self.trainable, self.settings, test_loss, self.split.train, self.optimum)
        return self.descent

    def has_reached(self, step: float | None) -> bool:
        """Whether `frame` can give this step yet."""
        if not (step and self.can_descend):
            return True
        descent = self.descent
        return descent is not None and descent.has_reached(step)

    def frame(self, step: float | None) -> Frame | None:
        """The best fit, or the descent as it stood at a step. None while there is no such frame."""
        if step is None or self.trainable is None or self.descent_obstacle:
            return self.best
        if step == 0:
            return self.frame_of(starting_weights(self.trainable, self.settings), 0)
        descent = self.descent  # once, since another thread may begin a new one
        if descent is None or not descent.has_reached(step):
            return None
        descent.watched_step = step
        return self.frame_of(descent.weights_at(step), descent.kept_step(step))

    def is_of(self, data: Dataset, split: Split, settings: Settings) -> bool:
        return (self.data, self.split, self.settings) == (data, split, settings)

    def frame_of(self, weights: Floats, step: int | None) -> Frame:
        problem = self.trainable
        assert problem is not None
        model, scores = problem.model(weights), problem.training_scores(weights)
        assert isinstance(model, Model)
        predictions = np.empty(len(self.data), dtype=np.int64)
        predictions[self.split.train] = model.decide(scores)
        if len(self.split.test):
            predictions[self.split.test] = model.predict(self._test.points)
        loss = problem.scheme.loss(scores, problem.y, problem.cases)
        minimized = (
            loss if problem.minimizes_plain_loss else problem.minimized_loss(scores, problem.y, problem.cases)
        )
        return self._frame(model, step, predictions, loss, problem.cost(weights, minimized))

    def _frame(
        self,
        model: Model,
        step: int | None,
        predictions: Ints,
        loss: float | None = None,
        cost: Cost | None = None,
    ) -> Frame:
        wrong = predictions != self.data.labels

        def accuracy(rows: Ints) -> float:
            return mean_over(~wrong[rows], self.data.cases_of(rows))

        test = accuracy(self.split.test) if len(self.split.test) else None
        formula = model if isinstance(model, LogisticModel) else None
        return Frame(model, step, predictions, wrong, accuracy(self.split.train), test, loss, formula, cost)

    @cached_property
    def _test(self) -> Training:
        return training_rows(self.data, self.split.test)


def _loss_on(test: Training, trainable: Trainable) -> Callable[[Floats], float | None]:
    """None unless the test rows have just the trained classes: their loss would not compare.

    As a method of Run it would close a cycle, and replaced runs would pile up until a full collection.
    """
    if not np.array_equal(np.flatnonzero(np.bincount(test.labels)), trainable.trained_classes):
        return lambda _: None
    y = trainable.trained_classes.searchsorted(test.labels)
    return lambda weights: trainable.minimized_loss(
        trainable.model(weights).scores(test.points), y, test.cases
    )


def run_to(experiment: Experiment, step: int | None, slot: int | None = None) -> tuple[Run, Frame]:
    """Train a model (by default the active one) on this thread. What the window would show is raised."""
    settings = experiment.models[experiment.active if slot is None else slot]
    run = Run(experiment.data, experiment.split, settings)
    if obstacle := run.obstacle or (run.descent_obstacle if step is not None else None):
        raise InputError(obstacle.text)
    if step is not None and run.can_descend:
        run.new_descent().train()
    frame = run.frame(step)
    assert frame is not None
    return run, frame
