"""The variables that a user chooses, and the features that a model gets for them.

A number is one feature. Categories are one 0/1 feature for each level but the reference.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self

import numpy as np

from logitlab.arrays import Floats
from logitlab.built_in_names import BuiltInName
from logitlab.wording import number


@dataclass(frozen=True)
class Predictor:
    """Its value is a number, or the place of a level in `levels`."""

    name: str
    levels: tuple[str, ...] = ()
    reference: int = 0
    has_two_values: bool = False  # as a number

    @property
    def compared(self) -> list[int]:
        """The levels that have a feature."""
        return [level for level in range(len(self.levels)) if level != self.reference]

    @property
    def features(self) -> list[str]:
        return [self.derived(f"{self.name!s}[{self.levels[at]!s}]") for at in self.compared] or [self.name]

    def derived(self, name: str) -> str:
        """A name that is made of this one's, and so is built in if this one is."""
        return BuiltInName(name) if isinstance(self.name, BuiltInName) else name

    @property
    def has_powers(self) -> bool:
        """The square of a level, or of a number with two values, only repeats it."""
        return not (self.levels or self.has_two_values)

    def nearest_levels(self, values: Floats) -> Floats:
        return np.asarray(np.floor(values + 0.5).clip(0, len(self.levels) - 1))

    def text(self, value: float, digits: int = 5) -> str:
        return (
            self.levels[int(self.nearest_levels(np.array(value)))] if self.levels else number(value, digits)
        )


@dataclass(frozen=True)
class Predictors:
    """Values are (rows, predictors), and points are (rows, features)."""

    each: tuple[Predictor, ...]
    are_built_in: bool = field(init=False)  # then they read otherwise than a user's of the same names

    def __post_init__(self) -> None:
        object.__setattr__(self, "are_built_in", any(isinstance(one.name, BuiltInName) for one in self.each))

    @classmethod
    def numbers(cls, names: Iterable[str]) -> Self:
        return cls(tuple(map(Predictor, names)))

    def __len__(self) -> int:
        return len(self.each)

    def __iter__(self) -> Iterator[Predictor]:
        return iter(self.each)

    def __getitem__(self, index: int) -> Predictor:
        return self.each[index]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self)

    @cached_property
    def features(self) -> tuple[str, ...]:
        return tuple(feature for each in self for feature in each.features)

    @cached_property
    def columns(self) -> list[range]:
        """Each predictor's features."""
        edges = accumulate((len(each.features) for each in self), initial=0)
        return [range(*ends) for ends in pairwise(edges)]

    @cached_property
    def owners(self) -> list[int]:
        """Each feature's predictor."""
        return [at for at, columns in enumerate(self.columns) for _ in columns]

    @cached_property
    def has_levels(self) -> bool:
        return any(each.levels for each in self)

    def points_of(self, values: Floats) -> Floats:
        if not self.has_levels:
            return values
        points = np.empty((len(values), len(self.features)))
        for each, columns, own in zip(self, self.columns, values.T[:, :, None], strict=True):
            points[:, columns.start : columns.stop] = (
                each.nearest_levels(own) == each.compared if each.levels else own
            )
        return points

    def values_of(self, points: Floats) -> Floats:
        """A point between the levels, as on the model's plane, is of the level that it has most of."""
        if not self.has_levels:
            return points
        values = points[:, [columns.start for columns in self.columns]]
        for at, (each, columns) in enumerate(zip(self, self.columns, strict=True)):
            if each.levels:
                own = points[:, columns.start : columns.stop]
                values[:, at] = np.insert(own, each.reference, 1 - own.sum(axis=1), axis=1).argmax(axis=1)
        return values

    def snapped(self, points: Floats) -> Floats:
        """With just one level of each categorical predictor."""
        return self.points_of(self.values_of(points))
