"""The model's plane: the cut through many features on which each point lies on its predicted colour.

Straight-line scores differ only along the differences between the classes' weights. A point that drops onto
the plane of those differences therefore keeps its prediction, if two directions hold them all.
"""

from dataclasses import replace

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.dataset import Dataset
from logitlab.experiment.document import Experiment
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.plane import Plane
from logitlab.learn.terms import Scaling, Terms
from logitlab.training.run import Run, training_rows

_NEGLIGIBLE = 1e-9  # of a direction, beside the longest
_MOST_FOR_SPREAD = 2_000  # rows, from which the widest remaining direction is found
_FROM_CENTRE = np.zeros(2)


def model_plane(run: Run, last: Plane | None = None) -> Plane:
    """All points lie within ±1 on it. It is never the mirror image of the `last`."""
    data, rows = run.data, run.split.train
    if not len(rows):
        return last or placeholder(data)
    points, labels, class_count, cases, _ = training_rows(data, rows)
    standardized = Terms(points.shape[1], 1).expand(points)
    scaling = Scaling.standardize(standardized, cases)
    weights = run.best.model.straight_weights() if run.best else None
    if weights is None and np.ptp(labels):
        softmax = LogisticProblem(points, labels, class_count, cases)
        weights = softmax.model(softmax.best_fit().weights).straight_weights()
    mean, spreads = scaling.mean[1:], scaling.scale[1:]
    leading = [] if weights is None else _class_directions(weights * spreads)
    sample = standardized[:_MOST_FOR_SPREAD, 1:]
    basis = _completed(leading, sample)
    if last is None:  # then it is not the mirror image of the first two features' picture
        basis[1] *= -1 if np.linalg.det(basis @ (sample.T @ sample[:, :2])) < 0 else 1
    else:
        basis *= np.where((basis * last.readers * spreads).sum(axis=1) < 0, -1, 1)[:, None]
    return _holding(Plane(mean, basis / spreads, basis * spreads, spreads), data.points)


def placeholder(data: Dataset) -> Plane:
    """The first two features, until there is a fit."""
    count = len(data.features)
    along, origin = np.eye(2, count), data.points[0] if len(data) else np.zeros(count)
    return _holding(Plane(origin, along, along, np.ones(count)), data.points)


def with_plane(experiment: Experiment, run: Run | None = None) -> Experiment:
    """As the window would show it. It fits the model, unless `run` has, so it is for a worker."""
    viewport = experiment.viewport
    if not viewport.on_plane or viewport.plane:
        return experiment
    plane = model_plane(run or Run(experiment.data, experiment.split, experiment.settings))
    return replace(experiment, viewport=replace(viewport, plane=plane))


def _class_directions(weights: Floats) -> list[Floats]:
    """From the first class to the last, and on to the middle one. Of more, the two that part them most."""
    differences = weights - weights.mean(axis=0)
    differences /= np.abs(differences).max() or 1
    if len(weights) <= 3:
        return [differences[-1] - differences[0], *differences[1:-1]]
    _, sizes, directions = np.linalg.svd(differences, full_matrices=False)
    return [_signed(each) for each in directions[:2] * sizes[:2, None]]


def _completed(leading: list[Floats], standardized: Floats) -> Floats:
    """Two orthonormal rows: along those directions, and then along the points' widest remaining spread."""
    basis = np.zeros((0, standardized.shape[1]))

    def add(direction: Floats) -> None:
        nonlocal basis
        for _ in range(2):  # once leaves a nearly parallel direction askew
            direction = direction - (basis @ direction) @ basis
        if len(basis) < 2 and (length := np.linalg.norm(direction)) > _NEGLIGIBLE:
            basis = np.vstack([basis, direction / length])

    for direction in leading:
        add(direction)
    if len(basis) < 2:
        rest = standardized - standardized @ basis.T @ basis
        for direction in (
            *_widest(rest),
            *np.eye(3, basis.shape[1]),
        ):  # the last, if the points do not spread
            add(_signed(direction))
    return basis


def _widest(rows: Floats) -> Floats:
    """The two leading principal directions, from the smaller of the two matrices of products."""
    if len(rows) >= rows.shape[1]:
        return np.asarray(np.linalg.eigh(rows.T @ rows)[1].T[::-1][:2])
    return np.asarray(np.linalg.eigh(rows @ rows.T)[1].T[::-1][:2] @ rows)


def _signed(direction: Floats) -> Floats:
    """A principal direction has no sign of its own, so its largest part is made positive."""
    return np.asarray(direction * np.sign(direction[np.abs(direction).argmax()]))


def _holding(plane: Plane, points: Floats) -> Plane:
    if not len(points):
        return plane
    positions = plane.positions(points)
    low, high = positions.min(axis=0), positions.max(axis=0)
    halves = np.where(high - low > _NEGLIGIBLE, (high - low) / 2, 1)
    return plane.rescaled((low + high) / 2, 1 / halves, _FROM_CENTRE)
