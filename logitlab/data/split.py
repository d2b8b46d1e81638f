"""Which rows train the model and which test it."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Self

import numpy as np

from logitlab.arrays import Bools, Ints, frozen
from logitlab.errors import input_error
from logitlab.limits import MAX_SEED, check_range
from logitlab.messages import tr


@dataclass(frozen=True, eq=False)
class Split:
    share: float
    seed: int
    train: Ints  # in shuffled order, which settles kNN's ties as it does in scikit-learn
    test: Ints

    def __post_init__(self) -> None:
        frozen(self.train)
        frozen(self.test)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Split)
            and (self.share, self.seed) == (other.share, other.seed)
            and np.array_equal(self.train, other.train)
            and np.array_equal(self.test, other.test)
        )

    @classmethod
    def draw(cls, rows: int, share: float = 0.0, seed: int = 0) -> Self:
        """The rows that `train_test_split` takes, without the time that importing it costs."""
        if not 0 <= share < 1:
            raise input_error("The test size must be at least 0 and below 1, not {share:g}.", share=share)
        check_range(tr("Split seed"), seed, (0, MAX_SEED))
        order = np.random.RandomState(seed).permutation(rows) if share else np.arange(rows)
        count = ceil(share * rows)
        return cls(share, seed, order[count:], order[:count])

    @property
    def is_test(self) -> Bools:
        is_test = np.zeros(len(self.train) + len(self.test), dtype=bool)
        is_test[self.test] = True
        return is_test

    def extended(self, count: int, *, first_trains: bool) -> Self:
        """New rows train, except when one is needed to keep up the test share. No old row moves."""
        rows = len(self.train) + len(self.test)
        new, is_test, tested = np.arange(rows, rows + count), np.zeros(count, dtype=bool), len(self.test)
        for at in range(first_trains, count):
            if tested + 1 <= self.share * (rows + at + 1) + 1e-9:
                is_test[at], tested = True, tested + 1
        return replace(
            self, train=np.append(self.train, new[~is_test]), test=np.append(self.test, new[is_test])
        )

    def without(self, rows: Ints) -> Self:
        kept = np.ones(len(self.train) + len(self.test), dtype=bool)
        kept[rows] = False
        renumbered = np.cumsum(kept) - 1
        train, test = (renumbered[part[kept[part]]] for part in (self.train, self.test))
        return replace(self, train=train, test=test)
