"""What each symbol of the formulas means, and its place on the canvas."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import log

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.explain.formula_numbers import Focus
from logitlab.explain.picture import Picture
from logitlab.explain.score_lines import SIZE, level_lines
from logitlab.explain.scores import against_the_rest, log_odds
from logitlab.explain.shortlists import largest_first
from logitlab.explain.single_classifiers import rows_seen
from logitlab.explain.update import Updates
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax, TwoClasses
from logitlab.learn.objective import log_sigmoid, quiet_overflow, sigmoid
from logitlab.learn.optimizers import batch_at
from logitlab.messages import tr, tr_later
from logitlab.ui.plot.layers import Curves, Label, Layer, Rings, Rule, mark_at
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.views.explain_point import MOST_DISCS, Discs
from logitlab.wording import number

_LARGEST_DISC = 3  # in the units of `Discs`


@dataclass(frozen=True, eq=False)
class Spotlight:
    """Each public method gives one symbol's layers."""

    picture: Picture
    model: LogisticModel
    focus: Focus
    updates: Updates | None

    def layers(self, symbol: str) -> list[Layer]:
        with quiet_overflow():
            return SYMBOLS[symbol][1](self)

    def point(self) -> list[Layer]:
        return [
            mark_at(self._positions[self.focus.point], Dot(None, 11, *look))
            for look in (("card", 5), ("accent", 2.5))
        ]

    def values(self) -> list[Layer]:
        (x, y), pen = self._positions[self.focus.point], Pen("accent", 2, "dashed")
        return [Rule(pen, x=x), *[Rule(pen, y=y)] * (len(self.picture.viewport.axes) > 1)]

    def boundary(self) -> list[Layer]:
        return self._lines(self._lead(self.model), {0: ""}, Pen("accent", 4.5))

    def shifts(self) -> list[Layer]:
        shifted = self._lines(self._lead(self.model), {-1: "w₀ + 1", 1: "w₀ − 1"}, Pen("accent", 2, "dashed"))
        return [*self.boundary(), *shifted]

    def scores(self) -> list[Layer]:
        field = self._scores(self.model)[self.focus.classifier]
        step = 10.0 ** np.floor(np.log10(max(np.ptp(field) / 3, 1e-3)))
        step *= next((times for times in (1, 2) if np.ptp(field) < 8 * times * step), 5)
        levels = step * (np.round(np.median(field) / step) + np.arange(-4, 5))
        return self._lines(field, {z: f"z = {number(z, 6)}" for z in levels.tolist()}, Pen("accent", 2))

    def probabilities(self, chances: tuple[float, ...] = (0.1, 0.3, 0.5, 0.7, 0.9)) -> list[Layer]:
        z, row = self._scores(self.model), self.focus.classifier
        field = against_the_rest(z, row) if isinstance(self.model.scheme, Softmax) else z[row]
        return self._lines(field, {log(p / (1 - p)): f"p = {p}" for p in chances}, Pen("accent", 2))

    def doubt(self) -> list[Layer]:
        return self.probabilities((0.1, 0.9))

    def next_boundary(self) -> list[Layer]:
        step, weights = self.picture.frame.step, self.model.weights.copy()
        if step is not None and self.updates:
            self.updates.descent.problem.parts(weights)[self.updates.part] = self.updates.weights(step + 1)
        return self._lines(self._lead(replace(self.model, weights=weights)), {0: ""}, Pen("accent", 3))

    def seen(self) -> list[Layer]:
        return self._rings(self._rows)

    def positives(self) -> list[Layer]:
        return self._rings(self._rows[self._is_positive])

    def batch(self) -> list[Layer]:
        settings, step = self.picture.run.settings, self.picture.frame.step or 0
        return self._rings(self._rows[batch_at(step, len(self._rows), settings.batch_size, settings.seed)])

    def losses(self) -> list[Layer]:
        if isinstance(self.model.scheme, Softmax):
            return self._discs(-log_sigmoid(log_odds(self.picture.run, self.model, None)[self._rows]))
        return self._discs(-log_sigmoid(np.where(self._is_positive, self._z, -self._z)))

    def errors(self) -> list[Layer]:
        return self._discs(self._errors)

    def pulls(self) -> list[Layer]:
        return self._discs(self._errors * np.abs(self._objective_rows[:, self.focus.term]))

    def counts(self) -> list[Layer]:
        cases = self.picture.run.data.cases_of(self._rows)
        return self._discs(np.ones(len(self._rows)) if cases is None else cases.astype(float))

    def shares(self) -> list[Layer]:
        data = self.picture.run.data
        y = (
            data.labels[self._rows]
            if isinstance(self.model.scheme, Softmax)
            else self._is_positive.astype(int)
        )
        return self._discs(1 / np.bincount(y, data.cases_of(self._rows))[y])

    @cached_property
    def _positions(self) -> Floats:
        return self.picture.viewport.positions(self.picture.run.data)

    @cached_property
    def _rows(self) -> Ints:
        """Those of the data that the sums run over."""
        return rows_seen(self.picture.run, self.focus.classifier)

    @property
    def _objective_rows(self) -> Floats:
        problem = self.picture.run.problem
        assert problem is not None
        return problem.objectives[self.focus.classifier % len(problem.objectives)].X

    @property
    def _is_positive(self) -> Bools:
        return np.asarray(
            self.picture.run.data.labels[self._rows] == self.model.classifiers[self.focus.classifier].positive
        )

    @cached_property
    def _z(self) -> Floats:
        return log_odds(self.picture.run, self.model, self.focus.classifier)[self._rows]

    @property
    def _errors(self) -> Floats:
        return sigmoid(np.where(self._is_positive, -self._z, self._z))

    def _scores(self, model: LogisticModel) -> Floats:
        return model.scores_over(self.picture.viewport.grid(*SIZE)).astype(float)

    def _lead(self, model: LogisticModel) -> Floats:
        """It is 0 on the classifier's boundary. Under softmax, that is the border of its class."""
        z, row = self._scores(model), self.focus.classifier
        if isinstance(model.scheme, Softmax):
            return np.asarray(z[row] - np.delete(z, row, axis=0).max(axis=0))
        return np.asarray(z[row] - (model.scheme.cut if isinstance(model.scheme, TwoClasses) else 0))

    def _lines(self, field: Floats, texts: Mapping[float, str], pen: Pen) -> list[Layer]:
        """The labels are staggered along their lines, which may be close together."""
        found = level_lines(field, texts, self.picture.viewport)
        lines = [line for each in found.values() for line in each]
        layers: list[Layer] = [Curves(lines, Pen("card", pen.width + 2.5)), Curves(lines, pen)]
        named = [(texts[level], max(each, key=len)) for level, each in found.items() if each and texts[level]]
        for at, (text, line) in enumerate(named, start=1):
            x, y = line[len(line) * at // (len(named) + 1)]
            layers.append(Label((x, y), text, "on_accent", bold=True, ground="accent"))
        return layers

    def _rings(self, rows: Ints) -> list[Layer]:
        return [Rings(self._positions[rows], len(self._positions), "accent", 2)]

    def _discs(self, sizes: Floats) -> list[Layer]:
        largest = largest_first(sizes)[:MOST_DISCS]
        rows, sizes = self._rows[largest], sizes[largest] * (_LARGEST_DISC / max(sizes.max(), 1e-300))
        return [Discs(self._positions[rows], self.picture.run.data.labels[rows], sizes, len(self._positions))]


# In the order in which the arrow keys visit them.
SYMBOLS: dict[str, tuple[str, Callable[[Spotlight], list[Layer]]]] = {
    "z": (tr_later("z is the score. Each line joins places of equal score."), Spotlight.scores),
    "intercept": (
        tr_later("w₀ is the intercept. It shifts the boundary, as the dashed lines show."),
        Spotlight.shifts,
    ),
    "w": (tr_later("The weights w decide where the boundary lies, and how steep it is."), Spotlight.boundary),
    "x": (tr_later("x is the value of term j at point i, which is ringed."), Spotlight.values),
    "p": (
        tr_later("p is the probability. Each line joins places of equal probability."),
        Spotlight.probabilities,
    ),
    "loss": (tr_later("Each disc’s area is its point’s loss. J starts from their mean."), Spotlight.losses),
    "points": (tr_later("The sum runs over the ringed training points."), Spotlight.seen),
    "count": (tr_later("c is how many cases a point stands for: its disc’s area."), Spotlight.counts),
    "share": (
        tr_later("s = n ÷ (number of classes × size of the point’s class): its disc’s area."),
        Spotlight.shares,
    ),
    "y": (tr_later("y is 1 for the ringed points, and 0 for the others."), Spotlight.positives),
    "penalty": (
        tr_later("The penalty keeps the weights small, which holds these two lines apart."),
        Spotlight.doubt,
    ),
    "pull": (
        tr_later("g gathers the points’ pulls on this weight, (p − y) × x. A disc’s area is its pull."),
        Spotlight.pulls,
    ),
    "batch": (tr_later("The sum runs over this step’s batch: the ringed points."), Spotlight.batch),
    "error": (tr_later("p − y is a point’s error. Each disc’s area is its size."), Spotlight.errors),
    "move": (tr_later("The update takes the boundary to the coloured line."), Spotlight.next_boundary),
}


def meaning(symbol: str) -> str:
    return tr(SYMBOLS[symbol][0])
