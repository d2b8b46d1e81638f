"""The shortcut by itself, since `best_fit` would hide its giving up."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit, softmax

from logitlab.cancel import Cancelled, Ticket, current_ticket
from logitlab.experiment.settings import Settings
from logitlab.learn.l1_step import bottom_with_l1
from logitlab.learn.objective import quiet_overflow
from logitlab.learn.shortcut.interior import interior_start
from logitlab.learn.shortcut.low_rank import curved_directions
from logitlab.learn.shortcut.margins import loss_of
from logitlab.learn.shortcut.nearby import optimum_nearby
from logitlab.learn.shortcut.rough_hessian import (
    assembled,
    contrasts,
    grams,
    inverse_root,
    is_sampled,
    sample,
)
from logitlab.learn.shortcut.search import shortcut
from tests.references import clouds, is_separable, problem_of, reference_model, reference_weights


def found_for(problem, hint=None):
    with quiet_overflow():
        found = shortcut(problem.objectives[0], hint)
    return found and found[0].reshape(problem.shape)


@pytest.mark.parametrize(
    ("rows", "classes", "features", "settings"),
    [
        (200, 2, 2, {"degree": 20}),  # few curved directions
        (200, 3, 2, {"degree": 12, "penalize_intercept": True}),
        (200, 2, 2, {"degree": 20, "C": 1e-4}),
        (150, 2, 300, {}),  # the rows' own directions
        (6_000, 2, 2, {"degree": 10}),  # a sample for the start, and others for the Hessians
        (6_000, 3, 2, {"degree": 8, "balanced": True}),
        (6_000, 2, 2, {"degree": 7, "penalty": "none"}),
        (3_000, 4, 2, {"degree": 3, "penalty": "none", "standardize": False}),
        (3_000, 10, 2, {"degree": 2}),
    ],
    ids=str,
)
def test_equals_scikit_learn_from_any_start(rows, classes, features, settings):
    points, labels = clouds(4, rows, classes, features, spread=0.7 / features**0.5)
    theirs = reference_weights(reference_model(Settings(**settings), classes).fit(points, labels))
    problem = problem_of(points, labels, **settings)
    if classes > 2:
        theirs -= theirs.mean(axis=0)
    for hint in (None, theirs.ravel() + 1e-3):
        np.testing.assert_allclose(found_for(problem, hint), theirs, atol=1e-5)


@pytest.mark.parametrize(
    ("rows", "classes", "degree", "C", "ratio"),
    [(200, 2, 20, 100, 1), (9_000, 2, 10, 10, 1), (4_000, 3, 5, 1, 1), (150, 10, 20, 30, 0.5)],
)
def test_l1_meets_the_conditions_for_an_optimum(rows, classes, degree, C, ratio):
    points, labels = clouds(4, rows, classes)
    problem = problem_of(points, labels, degree=degree, C=C, penalty="elasticnet", l1_ratio=ratio)
    W = found_for(problem)
    scores = problem.X @ W.T
    errors = expit(scores) - labels[:, None] if classes == 2 else softmax(scores, 1) - np.eye(classes)[labels]
    slopes, W = C * errors.T @ problem.X, W[:, 1:]
    np.testing.assert_allclose(slopes[:, 0], 0, atol=1e-4)
    slopes = slopes[:, 1:] + (1 - ratio) * W
    np.testing.assert_allclose(slopes[W != 0], -ratio * np.sign(W[W != 0]), atol=1e-3)
    assert abs(slopes[W == 0]).max() <= ratio + 1e-3


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("standardize", [True, False])
def test_it_finds_an_optimum_only_where_a_linear_program_finds_no_separation(classes, standardize):
    verdicts = set()
    for seed in range(12):
        points, labels = clouds(seed, 80, classes, features=3)
        points[:, 2] = np.arange(80) >= 78 - seed % 6  # a rare flag, which some class may lack
        problem = problem_of(points, labels, penalty="none", standardize=standardize)
        verdicts.add(separable := is_separable(problem.X, labels))
        assert (found_for(problem) is None) == separable
    assert verdicts == {True, False}


@pytest.mark.parametrize(("rows", "degree"), [(200, 5), (200, 15), (6_000, 10)])
def test_the_optimum_nearby_is_the_one_that_a_search_from_zero_finds(rows, degree):
    points, labels = clouds(4, rows)
    before = found_for(problem_of(points, labels, degree=degree)).ravel()
    problem = problem_of(points + 0.2 * (np.arange(rows) == 3)[:, None], labels, degree=degree)
    after = found_for(problem).ravel()
    assert np.abs(after - before).max() > 1e-5
    with quiet_overflow():
        np.testing.assert_allclose(optimum_nearby(problem.objectives[0], before), after, atol=1e-6)


@pytest.mark.parametrize(("classes", "degree"), [(2, 2), (3, 2), (3, 5), (6, 2)])
def test_the_gradient_from_pulls_and_the_hessian_by_pairs_are_the_plain_ones(classes, degree):
    objective = problem_of(*clouds(0, classes=classes), degree=degree, penalty="none").objectives[0]
    w, loss = np.random.default_rng(0).normal(0, 0.05, objective.size), loss_of(objective)
    pulls = loss.pulls(objective.margins(w))
    np.testing.assert_allclose(loss.gradient(pulls), objective.gradient(w), atol=1e-14)
    hessian = assembled(grams(objective, objective.X, loss.curvatures(pulls), np.inf), objective.blocks)
    basis = np.kron(contrasts(classes) if classes > 2 else 1, np.eye(objective.term_count))
    np.testing.assert_allclose(basis @ hessian @ basis.T, objective.hessian(w), atol=1e-13)


def test_a_sampled_hessian_is_near_in_every_direction():
    objective = problem_of(*clouds(0, 20_000), degree=7, penalty="none").objectives[0]
    loss, exact = loss_of(objective), objective.hessian(np.zeros(objective.size))
    assert is_sampled(20_000, objective.size, 12)
    curvatures, root = loss.curvatures(loss.pulls(np.zeros(20_000))), inverse_root(exact)
    for last_root in (None, root):
        (sampled,) = grams(objective, objective.X, curvatures, 12, None, last_root)
        ratios = np.linalg.eigvalsh(root @ sampled @ root.T)
        assert 1 / 2 < ratios[0] < ratios[-1] < 2


def test_a_sample_has_every_outstanding_row_and_the_right_total():
    importance = np.random.default_rng(0).uniform(1, 2, 10_000)
    importance[[0, 77, -1]] = 1e4
    rows, chances = sample(importance, 500)
    assert {0, 77, 9_999} <= set(rows.tolist())
    assert len(rows) == pytest.approx(500, rel=0.05)
    assert (importance[rows] / chances).sum() == pytest.approx(importance.sum(), rel=0.01)


def test_only_alike_terms_have_few_curved_directions():
    objective = problem_of(*clouds(0, 200), degree=20).objectives[0]
    basis = curved_directions(objective)
    assert basis.shape[1] < 70
    assert np.linalg.norm(objective.X - objective.X @ basis @ basis.T, 2) ** 2 / 4 < 5  # L2 adds 1
    assert curved_directions(problem_of(*clouds(0, 500, features=100)).objectives[0]) is None


def test_inverse_root():
    A = np.random.default_rng(0).normal(size=(300, 133))
    root = inverse_root(A.T @ A)
    np.testing.assert_allclose(root.T @ root, np.linalg.inv(A.T @ A), atol=1e-14)


@pytest.mark.parametrize("seed", range(6))
def test_the_bottom_with_l1_is_that_of_a_bounded_search(seed):
    random = np.random.default_rng(seed)
    A, gradient, start = random.normal(size=(40, 25)), random.normal(0, 4, 25), random.normal(size=25).round()
    hessian, l1 = A.T @ A, np.append(0, np.full(24, 8.0))

    def height(parts):  # x is one positive part less another
        d = parts[:25] - parts[25:] - start
        slope = gradient + hessian @ d
        return (gradient + slope) @ d / 2 + np.tile(l1, 2) @ parts, np.append(l1 + slope, l1 - slope)

    parts = minimize(height, np.zeros(50), jac=True, bounds=[(0, None)] * 50, tol=1e-15).x
    x = start + bottom_with_l1(hessian, gradient, l1, start, rounds=20)
    np.testing.assert_allclose(x, parts[:25] - parts[25:], atol=1e-6)
    np.testing.assert_array_equal(x == 0, parts[:25] == parts[25:])


@pytest.mark.parametrize("penalty", ["none", "l2", "l1"])
def test_it_can_be_stopped(penalty):
    problem = problem_of(*clouds(0), penalty=penalty)
    token = current_ticket.set(Ticket(cancelled=True))
    with pytest.raises(Cancelled):
        found_for(problem)
    current_ticket.reset(token)


@pytest.mark.parametrize(("classes", "balanced"), [(2, False), (2, True), (4, False)])
def test_the_interior_start_is_near_the_optimum_of_scikit_learn(classes, balanced):
    points, labels = clouds(4, 500, classes, spread=0.7)
    settings = {"degree": 3, "penalty": "none", "balanced": balanced}
    theirs = reference_weights(reference_model(Settings(**settings), classes).fit(points, labels))
    with quiet_overflow():
        ours = interior_start(problem_of(points, labels, **settings).objectives[0])
    np.testing.assert_allclose(ours.reshape(theirs.shape), theirs, atol=1e-3)


def test_far_points_do_not_cost_a_step_each():
    problem = problem_of(*clouds(1, 2_000, 3, spread=1.5), degree=10, penalty="none")
    optimum = problem.best_fit()
    assert optimum.status == "converged"
    assert optimum.steps < 100  # Newton's method alone takes 193


def test_a_sample_that_starts_a_hard_search_has_seen_the_far_points():
    random = np.random.default_rng(1)
    points = np.column_stack([random.normal(50, 10, 20_000), random.gamma(2, 1, 20_000)])
    labels = (random.logistic(size=len(points)) < points @ (0.1, -0.5) - 5).astype(int)
    optimum = problem_of(points, labels, degree=10, penalty="none").best_fit()
    assert optimum.status == "converged"
    assert optimum.steps < 22  # from an even sample it takes 33
