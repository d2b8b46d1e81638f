"""Deviances and tests, for a best fit that `inference.obstacle` has nothing against."""

from collections.abc import Iterator
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Ints
from logitlab.explain.inference import covariance, on_standardized_terms, once_a_run
from logitlab.explain.refits import losses_without
from logitlab.training.run import Run


class Deviances(NamedTuple):
    """Of one row a case, also where a row has counts or trials."""

    deviance: float
    null_deviance: float
    aic: float


class RatioTest(NamedTuple):
    chi2: float
    df: int
    p: float

    @classmethod
    def between(cls, smaller: float, larger: float, df: int) -> "RatioTest":
        """From the deviances of two nested models."""
        chi2 = max(smaller - larger, 0.0)
        return cls(chi2, df, chi2_tail(chi2, df))


FeatureTests = dict[int, RatioTest | None]  # by predictor. None: the smaller model could not be solved


def normal_tails(z: float) -> float:
    """The two-sided p value. Unlike 1 − Φ, it keeps its digits however small it is."""
    return erfc(abs(z) / sqrt(2))


def chi2_tail(chi2: float, df: int) -> float:
    """With whole degrees of freedom it is a finite sum, which is quicker than importing SciPy."""
    if (half := chi2 / 2) == 0:
        return 1.0
    powers = (df / 2 - 1 - at for at in range(df // 2))
    total = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(total + df % 2 * erfc(sqrt(half)), 1.0)


@once_a_run
def deviances(run: Run) -> Deviances:
    assert run.problem is not None and run.best is not None and run.best.loss is not None
    counts = [count for count in run.data.counts_among(run.split.train).tolist() if count]
    deviance = 2 * sum(counts) * run.best.loss
    null = -2 * sum(count * log(count / sum(counts)) for count in counts)
    return Deviances(deviance, null, deviance + 2 * len(run.problem.terms))


@once_a_run
def terms_by_predictor(run: Run) -> dict[int, Ints]:
    """The terms that each takes part in. One that has none is left out."""
    assert run.problem is not None
    powers, columns = run.problem.terms.powers, run.data.predictors.columns
    found = (np.flatnonzero(powers[:, own.start : own.stop].any(axis=1)) for own in columns)
    return {at: terms for at, terms in enumerate(found) if len(terms)}


@once_a_run
def _finished_tests(_: Run) -> FeatureTests:
    """They outlive a search that is cancelled."""
    return {}


def tests_so_far(run: Run) -> FeatureTests:
    return _finished_tests(run).copy()


def working_out_tests(run: Run) -> Iterator[int]:
    """Refits the model without each feature in turn, and yields each one as its test is done."""
    if (known := covariance(run)) is None:
        return
    assert run.problem is not None
    terms, cases, finished = run.problem.terms, run.data.case_count(run.split.train), _finished_tests(run)
    (full, null, _), drops = deviances(run), {}
    for at, dropped in terms_by_predictor(run).items():
        if len(dropped) == len(terms) - 1:
            finished[at] = RatioTest.between(null, full, len(dropped))
            yield at
        elif at not in finished:
            drops[at] = dropped
    if drops:
        objective, best, _ = on_standardized_terms(run)
        losses = losses_without(objective, terms, best, known.factor, cases, list(drops.values()))
        for at, loss in zip(drops, losses, strict=True):
            finished[at] = None if loss is None else RatioTest.between(2 * cases * loss, full, len(drops[at]))
            yield at


def feature_tests(run: Run) -> FeatureTests:
    """For each feature, the likelihood-ratio test of dropping all its terms. It may take long."""
    for _ in working_out_tests(run):
        pass
    return dict(sorted(tests_so_far(run).items()))


def is_nested(smaller: Run, larger: Run) -> bool:
    """Whether the larger has all the terms of the smaller, and more. They are of the same data."""
    assert smaller.problem is not None and larger.problem is not None
    return set(smaller.problem.terms.monomials) < set(larger.problem.terms.monomials)


def nested_test(smaller: Run, larger: Run) -> RatioTest:
    assert smaller.problem is not None and larger.problem is not None
    df = len(larger.problem.terms) - len(smaller.problem.terms)
    return RatioTest.between(deviances(smaller).deviance, deviances(larger).deviance, df)
