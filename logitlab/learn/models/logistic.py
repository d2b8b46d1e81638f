"""Logistic regression as a kind of model. Its mathematics is in `learn/logistic.py`."""

import math
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats
from logitlab.learn.logistic import LogisticProblem, Penalty
from logitlab.learn.models.estimator import Caveat, CurveKind, Estimator, Fit, Training
from logitlab.learn.terms import term_count
from logitlab.limits import MAX_ROWS_TIMES_TERMS, MAX_TERMS
from logitlab.messages import tr, tr_later
from logitlab.wording import number


@dataclass(frozen=True)
class Logistic(Estimator):
    title = tr_later("Logistic")
    about = tr_later("Logistic regression: a weighted sum, squeezed into a probability.")
    has_weights = is_common = True

    degree: int
    penalty: str
    C: float
    l1_ratio: float
    multiclass: str
    threshold: float
    standardize: bool
    penalize_intercept: bool
    balanced: bool

    def uses(self, setting: str, class_count: int | None = None) -> bool:
        return {
            "C": self.penalty != "none",
            "penalize_intercept": self.penalty != "none",
            "l1_ratio": self.penalty == "elasticnet",
            "multiclass": class_count is None or class_count > 2,
            "threshold": class_count in (None, 2),
        }.get(setting, super().uses(setting))

    def curve_kind(self, class_count: int) -> CurveKind:
        return "duels" if self.multiclass == "ovo" and class_count > 2 else "probability"

    def problem(self, training: Training) -> LogisticProblem:
        l1_ratio = {"l1": 1.0, "elasticnet": self.l1_ratio}.get(self.penalty, 0.0)
        C = math.inf if self.penalty == "none" else self.C
        return LogisticProblem(
            *training,
            degree=self.degree,
            penalty=Penalty(C, l1_ratio, self.penalize_intercept),
            standardize=self.standardize,
            multiclass=self.multiclass,
            balanced=self.balanced,
            threshold=self.threshold,
        )

    def fit(self, training: Training, earlier: Fit | None = None) -> Fit:
        problem, hint = self.problem(training), None
        if earlier and earlier.optimum and not earlier.separable:
            # The terms of a lower degree come first, so even its weights are a good start.
            weights = earlier.optimum.weights[:, : problem.shape[1]]
            hint = np.zeros((len(weights), problem.shape[1]))
            hint[:, : weights.shape[1]] = weights
        optimum = problem.best_fit(hint)
        return Fit(problem.model(optimum.weights), problem, optimum)

    def refusal(self, points: Floats) -> Caveat | None:
        largest = float(max(points.max(), -points.min()))
        if not (text := self._too_large(self.degree, points, largest)):
            return None
        for degree in range(self.degree, 0, -1):
            if not self._too_large(degree, points, largest):
                return Caveat("too_large", text, tr("Use degree {degree}", degree=degree), {"degree": degree})
        return Caveat("too_large", text)

    def _too_large(self, degree: int, points: Floats, largest: float) -> str | None:
        rows, terms = len(points), term_count(points.shape[1], degree)
        if terms > MAX_TERMS:
            text = tr_later("Degree {degree} makes {terms:,} terms, and the limit is {limit:,}.")
            return tr(text, degree=degree, terms=terms, limit=MAX_TERMS)
        if terms * rows > MAX_ROWS_TIMES_TERMS:
            text = tr_later("{rows:,} rows × {terms:,} terms are more than the limit of {limit:,}.")
            return tr(text, rows=rows, terms=terms, limit=MAX_ROWS_TIMES_TERMS)
        # Unscaled terms are squared on the way to a fit.
        if largest > 10 ** ((280 if self.standardize else 140) / degree):
            text = tr_later("At degree {degree}, values as large as {value} make terms too large to compute.")
            return tr(text, degree=degree, value=number(largest))
        return None
