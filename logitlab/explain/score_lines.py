"""Lines of equal score on the canvas."""

from collections.abc import Iterable

import numpy as np

from logitlab.arrays import Floats
from logitlab.experiment.viewport import Viewport
from logitlab.learn.boundary import Lines, zero_lines

_SIDE = 160  # places across the canvas, and up it
SIZE = _SIDE, _SIDE


def level_lines(field: Floats, levels: Iterable[float], viewport: Viewport) -> dict[float, Lines]:
    """Where a field over `viewport.grid(*SIZE)` has each level, as positions on the canvas."""
    left, right, bottom, top = viewport.bounds
    field, cell = np.broadcast_to(field, SIZE), np.array([right - left, bottom - top]) / SIZE
    return {
        level: [(left, top) + cell * (line + 0.5) for line in zero_lines(field - level)] for level in levels
    }
