"""A small map of each classifier, and the disputed places. Both are worked out as they are painted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from logitlab.arrays import Ints
from logitlab.cancel import checkpoint
from logitlab.experiment import edits
from logitlab.experiment.viewport import Viewport
from logitlab.explain.classifier_names import classifier_title
from logitlab.explain.picture import Picture, Pixels, picture_of
from logitlab.explain.shortlists import shuffled
from logitlab.explain.single_classifiers import dispute_map, picture_alone, rows_seen
from logitlab.learn.multiclass import Classifier
from logitlab.messages import tr
from logitlab.ui.canvas.chart import canvas_axes, is_about, model_lines
from logitlab.ui.plot.area import Area, Pick
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Cached, Curves, Image, Layer, Points, Shade, paint_layers, saved
from logitlab.ui.plot.marks import Marker, Pen
from logitlab.ui.session import Session
from logitlab.ui.table.cells import Cell, paint_cell
from logitlab.ui.theme import HEADING, SMALL, Theme, text_width
from logitlab.ui.views.content import Now, Plotted

_PERIOD = 8  # of the patterns, in pixels
_MOST_POINTS = 6_000  # over all the maps
_MOST_ROOMY = 16  # maps


def map_places(area: Area, count: int) -> list[QRectF]:
    """Each with room for a title above it, in the grid that makes them largest."""
    title, gap = map(area.style.px, (20, 8) if count <= _MOST_ROOMY else (14, 4))
    rect = area.rect.adjusted(1, 0, gap - 1, -1)

    def size_in(across: int) -> tuple[float, float]:
        return max(rect.width() // across - gap, 4), max(rect.height() // ceil(count / across) - title, 4)

    across = max(range(1, count + 1), key=lambda across: min(size_in(across)))
    width, height = size_in(across)
    return [
        QRectF(rect.left() + x * (width + gap), rect.top() + title + y * (height + title), width, height)
        for y, x in (divmod(index, across) for index in range(count))
    ]


def _chosen(now: Now, count: int) -> tuple[int, int]:
    """The map that was clicked, and the one under the pointer. −1 is none."""
    kept, pointed = (now.view.one_of(name, range(count), -1) for name in ("classes-kept", "classes-pointed"))
    return kept, pointed


def laid_map(now: Now, count: int) -> int:
    """The one whose line is laid on the canvas, or −1."""
    kept, pointed = _chosen(now, count)
    return kept if pointed < 0 else pointed


def maps_viewport(now: Now) -> Viewport:
    """The picture's, before it was widened to fill the canvas."""
    return now.experiment.viewport if is_about(now.picture, now.experiment) else now.picture.viewport


def maps_plot(now: Now, maps: Layer, shown: object, count: int, total: int, title: str, tip: str) -> Plotted:
    """The first `count` of the maps can be chosen. They are painted again when `shown` changes."""
    kept, pointed = _chosen(now, count)

    def point_at(session: Session, pick: Pick) -> None:
        places = map_places(pick.area, total)
        found = next((row for row in range(count) if places[row].contains(pick.pixel)), None)
        session.apply(edits.choose("classes-pointed", found if pick.is_inside else None))
        if pick.phase == "press":
            session.apply(edits.choose("classes-kept", None if found == kept else found))

    def keep_next(session: Session, step: int) -> None:
        session.apply(edits.choose("classes-kept", min(max(kept + step, -1), count - 1)))

    pens = {pointed: Pen("text", 2), kept: Pen("accent", 3)}
    layers: list[Layer] = [Cached(("maps", count, total), shown, [maps], True)]
    layers += [MapOutline(total, row, pen) for row, pen in pens.items() if row >= 0]
    axes = canvas_axes(now.experiment, now.experiment.active)
    chart = Chart(Axis(0, 1, axes.across.title, {}), Axis(0, 1, axes.up.title, {}), layers, margins=(0, 1))
    return Plotted("small-maps", title, tip, chart, point_at, keep_next)


