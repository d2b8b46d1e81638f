"""One model on one data set: its best fit, its descent, and the numbers at any step."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.data.dataset import Dataset
from logitlab.data.split import Split
from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import Settings
from logitlab.learn.best_fit import Optimum
from logitlab.learn.knn import KnnModel
from logitlab.learn.logistic import LogisticModel, LogisticProblem
from logitlab.training.descent import Descent
from logitlab.training.obstacles import Notice, descent_obstacle, fit_obstacle

Model = LogisticModel | KnnModel


@dataclass(frozen=True, eq=False)
class Frame:
    """A model, and numbers that all come from it."""

    model: Model
    step: int | None  # None for the best fit
    predictions: Ints  # for every row of the data
    wrong: Bools
    train_accuracy: float
    test_accuracy: float | None
    loss: float | None


def logistic_problem(points: Floats, labels: Ints, class_count: int, settings: Settings) -> LogisticProblem:
    return LogisticProblem(
        points,
        labels,
        class_count,
        degree=settings.degree,
        penalty=settings.full_penalty,
        standardize=settings.standardize,
        multiclass=settings.multiclass,
        balanced=settings.balanced,
        threshold=settings.threshold,
    )


class Run:
    """Making one finds the best fit, so a worker does it. Afterwards any thread may read it.

    Ask it what it offers: `best` is None if there is an `obstacle`, and `problem` if there are no weights.
    """

    def __init__(self, data: Dataset, split: Split, settings: Settings, hint: Floats | None = None) -> None:
        self.data, self.split, self.settings = data, split, settings
        self.problem: LogisticProblem | None = None
        self.optimum: Optimum | None = None
        self.best: Frame | None = None
        self.descent: Descent | None = None  # from `new_descent` on
        self.obstacle = fit_obstacle(data, split, settings)
        if self.obstacle:
            return
        training = data.points.take(split.train, axis=0), data.labels[split.train], len(data.classes)
        if settings.has_weights:
            self.problem = logistic_problem(*training, settings)
            self.optimum = self.problem.best_fit(hint)
            self.best = self.frame_of(self.optimum.weights, None)
        else:
            model = KnnModel(*training, min(settings.k, len(split.train)), settings.standardize)
            self.best = self._frame(model, None, model.predict(data.points), None)

    @cached_property
    def descent_obstacle(self) -> Notice | None:
        return descent_obstacle(self.problem, self.settings) if self.problem else None

    @cached_property
    def untrained_classes(self) -> list[str]:
        """Those that have points, but none in training."""
        data = self.data
        trained = np.bincount(data.labels[self.split.train], minlength=len(data.classes))
        return [name for k, name in enumerate(data.classes) if data.counts[k] and not trained[k]]

    @property
    def can_descend(self) -> bool:
        return self.problem is not None and self.descent_obstacle is None

    def new_descent(self) -> Descent:
        """An untrained descent, which `descent` then is."""
        assert self.problem is not None
        self.descent = Descent(self.problem, self.settings, self._test_loss, self.split.train)
        return self.descent

    def frame(self, step: float | None) -> Frame | None:
        """The best fit, or the descent as it stood at a step. None while there is no such frame."""
        if step is None or not self.can_descend:
            return self.best
        descent = self.descent
        if descent is None or (descent.status is None and descent.last_step < int(step)):
            return None
        return self.frame_of(descent.weights_at(step), descent.kept_step(step))

    def frame_of(self, weights: Floats, step: int | None) -> Frame:
        assert self.problem is not None
        model, scores = self.problem.model(weights), self.problem.training_scores(weights)
        predictions = np.empty(len(self.data), dtype=np.int64)
        predictions[self.split.train] = model.decide(scores)
        if len(self.split.test):
            predictions[self.split.test] = model.predict(self._test_points)
        return self._frame(model, step, predictions, model.scheme.loss(scores, self.problem.y))

    def _frame(self, model: Model, step: int | None, predictions: Ints, loss: float | None) -> Frame:
        wrong = predictions != self.data.labels
        train, test = (
            (len(rows) - int(np.count_nonzero(wrong[rows]))) / len(rows) if len(rows) else None
            for rows in (self.split.train, self.split.test)
        )
        assert train is not None
        return Frame(model, step, predictions, wrong, train, test, loss)

    @cached_property
    def _test_points(self) -> Floats:
        return self.data.points.take(self.split.test, axis=0)

    @cached_property
    def _test_targets(self) -> Ints | None:
        """None unless the test rows have just the trained classes: the two losses would not compare."""
        assert self.problem is not None
        classes, targets = np.unique(self.data.labels[self.split.test], return_inverse=True)
        return targets if np.array_equal(classes, self.problem.trained_classes) else None

    def _test_loss(self, weights: Floats) -> float | None:
        assert self.problem is not None
        if self._test_targets is None:
            return None
        return self.problem.scheme.loss(
            self.problem.model(weights).scores(self._test_points), self._test_targets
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
