"""A model's terms by the user's features, and the models that have only some of them."""

from collections.abc import Callable

from logitlab.learn.terms import Monomial, NamedTerm
from logitlab.predictors import Predictors
from logitlab.training.run import Run


def named(monomial: Monomial, predictors: Predictors) -> NamedTerm:
    """All the levels of a categorical feature have its name."""
    return tuple(predictors.names[predictors.owners[feature]] for feature in monomial)


def terms_where(run: Run, is_kept: Callable[[NamedTerm], bool]) -> tuple[NamedTerm, ...]:
    """As `Settings.terms` takes them."""
    assert run.problem is not None
    terms = (named(monomial, run.data.predictors) for monomial in run.problem.terms.monomials[1:])
    return tuple(filter(is_kept, dict.fromkeys(terms)))
