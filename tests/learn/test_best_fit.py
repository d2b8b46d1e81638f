"""The best fit, against scikit-learn and against the conditions for an optimum."""

from itertools import product

import numpy as np
import pytest
from sklearn.metrics import log_loss

from logitlab.data.source import built_in
from logitlab.experiment.settings import Settings
from logitlab.learn.objective import quiet_overflow
from tests.references import clouds, problem_of, reference_model, reference_weights

PENALTIES = ("none", "l1", "l2", "elasticnet")
SCHEMES = [(2, "softmax"), (3, "softmax"), (4, "ovr"), (3, "ovo")]


def steepest_slope(problem, weights):
    """Zero at the optimum, with L1 too. In units of each term's size."""
    with quiet_overflow():
        return max(
            np.max(abs(each.slope(w, each.gradient(w))) / np.tile(abs(each.X).max(0).clip(1), each.blocks))
            for each, w in zip(problem.objectives, problem.parts(weights), strict=True)
        )


@pytest.mark.parametrize(("seed", "case"), list(enumerate(product(PENALTIES, SCHEMES, range(4)))), ids=str)
def test_equals_scikit_learn(seed, case):
    penalty, (classes, multiclass), variant = case
    random = np.random.default_rng(seed)
    settings = {
        "penalty": penalty,
        "multiclass": multiclass,
        "degree": int(random.integers(1, 7 if penalty == "l2" else 3)),  # saga crawls at a higher one
        "C": 10.0 ** random.integers(-4 if penalty == "l2" else -1, 5),
        "l1_ratio": random.uniform(0.1, 0.9),
        "standardize": variant != 1,
        "penalize_intercept": variant == 2,
        "balanced": variant == 3,
    }
    points, labels = clouds(seed, 120, classes, spread=0.5)
    problem = problem_of(points, labels, **settings)
    optimum = problem.best_fit()
    assert optimum.status == "converged"
    assert steepest_slope(problem, optimum.weights) < 1e-8
    reference = reference_model(Settings(**settings), classes).fit(points, labels)
    theirs, model = reference_weights(reference), problem.model(optimum.weights)
    if penalty in ("l1", "elasticnet") and not theirs[:, 1:].any(axis=1).all():
        # With every weight at zero, saga stops before its intercept has settled.
        assert problem.value(optimum.weights) <= problem.value(theirs) + 1e-12
        return
    assert problem.value(optimum.weights) == pytest.approx(problem.value(theirs), abs=1e-11)
    ours = optimum.weights
    if (classes, multiclass) == (3, "softmax"):  # which is blind to what all classes share
        ours, theirs = ours - ours.mean(axis=0), theirs - theirs.mean(axis=0)
    else:
        np.testing.assert_array_equal(ours[:, 1:] == 0, theirs[:, 1:] == 0)
    np.testing.assert_allclose(ours, theirs, atol=1e-5)
    places = random.normal(size=(300, 2))
    np.testing.assert_array_equal(model.predict(places), reference.predict(places))
    if multiclass == "ovo":
        duels = [(labels == a) | (labels == b) for a, b in model.classifiers]
        terms = reference[:-1].transform(points)
        losses = [
            log_loss(labels[rows] == labels[rows].max(), duel.predict_proba(terms[rows]))
            for rows, duel in zip(duels, reference[-1].estimators_, strict=True)
        ]
        assert model.probabilities(places) is None
    else:
        np.testing.assert_allclose(model.probabilities(places), reference.predict_proba(places), atol=1e-5)
        losses = [log_loss(labels, reference.predict_proba(points))]
    assert problem.loss(optimum.weights) == pytest.approx(np.mean(losses), abs=1e-7)


@pytest.mark.parametrize(
    ("rows", "classes", "settings"),
    [
        (200, 2, {"degree": 20, "C": 1e4}),
        (200, 2, {"degree": 20, "C": 1e-4}),
        (150, 3, {"degree": 14, "C": 10.0}),
        (9_000, 2, {"degree": 3}),
        (9_000, 3, {"balanced": True}),
    ],
)
def test_large_problems_equal_scikit_learn(rows, classes, settings):
    points, labels = clouds(5, rows, classes)
    reference = reference_model(Settings(**settings), classes).fit(points, labels)
    weights = problem_of(points, labels, **settings).best_fit().weights
    np.testing.assert_allclose(weights, reference_weights(reference), atol=2e-5)


@pytest.mark.parametrize("penalty", PENALTIES[1:])
@pytest.mark.parametrize(
    ("classes", "degree", "C", "standardize"),
    [(2, 20, 1e-4, True), (2, 20, 100, True), (3, 6, 1e4, True), (10, 20, 1, True), (3, 8, 1, False)],
)
def test_nothing_is_lower_where_scikit_learn_cannot_follow(penalty, classes, degree, C, standardize):
    settings = {"penalty": penalty, "degree": degree, "C": C, "standardize": standardize}
    problem = problem_of(*clouds(3, 150, classes), **settings)
    optimum = problem.best_fit()
    assert optimum.status == "converged"
    assert steepest_slope(problem, optimum.weights) < 1e-8


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize(("classes", "multiclass"), SCHEMES)
def test_a_hint_changes_nothing(penalty, classes, multiclass):
    problem = problem_of(*clouds(7, 150, classes), degree=2, penalty=penalty, multiclass=multiclass)
    cold, noise = problem.best_fit(), np.random.default_rng(0).normal(size=problem.shape)
    for hint in (cold.weights + 0.01 * noise, noise, 1e80 * noise, noise * np.nan, np.ones((1, 2))):
        warm = problem.best_fit(hint)
        assert warm.status == "converged"
        np.testing.assert_allclose(warm.weights, cold.weights, atol=1e-6)
    assert penalty == "none" or problem.best_fit(cold.weights).steps < cold.steps


