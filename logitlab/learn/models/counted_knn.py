"""kNN where a row stands for many cases. Equally near cases share the last seats evenly."""

from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint, chunks
from logitlab.learn.model import Model
from logitlab.learn.models.estimator import Training
from logitlab.learn.models.scikit import FeatureScaler

EQUALLY_NEAR = 1e-9  # distances that differ by less than this share of themselves
_NEIGHBOURS_A_CHUNK = 200_000


class CountedKnnModel(Model):
    """The mean vote of the repeated rows, over every order in which their ties could be broken."""

    def __init__(self, training: Training, k: int, standardize: bool) -> None:
        from sklearn.neighbors import KDTree

        assert training.cases is not None
        self.k, self.class_count, self._cases = k, training.class_count, training.cases
        self._scaled = FeatureScaler(training.points, standardize, training.cases)
        # Rows that coincide are one pile, so that the search does not have to visit each.
        spots, piles = np.unique(training.points, axis=0, return_inverse=True)
        self._piles, self._tree = piles.ravel(), KDTree(self._scaled(spots))
        self._counts = np.zeros((len(spots), self.class_count))
        np.add.at(self._counts, (self._piles, training.labels), training.cases)
        self._sizes = self._counts.sum(axis=1)

    def probabilities(self, places: Floats) -> Floats:
        votes = np.empty((len(places), self.class_count))
        for some, piles, parts in self._search(self._scaled(places)):
            votes[some] = np.einsum("ij,ijk->ik", parts, self._counts[piles])
        return (votes / self.k).round(12)  # so that a tied vote is exactly tied

    def predict(self, places: Floats) -> Ints:
        return np.asarray(self.probabilities(places).argmax(axis=1))

    def ballots(self, place: Floats) -> tuple[Ints, Floats]:
        ((_, (piles,), (parts,)),) = (
            found for found in self._search(self._scaled(place[None])) if len(found[0])
        )
        part, rank = np.zeros((2, len(self._sizes)))
        part[piles], rank[piles] = parts, np.arange(len(piles))
        rows = np.flatnonzero(part[self._piles])
        rows = rows[np.argsort(rank[self._piles[rows]], kind="stable")]
        return rows, part[self._piles[rows]] * self._cases[rows]

    def _search(self, scaled: Floats) -> Iterator[tuple[Ints, Ints, Floats]]:
        """For some places at a time: which they are, their nearest piles, and what part of each one votes."""
        waiting, everything = np.arange(len(scaled)), len(self._sizes)
        count = 1 + int(np.ceil(self.k / np.median(self._sizes)))
        while len(waiting):
            count, unsettled = min(count, everything), []
            for some in chunks(len(waiting), 1 + _NEIGHBOURS_A_CHUNK // count):
                checkpoint()
                distances, piles = self._tree.query(scaled[waiting[some]], count)
                sizes = self._sizes[piles]
                last = (sizes.cumsum(axis=1) < self.k).sum(axis=1, keepdims=True).clip(max=count - 1)
                reach = np.take_along_axis(distances, last, axis=1)
                nearer = distances < reach * (1 - EQUALLY_NEAR)
                tied = ~nearer & (distances <= reach * (1 + EQUALLY_NEAR))
                part = (self.k - (sizes * nearer).sum(axis=1)) / (sizes * tied).sum(axis=1)
                done = ~tied[:, -1] | (count == everything)  # else the next pile may vote too
                yield waiting[some][done], piles[done], (nearer + tied * part[:, None])[done]
                unsettled.append(waiting[some][~done])
            waiting, count = np.concatenate(unsettled), 2 * count
