"""One point or place, from its terms to its pull; for a model without weights, how it decides there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from logitlab.arrays import Floats, Ints
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.explain.explanation import classifier_for, pull_sizes, telling_row
from logitlab.explain.explanation_sheet import logistic_sheet, neighbour_rows, verdict_sheet, vote_sheet
from logitlab.explain.picture import Picture
from logitlab.explain.shortlists import thinned
from logitlab.explain.worksheet import Row
from logitlab.messages import tr
from logitlab.ui.canvas.chart import MOST_SEEN_THROUGH, is_about
from logitlab.ui.canvas.tools import nearest_row
from logitlab.ui.inputs import Field
from logitlab.ui.plot.area import Area, Pick
from logitlab.ui.plot.layers import Layer, Marks, Sticks, mark_at, marker_size
from logitlab.ui.plot.marks import Dot, Pen, Strokes
from logitlab.ui.session import OnPick, Overlay, Session
from logitlab.ui.views.content import GAP, Content, Control, Now, Parts, Tabulated, Words
from logitlab.ui.views.controls import classifier_choice, tick
from logitlab.ui.views.worked_sheet import worked_sheet
from logitlab.wording import joined

MOST_DISCS, _MOST_LINES = 400, 300
_DISC = 1.7  # the radius for a pull of 1, in marker sizes
_LARGEST_PULL = 4
_CHOSEN_FOR = "explain-chosen-for"


def content(now: Now) -> Content:
    experiment, picture, data = now.experiment, now.picture, now.picture.run.data
    point = now.marked_row
    clicked = _clicked(experiment, picture) if point is None and is_about(picture, experiment) else None
    if clicked:
        place, centre = experiment.viewport.places(np.array([clicked]))[0], np.array(clicked)
    else:
        point = telling_row(picture.run) if point is None else point
        place, centre = data.points[point], picture.viewport.positions(data)[point]
    found = _by_weights(now, place, point) if picture.frame.formula else _by_model(now, place, point, centre)

    def keep_point(session: Session) -> None:
        """A suggested point is marked, and any point ends the choice of a place."""
        is_unchanged = len(session.experiment.data) == len(data) and session.experiment.open_view == now.view
        if is_unchanged and point is not None:
            session.apply(edits.mark(*now.view.marked or [point]).then(edits.choose("explain-place", None)))

    halo: list[Layer] = [
        mark_at(centre, Strokes.plus(Pen(colour, width)) if clicked else Dot(None, 13, colour, width))
        for colour, width in (("card", 6), ("text", 2.5))
    ]
    under, over = ([], [*found.marks, *halo]) if len(data) > MOST_SEEN_THROUGH else (found.marks, halo)
    hint = tr("Click a point or a place to explain it.")
    overlay = Overlay({experiment.active: under}, {experiment.active: over}, hint, take_drag=_take_drag)
    typed = "" if point is None else f"{point + 1:,}"
    number = Control("explain-point", _number_field, value=typed, act=_mark_number)
    tip = tr("Read it from the top down; log is the natural logarithm.")
    sheet = Tabulated("sheet", tr("The point, worked out"), tip, worked_sheet(found.rows, not found.remarks))
    parts: list[Parts] = [[number, GAP, found.sizes], found.chooser, sheet]
    parts.append(Words("explain-remarks", found.remarks) if found.remarks else None)
    return Content(parts, found.caption, overlay, keep_point, hint=tr("Click a point, or any place."))


class _Explained(NamedTuple):
    rows: list[Row]
    caption: str
    marks: Sequence[Layer] = ()
    chooser: Control | None = None
    sizes: Control | None = None
    remarks: str = ""  # sentences that are too long for a row


def _by_weights(now: Now, place: Floats, point: int | None) -> _Explained:
    """Its classifier is one about the point's own class, unless another was chosen for this very point."""
    run, data, formula = now.picture.run, now.picture.run.data, now.formula
    row, chooser = classifier_choice(now, "explain")
    if point is not None and now.view.choices.get(_CHOSEN_FOR) != point:
        row = classifier_for(formula, int(data.labels[point]), row)

    def choose(session: Session, chosen: int) -> None:
        session.apply(edits.choose("explain-classifier", chosen).then(edits.choose(_CHOSEN_FOR, point)))

    tip = tr("Give each point a disc whose area is its pull on the gradient.")
    sizes = tick("explain-sizes", tr("Size by pull"), tip, now.view.is_on("explain-sizes", True))
    caption, discs = tr("Pulls add up to the loss’s gradient."), []
    if sizes.value:
        pulled, pulls = pull_sizes(run, formula, row)
        kept = np.argpartition(-pulls, min(MOST_DISCS, len(pulls)) - 1)[:MOST_DISCS]
        positions = now.picture.viewport.positions(data)[pulled[kept]]
        discs = [Discs(positions, data.labels[pulled[kept]], pulls[kept], len(data))]
        if len(pulls) > MOST_DISCS:
            caption = tr("Discs show the {n} largest pulls.", n=MOST_DISCS)
    chooser = chooser and replace(chooser, value=row, act=choose)
    return _Explained(logistic_sheet(run, formula, row, place, point), caption, discs, chooser, sizes)


def _by_model(now: Now, place: Floats, point: int | None, centre: Floats) -> _Explained:
    """Lines lead to the neighbours that vote, if there are any."""
    run, model = now.picture.run, now.picture.frame.model
    if not (voting := neighbour_rows(run, model, place)):
        sheet = verdict_sheet(run, model, place, point)
        rows = [row for row in sheet if row.kind != "aside"]
        remarks = joined(row.title for row in sheet if row.kind == "aside")
        return _Explained(rows, "", remarks=remarks)
    drawn = thinned(voting[0], _MOST_LINES)
    ends = np.hstack([np.tile(centre, (len(drawn), 1)), now.picture.viewport.positions(run.data)[drawn]])
    labels, width = run.data.labels[drawn], 2 if len(drawn) <= 30 else 1
    lines = [Sticks(ends[labels == k], Pen(k, width)) for k in np.unique(labels).tolist()]
    caption = tr("The nearest points vote.")
    if run.data.cases is not None:
        caption = tr("The nearest cases vote. Equally near ones share the last votes.")
    return _Explained(vote_sheet(run, model, place, point, *voting), caption, lines)


def _plane(experiment: Experiment) -> tuple[float, ...]:
    viewport = experiment.viewport
    return (-1.0, -1.0) if viewport.on_plane else (float(viewport.axes[0]), float(viewport.axes[-1]))


def _clicked(experiment: Experiment, picture: Picture) -> tuple[float, ...] | None:
    """The position that was clicked, if that was over these features and is still in sight."""
    left, right, bottom, top = picture.viewport.bounds
    if (found := experiment.open_view.numbers("explain-place", 4)) and found[2:] == _plane(experiment):
        return found[:2] if left <= found[0] <= right and bottom <= found[1] <= top else None
    return None


def _take_drag(session: Session, press: Pick) -> OnPick | None:
    """A press on a point is left to the point tool, which marks it and can drag it."""
    if session.desk.tool != "point" or nearest_row(session, press) is not None:
        return None
    _choose_place(session, press)
    return _choose_place


def _choose_place(session: Session, pick: Pick) -> None:
    if pick.is_inside:
        place = *pick.position, *_plane(session.experiment)
        session.apply(edits.mark().then(edits.choose("explain-place", place)))


def _number_field(_: Session) -> QWidget:
    return Field(tr("Point"), tr("Type the number of the point to explain."), write=str, width=64)


def _mark_number(session: Session, number: int) -> None:
    if (count := len(session.experiment.data)) >= number >= 1:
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
