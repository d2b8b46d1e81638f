"""A network with one hidden layer: logistic regressions, whose outputs feed one more.

    h = σ(W·x)        each hidden unit is a logistic regression on the features
    p = σ(v·h)        or softmax(V·h): the output is a logistic regression on the units

Each row of W and of V has its intercept first. Flat weights are W's rows, and then V's.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import chunks
from logitlab.learn import network_map
from logitlab.learn.boundary import Lines, score_boundary, smooth_zero_lines
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.logistic import Cost, LogisticModel, LogisticProblem
from logitlab.learn.model import HiddenLayer, Model
from logitlab.learn.multiclass import Classifier, OneVsRest, Scheme
from logitlab.learn.objective import Differentiable, quiet_overflow, sigmoid, softmax
from logitlab.learn.terms import Scaling, Terms

_CHUNK_ENTRIES = 16_000  # of the units' outputs, which then stay in the processor's cache
_START_STEEPNESS, _START_OFFSET, _START_OUTPUT = 2.0, 1.0, 1.5


class NetworkObjective(Differentiable):
    """The mean log loss and the penalty. It is not convex: swap two units, and there is another valley."""

    is_convex = False
    watchable_rate, watchable_move = 3.0, 0.1

    def __init__(
        self, X: Floats, y: Ints, shares: Floats, l1: Floats, l2: Floats, units: int, scheme: Scheme
    ) -> None:
        super().__init__(X, y, shares, l1, l2)
        self.units, self.scheme = units, scheme
        self._Y = 1.0 * (y == np.array([[each.positive] for each in scheme.classifiers]))
        self._chunk = max(_CHUNK_ENTRIES // units, 1)

    def layers(self, w: Floats) -> tuple[Floats, Floats]:
        """W is (units, 1 + features), and V is (outputs, 1 + units)."""
        cut = self.units * self.X.shape[1]
        return w[:cut].reshape(self.units, -1), w[cut:].reshape(-1, 1 + self.units)

    def scores(self, w: Floats) -> Floats:
        W, V = self.layers(w)
        return np.hstack([_forward(W, V, self.X[rows])[1] for rows in chunks(len(self.X), self._chunk)])

    def loss(self, w: Floats) -> float:
        Z = self.scores(w)
        if len(Z) == 1:
            return float(self.shares.dot(np.logaddexp(0, (1 - 2 * self._Y[0]) * Z[0])))
        return float(self.shares.dot(np.logaddexp.reduce(Z) - (self._Y * Z).sum(axis=0)))

    def gradient(self, w: Floats) -> Floats:
        """Backpropagation: the chain rule, from the output's error back to each weight."""
        gradient = self.l2 * w
        (W, V), (dW, dV) = self.layers(w), self.layers(gradient)
        for rows in chunks(len(self.X), self._chunk):
            X = self.X[rows]
            H, Z = _forward(W, V, X)
            P = sigmoid(Z) if len(Z) == 1 else softmax(Z)
            output_error = (P - self._Y[:, rows]) * self.shares[rows]  # (p − y) / n, as ever
            hidden_error = V[:, 1:].T.dot(output_error) * H * (1 - H)  # sent back through V and σ′ = h(1 − h)
            dV[:, 0] += output_error.sum(axis=1)
            dV[:, 1:] += output_error.dot(H.T)  # each gradient is the error times the input
            dW += hidden_error.dot(X)
        return gradient

    def on_rows(self, rows: Ints | slice) -> Self:
        X = self.X[rows]
        shares = self.shares[rows] * (len(self.X) / len(X))
        return type(self)(X, self.y[rows], shares, self.l1, self.l2, self.units, self.scheme)

    def largest_term(self) -> float:
        return 1.0  # the features are standardized, and no unit gives more

    def steepest_curvature(self) -> float:
        """A guess, since a network's has no bound: the output layer's, where each unit gives about ½."""
        return float((1 + self.units / 4) / (4 if len(self._Y) == 1 else 3) + self.l2.max())


def _forward(W: Floats, V: Floats, X: Floats) -> tuple[Floats, Floats]:
    """The units' outputs H, (units, rows), and the output's scores Z, (outputs, rows)."""
    H = sigmoid(W.dot(X.T))
    return H, V[:, 1:].dot(H) + V[:, :1]


