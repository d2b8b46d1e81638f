"""Proof that the loss without a penalty has no minimum.

It has none exactly when some direction raises a margin and lowers none: along it the loss falls for ever.
"""

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.learn.objective import Objective

_NEGLIGIBLE_LOSS = 1e-7
_ROUNDING = 1e-11  # relative to the size of a row and of a direction
_MOST_SEARCHED_ENTRIES = 2_000_000


def proves_separation(objective: Objective, w: Floats) -> bool:
    """Looks for that direction near weights that are almost as good as any.

    The margins that still add to the loss there cannot be among those that grow for ever, so only
    directions that hold them still are tried. Mostly, what is left of w is the one.
    """
    held = objective.margins(w) < np.log(objective.shares / _NEGLIGIBLE_LOSS)
    root = objective.margin_root(held)
    _, sizes, directions = np.linalg.svd(root, full_matrices=len(root) < objective.size)
    free = directions[np.count_nonzero(sizes > _ROUNDING * sizes.max(initial=0)) :]
    if held.all() or not len(free):
        return False
    row_sizes = np.linalg.norm(objective.X, axis=1)
    if _only_raises(objective.margins(free @ w @ free) / row_sizes, float(np.linalg.norm(w))):
        return True
    if len(free) * held.size > _MOST_SEARCHED_ENTRIES:
        return False
    effects = np.column_stack([(objective.margins(direction) / row_sizes)[~held] for direction in free])
    return _can_only_raise(effects[np.linalg.norm(effects, axis=1) > 1000 * _ROUNDING])


def _only_raises(changes: Floats, length: float) -> bool:
    return bool(changes.min() >= -_ROUNDING * length and changes.max() > 1000 * _ROUNDING * length)


def _can_only_raise(effects: Floats) -> bool:
    """Whether some v has effects·v ≥ 0 and not all 0. If so, the one nearest to the rows' sum does."""
    if not len(effects):
        return False
    from scipy.optimize import nnls

    checkpoint()
    effects = effects / np.linalg.norm(effects, axis=1, keepdims=True)
    total = effects.sum(axis=0)
    try:
        nearest = total + effects.T @ nnls(effects.T, -total)[0]
    except RuntimeError:  # it gave up, which proves nothing
        return False
    length = float(np.linalg.norm(nearest))
    return length > 1e-6 and _only_raises(effects @ nearest, 100 * length)
