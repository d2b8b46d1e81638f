"""What can be said of a model's weights: odds ratios, and standard errors where the theory holds."""

from math import exp, floor, log, log10
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.experiment import edits
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax
from logitlab.messages import tr
from logitlab.training.obstacles import Notice, Remedy
from logitlab.training.run import Frame, Run
from logitlab.wording import MINUS, number

Z_95 = NormalDist().inv_cdf(0.975)

_COLLINEAR = 1e-10  # the flattest direction of the loss beside the steepest, as square roots of curvature
_LARGEST_LOG = 700  # exp overflows a little further on


class Errors(NamedTuple):
    """Standard errors, the intercept's first."""

    in_data_units: Floats
    as_trained: Floats


def rival_of(model: LogisticModel, row: int) -> int | None:
    """The class that a row's odds are against, or None for all the rest."""
    if isinstance(model.scheme, Softmax):
        return int(model.trained_classes[int(row == 0)])
    return model.classifiers[row].negative


def log_odds_ratios(model: LogisticModel, row: int) -> Floats:
    """For one unit more of each term. Under softmax only a difference of two classes' scores is log odds."""
    weights: Floats = model.data_weights[row]
    return weights - model.data_weights[int(row == 0)] if isinstance(model.scheme, Softmax) else weights


def exp_text(logarithm: float) -> str:
    """exp(logarithm), also where no float could hold it, and with the digits that tell it from 1."""
    if 0 < abs(logarithm) < 0.1:
        return number(exp(logarithm), min(2 - floor(log10(abs(logarithm))), 7))
    if abs(logarithm) < _LARGEST_LOG:
        return number(exp(logarithm))
    if abs(logarithm) > 1e6:
        return f"exp({number(logarithm, 2)})"
    exponent = floor(logarithm / log(10))
    mantissa, carry = f"{exp(logarithm - exponent * log(10)):.1e}".split("e")
    return f"{mantissa}e{exponent + int(carry)}".replace("-", MINUS)


def errors_obstacle(run: Run, frame: Frame) -> Notice | None:
    """Why the usual standard errors would mislead here. Only `standard_errors` can see collinearity."""
    assert run.problem is not None and run.optimum is not None
    remedy = None
    if run.problem.scheme.class_count > 2:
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
    elif frame.step is not None:
        text = tr("No standard errors: they belong to the best fit, not to a step on the way there.")
    else:
        return None
    return Notice("no_errors", text, remedy)


def standard_errors(run: Run) -> Errors | None:
    """From the inverse of the information, n times the loss's Hessian. None if the terms are collinear."""
    assert run.problem is not None and run.optimum is not None
    (objective,) = run.problem.objectives
    root = objective.hessian_root(run.optimum.weights.ravel())
    lengths = np.hypot.reduce(root, axis=0, initial=0)
    if len(root) < objective.size or not lengths.all():
        return None
    _, sizes, directions = np.linalg.svd(root / lengths)
    if sizes[-1] < _COLLINEAR * sizes[0]:
        return None
    # The covariance is factorᵀ·factor, and each row of the factor changes units as weights do.
    factor = directions / sizes[:, None] / lengths / np.sqrt(len(objective.X))
    in_both_units = (run.problem.scaling.to_data_units(factor), factor)
    return Errors(*(np.hypot.reduce(each, axis=0) for each in in_both_units))
