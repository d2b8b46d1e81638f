"""The regression table beside statsmodels: the fit, its errors, and a refit to test each feature."""

import secrets
from collections.abc import Iterator

import numpy as np
import statsmodels.api as sm
from threadpoolctl import threadpool_limits

from logitlab.explain.inference import covariance
from logitlab.explain.significance import feature_tests
from tests.benchmarks.measure import best_seconds, row
from tests.references import dataset, run_of

ROWS, TERMS = 100_000, 20


def rows(peer) -> Iterator[dict]:
    random = np.random.default_rng(secrets.randbits(32))
    points = random.normal(size=(ROWS, TERMS)) + 0.6 * random.normal(size=(ROWS, 1))
    labels = (random.logistic(size=ROWS) < points @ random.normal(0, 0.4, TERMS) - 1).astype(int)
    data, X, found = dataset(points, labels), sm.add_constant(points), {}

    def ours():
        run = run_of(data, penalty="none")
        chi2 = [test.chi2 for test in feature_tests(run).values()]
        found["ours"] = [*run.best.formula.data_weights[0], *covariance(run).standard_errors, *chi2]

    def theirs():
        """`Logit` is quicker than `GLM`, and each refit starts from the full model's weights."""
        full = sm.Logit(labels, X).fit(disp=0)
        smaller = (
            sm.Logit(labels, np.delete(X, term, axis=1), check_rank=False).fit(
                np.delete(full.params, term), disp=0
            )
            for term in range(1, TERMS + 1)
        )
        found["theirs"] = [*full.params, *full.bse, *(2 * (full.llf - each.llf) for each in smaller)]

    with threadpool_limits(1):  # as in the app, for both sides
        seconds = best_seconds(ours, 3), best_seconds(theirs, 2)
    np.testing.assert_allclose(found["ours"], found["theirs"], rtol=1e-7, atol=1e-7)
    yield row("Regression table with every test, 100,000 rows and 20 terms, against statsmodels", *seconds, 3)
