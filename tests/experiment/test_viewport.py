"""From the data to the canvas."""

import numpy as np
import pytest

from logitlab.experiment.viewport import Bounds, Viewport
from tests.references import dataset


def test_home_has_margins_in_proportion_to_each_range():
    assert Viewport.of(dataset([[0, 0], [1, 1000]], [0, 1])).bounds == pytest.approx((-0.09, 1.09, -90, 1090))


@pytest.mark.parametrize(
    "values", [(0, 0), (5, 5), (-1e100, 1e100), (1e-200, 2e-200), (1.7e18, 1.7e18 + 256)]
)
def test_home_can_always_be_drawn(values):
    bounds = Viewport.of(dataset(np.column_stack([values, values]), [0, 1])).bounds
    assert bounds.drawable
    assert bounds.left < values[0] <= values[1] < bounds.right


def test_the_grid_is_the_centres_of_the_pixels_from_the_top_left():
    grid = Viewport((0, 1), (0, 0), Bounds(0, 4, 0, 2)).grid(4, 2)
    assert (grid.xs.tolist(), grid.ys.tolist()) == ([0.5, 1.5, 2.5, 3.5], [1.5, 0.5])


def test_a_slice_holds_the_other_features_at_their_means():
    viewport = Viewport.of(dataset([[0, 0, 2], [1, 1, 4]], [0, 1]))
    assert viewport.places(np.array([[7.0, 8.0]])).tolist() == [[7, 8, 3]]


@pytest.mark.parametrize("classes", [2, 10])
def test_with_one_feature_each_class_has_a_lane_in_view(classes):
    data = dataset(range(classes), range(classes))
    viewport = Viewport.of(data)
    heights = viewport.positions(data)[:, 1]
    assert len(set(heights)) == classes
    assert viewport.bounds.bottom < heights.min() < heights.max() < viewport.bounds.top
