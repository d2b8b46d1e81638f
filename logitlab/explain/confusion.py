"""How a frame's predictions turn out on the training or the test cases: the confusion matrix and curves."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.training.run import Frame, Run

BINS = 40
_CURVE_STEPS = 150  # along a side of the plot


class Ratio(NamedTuple):
    part: int
    whole: int

    @property
    def share(self) -> float | None:
        """None for 0 of 0."""
        return self.part / self.whole if self.whole else None


class Curve(NamedTuple):
    curve: Floats  # (vertices, 2), thinned for drawing
    area: float  # under the whole curve


@dataclass(frozen=True, eq=False)
class Outcomes:
    """A class is given by its place in `classes`, which leaves out those without any point."""

    classes: list[int]
    rows: Ints  # of the data
    cells: Ints  # for each row, its cell of the flattened matrix
    matrix: Ints  # actual classes down, predicted ones across
    rocs: dict[int, Curve | None]  # of two classes only the second's; None if the rows lack it or all others
    histograms: Ints | None  # (2, BINS): each of two classes' cases, by probability, if the model has one
    actual: Ints  # each row's class
    cases: Ints | None  # each row's
    ranks: Floats  # (classes, rows): the order in which a falling threshold would take the rows
    probabilities: Floats | None  # (classes, rows)

    def rows_in(self, cell: int) -> Ints:
        return self.rows.compress(self.cells == cell)

    def precision(self, place: int) -> Ratio:
        return Ratio(int(self.matrix[place, place]), int(self.matrix[:, place].sum()))

    def recall(self, place: int) -> Ratio:
        return Ratio(int(self.matrix[place, place]), int(self.matrix[place].sum()))

    def false_positive_rate(self, place: int) -> Ratio:
        hits, predicted = self.precision(place)
        return Ratio(predicted - hits, int(self.matrix.sum()) - self.recall(place).whole)

    def specificity(self, place: int) -> Ratio:
        alarms, others = self.false_positive_rate(place)
        return Ratio(others - alarms, others)

    def prevalence(self, place: int) -> Ratio:
        return Ratio(self.recall(place).whole, int(self.matrix.sum()))


def outcomes_of(run: Run, frame: Frame, *, test: bool) -> Outcomes:
    data, rows = run.data, run.split.test if test else run.split.train
    classes = np.flatnonzero(data.counts)
    count, places = len(classes), np.cumsum(np.array(data.counts) > 0) - 1
    actual, cases = places[data.labels[rows]], data.cases_of(rows)
    cells = actual * count + places[frame.predictions[rows]]
    matrix = np.bincount(cells, cases, count**2).astype(np.int64).reshape(count, count)
    points = data.points.take(rows, axis=0)
    ranks = frame.model.ranking(points).T[classes]
    rocs = {place: _roc(actual == place, ranks[place], cases) for place in range(count == 2, count)}
    histograms, probabilities = None, frame.model.probabilities(points)
    probabilities = None if probabilities is None else probabilities.T[classes]
    if count == 2 and probabilities is not None:
        bins = actual * BINS + bins_of(probabilities[1], BINS)
        histograms = np.bincount(bins, cases, 2 * BINS).astype(np.int64).reshape(2, BINS)
    return Outcomes(
        classes.tolist(), rows, cells, matrix, rocs, histograms, actual, cases, ranks, probabilities
    )


def bins_of(probabilities: Floats, count: int) -> Ints:
    """Each bin includes its upper edge, as a probability on the threshold counts as the first class."""
    return np.asarray((np.ceil(probabilities * count - 1e-9).astype(int) - 1).clip(0))


def precision_recall(outcomes: Outcomes, place: int) -> Curve | None:
    """Recall across and precision up, as steps. Their area is the average precision."""
    from sklearn import config_context
    from sklearn.metrics import precision_recall_curve

    if not (positive := outcomes.actual == place).any():
        return None
    checkpoint()
    with config_context(skip_parameter_validation=True, assume_finite=True):
        up, across, _ = precision_recall_curve(positive, outcomes.ranks[place], sample_weight=outcomes.cases)
    return _curve(across[::-1].repeat(2)[1:-1], up[-2::-1].repeat(2))


def _roc(positive: Bools, ranks: Floats, cases: Ints | None) -> Curve | None:
    from sklearn import config_context
    from sklearn.metrics import roc_curve

    if positive.all() or not positive.any():
        return None
    checkpoint()
    with config_context(skip_parameter_validation=True, assume_finite=True):
        across, up, _ = roc_curve(positive, ranks, sample_weight=cases)
    return _curve(across, up)


def _curve(across: Floats, up: Floats) -> Curve:
    travelled = np.append(0, (abs(np.diff(across)) + abs(np.diff(up))).cumsum())
    moved = np.diff(np.floor(travelled * _CURVE_STEPS)) > 0
    kept = np.append(moved, True) | np.append(True, moved)
    line = np.column_stack([across, up])[kept]
    line = line[np.append(True, np.diff(line, axis=0).any(axis=1))]
    steps = np.sign(np.diff(line, axis=0))
    is_corner = (steps[1:] != steps[:-1]).any(axis=1) | steps[1:].all(
        axis=1
    )  # a straight run needs only its ends
    return Curve(line[np.concatenate([[True], is_corner, [True]])], float(np.trapezoid(up, across)))
