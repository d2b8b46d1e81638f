"""Terms and their scaling, against scikit-learn."""

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from logitlab.learn.terms import Scaling, Terms, term_count
from logitlab.predictors import Predictors


@pytest.mark.parametrize(("features", "degree"), [(1, 1), (1, 20), (2, 1), (2, 20), (3, 4), (5, 3)])
def test_terms_are_those_of_polynomial_features(features, degree):
    points, terms = np.random.default_rng(0).normal(size=(30, features)), Terms(features, degree)
    reference = PolynomialFeatures(degree).fit(points)
    np.testing.assert_array_equal(terms.powers, reference.powers_)
    np.testing.assert_allclose(terms.expand(points), reference.transform(points), rtol=1e-13)
    assert term_count(Predictors.numbers("abcdefghij"[:features]), degree) == reference.n_output_features_ - 1


def test_standardizing_is_standard_scalers_and_can_be_undone():
    random = np.random.default_rng(0)
    raw = Terms(2, 3).expand(np.column_stack([random.normal(3, 2, 50), np.full(50, 0.1)]))
    columns, reference = raw.copy(), StandardScaler().fit(raw[:, 1:])
    scaling = Scaling.standardize(columns)
    np.testing.assert_allclose(columns[:, 1:], reference.transform(raw[:, 1:]), atol=1e-12)
    np.testing.assert_allclose(scaling.scale[1:], reference.scale_)
    weights = random.normal(size=(3, 10))
    np.testing.assert_allclose(raw @ scaling.to_data_units(weights).T, columns @ weights.T, atol=1e-10)


@pytest.mark.parametrize("unit", [1e-200, 1e250])
def test_standardizing_survives_terms_whose_squares_do_not(unit):
    columns = np.array([[1, unit], [1, 3 * unit]])
    Scaling.standardize(columns)
    np.testing.assert_allclose(columns, [[1, -1], [1, 1]])


def test_names():
    terms = Terms(2, 3)
    assert [terms.name(term, ("x₁", "x₂")) for term in (0, 2, 3, 4, 7)] == ["", "x₂", "x₁²", "x₁x₂", "x₁²x₂"]
    assert terms.name(7, ("a/b", "width")) == "(a/b)²·width"
