import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.preprocessing import PolynomialFeatures

from logitlab.explain.coefficients import exp_text, figures, log_odds_ratios, p_text, rival_of
from logitlab.explain.inference import covariance, obstacle
from logitlab.explain.shortlists import largest_terms
from tests.references import clouds, dataset, reference_model, run_of


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("features", "degree"), [(1, 3), (2, 1), (2, 3), (4, 2)])
def test_standard_errors_are_those_of_statsmodels(features, degree, standardize):
    points, labels = clouds(1, rows=400, features=features, spread=0.4)
    points = 3 * points + 5
    run = run_of(dataset(points, labels), penalty="none", degree=degree, standardize=standardize)
    terms = PolynomialFeatures(degree, include_bias=False).fit_transform(points)
    assert obstacle(run, run.best) is None
    theirs = sm.Logit(labels, sm.add_constant(terms)).fit(disp=0, tol=1e-12)
    np.testing.assert_allclose(covariance(run).standard_errors, theirs.bse, rtol=1e-5)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("extra", [lambda x: 2 * x[:, 0] - x[:, 1] + 1, lambda x: np.full(len(x), 7.0)])
def test_collinear_terms_have_no_standard_errors(extra, standardize):
    points, labels = clouds(2, rows=200, spread=0.4)
    data = dataset(np.column_stack([points, extra(points)]), labels)
    assert covariance(run_of(data, penalty="none", standardize=standardize)) is None


@pytest.mark.parametrize(
    ("points", "labels", "settings", "word"),
    [
        ([0, 1, 2, 3], [0, 0, 1, 1], {}, "separated"),
        ([0, 1, 1, 2], [0, 0, 1, 1], {}, "separated"),
        ([0, 1, 2, 3], [0, 1, 0, 1], {"penalty": "l1"}, "penalty"),
        ([0, 1, 2, 3], [0, 1, 0, 1], {"balanced": True}, "balanced"),
        ([0, 1, 2, 3, 4, 5], [0, 1, 2, 0, 1, 2], {}, "two classes"),
    ],
)
def test_it_says_why_standard_errors_would_mislead(points, labels, settings, word):
    run = run_of(dataset(points, labels), **{"penalty": "none", **settings})
    assert word in obstacle(run, run.best).text


@pytest.mark.parametrize("classes", [2, 4])
def test_an_odds_ratio_is_what_one_unit_does_to_the_odds(classes):
    points, labels = clouds(3, classes=classes)
    run = run_of(dataset(points, labels))
    model, theirs = run.best.model, reference_model(run.settings, classes).fit(points, labels)
    chances = theirs.predict_proba(np.vstack([np.zeros(2), np.eye(2)]))
    for row, classifier in enumerate(model.classifiers):
        odds = chances[:, classifier.positive] / chances[:, rival_of(model, row)]
        np.testing.assert_allclose(np.exp(log_odds_ratios(model, row)), [odds[0], *odds[1:] / odds[0]], 1e-5)


def test_odds_ratios_are_written_at_any_size():
    logarithms = (0, 1, 0.0004, 1000, -1000, np.log(10) * 400 - 1e-6, 3e50)
    texts = ["1", "2.72", "1.00040", "2.0e434", "5.1e−435", "1.0e400", "exp(3e50)"]
    assert [exp_text(each) for each in logarithms] == texts


def test_a_table_keeps_the_zeros_that_count_and_the_digits_of_a_tiny_p():
    assert [figures(each) for each in (1.5, -0.099996, 5e-7, 123456, 0)] == [
        "1.50",
        "−0.100",
        "5.00e−7",
        "123,000",
        "0",
    ]
    assert [p_text(p) for p in (0.05, 0.00043, 4.9955e-108, 0.0)] == [
        "0.0500",
        "0.00043",
        "5.0e−108",
        "<1e−300",
    ]


def test_the_largest_terms_keep_their_order_and_the_intercept():
    assert largest_terms(np.array([0, 1, 5, 0, 9, 2.0]), 3).tolist() == [0, 2, 4]
