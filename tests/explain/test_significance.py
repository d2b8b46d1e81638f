import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from logitlab.cancel import Cancelled, Ticket, current_ticket
from logitlab.explain import significance
from tests.references import clouds, dataset, run_of
from tests.textbook import PREDICTORS, random_run, reference_fit


@pytest.mark.parametrize("seed", range(24))
def test_deviances_and_tests_are_those_of_statsmodels(seed):
    run = random_run(seed)
    full, tests = reference_fit(run), significance.feature_tests(run)
    assert significance.deviances(run) == pytest.approx((full.deviance, full.null_deviance, full.aic))
    used = {name for term in run.settings.terms or [PREDICTORS.names] for name in term}
    assert {PREDICTORS.names[at] for at in tests} == used
    for at, test in tests.items():
        smaller = reference_fit(run, without=PREDICTORS.names[at])
        chi2, df = smaller.deviance - full.deviance, full.df_model - smaller.df_model
        assert test == pytest.approx((chi2, df, stats.chi2.sf(chi2, df)), rel=1e-6, abs=1e-300)


@pytest.mark.parametrize(("strength", "features", "degree"), [(8, 3, 1), (1, 2, 5), (0.3, 60, 1)])
def test_a_refit_far_from_the_full_model_or_among_many_is_exact(strength, features, degree):
    random = np.random.default_rng(1)
    points = random.normal(size=(600, features)) + random.normal(size=(600, 1)) / 2
    labels = (random.logistic(size=600) < strength * points[:, 0] - 1).astype(int)
    run = run_of(dataset(points, labels), penalty="none", degree=degree)
    powers, X = run.problem.terms.powers, run.problem.X
    full, tests = sm.Logit(labels, X).fit(disp=0), significance.feature_tests(run)
    for at in (0, 1, features - 1):
        smaller = sm.Logit(labels, X[:, powers[:, at] == 0]).fit(disp=0)
        assert tests[at].chi2 == pytest.approx(2 * (full.llf - smaller.llf), abs=1e-7)


def test_nested_models_are_tested_as_statsmodels_does():
    crude, adjusted, other = (
        random_run(1, terms=terms) for terms in [(("site",),), None, (("site",), ("age", "dose"))]
    )
    assert significance.is_nested(crude, adjusted) and not significance.is_nested(adjusted, crude)
    assert not significance.is_nested(other, adjusted) and not significance.is_nested(adjusted, adjusted)
    chi2 = reference_fit(crude).deviance - reference_fit(adjusted).deviance
    assert significance.nested_test(crude, adjusted) == pytest.approx((chi2, 3, stats.chi2.sf(chi2, 3)))


@pytest.mark.parametrize("df", [1, 2, 3, 4, 49, 500, 1999])
def test_tiny_p_values_keep_their_digits(df):
    for chi2 in (0, 1e-9, 0.5, df, 3 * df, 1300):
        assert significance.chi2_tail(chi2, df) == pytest.approx(
            stats.chi2.sf(chi2, df), rel=1e-9, abs=1e-305
        )
    assert significance.normal_tails(-37) == pytest.approx(2 * stats.norm.sf(37), rel=1e-9, abs=0)


def test_the_refits_stop_when_cancelled_and_can_be_taken_up_again():
    run = run_of(dataset(*clouds(0, rows=900, features=50, spread=0.05)), penalty="none")
    work, token = significance.working_out_tests(run), current_ticket.set(ticket := Ticket())
    try:
        next(work)
        ticket.cancelled = True
        with pytest.raises(Cancelled):
            list(work)
    finally:
        current_ticket.reset(token)
    assert 0 < len(significance.tests_so_far(run)) < 50 == len(significance.feature_tests(run))
