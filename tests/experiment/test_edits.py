"""Edits are pure, and change only what they name."""

import numpy as np
import pytest

from logitlab.data.selection import Selection
from logitlab.data.source import built_in
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.viewport import Bounds


@pytest.fixture
def clouds():
    return edits.resplit(0.3, 1).apply(Experiment.opening())


@pytest.fixture
def iris():
    return Experiment.of(built_in("iris", Selection(features=("1", "2", "3", "4"))))


def sides(experiment):
    return dict(zip(map(tuple, experiment.data.points), experiment.split.is_test, strict=True))


def test_adding_and_removing_never_moves_another_point_across_the_split(clouds):
    random, experiment = np.random.default_rng(0), clouds
    for _ in range(200):
        count = random.integers(1, 5)
        if random.random() < 0.5:
            edit = edits.add_points(random.normal(size=(count, 2)), random.integers(2))
        else:
            edit = edits.remove_points(random.choice(len(experiment.data), count, replace=False))
        before, experiment = sides(experiment), edit.apply(experiment)
        after = sides(experiment)
        assert abs(len(after) - len(before)) == count
        assert all(before[place] == after[place] for place in before.keys() & after.keys())
        assert sorted([*experiment.split.train, *experiment.split.test]) == list(range(len(after)))
    assert experiment.viewport == clouds.viewport
    assert experiment.source.edited


def test_the_first_point_of_a_class_trains(clouds):
    experiment = edits.remove_points(clouds.split.test).then(edits.add_class()).apply(clouds)
    experiment = edits.add_points(np.eye(2), 2).apply(experiment)
    assert experiment.split.is_test[-2:].tolist() == [False, True]


def test_moving_in_a_slice_keeps_the_hidden_features(iris):
    moved = edits.show_feature(0, 3).then(edits.move_point(0, (9.0, 8.0))).apply(iris)
    assert moved.data.points[0].tolist() == [5.1, 8, 1.4, 9]
    assert iris.data.points[0].tolist() == [5.1, 3.5, 1.4, 0.2]


def test_choosing_the_other_axis_feature_swaps_them(iris):
    assert edits.show_feature(0, 1).apply(iris).viewport.axes == (1, 0)
    assert edits.hold_feature(2, 7.0).apply(iris).viewport.held[2] == 7


def test_relabel_and_clear(clouds):
    assert edits.relabel(np.array([0, 1, 2]), 1).apply(clouds).data.counts == (48, 52)
    assert edits.relabel(np.array([1]), 1).apply(clouds) is clouds
    cleared = edits.clear().apply(clouds)
    assert (cleared.data.counts, cleared.viewport, cleared.split.share) == ((0, 0), clouds.viewport, 0.3)


def test_removing_a_class_renumbers_the_later_ones(iris):
    data = edits.remove_class(1).apply(iris).data
    assert data.classes == ("setosa", "virginica")
    np.testing.assert_array_equal(data.points[data.labels == 1], iris.data.points[100:])


def test_there_are_two_to_ten_classes_with_their_own_names(clouds):
    for refused in (edits.remove_class(0), edits.rename_class(0, " "), edits.rename_class(0, "b")):
        with pytest.raises(InputError):
            refused.apply(clouds)
    experiment = edits.rename_class(0, " red  wine ").apply(clouds)
    for _ in range(8):
        experiment = edits.add_class().apply(experiment)
    assert experiment.data.classes == ("red wine", *"BACDEFGHI")
    with pytest.raises(InputError, match="10"):
        edits.add_class().apply(experiment)


def test_centring_names_the_offset(iris):
    data = edits.centre_features((0,)).apply(iris).data
    assert data.features[0] == "(sepal length − 6)"
    np.testing.assert_allclose(data.points[:, 0] + 6, iris.data.points[:, 0])


def test_loading_keeps_the_model_and_the_test_share(clouds):
    loaded = edits.change_settings(degree=4).then(edits.load(built_in("iris"))).apply(clouds)
    assert (loaded.settings.degree, len(loaded.split.test), loaded.split.seed) == (4, 45, 1)


def test_a_view_that_cannot_be_drawn_is_ignored_and_home_returns(clouds):
    assert edits.change_viewport(bounds=Bounds(1, 1, 0, 1)).apply(clouds) is clouds
    panned = edits.change_viewport(bounds=Bounds(0, 1, 0, 1)).apply(clouds)
    assert panned != clouds
    assert edits.go_home().apply(panned) == clouds


def test_typed_starting_weights_follow_a_change_of_degree():
    line = edits.change_settings(start=(1.0, 2.0, 3.0)).apply(Experiment.opening())
    curve = edits.change_settings(degree=2).apply(line)
    assert curve.settings.start == (1, 2, 3, 0, 0, 0)
    assert edits.change_settings(degree=1).apply(curve) == line


def test_swapping_the_classes_keeps_each_points_class_and_place():
    before = edits.move_point(0, (9, 9)).apply(Experiment.opening())
    after = edits.swap_classes().apply(before)
    assert after.data.classes == after.source.selection.classes == ("B", "A")
    assert (after.data.labels != before.data.labels).all() and after.data.points[0].tolist() == [9, 9]
    assert edits.swap_classes().apply(after) == before
