"""Logistic regression as a kind of model. Its mathematics is in `learn/logistic.py`."""

import math
from dataclasses import dataclass

from logitlab.learn.logistic import LogisticProblem, Penalty
from logitlab.learn.models.estimator import Caveat, CurveKind, Estimator, Fit, Training
from logitlab.learn.terms import NamedTerm, term_count, term_text, terms_of
from logitlab.limits import MAX_ROWS_TIMES_TERMS, MAX_TERMS
from logitlab.messages import tr, tr_later
from logitlab.predictors import Predictors
from logitlab.wording import number


@dataclass(frozen=True)
class Logistic(Estimator):
    title = tr_later("Logistic")
    about = tr_later("Logistic regression: a weighted sum, squeezed into a probability.")
    has_weights = has_descent = is_common = True

    degree: int
    terms: tuple[NamedTerm, ...] | None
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
            "degree": self.terms is None,
            "C": self.penalty != "none",
            "penalize_intercept": self.penalty != "none",
            "l1_ratio": self.penalty == "elasticnet",
            "multiclass": class_count is None or class_count > 2,
            "threshold": class_count in (None, 2),
        }.get(setting, super().uses(setting))

    def curve_kind(self, class_count: int) -> CurveKind:
        return "duels" if self.multiclass == "ovo" and class_count > 2 else "probability"

    def problem(self, training: Training) -> LogisticProblem:
        return LogisticProblem(
            *training[:4],
            terms=terms_of(_predictors(training), self.degree, self.terms),
            penalty=penalty_of(self.penalty, self.C, self.l1_ratio, self.penalize_intercept),
            standardize=self.standardize,
            multiclass=self.multiclass,
            balanced=self.balanced,
            threshold=self.threshold,
        )

    def fit(self, training: Training, earlier: Fit | None = None) -> Fit:
        problem, hint = self.problem(training), None
        if earlier and earlier.problem and earlier.optimum and not earlier.separable:
            hint, old = earlier.optimum.weights, earlier.problem.terms
            hint = hint if old == problem.terms else problem.terms.carried_over(hint, old)
        optimum = problem.best_fit(hint, bool(earlier and earlier.separable))
        return Fit(problem.model(optimum.weights), problem, optimum, trainable=problem)

    def refusal(self, data: Training) -> Caveat | None:
        largest = float(max(data.points.max(), -data.points.min()))
        if self.terms is not None:
            text = self._unknown_term(_predictors(data)) or self._too_large(1, data, largest)
            return Caveat("terms", text, tr("Use all terms"), {"terms": None}) if text else None
        if not (text := self._too_large(self.degree, data, largest)):
            return None
        for degree in range(self.degree, 0, -1):
            if not self._too_large(degree, data, largest):
                return Caveat("too_large", text, tr("Use degree {degree}", degree=degree), {"degree": degree})
        return Caveat("too_large", text)

    def _unknown_term(self, predictors: Predictors) -> str | None:
        kinds = dict(zip(predictors.names, predictors, strict=True))
        for term in self.terms or ():
            for name in term:
                if name not in kinds:
                    text = tr_later("The term {term} needs “{name}”, which is not one of the features.")
                    return tr(text, term=term_text(term), name=name)
                if term.count(name) > 1 and not kinds[name].has_powers:
                    text = tr_later("There is no term {term}: a power of “{name}” would only repeat it.")
                    return tr(text, term=term_text(term), name=name)
        return None

    def _too_large(self, degree: int, data: Training, largest: float) -> str | None:
        rows, terms = len(data.points), term_count(_predictors(data), degree, self.terms)
        degree = max(map(len, self.terms)) if self.terms else degree
        if terms > MAX_TERMS and self.terms:
            text = tr_later("With their levels these are {terms:,} terms, and the limit is {limit:,}.")
            return tr(text, terms=terms, limit=MAX_TERMS)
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


def penalty_of(name: str, C: float, l1_ratio: float, on_intercept: bool = False) -> Penalty:
    share = {"l1": 1.0, "elasticnet": l1_ratio}.get(name, 0.0)
    return Penalty(math.inf if name == "none" else C, share, on_intercept)


def _predictors(training: Training) -> Predictors:
    return training.predictors or Predictors.numbers(map(str, range(training.points.shape[1])))
