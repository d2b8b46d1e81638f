"""With few rows, or with high powers that are much alike, the loss curves in only a few directions.

In all the others only L2 does, and the Hessian needs no room for them.
"""

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.objective import Objective
from logitlab.learn.shortcut.rough_hessian import probes, sample

_AT_A_TIME, _MOST, _MOST_SHARE = 32, 128, 0.6  # directions; the share is of the terms
_SAMPLED_ROWS = 600
_LEFT_OUT, _NEGLIGIBLE = 3, 0.3  # curvatures, as multiples of L2's


def curved_directions(objective: Objective) -> Floats | None:
    """(terms, few), orthonormal, with the intercept first. None if there are many."""
    most = int(_MOST_SHARE * objective.term_count)
    if most < _AT_A_TIME or not objective.has_l2:
        return None
    directions = _widest(objective, min(most, _MOST))
    if directions is None and len(objective.X) <= most:
        directions = np.linalg.qr(objective.X.T[1:])[0]
    if directions is None:
        return None
    basis = np.zeros(np.add(directions.shape, 1))
    basis[0, 0], basis[1:, 1:] = 1, directions
    return basis


def _widest(objective: Objective, most: int) -> Floats | None:
    """The Hessian turns random vectors towards them. QR tells how much each adds to those before it."""
    columns, curvatures = objective.X.T[1:], objective.shares / 4
    if len(curvatures) > 2 * _SAMPLED_ROWS:
        rows, chances = sample(curvatures * objective.row_sizes, max(_SAMPLED_ROWS, len(curvatures) / 16))
        columns, curvatures = columns.take(rows, axis=1), curvatures[rows] / chances
    turned = []
    for count in range(_AT_A_TIME, most + 1, _AT_A_TIME):
        checkpoint()
        turned.append(
            (probes(_MOST, len(columns))[count - _AT_A_TIME : count] @ columns * curvatures) @ columns.T
        )
        directions, triangle = np.linalg.qr(np.vstack(turned).T)
        added = np.abs(triangle.diagonal()) / objective.l2[-1]
        if added[-4:].mean() < _LEFT_OUT:
            return directions[:, : np.count_nonzero(added > _NEGLIGIBLE) + 1]
    return None
