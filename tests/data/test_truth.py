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


@pytest.mark.parametrize("noise", [0.3, 0.6, 1.0])
@pytest.mark.parametrize("name", TRUTHS)
def test_with_noise_a_vote_of_many_points_agrees_and_does_no_better(name, noise):
    vote = KNeighborsClassifier(150).fit(*drawn(name, noise, 30_000, seed=2))
    points, labels = drawn(name, noise, 3_000)
    ours, voted = verdicts(name, points, noise), vote.predict(points)
    differing = np.count_nonzero(ours != voted)
    assert np.count_nonzero(voted == labels) - np.count_nonzero(ours == labels) <= 2.5 * differing**0.5
    sure = vote.predict_proba(points).max(axis=1) > 0.68
    assert (ours != voted)[sure].mean() < 0.003


@pytest.mark.parametrize("name", TRUTHS)
def test_the_loudest_noise_gives_finite_standings_all_over_the_reach(name):
    left, right, bottom, top = TRUTHS[name].reach(2.0)
    standings = TRUTHS[name].standings(np.linspace(left, right, 9), np.linspace(bottom, top, 7)[:, None], 2.0)
    assert np.isfinite(standings).all() and np.shape(standings)[1:] == (7, 9)
