"""The shading against `predict_proba`, and the boundary against `predict`."""

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.special import expit

from logitlab.experiment.settings import Settings
from logitlab.learn.grid import Grid
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.plane import slice_plane
from tests.references import clouds, problem_of, reference_model

XS, YS = np.linspace(-3, 3, 241), np.linspace(2.5, -2.5, 161)
GRIDS = {
    1: Grid(XS, np.zeros(1), slice_plane((0,), (0.0,))),
    2: Grid(XS, YS, slice_plane((0, 1), (0.0, 0.0))),
    3: Grid(XS, YS, slice_plane((2, 0), (0.0, 0.7, 0.0))),
}
CASES = [
    (features, classes, multiclass, degree)
    for classes, multiclass in [(2, "softmax"), (3, "softmax"), (5, "ovr"), (4, "ovo")]
    for features, degree in [(1, 3), (2, 1), (2, 9), (3, 2)]
]


def fitted(features, classes, multiclass, degree):
    points, labels = clouds(4, 150, classes, features, spread=1.2)
    problem = problem_of(points, labels, degree=degree, multiclass=multiclass)
    reference = reference_model(Settings(degree=degree, multiclass=multiclass), classes).fit(points, labels)
    return problem.model(problem.best_fit().weights), reference


def mesh(grid):
    return grid.places(*(values.ravel() for values in np.meshgrid(grid.xs, grid.ys)))


@pytest.mark.parametrize("case", CASES, ids=str)
def test_shading_is_the_true_probability(case):
    (model, reference), grid = fitted(*case), GRIDS[case[0]]
    shading, places = model.shading(grid), mesh(grid)
    if case[2] == "ovo":  # the chance that a class has in its closest duel
        terms, chances = reference[:-1].transform(places), np.ones((len(places), case[1]))
        for (positive, negative), duel in zip(model.classifiers, reference[-1].estimators_, strict=True):
            p = expit(duel.decision_function(terms))
            chances[:, [positive, negative]] = np.minimum(chances[:, [positive, negative]], np.c_[p, 1 - p])
        lead = (2 * chances.max(axis=1) - 1).clip(0)
    else:
        ranked = np.sort(reference.predict_proba(places))
        lead = ranked[:, -1] - ranked[:, -2]
    if case[2] == "ovr":  # a faint colour remains where two sigmoids saturate
        lead = np.maximum(
            lead, np.diff(np.sort(reference.decision_function(places)))[:, -1].clip(max=25) / 100
        )
    # One step of an 8-bit colour is worth this much lead.
    np.testing.assert_allclose(shading.lead[shading.codes].ravel(), lead, atol=0.012)
    clear = lead > 1e-3
    np.testing.assert_array_equal(
        shading.favourite[shading.codes].ravel()[clear], reference.predict(places)[clear]
    )


@pytest.mark.parametrize("seed", range(24))
def test_rows_that_are_filled_in_hide_no_sliver_of_a_class(seed):
    random = np.random.default_rng(seed)
    classes, degree = random.choice([3, 4, 7]), random.choice([1, 2, 3, 6])
    multiclass = ["softmax", "ovr", "ovo"][seed % 3]
    problem = problem_of(*clouds(seed, 150, classes), degree=degree, multiclass=multiclass)
    model = problem.model(random.normal(size=problem.shape) * 10 ** random.uniform(-1.5, 3))
    grid = Grid(XS[::2], np.linspace(2.5, -2.5, random.choice([1, 2, 7, 13, 400, 401])), GRIDS[2].plane)
    shading = model.shading(grid)
    with np.errstate(over="ignore"):
        favourite, lead = model.scheme.lead(model.scores(mesh(grid)))
    np.testing.assert_allclose(shading.lead[shading.codes].ravel(), lead, atol=0.012)
    assert (shading.favourite[shading.codes].ravel() == favourite)[lead > 1e-3].all()


