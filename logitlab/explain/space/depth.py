"""Which surface each pixel shows, how near it is there, and how it is lit.

A column of pixels looks along one straight line across the floor. The heights along that line give the
pixels that a surface covers, so there are no triangles to sort, and surfaces cross just where they should.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import cos, radians, sin

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.explain.space.camera import Lens

SLACK = 1e-4  # by which a height may pass the box's floor or top, and still be inside
_SAMPLES = 150  # along each line across the floor
_LAMP = np.array([-0.4, -0.62, 0.675])  # right, down and towards the eye: it goes round with the camera
_AROUND = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])


@dataclass(frozen=True, eq=False)
class Relief:
    """A surface over the whole floor. It is cut off where it leaves the box."""

    heights: Floats  # (away, across), as shares of the box's height, from edge to edge
    lowest: float = -SLACK  # below this it is cut off too

    @cached_property
    def slopes(self) -> Floats:
        """Across and away. They are smoothed, or a cliff would be lit as the grid's staircase."""
        heights = np.pad(self.heights, 3, mode="reflect", reflect_type="odd")
        for _ in range(2):
            heights = (heights[:-2] + heights[1:-1] + heights[2:]) / 3
            heights = (heights[:, :-2] + heights[:, 1:-1] + heights[:, 2:]) / 3
        rises = heights[1:-1, 2:] - heights[1:-1, :-2], heights[2:, 1:-1] - heights[:-2, 1:-1]
        return np.array(rises) * ((len(self.heights) - 1) / 2)


class Between:
    """Reads square grids of one size at places between their nodes."""

    def __init__(self, x: Floats, y: Floats, side: int, layer: Ints | int = 0) -> None:
        """`layer` says which of a stack of grids each place reads."""
        x, y = (each.clip(0, 1 - 1e-6) * (side - 1) for each in (x, y))
        column, row = np.floor(x), np.floor(y)
        self._x, self._y, self._side = x - column, y - row, side
        self._at = (row * side + column).astype(np.intp) + layer * side**2

    def __call__(self, grid: Floats) -> Floats:
        flat, side = grid.ravel(), self._side
        near, right, far, both = (flat[skip:].take(self._at) for skip in (0, 1, side, side + 1))
        near += (right - near) * self._x
        far += (both - far) * self._x
        values: Floats = near + (far - near) * self._y
        return values


