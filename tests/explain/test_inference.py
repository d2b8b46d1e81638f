import numpy as np
import pytest

from logitlab.explain import inference
from tests.references import clouds, dataset, run_of
from tests.textbook import PREDICTORS, design, random_run, reference_fit


@pytest.mark.parametrize("seed", range(12))
def test_covariance_and_intervals_are_those_of_statsmodels(seed):
    run = random_run(seed)
    theirs, ours = reference_fit(run), inference.covariance(run)
    assert inference.obstacle(run, run.best) is None
    np.testing.assert_allclose(run.best.formula.data_weights[0], theirs.params, rtol=1e-6)
    np.testing.assert_allclose(ours.standard_errors, theirs.bse, rtol=1e-6)
    factor = ours.scaling.to_data_units(ours.factor)
    np.testing.assert_allclose(factor.T @ factor, theirs.cov_params(), rtol=1e-4)
    values = np.array([[100, 0, 30, 1], [900, 1, 55, 0], [2500, 2, 90, 1]], dtype=float)
    interval = theirs.get_prediction(design(values, run.settings.terms)).conf_int()
    np.testing.assert_allclose(
        inference.probability_interval(run, PREDICTORS.points_of(values)), interval.T, 1e-5
    )


def test_an_interval_far_beyond_the_data_is_still_two_probabilities():
    run = run_of(dataset(*clouds(1, rows=200, spread=0.4)), penalty="none", degree=3)
    low, high = inference.probability_interval(run, np.array([[1e200, 0], [1e60, -1e60]]))
    assert ((low >= 0) & (low <= high) & (high <= 1)).all()


def test_a_case_is_outside_the_training_range_of_the_features_that_have_terms():
    run = random_run(1, terms=(("dose",), ("site",)))
    highest = run.data.values[run.split.train, 0].max()
    assert inference.outside_the_data(run, np.array([highest, 2, 900, 1])) == []
    assert inference.outside_the_data(run, np.array([highest + 1, 2, 900, 1])) == [0]
    without_west = run.data.only(np.flatnonzero(run.data.values[:, 1] != 2))
    assert inference.outside_the_data(run_of(without_west), np.array([500, 2, -1, 1])) == [1, 2]
