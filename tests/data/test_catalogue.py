"""The built-in data, against the recipes of the course."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from sklearn import datasets
from sklearn.datasets import load_iris
from statsmodels.api import Logit, add_constant

from logitlab.data.catalogue import CATALOGUE, Generated, Recipe, measurements
from logitlab.data.selection import Selection
from logitlab.data.source import built_in, reselected
from logitlab.errors import InputError

GENERATED = [name for name, entry in CATALOGUE.items() if isinstance(entry, Generated)]


def assert_holds(name, points, labels):
    data = built_in(name).data
    np.testing.assert_array_equal(data.points, points)
    np.testing.assert_array_equal(data.labels, labels)


def test_circle_and_parabola():
    random = np.random.RandomState(666)
    points = random.normal(0, 1, (200, 2))
    assert_holds("circle", points, points[:, 0] ** 2 + points[:, 1] ** 2 < 1.5)
    labels = points[:, 0] ** 2 + points[:, 1] < 1.5
    for _ in range(20):
        labels[random.randint(200)] = 1
    assert_holds("parabola", points, labels)


def test_halfplane():
    points = np.random.RandomState(1).rand(50, 2)
    assert_holds("halfplane", points, 0.75 * points[:, 0] + points[:, 1] - 0.8 <= 0)


def test_noisy_curve():
    random = np.random.RandomState(13)
    points = random.uniform(-2, 2, (80, 2))
    assert_holds("noisy-curve", points, random.rand(80) < expit(2 * (1 - points[:, 0] ** 2 - points[:, 1])))


def test_iris():
    points, labels = load_iris(return_X_y=True)
    assert_holds("iris", points[:, :2], labels)
    petals = reselected(built_in("iris").source, Selection(None, ("3", "4"), ("virginica", "setosa"))).data
    assert petals.classes == ("virginica", "setosa")
    np.testing.assert_array_equal(petals.points[petals.labels == 1], points[:50, 2:])


@pytest.mark.parametrize("name", GENERATED)
def test_size_noise_and_seed_each_count(name):
    recipe, usual = CATALOGUE[name].recipe, built_in(name).data
    assert built_in(name).data == usual
    assert len(built_in(name, recipe=replace(recipe, size=33)).data) == 33
    assert built_in(name, recipe=replace(recipe, noise=recipe.noise + 0.5)).data != usual
    assert built_in(name, recipe=replace(recipe, seed=recipe.seed + 1)).data != usual


@pytest.mark.parametrize("name", GENERATED)
def test_the_smallest_draws_are_usable(name):
    for noise in (0, 2):
        for seed in range(10):
            data = built_in(name, recipe=Recipe(10, noise, seed)).data
            assert len(data) == 10
            assert len(data.classes) >= 2
            assert np.isfinite(data.points).all()


@pytest.mark.parametrize("recipe", [(9, 0, 0), (1_000_001, 0, 0), (50, -1, 0), (50, np.nan, 0), (50, 0, -1)])
def test_recipes_past_the_limits_are_refused(recipe):
    with pytest.raises(InputError):
        Recipe(*recipe)


@pytest.mark.parametrize(
    ("name", "label", "weights"),
    [
        ("screening", "diagnosis", {"age": 0.06, "marker": 1.5}),
        ("treatment", "outcome", {"severity": 0.6, "age": 0.02, "treatment": -1}),
        ("treatment", "treatment", {"severity": 0.6, "age": 0}),
    ],
)
def test_a_simulated_table_has_the_weights_that_the_manual_gives(name, label, weights):
    data = built_in(name, Selection(label, tuple(weights))).data
    fitted = Logit(data.labels, add_constant(data.points)).fit(disp=0)
    assert (abs(fitted.params[1:] - list(weights.values())) < 2 * fitted.bse[1:]).all()


@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer"])
def test_the_measurements_are_scikit_learns(name):
    theirs, (header, points, classes) = (
        getattr(datasets, f"load_{name.replace('-', '_')}")(),
        measurements(name),
    )
    assert header[:-1] == [each.removesuffix(" (cm)") for each in theirs.feature_names]
    assert np.array_equal(points, theirs.data) and classes == list(theirs.target_names[theirs.target])


@pytest.mark.parametrize(
    "recipe", [Recipe(10, 0, 0), Recipe(11, 0.3, 5), Recipe(1001, 2, 77), Recipe(150, 0.8, 1)]
)
def test_blobs_and_moons_are_scikit_learns(recipe):
    size, noise, seed = recipe.size, recipe.noise, recipe.seed
    centres = [[-1.6, -0.9], [1.6, -0.9], [0, 1.5]]
    theirs = {
        "blobs": datasets.make_blobs(size, centers=centres, cluster_std=noise, random_state=seed),
        "moons": datasets.make_moons(size, noise=noise, random_state=seed),
    }
    for name, sample in theirs.items():
        assert all(map(np.array_equal, CATALOGUE[name].sample(recipe), sample))
