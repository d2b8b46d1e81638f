"""A logistic regression to be solved, and the model that any weights for it make."""

from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints, mean_over
from logitlab.cancel import checkpoint, chunks
from logitlab.learn.best_fit import Optimum, Status, best_fit
from logitlab.learn.boundary import Lines, score_boundary
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.logistic_map import in_units, scores_over, shading_over
from logitlab.learn.model import Model, one_a_class
from logitlab.learn.multiclass import (
    SCHEMES,
    Classifier,
    OneVsOne,
    OneVsRest,
    Scheme,
    Softmax,
    TwoClasses,
    knock_out,
)
from logitlab.learn.objective import (
    BinaryObjective,
    Objective,
    SoftmaxObjective,
    log_sigmoid,
    log_softmax,
    quiet_overflow,
)
from logitlab.learn.terms import Scaling, Terms

_CHUNK_ENTRIES = 2_000_000


@dataclass(frozen=True)
class Penalty:
    C: float = 1.0  # infinite for no penalty
    l1_ratio: float = 0.0
    on_intercept: bool = False

    def strengths(self, cases: int, terms: int) -> tuple[Floats, Floats]:
        """L1's and L2's strength on each weight."""
        strength = np.full(terms, 1 / (self.C * cases))
        strength[0] *= self.on_intercept
        return self.l1_ratio * strength, (1 - self.l1_ratio) * strength


class Cost(NamedTuple):
    """What training minimizes, in its two parts. With several objectives, each part is their mean."""

    loss: float
    penalty: float

    @property
    def total(self) -> float:
        return self.loss + self.penalty


