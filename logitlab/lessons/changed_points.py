"""How far a student's points are from those that were given."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.experiment.document import Experiment


def points_changed(one: Experiment, other: Experiment, *, with_split: bool = False) -> int:
    """How many were moved, relabelled, added or removed. `with_split`, also sent to or from the test set."""
    if one.data.points.shape[1] != other.data.points.shape[1]:
        return max(len(one.data), len(other.data))
    old, new = _rows(one, with_split), _rows(other, with_split)
    shared = min(len(old), len(new))
    in_place = np.flatnonzero((old[:shared] == new[:shared]).all(axis=1))  # so that few are left to sort
    old, new = np.delete(old, in_place, axis=0), np.delete(new, in_place, axis=0)
    kinds = np.unique(np.vstack([old, new])[:, :-1], axis=0, return_inverse=True)[1].ravel()
    gained = np.bincount(kinds, np.append(-old[:, -1], new[:, -1]))
    if one.data.cases is not None:  # a point that stands for many cases is still one point
        gained = np.sign(gained)
    return int(max(gained[gained > 0].sum(), -gained[gained < 0].sum()))


def _rows(experiment: Experiment, with_split: bool) -> Floats:
    data = experiment.data
    cases = np.ones(len(data)) if data.cases is None else data.cases
    return np.column_stack([data.points, data.labels, experiment.split.is_test & with_split, cases])
