"""k nearest neighbours: each place takes the vote of the k training rows closest to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.knn_map import VoteMap, encode, legend
from logitlab.learn.model import Model
from logitlab.learn.models.counted_knn import CountedKnnModel
from logitlab.learn.models.estimator import Caveat, Estimator, Fit, ScikitCall, Training
from logitlab.learn.models.knn_voters import seen_from
from logitlab.learn.models.scikit import FeatureScaler
from logitlab.messages import tr, tr_count, tr_later

_NEIGHBOURS_A_CHUNK = 1_000_000  # bounds memory
_VALUES_A_CHUNK = 200_000_000  # bounds the wait for a cancel, when a search has to read every row
_TIE_EFFORT = 15_000_000  # roughly how many rows a map should visit to break its ties


@dataclass(frozen=True)
class Knn(Estimator):
    title = tr_later("kNN")
    about = tr_later("k nearest neighbours: the nearest training points vote.")
    is_common = uses_distances = True

    k: int
    standardize: bool

    def fewest_rows(self, class_count: int) -> int:
        return max(self.k, class_count)

    def scikit_call(self, training: Training) -> ScikitCall:
        arguments = {"n_neighbors": self._usable_k(training)}
        if training.cases is not None:
            return ScikitCall(CountedKnnModel.__module__, "CountedKnn", arguments)
        return ScikitCall("sklearn.neighbors", "KNeighborsClassifier", arguments)

    def _usable_k(self, training: Training) -> int:
        return min(self.k, len(training.labels) if training.cases is None else int(training.cases.sum()))

    def fit(self, training: Training, earlier: Fit | None = None) -> Fit:
        k, caveats = self._usable_k(training), []
        if k < self.k:
            text = tr(
                "There are only {rows:,} training points, so k is {rows:,} and not {k:,}.", rows=k, k=self.k
            )
            caveats.append(Caveat("k_limited", text, tr("Set k to {k:,}", k=k), {"k": k}))
        in_words = tr_count(
            "No formula: the nearest point decides.", "No formula: the {count} nearest points vote.", k
        )
        if training.cases is not None:
            in_words = tr_count(
                "No formula: the nearest case decides. Equally near ones share its vote.",
                "No formula: the {count} nearest cases vote. Equally near ones share the last votes.",
                k,
            )
            return Fit(
                CountedKnnModel(training, k, self.standardize), in_words=in_words, caveats=tuple(caveats)
            )
        return Fit(KnnModel(*training[:3], k, self.standardize), in_words=in_words, caveats=tuple(caveats))


class KnnModel(Model):
    """The same answers as scikit-learn's StandardScaler and KNeighborsClassifier."""

    def __init__(self, points: Floats, labels: Ints, class_count: int, k: int, standardize: bool) -> None:
        from sklearn.neighbors import KDTree, NearestNeighbors

        self.k = k
        self.class_count = class_count
        self._labels = labels
        self._scaled = FeatureScaler(points, standardize)
        self._points = self._scaled(points)
        # Which of two equally near rows is found depends on the search, so this is KNeighborsClassifier's
        # own choice of search. Asking its tree directly saves most of the cost of a small call.
        self._query: Callable[..., Ints]
        if points.shape[1] <= 15 and k < len(points) // 2:
            self._query = KDTree(self._points, leaf_size=30).query
        else:
            self._query = NearestNeighbors(algorithm="brute").fit(self._points).kneighbors

    def neighbours(self, places: Floats) -> Ints:
        """The training rows that vote at each place, (places, k), nearest first."""
        found = np.empty((len(places), self.k), dtype=np.intp)
        for chunk, rows in self._search(places):
            found[chunk] = rows
        return found

    def probabilities(self, places: Floats) -> Floats:
        """Each class's share of the vote, (places, classes)."""
        return self._votes(places) / self.k

    def predict(self, places: Floats) -> Ints:
        """The class with the most votes at each place; the lowest class wins a tie."""
        winners: Ints = self._votes(places).argmax(axis=1)
        return winners

    def shading(self, grid: Grid) -> Shading:
        """The winning class and its lead at every pixel."""
        if not grid.plane.is_flat:
            return super().shading(grid)
        votes = VoteMap(*seen_from(grid, self._scaled, self._points, self._labels), self.class_count, self.k)
        if votes.most_copies > 1:
            self._break_ties(votes, grid)
        return Shading(votes.codes, *legend(self.class_count, self.k))

    def _break_ties(self, votes: VoteMap, grid: Grid) -> None:
        """Any choice among copies of a point is a true vote, but the picture should match `predict`."""
        rows, columns = np.divmod(np.flatnonzero(votes.ties != 0), len(grid.xs))
        # When asking at every pixel would be slow, a few side by side with the same tie share an answer.
        stride = min(16, 1 + len(rows) * (self.k + votes.most_copies) // _TIE_EFFORT)
        run = [rows, columns // stride, votes.ties[rows, columns], votes.codes[rows, columns]]
        asked = np.diff(run, prepend=-1).any(axis=0)
        places = grid.places(grid.xs[columns[asked]], grid.ys[rows[asked]])
        votes.codes[rows, columns] = encode(self._votes(places).T, self.k)[asked.cumsum() - 1]

    def _votes(self, places: Floats) -> Ints:
        votes = np.empty((len(places), self.class_count), dtype=np.intp)
        for chunk, rows in self._search(places):
            slots = self._labels[rows] + self.class_count * np.arange(len(rows))[:, None]
            counts = np.bincount(slots.ravel(), minlength=len(rows) * self.class_count)
            votes[chunk] = counts.reshape(len(rows), -1)
        return votes

    def _search(self, places: Floats) -> Iterator[tuple[slice, Ints]]:
        most = 1 + min(_NEIGHBOURS_A_CHUNK // self.k, max(256, _VALUES_A_CHUNK // self._points.size))
        # Even chunks, because scikit-learn's brute search may break ties another way for a short last one.
        edges = np.linspace(0, len(places), -(-len(places) // most) + 1).astype(int)
        for start, stop in pairwise(edges):
            checkpoint()
            scaled = self._scaled(places[start:stop])
            yield slice(start, stop), self._query(scaled, self.k, return_distance=False)
