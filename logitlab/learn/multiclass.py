"""How binary or softmax models are put together to tell the classes apart.

Scores are (models, places). Everything returned is (classes, places), over the classes in training.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Floats, Ints, mean_over
from logitlab.learn.objective import log_sigmoid, log_softmax, sigmoid, softmax

_FAINT_LEAD, _FAINT_GAP = 0.25, 25  # one-vs-rest's least lead, and the gap in score at which it is reached


class Classifier(NamedTuple):
    """What one row of weights tells apart: a class from another, or (None) from all the rest."""

    positive: int
    negative: int | None = None


@dataclass(frozen=True)
class Scheme(ABC):
    class_count: int

    @property
    def classifiers(self) -> list[Classifier]:
        return [Classifier(k) for k in range(self.class_count)]

    def standings(self, scores: Floats) -> Floats:
        """The class that stands highest is predicted; of equals, the first."""
        return scores

    @abstractmethod
    def probabilities(self, scores: Floats) -> Floats | None:
        """None where the scheme has none."""

    @abstractmethod
    def loss(self, scores: Floats, y: Ints, cases: Ints | None = None) -> float:
        """The mean log loss."""

    @abstractmethod
    def lead(self, scores: Floats) -> tuple[Ints, Floats]:
        """The favourite at each place, and its probability less the runner-up's. It may reuse `scores`."""


def knock_out(values: NDArray[Any]) -> tuple[Ints, Floats, Floats]:
    """Down axis 0: where the largest is, the largest, and the others. Far quicker than argmax and sort."""
    where = np.zeros(values.shape[1:], dtype=np.uint8)
    top, others = values[0].copy(), np.empty_like(values[1:], order="C")
    for index, row in enumerate(values[1:], start=1):
        np.maximum(where, (row > top).view(np.uint8) * np.uint8(index), out=where)
        np.minimum(top, row, out=others[index - 1])
        np.maximum(top, row, out=top)
    return where, top, others


def top_two(values: NDArray[Any]) -> tuple[Ints, Floats, Floats]:
    """Down axis 0: where the largest is, the largest, and the second."""
    where, top, others = knock_out(values)
    return where, top, others.max(axis=0)


def _mean_log_loss(log_probabilities: Floats, y: Ints, cases: Ints | None) -> float:
    return 0 - mean_over(log_probabilities[y, np.arange(len(y))], cases)


@dataclass(frozen=True)
class TwoClasses(Scheme):
    threshold: float = 0.5

    @property
    def classifiers(self) -> list[Classifier]:
        return [Classifier(1, 0)]

    @property
    def cut(self) -> float:
        """The score at which the probability is the threshold."""
        return float(np.log(self.threshold / (1 - self.threshold)))

    def standings(self, scores: Floats) -> Floats:
        return np.stack([np.full_like(scores[0], self.cut), scores[0]])

    def probabilities(self, scores: Floats) -> Floats:
        return sigmoid(np.stack([-scores[0], scores[0]]))

    def loss(self, scores: Floats, y: Ints, cases: Ints | None = None) -> float:
        return 0 - mean_over(log_sigmoid(scores[0] * (2 * y - 1)), cases)

    def lead(self, scores: Floats) -> tuple[Ints, Floats]:
        """How far p is on its way from the threshold to 0 or 1. At a threshold of ½, that is |2p − 1|."""
        above = sigmoid(scores[0]) - self.threshold
        return (above > 0).astype(int), np.maximum(above / (1 - self.threshold), -above / self.threshold)


class Softmax(Scheme):
    def probabilities(self, scores: Floats) -> Floats:
        return softmax(scores)

    def loss(self, scores: Floats, y: Ints, cases: Ints | None = None) -> float:
        return _mean_log_loss(log_softmax(scores), y, cases)

    def lead(self, scores: Floats) -> tuple[Ints, Floats]:
        favourite, top, others = knock_out(scores)
        odds = np.exp(np.subtract(others, top, out=others), out=others)  # of each, against the favourite
        return favourite, (1 - odds.max(axis=0)) / odds.sum(axis=0, initial=1)


