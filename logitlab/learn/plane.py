"""A flat cut through the space of features, and how points are seen on it."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from logitlab.arrays import Floats, Ints, frozen
from logitlab.cancel import chunks
from logitlab.predictors import Predictors

_VALUES_A_CHUNK = 1_000_000


@dataclass(frozen=True, eq=False)
class Plane:
    """position = (point − origin) · readersᵀ, and place = origin + position · directions."""

    origin: Floats  # (features,)
    readers: Floats  # (2, features)
    directions: Floats  # (2, features)
    spreads: Floats  # each feature's unit, in which points drop onto the plane at a right angle
    _last: list[tuple[Floats, Floats]] = field(default_factory=list, init=False, repr=False)
    is_flat = True

    @classmethod
    def seen_by(cls, readers: Floats, origin: Floats, spreads: Floats) -> "Plane":
        return cls(origin, readers, np.linalg.pinv(readers * spreads).T * spreads, spreads)

    def places(self, x: Floats, y: Floats) -> Floats:
        """The full feature vectors, (places, features), at these positions."""
        return self.origin + np.outer(x, self.directions[0]) + np.outer(y, self.directions[1])

    def positions(self, points: Floats) -> Floats:
        """(rows, 2). Each frame asks again, and in a drag a worker is an edit behind, so two are kept."""
        for asked, answer in self._last[:]:
            if asked is points:
                return answer
        found = np.empty((len(points), 2))
        for some in chunks(len(points), 1 + _VALUES_A_CHUNK // len(self.origin)):
            found[some] = np.einsum(
                "ij,kj->ik", points[some] - self.origin, self.readers
            )  # copies stay equal
        self._last[:] = [(points, frozen(found)), *self._last[:1]]
        return found

    def distinct(self, axis: int, positions: Floats) -> tuple[Floats, Ints]:
        """Of some positions along an axis: those that are different places, and which each one is."""
        return positions, np.arange(len(positions))

    def position_of(self, point: Floats) -> Floats:
        return self.readers @ (point - self.origin)

    def rescaled(self, centre: Floats, factors: Floats, new_centre: Floats) -> "Plane":
        """The same cut, with each position p renamed (p − centre) · factors + new_centre."""
        origin = self.origin + (centre - new_centre / factors) @ self.directions
        return Plane(
            origin, self.readers * factors[:, None], self.directions / factors[:, None], self.spreads
        )

    def towards(self, other: "Plane", share: float, spreads: Floats) -> "Plane":
        """Where every point is that share of the way from its position here to its position there."""
        near = self.origin + share * (other.origin - self.origin)
        between = Plane.seen_by(self.readers + share * (other.readers - self.readers), near, spreads)
        position = (1 - share) * self.position_of(near) + share * other.position_of(near)
        return between.rescaled(np.zeros(2), np.ones(2), position)


@dataclass(frozen=True, eq=False)
class BandedSlice(Plane):
    """Along a categorical axis, each level is a band around its number, and places jump between bands."""

    predictors: Predictors
    axes: tuple[int, ...]
    held: tuple[float, ...]
    is_flat = False

    def places(self, x: Floats, y: Floats) -> Floats:
        values = np.tile(self.held, (len(x), 1))
        values[:, self.axes] = np.column_stack([x, y][: len(self.axes)])
        return self.predictors.points_of(values)

    def distinct(self, axis: int, positions: Floats) -> tuple[Floats, Ints]:
        if axis < len(self.axes) and (predictor := self.predictors[self.axes[axis]]).levels:
            return np.unique(predictor.nearest_levels(positions), return_inverse=True)
        return super().distinct(axis, positions)


@lru_cache(maxsize=8)
def slice_plane(
    axes: tuple[int, ...], held: tuple[float, ...], predictors: Predictors | None = None
) -> Plane:
    """Along one predictor or two, with the others held. Without `predictors`, all are numbers."""
    predictors = predictors or Predictors.numbers([""] * len(held))
    origin = predictors.points_of(np.array([held], dtype=float))[0]
    readers, directions = np.zeros((2, 2, len(origin)))
    for reader, direction, axis in zip(readers, directions, axes, strict=False):
        predictor, columns = predictors[axis], predictors.columns[axis]
        reader[columns] = np.subtract(predictor.compared, predictor.reference) if predictor.levels else 1
        direction[:] = reader / reader.dot(reader)
        origin[columns] = -predictor.reference * direction[columns]
    plane = origin, readers, directions, np.ones(len(origin))
    is_banded = any(predictors[axis].levels for axis in axes)
    return BandedSlice(*plane, predictors, axes, held) if is_banded else Plane(*plane)
