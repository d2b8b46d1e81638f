"""Lines of equal probability."""

from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.experiment.viewport import Viewport
from logitlab.learn.boundary import Lines, zero_lines_of_each
from logitlab.learn.grid import Grid
from logitlab.learn.model import Model

_OF_TWO, _OF_MORE = (0.1, 0.25, 0.5, 0.75, 0.9), (0.5, 0.75, 0.9)
_LEAST = 1e-300


class Contour(NamedTuple):
    label: int  # the class
    probability: float
    lines: Lines


def has_contours(model: Model, viewport: Viewport) -> bool:
    """Probabilities that jump, as from band to band or from vote to vote, have none."""
    if len(viewport.axes) < 2 or not (model.is_smooth and viewport.cut.is_flat):
        return False
    return model.probabilities(viewport.cut.origin[None]) is not None


def contours_of(model: Model, grid: Grid) -> list[Contour]:
    """Of two classes, the second's. They are traced in log odds, which are straight where the model is."""
    classes = model.trained_classes.tolist()
    wanted = (
        [(classes[1], p) for p in _OF_TWO]
        if len(classes) == 2
        else [(k, p) for k in classes for p in _OF_MORE]
    )

    def above(places: Floats) -> Floats:
        found = model.probabilities(places)
        assert found is not None
        others = found @ (1 - np.eye(model.class_count))  # 1 − p would lose its digits
        log_odds = np.log(found + _LEAST) - np.log(others + _LEAST)
        return np.array([log_odds[:, k] - np.log(p / (1 - p)) for k, p in wanted])

    traced = zip(wanted, zero_lines_of_each(above, grid), strict=True)
    return [Contour(k, p, lines) for (k, p), lines in traced if lines]
