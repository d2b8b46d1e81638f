"""What can be said of one row of a model's weights: odds ratios, and errors where the theory holds."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import exp, floor, log, log10, prod

from logitlab.arrays import Floats
from logitlab.explain import inference
from logitlab.explain.collinearity import collinear_notices
from logitlab.explain.equation import class_phrase
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax
from logitlab.learn.terms import Monomial
from logitlab.messages import tr
from logitlab.training.obstacles import Notice
from logitlab.training.run import Frame, Run
from logitlab.wording import MINUS, isolated, number, significant

LARGEST_LOG = 700  # exp overflows a little further on
_SMALLEST_P = 1e-300  # below it, a float loses its digits


def rival_of(model: LogisticModel, row: int) -> int | None:
    """The class that a row's odds are against, or None for all the rest."""
    if isinstance(model.scheme, Softmax):
        return int(model.trained_classes[int(row == 0)])
    return model.classifiers[row].negative


def log_odds_ratios(model: LogisticModel, row: int) -> Floats:
    """For one unit more of each term. Under softmax only a difference of two classes' scores is log odds."""
    weights: Floats = model.data_weights[row]
    return weights - model.data_weights[int(row == 0)] if isinstance(model.scheme, Softmax) else weights


def figures(value: float, digits: int = 3) -> str:
    """Significant digits, with the zeros at the end that a table shows."""
    rounded = significant(value, digits)
    if rounded == 0:
        return "0"
    if not 1e-4 <= abs(rounded) < 1e6:
        mantissa, exponent = f"{value:.{min(digits, 3) - 1}e}".split("e")
        return f"{mantissa}e{int(exponent)}".replace("-", MINUS)
    return f"{rounded:,.{max(digits - 1 - floor(log10(abs(rounded))), 0)}f}".replace("-", MINUS)


def exp_text(logarithm: float, beside: float = 0) -> str:
    """exp(logarithm), also where no float could hold it, and with the digits that tell it from 1.

    `beside` is the logarithm at the other end of an interval, so that both ends have the same decimals.
    """
    if 0 < (size := max(abs(logarithm), abs(beside))) < 0.1:
        return f"{exp(logarithm):.{min(1 - floor(log10(size)), 6)}f}"
    if 0 < abs(logarithm) < 0.005:
        return f"{exp(logarithm):.{min(-floor(log10(abs(logarithm))), 6)}f}"
    if abs(logarithm) < LARGEST_LOG:
        return figures(exp(logarithm)) if logarithm else "1"
    if abs(logarithm) > 1e6:
        return f"exp({number(logarithm, 2)})"
    exponent = floor(logarithm / log(10))
    mantissa, carry = f"{exp(logarithm - exponent * log(10)):.1e}".split("e")
    return f"{mantissa}e{exponent + int(carry)}".replace("-", MINUS)


def p_text(p: float) -> str:
    if p < _SMALLEST_P:
        return f"<{number(_SMALLEST_P)}"
    return figures(p, 2 if p < 1e-3 else 3)


@dataclass(frozen=True, eq=False)
class Estimates:
    """Terms are numbered from the intercept, and all is in the data's units."""

    run: Run
    frame: Frame
    steps: tuple[float, ...]  # one a predictor: what its odds ratios are per
    row: int = 0

    @cached_property
    def model(self) -> LogisticModel:
        assert self.frame.formula is not None
        return self.frame.formula

    @cached_property
    def obstacle(self) -> Notice | None:
        if notice := inference.plain_obstacle(self.run, self.frame):
            return notice
        for notice in collinear_notices(self.run):
            return replace(notice, text=tr("No standard errors. {reason}", reason=notice.text))
        return inference.obstacle(self.run, self.frame)

    @cached_property
    def errors(self) -> Floats | None:
        known = None if self.obstacle else inference.covariance(self.run)
        return known.standard_errors if known else None

    @cached_property
    def log_odds(self) -> Floats:
        return log_odds_ratios(self.model, self.row)

    @cached_property
    def term_of(self) -> dict[Monomial, int]:
        return {monomial: term for term, monomial in enumerate(self.model.terms.monomials)}

    def step_of(self, monomial: Monomial) -> float:
        return prod((self.steps[self.run.data.predictors.owners[each]] for each in monomial), start=1.0)

    def log_ratio(self, term: int, errors: float = 0) -> float:
        """The log of the odds ratio for a step, moved by this many standard errors."""
        moved = self.log_odds[term] + (0 if self.errors is None else errors * self.errors[term])
        return min(max(float(moved) * self.step_of(self.model.terms.monomials[term]), -1e300), 1e300)

    def log_interval(self, term: int) -> tuple[float, float]:
        return self.log_ratio(term, -inference.Z_95), self.log_ratio(term, inference.Z_95)

    def class_name(self, label: int) -> str:
        """A table's classes, such as Yes or 1, mean little without their column."""
        data = self.run.data
        if data.outcome:
            return f"{isolated(data.outcome)} = {isolated(data.classes[label])}"
        return class_phrase(data, label)

    @property
    def event(self) -> str:
        """What the odds are of."""
        name, rival = (
            self.class_name(self.model.classifiers[self.row].positive),
            rival_of(self.model, self.row),
        )
        if len(self.run.data.classes) == 2 or rival is None:
            return name
        return tr("{a} against {b}", a=name, b=self.class_name(rival))
