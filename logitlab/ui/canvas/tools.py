"""What pressing and dragging on the canvas does. Each stroke is one gesture, and so one undo entry."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, Qt

from logitlab.arrays import Floats, Ints
from logitlab.experiment import edits
from logitlab.experiment.edit import Edit
from logitlab.experiment.viewport import Bounds
from logitlab.ui.canvas.plane import Plane
from logitlab.ui.session import Session
from logitlab.ui.theme import theme

_GRAB_RADIUS, _BRUSH_RADIUS, _SPRAY_RADIUS = 9, 16, 34  # pixels
_SLIP = 4  # a click that moves less than this is not a drag


def nearest_row(session: Session, plane: Plane, pixel: QPointF) -> int | None:
    """The point under the pointer. Of equally near ones, the last, which is drawn on top."""
    distances = _distances(session, plane, pixel, pixel)[::-1]
    if not len(distances) or distances.min() > _GRAB_RADIUS * theme().mark_scale:
        return None
    return len(distances) - 1 - int(distances.argmin())


def _distances(session: Session, plane: Plane, start: QPointF, end: QPointF) -> Floats:
    """From each point to a stretch of the pointer's path, so that a fast stroke misses nothing."""
    pixels = plane.to_pixels(session.experiment.viewport.positions(session.experiment.data))
    x, y, path = pixels[:, 0] - start.x(), pixels[:, 1] - start.y(), end - start
    if not path.isNull():
        along = ((x * path.x() + y * path.y()) / QPointF.dotProduct(path, path)).clip(0, 1)
        x, y = x - along * path.x(), y - along * path.y()
    distances: Floats = np.sqrt(x * x + y * y)
    return distances


class Stroke:
    """From a press to its release. The plane is the one at the press."""

    repeats = False  # whether it goes on working while the pointer rests

    def __init__(self, session: Session, plane: Plane, pixel: QPointF) -> None:
        self.session, self.plane, self.start, self.last = session, plane, pixel, pixel
        self.held: int | None = None  # the row that is being moved
        self.begin()

    def begin(self) -> None:
        self.move(self.start)

    def move(self, pixel: QPointF) -> None:
        raise NotImplementedError

    def _apply(self, edit: Edit) -> bool:
        return self.session.apply(edit, gesture=self)

    def _add(self, pixels: list[QPointF]) -> bool:
        positions = np.array([self.plane.to_data(pixel) for pixel in pixels])
        places = self.session.experiment.viewport.places(positions)
        return self._apply(edits.add_points(places, self.session.desk.label))

    def _swept(self, pixel: QPointF) -> Ints:
        rows = np.flatnonzero(_distances(self.session, self.plane, self.last, pixel) <= _BRUSH_RADIUS)
        self.last = pixel
        return rows


class PlaceOrMove(Stroke):
    def begin(self) -> None:
        self._moving, self._grip = False, QPointF()
        self.held = nearest_row(self.session, self.plane, self.start)
        if self.held is not None:
            experiment = self.session.experiment
            self._grip = (
                self.plane.to_point(*experiment.viewport.positions(experiment.data)[self.held]) - self.start
            )
            self.session.choose(marked=(self.held,) if self.session.desk.panel else ())
        elif self._add([self.start]):
            self.held = len(self.session.experiment.data) - 1
        self._rows = len(self.session.experiment.data)

    def move(self, pixel: QPointF) -> None:
        if len(self.session.experiment.data) != self._rows:  # a key took the point away in mid-drag
            self.held = None
        self._moving |= (pixel - self.start).manhattanLength() > _SLIP
        if self._moving and self.held is not None:
            rect, at = self.plane.rect, pixel + self._grip
            inside = QPointF(
                min(max(at.x(), rect.left()), rect.right()), min(max(at.y(), rect.top()), rect.bottom())
            )
            self._apply(edits.move_point(self.held, self.plane.to_data(inside)))


class Spray(Stroke):
    repeats = True
    _random = np.random.default_rng()

    def move(self, pixel: QPointF) -> None:
        self.last = pixel
        drops = [pixel + QPointF(*offset) for offset in self._random.normal(0, _SPRAY_RADIUS / 2, (2, 2))]
        if drops := [drop for drop in drops if self.plane.rect.contains(drop)]:
            self._add(drops)


class Relabel(Stroke):
    def move(self, pixel: QPointF) -> None:
        self._apply(edits.relabel(self._swept(pixel), self.session.desk.label))


class Erase(Stroke):
    def move(self, pixel: QPointF) -> None:
        self._apply(edits.remove_points(self._swept(pixel)))


class RemoveOne(Stroke):
    def begin(self) -> None:
        if (row := nearest_row(self.session, self.plane, self.start)) is not None:
            self._apply(edits.remove_points(np.array([row])))

    def move(self, pixel: QPointF) -> None:
        """A slip must not take a second point."""


class Pan(Stroke):
    def move(self, pixel: QPointF) -> None:
        (x0, y0), (x1, y1) = self.plane.to_data(self.start), self.plane.to_data(pixel)
        left, right, bottom, top = self.plane.bounds
        dx, dy = x0 - x1, (y0 - y1) * (len(self.session.experiment.viewport.axes) > 1)
        self._apply(edits.change_viewport(bounds=Bounds(left + dx, right + dx, bottom + dy, top + dy)))


@dataclass(frozen=True)
class Tool:
    title: str
    key: str
    tip: str
    hint: str
    stroke: Callable[[Session, Plane, QPointF], Stroke]
    radius: int = 0  # of the ring that shows its reach
    cursor: Qt.CursorShape = Qt.CursorShape.CrossCursor


TOOLS = {
    "point": Tool(
        "Point",
        "P",
        "Click to add a point, drag one to move it, right-click to remove it.",
        "Click to add a point. Drag to move it. Space to train.",
        PlaceOrMove,
    ),
    "spray": Tool(
        "Spray",
        "S",
        "Hold to spray points of the chosen class.",
        "Hold and move to spray points.",
        Spray,
        _SPRAY_RADIUS,
    ),
    "relabel": Tool(
        "Relabel",
        "L",
        "Brush over points to give them the chosen class.",
        "Brush over points to give them the chosen class.",
        Relabel,
        _BRUSH_RADIUS,
    ),
    "erase": Tool(
        "Eraser",
        "E",
        "Brush over points to remove them.",
        "Brush over points to remove them.",
        Erase,
        _BRUSH_RADIUS,
    ),
    "pan": Tool(
        "Pan",
        "H",
        "Drag to move the view, as Shift-drag does with any tool.",
        "Drag to move the view. Scroll to zoom. Home fits it to the data.",
        Pan,
        cursor=Qt.CursorShape.OpenHandCursor,
    ),
}
