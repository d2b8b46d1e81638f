"""The canvas's plane as the floor of a box, and the points that stand over it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.experiment.viewport import Viewport
from logitlab.explain.picture import Picture
from logitlab.explain.shortlists import shuffled
from logitlab.explain.space.camera import Sides
from logitlab.learn.boundary import Lines
from logitlab.learn.multiclass import Classifier
from logitlab.messages import tr
from logitlab.ui.canvas.chart import canvas_axes, is_about
from logitlab.ui.plot.chart import Axis
from logitlab.ui.plot.layers import marker_size
from logitlab.ui.plot.legend import Entry
from logitlab.ui.plot.marks import Dot, Marker, Pen
from logitlab.ui.views.content import Control, Now
from logitlab.ui.views.controls import side_of
from logitlab.ui.views.space.scene import Beads, Scene, Wires, at_height, uprights

BOUNDARY, FLOOR_BOUNDARY = Pen("text", 2.2), Pen("text", 1.5, "dashed")
MOST_POINTS = 1_000  # more would hide the surface, and one another
_MOST_MARKED = 100


class Showing(NamedTuple):
    """What one mode of the view shows."""

    scene: Scene
    controls: list[Control | None]
    key: list[Entry]
    sentences: list[str]


@dataclass(frozen=True, eq=False)
class Ground:
    picture: Picture
    viewport: Viewport
    axes: tuple[Axis, Axis]
    rows: Ints  # of the points that are drawn
    positions: Floats  # theirs
    among: int  # how many points they are a sample of
    marked: tuple[int, ...]

    @classmethod
    def of(cls, now: Now, contest: Classifier | None = None) -> "Ground":
        """A contest of two classes has only their points."""
        picture, experiment = now.picture, now.experiment
        viewport, data = picture.viewport, picture.run.data
        if is_about(picture, experiment):  # the picture's own bounds are stretched to the canvas's shape
            viewport = replace(viewport, bounds=experiment.viewport.bounds).filling(1, 1)
        chart = canvas_axes(replace(experiment, data=data, viewport=viewport), experiment.active)
        left, right, bottom, top = viewport.bounds
        positions, away = viewport.positions(data), chart.up
        if len(viewport.axes) == 1:
            positions = np.column_stack([positions[:, 0], np.full(len(data), (bottom + top) / 2)])
            away = Axis(bottom, top, ticks={})
        x, y = positions.T
        is_drawn = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
        if contest and contest.negative is not None:
            is_drawn &= (data.labels == contest.positive) | (data.labels == contest.negative)
        order = now.remembered("order", len(data), lambda: shuffled(len(data)))
        marked = tuple(row for row in now.view.marked[:_MOST_MARKED] if row < len(data) and is_drawn[row])
        rows = np.union1d(order[is_drawn[order]][:MOST_POINTS], marked).astype(int)
        return cls(
            picture, viewport, (chart.across, away), rows, positions[rows], int(is_drawn.sum()), marked
        )

    @property
    def points(self) -> Floats:
        return self.picture.run.data.points[self.rows]

    @property
    def labels(self) -> Ints:
        return self.picture.run.data.labels[self.rows]

    @property
    def sides(self) -> Sides:
        return (2.0, 2.0, 1.6) if len(self.viewport.axes) > 1 else (2.7, 0.8, 1.7)

    @property
    def is_whole(self) -> bool:
        """Whether the floor has all the features, so that a point is just where it is drawn."""
        return len(self.viewport.held) <= 2

    def beads(self, heights: Floats) -> Beads:
        run, size = self.picture.run, min(marker_size(3 * len(self.rows)), 9)
        markers = [Marker(k, size, hollow) for k in range(len(run.data.classes)) for hollow in (False, True)]
        places, kinds = (
            np.column_stack([self.positions, heights]),
            2 * self.labels + run.split.is_test[self.rows],
        )
        ringed = places[np.isin(self.rows, self.marked)]
        kinds = np.append(kinds, np.full(len(ringed), len(markers)))
        return Beads(np.vstack([places, ringed]), [*markers, Dot(None, 0.9 * size, "accent", 2)], kinds)

    def stems(self, start: Floats, end: Floats | float, opacity: float = 0.9) -> list[Wires]:
        """In their classes' colours, and the fainter the more there are."""
        lines, labels = uprights(self.positions, start, end), self.labels
        opacity *= min((250 / max(len(lines), 1)) ** 0.5, 1)
        return [Wires(lines[labels == k], Pen(k, opacity=opacity)) for k in np.unique(labels).tolist()]

    def key(self) -> list[Entry]:
        classes = [(Marker(k, 9), side_of(self.picture.run, k)[0]) for k in np.unique(self.labels).tolist()]
        return [*classes, (BOUNDARY, tr("boundary")), (FLOOR_BOUNDARY, tr("on the floor"))]

    def remarks(self) -> list[str]:
        if len(self.rows) == self.among:
            return []
        return [tr("{drawn:,} of {count:,} points are drawn.", drawn=len(self.rows), count=self.among)]


def boundary_wires(raised: Lines, floor: float) -> list[Wires]:
    """The boundary where it is, and its shadow on the floor."""
    return [
        Wires(at_height([line[:, :2] for line in raised], floor), FLOOR_BOUNDARY),
        Wires(raised, BOUNDARY),
    ]
