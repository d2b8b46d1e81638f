"""What pressing and dragging on the canvas does. Each stroke is one gesture, and so one undo entry."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, Qt

from logitlab.arrays import Floats, Ints
from logitlab.data.cells import listed
from logitlab.data.dataset import PLACED
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit
from logitlab.experiment.viewport import Bounds
from logitlab.messages import tr, tr_later
from logitlab.training.obstacles import Notice, Remedy
from logitlab.ui.plot.area import Pick
from logitlab.ui.session import Session
from logitlab.wording import isolated

_BRUSH_RADIUS, _SPRAY_RADIUS = 16, 34  # pixels
_MOST_VALUES = 4
_SLIP = 4  # a click that moves less than this is not a drag


def _positions(session: Session) -> Floats:
    return session.experiment.viewport.positions(session.experiment.data)


def nearest_row(session: Session, pick: Pick) -> int | None:
    return pick.nearest(_positions(session))


def _row_notice(experiment: Experiment, point: int) -> Notice:
    data, source = experiment.data, experiment.source
    chosen = source.selection
    label = chosen.label if chosen and chosen.label and not chosen.trials else tr("class")
    own = zip(data.predictors, data.values[point], strict=True)
    pairs = [(label, data.classes[data.labels[point]]), *((each.name, each.text(at, 7)) for each, at in own)]
    values = listed([f"{isolated(name)} = {isolated(text)}" for name, text in pairs], str, _MOST_VALUES)
    if source.table and (row := data.table_rows[point]) != PLACED:
        text = tr("Row {row}: {values}.", row=source.table.lines[row], values=values)
    else:
        text = tr("Point {number:,}: {values}.", number=point + 1, values=values)
    return Notice("message", text, Remedy(tr("Show in the table"), edits.open_view("table")), "hint")


class Stroke:
    """From a press to its release."""

    repeats = False  # whether it goes on working while the pointer rests

    def __init__(self, session: Session, press: Pick) -> None:
        self.session, self.press, self.last = session, press, press.pixel
        self.held: int | None = None  # the row that is being moved
        self.begin()

    def begin(self) -> None:
        self.move(self.press)

    def move(self, pick: Pick) -> None:
        raise NotImplementedError

    def _apply(self, edit: Edit) -> bool:
        return self.session.apply(edit, gesture=self)

    def _add(self, pixels: list[QPointF]) -> bool:
        positions = np.array([self.press.area.to_data(pixel) for pixel in pixels])
        places = self.session.experiment.viewport.places(positions)
        return self._place(edits.add_points(places, self.session.desk.label), positions)

    def _place(self, edit: Edit, positions: Floats) -> bool:
        viewport = self.session.store.experiment.viewport
        kept = viewport.keeping(positions, self.press.area.bounds).bounds
        return self._apply(edit if kept == viewport.bounds else edit.then(edits.change_viewport(bounds=kept)))

    def _swept(self, pick: Pick) -> Ints:
        rows = np.flatnonzero(pick.distances(_positions(self.session), self.last) <= _BRUSH_RADIUS)
        self.last = pick.pixel
        return rows


class PlaceOrMove(Stroke):
    def begin(self) -> None:
        session, press = self.session, self.press
        self._moving, self._grip, self.held = False, QPointF(), nearest_row(session, press)
        if self.held is not None:
            self._grip = press.area.to_point(*_positions(session)[self.held]) - press.pixel
            is_locked, has_view = session.experiment.source.locked, session.experiment.open_view.name
            session.apply(edits.mark(self.held) if has_view or is_locked else edits.mark())
            if is_locked:
                session.choose(message=None if has_view else _row_notice(session.experiment, self.held))
        elif session.experiment.source.locked and session.experiment.open_view.marked:
            session.apply(edits.mark())  # a click beside the points lets the marked one go
            session.choose(message=None)
        elif self._add([press.pixel]):
            self.held = len(session.experiment.data) - 1
        self._rows = len(session.experiment.data)

    def move(self, pick: Pick) -> None:
        if len(self.session.experiment.data) != self._rows:  # a key took the point away in mid-drag
            self.held = None
        self._moving |= (pick.pixel - self.press.pixel).manhattanLength() > _SLIP
        if self._moving and self.held is not None:
            position = self.press.area.to_data(self.press.area.clamped(pick.pixel + self._grip))
            moved = edits.move_point(self.held, position, self.session.experiment.viewport.plane)
            self._place(moved, np.array([position]))


class PointAt(Stroke):
    """It changes no data. An open view is told which point was meant."""

    def begin(self) -> None:
        row = nearest_row(self.session, self.press)
        if row is not None and self.session.experiment.open_view.name:
            self.session.apply(edits.mark(row))
        self.move(self.press)

    def move(self, pick: Pick) -> None:
        self.session.choose(spot=pick.position)


class Spray(Stroke):
    repeats = True
    _random = np.random.default_rng()

    def move(self, pick: Pick) -> None:
        self.last = pick.pixel
        drops = [
            pick.pixel + QPointF(*offset) for offset in self._random.normal(0, _SPRAY_RADIUS / 2, (2, 2))
        ]
        if drops := [drop for drop in drops if pick.area.rect.contains(drop)]:
            self._add(drops)


class Relabel(Stroke):
    def move(self, pick: Pick) -> None:
        self._apply(edits.relabel(self._swept(pick), self.session.desk.label))


class Erase(Stroke):
    def move(self, pick: Pick) -> None:
        self._apply(edits.remove_points(self._swept(pick)))


class RemoveOne(Stroke):
    def begin(self) -> None:
        if (row := nearest_row(self.session, self.press)) is not None:
            self._apply(edits.remove_points(np.array([row])))

    def move(self, pick: Pick) -> None:
        """A slip must not take a second point."""


class Pan(Stroke):
    def begin(self) -> None:
        self._bounds = self.session.store.experiment.viewport.bounds

    def move(self, pick: Pick) -> None:
        (x0, y0), (x1, y1) = self.press.position, self.press.area.to_data(pick.pixel)
        left, right, bottom, top = self._bounds
        dx, dy = x0 - x1, (y0 - y1) * (len(self.session.experiment.viewport.axes) > 1)
        self._apply(edits.change_viewport(bounds=Bounds(left + dx, right + dx, bottom + dy, top + dy)))


@dataclass(frozen=True)
class Tool:
    title: str
    key: str
    tip: str
    hint: str
    stroke: Callable[[Session, Pick], Stroke]
    radius: int = 0  # of the ring that shows how far it works
    cursor: Qt.CursorShape = Qt.CursorShape.CrossCursor
    locked_hint: str = tr_later("Locked. Unlock the table to use this tool.")  # "": it changes no points
    locked_cursor: Qt.CursorShape = Qt.CursorShape.ForbiddenCursor


TOOLS = {
    "point": Tool(
        tr_later("Point"),
        "P",
        tr_later("Click to add a point, drag one to move it, right-click to remove it."),
        tr_later("Click to add points. Drag to move."),
        PlaceOrMove,
        locked_hint=tr_later("Locked. Click a point to see its row."),
        locked_cursor=Qt.CursorShape.ArrowCursor,
    ),
    "spray": Tool(
        tr_later("Spray"),
        "S",
        tr_later("Hold to spray points of the chosen class."),
        tr_later("Hold and move to spray points."),
        Spray,
        _SPRAY_RADIUS,
    ),
    "relabel": Tool(
        tr_later("Relabel"),
        "L",
        tr_later("Brush over points to give them the chosen class."),
        tr_later("Brush over points to give them the chosen class."),
        Relabel,
        _BRUSH_RADIUS,
    ),
    "erase": Tool(
        tr_later("Eraser"),
        "E",
        tr_later("Brush over points to remove them."),
        tr_later("Brush over points to remove them."),
        Erase,
        _BRUSH_RADIUS,
    ),
    "pan": Tool(
        tr_later("Pan"),
        "H",
        tr_later("Drag to move the view, as Shift-drag does with any tool."),
        tr_later("Drag to move the view. Scroll to zoom. Home fits it to the data."),
        Pan,
        cursor=Qt.CursorShape.OpenHandCursor,
        locked_hint="",
        locked_cursor=Qt.CursorShape.OpenHandCursor,
    ),
}
_POINTER = Tool("", "", "", "", PointAt, 0, Qt.CursorShape.ArrowCursor, "", Qt.CursorShape.ArrowCursor)


def tool_in_hand(session: Session) -> Tool:
    return _POINTER if session.desk.is_pointing else TOOLS[session.desk.tool]
