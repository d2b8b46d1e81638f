"""What keeps a picture truthful: counts of coinciding points, patches, arrows and the shading's key."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter

from logitlab.arrays import Floats, Ints
from logitlab.explain.amounts import short_count
from logitlab.explain.piles import Piles
from logitlab.learn.plane import Plane
from logitlab.messages import language
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.arrows import paint_arrow
from logitlab.ui.plot.layers import Label, Layer, Marks, Rings, mark_at, marker_size, size_by_cases
from logitlab.ui.plot.marks import Dot, Mark, Marker, Pen
from logitlab.ui.table.cells import Cell, paint_cell
from logitlab.ui.theme import SMALL, Colour, Theme, text_width

_FEW_PLACES = 40
_MOST_ARROWS, _SHORTEST_ARROW = 8, 0.12  # the second as a share of the longest
_ARROW_PEN = Pen("text", 1.3)


@dataclass(frozen=True)
class Tally(Mark):
    """How many points lie in one place, within a ring that their classes share."""

    counts: tuple[tuple[Colour, int], ...]
    type_size: int = 10
    least_radius: float = 0
    is_covered: bool = False  # then it is only the ring, since half a number would be misread

    @property
    def text(self) -> str:
        return short_count(sum(count for _, count in self.counts))

    @property
    def extent(self) -> float:
        return (
            max(
                text_width(self.text, self.type_size, True) / 2 + 4.5, 0.8 * self.type_size, self.least_radius
            )
            + 0.5
        )

    def paint(self, painter: QPainter, at: QPointF, style: Theme, scale: float) -> None:
        radius, total, start = (self.extent - 0.5) * scale, sum(count for _, count in self.counts), 90 * 16
        box = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, count in self.counts:
            painter.setBrush(style.colour(colour))
            painter.drawPie(box, start, span := round(360 * 16 * count / total))
            start += span
        hole = radius - max(0.3 * radius, 2 * scale) if len(self.text) < 3 else radius - 3.5 * scale
        hole = min(hole, max(text_width(self.text, self.type_size, True) / 2 + 1.5, 7) * scale)
        painter.setBrush(style.colour("card"))
        painter.drawEllipse(at, hole, hole)
        if self.is_covered:
            return
        painter.setPen(style.colour("text"))
        painter.setFont(style.font(self.type_size * scale / style.text_scale, bold=True))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, self.text)


@dataclass(frozen=True, eq=False)
class PileCounts(Layer):
    """Of two that cover each other, the larger has its number. With room, a mixed pile has each class's."""

    piles: Piles
    most_cases: int | None = None  # of any one point, where their sizes show their cases

    def tallies(self, area: Area) -> list[Tally]:
        piles = self.piles
        type_size = min(max(marker_size(piles.places, area) - 1, 7), 10)
        radii: Floats = np.zeros(len(piles.positions))
        if self.most_cases:  # each hides the markers that it counts
            radii = 0.72 * size_by_cases(
                piles.counts.sum(axis=1) / self.most_cases, marker_size(piles.places, area)
            )
        return [
            Tally(tuple((k, count) for k, count in enumerate(counts) if count), type_size, radius)
            for counts, radius in zip(piles.counts.tolist(), radii.tolist(), strict=True)
        ]

    def paint(self, painter: QPainter, area: Area) -> None:
        piles, scale, pixels = self.piles, area.style.mark_scale, area.to_pixels(self.piles.positions)
        tallies = self.tallies(area)
        extents = {tally: tally.extent * scale for tally in set(tallies)}
        outer_radii, places = np.array([extents[tally] for tally in tallies]), pixels @ (1, 1j)
        covers = np.triu(np.abs(places[:, None] - places) < 0.6 * (outer_radii[:, None] + outer_radii), 1)
        hidden, drawn = (np.flatnonzero(covers.any(axis=0) == each)[::-1] for each in (True, False))
        marks = [*(replace(tallies[at], is_covered=True) for at in hidden), *(tallies[at] for at in drawn)]
        kinds = {tally: kind for kind, tally in enumerate(dict.fromkeys(marks))}
        positions = piles.positions[np.append(hidden, drawn)]
        Marks(positions, list(kinds), np.array([kinds[each] for each in marks])).paint(painter, area)
        if piles.places <= _FEW_PLACES:
            for at in drawn:
                self._paint_parts(painter, area, tallies[at], QPointF(*pixels[at]), outer_radii[at], pixels)

    @staticmethod
    def _paint_parts(
        painter: QPainter, area: Area, tally: Tally, at: QPointF, radius: float, others: Floats
    ) -> None:
        if len(tally.counts) < 2:
            return
        px = area.style.px
        cells = [Cell(short_count(count), size=SMALL, mark=Marker(int(k), 9)) for k, count in tally.counts]
        width = max(text_width(cell.text, px(SMALL)) for cell in cells) + px(30)
        line = QRectF(at.x() + radius - 2, at.y() - len(cells) * px(15) / 2, width, px(15))
        if line.right() > area.rect.right():
            line.moveRight(at.x() - radius + 2)
        room = replace(area, rect=line.adjusted(0, 0, 0, (len(cells) - 1) * px(15)))
        if np.count_nonzero(room.shows(others, margin=radius)) <= 1:
            for index, cell in enumerate(cells):
                paint_cell(painter, line.translated(0, index * px(15)), cell, area.style)