@pytest.mark.parametrize("row", range(200, 212))
def test_a_class_that_is_one_pixel_high_is_shaded(row):
    grid = Grid(XS, np.linspace(2.5, -2.5, 401), GRIDS[2].plane)
    model = problem_of(*clouds(0, classes=3), degree=2, standardize=False).model(np.zeros((3, 6)))
    at, steep = grid.ys[row], 1e6
    model.weights[1] = 10 - steep * at**2, 0, 2 * steep * at, 0, 0, -steep  # 10 − steep·(y − at)²
    model.weights[2, 0] = -50
    shading = model.shading(grid)
    assert set(np.nonzero(shading.favourite[shading.codes])[0]) == {row}


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_boundary_is_where_the_prediction_changes(case):
    (model, reference), grid = fitted(*case), GRIDS[case[0]]
    winners = reference.predict(mesh(grid)).reshape(len(grid.ys), -1)
    across, down = (np.argwhere(np.diff(winners, axis=axis))[:, ::-1] for axis in (1, 0))
    changes = np.vstack([across + np.array([0.5, 0]), down + np.array([0, 0.5])])
    lines = model.boundary(grid)
    drawn = np.vstack([np.linspace(line[:-1], line[1:], 60).reshape(-1, 2) for line in lines])
    # Where three regions meet, or one thins to a point, the line may be off by one of its samples.
    for distances in (KDTree(changes).query(drawn)[0], KDTree(drawn).query(changes)[0]):
        assert np.quantile(distances, 0.9) < 1.2
        assert np.quantile(distances, 0.99) < 6


@pytest.mark.parametrize("width", [1_999, 2_000])  # where the samples get further apart
@pytest.mark.parametrize("degree", [2, 9])
def test_on_a_dense_screen_the_boundary_is_still_within_a_pixel(width, degree):
    model, reference = fitted(2, 2, "softmax", degree)
    grid = Grid(np.linspace(-3, 3, width), np.linspace(2, -2, 1_333), GRIDS[2].plane)
    drawn = np.vstack([np.linspace(line[:-1], line[1:], 5).reshape(-1, 2) for line in model.boundary(grid)])
    places = np.array([-3, 2]) + drawn * (6 / (width - 1), -4 / 1_332)
    around = [
        reference.predict(places + 6 / width * np.array(to)) for to in [(1, 0), (-1, 0), (0, 1), (0, -1)]
    ]
    assert np.ptp(around, axis=0).all()


@pytest.mark.parametrize(("threshold", "x"), [(0.5, 0.5), (expit(1), 1.0)])
def test_a_vertical_boundary_at_any_threshold(threshold, x):
    model = problem_of(*clouds(0), standardize=False, threshold=threshold).model(np.array([-1.0, 2, 0]))
    (line,) = model.boundary(GRIDS[2])
    np.testing.assert_allclose(-3 + line[:, 0] / 40, x)
    assert sorted(line[[0, -1], 1]) == pytest.approx([0, 160])
    assert model.predict(np.array([[x - 0.01, 0], [x + 0.01, 0]])).tolist() == [0, 1]


@pytest.mark.parametrize("multiclass", ["softmax", "ovr", "ovo"])
def test_a_class_without_points_keeps_the_others_numbers(multiclass):
    points, labels = clouds(4, 150, 3, spread=2)
    problem = LogisticProblem(points, np.array([0, 2, 4])[labels], 5, multiclass=multiclass)
    model = problem.model(problem.best_fit().weights)
    shading = model.shading(GRIDS[2])
    assert set(model.predict(points)) == set(shading.favourite[shading.codes].ravel()) == {0, 2, 4}


@pytest.mark.parametrize(("classes", "multiclass"), [(2, "ovr"), (3, "softmax"), (3, "ovr"), (3, "ovo")])
def test_far_outside_the_data_nothing_is_nan(classes, multiclass):
    problem = problem_of(*clouds(0, classes=classes), degree=12, multiclass=multiclass)
    model, grid = (
        problem.model(problem.best_fit().weights),
        Grid(1e90 * XS, 1e90 * YS, slice_plane((0, 1), (0.0, 0.0))),
    )
    shading = model.shading(grid)
    assert np.isfinite(shading.lead[shading.codes]).all()
    assert all(np.isfinite(line).all() for line in model.boundary(grid))
    if multiclass != "ovo":
        np.testing.assert_allclose(model.probabilities(mesh(grid)[::997]).sum(axis=1), 1)
