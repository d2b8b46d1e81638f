"""The live numbers that judge a model: its counts of outcomes, and its inference."""

from collections.abc import Callable
from math import exp, log

import numpy as np

from logitlab.explain import inference
from logitlab.explain.coefficients import LARGEST_LOG, exp_text, figures, p_text
from logitlab.explain.confusion import Ratio
from logitlab.explain.regression_table import interval_text
from logitlab.explain.significance import normal_tails
from logitlab.learn.logistic import LogisticModel
from logitlab.lessons.quantity import Quantity, Shown, Value, of_weights, percentage
from logitlab.messages import tr_later


def _of_counts(read: Callable[[int, int, int, int], Value]) -> Callable[[Shown], Value]:
    """Of two classes' training cases: those cleared, the false alarms, those missed and those found."""

    def of(shown: Shown) -> Value:
        data, rows = shown.run.data, shown.run.split.train
        if len(data.classes) != 2:
            return None
        cells = 2 * data.labels[rows] + shown.frame.predictions[rows]
        return read(*map(int, np.bincount(cells, data.cases_of(rows), 4)))

    return of


def _first_weight(model: LogisticModel) -> float | None:
    """In the data's units, where there are two classes."""
    return float(model.data_weights[0, 1]) if len(model.weights) == 1 and len(model.terms) > 1 else None


def _of_estimate(read: Callable[[float, float], Value]) -> Callable[[Shown], Value]:
    """Of the first weight and its standard error, where the regression table has one."""

    def of(model: LogisticModel, shown: Shown) -> Value:
        weight = _first_weight(model)
        if weight is None or inference.obstacle(shown.run, shown.frame):
            return None
        known = inference.covariance(shown.run)
        return read(weight, float(known.standard_errors[1])) if known else None

    return of_weights(of)


def _odds_ratio(model: LogisticModel, _: Shown) -> float | None:
    weight = _first_weight(model)
    return exp(weight) if weight is not None and abs(weight) < LARGEST_LOG else None


def _interval(weight: float, error: float) -> str:
    return interval_text(weight - inference.Z_95 * error, weight + inference.Z_95 * error)


STATISTICAL: dict[str, Quantity] = {
    "recall": percentage(tr_later("Recall"), _of_counts(lambda tn, fp, fn, tp: Ratio(tp, tp + fn).share)),
    "specificity": percentage(
        tr_later("Specificity"), _of_counts(lambda tn, fp, fn, tp: Ratio(tn, tn + fp).share)
    ),
    "precision": percentage(
        tr_later("Precision"), _of_counts(lambda tn, fp, fn, tp: Ratio(tp, tp + fp).share)
    ),
    "missed": Quantity(tr_later("Misses"), _of_counts(lambda tn, fp, fn, tp: fn), widest="00"),
    "false_alarms": Quantity(tr_later("False alarms"), _of_counts(lambda tn, fp, fn, tp: fp), widest="00"),
    "odds_ratio": Quantity(
        tr_later("The first weight’s odds ratio"),
        of_weights(_odds_ratio),
        lambda ratio: exp_text(log(ratio)),
        "0.000",
    ),
    "ratio_interval": Quantity(
        tr_later("That odds ratio’s 95% interval"), _of_estimate(_interval), str, slow=True
    ),
    "standard_error": Quantity(
        tr_later("The first weight’s standard error"),
        _of_estimate(lambda _, error: error),
        figures,
        "0.0000",
        slow=True,
    ),
    "p_value": Quantity(
        tr_later("The first weight’s p value"),
        _of_estimate(lambda weight, error: normal_tails(weight / error)),
        p_text,
        "0.000",
        slow=True,
    ),
}
