"""Which plane of the data the canvas shows."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.dataset import Dataset
from logitlab.learn.grid import Grid
from logitlab.learn.plane import Plane, slice_plane
from logitlab.limits import MAX_MAGNITUDE
from logitlab.predictors import Predictors

_MARGIN = 0.09  # of each range
_BLANK_RANGE = (-3.0, 3.0)
LANE_HEIGHT = 0.07
_STRIPS = 0.6  # of a level's band, within which each class has a line of its own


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


PLANE_HOME = Bounds(-1.18, 1.18, -1.18, 1.18)  # on the model's plane, the points lie within ±1


@dataclass(frozen=True)
class Viewport:
    axes: tuple[int, ...]  # the predictors across and up. With only one, up is the probability
    held: tuple[float, ...]  # for each predictor, its value in a slice that does not show it
    bounds: Bounds
    ring_mistakes: bool = False
    show_disagreement: bool = False  # between compared models
    show_truth: bool = False  # the generator's own boundary, where it is known
    equal_scales: bool = False  # then a canvas shows more than the bounds, across or up
    on_plane: bool = False  # whether more than two predictors are seen on the model's plane, or in a slice
    show_weights: bool = False  # as a vector
    show_contours: bool = False
    show_band: bool = True  # with one feature, the curve's 95% interval
    show_target: bool = True  # during a descent, the best fit
    plane: Plane | None = None  # that plane, or one on the way. It comes from the fit, and is never stored
    predictors: Predictors | None = None  # the data's. None stands for numbers

    @classmethod
    def of(cls, data: Dataset, equal_scales: bool = False) -> Self:
        """More than two predictors are seen on the model's plane. A slice holds the others at their means."""
        axes, on_plane = (0, 1)[: len(data.predictors)], len(data.predictors) > 2
        means = np.average(data.values, 0, data.cases) if len(data) else np.zeros(len(data.predictors))
        held = (
            each.reference if each.levels else mean for each, mean in zip(data.predictors, means, strict=True)
        )
        bounds = PLANE_HOME if on_plane else home(data, axes)
        return cls(
            axes,
            tuple(map(float, held)),
            bounds,
            equal_scales=equal_scales,
            on_plane=on_plane,
            predictors=data.predictors,
        )

    def for_data(self, data: Dataset) -> Self:
        """Fitted to other data, with the same switches."""
        fresh = self.of(data)
        return replace(
            self,
            axes=fresh.axes,
            held=fresh.held,
            bounds=fresh.bounds,
            on_plane=fresh.on_plane,
            predictors=data.predictors,
        )

    def at_home(self, data: Dataset) -> Self:
        return replace(self, bounds=PLANE_HOME if self.on_plane else home(data, self.axes))

    @property
    def cut(self) -> Plane:
        """The plane or the slice, whichever is shown."""
        return self.plane or slice_plane(self.axes, self.held, self.predictors)

    @property
    def projection(self) -> object:
        """Viewports that agree in this draw each point at the same position."""
        return self.plane or self.axes

    @property
    def locks_aspect(self) -> bool:
        return self.equal_scales and len(self.axes) > 1 and not self.plane and self.cut.is_flat

    def filling(self, width: float, height: float) -> Self:
        """With the bounds that a canvas of this size shows."""
        if not self.locks_aspect:
            return self
        left, right, bottom, top = self.bounds
        unit = max((right - left) / width, (top - bottom) / height)
        across, up = (unit * width - right + left) / 2, (unit * height - top + bottom) / 2
        return replace(self, bounds=Bounds(left - across, right + across, bottom - up, top + up))

    def keeping(self, positions: Floats, shown: Bounds) -> Self:
        """With bounds that hold these positions on a canvas of any shape.

        They grow about their middle, and only into what is `shown` beside them, so the picture stands still.
        """
        if not self.locks_aspect:
            return self
        ends: list[float] = []
        for values, (low, high), (first, last) in zip(
            positions.T.tolist(), (self.bounds[:2], self.bounds[2:]), (shown[:2], shown[2:]), strict=True
        ):
            middle = (low + high) / 2
            half = min((1 + _MARGIN) * max(abs(each - middle) for each in values), 0.499 * (last - first))
            ends += min(low, middle - half), max(high, middle + half)
        return replace(self, bounds=Bounds(*ends))

    def grid(self, width: int, height: int) -> Grid:
        """The centres of the pixels, from the top left."""
        left, right, bottom, top = self.bounds
        xs = left + (np.arange(width) + 0.5) * ((right - left) / width)
        ys = top - (np.arange(height) + 0.5) * ((top - bottom) / height)
        return Grid(xs, ys if len(self.axes) > 1 else np.zeros(1), self.cut)

    def positions(self, data: Dataset) -> Floats:
        """(rows, 2): where each point is drawn."""
        if self.plane:
            return self.plane.positions(data.points)
        if len(self.axes) == 1:
            return np.column_stack([data.values[:, 0], lanes(len(data.classes))[data.labels]])
        banded = [at for at, axis in enumerate(self.axes) if data.predictors[axis].levels]
        if self.axes == (0, 1) and not banded:  # as a rule; and each frame asks, so it is worth not copying
            return data.values[:, :2]
        positions = data.values[:, self.axes]
        if len(banded) == 1:  # or one class would hide another
            positions[:, banded[0]] += _STRIPS * ((data.labels + 0.5) / len(data.classes) - 0.5)
        return positions

    def places(self, positions: Floats) -> Floats:
        """The full feature vectors at these positions on the canvas."""
        return self.cut.places(positions[:, 0], positions[:, 1])


def lanes(class_count: int) -> Floats:
    """With one feature, each class's height: two stand at their labels 0 and 1, more below the curves."""
    return np.array([0.0, 1.0]) if class_count == 2 else -LANE_HEIGHT * np.arange(1, class_count + 1)


def home(data: Dataset, axes: tuple[int, ...]) -> Bounds:
    """The bounds that show all the points."""
    ranges = [whole_range(data, axis) for axis in axes]
    if len(axes) == 1:
        ranges.append((min(float(lanes(len(data.classes)).min()), 0) - 0.08, 1.08))
    return Bounds(*ranges[0], *ranges[1])


def whole_range(data: Dataset, predictor: int) -> tuple[float, float]:
    levels = data.predictors[predictor].levels
    return (-0.5, len(levels) - 0.5) if levels else padded_range(data.values[:, predictor])


def padded_range(values: Floats) -> tuple[float, float]:
    if not len(values):
        return _BLANK_RANGE
    low, high = float(values.min()), float(values.max())
    margin = _MARGIN * (high - low) or max(abs(low) / 10, 1)
    margin = max(margin, 1e-11 * abs(low), 1e-140)
    return low - margin, high + margin
