from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from logitlab.data.split import Split
from logitlab.experiment.viewport import Viewport
from logitlab.explain.picture import picture_of
from logitlab.explain.single_classifiers import (
    AGREED,
    CONTESTED,
    UNCLAIMED,
    dispute_map,
    disputed_points,
    picture_alone,
    rows_seen,
)
from tests.references import clouds, dataset, reference_model, run_of

SIZE = (60, 50)


def their_disputes(fitted, scheme, places):
    says = np.array([each.predict(fitted[:-1].transform(places)) for each in fitted[-1].estimators_])
    if scheme == "ovr":
        return np.select([says.sum(axis=0) == 0, says.sum(axis=0) == 1], [UNCLAIMED, AGREED], CONTESTED)
    winners = np.array(
        [np.take(pair, said) for pair, said in zip(combinations(range(4), 2), says, strict=True)]
    )
    votes = np.sort([(winners == k).sum(axis=0) for k in range(4)], axis=0)
    return np.where(votes[-1] == votes[-2], CONTESTED, AGREED)


@pytest.mark.parametrize("features", [2, 4])
@pytest.mark.parametrize("scheme", ["ovr", "ovo"])
def test_each_classifier_and_their_disputes_are_scikit_learns(scheme, features):
    points, labels = clouds(4, rows=160, classes=4, features=features)
    data, split = dataset(points, labels), Split.draw(160, 0.25)
    run, viewport = run_of(data, split, multiclass=scheme, degree=2), Viewport.of(data)
    viewport = replace(viewport, on_plane=False).at_home(data)
    theirs = reference_model(run.settings, 4).fit(points[split.train], labels[split.train])
    picture, grid = picture_of(run, run.best, viewport, SIZE), viewport.grid(*SIZE)
    places = grid.places(*(each.ravel() for each in np.meshgrid(grid.xs, grid.ys)))

    expected = their_disputes(theirs, scheme, places)
    assert CONTESTED in expected
    np.testing.assert_array_equal(dispute_map(picture, SIZE).ravel(), expected)
    counts = np.bincount(their_disputes(theirs, scheme, points[split.train]), minlength=3)
    assert disputed_points(picture) == counts.tolist()
    seen = list(combinations(range(4), 2)) if scheme == "ovo" else [range(4)] * 4
    for row, classifier in enumerate(theirs[-1].estimators_):
        shading = picture_alone(picture, row, SIZE).shading
        chances = 0.5 + ((shading.favourite - 0.5) * shading.lead)[shading.codes.ravel()]
        np.testing.assert_allclose(
            chances, classifier.predict_proba(theirs[:-1].transform(places))[:, 1], atol=0.007
        )
        np.testing.assert_array_equal(
            rows_seen(run, row), split.train[np.isin(labels[split.train], seen[row])]
        )
