"""The closed table of live numbers that a lesson can name. A new one is one entry in `QUANTITIES`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.cells import listed
from logitlab.explain.worksheet import term_title
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.objective import log_sigmoid, sigmoid
from logitlab.lessons.quantity import Quantity, Shown, Value, decimal, loss_quantity, of_weights, percentage
from logitlab.lessons.statistical_quantities import STATISTICAL
from logitlab.messages import tr, tr_count, tr_later
from logitlab.training.run import Frame
from logitlab.wording import number, percent

_MOST_NAMED = 4


def _setting(name: str) -> Callable[[Shown], Value]:
    return lambda shown: getattr(shown.run.settings, name) if shown.run.settings.uses(name) else None


def _mistakes(part: str) -> Callable[[Shown], Value]:
    def count(shown: Shown) -> int:
        rows = getattr(shown.run.split, part)
        return shown.run.data.case_count(rows[shown.frame.wrong[rows]])

    return count


def _cases(part: str) -> Callable[[Shown], int]:
    return lambda shown: shown.run.data.case_count(getattr(shown.run.split, part))


def _neighbours(shown: Shown) -> int | None:
    run = shown.run
    return min(run.settings.k, _cases("train")(shown)) if run.settings.uses("k") else None


def _of_row(read: Callable[[Floats], Value]) -> Callable[[Shown], Value]:
    """Of the one row of weights that two classes have, in the data's units."""
    return of_weights(lambda model, _: read(model.data_weights[0]) if len(model.weights) == 1 else None)


def _weight(term: int) -> Callable[[Shown], Value]:
    return _of_row(lambda weights: float(weights[term]) if term < len(weights) else None)


def _of_marked(read: Callable[[float, int], Any]) -> Callable[[Shown], Value]:
    """Of the first marked point's score, and its label as ±1."""

    def of(model: LogisticModel, shown: Shown) -> Value:
        data, rows = shown.run.data, shown.marked[:1]
        if not rows or rows[0] >= len(data) or len(model.trained_classes) != 2:
            return None
        sign = 1 if data.labels[rows[0]] == model.trained_classes[1] else -1
        return float(read(float(model.scores(data.points[list(rows)])[0, 0]), sign))

    return of_weights(of)


def _cost(frame: Frame | None) -> float | None:
    return frame.cost.total if frame and frame.cost else None


def _last_step(shown: Shown) -> int | None:
    descent = shown.run.descent
    return descent.last_step if descent and descent.status else None


def _step(shown: Shown) -> int | None:
    """A descent that converges ends in the best fit, which then stands for its last step."""
    if shown.frame.step is None and shown.run.descent and shown.run.descent.status == "converged":
        return _last_step(shown)
    return shown.frame.step


def _kept_names(model: LogisticModel, shown: Shown) -> str:
    terms = np.flatnonzero(model.weights[:, 1:].any(axis=0)) + 1
    kept = [term_title(model.terms, term, shown.run.data.features) for term in terms.tolist()]
    if len(kept) > _MOST_NAMED:
        kept[_MOST_NAMED - 1 :] = [tr_count("{count} other", "{count} others", len(kept) - _MOST_NAMED + 1)]
    return listed(kept, str) or tr("none")


def _fresh(shown: Shown) -> Value:
    from logitlab.explain.analyses.truth import fresh_accuracy, why_no_fresh_points

    source, data = shown.source, shown.run.data
    # While new data is being fitted, the source is already the new one.
    same = source.selection and source.selection.features == data.predictors.names
    return fresh_accuracy(shown.frame.model, source) if same and not why_no_fresh_points(source) else None


def _fitted_value(shown: Shown) -> Value:
    """The height of a one-feature picture's curve, which for least squares is no probability."""
    data, rows = shown.run.data, list(shown.marked[:1])
    if not rows or rows[0] >= len(data) or len(data.classes) != 2:
        return None
    curves = shown.frame.model.curves(data.points[rows])
    return None if curves is None else float(curves[0, 1])


OF_MARKED = ("score", "probability", "point_loss", "point_odds", "fitted")


QUANTITIES: dict[str, Quantity] = {
    "train": percentage(tr_later("Training accuracy"), lambda shown: shown.frame.train_accuracy),
    "test": percentage(tr_later("Test accuracy"), lambda shown: shown.frame.test_accuracy),
    "fresh": Quantity(tr_later("Accuracy on fresh points"), _fresh, percent, "00.0%", slow=True),
    "loss": loss_quantity(tr_later("Loss"), lambda shown: shown.frame.loss),
    "best_loss": loss_quantity(
        tr_later("The best fit’s loss"), lambda shown: shown.run.best.loss if shown.run.best else None
    ),
    "cost": loss_quantity(tr_later("Cost, which training minimizes"), lambda shown: _cost(shown.frame)),
    "best_cost": loss_quantity(tr_later("The best fit’s cost"), lambda shown: _cost(shown.run.best)),
    "mistakes": Quantity(tr_later("Training points that are wrong"), _mistakes("train"), widest="00"),
    "test_mistakes": Quantity(tr_later("Test points that are wrong"), _mistakes("test")),
    "train_points": Quantity(tr_later("Training points"), _cases("train")),
    "test_points": Quantity(tr_later("Test points"), _cases("test")),
    "step": Quantity(tr_later("This step"), _step, widest="00,000"),
    "last_step": Quantity(tr_later("The descent’s last step"), _last_step),
    "rate": Quantity(
        tr_later("Learning rate"), lambda shown: shown.run.descent.rate if shown.run.descent else None, number
    ),
    "intercept": decimal(tr_later("Intercept"), _weight(0)),
    "w1": decimal(tr_later("First weight"), _weight(1)),
    "w2": decimal(tr_later("Second weight"), _weight(2)),
    "length": decimal(
        tr_later("Length of the weights, as trained"),
        of_weights(lambda model, _: float(np.linalg.norm(model.weights[:, 1:]))),
    ),
    "crossing": decimal(
        tr_later("Where one feature’s score is 0"),
        _of_row(lambda weights: float(-weights[0] / weights[1]) if len(weights) == 2 else None),
    ),
    "terms": Quantity(tr_later("Number of terms"), of_weights(lambda model, _: len(model.terms) - 1)),
    "kept": Quantity(
        tr_later("Terms with a weight"),
        of_weights(lambda model, _: int(model.weights[:, 1:].any(axis=0).sum())),
    ),
    "kept_names": Quantity(tr_later("Names of the terms with a weight"), of_weights(_kept_names), str),
    "degree": Quantity(tr_later("Degree"), _setting("degree")),
    "C": Quantity("C", _setting("C"), number),
    "lambda": Quantity(
        "λ", lambda shown: 1 / shown.run.settings.C if shown.run.settings.uses("C") else None, number
    ),
    "k": Quantity(tr_later("Neighbours, k"), _neighbours),
    "threshold": Quantity(tr_later("Threshold"), _setting("threshold"), number),
    **STATISTICAL,
    "score": decimal(tr_later("The marked point’s score"), _of_marked(lambda z, _: z)),
    "probability": percentage(
        tr_later("The marked point’s probability of its own class"),
        _of_marked(lambda z, sign: sigmoid(np.array([z * sign]))[0]),
    ),
    "point_odds": decimal(
        tr_later("The marked point’s odds of the second class"), _of_marked(lambda z, _: np.exp(z))
    ),
    "fitted": decimal(tr_later("The marked point’s fitted value"), _fitted_value),
    "point_loss": decimal(
        tr_later("The marked point’s loss"),
        _of_marked(lambda z, sign: 0 - log_sigmoid(np.array([z * sign]))[0]),
    ),
}
