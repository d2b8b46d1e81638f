"""Maps and descents, beside scikit-learn and the textbook loop. Each run draws fresh data."""

import secrets
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from logitlab.data.catalogue import Recipe
from logitlab.data.selection import Selection
from logitlab.data.source import built_in
from logitlab.data.split import Split
from logitlab.experiment.settings import Settings
from logitlab.experiment.viewport import Viewport
from logitlab.training.run import Run
from tests.benchmarks.measure import best_seconds, row
from tests.references import reference_model, run_of

SIDE = 800


def rows(peer) -> Iterator[dict]:
    for group in (maps, descents):
        with threadpool_limits(1):  # as in the app, for both sides
            measured = list(group())
        yield from measured


def _parabola():
    return built_in("parabola", recipe=Recipe(200, 0.1, secrets.randbits(32))).data


def maps():
    data = _parabola()
    grid = Viewport.of(data).grid(SIDE, SIDE)
    mesh = grid.places(*(values.ravel() for values in np.meshgrid(grid.xs, grid.ys)))
    models = [
        ("degree 2", {"degree": 2}, reference_model(Settings(degree=2), 2), 100),
        ("degree 20", {"degree": 20}, reference_model(Settings(degree=20), 2), 900),
        ("kNN", {"model": "knn"}, make_pipeline(StandardScaler(), KNeighborsClassifier(5)), 50),
    ]
    for name, settings, peer, target in models:
        model = run_of(data, **settings).best.model
        peer.fit(data.points, data.labels)
        found = []

        def on_mesh(peer=peer, found=found):
            # In parts, since the whole mesh at degree 20 takes gigabytes.
            found[:] = [peer.predict_proba(part) for part in np.array_split(mesh, 16)]

        peer_seconds = best_seconds(on_mesh, 2)
        shading = model.shading(grid)
        same = shading.favourite[shading.codes].ravel() == np.concatenate(found).argmax(axis=1)
        assert same.mean() >= 0.999
        yield row(
            f"800×800 map, {name}", best_seconds(partial(model.shading, grid), 30), peer_seconds, target
        )


def descents():
    data = built_in("iris", Selection(classes=("setosa", "versicolor"))).data
    split = Split.draw(len(data), 0.2, secrets.randbits(32))
    settings = Settings(penalty="none", standardize=False, start="zeros", rate=0.01)

    def ours():
        descent = Run(data, split, settings).new_descent()
        descent.train()
        return descent.weights_at(settings.steps)[0]

    peer = partial(
        _textbook_descent, data.points[split.train], data.labels[split.train], 0.01, settings.steps
    )
    np.testing.assert_allclose(ours(), peer(), rtol=1e-9)
    yield row("10,000 descent steps on iris", best_seconds(ours, 10), best_seconds(peer, 5), 3)


def _textbook_descent(points, y, rate, steps):
    X, w, losses = np.column_stack([np.ones(len(y)), points]), np.zeros(points.shape[1] + 1), []
    for _ in range(steps):
        p = 1 / (1 + np.exp(-X.dot(w)))
        losses.append(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))
        w = w - rate * X.T.dot(p - y) / len(y)
    return w
