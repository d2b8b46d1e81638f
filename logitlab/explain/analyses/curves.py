"""Cross-validated scores against a model's complexity, and against the number of training points."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.errors import InputError
from logitlab.experiment.settings import SETTINGS, Settings, Sweep
from logitlab.explain.analyses.dealing import Counted, Rows, nested_samples
from logitlab.explain.analyses.study import Fold, Score, Study
from logitlab.learn.models.estimator import Fit
from logitlab.learn.terms import term_count
from logitlab.limits import MAX_MAGNITUDE
from logitlab.training.obstacles import all_rows

Metric = Literal["accuracy", "loss"]

_MOST_SWEPT_TERMS = 500  # past this, six fits of each degree take minutes
_SIZES = 12


class Point(NamedTuple):
    """The scores at one value: a fold's model on its own rows, and on those that it held out."""

    value: float
    train: Sequence[Score]
    held_out: Sequence[Score]
    test: Score | None  # of the model that is fitted to all training rows
    separable: bool


def values_of(scores: Sequence[Score], metric: Metric) -> Floats:
    """A missing loss is NaN. A far point can make a loss so large that its square would overflow."""
    return np.array([getattr(score, metric) for score in scores], dtype=float).clip(max=MAX_MAGNITUDE)


def sweepable(settings: Settings) -> tuple[str, ...]:
    """The settings that govern this model's complexity. There may be none."""
    return tuple(name for name, setting in SETTINGS.items() if setting.sweep and settings.uses(name))


def _sweep(field: str) -> Sweep:
    sweep = SETTINGS[field].sweep
    assert sweep is not None
    return sweep


def sweep_values(study: Study, field: str) -> Sequence[float]:
    """In rising order, without those that the model refuses or that a fold has too few rows for."""
    values, rows, classes = _sweep(field).values, study.smallest_fold, study.trained_class_count
    if field == "degree":
        terms = partial(term_count, study.data.predictors)
        values = [d for d in values if d <= 2 or terms(int(d)) <= _MOST_SWEPT_TERMS]
        # Categories have no powers, so with nothing else the terms run out.
        values = [d for d in values if d == 1 or terms(int(d)) > terms(int(d) - 1)]

    def is_usable(value: float) -> bool:
        estimator = study.at(field, value).settings.estimator
        return estimator.fewest_rows(classes) <= rows and not estimator.refusal(all_rows(study.data))

    return list(filter(is_usable, values))


def _point(value: float, study: Study, folds: list[Fold], fits: list[Fit], test: Score | None) -> Point:
    train = [study.training_score(fit, fold.train) for fit, fold in zip(fits, folds, strict=True)]
    held_out = [study.score(fit.model, fold.held_out) for fit, fold in zip(fits, folds, strict=True)]
    return Point(value, train, held_out, test, any(fit.separable for fit in fits))


def complexity_curve(study: Study, field: str) -> Iterator[Point]:
    """Raises InputError if a fold's rows allow no such model."""
    folds, split = study.folds(), study.split
    earlier: Sequence[Fit | None] = [None] * len(folds)
    whole = None
    for value in sweep_values(study, field):
        here, test = study.at(field, value), None
        earlier = fits = [here.fit(fold.train, fit) for fold, fit in zip(folds, earlier, strict=True)]
        if len(split.test):
            whole = here.fit(split.train, whole)
            test = study.score(whole.model, split.test)
        yield _point(value, study, folds, fits, test)


def best_point(points: Sequence[Point], field: str, metric: Metric) -> Point:
    """The best on the held-out folds, and of equals the simplest. Separable folds are a last resort."""

    def badness(point: Point) -> tuple[bool, float, float]:
        mean = round(float(values_of(point.held_out, metric).mean()), 12)
        complexity = point.value if _sweep(field).rising_is_freer else -point.value
        return point.separable, mean if metric == "loss" else -mean, complexity

    return min(points, key=badness)


def learning_folds(study: Study) -> list[Fold]:
    """The training rows are shuffled so that any first few hold the classes in proportion."""
    random, folds = np.random.default_rng(0), []
    for train, held_out in study.folds():
        if isinstance(train, Counted):  # cases have no order: `_samples` deals them
            folds.append(Fold(train, held_out))
            continue
        rows = random.permutation(train)
        labels, place = study.data.labels[rows], np.empty(len(rows))
        for label in np.unique(labels):
            own = labels == label
            place[own] = np.arange(own.sum()) / own.sum()
        folds.append(Fold(rows[np.argsort(place, kind="stable")], held_out))
    return folds


def learning_sizes(study: Study) -> Ints:
    """Evenly spread on a log scale, up to what every fold has. Empty if that is too few for the model."""
    most, needed = study.smallest_fold, study.settings.estimator.fewest_rows(study.trained_class_count)
    if most < needed:
        return np.zeros(0, dtype=int)
    return np.unique(np.geomspace(max(needed, min(10, most // 2)), most, _SIZES).round().astype(int))


def _samples(study: Study, rows: Rows, sizes: list[int]) -> Sequence[Rows]:
    if isinstance(rows, Counted):
        return nested_samples(rows, study.data.labels, sizes)
    return [rows[:size] for size in sizes]


def learning_curve(study: Study) -> Iterator[Point]:
    folds, sizes = learning_folds(study), learning_sizes(study).tolist()
    samples = [_samples(study, fold.train, sizes) for fold in folds]
    earlier: Sequence[Fit | None] = [None] * len(folds)
    for at, size in enumerate(sizes):
        cut = [Fold(own[at], fold.held_out) for own, fold in zip(samples, folds, strict=True)]
        with suppress(InputError):  # a few rows may allow no model, where more do
            earlier = fits = [study.fit(fold.train, fit) for fold, fit in zip(cut, earlier, strict=True)]
            yield _point(size, study, cut, fits, None)
