"""How sure a best fit is: the covariance of its weights, and intervals for its predictions.

Any thread may call these. What takes a pass over the rows is worked out once for a run.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from statistics import NormalDist
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import chunks
from logitlab.experiment import edits
from logitlab.learn.objective import BinaryObjective, Objective, quiet_overflow, sigmoid
from logitlab.learn.terms import Scaling
from logitlab.messages import tr
from logitlab.training.obstacles import Notice, Remedy
from logitlab.training.run import Frame, Run

Z_95 = NormalDist().inv_cdf(0.975)

# Both are the flattest direction of the loss beside the steepest, as square roots of curvature.
COLLINEAR = 1e-10
PLAINLY_CURVED = 1e-3  # down to here the Hessian itself keeps ten digits
_CHUNK_ENTRIES = 2_000_000

_Result = TypeVar("_Result")


def once_a_run(work: Callable[[Run], _Result]) -> Callable[[Run], _Result]:
    """There is no lock, so the window never waits for a worker. At worst both work out the same result."""
    results: WeakKeyDictionary[object, _Result] = WeakKeyDictionary()

    @wraps(work)
    def remembered(run: Run) -> _Result:
        key = run.problem or run  # an export's copy of a run has the same problem
        return results[key] if key in results else results.setdefault(key, work(run))

    return remembered


@dataclass(frozen=True, eq=False)
class Covariance:
    """Of the weights on standardized terms, the intercept's first, as factorᵀ·factor."""

    factor: Floats
    scaling: Scaling

    @property
    def standard_errors(self) -> Floats:
        """In the data's units."""
        errors: Floats = np.hypot.reduce(self.scaling.to_data_units(self.factor), axis=0)
        return errors

    def score_errors(self, terms: Floats) -> Floats:
        """The standard error of the score at each of (places, terms)."""
        standardized = (terms - self.scaling.mean) / self.scaling.scale
        errors: Floats = np.linalg.norm(standardized @ self.factor.T, axis=1)
        return errors


def obstacle(run: Run, frame: Frame | None = None) -> Notice | None:
    """Why errors, tests and intervals would mislead for this frame, which by default is the best fit."""
    if notice := plain_obstacle(run, frame):
        return notice
    if covariance(run) is None:
        text = tr(
            "No standard errors: some terms are collinear (constant, or a mix of the others), "
            "so the data cannot tell their weights apart."
        )
        return Notice("no_errors", text)
    return None


def plain_obstacle(run: Run, frame: Frame | None = None) -> Notice | None:
    """Those of `obstacle` that take no work to see: all but collinearity."""
    remedy = None
    if run.problem is None or run.optimum is None:
        text = tr("No standard errors: they are given for logistic regression only.")
    elif run.problem.scheme.class_count > 2:
        text = tr("No standard errors: they are given for two classes only.")
    elif run.settings.penalty != "none":
        text = tr(
            "No standard errors: a penalty pulls the weights towards 0, so the usual intervals would mislead."
        )
        remedy = Remedy(tr("Remove the penalty"), edits.change_settings(penalty="none"))
    elif run.optimum.status == "no_optimum":
        text = tr(
            "No standard errors: the classes can be separated, wholly or in part, "
            "so there are no best weights."
        )
    elif run.settings.balanced:
        text = tr("No standard errors: with balanced classes the loss is not the likelihood of these points.")
        remedy = Remedy(tr("Stop balancing"), edits.change_settings(balanced=False))
    elif run.optimum.status != "converged":
        text = tr("No standard errors: this model could not be solved exactly.")
    elif frame and frame.step is not None:
        text = tr("No standard errors: they belong to the best fit, not to a step on the way there.")
    else:
        return None
    return Notice("no_errors", text, remedy)


def on_standardized_terms(run: Run) -> tuple[Objective, Floats, Scaling]:
    """A two-class run's objective and best weights. Standardized terms lose no digits to their units."""
    assert run.problem is not None and run.optimum is not None
    (objective,), weights = run.problem.objectives, run.optimum.weights.ravel()
    if run.settings.standardize:
        return objective, weights, run.problem.scaling
    X = objective.X.copy(order="F")
    scaling = Scaling.standardize(X, run.problem.cases)
    standardized = np.append(weights[0] + weights @ scaling.mean, (weights * scaling.scale)[1:])
    return (
        BinaryObjective(X, objective.y, objective.shares, *np.zeros((2, len(weights)))),
        standardized,
        scaling,
    )


@once_a_run
def covariance(run: Run) -> Covariance | None:
    """The inverse of the information, n times the loss's Hessian. None if the best fit has an `obstacle`."""
    if plain_obstacle(run):
        return None
    objective, weights, scaling = on_standardized_terms(run)
    hessian = objective.hessian(weights)
    lengths = np.sqrt(hessian.diagonal())
    if len(objective.X) < objective.size or not lengths.all():
        return None
    curvatures, directions = np.linalg.eigh(hessian / lengths / lengths[:, None])
    if curvatures[0] > PLAINLY_CURVED**2 * curvatures[-1]:
        sizes, directions = np.sqrt(curvatures), directions.T
    else:
        _, sizes, directions = np.linalg.svd(objective.hessian_root(weights) / lengths)
        if sizes[-1] < COLLINEAR * sizes[0]:
            return None
    cases = run.data.case_count(run.split.train)
    return Covariance(directions / sizes[:, None] / lengths / np.sqrt(cases), scaling)


def probability_interval(run: Run, places: Floats) -> tuple[Floats, Floats]:
    """The 95% interval of the positive class's probability at (places, features), where no `obstacle` is.

    It is the score's Wald interval, put through the sigmoid. The positive class is the later of the two.
    """
    known = covariance(run)
    assert known is not None and run.best is not None and run.best.formula is not None
    model, margins = run.best.formula, np.empty(len(places))
    with quiet_overflow():
        for some in chunks(len(places), _CHUNK_ENTRIES // len(model.terms)):
            margins[some] = Z_95 * known.score_errors(model.terms.expand(places[some]))
        (scores,) = model.scores(places)
        # So far out that the error overflows, the interval says nothing.
        low, high = (np.where(np.isfinite(margins), scores + s * margins, s * np.inf) for s in (-1, 1))
    return sigmoid(low), sigmoid(high)


@once_a_run
def training_ranges(run: Run) -> tuple[Floats, Floats]:
    """Each predictor's least and greatest value among the training rows."""
    values = run.data.values[run.split.train]
    return values.min(axis=0), values.max(axis=0)


def outside_the_data(run: Run, values: Floats) -> list[int]:
    """The predictors in which a case, one value a predictor, is unlike every training case.

    That is a number beyond their range, or a level that none has. A predictor with no term is never one.
    """
    predictors, (lows, highs) = run.data.predictors, training_ranges(run)
    powers = run.problem.terms.powers if run.problem else np.ones((1, len(predictors.features)))

    def is_outside(at: int) -> bool:
        if predictors[at].levels:
            return predictors[at].nearest_levels(values[at]) not in run.data.values[run.split.train, at]
        return not lows[at] <= values[at] <= highs[at]

    return [
        at for at, columns in enumerate(predictors.columns) if powers[:, columns].any() and is_outside(at)
    ]
