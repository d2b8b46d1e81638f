"""An immutable set of labelled points."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from logitlab.arrays import Floats, Ints, frozen

PLACED = -1


@dataclass(frozen=True, eq=False)
class Dataset:
    points: Floats  # (rows, features)
    labels: Ints  # (rows,), indices into `classes`
    features: tuple[str, ...]
    classes: tuple[str, ...]  # a class may have no points yet; of two, the second is the positive one
    table_rows: Ints  # (rows,), each point's row in the table that it came from, or PLACED

    def __post_init__(self) -> None:
        for array in (self.points, self.labels, self.table_rows):
            frozen(array)

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Dataset)
            and (self.features, self.classes) == (other.features, other.classes)
            and (self.labels is other.labels or np.array_equal(self.labels, other.labels))
            and np.array_equal(self.points, other.points)
        )

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """How many points each class has."""
        return tuple(np.bincount(self.labels, minlength=len(self.classes)).tolist())

    def extended(self, points: Floats, label: int) -> Self:
        labels = np.append(self.labels, np.full(len(points), label))
        table_rows = np.append(self.table_rows, np.full(len(points), PLACED))
        return replace(self, points=np.vstack([self.points, points]), labels=labels, table_rows=table_rows)

    def without(self, rows: Ints) -> Self:
        kept = np.delete(np.arange(len(self)), rows)
        points = self.points.take(kept, axis=0)
        return replace(self, points=points, labels=self.labels[kept], table_rows=self.table_rows[kept])
