"""Folds and samples of rows that stand for many cases. It is the cases that are dealt, never the rows."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from logitlab.arrays import Ints
from logitlab.data.split import dealt


class Counted(NamedTuple):
    """Some rows of the data, each with just some of its cases."""

    rows: Ints
    cases: Ints

    def with_cases(self, cases: Ints) -> Self:
        """Without the rows that are left with none."""
        return type(self)(self.rows[cases > 0], cases[cases > 0])


Rows = Ints | Counted  # plain rows come with all their cases


def dealt_folds(whole: Counted, labels: Ints, count: int) -> Iterator[tuple[Counted, Counted]]:
    """Each fold's training cases and held-out cases, in the numbers that `StratifiedKFold` gives it."""
    random, left = np.random.default_rng(0), whole.cases
    edges = np.append(0, _totals(whole, labels).cumsum())
    for fold in range(count):
        # As cards go round a table, one class after another.
        wanted = np.diff((edges + count - 1 - fold) // count)
        held_out = left if fold == count - 1 else _dealt_by_class(left, labels[whole.rows], wanted, random)
        left = left - held_out
        yield whole.with_cases(whole.cases - held_out), whole.with_cases(held_out)


def nested_samples(whole: Counted, labels: Ints, sizes: list[int]) -> list[Counted]:
    """Of rising sizes, each within the next, with every class and the classes in proportion."""
    random, samples = np.random.default_rng(0), []
    for size in reversed(sizes):
        totals = _totals(whole, labels)
        firsts = totals.clip(max=1)
        others = (totals - firsts).cumsum()
        share = min((size - firsts.sum()) / max(others[-1], 1), 1)
        wanted = firsts + np.diff(np.floor(share * others + 0.5).astype(np.int64), prepend=0)
        whole = whole.with_cases(_dealt_by_class(whole.cases, labels[whole.rows], wanted, random))
        samples.append(whole)
    return samples[::-1]


def bootstrap(whole: Counted, random: np.random.Generator) -> Counted:
    """As many cases again, drawn with replacement."""
    total = int(whole.cases.sum())
    return whole.with_cases(random.multinomial(total, whole.cases / total))


def _totals(part: Counted, labels: Ints) -> Ints:
    return np.bincount(labels[part.rows], part.cases).astype(np.int64)


def _dealt_by_class(cases: Ints, labels: Ints, wanted: Ints, random: np.random.Generator) -> Ints:
    taken = np.zeros_like(cases)
    for label in np.flatnonzero(wanted):
        own = labels == label
        taken[own] = dealt(cases[own], min(int(wanted[label]), int(cases[own].sum())), random)
    return taken
