"""A box with surfaces, lines and marks in it, and the layer that paints it from a camera.

The surfaces go first. Whatever they hide is then drawn faintly or not at all, and the rest in full.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.experiment.viewport import Bounds
from logitlab.explain.space.camera import Camera, Lens, Sides
from logitlab.explain.space.depth import SLACK, Relief
from logitlab.explain.space.heights import level_lines
from logitlab.training.right_of_way import right_of_way
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.chart import Axis
from logitlab.ui.plot.layers import Curves, Label, Layer, Marks, Sticks, saved
from logitlab.ui.plot.marks import Mark, Pen
from logitlab.ui.theme import Colour
from logitlab.ui.views.space.box import Box
from logitlab.ui.views.space.skin import Ramp, Skin

_MARGINS = (54, 10, 20, 32)  # left, top, right and bottom, for the axes' text
_STEP = 3  # pixels of a line that are hidden or shown together
_FAR = 4  # sides of the box, beyond which a place is as good as infinitely far
_MESH, _RIM = Pen("text", opacity=0.13), Pen("text", opacity=0.5)


class Surface(NamedTuple):
    heights: Floats  # (away, across), from edge to edge of the floor
    ramp: Ramp
    lowest: float = -SLACK  # as a share of the box's height; below it, it is cut off
    cells: int = 16  # along each side of the mesh that is drawn on it


class Wires(NamedTuple):
    lines: Sequence[Floats] | Floats  # each (vertices, 3)
    pen: Pen
    shows_through: bool = True  # faintly, where a surface is in front


class Beads(NamedTuple):
    places: Floats  # (places, 3)
    marks: Sequence[Mark]
    kinds: Ints  # each place's mark

    @classmethod
    def of(cls, places: Floats, marks: Sequence[Mark]) -> "Beads":
        """From a mark for each place."""
        return cls(places, marks, np.arange(len(marks)))


class Note(NamedTuple):
    place: Floats
    text: str
    down: float  # pixels
    colour: Colour = "text"


@dataclass(frozen=True, eq=False)
class Scene:
    """Everything is in the axes' units. What leaves the box is cut off."""

    axes: tuple[Axis, Axis, Axis]  # across, away and up
    sides: Sides
    surfaces: Sequence[Surface]
    wires: Sequence[Wires] = ()
    beads: Beads | None = None
    notes: Sequence[Note] = ()
    clearness: float = 0.36  # how much of what is behind a surface shows through it

    def shares(self, places: Floats) -> Floats:
        """Of the box's sides."""
        low, high = np.array([(axis.low, axis.high) for axis in self.axes]).T
        return np.asarray((places - low) / (high - low))

    def holds(self, places: Floats) -> Bools:
        return _is_inside(self.shares(places))

    @cached_property
    def reliefs(self) -> list[Relief]:
        up = self.axes[2]
        return [
            Relief(((each.heights - up.low) / (up.high - up.low)).clip(-_FAR, _FAR), each.lowest)
            for each in self.surfaces
        ]

    @cached_property
    def threads(self) -> list["_Thread"]:
        """The surfaces' own lines, and then the wires."""
        threads = []
        for surface, relief in zip(self.surfaces, self.reliefs, strict=True):
            rows, columns = mesh(relief.heights, surface.cells, (0, 1, 0, 1), self.sides)
            edges = [rows[0], rows[-1], columns[0], columns[-1]]
            for level in (0, 1):  # where the box cuts it off
                if np.abs(relief.heights - 0.5).max() > 0.5 + SLACK:
                    edges += at_height(level_lines(relief.heights, level, (0, 1, 0, 1)), level)
            inner = [*rows[1:-1], *columns[1:-1]]
            threads += [_Thread.of(Wires(inner, _MESH, False), relief.lowest)] if inner else []
            threads.append(_Thread.of(Wires(edges, _RIM, len(self.surfaces) == 1), relief.lowest))
        drawn = (wires for wires in self.wires if len(wires.lines))
        return threads + [_Thread.of(wires, scene=self) for wires in drawn]


