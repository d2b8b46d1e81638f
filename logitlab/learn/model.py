"""What every fitted model answers. What a model does not offer is None."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.boundary import Lines, shading_boundary
from logitlab.learn.general_map import general_shading
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.multiclass import top_two

NO_LEAD = 0.6  # the even strength of the shading of a model that has no probabilities to shade by


class HiddenLayer(NamedTuple):
    """Each row of weights has its intercept first."""

    units: Sequence["Model"]  # each alone, as a model of two classes whose second is "on"
    weights: Floats  # (units, 1 + features), on the standardized features
    output_weights: Floats  # (outputs, 1 + units)
    output_classes: Sequence[int]  # the class that each output speaks for


class Model(ABC):
    """Any thread may use one. Places are (places, features), and answers are (places, classes)."""

    class_count: int
    trained_classes: Ints  # those that had training rows, if it uses `for_all_classes`
    is_smooth = False  # whether its map may be interpolated between pixels that agree

    @abstractmethod
    def predict(self, places: Floats) -> Ints:
        """The class at each place."""

    def probabilities(self, places: Floats) -> Floats | None:
        return None

    def votes(self, places: Floats) -> Ints | None:
        """Where duels decide, how many each class wins."""
        return None

    def ranking(self, places: Floats) -> Floats:
        """The numbers by which each class's ROC curve orders the places."""
        probabilities = self.probabilities(places)
        assert probabilities is not None, "a model without probabilities has its own ranking"
        return probabilities

    def curves(self, places: Floats) -> Floats | None:
        """With one feature, the height of each class's curve. `Estimator.curve_kind` says what it means."""
        return self.probabilities(places)

    def predict_with_loss(
        self, points: Floats, labels: Ints, cases: Ints | None = None
    ) -> tuple[Ints, float | None]:
        """The two together, since they share most of their work."""
        return self.predict(points), None

    def straight_weights(self) -> Floats | None:
        """If each class has one straight-line score: their weights, (trained classes, features)."""
        return None

    def neighbours(self, places: Floats) -> Ints | None:
        """The training rows that vote at each place, nearest first."""
        return None

    def ballots(self, place: Floats) -> tuple[Ints, Floats] | None:
        """The training rows that vote at one place, nearest first, and how many votes each has."""
        rows = self.neighbours(place[None])
        return None if rows is None else (rows[0], np.ones(rows.shape[1]))

    def support_rows(self) -> Ints | None:
        """The training rows that alone decide the boundary."""
        return None

    def margins(self, grid: Grid) -> Lines:
        """The edges of the empty band beside the boundary."""
        return []

    def hidden_layer(self) -> HiddenLayer | None:
        return None

    def unit_lines(self, grid: Grid) -> Lines:
        """Where each hidden unit gives ½."""
        return []

    def shading(self, grid: Grid) -> Shading:
        """This general map asks about the pixels one by one. A model that knows a faster way overrides it.

        A faster way needs a flat plane, and leaves the bands of a categorical axis to this one.
        """
        return general_shading(self._verdicts, grid, self.class_count, self.is_smooth)

    def boundary(self, grid: Grid, shading: Shading | None = None) -> Lines:
        """`shading`, of the same grid, only saves work."""
        return shading_boundary(shading or self.shading(grid))

    def for_all_classes(self, trained: Floats | Ints) -> Floats:
        """With a column of zeros for each class that had no training rows."""
        columns = np.zeros((len(trained), self.class_count))
        columns[:, self.trained_classes] = trained
        return columns

    def _verdicts(self, places: Floats) -> tuple[Ints, Floats]:
        if (probabilities := self.probabilities(places)) is None:
            return self.predict(places), np.full(len(places), NO_LEAD)
        favourite, top, second = top_two(probabilities.T)
        return favourite, top - second


def one_a_class(weights: Floats) -> Floats:
    """Two classes share one score, against which the first class has none."""
    return np.vstack([0 * weights, weights]) if len(weights) == 1 else weights
