import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from logitlab.data.catalogue import CATALOGUE, Generated, Recipe
from logitlab.data.truth import TRUTHS


def drawn(name, noise, size=20_000, seed=1):
    points, labels = CATALOGUE[name].sample(Recipe(size, noise, seed))
    return points, labels.astype(int)


def verdicts(name, points, noise):
    return np.argmax(TRUTHS[name].standings(*points.T, noise), axis=0)


def test_every_generator_has_its_truth():
    assert set(TRUTHS) == {name for name, entry in CATALOGUE.items() if isinstance(entry, Generated)}


@pytest.mark.parametrize("name", TRUTHS)
def test_without_noise_it_gives_the_generators_own_labels(name):
    points, labels = drawn(name, 0, 3_000)
    assert np.array_equal(verdicts(name, points, 0), labels)


@pytest.mark.parametrize("noise", [0.5, 1.0])
@pytest.mark.parametrize("name", TRUTHS)
def test_with_noise_a_vote_of_many_points_does_no_better(name, noise):
    vote = KNeighborsClassifier(150).fit(*drawn(name, noise, 30_000, seed=2))
    points, labels = drawn(name, noise, 3_000)
    ours, voted = verdicts(name, points, noise), vote.predict(points)
    differing = np.count_nonzero(ours != voted)
    assert np.count_nonzero(voted == labels) - np.count_nonzero(ours == labels) <= 2.5 * differing**0.5


@pytest.mark.parametrize("name", sorted(set(TRUTHS) - {"parabola", "blobs"}))  # a jump, and three classes
def test_on_the_boundary_the_labels_are_a_toss_up(name):
    points, labels = drawn(name, 0.7, 40_000)
    first, second = TRUTHS[name].standings(*points.T, 0.7)
    assert labels[np.argsort(np.abs(second - first))[:1_500]].mean() == pytest.approx(0.5, abs=0.045)


@pytest.mark.parametrize("name", TRUTHS)
def test_the_loudest_noise_gives_finite_standings_all_over_the_extent(name):
    left, right, bottom, top = TRUTHS[name].extent(2.0)
    standings = TRUTHS[name].standings(np.linspace(left, right, 9), np.linspace(bottom, top, 7)[:, None], 2.0)
    assert np.isfinite(standings).all() and np.shape(standings)[1:] == (7, 9)