@dataclass(frozen=True, eq=False)
class MarkedRings(Rings):
    """Each goes round whatever stands for its point: a marker sized by its cases, or a pile's count."""

    counts: PileCounts | None = None
    cases: Ints | None = None  # of all the points
    marked: Sequence[int] = ()

    def radii(self, area: Area) -> Floats:
        sizes = np.full(len(self.positions), float(marker_size(self.among, area)))
        if self.cases is not None:
            sizes = np.maximum(
                sizes, size_by_cases(self.cases[list(self.marked)] / self.cases.max(), sizes[0])
            )
        radii: Floats = 0.68 * sizes
        if self.counts:
            extents = np.array([tally.extent for tally in self.counts.tallies(area)])
            is_there = (self.positions[:, None] == self.counts.piles.positions).all(axis=2)
            radii = np.maximum(radii, (is_there * extents).max(axis=1, initial=0))
        return radii + self.width + 0.5

    def paint(self, painter: QPainter, area: Area) -> None:
        if len(self.positions) > _FEW_PLACES:
            super().paint(painter, area)
            return
        for position, radius in zip(self.positions, self.radii(area).tolist(), strict=True):
            mark_at(position, Dot(None, radius, self.colour, self.width)).paint(painter, area)


@dataclass(frozen=True)
class FeatureArrows(Layer):
    """Which way a point moves as a feature grows by one standard deviation, for those that move it most.

    They stand at the rim, as on a compass, where they hide few points and cannot pass for boundaries.
    """

    plane: Plane
    names: tuple[str, ...]
    avoided: Floats = field(compare=False)  # the positions of points; a moved one waits for the next plane

    def placed(self, area: Area) -> list[tuple[QLineF, Label]]:
        return _placed_arrows(self, area, len(self.avoided), language())

    def paint(self, painter: QPainter, area: Area) -> None:
        for arrow, label in self.placed(area):
            paint_arrow(painter, arrow, _ARROW_PEN, area.style)
            replace(label, ground="card").paint(painter, area)


@lru_cache(maxsize=4)  # the plane stands still in a drag and a descent, and so do its arrows
def _placed_arrows(
    arrows: FeatureArrows, area: Area, _point_count: int, _language_of_its_font: str
) -> list[tuple[QLineF, Label]]:
    plane, names = arrows.plane, arrows.names
    px, rim = area.style.px, area.rect.adjusted(7, 12, -7, -12)
    steps = area.to_pixels((plane.readers * plane.spreads).T) - area.to_pixels(np.zeros(2))
    lengths, found = np.hypot(*steps.T), list[tuple[QLineF, Label]]()
    taken: list[QRectF] = []
    points = area.to_pixels(arrows.avoided)

    def is_clear(place: tuple[QLineF, Label, QRectF]) -> bool:
        return not replace(area, rect=place[1].box(area)).shows(points, margin=px(3)).any()

    for feature in np.argsort(-lengths)[: _MOST_ARROWS if rim.width() > px(300) else 3].tolist():
        if not lengths[feature] > _SHORTEST_ARROW * lengths.max():
            break
        x, y = (steps[feature] / lengths[feature]).tolist()
        shaft = QPointF(x, y) * px(10 + 24 * lengths[feature] / lengths.max())
        tip = rim.center() + QPointF(x, y) / max(2 * abs(x) / rim.width(), 2 * abs(y) / rim.height())
        places = _places_for(QLineF(tip - shaft, tip), names[feature], area, taken)
        if first := next(places, None):
            arrow, label, box = next(filter(is_clear, chain([first], places)), first)
            taken.append(box)
            found.append((arrow, label))
    return found


