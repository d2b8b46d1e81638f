"""Which plane of the data the canvas shows."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.dataset import Dataset
from logitlab.learn.grid import Grid
from logitlab.limits import MAX_MAGNITUDE

_MARGIN = 0.09  # of each range
_BLANK_RANGE = (-3.0, 3.0)
LANE_HEIGHT = 0.07


class Bounds(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @property
    def drawable(self) -> bool:
        """Whether floating point can still tell one pixel from the next."""
        return all(
            1e-12 * max(abs(low), abs(high)) + 1e-150 < high - low < 100 * MAX_MAGNITUDE
            for low, high in (self[:2], self[2:])
        )


@dataclass(frozen=True)
class Viewport:
    axes: tuple[int, ...]  # the features across and up. With one feature, up is the probability
    held: tuple[float, ...]  # for each feature, its value in a slice that does not show it
    bounds: Bounds
    ring_mistakes: bool = False
    show_disagreement: bool = False  # between compared models
    show_truth: bool = False  # the generator's own boundary, where it is known

    @classmethod
    def of(cls, data: Dataset) -> Self:
        """The first two features, with the others at their means."""
        axes = (0, 1)[: len(data.features)]
        held = data.points.mean(axis=0) if len(data) else np.zeros(len(data.features))
        return cls(axes, tuple(held.tolist()), home(data, axes))

    def for_data(self, data: Dataset) -> Self:
        """Fitted to other data, with the same switches."""
        fresh = self.of(data)
        return replace(self, axes=fresh.axes, held=fresh.held, bounds=fresh.bounds)

    def grid(self, width: int, height: int) -> Grid:
        """The centres of the pixels, from the top left."""
        left, right, bottom, top = self.bounds
        xs = left + (np.arange(width) + 0.5) * ((right - left) / width)
        ys = top - (np.arange(height) + 0.5) * ((top - bottom) / height)
        return Grid(xs, ys if len(self.axes) > 1 else np.zeros(1), self.axes, self.held)

    def positions(self, data: Dataset) -> Floats:
        """(rows, 2): where each point is drawn."""
        if len(self.axes) > 1:
            return data.points[:, self.axes]
        return np.column_stack([data.points[:, 0], lanes(len(data.classes))[data.labels]])

    def places(self, positions: Floats) -> Floats:
        """The full feature vectors at these positions on the canvas."""
        return self.grid(1, 1).places(positions[:, 0], positions[:, 1])


def lanes(class_count: int) -> Floats:
    """With one feature, each class's height: two stand at their labels 0 and 1, more below the curves."""
    return np.array([0.0, 1.0]) if class_count == 2 else -LANE_HEIGHT * np.arange(1, class_count + 1)


def home(data: Dataset, axes: tuple[int, ...]) -> Bounds:
    """The bounds that show all the points."""
    ranges = [padded_range(data.points[:, axis]) for axis in axes]
    if len(axes) == 1:
        ranges.append((min(float(lanes(len(data.classes)).min()), 0) - 0.08, 1.08))
    return Bounds(*ranges[0], *ranges[1])


def padded_range(values: Floats) -> tuple[float, float]:
    if not len(values):
        return _BLANK_RANGE
    low, high = float(values.min()), float(values.max())
    margin = _MARGIN * (high - low) or max(abs(low) / 10, 1)
    margin = max(margin, 1e-11 * abs(low), 1e-140)
    return low - margin, high + margin
