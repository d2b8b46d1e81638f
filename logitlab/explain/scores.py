"""Every point at its score: what the Sigmoid view shows."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.explain.shortlists import shuffled
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax, TwoClasses
from logitlab.learn.objective import log_sigmoid
from logitlab.training.run import Run

_AXIS_ENDS = (6, 8, 10, 12)  # on either side of 0
_BARS = 36
_MOST_DRAWN, _SLOTS = 400, 130


def row_scores(run: Run, model: LogisticModel) -> Floats:
    """(classifiers, rows of the data)."""
    assert run.problem is not None
    scores = np.empty((len(model.weights), len(run.data)))
    scores[:, run.split.train] = run.problem.training_scores(model.weights)
    scores[:, run.split.test] = model.scores(run.data.points[run.split.test])
    return scores


def against_the_rest(scores: Floats, chosen: int | tuple[Ints, Ints]) -> Floats:
    """Under softmax, the chosen classes' log odds. The classes run down axis 0."""
    others = scores.copy()
    others[chosen] = -np.inf
    top = others.max(axis=0)
    return np.asarray(scores[chosen] - top - np.log(np.exp(others - top).sum(axis=0)))


def log_odds(run: Run, model: LogisticModel, row: int | None) -> Floats:
    """z with σ(z) = a row's probability. Under softmax, None stands for each point's own class."""
    scores = row_scores(run, model)
    if not isinstance(model.scheme, Softmax):
        return np.asarray(scores[row])
    own = np.searchsorted(model.trained_classes, run.data.labels).clip(max=len(scores) - 1)
    return against_the_rest(scores, (own, np.arange(len(own))) if row is None else row)


@dataclass(frozen=True, eq=False)
class Spread:
    """The points of the classes that one classifier tells apart. Arrays run over `rows`."""

    rows: Ints
    z: Floats
    positive: Bools
    labels: Ints
    is_test: Bools
    cases: Ints  # how many each stands for
    drawn: Ints  # those that others would not hide, shuffled so that no class is always on top
    usual: float  # at the best fit, nine in ten are no further from 0
    axis_end: int  # it is the best fit's, so that the axis stands still while the points slide
    bars: Ints  # (2, bars): how many negative and positive cases each stretch of the axis has
    threshold: float | None  # of the probability, where one decides the class
    mean_loss: float  # of the training cases


def spread_of(run: Run, model: LogisticModel, row: int | None) -> Spread:
    assert run.best is not None and run.best.formula is not None
    labels = run.data.labels
    if row is None:
        rows = np.flatnonzero(np.isin(labels, model.trained_classes))
        positive = np.ones(len(rows), dtype=bool)
    else:
        own, rival = model.classifiers[row]
        rows = np.flatnonzero((labels == own) | (labels == rival) | (rival is None))
        positive = labels[rows] == own
    z, is_test = log_odds(run, model, row)[rows], run.split.is_test[rows]
    usual = np.sort(np.abs(log_odds(run, run.best.formula, row)[rows]))[int(0.9 * len(rows))]
    axis_end = next((end for end in _AXIS_ENDS if end >= usual), _AXIS_ENDS[-1])
    along = ((z / axis_end + 1) / 2).clip(0, 1 - 1e-9)
    bar_of_row = positive * _BARS + (along * _BARS).astype(int)
    cases = np.ones(len(rows), np.int64) if run.data.cases is None else run.data.cases[rows]
    bars = np.bincount(bar_of_row, cases * (np.abs(z) <= axis_end), 2 * _BARS).astype(np.int64).reshape(2, -1)
    drawn = shuffled(len(rows))
    if len(rows) > _MOST_DRAWN:  # the others would be hidden under these
        slots = np.full(2 * _SLOTS, -1)
        slots[(2 * (along * _SLOTS).astype(int) + positive)[drawn]] = np.arange(len(rows))
        drawn = drawn[np.sort(slots[slots >= 0])]
    threshold = model.scheme.threshold if isinstance(model.scheme, TwoClasses) else None
    loss = float(0 - np.average(log_sigmoid(np.where(positive, z, -z)[~is_test]), weights=cases[~is_test]))
    return Spread(
        rows, z, positive, labels[rows], is_test, cases, drawn, usual, axis_end, bars, threshold, loss
    )
