"""What the Sigmoid view's modes share: the points across the axis of their scores."""

from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.experiment import edits
from logitlab.explain.scores import Spread, spread_of
from logitlab.learn.multiclass import Softmax
from logitlab.messages import tr
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Label, Layer, Marks, Points, Rule, marker_size
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.session import Session
from logitlab.ui.theme import Colour
from logitlab.ui.views.content import Now, Plotted
from logitlab.ui.views.controls import side_of

GUIDE = Pen("faint", 1.2, "dashed")
_MOST_RINGS = 100


class Side(NamedTuple):
    is_positive: bool
    name: str
    colour: Colour


@dataclass(frozen=True, eq=False)
class ScoreChart:
    now: Now
    row: int
    spread: Spread
    sides: list[Side]
    title: str

    @classmethod
    def of(cls, now: Now, row: int, by_own_class: bool) -> "ScoreChart":
        """`by_own_class` matters under softmax, where a point pays only for its own class's probability."""
        formula, run = now.formula, now.picture.run
        if isinstance(formula.scheme, Softmax) and by_own_class:
            return cls(
                now,
                row,
                spread_of(run, formula, None),
                [Side(True, "", "muted")],
                tr("log odds of its own class"),
            )
        positive, negative = formula.classifiers[row]
        sides, title = (
            [Side(True, *side_of(run, positive)), Side(False, *side_of(run, negative))],
            tr("score z"),
        )
        if isinstance(formula.scheme, Softmax):
            title = tr("log odds z of {name}", name=sides[0].name)
        return cls(now, row, spread_of(run, formula, row), sides, title)

    @property
    def cut(self) -> Layer:
        threshold = self.spread.threshold
        return Rule(GUIDE, x=log(threshold / (1 - threshold)) if threshold else 0.0)

    def across(self, end: float) -> Axis:
        return Axis(-1.05 * end, 1.05 * end, self.title)

    def drawn(self, shown: Bools | None = None) -> Ints:
        return self.spread.drawn if shown is None else self.spread.drawn[shown[self.spread.drawn]]

    def points(self, positions: Floats, shown: Bools | None = None) -> list[Layer]:
        spread, drawn = self.spread, self.drawn(shown)
        size, marked = marker_size(len(drawn)), np.isin(spread.rows, self.now.view.marked[:_MOST_RINGS])
        return [
            Points(positions[drawn], spread.labels[drawn], spread.is_test[drawn], size),
            Marks(positions[marked if shown is None else marked & shown], Dot(None, 0.9 * size, "accent", 2)),
        ]

    def beyond(self, end: float, heights: tuple[float, float], shown: Bools | bool = True) -> list[Label]:
        """How many wait at each end of the axis."""
        left, right = (int(self.spread.cases @ (shown & (side * self.spread.z > end))) for side in (-1, 1))
        at_left = Label((-1.05 * end, heights[0]), tr("← {count:,} further", count=left), "muted", side=1)
        at_right = Label((1.05 * end, heights[1]), tr("{count:,} further →", count=right), "muted", side=-1)
        return [label for label, count in ((at_left, left), (at_right, right)) if count]

    def plot(self, chart: Chart, positions: Floats, shown: Bools | None = None, stretch: int = 2) -> Plotted:
        rows, count, drawn = self.spread.rows, len(self.now.picture.run.data), self.drawn(shown)

        def mark(session: Session, pick: Pick) -> None:
            if pick.phase == "press" and len(session.experiment.data) == count:
                found = pick.nearest(positions[drawn], 12)
                session.apply(edits.mark() if found is None else edits.mark(int(rows[drawn[found]])))

        tip = tr("Each point at its score; click one to find it on the canvas.")
        return Plotted("sigmoid-plot", tr("Points by their score"), tip, chart, mark, stretch=stretch)
