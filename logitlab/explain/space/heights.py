"""A model's probabilities and scores as heights over the canvas's plane."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from math import floor, log10

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import chunks
from logitlab.experiment.viewport import Viewport
from logitlab.learn.boundary import Lines, simplified, zero_lines
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.model import Model
from logitlab.learn.multiclass import Classifier, Softmax, TwoClasses

SIDE = 129  # nodes along each edge of the floor
_VALUES_A_CHUNK = 1_000_000
_LARGEST = 1e150  # a diverged descent's scores are held to this, so that their differences are numbers


def floor_positions(viewport: Viewport) -> Floats:
    """(SIDE², 2): the nodes, row by row from the bottom left corner."""
    xs, ys = np.linspace(*viewport.bounds[:2], SIDE), np.linspace(*viewport.bounds[2:], SIDE)
    return np.column_stack([np.tile(xs, SIDE), np.repeat(ys, SIDE)])


def values_at(values_of: Callable[[Floats], Floats], viewport: Viewport, positions: Floats) -> Floats:
    """(surfaces, positions), from a function of the full feature vectors there."""
    some_at_a_time = chunks(len(positions), 1 + _VALUES_A_CHUNK // len(viewport.cut.origin))
    return np.hstack([values_of(viewport.places(positions[some])) for some in some_at_a_time])


def over_floor(values_of: Callable[[Floats], Floats], viewport: Viewport) -> Floats:
    """(surfaces, SIDE, SIDE). With one feature, all the rows are alike."""
    positions = floor_positions(viewport)
    if len(viewport.axes) == 1:
        return np.repeat(values_at(values_of, viewport, positions[:SIDE])[:, None], SIDE, axis=1)
    return values_at(values_of, viewport, positions).reshape(-1, SIDE, SIDE)


def level_lines(heights: Floats, level: float, bounds: tuple[float, ...]) -> Lines:
    """Where a surface is at this level, as positions on the floor."""
    corner, far = np.array(bounds[::2]), np.array(bounds[1::2])
    cell = (far - corner) / (len(heights) - 1)
    return [corner + simplified(4 * line) / 4 * cell for line in zero_lines(heights - level)]


def verdicts(model: Model, places: Floats) -> Floats:
    """(classes, places): probabilities, or what the model has instead, or else 1 for the predicted class."""
    curves = model.curves(places)
    return (np.eye(model.class_count)[model.predict(places)] if curves is None else curves).T


def scores(model: LogisticModel, places: Floats) -> Floats:
    return model.scores(places).clip(-_LARGEST, _LARGEST)


def contests(model: LogisticModel) -> list[Classifier]:
    """What the model tells apart by one score. Under softmax that is each pair of classes."""
    if not isinstance(model.scheme, Softmax):
        return model.classifiers
    return [Classifier(second, first) for first, second in combinations(model.trained_classes.tolist(), 2)]


def score_weights(model: LogisticModel, contest: int) -> Floats:
    """In the space that is trained."""
    if not isinstance(model.scheme, Softmax):
        return np.asarray(model.weights[contest])
    first, second = list(combinations(model.weights, 2))[contest]
    return np.asarray(second - first)


def alone(model: LogisticModel, contest: int) -> LogisticModel:
    """One of its contests, as a model of two classes."""
    if isinstance(model.scheme, TwoClasses):
        return model
    return model.with_one_score(score_weights(model, contest))


def cut_of(model: LogisticModel) -> float:
    """The score at which a model of two classes changes its mind."""
    assert isinstance(model.scheme, TwoClasses)
    return model.scheme.cut


def usual_range(values: Floats) -> tuple[float, float]:
    """Without the few that lie far out, for whose sake all the others would be pressed flat."""
    low, high = np.quantile(values, (0.04, 0.96))
    room = 0.2 * (high - low) or np.inf
    return float(max(values.min(), low - room)), float(min(values.max(), high + room))


def round_above(size: float) -> float:
    """A round number that is at least this, so that an axis does not tremble with every step."""
    unit = 10.0 ** floor(log10(size))
    return next(step * unit for step in (1, 1.5, 2, 3, 4, 6, 8, 10.0) if step * unit >= size * (1 - 1e-12))


@dataclass(frozen=True, eq=False)
class Lift:
    """A score of two classes, split as z = straight + curved. So z > cut just where curved > cut − straight.

    The left of that is a point's height, and the right is a flat plane.
    """

    model: LogisticModel
    viewport: Viewport

    def plane(self, positions: Floats) -> Floats:
        """Over the floor. Along a categorical axis it stays level, or it would be a staircase."""
        viewport, terms, weights = self.viewport, self.model.terms, self.model.data_weights[0]
        left, _, bottom, _ = viewport.bounds
        sides = np.ptp(np.reshape(viewport.bounds, (2, 2)), axis=1)
        corners = np.vstack([(0, 0), np.diag(sides)]) + np.array([left, bottom])
        if not viewport.cut.is_flat and viewport.predictors:
            corners[:, [at for at, axis in enumerate(viewport.axes) if viewport.predictors[axis].levels]] = 0
        slopes = weights[terms.linear] @ terms.powers[terms.linear]
        first, *others = (cut_of(self.model) - weights[0] - viewport.places(corners) @ slopes).clip(
            -_LARGEST, _LARGEST
        )
        return np.asarray(first + (positions - (left, bottom)) / sides @ (others - first))

    def heights(self, z: Floats, positions: Floats) -> Floats:
        """Each is as far above the plane as its score is above the cut.

        Where the floor has all the features, that is its curved part. Otherwise it also has what the
        straight terms add in directions that the floor lacks, and from one level of a category to another.
        """
        return z - cut_of(self.model) + self.plane(positions)