class OneVsRest(Scheme):
    """σ(zₖ) / Σσ(z), taken through logarithms so that it survives when every σ rounds to 0."""

    def probabilities(self, scores: Floats) -> Floats:
        return softmax(log_sigmoid(scores))

    def loss(self, scores: Floats, y: Ints, cases: Ints | None = None) -> float:
        return _mean_log_loss(log_softmax(log_sigmoid(scores)), y, cases)

    def lead(self, scores: Floats) -> tuple[Ints, Floats]:
        favourite, top, second = top_two(scores)
        # Where two sigmoids are both all but 1, their probabilities tie, yet the higher score is predicted.
        faint = np.minimum((top - second) / _FAINT_GAP, 1) * _FAINT_LEAD
        shift = np.minimum(top, 0)
        floor = np.exp(shift)

        def share(z: Floats) -> Floats:
            """σ(z) / exp(shift), in place. The favourite's is at least ½."""
            np.exp(np.subtract(shift, z, out=z), out=z)
            return np.divide(1, np.add(z, floor, out=z), out=z)

        return favourite, np.maximum((share(top) - share(second)) / share(scores).sum(axis=0), faint)


class OneVsOne(Scheme):
    """Votes decide, so there are no class probabilities: only each duel has one."""

    @property
    def classifiers(self) -> list[Classifier]:
        return [Classifier(second, first) for first, second in combinations(range(self.class_count), 2)]

    @cached_property
    def _sides(self) -> Floats:
        """(classes, duels): 1 where a class is the duel's positive side, and −1 where it is the negative."""
        one_hot = np.eye(self.class_count, dtype=np.float32)
        return np.column_stack(
            [one_hot[positive] - one_hot[negative] for positive, negative in self.classifiers]
        )

    def votes(self, scores: Floats) -> Ints:
        # A class wins its duels on the negative side, unless the score is positive.
        votes: Ints = np.tensordot(self._sides, (scores > 0).astype(np.float32), 1).astype(np.int8)
        return np.add(votes.T, np.arange(self.class_count - 1, -1, -1, dtype=np.int8)).T

    def standings(self, scores: Floats) -> Floats:
        """Votes, plus the summed scores squeezed into ±⅓ so that they only break ties."""
        sums = np.tensordot(self._sides, scores, 1)
        room = np.abs(sums)
        if not 1e-6 < room.max(initial=1e-6) < 1e6:  # rounding would squeeze them all alike
            largest = room.max(axis=0).clip(min=1e-300)
            sums = sums / largest * largest.clip(1e-6, 1e6)
            room = np.abs(sums)
        room += 1
        room *= 3
        standings: Floats = np.divide(sums, room, out=sums)
        standings += self.votes(scores)
        return standings

    def probabilities(self, scores: Floats) -> None:
        return None

    def loss(self, scores: Floats, y: Ints, cases: Ints | None = None) -> float:
        """The mean over the duels, each on the rows of its own two classes."""
        losses = []
        for (positive, negative), score in zip(self.classifiers, scores, strict=True):
            seen = np.flatnonzero((y == positive) | (y == negative))
            margins = np.where(y[seen] == positive, 1, -1) * score[seen]
            losses.append(-mean_over(log_sigmoid(margins), None if cases is None else cases[seen]))
        return float(np.mean(losses)) + 0.0

    def closest_duels(self, scores: Floats) -> Floats:
        """Each class's worst score in any of its duels. It is positive where the class wins them all."""
        closest = np.full((self.class_count, *scores.shape[1:]), np.inf, dtype=scores.dtype)
        for first in range(self.class_count - 1):
            later = closest[first + 1 :]
            duels, scores = scores[: len(later)], scores[len(later) :]  # of this class with each later one
            np.minimum(closest[first], -duels.max(axis=0), out=closest[first])
            np.minimum(later, duels, out=later)
        return closest

    def lead(self, scores: Floats) -> tuple[Ints, Floats]:
        """The lead of a class that wins every duel, in its closest one; 0 where no class does."""
        favourite, score, _ = top_two(self.closest_duels(scores))
        return favourite, np.tanh(np.maximum(score, 0) / 2)


SCHEMES: dict[str, type[Scheme]] = {"softmax": Softmax, "ovr": OneVsRest, "ovo": OneVsOne}
