"""Cross-validated scores against a model's complexity, and against the number of training points."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.experiment.settings import Settings
from logitlab.explain.analyses.study import Fit, Fold, Score, Study
from logitlab.learn.terms import term_count
from logitlab.limits import MAX_DEGREE, MAX_MAGNITUDE
from logitlab.training.obstacles import fit_obstacle

Metric = Literal["accuracy", "loss"]

_MOST_SWEPT_TERMS = 500  # past this, six fits of each degree take minutes
_KS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200)
_CS = [float(f"{digit}e{power}") for power in range(-4, 5) for digit in (1, 2, 5)][:-2]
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
    """The settings that govern this model's complexity."""
    if not settings.has_weights:
        return ("k",)
    return ("degree",) if settings.penalty == "none" else ("degree", "C")


def sweep_values(study: Study, field: str) -> Sequence[float]:
    """In rising order."""
    if field == "C":
        return _CS
    if field == "k":
        rows = len(study.split.train)
        return [k for k in _KS if k <= rows - -(-rows // study.fold_count)]
    return [
        degree
        for degree in range(1, MAX_DEGREE + 1)
        if (degree <= 2 or term_count(len(study.data.features), degree) <= _MOST_SWEPT_TERMS)
        and not fit_obstacle(study.data, study.split, study.at("degree", degree).settings)
    ]


def _point(value: float, study: Study, folds: list[Fold], fits: list[Fit], test: Score | None) -> Point:
    train, held_out = zip(
        *(fit.scores(study.data, *fold) for fit, fold in zip(fits, folds, strict=True)), strict=True
    )
    return Point(value, train, held_out, test, any(fit.separable for fit in fits))


def complexity_curve(study: Study, field: str) -> Iterator[Point]:
    folds, split = study.folds(), study.split
    earlier: Sequence[Fit | None] = [None] * len(folds)
    whole = None
    for value in sweep_values(study, field):
        here, test = study.at(field, value), None
        earlier = fits = [here.fit(fold.train, fit) for fold, fit in zip(folds, earlier, strict=True)]
        if len(split.test):
            whole = here.fit(split.train, whole)
            (test,) = whole.scores(study.data, split.test)
        yield _point(value, study, folds, fits, test)


def best_point(points: Sequence[Point], field: str, metric: Metric) -> Point:
    """The best on the held-out folds, and of equals the simplest. Separable folds are a last resort."""
    sign = 1 if metric == "loss" else -1
    return min(
        points,
        key=lambda point: (
            point.separable,
            round(sign * float(values_of(point.held_out, metric).mean()), 12),
            -point.value if field == "k" else point.value,
        ),
    )


def learning_folds(study: Study) -> list[Fold]:
    """The training rows are shuffled so that any first few hold the classes in proportion."""
    random, folds = np.random.default_rng(0), []
    for train, held_out in study.folds():
        rows = random.permutation(train)
        labels, place = study.data.labels[rows], np.empty(len(rows))
        for label in np.unique(labels):
            own = labels == label
            place[own] = np.arange(own.sum()) / own.sum()
        folds.append(Fold(rows[np.argsort(place, kind="stable")], held_out))
    return folds


def learning_sizes(study: Study) -> Ints:
    """Evenly spread on a log scale, up to what every fold has. Empty if a fold has fewer than k rows."""
    rows, settings = len(study.split.train), study.settings
    most = rows - -(-rows // study.fold_count)
    needed = max(
        int(np.count_nonzero(np.bincount(study.data.labels[study.split.train]))),
        settings.k * (not settings.has_weights),
    )
    if most < needed:
        return np.zeros(0, dtype=int)
    sizes: Ints = np.unique(np.geomspace(max(needed, min(10, most // 2)), most, _SIZES).round().astype(int))
    return sizes


def learning_curve(study: Study) -> Iterator[Point]:
    folds = learning_folds(study)
    earlier: Sequence[Fit | None] = [None] * len(folds)
    for size in learning_sizes(study).tolist():
        cut = [Fold(fold.train[:size], fold.held_out) for fold in folds]
        earlier = fits = [study.fit(fold.train, fit) for fold, fit in zip(cut, earlier, strict=True)]
        yield _point(size, study, cut, fits, None)
