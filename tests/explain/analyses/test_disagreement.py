import numpy as np
import pytest

from logitlab.data.source import built_in
from logitlab.experiment.viewport import Viewport
from logitlab.explain.analyses.disagreement import disagreement, hatching
from logitlab.explain.picture import picture_of
from tests.references import run_of

SIZE = (240, 180)


@pytest.mark.parametrize(
    ("name", "models"),
    [
        ("moons", [{}, {"degree": 3}]),
        ("clouds", [{}, {"threshold": 0.9}]),
        ("moons", [{}, {"model": "knn"}]),
        ("wine", [{"multiclass": "ovr", "degree": 3}, {"multiclass": "ovo", "degree": 3}]),
    ],
)
def test_it_marks_just_the_places_with_different_predictions(name, models):
    data = built_in(name).data
    viewport, runs = Viewport.of(data), [run_of(data, **settings) for settings in models]
    first, second = (picture_of(run, run.best, viewport, SIZE) for run in runs)
    grid = viewport.grid(*SIZE)
    places = grid.places(*(values.ravel() for values in np.meshgrid(grid.xs, grid.ys)))
    expected = runs[0].best.model.predict(places) != runs[1].best.model.predict(places)
    assert expected.mean() > 0.02
    assert (disagreement(first, [second], SIZE).ravel() != expected).mean() < 0.001


def test_strokes_cross_just_the_marked_cells_of_their_diagonals():
    cells = np.random.default_rng(0).random((17, 23)) < 0.6
    crossed = np.zeros_like(cells)
    for x1, y1, x2, y2 in hatching(cells, 3).astype(int):
        crossed[np.arange(y1, y2), np.arange(x1 - 1, x2 - 1, -1)] = True
    assert np.array_equal(crossed, cells & (np.indices(cells.shape).sum(axis=0) % 3 == 0))
