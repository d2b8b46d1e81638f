"""How binary or softmax models are put together to tell the classes apart.

Scores are (models, places). Everything returned is (classes, places), over the classes in training.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.objective import log_sigmoid, log_softmax, sigmoid, softmax


class Contest(NamedTuple):
    """What one row of weights speaks for: a class, against another or (None) against all."""

    positive: int
    negative: int | None = None


@dataclass(frozen=True)
class Scheme(ABC):
    class_count: int

    @property
    def contests(self) -> list[Contest]:
        return [Contest(k) for k in range(self.class_count)]

    def standings(self, scores: Floats) -> Floats:
        """The class that stands highest is predicted; of equals, the first."""
        return scores

    @abstractmethod
    def probabilities(self, scores: Floats) -> Floats | None:
        """None where the scheme has none."""

    @abstractmethod
    def loss(self, scores: Floats, y: Ints) -> float:
        """The mean log loss."""

    def lead(self, scores: Floats) -> tuple[Ints, Floats]:
        """The favourite at each place, and its probability less the runner-up's."""
        probabilities = self.probabilities(scores)
        assert probabilities is not None
        favourite, _, _ = top_two(scores)
        _, top, second = top_two(probabilities)
        return favourite, top - second


def top_two(values: Floats) -> tuple[Ints, Floats, Floats]:
    """Down axis 0: where the largest is, the largest, and the second. Far quicker than argmax and sort."""
    where = np.zeros(values.shape[1:], dtype=np.uint8)
    top, second = values[0].copy(), np.full_like(values[0], -np.inf)
    for index, row in enumerate(values[1:], start=1):
        np.maximum(where, (row > top).view(np.uint8) * np.uint8(index), out=where)
        np.maximum(second, np.minimum(top, row), out=second)
        np.maximum(top, row, out=top)
    return where, top, second


def _mean_log_loss(log_probabilities: Floats, y: Ints) -> float:
    return float(0 - log_probabilities[y, np.arange(len(y))].mean())


@dataclass(frozen=True)
class TwoClasses(Scheme):
    threshold: float = 0.5

    @property
    def contests(self) -> list[Contest]:
        return [Contest(1, 0)]

    @property
    def cut(self) -> float:
        """The score at which the probability is the threshold."""
        return float(np.log(self.threshold / (1 - self.threshold)))

    def standings(self, scores: Floats) -> Floats:
        return np.stack([np.full_like(scores[0], self.cut), scores[0]])

    def probabilities(self, scores: Floats) -> Floats:
        return sigmoid(np.stack([-scores[0], scores[0]]))

    def loss(self, scores: Floats, y: Ints) -> float:
        return float(0 - log_sigmoid(scores[0] * (2 * y - 1)).mean())


class Softmax(Scheme):
    def probabilities(self, scores: Floats) -> Floats:
        return softmax(scores)

    def loss(self, scores: Floats, y: Ints) -> float:
        return _mean_log_loss(log_softmax(scores), y)


class OneVsRest(Scheme):
    """σ(zₖ) / Σσ(z), taken through logarithms so that it survives when every σ rounds to 0."""

    def probabilities(self, scores: Floats) -> Floats:
        return softmax(log_sigmoid(scores))

    def loss(self, scores: Floats, y: Ints) -> float:
        return _mean_log_loss(log_softmax(log_sigmoid(scores)), y)


class OneVsOne(Scheme):
    """Votes decide, so there are no class probabilities: only each duel has one."""

    @property
    def contests(self) -> list[Contest]:
        return [Contest(second, first) for first, second in combinations(range(self.class_count), 2)]

    def votes(self, scores: Floats) -> Ints:
        votes = np.zeros((self.class_count, *scores.shape[1:]), dtype=np.uint8)
        for (positive, negative), won in zip(self.contests, scores > 0, strict=True):
            votes[positive] += won
            votes[negative] += ~won
        return votes

    def standings(self, scores: Floats) -> Floats:
        """Votes, plus the summed scores squeezed into ±⅓ so that they only break ties."""
        sums = np.zeros((self.class_count, *scores.shape[1:]), dtype=scores.dtype)
        for (positive, negative), score in zip(self.contests, scores, strict=True):
            sums[positive] += score
            sums[negative] -= score
        standings: Floats = self.votes(scores) + sums / (3 * (np.abs(sums) + 1))
        return standings

    def probabilities(self, scores: Floats) -> None:
        return None

    def loss(self, scores: Floats, y: Ints) -> float:
        """The mean over the duels, each on the rows of its own two classes."""
        losses = [
            -log_sigmoid(np.concatenate([score[y == positive], -score[y == negative]])).mean()
            for (positive, negative), score in zip(self.contests, scores, strict=True)
        ]
        return float(np.mean(losses)) + 0.0

    def lead(self, scores: Floats) -> tuple[Ints, Floats]:
        """The lead of a class that wins every duel, in its closest one; 0 where no class does."""
        closest = np.full((self.class_count, *scores.shape[1:]), np.inf, dtype=scores.dtype)
        for (positive, negative), score in zip(self.contests, scores, strict=True):
            np.minimum(closest[positive], score, out=closest[positive])
            np.minimum(closest[negative], -score, out=closest[negative])
        favourite, score, _ = top_two(closest)
        return favourite, np.tanh(np.maximum(score, 0) / 2)


SCHEMES: dict[str, type[Scheme]] = {"softmax": Softmax, "ovr": OneVsRest, "ovo": OneVsOne}
