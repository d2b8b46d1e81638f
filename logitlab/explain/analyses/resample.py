"""The same model fitted again and again to other samples, to show how much it owes to chance."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.data.dataset import Dataset
from logitlab.data.source import Source
from logitlab.data.split import Split
from logitlab.errors import InputError
from logitlab.experiment.viewport import Viewport
from logitlab.explain.analyses.dealing import Counted, Rows, bootstrap
from logitlab.explain.analyses.study import Study
from logitlab.explain.analyses.truth import FRESH_ROWS, fresh_draw, fresh_points, why_no_fresh_points
from logitlab.explain.picture import Pixels, boundary_of, curves_of
from logitlab.learn.boundary import Lines
from logitlab.learn.model import Model

DRAWS = 30
_MOST_ATTEMPTS = 20 * DRAWS  # a small sample can miss a class
_MOST_REFUSALS = 20


class Draw(NamedTuple):
    model: Model
    separable: bool
    train_accuracy: float
    unseen_accuracy: float | None  # on fresh points, or on those that the sample left out, if it left any
    predictions: Ints  # at the same places for every draw
    cases: Ints | None = None  # at each of those places


def _samples(study: Study, source: Source, series: int = 0) -> Iterator[tuple[Study, Rows]]:
    """Each has two classes or more. Another series holds other samples."""
    random, sample, split = np.random.default_rng(series), study, study.split
    for attempt in range(1, _MOST_ATTEMPTS):
        checkpoint()
        with suppress(InputError):
            rows: Rows
            if counted := study.counted:
                rows = bootstrap(counted, random)
            elif why_no_fresh_points(source):
                rows = random.choice(split.train, len(split.train))
            else:
                sample = replace(study, data=fresh_draw(source, series * _MOST_ATTEMPTS + attempt))
                rows = Split.draw(len(sample.data), split.share, split.seed).train
            if np.ptp(sample.data.labels[rows.rows if isinstance(rows, Counted) else rows]):
                yield sample, rows


def resampled(study: Study, source: Source, first: int = 0) -> Iterator[Draw]:
    """Samples as large as the training set: fresh ones if the generator is known, else by the bootstrap."""
    if first >= DRAWS:
        return
    is_fresh = why_no_fresh_points(source) is None and study.data.cases is None
    probe = fresh_points(source) if is_fresh else study.data
    asked = np.arange(0, len(probe), -(-len(probe) // FRESH_ROWS))
    fit = None
    for draw, usual in enumerate(islice(_samples(study, source), first, DRAWS), first):
        # A refused sample gives way to one from this draw's own series, so `first` changes no draw.
        for sample, rows in chain([usual], islice(_samples(study, source, draw + 1), _MOST_REFUSALS)):
            try:
                fit = sample.fit(rows, fit)
            except InputError:
                continue
            predictions = fit.model.predict(probe.points[asked]).astype(np.int8)
            right = predictions == probe.labels[asked]
            unseen = np.ones(len(asked)) if is_fresh else _left_out(probe, rows)[asked]
            train = sample.training_score(fit, rows).accuracy
            unseen_accuracy = float(np.average(right, weights=unseen)) if unseen.any() else None
            yield Draw(fit.model, fit.separable, train, unseen_accuracy, predictions, probe.cases_of(asked))
            break


def _left_out(data: Dataset, sample: Rows) -> Floats:
    """How many of each row's cases the sample lacks. They are all alike, so this is the number to expect."""
    if not isinstance(sample, Counted):
        return np.asarray(1.0 * (np.bincount(sample, minlength=len(data)) == 0))
    assert data.cases is not None
    return np.asarray(data.cases * (1 - 1 / data.cases) ** np.bincount(*sample, len(data)))


def disagreement_rate(draws: Sequence[Draw]) -> float | None:
    """The chance that two of the fits give a case different classes."""
    if len(draws) < 2:
        return None
    predictions = np.array([draw.predictions for draw in draws])
    votes = ((predictions == label).sum(axis=0) for label in range(predictions.max() + 1))
    agreeing = np.average(np.sum([count * (count - 1) for count in votes], axis=0), weights=draws[0].cases)
    return max(1 - float(agreeing) / (len(draws) * (len(draws) - 1)), 0)


def outline(model: Model, viewport: Viewport, size: Pixels) -> Lines:
    """In the data's units: with one feature the model's curves, if it has any, and otherwise its boundary."""
    return list(curves_of(model, viewport, size).values()) or boundary_of(model, viewport, size)
