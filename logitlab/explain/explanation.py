"""One point or place, followed from its terms to its pull on the gradient."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.explain.shortlists import thinned
from logitlab.explain.single_classifiers import rows_seen
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax
from logitlab.learn.objective import log_sigmoid, log_softmax, quiet_overflow, sigmoid, softmax
from logitlab.training.run import Run

_JUST_WRONG = 0.35  # a point's probability of its own class: misclassified, but no outlier
_CANDIDATES = 300


def telling_row(run: Run) -> int:
    """A training point that the best fit just gets wrong, or the nearest thing to one."""
    assert run.best is not None
    rows = thinned(run.split.train, _CANDIDATES)
    points, own = run.data.points[rows], (np.arange(len(rows)), run.data.labels[rows])
    if (probabilities := run.best.model.probabilities(points)) is not None:
        return int(rows[np.abs(probabilities[own] - _JUST_WRONG).argmin()])
    ranks, wrong = run.best.model.ranking(points)[own], run.best.wrong[rows]
    return int(rows[wrong][ranks[wrong].argmax()] if wrong.any() else rows[ranks.argmin()])


def classifier_for(model: LogisticModel, label: int, current: int) -> int:
    """A row of weights that is about this class: the current one, if it is."""
    about = [row for row, classifier in enumerate(model.classifiers) if label in classifier]
    return current if current in about or not about else about[0]


def _trained_on(run: Run, classifier: int) -> tuple[Ints, Floats, Floats]:
    """The rows of the data that train a row of weights, their terms as trained, and their shares."""
    assert run.problem is not None
    objective = run.problem.objectives[classifier % len(run.problem.objectives)]
    return rows_seen(run, classifier), objective.X, objective.shares


def pull_sizes(run: Run, model: LogisticModel, classifier: int) -> tuple[Ints, Floats]:
    """Rows of the data, and the length of each one's pull. A usual point that is wholly wrong has 1."""
    rows, X, row_shares = _trained_on(run, classifier)
    with quiet_overflow():
        if isinstance(model.scheme, Softmax):
            p = softmax(model.weights @ X.T)[classifier]
        else:
            p = sigmoid(X @ model.weights[classifier])
        most = np.sqrt(np.einsum("ij,ij->i", X, X)) * row_shares
        errors = p - (run.data.labels[rows] == model.classifiers[classifier].positive)
        return rows, np.nan_to_num(np.abs(errors) * most / np.median(most))


@dataclass(frozen=True, eq=False)
class Explanation:
    values: Floats  # of the terms, in the data's units
    trained_values: Floats
    weights: Floats  # in the data's units
    scores: Floats  # of every row of weights
    p: float
    y: int | None  # None for a place, and for a point that this classifier is not about
    own_p: float | None  # the probability that its loss is taken from
    loss: float | None
    share: float | None  # its weight in the mean loss; None unless it trains this classifier

    @property
    def pull(self) -> Floats | None:
        """Its part of the loss's gradient, in the space that is trained."""
        if self.share is None or self.y is None:
            return None
        return (self.p - self.y) * self.share * self.trained_values


def explain(run: Run, model: LogisticModel, classifier: int, place: Floats, row: int | None) -> Explanation:
    """`row` is the point of the data that is at the place, if one is."""
    with quiet_overflow():
        values = model.terms.expand(place[None])[0]
        trained_values = (values - model.scaling.mean) / model.scaling.scale
    weights, scores = model.data_weights[classifier], model.scores(place[None])[:, 0]
    label = None if row is None else int(run.data.labels[row])
    positive, negative = model.classifiers[classifier]
    if isinstance(model.scheme, Softmax):
        logs = dict(zip(model.trained_classes.tolist(), log_softmax(scores).tolist(), strict=True))
    else:
        against, towards = log_sigmoid(scores[classifier] * np.array([-1, 1])).tolist()
        rivals = range(model.class_count) if negative is None else [negative]
        logs = {**dict.fromkeys(rivals, against), positive: towards}
    y = own_p = loss = share = None
    if label is not None and label in logs:
        y, own_p, loss = int(label == positive), float(np.exp(logs[label])), 0 - logs[label]
        rows, _, row_shares = _trained_on(run, classifier)
        share = next(iter(row_shares[rows == row].tolist()), None)
    p = float(np.exp(logs[positive]))
    return Explanation(values, trained_values, weights, scores, p, y, own_p, loss, share)
