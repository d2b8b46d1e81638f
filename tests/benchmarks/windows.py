"""Windows on fresh data, for the benchmarks that time the real thing."""

import gc
import secrets
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import numpy as np

from logitlab.data.catalogue import Recipe
from logitlab.data.source import Loaded, Source, built_in
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import Settings
from tests.driver import Driver
from tests.references import clouds, dataset


def fresh_experiment(rows=200, classes=2, *models, features=2):
    """Two classes are a new draw of the parabola, which Orange is timed on. `models` are settings."""
    seed = secrets.randbits(31)
    if classes == features == 2:
        loaded = built_in("parabola", recipe=Recipe(rows, 0.1, seed))
    else:
        points, labels = clouds(seed, rows, classes, features)
        loaded = Loaded(Source("Clouds"), dataset(points, np.asarray(labels)))
    return replace(Experiment.of(loaded), models=tuple(Settings(**model) for model in models or [{}]))


def leftmost_point(user):
    return user.pixel_of_row(int(user.experiment.viewport.positions(user.experiment.data)[:, 0].argmin()))


@cache
def _freeze_modules():
    """As the app does a second after its start."""
    gc.freeze()


@contextmanager
def window_on(experiment, size=(1280, 800)):
    _freeze_modules()
    user = Driver(experiment, size=size)
    try:
        yield user
    finally:
        user.close()
