"""The likelihood, and how its log compares with squared error along one weight."""

from math import floor, log
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.explain.scores import against_the_rest
from logitlab.explain.single_classifiers import rows_seen
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.objective import log_sigmoid, log_softmax
from logitlab.training.run import Run
from logitlab.wording import number

MOST_ROWS = 3_000  # of more, the curves come from a sample
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PLACES = np.sinh(np.linspace(-2.5, 2.5, 61)) / np.sinh(
    2.5
)  # closest near the best fit, where the curves bend
_SATURATING = 14  # the change in a typical score that takes it far onto the sigmoid's flat ends


def raised(power: int) -> str:
    return str(power).translate(_RAISED)


def from_log(logarithm: float) -> str:
    """A number that is known by its natural log, and may be far beyond what a float can hold."""
    tens = logarithm / log(10)
    if not abs(tens) < 1e9:  # its leading digits are lost in rounding
        return f"10^({number(tens)})"
    if 0 < abs(logarithm) < 1e-5:
        return f"1 {'+' if logarithm > 0 else '−'} {number(abs(logarithm), 2)}"
    if -4 < tens < 6:
        return number(10**tens, max(3, 2 - floor(np.log10(abs(logarithm) or 1))))
    digits, carried = f"{10 ** (tens % 1):.1e}".split("e")
    return f"{digits} × 10{raised(floor(tens) + int(carried))}"


class Slice(NamedTuple):
    """Two means over the training cases as one weight changes, and the others stay as they are."""

    weights: Floats
    log_loss: Floats
    squared_error: Floats  # of the probability of a point's own class, from 1
    now: int | None  # the place of the present weight, if it is among them
    is_sample: bool


def slice_along(run: Run, model: LogisticModel, row: int, term: int) -> Slice:
    """Its range is the best fit's, and so stands still during a descent."""
    problem = run.problem
    assert problem is not None and run.optimum is not None
    block, part = divmod(row, len(problem.objectives))
    X, y = problem.objectives[part].X, problem.objectives[part].y
    cases = run.data.cases_of(rows_seen(run, row))
    shares = None if cases is None else cases / cases.sum()
    if is_sample := len(y) > MOST_ROWS:
        sample = np.random.default_rng(0).choice(len(y), MOST_ROWS, p=shares)
        X, y, shares = X[sample], y[sample], None
    scores, x = problem.parts(model.weights)[part].reshape(-1, X.shape[1]) @ X.T, X[:, term]
    best, present = run.optimum.weights[row, term], model.weights[row, term]
    weights = best + _PLACES * max(_SATURATING / (np.abs(x).mean() or 1), 2 * abs(best))
    now = int(weights.searchsorted(present)) if weights[0] <= present <= weights[-1] else None
    weights = weights if now is None else np.insert(weights, now, present)
    if len(scores) == 1:
        z, is_own, among_others = scores[0], y == 1, np.zeros(len(y))
    else:  # the other classes share what this one leaves, in proportions that this weight does not change
        z, is_own = against_the_rest(scores, block), y == block
        scores[block] = -np.inf
        among_others = np.where(is_own, 0, log_softmax(scores)[y, np.arange(len(y))])
    logs = log_sigmoid(np.where(is_own, 1, -1) * (z + np.outer(weights - present, x))) + among_others
    return Slice(
        weights, -np.average(logs, 1, shares), np.average(np.expm1(logs) ** 2, 1, shares), now, is_sample
    )
