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
    real = sizes[sizes > _ROUNDING * sizes.max(initial=0)]
    free = directions[len(real) :]
    if held.all() or not len(free):
        return False
    # A direction that is nearly free, as an outlier makes one, leaks into the free ones through rounding.
    noise = max(1000 * _ROUNDING, 1e-14 * real[0] / real[-1] if len(real) else 0)
    row_sizes = np.linalg.norm(objective.X, axis=1)
    changes = objective.margins(free @ w @ free) / row_sizes / (np.linalg.norm(w) or 1)
    if changes.min() >= -_ROUNDING and changes.max() > noise:
        return True
    if len(free) * held.size > _MOST_SEARCHED_ENTRIES:
        return False
    effects = np.column_stack([(objective.margins(direction) / row_sizes)[~held] for direction in free])
    return _can_only_raise(effects[np.linalg.norm(effects, axis=1) > noise])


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
    return length > 1e-6 and bool((effects @ nearest).min() >= -100 * _ROUNDING * length)
