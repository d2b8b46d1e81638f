"""Whether a best fit exists without a penalty, against a linear program."""

import numpy as np
import pytest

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
