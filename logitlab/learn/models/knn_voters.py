"""kNN's training rows as its fast map needs them."""

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.grid import Grid
from logitlab.learn.knn_map import Voters
from logitlab.learn.models.scikit import FeatureScaler


def seen_from(
    grid: Grid, scaled: FeatureScaler, points: Floats, labels: Ints
) -> tuple[Voters, Floats, Floats]:
    """The scaled training rows and the grid's xs and ys, all in the units of distance.

    On askew axes every squared distance gains the same term in x·y, which changes no order.
    """
    plane = grid.plane
    centre, steps = plane.position_of(scaled.mean), plane.directions / scaled.scale
    lengths = np.hypot.reduce(steps, axis=1)
    units = steps / np.where(lengths > 0, lengths, 1)[:, None]  # with one feature, y stays at 0
    offsets = points - scaled(plane.places(centre[:1], centre[1:]))
    x, y = np.einsum("ij,kj->ki", offsets, units)
    offsets -= np.outer(x, units[0]) + np.outer(y, units[1])
    off_plane = np.einsum("ij,ij->i", offsets, offsets) - 2 * (units[0] @ units[1]) * x * y
    xs, ys = (grid.xs - centre[0]) * lengths[0], (grid.ys - centre[1]) * lengths[1]
    return Voters(x, y, off_plane, labels), xs, ys
