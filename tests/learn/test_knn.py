"""The kNN model and its map, against scikit-learn."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from logitlab.cancel import Cancelled, Ticket, current_ticket
from logitlab.learn.grid import Grid
from logitlab.learn.knn_map import VoteMap, Voters, legend
from logitlab.learn.models import knn
from logitlab.learn.models.knn import KnnModel
from logitlab.learn.plane import Plane, slice_plane

IRIS, SPECIES = load_iris(return_X_y=True)


def clouds(count=200, classes=3, features=2):
    random = np.random.default_rng(0)
    labels = np.arange(count) % classes
    return random.normal(size=(classes, features))[labels] + random.normal(size=(count, features)), labels


def reference(points, labels, k, standardize=True):
    scaler = StandardScaler(with_mean=standardize, with_std=standardize)
    return make_pipeline(scaler, KNeighborsClassifier(k)).fit(points, labels)


def grid_over(points, width=131, height=77, axes=(0, 1), zoom=1.0):
    centre, half = points.mean(axis=0), np.ptp(points, axis=0) * 0.61 * zoom
    xs = centre[axes[0]] + half[axes[0]] * np.linspace(-1, 1, width)
    ys = centre[axes[-1]] + half[axes[-1]] * np.linspace(-0.97, 1.02, height)
    return Grid(xs, ys, slice_plane(axes, tuple(centre)))


def mesh(grid):
    return grid.places(*(values.ravel() for values in np.meshgrid(grid.xs, grid.ys)))


def assert_true_map(points, labels, k, grid, standardize=True):
    shading = KnnModel(points, labels, int(labels.max()) + 2, k, standardize).shading(grid)
    peer = reference(points, labels, k, standardize)
    shares = peer.predict_proba(mesh(grid))
    ranked = np.sort(np.pad(shares, ((0, 0), (1, 0))))
    assert shading.codes.shape == (len(grid.ys), len(grid.xs))
    assert shading.codes.dtype == np.uint16
    codes = shading.codes.ravel()
    np.testing.assert_array_equal(shading.favourite[codes], peer.classes_[shares.argmax(axis=1)])
    rounding = 1e-12 if k <= 255 else 0.501 / 255
    np.testing.assert_allclose(shading.lead[codes], ranked[:, -1] - ranked[:, -2], rtol=0, atol=rounding)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("features", [1, 2, 4])
@pytest.mark.parametrize("k", [1, 4, 50, 74, 75, 150])
def test_answers_equal_scikit_learns_despite_the_ties_in_iris(k, features, standardize):
    points = IRIS[:, :features]
    places = np.vstack([points, points + 0.05])
    model, peer = KnnModel(points, SPECIES, 3, k, standardize), reference(points, SPECIES, k, standardize)
    np.testing.assert_array_equal(model.neighbours(places), peer[1].kneighbors(peer[0].transform(places))[1])
    np.testing.assert_array_equal(model.probabilities(places), peer.predict_proba(places))
    np.testing.assert_array_equal(model.predict(places), peer.predict(places))


@pytest.mark.parametrize("features", [3, 20])
def test_chunks_and_a_constant_feature_change_nothing(features, monkeypatch):
    monkeypatch.setattr(knn, "_NEIGHBOURS_A_CHUNK", 100)
    points, labels = clouds(features=features)
    points[:, 0] = 0.1
    expected = reference(points, labels, 7).predict_proba(points + 0.3)
    np.testing.assert_array_equal(KnnModel(points, labels, 3, 7, True).probabilities(points + 0.3), expected)


def test_a_class_without_rows_gets_no_votes():
    model = KnnModel(np.array([[0.0], [1.0], [5.0]]), np.array([3, 1, 1]), 4, 2, True)
    assert model.probabilities(np.array([[0.2]])).tolist() == [[0, 0.5, 0, 0.5]]
    assert model.predict(np.array([[0.2]])).tolist() == [1]


def test_no_places_give_empty_answers():
    model = KnnModel(IRIS, SPECIES, 3, 5, True)
    assert model.neighbours(IRIS[:0]).shape == (0, 5)
    assert model.probabilities(IRIS[:0]).shape == (0, 3)
    assert model.predict(IRIS[:0]).shape == (0,)


def test_searches_and_maps_can_be_cancelled():
    model = KnnModel(IRIS, SPECIES, 3, 5, True)
    token = current_ticket.set(Ticket(cancelled=True))
    try:
        with pytest.raises(Cancelled):
            model.predict(IRIS)
        with pytest.raises(Cancelled):
            model.shading(grid_over(IRIS))
    finally:
        current_ticket.reset(token)


@pytest.mark.parametrize("classes", [1, 2, 3, 10])
@pytest.mark.parametrize("k", [1, 2, 5, 50, 199, 200])
def test_the_map_is_true(k, classes):
    points, labels = clouds(classes=classes)
    assert_true_map(points, labels, k, grid_over(points))


def test_the_map_is_true_at_the_size_of_the_canvas():
    points, labels = clouds()
    assert_true_map(points, labels, 5, grid_over(points, 890, 520))


@pytest.mark.parametrize("k", [3, 255, 256, 700])
def test_the_map_is_true_with_more_points_than_pixels(k):
    points, labels = clouds(count=20_000)
    assert_true_map(points, labels, k, grid_over(points, 50, 40))


@pytest.mark.parametrize("k", [1, 5, 50])
def test_the_map_of_one_feature_is_one_row(k):
    points, labels = clouds(features=1)
    assert_true_map(points, labels, k, grid_over(points, 890, 1, axes=(0,)))


@pytest.mark.parametrize("axes", [(0, 1), (3, 1)])
def test_the_map_of_a_slice_uses_every_feature(axes):
    points, labels = clouds(features=4)
    grid = grid_over(points, axes=axes)
    assert_true_map(points, labels, 7, Grid(grid.xs, grid.ys, slice_plane(axes, (0.5, -1.0, 2.0, 0.3))))


@pytest.mark.parametrize("seed", range(4))
def test_the_map_of_any_plane_is_true_even_with_axes_that_are_askew(seed):
    points, labels = clouds(features=5)
    random, axis = np.random.default_rng(seed), np.linspace(-4, 4.1, 90)
    plane = Plane.seen_by(random.normal(size=(2, 5)), random.normal(size=5), random.uniform(0.2, 3, 5))
    assert_true_map(points, labels, 7, Grid(axis, axis[::-1], plane))


def test_the_map_may_run_downwards():
    points, labels = clouds()
    grid = grid_over(points)
    assert_true_map(points, labels, 5, Grid(grid.xs[::-1], grid.ys[::-1], grid.plane))


@pytest.mark.parametrize("k", [1, 5, 50])
@pytest.mark.parametrize("axes", [(0,), (0, 1)])
def test_the_map_chooses_among_copies_as_scikit_learn_does(k, axes):
    points = IRIS[:, : len(axes)]
    assert_true_map(points, SPECIES, k, grid_over(points, 130, 1 if len(axes) == 1 else 77, axes))


@pytest.mark.parametrize("k", [5, 60])
def test_earlier_copies_get_the_last_seats_until_the_model_breaks_the_ties(k):
    points, labels = clouds(count=1000)
    points = points.round()
    grid = grid_over(points, 40, 30)
    codes = VoteMap(Voters(*points.T, np.zeros(1000), labels), grid.xs, grid.ys, 3, k).codes.ravel()
    nearest = ((mesh(grid)[:, None] - points) ** 2).sum(axis=2).argsort(kind="stable")[:, :k]
    votes = np.eye(3)[labels[nearest]].sum(axis=1)
    favourite, lead = legend(3, k)
    np.testing.assert_array_equal(favourite[codes], votes.argmax(axis=1))
    np.testing.assert_allclose(lead[codes], np.diff(np.sort(votes))[:, -1] / k)


def test_ties_too_many_to_ask_about_still_mostly_follow_scikit_learn(monkeypatch):
    monkeypatch.setattr(knn, "_TIE_EFFORT", 1)
    points, labels = clouds(count=1000)
    points = points.round()
    grid = grid_over(points, 890, 30)
    shading = KnnModel(points, labels, 3, 5, True).shading(grid)
    expected = reference(points, labels, 5).predict(mesh(grid))
    assert np.mean(shading.favourite[shading.codes.ravel()] == expected) > 0.98  # 0.88 with ties unasked


def test_copies_of_one_class_are_no_tie():
    points, labels = clouds(count=40)
    assert_true_map(np.tile(points, (8, 1)), np.tile(labels, 8), 5, grid_over(points))


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(
    ("units", "offset"), [(1, 1e12), ((1e6, 1e-3), 0), ((1e-9, 1), (0, -1e6)), (1e99, 0), (1e-99, 0)]
)
def test_the_map_is_true_in_any_units(units, offset, standardize):
    points, labels = clouds()
    points = points * units + offset
    assert_true_map(points, labels, 5, grid_over(points), standardize)


@pytest.mark.parametrize("zoom", [0, 1e-12, 0.01, 30, 1e6])
def test_the_map_is_true_at_any_zoom(zoom):
    points, labels = clouds()
    assert_true_map(points, labels, 5, grid_over(points, zoom=zoom))


@pytest.mark.parametrize(("width", "height"), [(1, 1), (2, 1), (1, 9), (3, 3), (8, 8), (17, 2), (5, 300)])
def test_the_map_is_true_on_a_tiny_grid(width, height):
    points, labels = clouds()
    assert_true_map(points, labels, 5, grid_over(points, width, height))


@pytest.mark.parametrize(("count", "k"), [(1, 1), (2, 1), (2, 2), (3, 2)])
def test_the_map_is_true_for_the_first_few_points(count, k):
    assert_true_map(*clouds(count=count), k, grid_over(clouds()[0]))
