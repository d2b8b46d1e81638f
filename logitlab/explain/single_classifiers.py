"""One-vs-rest and one-vs-one taken apart: each classifier alone, and the places where they disagree."""

from dataclasses import replace
from math import ceil, sqrt

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.explain.picture import Picture, picture_of
from logitlab.learn.multiclass import OneVsOne, Scheme
from logitlab.training.run import Run

AGREED, UNCLAIMED, CONTESTED = range(3)

_MOST_SCORES = 1_200_000  # for one map of the disputes


def picture_alone(picture: Picture, row: int, size: tuple[int, int]) -> Picture:
    """One classifier's shading and lines. Its own class is 1 there, and the other side is 0."""
    model = picture.frame.formula
    assert model is not None
    alone = model.with_one_score(model.weights[row])
    frame = replace(picture.frame, model=alone, formula=alone, step=None)
    return picture_of(picture.run, frame, picture.viewport, size, picture)


def rows_seen(run: Run, row: int) -> Ints:
    """The rows of the data that one classifier is trained on."""
    assert run.problem is not None
    return run.split.train[run.problem.rows_seen(run.problem.scheme.classifiers[row])]


def disputes(scheme: Scheme, scores: Floats) -> Ints:
    """For each place, whether one class alone claims it, or has the most votes there."""
    if isinstance(scheme, OneVsOne):
        votes = scheme.votes(scores)
        claims = votes == votes.max(axis=0)
    else:
        claims = scores > 0
    kinds = np.array([UNCLAIMED, AGREED, CONTESTED], dtype=np.uint8)
    found: Ints = kinds.take(claims.sum(axis=0, dtype=np.uint8), mode="clip")
    return found


def dispute_map(picture: Picture, size: tuple[int, int]) -> Ints:
    """(height, width). With very many classifiers, a few neighbouring pixels share an answer."""
    model, (width, height) = picture.frame.formula, size
    assert model is not None
    stride = ceil(sqrt(width * height * len(model.weights) / _MOST_SCORES))
    grid = picture.viewport.grid(ceil(width / stride), ceil(height / stride))
    coarse = disputes(model.scheme, model.scores_over(grid))
    for axis, length in enumerate((height, width)):
        coarse = coarse.take(np.arange(length) * coarse.shape[axis] // length, axis)
    return coarse


def disputed_points(picture: Picture) -> list[int]:
    """How many training cases there are of each kind of dispute."""
    problem, model = picture.run.problem, picture.frame.formula
    assert problem is not None and model is not None
    kinds = disputes(model.scheme, problem.training_scores(model.weights))
    counts: list[int] = np.bincount(kinds, problem.cases, 3).astype(np.int64).tolist()
    return counts
