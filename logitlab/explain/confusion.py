"""How a frame's predictions turn out on the training or the test rows: confusion matrix and ROC curves."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.training.run import Frame, Run

BINS = 40
_CURVE_STEPS = 300  # along a ROC curve, whose length across and up is 2


class Ratio(NamedTuple):
    part: int
    whole: int

    @property
    def share(self) -> float | None:
        """None for 0 of 0."""
        return self.part / self.whole if self.whole else None


class Roc(NamedTuple):
    curve: Floats  # (vertices, 2): false and true positive rates, thinned for drawing
    area: float  # under the whole curve


@dataclass(frozen=True, eq=False)
class Outcomes:
    """A class is given by its place in `classes`, which leaves out those without any point."""

    classes: list[int]
    rows: Ints  # of the data
    cells: Ints  # for each row, its cell of the flattened matrix
    matrix: Ints  # actual classes down, predicted ones across
    rocs: dict[int, Roc | None]  # of two classes only the second's; None if the rows lack it or all others
    histograms: Ints | None  # (2, BINS): each of two classes' points, by probability, if the model has one

    def rows_in(self, cell: int) -> Ints:
        return self.rows.compress(self.cells == cell)

    def precision(self, place: int) -> Ratio:
        return Ratio(int(self.matrix[place, place]), int(self.matrix[:, place].sum()))

    def recall(self, place: int) -> Ratio:
        return Ratio(int(self.matrix[place, place]), int(self.matrix[place].sum()))

    def false_positive_rate(self, place: int) -> Ratio:
        hits, predicted = self.precision(place)
        return Ratio(predicted - hits, len(self.rows) - self.recall(place).whole)


def outcomes_of(run: Run, frame: Frame, *, test: bool) -> Outcomes:
    data, rows = run.data, run.split.test if test else run.split.train
    classes = np.flatnonzero(data.counts)
    count, places = len(classes), np.cumsum(np.array(data.counts) > 0) - 1
    actual = places[data.labels[rows]]
    cells = actual * count + places[frame.predictions[rows]]
    matrix = np.bincount(cells, minlength=count**2).reshape(count, count)
    points = data.points.take(rows, axis=0)
    ranks = frame.model.ranking(points).T[classes]
    rocs = {place: _roc(actual == place, ranks[place]) for place in range(count == 2, count)}
    histograms = None
    if count == 2 and (probabilities := frame.model.probabilities(points)) is not None:
        # Each bin includes its upper edge, as a probability on the threshold counts as the first class.
        bins = (np.ceil(probabilities[:, classes[1]] * BINS - 1e-9).astype(int) - 1).clip(0)
        histograms = np.bincount(actual * BINS + bins, minlength=2 * BINS).reshape(2, BINS)
    return Outcomes(classes.tolist(), rows, cells, matrix, rocs, histograms)


def _roc(positive: Bools, ranks: Floats) -> Roc | None:
    from sklearn import config_context
    from sklearn.metrics import roc_curve

    if positive.all() or not positive.any():
        return None
    checkpoint()
    with config_context(skip_parameter_validation=True, assume_finite=True):
        across, up, _ = roc_curve(positive, ranks)
    moved = np.diff(np.floor((across + up) * (_CURVE_STEPS / 2))) > 0
    kept = np.append(moved, True) | np.append(True, moved)
    return Roc(np.column_stack([across, up])[kept], float(np.trapezoid(up, across)))