@dataclass(frozen=True, eq=False)
class NetworkModel(Model):
    hidden: LogisticModel  # one row of weights a unit
    output: LogisticModel  # its features are the units' outputs

    @property
    def class_count(self) -> int:  # type: ignore[override]
        return self.output.class_count

    def _activations(self, places: Floats) -> Floats:
        return sigmoid(self.hidden.scores(places)).T

    def scores(self, places: Floats) -> Floats:
        return self.output.scores(self._activations(places))

    def decide(self, scores: Floats) -> Ints:
        return self.output.decide(scores)

    def predict(self, places: Floats) -> Ints:
        return self.decide(self.scores(places))

    def probabilities(self, places: Floats) -> Floats | None:
        return self.output.probabilities(self._activations(places))

    def ranking(self, places: Floats) -> Floats:
        return self.output.ranking(self._activations(places))

    def predict_with_loss(
        self, points: Floats, labels: Ints, cases: Ints | None = None
    ) -> tuple[Ints, float | None]:
        return self.output.predict_with_loss(self._activations(points), labels, cases)

    def hidden_layer(self) -> HiddenLayer:
        units = [self.hidden.with_one_score(row) for row in self.hidden.weights]
        favoured = [each.positive for each in self.output.classifiers]
        return HiddenLayer(units, self.hidden.weights, self.output.weights, favoured)

    def unit_lines(self, grid: Grid) -> Lines:
        if not grid.plane.is_flat:
            return smooth_zero_lines(self.hidden.scores, grid)
        return network_map.straight_zero_lines(self.hidden.scores, grid)

    def boundary(self, grid: Grid, shading: Shading | None = None) -> Lines:
        if not grid.plane.is_flat:
            return super().boundary(grid, shading)
        return score_boundary(self.output.scheme, self._scores_over, self.scores, grid)

    def _scores_over(self, grid: Grid) -> Floats:
        return network_map.scores_over(grid, self.hidden, self.output)

    def shading(self, grid: Grid) -> Shading:
        if not grid.plane.is_flat:
            return super().shading(grid)
        return network_map.shading_over(grid, self.hidden, self.output)

    def _verdicts(self, places: Floats) -> tuple[Ints, Floats]:
        return self.output._verdicts(self._activations(places))


class NetworkProblem:
    """The standardized training rows, and the one objective over them. It is a `Trainable`."""

    minimizes_plain_loss = True

    def __init__(self, plain: LogisticProblem, units: int) -> None:
        """`plain` is logistic regression on the same rows, to which this adds a hidden layer."""
        self._plain, self._units = plain, units
        self.y, self.cases, self.scheme, self.penalty = plain.y, plain.cases, plain.scheme, plain.penalty
        self.scaling, self.trained_classes = plain.scaling, plain.trained_classes
        outputs, inputs = plain.shape
        count = len(self.y) if self.cases is None else int(self.cases.sum())
        by_row = [self.penalty.strengths(count, inputs)] * units
        by_row += [self.penalty.strengths(count, 1 + units)] * outputs
        l1, l2 = map(np.concatenate, zip(*by_row, strict=True))
        self._objective = NetworkObjective(
            plain.X, self.y, plain.objectives[0].shares, l1, l2, units, self.scheme
        )
        self.objectives, self.shape = [self._objective], (1, len(l1))

    def model(self, weights: Floats) -> NetworkModel:
        (W, V), plain, units = self._objective.layers(weights.ravel()), self._plain, self._units
        return NetworkModel(
            LogisticModel(plain.terms, self.scaling, OneVsRest(units), np.arange(units), units, W),
            LogisticModel(*self._output_terms, self.scheme, self.trained_classes, plain.class_count, V),
        )

    @cached_property
    def _output_terms(self) -> tuple[Terms, Scaling]:
        return Terms(self._units, 1), Scaling.none(1 + self._units)

    def rows_seen(self, classifier: Classifier) -> Ints:
        return np.arange(len(self.y))

    def training_scores(self, weights: Floats) -> Floats:
        with quiet_overflow():
            return self._objective.scores(weights.ravel())

    def minimized_loss(self, scores: Floats, y: Ints, cases: Ints | None = None) -> float:
        return self.scheme.loss(scores, y, cases)

    def cost(self, weights: Floats, loss: float | None = None) -> Cost:
        w = weights.ravel()
        return Cost(self._objective.loss(w) if loss is None else loss, self._objective.penalty(w))

    def value(self, weights: Floats) -> float:
        return self._objective.value(weights.ravel())

    def parts(self, weights: Floats) -> Floats:
        return weights.reshape(1, -1)

    def random_start(self, seed: int) -> Floats:
        """Each unit's line crosses the data at its own angle and place, where the sigmoid is still steep."""
        random, start = np.random.RandomState(seed), np.zeros(self.shape)
        W, V = self._objective.layers(start[0])
        angles = random.normal(size=W[:, 1:].shape)
        W[:, 1:] = _START_STEEPNESS * angles / np.linalg.norm(angles, axis=1, keepdims=True)
        W[:, 0] = _START_STEEPNESS * random.uniform(-_START_OFFSET, _START_OFFSET, len(W))
        W[:, ~self._plain.X.any(axis=0)] = 0  # no gradient would ever correct a constant feature's weight
        V[:, 1:] = random.normal(0, _START_OUTPUT / np.sqrt(len(W)), V[:, 1:].shape)
        V[:, 0] = -V[:, 1:].sum(axis=1) / 2  # so that no class is favoured where each unit gives ½
        return start
