"""k nearest neighbours: each place takes the vote of the k training rows closest to it."""

from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.learn.grid import Grid, Shading


class KnnModel:
    """The same answers as scikit-learn's StandardScaler and KNeighborsClassifier. Any thread may use it."""

    def __init__(self, points: Floats, labels: Ints, class_count: int, k: int, standardize: bool) -> None:
        from sklearn.neighbors import NearestNeighbors
        from sklearn.preprocessing import StandardScaler

        self.k = k
        self.class_count = class_count
        self._labels = labels
        scaler = StandardScaler().fit(points)
        self._mean = scaler.mean_ if standardize else 0.0
        self._scale = scaler.scale_ if standardize else 1.0
        self._index = NearestNeighbors(n_neighbors=k).fit((points - self._mean) / self._scale)

    def neighbours(self, places: Floats) -> Ints:
        """The training rows that vote at each place, (places, k), nearest first."""
        found = np.empty((len(places), self.k), dtype=np.intp)
        for chunk, rows in self._search(places):
            found[chunk] = rows
        return found

    def probabilities(self, places: Floats) -> Floats:
        """Each class's share of the vote, (places, classes)."""
        votes = np.empty((len(places), self.class_count))
        for chunk, rows in self._search(places):
            slots = self._labels[rows] + self.class_count * np.arange(len(rows))[:, None]
            votes[chunk].flat = np.bincount(slots.ravel(), minlength=len(rows) * self.class_count)
        return votes / self.k

    def predict(self, places: Floats) -> Ints:
        """The class with the most votes at each place; the lowest class wins a tie."""
        winners: Ints = self.probabilities(places).argmax(axis=1)
        return winners

    def shading(self, grid: Grid) -> Shading:
        """The winning class and its lead at every pixel."""
        x, y = np.meshgrid(grid.xs, grid.ys)
        shares = self.probabilities(grid.places(x.ravel(), y.ravel()))
        ranked = np.sort(np.pad(shares, ((0, 0), (1, 0))), axis=1)
        codes = shares.argmax(axis=1) * 256 + np.rint((ranked[:, -1] - ranked[:, -2]) * 255)
        favourite, lead = np.divmod(np.arange(self.class_count * 256), 256)
        return Shading(codes.astype(np.uint16).reshape(x.shape), favourite, lead / 255)

    def _search(self, places: Floats) -> Iterator[tuple[slice, Ints]]:
        step = max(1, 100_000 // self.k)
        for start in range(0, len(places), step):
            checkpoint()
            chunk = slice(start, start + step)
            scaled = (places[chunk] - self._mean) / self._scale
            yield chunk, self._index.kneighbors(scaled, return_distance=False)
