"""The model's plane, against scikit-learn's weights and principal components."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from logitlab.data.split import Split
from logitlab.explain.model_plane import model_plane
from logitlab.explain.piles import piles_of
from logitlab.learn.grid import Grid
from tests.references import clouds, dataset, run_of


def standardized(points):
    return StandardScaler().fit_transform(points)


def spans_the_same(plane, directions):
    both = np.vstack([plane.readers * plane.spreads, directions])
    return np.linalg.svd(both / np.linalg.norm(both, axis=1)[:, None], compute_uv=False)[2] < 1e-3


def skewed(seed, classes, features=5):
    points, labels = clouds(seed, 150, classes, features, spread=1.5)
    return points * np.logspace(-2, 2, features) + 7, labels


@pytest.mark.parametrize("model", [{}, {"degree": 2}, {"model": "knn"}, {"multiclass": "ovo"}])
@pytest.mark.parametrize("classes", [3, 6])
def test_it_is_spanned_by_a_softmax_fits_differences(model, classes):
    points, labels = skewed(0, classes)
    weights = LogisticRegression(tol=1e-10, max_iter=9999).fit(standardized(points), labels).coef_
    plane = model_plane(run_of(dataset(points, labels), **model))
    assert spans_the_same(plane, np.linalg.svd(weights - weights.mean(axis=0))[2][:2])
    assert plane.places(*plane.positions(points.mean(axis=0)[None]).T)[0] == pytest.approx(
        points.mean(axis=0)
    )
    assert abs(plane.positions(points)).max(axis=0) == pytest.approx(1)


def test_with_two_classes_the_second_direction_is_the_widest_that_is_left():
    points, labels = skewed(1, 2)
    scaled = standardized(points)
    (weights,) = LogisticRegression(tol=1e-10).fit(scaled, labels).coef_
    rest = scaled - np.outer(scaled @ weights, weights) / (weights @ weights)
    assert spans_the_same(
        model_plane(run_of(dataset(points, labels))), [weights, PCA(1).fit(rest).components_[0]]
    )


@pytest.mark.parametrize(
    "model",
    [
        {"penalty": "l1", "C": 0.1},
        {"standardize": False},
        {"multiclass": "ovr"},
        {"balanced": True, "threshold": 0.2},
        {"model": "lda"},
        {"model": "least-squares"},
    ],
)
@pytest.mark.parametrize("classes", [2, 3])
def test_a_straight_model_predicts_the_same_under_each_point(model, classes):
    points, labels = skewed(2, classes)
    run = run_of(dataset(points, labels), Split.draw(150, 0.3), **model)
    plane = model_plane(run)
    assert np.array_equal(
        run.best.model.predict(plane.places(*plane.positions(points).T)), run.best.predictions
    )


@pytest.mark.parametrize(
    ("points", "labels"),
    [
        (np.zeros((0, 3)), []),
        (np.ones((4, 3)), [0, 1, 0, 1]),
        (np.eye(3), [0, 0, 0]),
        (np.outer(range(6), [1.0, 2, 0]), [0, 0, 1, 1, 2, 2]),
        (np.eye(4, 50) * 1e14, [0, 1, 0, 1]),
    ],
)
def test_degenerate_data_still_has_a_plane(points, labels):
    plane = model_plane(run_of(dataset(points, np.array(labels, int), 3)))
    assert plane.readers @ plane.directions.T == pytest.approx(np.eye(2), abs=1e-9)
    assert (abs(plane.positions(points)) <= 1 + 1e-9).all()


def test_it_never_flips_and_every_point_glides_straight():
    points, labels = skewed(3, 2)
    first = model_plane(run_of(dataset(points, labels)))
    second = model_plane(run_of(dataset(points, 1 - labels), C=0.01), first)
    start, end = first.positions(points), second.positions(points)
    assert ((start * end).sum(axis=0) > 0).all()
    between = first.towards(second, 0.3, first.spreads)
    assert between.positions(points) == pytest.approx(0.7 * start + 0.3 * end)
    assert between.positions(between.places(*start.T)) == pytest.approx(start)


@pytest.mark.parametrize("degree", [1, 2, 6])
def test_the_fast_map_holds_on_a_plane(degree):
    run = run_of(dataset(*skewed(4, 3, features=4)), degree=degree)
    grid, model = Grid(np.linspace(-1, 1, 9), np.linspace(1, -1, 7), model_plane(run)), run.best.model
    x, y = np.meshgrid(grid.xs, grid.ys)
    expected = model.scores(grid.places(x.ravel(), y.ravel()))
    assert model.scores_over(grid).reshape(3, -1) == pytest.approx(expected, abs=1e-3)


def test_piles_are_counted_by_class():
    random = np.random.default_rng(0)
    positions, labels = random.integers(0, 12, (200, 2)) / 10, random.integers(0, 3, 200)
    expected = {}
    for position, label in zip(map(tuple, positions), labels, strict=True):
        expected.setdefault(position, [0, 0, 0])[label] += 1
    piles = piles_of(positions, dataset(positions, labels))
    found = dict(zip(map(tuple, piles.positions), piles.counts.tolist(), strict=True))
    assert found == {position: counts for position, counts in expected.items() if sum(counts) > 1}
    assert piles_of(random.random((200, 2)), dataset(positions, labels)) is None
