"""An immutable set of labelled points."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from logitlab.arrays import Floats, Ints, frozen
from logitlab.predictors import Predictors

PLACED = -1


@dataclass(frozen=True, eq=False)
class Dataset:
    points: Floats  # (rows, features)
    labels: Ints  # (rows,), indices into `classes`
    predictors: Predictors
    classes: tuple[str, ...]  # a class may have no points yet; of two, the second is the positive one
    table_rows: Ints  # (rows,), each point's row in the table that it came from, or PLACED
    cases: Ints | None = None  # (rows,), how many each point stands for, at least 1. None: one each
    outcome: str | None = None  # the column of the user's own table whose values the classes are

    def __post_init__(self) -> None:
        for array in (self.points, self.labels, self.table_rows, self.cases):
            if array is not None:
                frozen(array)

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Dataset)
            and self._checksum == other._checksum
            and (self.predictors, self.classes) == (other.predictors, other.classes)
            and self.outcome == other.outcome
            and list(map(type, self.classes)) == list(map(type, other.classes))  # built in, or typed
            and (self.labels is other.labels or np.array_equal(self.labels, other.labels))
            and np.array_equal(self.points, other.points)
            and (self.cases is other.cases or np.array_equal(self.cases, other.cases))  # type: ignore[arg-type]
        )

    @cached_property
    def _checksum(self) -> int:
        """In a drag, many widgets compare the data with the last. Adding 0 makes −0 the same as 0."""
        return int(np.add(self.points, 0, dtype=float).view(np.int64).sum())

    @property
    def features(self) -> tuple[str, ...]:
        return self.predictors.features

    @cached_property
    def values(self) -> Floats:
        """(rows, predictors)."""
        return frozen(self.predictors.values_of(self.points))

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """How many cases each class has."""
        return tuple(self.counts_among(slice(None)).tolist())

    @property
    def row_count(self) -> int:
        """A row of a table with counts or trials may be several points, and counts once."""
        if self.cases is None:
            return len(self)
        is_placed = self.table_rows == PLACED
        return len(np.unique(self.table_rows[~is_placed])) + int(is_placed.sum())

    def counts_among(self, rows: Ints | slice) -> Ints:
        return np.bincount(self.labels[rows], self.cases_of(rows), len(self.classes)).astype(np.int64)

    def cases_of(self, rows: Ints | slice) -> Ints | None:
        return None if self.cases is None else self.cases[rows]

    def case_count(self, rows: Ints) -> int:
        return len(rows) if self.cases is None else int(self.cases[rows].sum())

    def extended(self, points: Floats, label: int) -> Self:
        count = len(points)
        return replace(
            self,
            points=np.vstack([self.points, self.predictors.snapped(points)]),
            labels=np.append(self.labels, np.full(count, label)),
            table_rows=np.append(self.table_rows, np.full(count, PLACED)),
            cases=None if self.cases is None else np.append(self.cases, np.full(count, 1)),
        )

    def only(self, rows: Ints) -> Self:
        points, labels, table_rows = self.points.take(rows, axis=0), self.labels[rows], self.table_rows[rows]
        return replace(self, points=points, labels=labels, table_rows=table_rows, cases=self.cases_of(rows))

    def without(self, rows: Ints) -> Self:
        return self.only(np.delete(np.arange(len(self)), rows))