def test_a_hint_changes_nothing_in_a_large_softmax():
    problem = problem_of(*clouds(7, 150, 3), degree=14)
    cold = problem.best_fit().weights
    np.testing.assert_allclose(problem.best_fit(cold + 0.01).weights, cold, atol=1e-6)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    ("unit", "offset", "degree"), [(1e-100, 0, 1), (1e99, 0, 1), (1e-8, 0, 3), (10, 2000, 2), (1e4, 1.7e9, 1)]
)
def test_without_a_penalty_units_change_nothing(unit, offset, degree, classes, standardize):
    points, labels = clouds(11, 150, classes)
    moved = points * (unit, 1) + (offset, 0)
    reference = reference_model(Settings(penalty="none", degree=degree), classes).fit(points, labels)
    problem = problem_of(moved, labels, penalty="none", degree=degree, standardize=standardize)
    optimum = problem.best_fit()
    assert optimum.status == "converged"
    probabilities = problem.model(optimum.weights).probabilities(moved)
    np.testing.assert_allclose(probabilities, reference.predict_proba(points), atol=1e-6)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("penalty", PENALTIES)
class TestDegenerateData:
    @pytest.mark.parametrize("value", [0, 0.1, 2020])
    def test_a_constant_feature_weighs_exactly_nothing(self, value, penalty, standardize):
        points, labels = clouds(0, features=1)
        settings = {"penalty": penalty, "standardize": standardize}
        padded = np.column_stack([points, np.full(len(points), value)])
        weights = problem_of(padded, labels, **settings).best_fit().weights
        assert weights[0, 2] == 0
        np.testing.assert_allclose(weights[:, :2], problem_of(points, labels, **settings).best_fit().weights)

    def test_identical_points_get_the_class_shares(self, penalty, standardize):
        points, labels = np.full((6, 2), 3.3), np.array([0, 1, 1, 2, 2, 2])
        problem = problem_of(points, labels, degree=3, penalty=penalty, standardize=standardize)
        model = problem.model(problem.best_fit().weights)
        np.testing.assert_allclose(model.probabilities(np.zeros((1, 2))), [[1 / 6, 2 / 6, 3 / 6]])

    def test_duplicate_columns(self, penalty, standardize):
        points, labels = clouds(0, features=1)
        problem = problem_of(np.tile(points, 2), labels, degree=2, penalty=penalty, standardize=standardize)
        optimum = problem.best_fit()
        assert optimum.status == "converged"
        assert steepest_slope(problem, optimum.weights) < 1e-8

    def test_two_rows(self, penalty, standardize):
        points, labels = np.array([[0.0, 1], [2, 5]]), np.arange(2)
        problem = problem_of(points, labels, degree=5, C=100.0, penalty=penalty, standardize=standardize)
        optimum = problem.best_fit()
        assert optimum.status == ("no_optimum" if penalty == "none" else "converged")
        assert problem.model(optimum.weights).predict(points).tolist() == [0, 1]

    def test_symmetry_leaves_an_exact_zero(self, penalty, standardize):
        points, labels = clouds(0, features=1)
        mirrored = np.column_stack([np.tile(points[:, 0], 2), np.repeat([-0.7, 0.7], len(points))])
        weights = problem_of(
            mirrored, np.tile(labels, 2), penalty=penalty, standardize=standardize
        ).best_fit()[0]
        assert weights[0, 1] != 0
        assert weights[0, 2] == 0


def test_raw_powers_of_a_timestamp_give_a_usable_fit_that_is_not_called_exact():
    points, labels = clouds(1, 200)
    problem = problem_of(points * (100, 1) + (1.7e9, 0), labels, degree=4, penalty="none", standardize=False)
    optimum = problem.best_fit()
    assert optimum.status == "stalled"
    assert problem.loss(optimum.weights) < np.log(2)


@pytest.mark.parametrize(("degree", "C"), [(14, 1.0), (16, 1.0), (20, 1e4)])
def test_a_search_that_cannot_see_every_direction_is_not_called_converged(degree, C):
    """Some combinations of these raw powers are lost in rounding, and they would lower the cost."""
    data = built_in("iris").data
    problem = problem_of(
        data.points[:, :2], data.labels, degree=degree, C=C, standardize=False, multiclass="ovo"
    )
    assert problem.best_fit().status in ("stalled", "step_limit")


@pytest.mark.parametrize("classes", [2, 3])
def test_a_tiny_cost_is_still_minimized(classes):
    points, labels = clouds(2, 30, classes, spread=20)
    problem = problem_of(1e6 * points, labels, C=1e4, standardize=False)
    optimum = problem.best_fit()
    assert optimum.status == "converged"
    assert (
        problem.value(optimum.weights) < min(problem.value(k * optimum.weights) for k in (0.99, 1.01)) < 1e-13
    )


def test_a_strong_l1_can_remove_every_weight():
    problem = problem_of(*clouds(0), penalty="l1", C=1e-4, penalize_intercept=True)
    assert not problem.best_fit().weights.any()