@dataclass(frozen=True, eq=False)
class LogisticModel(Model):
    """Weights on terms, and the scheme that turns their scores into classes."""

    terms: Terms
    scaling: Scaling
    scheme: Scheme
    trained_classes: Ints  # the classes that had training rows; the scheme numbers them from 0
    class_count: int
    weights: Floats  # (classifiers, terms), in the space that is trained, the intercept first
    is_smooth = True

    @cached_property
    def data_weights(self) -> Floats:
        """The same weights in the data's own units."""
        return self.scaling.to_data_units(self.weights)

    @cached_property
    def classifiers(self) -> list[Classifier]:
        """What each row of weights tells apart, in the data's own class numbers."""
        classes = self.trained_classes.tolist()
        return [
            Classifier(classes[positive], None if negative is None else classes[negative])
            for positive, negative in self.scheme.classifiers
        ]

    def with_one_score(self, weights: Floats) -> "LogisticModel":
        """A model of two classes on the same terms, with this row of weights."""
        return LogisticModel(self.terms, self.scaling, TwoClasses(2), np.arange(2), 2, weights[None])

    def scores(self, places: Floats) -> Floats:
        """(classifiers, places)."""
        scores = np.empty((len(self.weights), len(places)))
        with quiet_overflow():
            for some in chunks(len(places), _CHUNK_ENTRIES // len(self.terms)):
                columns = self.terms.expand(places[some])
                columns -= self.scaling.mean
                scores[:, some] = (self.weights / self.scaling.scale) @ columns.T
        if not np.isfinite(scores).all():  # far outside the data, a high power overflows
            far = ~np.isfinite(scores).all(axis=0)
            weights, units = in_units(self.terms, self.data_weights, np.abs(places[far]).max(axis=0))
            scores[:, far] = weights @ self.terms.expand(places[far] / units).T
        return scores

    def straight_weights(self) -> Floats | None:
        if self.terms.degree > 1 or isinstance(self.scheme, OneVsOne):
            return None
        return one_a_class(self.data_weights @ self.terms.powers)

    def decide(self, scores: Floats) -> Ints:
        decided: Ints = self.trained_classes[knock_out(self.scheme.standings(scores))[0]]
        return decided

    def predict(self, places: Floats) -> Ints:
        return self.decide(self.scores(places))

    def probabilities(self, places: Floats) -> Floats | None:
        """(places, classes). None for one-vs-one, which has votes instead."""
        trained = self.scheme.probabilities(self.scores(places))
        return None if trained is None else self.for_all_classes(trained.T)

    def votes(self, places: Floats) -> Ints | None:
        if not isinstance(self.scheme, OneVsOne):
            return None
        return self.for_all_classes(self.scheme.votes(self.scores(places)).T).astype(int)

    def curves(self, places: Floats) -> Floats | None:
        votes = self.votes(places)
        return self.probabilities(places) if votes is None else votes / (self.scheme.class_count - 1)

    def ranking(self, places: Floats) -> Floats:
        """Scores keep their order where probabilities have all rounded to 1. Duels have only their votes."""
        scores = self.scores(places)
        ranks = np.vstack([-scores, scores]) if len(scores) == 1 else self.scheme.probabilities(scores)
        return self.for_all_classes((self.scheme.standings(scores) if ranks is None else ranks).T)

    def predict_with_loss(
        self, points: Floats, labels: Ints, cases: Ints | None = None
    ) -> tuple[Ints, float | None]:
        scores = self.scores(points)
        return self.decide(scores), self._loss_of(scores, labels, cases)

    def _loss_of(self, scores: Floats, labels: Ints, cases: Ints | None) -> float | None:
        """None unless the rows have just the trained classes: it would not compare with the training loss."""
        if np.bincount(labels).nonzero()[0].tolist() != self.trained_classes.tolist():
            return None
        return self.scheme.loss(scores, self.trained_classes.searchsorted(labels), cases)

    def boundary(self, grid: Grid, shading: Shading | None = None) -> Lines:
        if not grid.plane.is_flat:
            return super().boundary(grid, shading)
        return score_boundary(self.scheme, self.scores_over, self.scores, grid)

    def scores_over(self, grid: Grid) -> Floats:
        """(classifiers, ys, xs)."""
        if not grid.plane.is_flat:
            return grid.band_by_band(self.scores)
        return scores_over(grid, self.terms, self.data_weights)

    def shading(self, grid: Grid) -> Shading:
        if not grid.plane.is_flat:
            return super().shading(grid)
        shading = shading_over(grid, self.terms, self.data_weights, self.scheme)
        return Shading(shading.codes, self.trained_classes[shading.favourite], shading.lead)

    def _verdicts(self, places: Floats) -> tuple[Ints, Floats]:
        with quiet_overflow():
            favourite, lead = self.scheme.lead(self.scores(places))
        return self.trained_classes[favourite], lead


class LogisticProblem:
    """The training rows as terms, and the objectives over them: one, or one a binary classifier.

    Flat weights for the whole problem are those of its objectives, end to end.
    """

    def __init__(
        self,
        points: Floats,
        labels: Ints,
        class_count: int,
        cases: Ints | None = None,
        *,
        terms: Terms | None = None,
        penalty: Penalty = Penalty(),
        standardize: bool = True,
        multiclass: str = "softmax",
        balanced: bool = False,
        threshold: float = 0.5,
    ) -> None:
        self.terms, self.cases = terms or Terms(points.shape[1], 1), cases
        self.X = self.terms.expand(points)
        self.scaling = Scaling.standardize(self.X, cases) if standardize else Scaling.none(len(self.terms))
        present = np.bincount(labels, minlength=class_count) > 0
        self.class_count, self.trained_classes = class_count, np.flatnonzero(present)
        self.y = (np.cumsum(present) - 1)[labels]
        count = len(self.trained_classes)
        self.scheme = TwoClasses(2, threshold) if count == 2 else SCHEMES[multiclass](count)
        self.shape = (len(self.scheme.classifiers), len(self.terms))
        self._standardized = standardize
        self.penalty, self._balanced = penalty, balanced
        if isinstance(self.scheme, Softmax):
            self.objectives = [self._objective(SoftmaxObjective, self.X, self.y, cases, count)]
        else:
            self.objectives = [self._binary_objective(classifier) for classifier in self.scheme.classifiers]

    def rows_seen(self, classifier: Classifier) -> Ints:
        """The training rows that a classifier of the scheme is fitted on."""
        if classifier.negative is None:
            return np.arange(len(self.y))
        return np.flatnonzero((self.y == classifier.positive) | (self.y == classifier.negative))

    def _binary_objective(self, classifier: Classifier) -> Objective:
        X, y, cases = self.X, self.y, self.cases
        if classifier.negative is not None and self.scheme.class_count > 2:
            checkpoint()
            seen = self.rows_seen(classifier)
            X, y, cases = X.T.take(seen, axis=1).T, y[seen], None if cases is None else cases[seen]
        return self._objective(BinaryObjective, X, (y == classifier.positive).astype(np.int8), cases, 1)

    def _objective(
        self, kind: type[Objective], X: Floats, y: Ints, cases: Ints | None, blocks: int
    ) -> Objective:
        sizes = np.ones(len(y)) if cases is None else cases.astype(float)
        shares = sizes / np.bincount(y, sizes)[y] if self._balanced else sizes
        strengths = self.penalty.strengths(int(sizes.sum()), X.shape[1])
        return kind(X, y, shares / shares.sum(), *strengths, blocks)

    def model(self, weights: Floats) -> LogisticModel:
        shaped = weights.reshape(self.shape)
        return LogisticModel(
            self.terms, self.scaling, self.scheme, self.trained_classes, self.class_count, shaped
        )

    def training_scores(self, weights: Floats) -> Floats:
        return weights.reshape(self.shape) @ self.X.T

    def loss(self, weights: Floats) -> float:
        """The training rows' mean log loss, without the penalty."""
        return self.scheme.loss(self.training_scores(weights), self.y, self.cases)

    @property
    def minimizes_plain_loss(self) -> bool:
        """Whether the loss within the cost is the one that `loss` gives."""
        return not (self._balanced or isinstance(self.scheme, OneVsRest))

    def minimized_loss(self, scores: Floats, y: Ints, cases: Ints | None = None) -> float:
        """The loss as the objectives count it, on any rows that have all the classes."""
        if self.minimizes_plain_loss:
            return self.scheme.loss(scores, y, cases)
        sizes = np.ones(len(y)) if cases is None else cases.astype(float)
        if isinstance(self.scheme, Softmax):
            losses = 0 - log_softmax(scores)[y, np.arange(len(y))]
            return float((np.bincount(y, sizes * losses) / np.bincount(y, sizes)).mean())
        signs = self._sides.take(y, axis=1)
        losses = 0 - log_sigmoid(signs * scores)
        if self._balanced:
            sides = (signs == 1, signs == -1)
            return float(np.mean([np.where(side, losses, 0) @ sizes / (side @ sizes) for side in sides]))
        return mean_over(losses.mean(axis=0), cases)

    @cached_property
    def _sides(self) -> Floats:
        """(classifiers, classes): 1 for the positive class, −1 for its rivals, and 0 for the unseen."""
        sides = np.zeros((self.shape[0], self.scheme.class_count))
        for side, (positive, negative) in zip(sides, self.scheme.classifiers, strict=True):
            side[slice(None) if negative is None else negative] = -1
            side[positive] = 1
        return sides

    def cost(self, weights: Floats, loss: float | None = None) -> Cost:
        """`value`, in its parts. `loss`, if the minimized loss is known, only saves work."""
        if loss is None:
            loss = self.minimized_loss(self.training_scores(weights), self.y, self.cases)
        penalties = map(Objective.penalty, self.objectives, self.parts(weights))
        return Cost(loss, sum(penalties) / len(self.objectives))

    def value(self, weights: Floats) -> float:
        """What is minimized, with the penalty: the mean over the objectives."""
        return sum(map(Objective.value, self.objectives, self.parts(weights))) / len(self.objectives)

    def parts(self, weights: Floats) -> Floats:
        """Flat weights, as one row an objective."""
        return weights.reshape(len(self.objectives), -1)

    def best_fit(self, hint: Floats | None = None, was_separable: bool = False) -> Optimum:
        hints = (
            [None] * len(self.objectives) if hint is None or hint.shape != self.shape else self.parts(hint)
        )
        optima = list(map(best_fit, self.objectives, repeat(self.terms), hints, repeat(was_separable)))
        worst_first: list[Status] = ["no_optimum", "stalled", "step_limit", "converged"]
        return Optimum(
            np.concatenate([optimum.weights for optimum in optima]).reshape(self.shape),
            min((optimum.status for optimum in optima), key=worst_first.index),
            max(optimum.steps for optimum in optima),
        )

    def random_start(self, seed: int) -> Floats:
        """A boundary that crosses the data at a random angle, off centre, in the data's own scale."""
        random, linear = np.random.RandomState(seed), self.terms.linear
        (classifiers, width), straight = self.shape, np.append(0, linear)
        start = np.zeros(self.shape)
        angles = random.normal(size=(classifiers, len(linear)))
        start[:, linear] = -3 * angles / np.linalg.norm(angles, axis=1, keepdims=True)
        start[:, 0] = random.choice([-1, 1], classifiers) * random.uniform(1.2, 2.1, classifiers)
        if self._standardized:
            curved = np.delete(np.arange(width), straight)
            start[:, curved] = random.normal(0, 0.3 / np.sqrt(width), (classifiers, len(curved)))
            start[:, ~self.X.any(axis=0)] = 0  # no gradient would ever correct a constant term's weight
        else:
            features = self.X.T[straight].T
            scaling = Scaling.standardize(features, self.cases)
            scaling = Scaling(scaling.mean, scaling.scale.clip(min=1e-6))  # or the weights would be absurd
            start[:, straight[~features.any(axis=0)]] = 0
            start[:, straight] = scaling.to_data_units(start[:, straight])
        if isinstance(self.scheme, Softmax):
            start -= start.mean(axis=0)  # what all classes share changes nothing, and is slow to wear off
        return start