def _places_for(
    arrow: QLineF, name: str, area: Area, taken: list[QRectF]
) -> Iterator[tuple[QLineF, Label, QRectF]]:
    """Each with the box of both. The best comes first: not shifted, and with the label behind the arrow."""
    behind = -1 if arrow.dx() > 0 else 1
    for shift, side in product((0, 20, -20, 40, -40), (behind, -behind)):
        moved = arrow.translated(0, area.style.px(shift))
        tail = area.to_data(QPointF((min if side < 0 else max)(moved.x1(), moved.x2()), moved.y1()))
        label = Label(tail, name, side=side, widest=0.4, stays_inside=side == behind)
        box = label.box(area).united(QRectF(moved.p1(), moved.p2()).normalized())
        if area.rect.contains(box) and not any(map(box.intersects, taken)):
            yield moved, label, box


@dataclass(frozen=True)
class ShadeKey(Mark):
    """Of two classes, from one's colour through plain paper to the other's. Of more, from paper to each."""

    classes: tuple[int, ...]
    threshold: float = 0.5
    is_probability: bool = False  # then its ends say 0 and 1

    @property
    def extent(self) -> float:
        return 19

    def paint(self, painter: QPainter, at: QPointF, style: Theme, scale: float) -> None:
        box = QRectF(at.x() - 17 * scale, at.y() - 6 * scale, 34 * scale, 12 * scale)
        paper, grounds = style.colour("card"), list(map(style.ground, self.classes[:3]))
        bands = [[(0.0, paper), (1.0, ground)] for ground in grounds]
        if len(grounds) == 2:
            bands = [[(0, grounds[0]), (self.threshold, paper), (1, grounds[1])]]
        for index, stops in enumerate(bands):
            gradient, height = QLinearGradient(box.topLeft(), box.topRight()), box.height() / len(bands)
            for stop in stops:
                gradient.setColorAt(*stop)
            painter.fillRect(QRectF(box.left(), box.top() + index * height, box.width(), height), gradient)
        painter.setPen(style.colour("outline"))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)
        if self.is_probability:
            painter.setPen(style.colour("text"))
            painter.setFont(style.font(SMALL - 2))
            for digit, x in (("0", box.left()), ("1", box.right() - box.height())):
                place = QRectF(x, box.top(), box.height(), box.height())
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, digit)


@dataclass(frozen=True)
class Halo(Mark):
    """A patch of the ground that a point would lie on, if the picture had room for all its features."""

    label: int | None
    radius: float

    @property
    def extent(self) -> float:
        return self.radius + 1

    def paint(self, painter: QPainter, at: QPointF, style: Theme, scale: float) -> None:
        painter.setPen(Pen("muted" if self.label is None else self.label, 1.2).qt(style, scale))
        painter.setBrush(style.colour("border") if self.label is None else style.ground(self.label))
        side = self.radius * scale
        painter.drawRoundedRect(
            QRectF(at.x() - side, at.y() - side, 2 * side, 2 * side), side / 2.5, side / 2.5
        )


@dataclass(frozen=True, eq=False)
class Halos(Layer):
    positions: Floats
    predictions: Ints
    among: int

    def paint(self, painter: QPainter, area: Area) -> None:
        radius = 0.68 * marker_size(self.among, area) + 2.5
        halos = [Halo(label, radius) for label in range(int(self.predictions.max()) + 1)]
        Marks(self.positions, halos, self.predictions, sparseness=2).paint(painter, area)
