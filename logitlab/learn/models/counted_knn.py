"""kNN where a row stands for many cases. Equally near cases share the last seats evenly."""

from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint, chunks
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.knn_map import VoteMap, legend
from logitlab.learn.model import Model
from logitlab.learn.models.estimator import Training
from logitlab.learn.models.knn_voters import seen_from
from logitlab.learn.models.scikit import FeatureScaler

EQUALLY_NEAR = 1e-9  # distances that differ by less than this share of themselves
_NEIGHBOURS_A_CHUNK = 200_000
_MOST_COPIES = 300_000
_MOST_CODED_VOTES = 255  # a map's code holds a lead of no more than this exactly


class CountedKnnModel(Model):
    """The mean vote of the repeated rows, over every order in which their ties could be broken."""

    def __init__(self, training: Training, k: int, standardize: bool) -> None:
        from sklearn.neighbors import KDTree

        assert training.cases is not None
        self.k, self.class_count, self._cases = k, training.class_count, training.cases
        self._scaled = FeatureScaler(training.points, standardize, training.cases)
        # Rows that coincide are one pile, so that the search does not have to visit each.
        spots, piles = np.unique(training.points, axis=0, return_inverse=True)
        self._piles, self._spots = piles.ravel(), self._scaled(spots)
        self._tree = KDTree(self._spots)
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

    def shading(self, grid: Grid) -> Shading:
        """The fast map of copies of the rows, put right where a pile of mixed classes is in a tie."""
        copies = self._counts.clip(max=self.k + 1).astype(int)  # more could not vote
        # With other features than the two in sight, different piles can be equally near over a whole area.
        if not grid.plane.is_flat or self._spots.shape[1] != 2 or copies.sum() > _MOST_COPIES:
            return super().shading(grid)
        piles, labels = np.divmod(np.arange(copies.size).repeat(copies.ravel()), self.class_count)
        votes = VoteMap(*seen_from(grid, self._scaled, self._spots[piles], labels), self.class_count, self.k)
        codes = Shading.encode(*legend(self.class_count, self.k))[votes.codes]
        rows, columns = np.nonzero(votes.ties)
        asked = alike = np.arange(len(rows))
        if (
            self.class_count == 2 and self.k <= _MOST_CODED_VOTES
        ):  # then the tie and the code tell the whole vote
            kinds = votes.ties[rows, columns].astype(np.int64) << 16 | votes.codes[rows, columns]
            _, asked, alike = np.unique(kinds, return_index=True, return_inverse=True)
        places = grid.places(grid.xs[columns[asked]], grid.ys[rows[asked]])
        codes[rows, columns] = Shading.encode(*self._verdicts(places))[alike]
        return Shading.of_codes(codes, self.class_count)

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
                radius = np.take_along_axis(distances, last, axis=1)
                nearer = distances < radius * (1 - EQUALLY_NEAR)
                tied = ~nearer & (distances <= radius * (1 + EQUALLY_NEAR))
                part = (self.k - (sizes * nearer).sum(axis=1)) / (sizes * tied).sum(axis=1)
                done = ~tied[:, -1] | (count == everything)  # else the next pile may vote too
                yield waiting[some][done], piles[done], (nearer + tied * part[:, None])[done]
                unsettled.append(waiting[some][~done])
            waiting, count = np.concatenate(unsettled), 2 * count
