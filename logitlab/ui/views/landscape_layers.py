"""How a landscape and the trail across it are drawn."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QImage, QPainter

from logitlab.arrays import Floats
from logitlab.experiment.viewport import Bounds
from logitlab.explain.landscape import Landscape
from logitlab.messages import tr
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.layers import Curves, Image, Label, Layer, Marks, Sticks, mark_at, paint_layers
from logitlab.ui.plot.marks import Dot, Pen, Strokes
from logitlab.ui.theme import HEADING, Theme
from logitlab.wording import number

_DEEPEST_TINT = 0.42
_MOST_DOTS = 60
_PROBES = 40  # along each step, for whether it crosses a label
# In sides of the map:
_NEAR, _SMALLEST_MOVE, _DOT_GAP = 5, 0.004, 0.014
_MOST_WIDE_LENGTH = 7  # a longer trail is drawn thin, which reads better and is far quicker
_BEST_FIT = Strokes(Pen("text", 2), ((-5, -5, 5, 5), (-5, 5, 5, -5)))


@dataclass(frozen=True, eq=False)
class Relief(Layer):
    """The tint and the lines, without words."""

    land: Landscape
    strength: float = 1

    def paint(self, painter: QPainter, area: Area) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        lines = [line for _, lines in self.land.contours for line in lines]
        depths = Image(_depths(self.land.heights, area.style, self.strength), self.land.bounds)
        paint_layers(painter, [depths, Curves(lines, Pen("accent", opacity=0.47 * self.strength))], area)


@dataclass(frozen=True, eq=False)
class Contours(Layer):
    land: Landscape
    subject: str  # what they are of
    trail: Floats  # as much as is known of it, which their labels keep clear of

    def paint(self, painter: QPainter, area: Area) -> None:
        land, (left, right, bottom, top) = self.land, self.land.bounds
        layers: list[Layer] = [Relief(land)]
        labels = [Label((left, bottom), self.subject, "accent_strong", ground="card")]
        if land.close_up:
            text = tr("close-up of steps 0 to {last}", last=land.close_up)
            labels.append(Label((right, top), text, "accent_strong", ground="card"))
        if land.best is not None:
            x, y = land.plane.positions(land.best)
            layers.append(mark_at((x, y), _BEST_FIT))
            if left <= x <= right and bottom <= y <= top:
                labels.append(Label((x, y), tr("best fit"), bold=True, offset=(0, 17)))
        ends = (*self.trail[:1], land.plane.origin)
        avoided = [Label((x, y), "––", offset=(0, down)) for x, y in ends for down in (0, -16)]
        taken = [each.box(area) for each in (*labels, *avoided)]
        corners = area.to_pixels(np.nan_to_num(self.trail).clip(-1e30, 1e30))  # it may have diverged
        passed = np.linspace(corners[:-1], corners[1:], _PROBES).reshape(-1, 2)
        for label in self._levels(area):
            box = label.box(area).adjusted(-4, -2, 4, 2)
            is_crossed = (
                (np.abs(passed - box.center().toTuple()) < (box.size() / 2).toTuple()).all(axis=1).any()
            )
            if not (is_crossed or any(map(box.intersects, taken))):
                labels.append(label)
                taken.append(label.box(area))
        paint_layers(painter, [*layers, *labels], area)

    def _levels(self, area: Area) -> list[Label]:
        """Along a line from the best fit that keeps clear of the way down, which is from the far side."""
        best, labels = area.to_point(*self.land.plane.origin), []
        heading = complex(*(area.rect.center() - best).toTuple()) * np.exp(0.9j) or 1
        for level, lines in self.land.contours:
            positions = np.vstack(lines or [np.empty((0, 2))])
            positions = positions[area.shows(area.to_pixels(positions), -area.style.px(16))]
            if len(positions):
                turns = np.angle((area.to_pixels(positions) - best.toTuple()) @ (1, 1j) / heading)
                x, y = positions[np.abs(turns).argmin()]
                labels.append(Label((x, y), number(level, 6), "accent_strong", HEADING, ground="card"))
        return labels


def trail_layers(trail: Floats, here: Floats | None, bounds: Bounds) -> list[Layer]:
    """`here` is None at the best fit."""
    if not len(trail):
        return []
    corner, sides = np.array(bounds[::2]), np.array(bounds[1::2]) - bounds[::2]
    shares = (trail - corner) / sides
    is_near = (np.abs(shares) < _NEAR).all(axis=1)
    shares = (shares if is_near.all() else shares[: is_near.argmin() + 1]).clip(-1e3, 1e3)
    moves = np.diff(np.rint(shares / _SMALLEST_MOVE), axis=0, append=np.inf).any(axis=1)
    shares = shares[np.append(True, moves[1:])]
    lengths, path = np.linalg.norm(np.diff(shares, axis=0), axis=1), corner + shares * sides
    colour = "muted" if here is None else "mistake"
    layers = [
        Sticks.along(path, Pen(colour, 1.8 if lengths.sum() < _MOST_WIDE_LENGTH else 1)),
        Marks(path[1:][lengths > _DOT_GAP][:_MOST_DOTS], Dot(colour, 1.8, colour)),
        mark_at(path[0], Dot("card", 4.5, colour, 2)),
    ]
    if ((shares[0] >= 0) & (shares[0] <= 1)).all():
        layers.append(Label(tuple(path[0]), tr("start"), offset=(0, -16), ground="card"))
    if here is not None:
        layers.append(mark_at(here, Dot(colour, 6.5, width=2)))
        if not ((here >= corner) & (here <= corner + sides)).all():
            text = tr("The descent has left the map.")
            layers.append(Label((bounds.right, bounds.bottom), text, colour, offset=(0, -27), ground="card"))
    return layers


def _depths(heights: Floats, style: Theme, strength: float) -> QImage:
    """The accent, the stronger the lower."""
    share = (heights - heights.min()) / (np.ptp(heights) or 1)
    codes = np.ascontiguousarray((255 * (1 - share[::-1] ** 0.4)).astype(np.uint8))
    height, width = codes.shape
    image = QImage(codes.data, width, height, width, QImage.Format.Format_Indexed8)
    accent = style.colour("accent").rgb() & 0xFFFFFF
    image.setColorTable([int(strength * _DEEPEST_TINT * code) << 24 | accent for code in range(256)])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
