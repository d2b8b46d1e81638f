"""The objective against the textbook formula, and its derivatives against finite differences."""

import numpy as np
import pytest
from scipy.special import logsumexp

from logitlab.learn.objective import quiet_overflow, shrink
from tests.references import clouds, problem_of


@pytest.fixture(params=[(2, False), (2, True), (4, False), (4, True)], ids=str)
def objective(request):
    classes, unusual = request.param
    settings = {"degree": 2, "C": 0.3, "balanced": unusual, "penalize_intercept": unusual}
    return problem_of(*clouds(0, classes=classes), **settings).objectives[0]


@pytest.fixture
def w(objective):
    return np.random.default_rng(1).normal(0, 0.5, objective.size)


def differences(function, w):
    return np.array([(function(w + nudge) - function(w - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(w))])


def test_gradient(objective, w):
    np.testing.assert_allclose(objective.gradient(w), differences(objective.value, w), atol=1e-8)


def test_hessian_in_every_form(objective, w):
    hessian, some = differences(objective.gradient, w), np.arange(objective.size)[1::2]
    np.testing.assert_allclose(objective.hessian(w), hessian, atol=1e-8)
    np.testing.assert_allclose(objective.hessian(w, some), hessian[some][:, some], atol=1e-8)
    root = objective.hessian_root(w)
    np.testing.assert_allclose(root.T @ root + np.diag(objective.l2), hessian, atol=1e-8)
    if objective.blocks > 1:
        np.testing.assert_allclose(objective.hessian_times(w)(w), hessian @ w, atol=1e-8)
        np.testing.assert_allclose(objective.hessian_blocks(w)[1], hessian[6:12, 6:12], atol=1e-8)


def test_steepest_curvature_bounds_the_hessian(objective, w):
    for at in (0 * w, w):
        assert np.linalg.eigvalsh(objective.hessian(at))[-1] <= objective.steepest_curvature() + 1e-14


def test_batches_average_to_the_whole_gradient(objective, w):
    batches = np.arange(90).reshape(-1, 3)
    mean = np.mean([objective.on_rows(rows).gradient(w) for rows in batches], axis=0)
    np.testing.assert_allclose(mean, objective.gradient(w), atol=1e-14)


@pytest.mark.parametrize("rows", [90, 30_000])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("size", [1, 1e6])
def test_value_is_the_formula_at_any_score(rows, classes, size):
    points, labels = clouds(2, rows, classes)
    problem = problem_of(points, labels, penalty="elasticnet", l1_ratio=0.3, C=2.0, standardize=False)
    W = np.random.default_rng(0).normal(0, size, problem.shape)
    scores = W[:, 0] + points @ W[:, 1:].T
    scores = np.column_stack([np.zeros(rows), scores]) if classes == 2 else scores
    loss = np.mean(logsumexp(scores, axis=1) - scores[np.arange(rows), labels])
    penalty = (0.3 * abs(W[:, 1:]).sum() + 0.7 * (W[:, 1:] ** 2).sum() / 2) / (2 * rows)
    assert problem.loss(W) == pytest.approx(loss, rel=1e-12)
    assert problem.value(W) == pytest.approx(loss + penalty, rel=1e-12)
    with quiet_overflow():
        assert np.isfinite(problem.objectives[0].gradient(W.ravel())).all()


def test_shrink_stops_at_exactly_zero():
    assert shrink(np.array([-3, -0.5, 0.5, 3]), np.ones(4)).tolist() == [-2, 0, 0, 2]
