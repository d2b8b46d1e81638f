"""Which rows train the model and which test it."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Self

import numpy as np

from logitlab.arrays import Bools, Ints, frozen
from logitlab.data.dataset import PLACED, Dataset
from logitlab.errors import input_error
from logitlab.limits import MAX_SEED, check_range
from logitlab.messages import tr

_MOST_DEALT = 10**9  # numpy deals no more cases than this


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
        _check(share, seed)
        order = np.random.RandomState(seed).permutation(rows) if share else np.arange(rows)
        count = ceil(share * rows)
        return cls(share, seed, order[count:], order[:count])

    @property
    def is_test(self) -> Bools:
        is_test = np.zeros(len(self.train) + len(self.test), dtype=bool)
        is_test[self.test] = True
        return is_test

    def train_counts(self, data: Dataset) -> Ints:
        """How many training cases each class has."""
        return np.array(data.counts, np.int64) - data.counts_among(self.test)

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


def _check(share: float, seed: int) -> None:
    if not 0 <= share < 1:
        raise input_error("The test size must be at least 0 and below 1, not {share:g}.", share=share)
    check_range(tr("Split seed"), seed, (0, MAX_SEED))


def split_up(data: Dataset, share: float = 0.0, seed: int = 0) -> tuple[Dataset, Split]:
    """It is cases that are held out, so a point with many may become two: one trains, and one tests."""
    if data.cases is None:
        return data, Split.draw(len(data), share, seed)
    _check(share, seed)
    is_other_half = np.zeros(len(data), dtype=bool)
    is_other_half[1:] = (
        (data.table_rows[1:] == data.table_rows[:-1])
        & (data.table_rows[1:] != PLACED)
        & (data.labels[1:] == data.labels[:-1])
        & (data.points[1:] == data.points[:-1]).all(axis=1)
    )
    firsts = np.flatnonzero(~is_other_half)
    cases = np.add.reduceat(data.cases, firsts)
    held_out = dealt(cases, ceil(share * int(cases.sum())), np.random.default_rng(seed))
    parts = np.column_stack([cases - held_out, held_out])
    rows, is_test = np.nonzero(parts)
    split = Split(share, seed, np.flatnonzero(is_test == 0), np.flatnonzero(is_test))
    return replace(data.only(firsts[rows]), cases=parts[rows, is_test]), split


def dealt(cases: Ints, count: int, random: np.random.Generator) -> Ints:
    """How many of each row's cases are among `count` that are drawn without replacement.

    From a billion cases on, each is drawn by itself, which comes to that count all but exactly.
    """
    if (total := int(cases.sum())) < _MOST_DEALT:
        return random.multivariate_hypergeometric(cases, count)
    return random.binomial(cases, count / total)