def mesh(heights: Floats, cells: int, bounds: tuple[float, ...], sides: Sides) -> tuple[Floats, Floats]:
    """Lines on a surface, as (lines, vertices, 3): those that run across, and those that run away."""
    xs, ys = np.linspace(bounds[0], bounds[1], len(heights)), np.linspace(bounds[2], bounds[3], len(heights))
    nodes, last = np.dstack([*np.meshgrid(xs, ys), heights]), len(heights) - 1
    deep = cells if sides[0] == sides[1] else max(cells // 4, 1)
    return nodes[:: last // deep], nodes.swapaxes(0, 1)[:: last // cells]


def at_height(lines: Sequence[Floats], height: float) -> list[Floats]:
    return [np.column_stack([line, np.full(len(line), height)]) for line in lines]


def uprights(positions: Floats, start: Floats | float, end: Floats | float) -> Floats:
    """(positions, 2, 3): a vertical line at each."""
    lines = np.empty((len(positions), 2, 3))
    lines[:, :, :2], lines[:, 0, 2], lines[:, 1, 2] = positions[:, None], start, end
    return lines


class _Thread(NamedTuple):
    """The lines of one pen, end to end, as shares of the box."""

    wires: Wires
    places: Floats
    is_end: Bools  # of a line
    lowest: float

    @classmethod
    def of(cls, wires: Wires, lowest: float = -SLACK, scene: Scene | None = None) -> "_Thread":
        if isinstance(lines := wires.lines, np.ndarray):
            places, lengths = lines.reshape(-1, 3), [lines.shape[1]] * len(lines)
        else:
            places, lengths = np.concatenate(lines), [len(line) for line in lines]
        is_end = np.zeros(len(places), bool)
        is_end[np.cumsum(lengths) - 1] = True
        places = scene.shares(places) if scene else places
        # Towards the centre, so that a leap far out of the box keeps its direction.
        excess = (np.abs(places - 0.5).max(axis=1, keepdims=True) / _FAR).clip(min=1)
        return cls(wires, 0.5 + (places - 0.5) / excess, is_end, lowest)

    def pieces(self, lens: Lens, skin: Skin) -> tuple[list[Layer], list[Layer]]:
        """In pixels: those that a surface hides, and those in sight."""
        moves = np.diff(self.places, axis=0, append=self.places[-1:]) * ~self.is_end[:, None]
        counts = 1 + (np.abs(moves) @ lens.sides * (lens.scale / _STEP)).astype(int)
        source = np.repeat(np.arange(len(counts)), counts)
        steps = np.arange(len(source)) - (np.cumsum(counts) - counts)[source]
        places = self.places[source] + moves[source] * (steps / counts[source])[:, None]
        seen = lens.see(places)
        is_inside = _is_inside(places) & (places[:, 2] >= self.lowest)
        # The state of the stretch from each place to the next: not drawn, hidden or in sight.
        states = (is_inside & np.roll(is_inside, -1) & ~self.is_end[source]) * (2 - skin.hides(seen))
        begins = np.diff(states, prepend=-1) != 0
        kept = begins | (steps == 0)
        pixels, states, starts = seen[kept, :2], states[kept], np.flatnonzero(begins[kept])

        def runs(state: int) -> list[Layer]:
            """Straight ones, such as a thousand stems, take one call."""
            chosen, pen = np.flatnonzero(states[starts] == state), self.wires.pen
            firsts, lasts = starts[chosen], starts[chosen + 1]
            if not len(chosen):
                return []
            if pen.dash == "solid" and (lasts - firsts == 1).all():
                return [Sticks(np.hstack([pixels[firsts], pixels[lasts]]), pen)]
            ends = zip(firsts.tolist(), lasts.tolist(), strict=True)
            return [Curves([pixels[first : last + 1] for first, last in ends], pen)]

        return runs(1) if self.wires.shows_through else [], runs(2)


def _is_inside(places: Floats) -> Bools:
    x, y, z = (np.abs(places - 0.5) <= 0.5 + SLACK).T
    return np.asarray(x & y & z)


@dataclass(frozen=True, eq=False)
class Shot(Layer):
    """A scene, as a camera sees it. It takes the whole plot, and pays no heed to the plot's own axes."""

    scene: Scene
    camera: Camera

    def lens(self, area: Area) -> Lens:
        left, top, right, bottom = map(area.style.px, _MARGINS)
        room = area.rect.adjusted(left, top, -right, -bottom)
        return Lens.fitted(self.camera, self.scene.sides, room.x(), room.y(), room.width(), room.height())

    @right_of_way()
    def paint(self, painter: QPainter, area: Area) -> None:
        scene, lens, rect = self.scene, self.lens(area), area.rect
        in_pixels = Bounds(rect.left(), rect.right(), rect.bottom(), rect.top())
        area = Area(rect, in_pixels, area.style, area.is_export)
        box = Box(scene.axes, lens, area)
        skin = Skin(scene.reliefs, [surface.ramp for surface in scene.surfaces], lens, area, painter)
        hidden: list[Layer] = []
        in_sight: list[Layer] = []
        for thread in scene.threads:
            checkpoint()
            for layers, pieces in zip((hidden, in_sight), thread.pieces(lens, skin), strict=True):
                layers += pieces
        if beads := scene.beads:
            seen = lens.see(scene.shares(beads.places))
            order = np.argsort(seen[:, 2], kind="stable")
            order = order[scene.holds(beads.places)[order]]
            is_hidden = skin.hides(seen[order])
            for layers, some in ((hidden, order[is_hidden]), (in_sight, order[~is_hidden])):
                layers.append(Marks(seen[some, :2], beads.marks, beads.kinds[some]))
        for place, text, down, colour in scene.notes:
            if scene.holds(place[None])[0]:
                x, y, _ = lens.see(scene.shares(place))
                in_sight.append(Label((x, y), text, colour, offset=(0, down), ground="card"))
        checkpoint()
        box.paint_walls(painter)
        checkpoint()
        skin.paint(painter)
        for layers, opacity in ((hidden, scene.clearness), (in_sight, 1)):
            with saved(painter):
                painter.setOpacity(opacity)
                for layer in layers:
                    checkpoint()
                    layer.paint(painter, area)
        checkpoint()
        box.paint_scales(painter)
