"""Paints the small maps of the classifiers, and the marks for disputed places. It is for a worker."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from logitlab.arrays import Ints
from logitlab.cancel import checkpoint
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Contest
from logitlab.training.inside.apart import dispute_map, disputed_points, picture_alone, rows_seen
from logitlab.training.picture import Picture, picture_of
from logitlab.ui.canvas.painting import line_pen, paint_lines, shading_image
from logitlab.ui.panels.inside.spotlight import Layer, point_layer
from logitlab.ui.theme import Theme

_PERIOD = 8  # of the patterns, in pixels


@dataclass(frozen=True)
class Order:
    """What is to be painted. Sizes are in device pixels."""

    picture: Picture
    size: tuple[int, int]  # of a map
    pixel_ratio: float
    style: Theme
    laid: int | None  # the classifier whose boundary goes on the canvas
    hatched: bool  # whether the disputes go there

    @property
    def backdrop(self) -> object:
        """All that the layers of points depend on, which is nothing that changes in a descent."""
        run = self.picture.run
        return run.data, run.split, run.settings.multiclass, self.picture.view, self.size, self.style


@dataclass(frozen=True, eq=False)
class Maps:
    order: Order
    contests: list[Contest]
    images: list[QImage]  # one a classifier, and last the whole model's
    points: list[QImage]
    disputed: list[int]  # training points, by the kind of dispute
    hatching: Layer | None  # for the canvas
    laid: Picture | None


def paint_maps(order: Order, last: Maps | None) -> Maps:
    picture, style = order.picture, order.style
    model = picture.frame.model
    assert isinstance(model, LogisticModel)
    contests = model.contests
    if last and last.order.backdrop == order.backdrop:
        points = last.points
    else:
        points = [_points(order, row, contest) for row, contest in enumerate(contests)]
    images = []
    for row, (positive, negative) in enumerate(contests):
        checkpoint()
        against = style.faint if negative is None else style.classes[negative]
        sides = replace(style, classes=(against, style.classes[positive]))
        images.append(_map(order, picture_alone(picture, row, order.size), sides, points[row]))
    whole = picture_of(picture.run, replace(picture.frame, step=None), picture.view, order.size)
    marks = hatching(dispute_map(picture, order.size), style, order.pixel_ratio)
    images.append(_map(order, whole, style, marks))
    over = None
    if order.hatched:
        over = Layer(picture.view, hatching(dispute_map(picture, picture.size), style, order.pixel_ratio))
    is_laid = order.laid is not None and order.laid < len(contests)
    laid = picture_alone(picture, order.laid or 0, picture.size) if is_laid else None
    return Maps(order, contests, images, points, disputed_points(picture), over, laid)


def _map(order: Order, picture: Picture, sides: Theme, layer: QImage) -> QImage:
    image = QImage(*order.size, QImage.Format.Format_RGB32)
    width = (1.6 if order.size[0] > 90 * order.pixel_ratio else 1) * order.pixel_ratio * sides.mark_scale
    with QPainter(image) as painter:
        painter.drawImage(image.rect(), shading_image(picture.shading, sides))
        painter.drawImage(image.rect(), layer)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_lines(
            painter, picture.boundary, line_pen(sides.text, 1 if picture.curves else width), QTransform()
        )
        for label, curve in picture.curves.items():
            paint_lines(painter, [curve], line_pen(sides.classes[label], width), QTransform())
    return image


def _points(order: Order, row: int, contest: Contest) -> QImage:
    """Those that one classifier saw. To one-vs-rest, the other classes are all the same grey."""
    run, style = order.picture.run, order.style
    if contest.negative is None:
        greyed = (each if k == contest.positive else style.muted for k, each in enumerate(style.classes))
        style = replace(style, classes=tuple(greyed))
    rows = rows_seen(run, row)
    size = (
        min(max(order.size[0] / order.pixel_ratio / 28, 3.5), 7 if len(rows) < 500 else 4) * order.pixel_ratio
    )
    return point_layer(order.picture, rows, order.size, size, style, QColor(Qt.GlobalColor.transparent))


def hatching(kinds: Ints, style: Theme, pixel_ratio: float) -> QImage:
    """Dots where no classifier claims a place, and stripes where several classes do."""
    (height, width), patterns = kinds.shape, _patterns(style, round(_PERIOD * pixel_ratio))
    period = patterns.shape[1]
    spots = (np.arange(height) % period * period)[:, None] + np.arange(width) % period
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    pixels = np.frombuffer(image.bits(), np.uint32).reshape(height, width)
    patterns.take(spots + kinds.astype(np.intp) * period**2, out=pixels, mode="clip")
    return image


@cache
def _patterns(style: Theme, period: int) -> Ints:
    """(kinds, period, period) of premultiplied colours."""
    y, x = np.indices((period, period)) * (_PERIOD / period)
    dots = np.where((x < 2) & (y < 2), 0.7, 0.07)
    stripes = np.where((x + y) % _PERIOD < 2, 0.42, 0.07)
    ink = QColor(style.text)
    channels = np.array([0 * dots, dots, stripes])[..., None] * (255, ink.red(), ink.green(), ink.blue())
    colours: Ints = channels.astype(np.uint32) @ np.array([2**24, 2**16, 2**8, 1], np.uint32)
    return colours