class DepthMap:
    """`pixels` are the flat indices of those that show a surface, and the other arrays are about them."""

    def __init__(self, reliefs: Sequence[Relief], lens: Lens, width: int, height: int) -> None:
        self.lens, self.shape = lens, (height, width)
        self._nearness = np.full(height * width, -np.inf, np.float32)
        self._faces = np.zeros(height * width, np.uint8)  # twice the surface, and one more for its underside
        columns, x, y = self._lines_of_sight()
        read = Between(x, y, len(reliefs[0].heights))
        matrix = lens.matrix.astype(np.float32)
        # The row and the nearness of the floor itself. A height adds to each in proportion.
        rows, nearness = (a * (x - 0.5) + b * (y - 0.5) - c / 2 for a, b, c in matrix[1:])
        rows += lens.centre[1] - 0.5
        for index, relief in enumerate(reliefs):
            checkpoint()
            z = read(relief.heights.astype(np.float32))
            self._cover(index, relief, columns, rows + matrix[1, 2] * z, nearness + matrix[2, 2] * z, z)
        checkpoint()
        self.pixels = np.flatnonzero(self._nearness > -np.inf)
        faces = self._faces[self.pixels].astype(np.intp)
        self.owners, row = faces >> 1, self.pixels // width
        seen = np.array([self.pixels - row * width, row, self._nearness[self.pixels]], np.float32)
        seen[:2] -= np.array(lens.centre, np.float32)[:, None] - 0.5
        x, y, self.heights = np.linalg.inv(matrix) @ seen + 0.5
        lights = np.array([self._lights(relief) for relief in reliefs], np.float32)
        self.lights = Between(x, y, lights.shape[-1], faces)(lights)  # 1 or more in full light

    def hides(self, seen: Floats, tolerance: float) -> Bools:
        """Whether a surface is in front all round each, within so many pixels. So it hides nothing on it."""
        height, width = self.shape
        hidden = np.ones(len(seen), bool)
        for across, down in _AROUND * tolerance:
            x, y = (seen[:, 0] + across).clip(0, width - 1), (seen[:, 1] + down).clip(0, height - 1)
            hidden &= self._nearness[y.astype(int) * width + x.astype(int)] > seen[:, 2] + tolerance
        return hidden

    def _lines_of_sight(self) -> tuple[Ints, Floats, Floats]:
        """The columns that cross the floor, and (columns, samples) places on it, from far to near."""
        lens, turn = self.lens, radians(self.lens.camera.turn)
        right, away = np.array([(cos(turn), sin(turn)), (-sin(turn), cos(turn))]) / lens.sides[:2]
        starts = np.outer((np.arange(self.shape[1]) + 0.5 - lens.centre[0]) / lens.scale, right)
        ends = (np.array([-0.5, 0.5])[:, None, None] - starts) / np.where(np.abs(away) < 1e-9, 1e-9, away)
        near, far = ends.min(axis=0).max(axis=1), ends.max(axis=0).min(axis=1)
        columns = np.flatnonzero(near < far)
        first, last = (starts[columns] + np.outer(end[columns], away) + 0.5 for end in (far, near))
        shares = np.linspace(0, 1, _SAMPLES, dtype=np.float32)
        x, y = first.T.astype(np.float32)[..., None] + (last - first).T.astype(np.float32)[..., None] * shares
        return columns, x, y

    def _cover(
        self, index: int, relief: Relief, columns: Ints, rows: Floats, near: Floats, z: Floats
    ) -> None:
        """Each stretch from one sample to the next covers the pixels between their rows."""
        edges = np.ceil(rows).clip(0, self.shape[0])
        counts = np.zeros(rows.shape, np.intp)
        counts[:, :-1] = np.abs(np.diff(edges)) * (np.maximum(z[:, 1:], z[:, :-1]) >= relief.lowest)
        at = np.flatnonzero(counts)
        counts, edges, rows = counts.ravel()[at], edges.ravel(), rows.ravel()
        top, drop = np.minimum(edges[at], edges[at + 1]), rows[at + 1] - rows[at]
        stretch = np.repeat(np.arange(len(at)), counts)
        down = np.arange(len(stretch)) - (np.cumsum(counts) - counts)[stretch]
        shares = ((top - rows[at])[stretch] + down.astype(np.float32)) / drop[stretch]
        z, near = (
            each[at][stretch] + (each[at + 1] - each[at])[stretch] * shares
            for each in (z.ravel(), near.ravel())
        )
        pixels = (top.astype(np.intp) * self.shape[1] + columns[at // _SAMPLES])[stretch]
        pixels += down * self.shape[1]
        kept = (z >= relief.lowest) & (z <= 1 + SLACK) & (near > self._nearness[pixels])
        # Of several values for one pixel numpy keeps the last, which is the nearest.
        self._nearness[pixels[kept]] = near[kept]
        self._faces[pixels[kept]] = (2 * index + (drop < 0)).astype(np.uint8)[stretch[kept]]

    def _lights(self, relief: Relief) -> tuple[Floats, Floats]:
        """At each node, on the upper side and on the underside."""
        lamp, sides = _LAMP @ self.lens.camera.frame, self.lens.sides
        across, away = (slope * (sides[2] / side) for slope, side in zip(relief.slopes, sides, strict=False))
        facing = (lamp[2] - lamp[0] * across - lamp[1] * away) / np.sqrt(1 + across**2 + away**2)
        return (1 + facing) / 1.9, (1 - facing) / 2.2
