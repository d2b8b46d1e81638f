"""One point or place, from its terms to its pull; for a model without weights, how it decides there."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from logitlab.arrays import Floats, Ints
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.explain.explanation import classifier_for, pull_sizes, telling_row
from logitlab.explain.explanation_sheet import logistic_sheet, neighbour_rows, verdict_sheet, vote_sheet
from logitlab.explain.shortlists import thinned
from logitlab.messages import tr
from logitlab.ui.canvas.chart import MOST_SEEN_THROUGH, is_about
from logitlab.ui.canvas.tools import nearest_row
from logitlab.ui.inputs import Field
from logitlab.ui.plot.area import Area, Pick
from logitlab.ui.plot.layers import Layer, Marks, Sticks, mark_at, marker_size
from logitlab.ui.plot.marks import Dot, Pen, Strokes
from logitlab.ui.session import OnPick, Overlay, Session
from logitlab.ui.views.content import GAP, Content, Control, Now, Tabulated
from logitlab.ui.views.controls import classifier_choice, tick
from logitlab.ui.views.worked_sheet import worked_sheet

MOST_DISCS, _MOST_LINES = 400, 300
_DISC = 1.7  # the radius for a pull of 1, in marker sizes
_LARGEST_PULL = 4


def content(now: Now) -> Content:
    experiment, picture = now.experiment, now.picture
    run, model, formula, data = picture.run, picture.frame.model, picture.frame.formula, picture.run.data
    point = next((row for row in now.view.marked[:1] if row < len(data)), None)
    clicked = _clicked(experiment) if point is None and is_about(picture, experiment) else None
    suggested = point is None and clicked is None
    point = telling_row(run) if suggested else point
    place = data.points[point] if point is not None else experiment.viewport.places(np.array([clicked]))[0]
    positions, chooser, sizes = picture.viewport.positions(data), None, None
    centre = positions[point] if point is not None else np.array(clicked)
    marks: list[Layer] = []
    if formula:
        row, chooser = _classifier(now, point)
        rows, caption = (
            logistic_sheet(run, formula, row, place, point),
            tr("Click a point, or any place. Pulls add up to the loss’s gradient."),
        )
        is_sized, tip = (
            now.view.is_on("explain-sizes", True),
            tr("Give each point a disc whose area is its pull on the gradient."),
        )
        sizes = tick("explain-sizes", tr("Size by pull"), tip, is_sized)
        if is_sized:
            pulled, pulls = pull_sizes(run, formula, row)
            kept = np.argpartition(-pulls, min(MOST_DISCS, len(pulls)) - 1)[:MOST_DISCS]
            marks = [Discs(positions[pulled[kept]], data.labels[pulled[kept]], pulls[kept], len(data))]
            if len(pulls) > MOST_DISCS:
                caption = tr(
                    "Click a point, or any place. Discs show the {count} largest pulls.", count=MOST_DISCS
                )
    elif len(voters := neighbour_rows(run, model, place)):
        rows, caption = (
            vote_sheet(run, model, place, point, voters),
            tr("Click a point, or any place. Its nearest points vote."),
        )
        voters = thinned(voters, _MOST_LINES)
        ends, width = (
            np.hstack([np.tile(centre, (len(voters), 1)), positions[voters]]),
            2 if len(voters) <= 30 else 1,
        )
        marks = [
            Sticks(ends[data.labels[voters] == k], Pen(k, width))
            for k in np.unique(data.labels[voters]).tolist()
        ]
    else:
        rows, caption = verdict_sheet(run, model, place, point), tr("Click a point, or any place.")

    def mark_suggestion(session: Session) -> None:
        if (
            point is not None
            and len(data) == len(session.experiment.data)
            and session.experiment.open_view == now.view
        ):
            session.apply(edits.mark(point))

    halo = [
        mark_at(centre, Strokes.plus(Pen(colour, width)) if clicked else Dot(None, 13, colour, width))
        for colour, width in (("card", 6), ("text", 2.5))
    ]
    is_buried, tip = (
        len(data) > MOST_SEEN_THROUGH,
        tr("Read it from the top down; log is the natural logarithm."),
    )
    overlay = Overlay(
        {experiment.active: [] if is_buried else marks},
        {experiment.active: [*marks * is_buried, *halo]},
        tr("Click a point or a place to explain it."),
        take_drag=_take_drag,
    )
    number = Control(
        "explain-point", _number_field, value="" if point is None else f"{point + 1:,}", act=_mark_number
    )
    sheet = Tabulated("sheet", tr("The point, worked out"), tip, worked_sheet(rows))
    return Content(
        [[number, GAP, sizes], chooser, sheet], caption, overlay, mark_suggestion if suggested else None
    )


def _classifier(now: Now, point: int | None) -> tuple[int, Control | None]:
    """One about the point's own class, unless another was chosen for this very point."""
    row, chooser = classifier_choice(now, "explain")
    if point is not None and now.view.choices.get("explain-chosen-for") != point:
        row = classifier_for(now.formula, int(now.picture.run.data.labels[point]), row)

    def choose(session: Session, chosen: int) -> None:
        session.apply(
            edits.choose("explain-classifier", chosen).then(edits.choose("explain-chosen-for", point))
        )

    return row, chooser and replace(chooser, value=row, act=choose)


def _plane(experiment: Experiment) -> tuple[float, ...]:
    return float(experiment.viewport.axes[0]), float(experiment.viewport.axes[-1])


def _clicked(experiment: Experiment) -> tuple[float, ...] | None:
    """The position that was clicked, if that was over these features and is still in sight."""
    (left, right, bottom, top), found = (
        experiment.viewport.bounds,
        experiment.open_view.numbers("explain-place", 4),
    )
    is_here = (
        found and found[2:] == _plane(experiment) and left <= found[0] <= right and bottom <= found[1] <= top
    )
    return found[:2] if found and is_here else None


def _take_drag(session: Session, press: Pick) -> OnPick | None:
    """A press on a point is left to the point tool, which marks it and can drag it."""
    if session.desk.tool != "point" or nearest_row(session, press) is not None:
        return None
    _choose_place(session, press)
    return _choose_place


def _choose_place(session: Session, pick: Pick) -> None:
    if pick.is_inside:
        session.apply(
            edits.mark().then(edits.choose("explain-place", (*pick.position, *_plane(session.experiment))))
        )


def _number_field(_: Session) -> QWidget:
    return Field(tr("Point"), tr("Type the number of the point to explain."), write=str, width=64)


def _mark_number(session: Session, number: int) -> None:
    if 1 <= number <= (count := len(session.experiment.data)):
        session.apply(edits.mark(number - 1))
    else:
        session.say(tr("The points are numbered from 1 to {count:,}.", count=count))


@dataclass(frozen=True, eq=False)
class Discs(Layer):
    """Each one's area is its point's pull."""

    positions: Floats
    labels: Ints
    pulls: Floats
    among: int

    def paint(self, painter: QPainter, area: Area) -> None:
        size = marker_size(self.among, area)
        diameters = np.rint(2 * _DISC * size * np.sqrt(self.pulls.clip(max=_LARGEST_PULL))).astype(int)
        seen = diameters > size  # a smaller one would be hidden under its point
        looks, kinds = np.unique((diameters * 16 + self.labels)[seen], return_inverse=True)
        discs = [Dot(look % 16, look // 16 / 2, look % 16, opacity=0.235) for look in looks.tolist()]
        Marks(self.positions[seen], discs, kinds).paint(painter, area)
