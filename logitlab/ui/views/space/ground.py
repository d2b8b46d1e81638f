"""The canvas's plane as the floor of a box, and the points that stand over it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.experiment.viewport import Viewport
from logitlab.explain.picture import Picture
from logitlab.explain.shortlists import shuffled
from logitlab.explain.space.camera import Camera, Sides, facing
from logitlab.learn.boundary import Lines
from logitlab.learn.multiclass import Classifier
from logitlab.messages import tr, tr_count
from logitlab.ui.canvas.chart import canvas_axes, is_about
from logitlab.ui.plot.chart import Axis
from logitlab.ui.plot.layers import marker_size, size_by_cases
from logitlab.ui.plot.legend import Entry
from logitlab.ui.plot.marks import Dot, Mark, Marker, Pen
from logitlab.ui.views.content import Control, Now
from logitlab.ui.views.controls import side_of
from logitlab.ui.views.space.scene import Beads, Scene, Wires, at_height, uprights

BOUNDARY, FLOOR_BOUNDARY = Pen("text", 2.2), Pen("text", 1.5, "dashed")
MOST_POINTS = 1_000  # more would hide the surface, and one another
_MOST_MARKED, _MOST_CLEAR = 100, 250  # points that are ringed, and that have strong stems


class Showing(NamedTuple):
    """What one mode of the view shows."""

    scene: Scene
    home: Camera  # from which it is seen until the user turns it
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
    size: float  # of a marker

    @classmethod
    def of(cls, now: Now, contest: Classifier | None = None) -> "Ground":
        """A contest of two classes has only their points."""
        picture, experiment = now.picture, now.experiment
        viewport, data = picture.viewport, picture.run.data
        if is_about(picture, experiment):  # the picture's own bounds are stretched to the canvas's shape
            viewport = replace(viewport, bounds=experiment.viewport.bounds).filling(1, 1)
        chart = canvas_axes(replace(experiment, data=data, viewport=viewport), experiment.active)
        left, right, bottom, top = viewport.bounds
        positions, across, away = viewport.positions(data), chart.across, chart.up
        if viewport.on_plane:  # the canvas's titles are longer than an edge
            across, away = (
                replace(across, title=tr("first direction")),
                replace(away, title=tr("second direction")),
            )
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
        size = max(min(marker_size(3 * len(rows)), 9) * min(now.room[0] / 410, now.room[1] / 450, 1), 4)
        return cls(
            picture, viewport, (across, away), rows, positions[rows], int(is_drawn.sum()), marked, size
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

    def home(self, now: Now, contest: Classifier | None) -> Camera:
        """It looks up the slope from one class to the other, and stays while the points are edited."""
        if len(self.viewport.axes) == 1:
            return Camera(-18, 16)
        usual = Camera(-30, 24 if contest else 30)
        if contest is None or (is_positive := self.labels == contest.positive).all() or not is_positive.any():
            return usual
        shares = self.positions / np.ptp(np.reshape(self.viewport.bounds, (2, 2)), axis=1)
        uphill = shares[is_positive].mean(axis=0) - shares[~is_positive].mean(axis=0)
        camera = facing(uphill, usual.tilt, 55) if np.linalg.norm(uphill) > 0.08 else usual
        subject = subject_of(now), self.axes[0].title, self.axes[1].title, contest
        return now.remembered("home", subject, lambda: camera)

    def beads(self, heights: Floats, feet: Floats | None = None) -> Beads:
        """`feet` are the heights at which the stems end."""
        run, places = self.picture.run, np.column_stack([self.positions, heights])
        sizes = np.full(len(self.rows), self.size)
        if (cases := run.data.cases) is not None:
            sizes = size_by_cases(cases[self.rows] / cases.max(), 0.8 * self.size)
        count = len(run.data.classes)
        looks, kinds = np.unique(
            (sizes.round().astype(int) * count + self.labels) * 2 + run.split.is_test[self.rows],
            return_inverse=True,
        )
        marks: list[Mark] = [Dot(k, 1.3, k) for k in range(count)]  # the feet
        marks.append(Dot(None, 0.9 * self.size, "accent", 2))
        marks += [Marker(look // 2 % count, look // 2 // count, bool(look % 2)) for look in looks.tolist()]
        ringed = places[np.isin(self.rows, self.marked)]
        groups = [(places, count + 1 + kinds), (ringed, np.full(len(ringed), count))]
        if feet is not None and len(self.rows) <= _MOST_CLEAR:
            is_long = np.abs(feet - heights) > 0.03
            groups.append((np.column_stack([self.positions, feet])[is_long], self.labels[is_long]))
        places, kinds = map(np.concatenate, zip(*groups, strict=True))
        return Beads(places, marks, kinds)

    def stems(self, start: Floats, end: Floats) -> list[Wires]:
        """In their classes' colours, and the fainter the more there are."""
        lines, labels = uprights(self.positions, start, end), self.labels
        width, opacity = (1.3, 1) if len(lines) <= _MOST_CLEAR else (1, (_MOST_CLEAR / len(lines)) ** 0.5)
        return [Wires(lines[labels == k], Pen(k, width, opacity=opacity)) for k in np.unique(labels).tolist()]

    def key(self, is_edge_on: bool = False) -> list[Entry]:
        classes = [(Marker(k, 9), side_of(self.picture.run, k)[0]) for k in np.unique(self.labels).tolist()]
        if is_edge_on:  # then the boundary and its shadow are only points
            return [*classes]
        return [(BOUNDARY, tr("boundary")), (FLOOR_BOUNDARY, tr("its shadow")), *classes]

    def remarks(self, scene: Scene) -> list[str]:
        """About the points that are not to be seen."""
        assert scene.beads is not None
        remarks = []
        if len(self.rows) < self.among:
            remarks.append(
                tr("{drawn:,} of {count:,} points are drawn.", drawn=len(self.rows), count=self.among)
            )
        if self.picture.run.data.cases is not None:
            remarks.append(tr("A point’s area shows its cases."))
        if beyond := np.count_nonzero(~scene.holds(scene.beads.places[: len(self.rows)])):
            remarks.append(
                tr_count(
                    "{count} point is outside the box.", "{count} points are outside the box.", int(beyond)
                )
            )
        return remarks


def subject_of(now: Now) -> object:
    """Which data set the picture is of. It trails the experiment's, until the new one is fitted."""
    if now.picture.run.data == now.experiment.data or "subject" not in now.memory:
        now.memory["subject"] = now.experiment.source.title
    return now.memory["subject"]


def boundary_wires(raised: Lines, floor: float) -> list[Wires]:
    """The boundary where it is, and its shadow on the floor."""
    return [
        Wires(at_height([line[:, :2] for line in raised], floor), FLOOR_BOUNDARY),
        Wires(raised, BOUNDARY),
    ]
