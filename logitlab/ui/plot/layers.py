"""What is drawn on a plot. A layer is frozen data in the plot's units, with colours named by their role.

So one layer serves the window, a worker and an export, in any theme.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.experiment.viewport import Bounds
from logitlab.explain.shortlists import shuffled
from logitlab.learn.grid import Shading
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.images import shading_image
from logitlab.ui.plot.marks import Dot, Mark, Marker, Pen, stamp_marks
from logitlab.ui.theme import SMALL, Colour, shortened, text_width

_MOST_MARKS = 5_000  # of more, those that others would hide are not drawn
_MOST_RINGS = 2_000
_MOST_WIDE_VERTICES = 1_500  # a more ragged line is drawn thin: it reads better, and a wide pen is slow
_ROOMY_AREA = 300_000  # pixels


class Layer(ABC):
    @abstractmethod
    def paint(self, painter: QPainter, area: Area) -> None:
        """It sets the pen, brush and font that it needs, and leaves the rest of the painter as it was."""


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    """Restores the painter afterwards, also when the work is cancelled."""
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def paint_layers(painter: QPainter, layers: Iterable[Layer], area: Area) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for layer in layers:
        layer.paint(painter, area)


@dataclass(frozen=True, eq=False)
class Cached(Layer):
    """Layers that a plot keeps as an image until the key changes. A slow one's image is made on a worker."""

    name: Hashable  # while a new image is on its way, the last of this name stands in
    key: object
    layers: Sequence[Layer]
    is_slow: bool = False

    def paint(self, painter: QPainter, area: Area) -> None:
        paint_layers(painter, self.layers, area)

    def image(self, area: Area, pixel_ratio: float) -> "Image":
        image = QImage((area.rect.size() * pixel_ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(pixel_ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.translate(-area.rect.topLeft())
            self.paint(painter, area)
        return Image(image, area.bounds)


@dataclass(frozen=True, eq=False)
class Image(Layer):
    image: QImage
    bounds: Bounds

    def paint(self, painter: QPainter, area: Area) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or its edges would be blended
        painter.drawImage(area.rect_of(self.bounds), self.image)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@dataclass(frozen=True, eq=False)
class Shade(Layer):
    """In a zoom it is stretched until the next comes."""

    shading: Shading
    bounds: Bounds

    def paint(self, painter: QPainter, area: Area) -> None:
        Image(shading_image(self.shading, area.style), self.bounds).paint(painter, area)


@dataclass(frozen=True, eq=False)
class Veil(Layer):
    colour: Colour
    opacity: float = 1

    def paint(self, painter: QPainter, area: Area) -> None:
        painter.fillRect(area.rect.toRect(), area.style.colour(self.colour, self.opacity))


def _polygon(pixels: Floats) -> QPolygonF:
    polygon: QPolygonF = create_qpolygonf(len(pixels))
    ndarray_from_qpolygonf(polygon)[:] = pixels
    return polygon


@dataclass(frozen=True, eq=False)
class Curves(Layer):
    lines: Sequence[Floats]  # each (vertices, 2)
    pen: Pen

    def paint(self, painter: QPainter, area: Area) -> None:
        if not (lengths := [len(line) for line in self.lines]):
            return
        is_ragged = self.pen.dash == "solid" and sum(lengths) > _MOST_WIDE_VERTICES
        painter.setPen((replace(self.pen, width=1) if is_ragged else self.pen).qt(area.style))
        pixels, end = area.to_pixels(np.concatenate(self.lines)), 0
        for length in lengths:
            painter.drawPolyline(_polygon(pixels[end : (end := end + length)]))


@dataclass(frozen=True, eq=False)
class Sticks(Layer):
    """Separate straight lines. Along a jagged path they are far quicker than one wide curve."""

    ends: Floats  # (sticks, 4): x₁, y₁, x₂, y₂
    pen: Pen

    @classmethod
    def along(cls, line: Floats, pen: Pen) -> "Sticks":
        return cls(np.hstack([line[:-1], line[1:]]), pen)

    def paint(self, painter: QPainter, area: Area) -> None:
        pen = self.pen.qt(area.style)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)  # which fills the corners between them
        painter.setPen(pen)
        painter.drawLines(
            [QLineF(*ends) for ends in area.to_pixels(self.ends.reshape(-1, 2)).reshape(-1, 4).tolist()]
        )


@dataclass(frozen=True, eq=False)
class Rule(Layer):
    """A line right across the plot: upright at x, or level at y."""

    pen: Pen
    x: float | None = None
    y: float | None = None

    def paint(self, painter: QPainter, area: Area) -> None:
        rect, at = area.rect, area.clamped(area.to_point(self.x or 0, self.y or 0), 1)
        x, y = (round(each) + 0.5 * (self.pen.width < 1.5) for each in (at.x(), at.y()))  # on whole pixels
        painter.setPen(self.pen.qt(area.style))
        painter.drawLine(
            QLineF(rect.left(), y, rect.right(), y)
            if self.x is None
            else QLineF(x, rect.top(), x, rect.bottom())
        )


@dataclass(frozen=True, eq=False)
class Band(Layer):
    xs: Floats
    low: Floats
    high: Floats
    colour: Colour
    opacity: float

    def paint(self, painter: QPainter, area: Area) -> None:
        outline = np.column_stack([np.append(self.xs, self.xs[::-1]), np.append(self.low, self.high[::-1])])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(area.style.colour(self.colour, self.opacity))
        painter.drawPolygon(_polygon(area.to_pixels(outline)))


@dataclass(frozen=True, eq=False)
class Bars(Layer):
    """However short or thin, each has a sliver."""

    corners: Floats  # (bars, 4): x₁, y₁, x₂, y₂
    colour: Colour
    opacity: float = 1
    thickest: float = np.inf  # in pixels of height

    @classmethod
    def upright(
        cls, edges: Floats, heights: Floats, foot: float, colour: Colour, opacity: float = 1
    ) -> "Bars":
        """One between each two edges, with a small gap. A height of 0 has none."""
        corners = [edges[:-1], np.full(len(heights), foot), edges[1:] - 0.12 * np.diff(edges), foot + heights]
        return cls(np.column_stack(corners)[heights != 0], colour, opacity)

    def paint(self, painter: QPainter, area: Area) -> None:
        colour = area.style.colour(self.colour, self.opacity)
        pixels = area.to_pixels(self.corners.reshape(-1, 2)).reshape(-1, 2, 2)
        starts, sizes = pixels[:, 0], pixels[:, 1] - pixels[:, 0]
        sizes = np.copysign(np.abs(sizes).clip(1.5), sizes)
        spare = sizes[:, 1] - sizes[:, 1].clip(-self.thickest, self.thickest)
        for (x, y), (width, height), trim in zip(
            starts.tolist(), sizes.tolist(), spare.tolist(), strict=True
        ):
            painter.fillRect(QRectF(x, y + trim / 2, width, height - trim).normalized().toRect(), colour)


@dataclass(frozen=True, eq=False)
class Marks(Layer):
    positions: Floats  # (places, 2)
    marks: Mark | Sequence[Mark]
    kinds: Ints | None = None  # of several marks, each place's
    sparseness: float = 1  # very many marks are thinned this much sooner, and further apart

    def paint(self, painter: QPainter, area: Area) -> None:
        marks = [self.marks] if isinstance(self.marks, Mark) else self.marks
        pixels, style = area.to_pixels(self.positions), area.style
        shown: Ints = area.shows(pixels, margin=10).nonzero()[0]
        if not len(shown):
            return
        if len(shown) > _MOST_MARKS / self.sparseness:
            shown = _uncovered(pixels, shown, marks[0].extent * style.mark_scale * self.sparseness)
        pixels, kinds = pixels[shown], np.zeros(len(shown), int) if self.kinds is None else self.kinds[shown]
        if not area.is_export:
            stamp_marks(painter, pixels, marks, kinds, style)
            return
        for (x, y), kind in zip(pixels.tolist(), kinds.tolist(), strict=True):
            checkpoint()
            marks[kind].paint(painter, QPointF(x, y), style, style.mark_scale)


def mark_at(position: Floats | Sequence[float], mark: Mark) -> Marks:
    return Marks(np.array([position]), mark)


def marker_size(count: int, area: Area | None = None) -> int:
    """Smaller as a plot fills. A small plot is as full with a few points as a large one is with many."""
    smallness = max(_ROOMY_AREA / (area.rect.width() * area.rect.height()), 1) if area else 1
    size: float = 11 * (300 / max(count * smallness**1.5, 1)) ** 0.22
    return round(min(max(size, 4), 11))


def size_by_cases(share_of_most: Floats, usual: float) -> Floats:
    return np.maximum(2.4 * usual * np.sqrt(share_of_most), 4)


@dataclass(frozen=True, eq=False)
class Points(Layer):
    """Rows of data, each as its class's marker."""

    positions: Floats
    labels: Ints
    is_test: Bools
    size: float | None = None  # None: by how full the plot is
    cases: Ints | None = None  # then a marker's area shows them

    def paint(self, painter: QPainter, area: Area) -> None:
        size, count = self.size or marker_size(len(self.labels), area), int(self.labels.max(initial=0)) + 1
        kinds = 2 * self.labels + self.is_test
        if self.cases is None:
            Marks(self.positions, _markers(count, size), kinds).paint(painter, area)
            return
        sizes = np.rint(size_by_cases(self.cases / self.cases.max(initial=1), size))
        for each in np.unique(sizes)[::-1].tolist():  # the small ones on top
            Marks(self.positions[sizes == each], _markers(count, each), kinds[sizes == each]).paint(
                painter, area
            )


@lru_cache(maxsize=48)
def _markers(class_count: int, size: float) -> tuple[Marker, ...]:
    return tuple(Marker(label, size, hollow) for label in range(class_count) for hollow in (False, True))


@dataclass(frozen=True, eq=False)
class Rings(Layer):
    """Around some of `among` points."""

    positions: Floats
    among: int
    colour: Colour
    width: float = 1.5

    def paint(self, painter: QPainter, area: Area) -> None:
        positions, width = self.positions, self.width
        radius = 0.68 * marker_size(self.among, area) + width + 0.5
        if len(positions) > _MOST_RINGS:
            pixels = area.to_pixels(positions)
            shown = np.flatnonzero(area.shows(pixels, margin=10))
            positions, width = positions[_uncovered(pixels, shown, 4 * radius)], 1
        Marks(positions, Dot(None, radius, self.colour, width)).paint(painter, area)


def _uncovered(pixels: Floats, rows: Ints, size: float) -> Ints:
    """Of very many marks, one for each half mark of space, in a fair order."""
    if not len(rows):
        return rows
    rows = rows.take(shuffled(len(rows)))
    across, down = (((at - at.min()) * (2 / size)).astype(np.intp) for at in pixels.T.take(rows, axis=1))
    cells = across * (down.max() + 1) + down
    top = np.full(cells.max() + 1, -1)
    top[cells] = np.arange(len(rows))
    return rows.take(np.sort(top[top >= 0]))


@dataclass(frozen=True, eq=False)
class Label(Layer):
    """Text at a position, moved if need be to stay within the plot."""

    at: tuple[float, float]
    text: str
    colour: Colour = "text"
    size: float = SMALL
    bold: bool = False
    side: float = 0  # −1 or 1: wholly to the position's left or right
    offset: tuple[float, float] = (0, 0)  # in pixels, right and down
    ground: Colour | None = None
    widest: float = 1  # as a share of the plot's width
    stays_inside: bool = True

    def box(self, area: Area) -> QRectF:
        px, rect = area.style.px, area.rect
        width = min(text_width(self.text, px(self.size), self.bold), self.widest * rect.width() - px(8))
        box = QRectF(0, 0, width + px(8), px(self.size + 6))
        offset = QPointF(*map(px, self.offset)) + QPointF(self.side * box.width() / 2, 0)
        box.moveCenter(area.to_point(*self.at) + offset)
        if self.stays_inside:
            box.moveLeft(min(max(box.left(), rect.left()), rect.right() - box.width()))
            box.moveTop(min(max(box.top(), rect.top()), rect.bottom() - box.height()))
        return box

    def paint(self, painter: QPainter, area: Area) -> None:
        style, box = area.style, self.box(area)
        if self.ground is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.colour(self.ground, 0.85 if self.ground == "card" else 1))
            painter.drawRoundedRect(box, 4, 4)
        painter.setPen(style.colour(self.colour))
        painter.setFont(style.font(self.size, bold=self.bold))
        text = shortened(self.text, box.width() - style.px(7), style.px(self.size), self.bold)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
