"""The shading's colour, the boundary and the prediction agree, at any weights and any zoom."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from scipy.ndimage import maximum_filter, minimum_filter
from scipy.spatial import KDTree

from logitlab.experiment.viewport import Bounds, Viewport
from tests.references import clouds, dataset, problem_of, run_of

SCHEMES = [(2, "softmax"), (3, "softmax"), (5, "softmax"), (3, "ovr"), (5, "ovr"), (3, "ovo"), (4, "ovo")]
WIDTH, HEIGHT = 61, 45


def grid_over(data, zoom):
    bounds = Bounds(*zoom * np.array([-3.1, 2.9, -2.3, 2.6]))
    return replace(Viewport.of(data), bounds=bounds).grid(WIDTH, HEIGHT)


def assert_agrees(model, grid):
    places = grid.places(*(values.ravel() for values in np.meshgrid(grid.xs, grid.ys)))
    predicted, shading = model.predict(places).reshape(HEIGHT, WIDTH), model.shading(grid)
    colour, lead = shading.favourite[shading.codes], shading.lead[shading.codes]
    np.testing.assert_array_equal(colour[lead > 0], predicted[lead > 0])

    # Only a close call, or a tie of votes, is left white.
    scores = model.scores(places)
    if model.votes(places) is None:
        is_clear = np.diff(np.sort(model.scheme.standings(scores), axis=0), axis=0)[-1] > 20
    else:
        is_clear = model.scheme.closest_duels(scores).max(axis=0) > 20
    assert (lead.ravel()[is_clear] > 0.15).all()

    # The line is traced on every fourth pixel, so it is held to the regions that are wider than that.
    lines = [np.linspace(line[:-1], line[1:], 40).reshape(-1, 2) for line in model.boundary(grid)]
    drawn = np.vstack([np.empty((0, 2)), *lines])
    is_deep = maximum_filter(predicted, 11) == minimum_filter(predicted, 11)
    assert not is_deep[tuple(drawn.round().astype(int).T[::-1])].any()
    line = KDTree(drawn)
    for row in range(HEIGHT):
        deep = np.flatnonzero(is_deep[row])
        for left, right in pairwise(deep):
            if predicted[row, left] != predicted[row, right]:
                assert line.query([(x, row) for x in range(left, right)])[0].min() < 2


@pytest.mark.parametrize(("classes", "multiclass"), SCHEMES)
def test_at_any_weights_and_zoom(classes, multiclass):
    points, labels = clouds(0, 40, classes)
    for seed in range(40):
        random = np.random.default_rng([classes, seed])
        problem = problem_of(
            points,
            labels,
            degree=1 + seed % 20,
            multiclass=multiclass,
            standardize=bool(random.integers(2)),
            threshold=random.choice([0.01, 0.2, 0.5, 0.9, 0.99]),
        )
        weights = random.normal(size=problem.shape) * random.choice([1e-30, 1e-3, 1, 30, 1e8, 1e35, 1e99])
        weights += random.choice([0, 0, 1e9]) * weights[0]  # a typed start gives all classes a common part
        zoom = random.choice([1e-3, 1, 1, 1e3, 1e12, 1e30, 1e99])
        assert_agrees(problem.model(weights), grid_over(dataset(points, labels), zoom))


@pytest.mark.parametrize("multiclass", ["softmax", "ovr", "ovo"])
def test_along_a_descent_that_diverges(multiclass):
    data = dataset(*clouds(0, classes=3))
    run = run_of(data, multiclass=multiclass, rate=50.0, C=0.001)
    run.new_descent().train()
    assert run.descent.status == "diverged"
    for step in range(0, run.descent.last_step + 1, 3):
        assert_agrees(run.frame(step).model, grid_over(data, 1))


@pytest.mark.parametrize("zoom", [1e12, 1e30, 1e99])
def test_where_the_scores_overflow_the_prediction_is_the_exact_one(zoom):
    problem, random = (
        problem_of(*clouds(0, classes=3), degree=12, standardize=False),
        np.random.default_rng(0),
    )
    model, places = problem.model(1e99 * random.normal(size=problem.shape)), zoom * random.normal(size=(9, 2))
    exact = np.vectorize(Fraction)
    terms = (exact(places)[:, None] ** problem.terms.powers.astype(object)).prod(axis=2)
    np.testing.assert_array_equal(model.predict(places), (exact(model.weights) @ terms.T).argmax(axis=0))