def seen_points(picture: Picture) -> list[Points]:
    """For each classifier, those that it is trained on, or a fair sample of them."""
    run, positions, found = picture.run, picture.viewport.positions(picture.run.data), []
    assert run.problem is not None
    for row in range(count := run.problem.shape[0]):
        rows = rows_seen(run, row)
        rows = rows[shuffled(len(rows))[: _MOST_POINTS // count]]
        found.append(Points(positions[rows], run.data.labels[rows], np.zeros(len(rows), bool)))
    return found


def map_pixels(painter: QPainter, rect: QRectF) -> Pixels:
    size = (rect.size() * painter.deviceTransform().m11()).toSize()
    return max(size.width(), 2), max(size.height(), 2)


def _type_size(places: list[QRectF]) -> int:
    return SMALL if len(places) <= _MOST_ROOMY else HEADING - 1


def paint_together(
    painter: QPainter, area: Area, places: list[QRectF], picture: Picture, pen: Pen, more: Sequence[Layer]
) -> None:
    """The whole model, in the last place."""
    checkpoint()
    place, frame = places[-1], replace(picture.frame, step=None)
    own = replace(area, rect=place, bounds=picture.viewport.bounds)
    title = place.adjusted(-15, area.rect.top() - places[0].top(), 15, -place.height())
    paint_cell(painter, title, Cell(tr("together"), 0.5, _type_size(places), bold=True), area.style)
    whole = picture_of(picture.run, frame, picture.viewport, map_pixels(painter, place), picture)
    with saved(painter):
        painter.setClipRect(place.toRect(), Qt.ClipOperation.IntersectClip)
        paint_layers(painter, [Shade(whole.shading, own.bounds), *more, *model_lines(whole, pen)], own)
    outline(painter, place, Pen("outline"), area.style)


@dataclass(frozen=True, eq=False)
class SmallMaps(Layer):
    picture: Picture
    viewport: Viewport  # the picture's, before it was widened to fill the canvas
    classifiers: Sequence[Classifier]
    points: list[Points]  # one a classifier

    def paint(self, painter: QPainter, area: Area) -> None:
        places, style = map_places(area, len(self.classifiers) + 1), area.style
        size, pen = map_pixels(painter, places[0]), Pen("text", 1.6 if places[0].width() > 90 else 1)
        picture = replace(self.picture, viewport=self.viewport.filling(*size))
        for row, place in enumerate(places[:-1]):
            checkpoint()
            own = replace(area, rect=place, bounds=picture.viewport.bounds)
            title = place.adjusted(0, area.rect.top() - places[0].top(), 0, -place.height())
            self._paint_title(painter, title, self.classifiers[row], _type_size(places), style)
            with saved(painter):
                painter.setClipRect(place.toRect(), Qt.ClipOperation.IntersectClip)
                self._paint_map(painter, own, picture, row, pen)
            outline(painter, place, Pen("outline"), style)
        paint_together(painter, area, places, picture, pen, [Disputes(picture)])

    def _paint_map(self, painter: QPainter, area: Area, picture: Picture, row: int, pen: Pen) -> None:
        size, style = map_pixels(painter, area.rect), area.style
        (positive, negative), points = self.classifiers[row], self.points[row]
        alone = picture_alone(picture, row, size)
        sides = (style.faint if negative is None else style.classes[negative], style.classes[positive])
        Shade(alone.shading, area.bounds).paint(painter, replace(area, style=replace(style, classes=sides)))
        if negative is None:  # to one-vs-rest, the other classes are all the same grey
            greyed = tuple(each if k == positive else style.muted for k, each in enumerate(style.classes))
            area = replace(area, style=replace(style, classes=greyed))
        marker_size = round(min(max(area.rect.width() / 28, 3.5), 7 if len(points.labels) < 500 else 4))
        boundary = model_lines(alone, pen)[0]
        curves = Curves(list(alone.curves.values()), replace(pen, colour=positive))
        paint_layers(painter, [replace(points, size=marker_size), boundary, curves], area)

    def _paint_title(self, painter: QPainter, rect: QRectF, of: Classifier, size: int, style: Theme) -> None:
        """With the names where they fit, and else with the markers alone."""
        labels, mark = [label for label in of if label is not None], style.px(size + 2)
        named = classifier_title(of, self.picture.run.data.classes)
        for text in (named, tr("vs") if len(labels) > 1 else tr("vs rest"), ""):
            if 2 * (half := text_width(text, style.px(size)) / 2) + mark * len(labels) <= rect.width():
                break
        rect = rect.translated(mark * (2 - len(labels)) / 2, 0)
        paint_cell(painter, rect, Cell(text, 0.5, size), style)
        for side, label in zip((-1, 1), labels, strict=False):
            at = rect.center() + QPointF(side * (half + mark / 2), 0)
            Marker(label, size - 2).paint(painter, at, style, style.text_scale)


@dataclass(frozen=True, eq=False)
class MapOutline(Layer):
    count: int
    which: int
    pen: Pen

    def paint(self, painter: QPainter, area: Area) -> None:
        outline(painter, map_places(area, self.count)[self.which], self.pen, area.style)


def outline(painter: QPainter, place: QRectF, pen: Pen, style: Theme) -> None:
    painter.setPen(pen.qt(style))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(place.adjusted(0.5, 0.5, -0.5, -0.5))


@dataclass(frozen=True, eq=False)
class Disputes(Layer):
    """Dots where no classifier claims a place, and stripes where several classes do."""

    picture: Picture

    def paint(self, painter: QPainter, area: Area) -> None:
        width, height = map_pixels(painter, area.rect)
        period = max(round(_PERIOD * painter.deviceTransform().m11()), 2)
        spots = (np.arange(height) % period * period)[:, None] + np.arange(width) % period
        image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
        pixels = np.frombuffer(image.bits(), np.uint32).reshape(height, width)
        kinds = dispute_map(self.picture, (width, height)).astype(np.intp)
        _patterns(area.style, period).take(spots + kinds * period**2, out=pixels, mode="clip")
        Image(image, self.picture.viewport.bounds).paint(painter, area)


@cache
def _patterns(style: Theme, period: int) -> Ints:
    """(kinds, period, period) of premultiplied colours."""
    y, x = np.indices((period, period)) * (_PERIOD / period)
    dots, stripes = np.where((x < 2) & (y < 2), 0.7, 0.07), np.where((x + y) % _PERIOD < 2, 0.42, 0.07)
    red, green, blue = bytes.fromhex(style.colour("text").name()[1:])
    channels = np.array([0 * dots, dots, stripes])[..., None] * (255, red, green, blue)
    colours: Ints = channels.astype(np.uint32) @ np.array([2**24, 2**16, 2**8, 1], np.uint32)
    return colours
