"""The same model fitted again and again to other samples, to show how much it owes to chance."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Ints
from logitlab.cancel import checkpoint
from logitlab.data.source import Source
from logitlab.data.split import Split
from logitlab.errors import InputError
from logitlab.experiment.viewport import Viewport
from logitlab.explain.analyses.study import Fit, Study
from logitlab.explain.analyses.truth import FRESH_ROWS, fresh_draw, fresh_points, why_no_fresh_points
from logitlab.explain.picture import boundary_of, shares
from logitlab.learn.boundary import Lines, shading_boundary, simplified
from logitlab.learn.logistic import LogisticModel
from logitlab.training.run import Model

DRAWS = 30
_MOST_ATTEMPTS = 20 * DRAWS  # a small sample can miss a class


class Draw(NamedTuple):
    fit: Fit
    train_accuracy: float
    unseen_accuracy: float | None  # on fresh points, or on those that the sample left out, if it left any
    predictions: Ints  # at the same places for every draw


def _fresh_samples(study: Study, source: Source) -> Iterator[tuple[Study, Ints]]:
    for attempt in range(1, _MOST_ATTEMPTS):
        with suppress(InputError):
            data = fresh_draw(source, attempt)
            yield replace(study, data=data), Split.draw(len(data), study.split.share, study.split.seed).train


def _bootstrap_samples(study: Study) -> Iterator[tuple[Study, Ints]]:
    random = np.random.default_rng(0)
    for _ in range(_MOST_ATTEMPTS):
        yield study, random.choice(study.split.train, len(study.split.train))


def resampled(study: Study, source: Source, first: int = 0) -> Iterator[Draw]:
    """Samples as large as the training set: fresh ones if the generator is known, else by the bootstrap."""
    if first >= DRAWS:
        return
    is_fresh = why_no_fresh_points(source) is None
    probe = fresh_points(source) if is_fresh else study.data
    asked = np.arange(0, len(probe), -(-len(probe) // FRESH_ROWS))
    samples = _fresh_samples(study, source) if is_fresh else _bootstrap_samples(study)
    fit = None
    for sample, rows in islice(filter(_has_two_classes, samples), first, DRAWS):
        fit = sample.fit(rows, fit)
        predictions = fit.model.predict(probe.points[asked]).astype(np.int8)
        right = predictions == probe.labels[asked]
        unseen = right if is_fresh else right[~np.isin(asked, rows)]
        train = fit.scores(sample.data, rows)[0].accuracy
        yield Draw(fit, train, float(unseen.mean()) if len(unseen) else None, predictions)


def _has_two_classes(sample: tuple[Study, Ints]) -> bool:
    checkpoint()
    study, rows = sample
    return len(np.unique(study.data.labels[rows])) > 1


def disagreement_rate(draws: Sequence[Draw]) -> float | None:
    """The chance that two of the fits give a point different classes."""
    if len(draws) < 2:
        return None
    predictions = np.array([draw.predictions for draw in draws])
    votes = ((predictions == label).sum(axis=0) for label in range(predictions.max() + 1))
    agreeing = sum(int((count * (count - 1)).sum()) for count in votes)
    return 1 - agreeing / (predictions.size * (len(draws) - 1))


def outline(model: Model, viewport: Viewport, size: tuple[int, int]) -> Lines:
    """In pixels of an image of that size: the boundary, or with one feature the probability curves."""
    grid = viewport.grid(*size)
    if len(viewport.axes) == 1:
        heights = (viewport.bounds.top - shares(model, grid.xs[:, None])) / (
            viewport.bounds.top - viewport.bounds.bottom
        )
        curves = heights.T[1:] if model.class_count == 2 else heights.T
        return [simplified(np.column_stack([np.arange(size[0]) + 0.5, each * size[1]])) for each in curves]
    if isinstance(model, LogisticModel):
        return boundary_of(model, viewport, size)
    return [line + 0.5 for line in shading_boundary(model.shading(grid))]
