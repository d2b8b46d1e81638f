"""Maps, best fits and descents, beside scikit-learn and the textbook loop. Each run draws fresh data."""

import secrets
import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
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
from tests.references import clouds, logistic_problem, reference_model, reference_weights, run_of

SIDE = 800


def rows(peer) -> Iterator[dict]:
    for group in (maps, best_fits, l1_fits, descents):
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


def best_fits():
    settings = Settings(degree=2)
    for count in (200, 10_000, 100_000):
        for classes in (2, 3, 10):
            points, labels = clouds(secrets.randbits(32), count, classes, spread=1.5)
            repeats = {200: 20, 10_000: 5, 100_000: 2}[count]
            ours = best_seconds(partial(_our_fit, points, labels, classes, settings), 2 * repeats)
            solver, peer = _fastest_solver(points, labels, classes, settings, repeats)
            yield row(f"best fit, {count:,} rows, {classes} classes ({solver})", ours, peer, 2)


def _our_fit(points, labels, classes, settings):
    return logistic_problem(points, labels, classes, settings).best_fit()


def _fastest_solver(points, labels, classes, settings, repeats):
    """Each solver gets the loosest tolerance that brings its objective within 1e-6 of the optimum."""
    problem = logistic_problem(points, labels, classes, settings)
    lowest = problem.value(problem.best_fit().weights)
    times = {}
    for solver in ("newton-cholesky", "lbfgs", "newton-cg"):
        for tolerance in (1e-3, 1e-4, 1e-5, 1e-6, 1e-8):
            peer = reference_model(settings, classes, solver=solver, tol=tolerance)
            fit = partial(peer.fit, points, labels)
            first = best_seconds(fit, 1)
            if problem.value(reference_weights(peer).ravel()) < lowest + 1e-6:
                times[solver] = min(first, best_seconds(fit, repeats))
                break
            if first > 1.5 * min(times.values(), default=np.inf):
                break  # a tighter tolerance is only slower
    return min(times.items(), key=lambda entry: entry[1])


def l1_fits():
    data = _parabola()
    for C in (0.1, 1, 100):
        settings = Settings(degree=20, penalty="l1", C=C)
        # saga's default tolerance, at which it stops well short of the optimum that ours reaches
        peer = reference_model(settings, 2, tol=1e-4, max_iter=10_000)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            peer_seconds = best_seconds(partial(peer.fit, data.points, data.labels), 1)
        ours = best_seconds(partial(_our_fit, data.points, data.labels, 2, settings), 5)
        yield row(f"best fit, L1, degree 20, C = {C}", ours, peer_seconds, 50)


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
