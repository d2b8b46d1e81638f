"""Whether a best fit exists without a penalty, against a linear program and 150-digit proofs."""

from decimal import Decimal, localcontext

import numpy as np
import pytest

from logitlab.data.catalogue import Recipe
from logitlab.data.source import built_in
from tests.references import clouds, is_separable, problem_of


def status(points, labels, **settings):
    points = np.array(points, dtype=float).reshape(len(labels), -1)
    return problem_of(points, np.array(labels), penalty="none", **settings).best_fit().status


@pytest.mark.parametrize("kind", ["plain", "grid", "outlier", "rare flag"])
@pytest.mark.parametrize("classes", [2, 3])
def test_agrees_with_a_linear_program(kind, classes):
    verdicts = set()
    for seed in range(30):
        points, labels = clouds(seed, (8, 25, 60)[seed % 3], classes, spread=(0.4, 2)[seed % 2])
        if kind == "grid":
            points = points.round()
        if kind == "outlier":
            points[0] *= 1000
        if kind == "rare flag":
            points[:, 1] = np.arange(len(points)) < 2 + seed % 4
        problem = problem_of(points, labels, penalty="none", degree=1 + seed % 5 // 2)
        separable = is_separable(problem.X, labels)
        assert problem.best_fit().status == ("no_optimum" if separable else "converged"), seed
        verdicts.add(separable)
    assert verdicts == {True, False}


def proves_overlap(problem, points, weights):
    """Positive q with Σ qᵢ·(±termsᵢ) = 0: whatever raises one of these rows' margins must lower another's."""
    margins = problem.objectives[0].margins(weights.ravel())
    near, precise = margins < 40, np.vectorize(Decimal)
    with localcontext(prec=150):
        A = (precise(points[near])[:, None] ** problem.terms.powers.astype(object)).prod(axis=2)
        A *= (2 * problem.y[near, None] - 1).astype(object)
        p = precise(1 / (1 + np.exp(margins[near])))
        for _ in range(30):  # Newton's steps, since how near the weights come depends on a system's rounding
            system = np.column_stack([A.T * p @ A, p @ A])
            for k in range(len(system)):  # Gauss–Jordan; a zero pivot would raise
                row = system[k] / system[k, k]
                system -= np.outer(system[:, k], row)
                system[k] = row
            rise = A @ system[:, -1]
            if (q := p * (1 - rise)).min() > 0:
                return abs(q @ A).max() < 1e-100
            p *= np.exp(-rise / max(1, -rise.min() / 4))
    return False


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(
    ("name", "recipe", "degree"),
    [
        ("halfplane", Recipe(500, 0.3, 81), 9),
        ("halfplane", Recipe(500, 0.3, 721), 7),
        ("parabola", Recipe(500, 0.1, 595), 9),
        ("imbalanced", Recipe(300, 0.8, 711), 8),
    ],
    ids=str,
)
def test_an_overlap_that_a_linear_program_overlooks(name, recipe, degree, standardize):
    data = built_in(name, recipe=recipe).data
    problem = problem_of(data.points, data.labels, penalty="none", degree=degree, standardize=standardize)
    optimum = problem.best_fit()
    assert optimum.status != "no_optimum"
    assert proves_overlap(problem, data.points, optimum.weights)


@pytest.mark.parametrize(
    ("degree", "is_separated"), [(10, False), (11, False), (12, True), (13, True), (17, True)]
)
def test_separation_by_weights_that_double_precision_cannot_hold(degree, is_separated):
    """The verdicts come from the nearest point of the rows' convex hull, found in 400-bit arithmetic."""
    data = built_in("breast-cancer").data
    assert (status(data.points[:, :2], data.labels, degree=degree) == "no_optimum") == is_separated


@pytest.mark.parametrize("gap", [1e-1, 1e-4, 1e-7])
def test_the_smallest_gap_or_overlap_decides(gap):
    labels = [0, 0, 0, 1, 1, 1]
    assert status([1, 2, 3 - gap, 3 + gap, 4, 5], labels) == "no_optimum"
    assert status([1, 2, 3 + gap, 3 - gap, 4, 5], labels) == "converged"


def test_a_far_outlier_is_not_separation():
    points, labels = clouds(0, features=1)
    for label in (0, 1):
        assert status([*points[:, 0], 1e4], [*labels, label], degree=2) == "converged"


@pytest.mark.parametrize("multiclass", ["softmax", "ovr", "ovo"])
def test_one_class_apart_is_enough(multiclass):
    assert status([0, 1, 5, 6, 7, 8], [0, 0, 1, 2, 1, 2], multiclass=multiclass) == "no_optimum"


def test_quasi_separation_among_many_rows():
    points, labels = clouds(0, 20_000)
    points[:, 1] = 0
    points[np.flatnonzero(labels)[:3], 1] = 1
    assert status(points, labels) == "no_optimum"
    points[np.flatnonzero(labels == 0)[0], 1] = 1
    assert status(points, labels) == "converged"


def test_the_boundary_that_is_reported_separates():
    points, labels = clouds(0, 60, 3)
    problem = problem_of(points, labels, penalty="none", degree=20)
    optimum = problem.best_fit()
    assert optimum.status == "no_optimum"
    np.testing.assert_array_equal(problem.model(optimum.weights).predict(points), labels)
