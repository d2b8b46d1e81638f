"""Reading what the 3-D view shows."""

import numpy as np

from logitlab.data.dataset import Dataset
from logitlab.data.source import Loaded, Source
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.predictors import Predictor, Predictors
from logitlab.ui.views.space.scene import Shot
from tests.view_driver import layers


def in_space(experiment, **choices):
    """With the view open. Underscores in the names of its choices stand for hyphens."""
    experiment = edits.open_view("space").apply(experiment)
    for name, choice in choices.items():
        experiment = edits.choose(f"space-{name.replace('_', '-')}", choice).apply(experiment)
    return experiment


def shot(user):
    user.settle()
    (only,) = layers(user, "space-plot", Shot)
    return only


def with_categories(rows=120):
    """A number, and a category of three levels."""
    random = np.random.default_rng(0)
    marks, ranks = random.normal(60, 12, rows), random.integers(3, size=rows)
    labels = random.logistic(size=rows) < (marks - 60) / 5 + np.array([2, -0.5, -2])[ranks]
    predictors = Predictors((Predictor("marks"), Predictor("school", ("first", "second", "third"))))
    points = predictors.points_of(np.column_stack([marks, ranks]))
    data = Dataset(points, labels.astype(int), predictors, ("refused", "admitted"), np.arange(rows))
    return Experiment.of(Loaded(Source("Admissions"), data))
