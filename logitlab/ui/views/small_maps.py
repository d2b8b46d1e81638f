"""A small map of each classifier, and the disputed places. Both are worked out as they are painted."""

from dataclasses import dataclass, replace
from functools import cache
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from logitlab.arrays import Ints
from logitlab.cancel import checkpoint
from logitlab.explain.classifier_names import classifier_title
from logitlab.explain.picture import Picture, Pixels, picture_of
from logitlab.explain.shortlists import shuffled
from logitlab.explain.single_classifiers import dispute_map, picture_alone, rows_seen
from logitlab.messages import tr
from logitlab.ui.canvas.chart import model_lines
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.layers import Image, Layer, Points, Shade, paint_layers
from logitlab.ui.plot.marks import Marker, Pen
from logitlab.ui.table.cells import Cell, paint_cell
from logitlab.ui.theme import HEADING, SMALL, Theme, text_width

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


def seen_points(picture: Picture, row: int) -> Points:
    """Those that one classifier is trained on, or a fair sample of them."""
    run, rows = picture.run, rows_seen(picture.run, row)
    assert run.problem is not None
    rows = rows[shuffled(len(rows))[: _MOST_POINTS // run.problem.shape[0]]]
    return Points(
        picture.viewport.positions(run.data)[rows], run.data.labels[rows], np.zeros(len(rows), bool)
    )


def _pixels(painter: QPainter, rect: QRectF) -> Pixels:
    size = (rect.size() * painter.deviceTransform().m11()).toSize()
    return max(size.width(), 2), max(size.height(), 2)


@dataclass(frozen=True, eq=False)
class SmallMaps(Layer):
    picture: Picture
    points: list[Points]  # one a classifier

    def paint(self, painter: QPainter, area: Area) -> None:
        picture, style = self.picture, area.style
        assert picture.frame.formula is not None
        classifiers = picture.frame.formula.classifiers
        places = map_places(area, len(classifiers) + 1)
        size, pen = _pixels(painter, places[0]), Pen("text", 1.6 if places[0].width() > 90 else 1)
        type_size, height = (
            SMALL if len(places) <= _MOST_ROOMY else HEADING - 1,
            places[0].top() - area.rect.top(),
        )
        for row, place in enumerate(places):
            checkpoint()
            own, title = (
                replace(area, rect=place, bounds=picture.viewport.bounds),
                QRectF(place.left(), place.top() - height, place.width(), height),
            )
            painter.save()
            painter.setClipRect(place.toRect(), Qt.ClipOperation.IntersectClip)
            if row == len(classifiers):
                whole = picture_of(picture.run, replace(picture.frame, step=None), picture.viewport, size)
                paint_layers(
                    painter,
                    [Shade(whole.shading, own.bounds), Disputes(picture), *model_lines(whole, pen)],
                    own,
                )
            else:
                self._paint_one(painter, own, row, picture_alone(picture, row, size), pen)
            painter.restore()
            MapOutline(len(places), row, Pen("outline")).paint_on(painter, place, style)
            if row == len(classifiers):
                paint_cell(
                    painter, title.adjusted(-5, 0, 5, 0), Cell(tr("together"), 0.5, type_size, True), style
                )
            else:
                self._paint_title(painter, title, row, type_size, style)

    def _paint_one(self, painter: QPainter, area: Area, row: int, alone: Picture, pen: Pen) -> None:
        """To one-vs-rest, the other classes are all the same grey."""
        assert self.picture.frame.formula is not None
        (positive, negative), style, points = (
            self.picture.frame.formula.classifiers[row],
            area.style,
            self.points[row],
        )
        sides = (style.faint if negative is None else style.classes[negative], style.classes[positive])
        greyed = tuple(
            each if k == positive or negative is not None else style.muted
            for k, each in enumerate(style.classes)
        )
        size = round(min(max(area.rect.width() / 28, 3.5), 7 if len(points.labels) < 500 else 4))
        Shade(alone.shading, area.bounds).paint(painter, replace(area, style=replace(style, classes=sides)))
        replace(points, size=size).paint(painter, replace(area, style=replace(style, classes=greyed)))
        paint_layers(painter, model_lines(alone, pen), area)

    def _paint_title(self, painter: QPainter, rect: QRectF, row: int, size: int, style: Theme) -> None:
        """With the names where they fit, and else with the markers alone."""
        assert self.picture.frame.formula is not None
        classifier, mark = self.picture.frame.formula.classifiers[row], style.px(size + 2)
        labels = [label for label in classifier if label is not None]
        texts = (
            classifier_title(classifier, self.picture.run.data.classes),
            tr("vs") if len(labels) > 1 else tr("vs rest"),
            "",
        )
        text = next(
            (each for each in texts if text_width(each, style.px(size)) + mark * len(labels) <= rect.width()),
            "",
        )
        half, centre = (
            text_width(text, style.px(size)) / 2,
            rect.center() + QPointF(mark * (2 - len(labels)) / 2, 0),
        )
        paint_cell(
            painter,
            QRectF(centre.x() - half - mark, rect.top(), 2 * (half + mark), rect.height()),
            Cell(text, 0.5, size),
            style,
        )
        for side, label in zip((-1, 1), labels, strict=False):
            Marker(label, size - 2).paint(
                painter, centre + QPointF(side * (half + mark / 2), 0), style, style.text_scale
            )


@dataclass(frozen=True, eq=False)
class MapOutline(Layer):
    count: int
    which: int
    pen: Pen

    def paint(self, painter: QPainter, area: Area) -> None:
        self.paint_on(painter, map_places(area, self.count)[self.which], area.style)

    def paint_on(self, painter: QPainter, place: QRectF, style: Theme) -> None:
        painter.setPen(self.pen.qt(style))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(place.adjusted(0.5, 0.5, -0.5, -0.5))


@dataclass(frozen=True, eq=False)
class Disputes(Layer):
    """Dots where no classifier claims a place, and stripes where several classes do."""

    picture: Picture

    def paint(self, painter: QPainter, area: Area) -> None:
        (width, height), period = (
            _pixels(painter, area.rect),
            max(round(_PERIOD * painter.deviceTransform().m11()), 2),
        )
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
    colour = style.colour("text")
    channels = np.array([0 * dots, dots, stripes])[..., None] * (
        255,
        colour.red(),
        colour.green(),
        colour.blue(),
    )
    colours: Ints = channels.astype(np.uint32) @ np.array([2**24, 2**16, 2**8, 1], np.uint32)
    return colours
