"""Seeded tables with categories and counts, and the rows that they stand for."""

from dataclasses import replace

import numpy as np

from logitlab.data.dataset import Dataset
from logitlab.data.selection import Selection
from logitlab.data.source import Loaded, Source
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.predictors import Predictor, Predictors

KINDS = {
    "dose": Predictor("dose"),
    "age": Predictor("age"),
    "ward": Predictor("ward", ("east", "north", "west"), reference=1),
    "sex": Predictor("sex", ("f", "m")),
    "smokes": Predictor("smokes", has_two_values=True),
}


def table_data(features="dose ward age", classes=2, rows=80, most=9, seed=0):
    """Each row has from 1 to `most` cases. With None the data has no counts."""
    random, predictors = np.random.default_rng(seed), Predictors(tuple(map(KINDS.get, features.split())))
    values = np.column_stack(
        [
            random.normal(3, 1.5, rows)
            if each.has_powers
            else random.integers(len(each.levels) or 2, size=rows)
            for each in predictors
        ]
    ).astype(float)
    points = predictors.points_of(values)
    scores = (points - points.mean(axis=0)) @ random.normal(0, 0.6, (points.shape[1], classes))
    labels = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    cases = most and random.integers(1, most + 1, rows)
    return Dataset(points, labels, predictors, ("well", "ill", "worse")[:classes], np.arange(rows), cases)


def repeated(data):
    """One row a case."""
    return replace(data.only(np.repeat(np.arange(len(data)), data.cases)), cases=None)


def on_table(data, share=0.0, **settings):
    experiment = Experiment.of(Loaded(Source("trial.csv", selection=Selection()), data))
    return edits.resplit(share).then(edits.change_settings(**settings)).apply(experiment)
