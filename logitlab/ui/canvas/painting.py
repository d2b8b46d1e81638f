"""Paints a picture with QPainter, in pixels. The window and every export use these same functions."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTransform

from logitlab.arrays import Floats, Ints
from logitlab.colours import channels
from logitlab.learn.grid import Shading
from logitlab.training.picture import Picture
from logitlab.ui.canvas.markers import marker_size, paint_circles, paint_markers, uncovered
from logitlab.ui.canvas.overlay import Overlay, Stage, shows_target
from logitlab.ui.canvas.plane import Plane
from logitlab.ui.theme import Theme

BOUNDARY_WIDTH, TARGET_WIDTH = 2.4, 1.5
_BURYING = 1_500  # points that would hide the boundary, so it goes on top
_CROWD = 5_000  # points from which those that others hide are not drawn
_ROOMY_AREA = 300_000  # pixels
_MOST_RINGS = 2_000
_MOST_WIDE_VERTICES = 1_500  # a more ragged line is drawn thin: it reads better, and a wide pen is slow


@cache
def _channels(theme: Theme) -> tuple[Floats, Floats]:
    return channels(theme.card), np.array([channels(colour) for colour in theme.classes])


def shading_image(shading: Shading, theme: Theme) -> QImage:
    """The favourite's colour, as strong as its lead: plain paper where two classes are level. Any thread."""
    paper, classes = _channels(theme)
    mixed = paper + (classes[shading.favourite] - paper) * (theme.tint * shading.lead[:, None])
    colours = ((mixed + 0.5).astype(np.uint32) @ np.array([65536, 256, 1], np.uint32)) | 0xFF000000
    codes = np.ascontiguousarray(shading.codes)
    height, width = codes.shape
    if codes.dtype == np.uint8:
        indexed = QImage(codes.data, width, height, width, QImage.Format.Format_Indexed8)
        indexed.setColorTable(colours.tolist())
        return indexed.convertToFormat(QImage.Format.Format_RGB32)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    colours.take(codes, out=np.frombuffer(image.bits(), np.uint32).reshape(height, width), mode="clip")
    return image


def line_pen(colour: str | QColor, width: float, *, dashed: bool = False) -> QPen:
    pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.BevelJoin)
    if dashed:
        pen.setDashPattern([4.5, 3])
    return pen


def paint_lines(painter: QPainter, lines: Iterable[Floats], pen: QPen, onto: QTransform) -> None:
    """`onto` moves the vertices, and leaves the pen's width alone."""
    painter.setPen(pen)
    scale, shift = (onto.m11(), onto.m22()), (onto.dx(), onto.dy())
    for line in lines:
        painter.drawPolyline([QPointF(x, y) for x, y in (line * scale + shift).tolist()])


def placing(picture: Picture, plane: Plane) -> QTransform:
    """From a picture's pixels to a plane's. In a zoom, the last picture is stretched until the next comes."""
    rect, (width, height) = plane.rect_of(picture.view.bounds), picture.size
    return QTransform(rect.width() / width, 0, 0, rect.height() / height, rect.left(), rect.top())


def paint_plot(
    painter: QPainter,
    stage: Stage,
    image: QImage,
    overlays: Sequence[Overlay] = (),
    points: Callable[[QPainter, Stage], None] | None = None,
    vector: bool = False,
) -> None:
    """Everything inside the axes. `points` stands in for `paint_points`. It leaves the painter clipped."""
    painter.setClipRect(stage.plane.rect)
    _paint_shading(painter, stage, image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    points = points or partial(paint_points, vector=vector)
    buried = len(stage.experiment.data) > _BURYING
    layers = [
        *(overlay.paint_under for overlay in overlays),
        *([_paint_target] if shows_target(stage.picture, overlays) else []),
        *((points, _paint_boundary) if buried else (_paint_boundary, points)),
        _paint_mistakes,
        *(overlay.paint_over for overlay in overlays),
    ]
    for layer in layers:
        painter.save()
        layer(painter, stage)
        painter.restore()


def _paint_shading(painter: QPainter, stage: Stage, image: QImage) -> None:
    picture, plane = stage.picture, stage.plane
    covered = plane.rect_of(picture.view.bounds) if picture else QRectF()
    if covered != plane.rect:
        painter.fillRect(plane.rect, QColor(stage.theme.card if picture else stage.theme.hover))
    if picture:
        painter.drawImage(covered, image)


def _paint_target(painter: QPainter, stage: Stage) -> None:
    if picture := stage.picture:
        dashed = line_pen(stage.theme.muted, TARGET_WIDTH * stage.theme.mark_scale, dashed=True)
        lines = [*picture.target, *picture.target_curves.values()]
        paint_lines(painter, lines, dashed, placing(picture, stage.plane))


def _paint_boundary(painter: QPainter, stage: Stage) -> None:
    picture, theme = stage.picture, stage.theme
    if picture is None:
        return
    onto, scale = placing(picture, stage.plane), theme.mark_scale
    thin = picture.curves or sum(map(len, picture.boundary)) > _MOST_WIDE_VERTICES
    width = 1 if thin else BOUNDARY_WIDTH * scale
    paint_lines(painter, picture.boundary, line_pen(theme.text, width), onto)
    for label, curve in picture.curves.items():
        colour = theme.text if len(picture.curves) == 1 else theme.classes[label]
        paint_lines(painter, [curve], line_pen(colour, BOUNDARY_WIDTH * scale), onto)


def stage_marker_size(stage: Stage) -> float:
    """A small canvas is as full with a few points as a large one is with many."""
    rect = stage.plane.rect
    smallness = max(_ROOMY_AREA / (rect.width() * rect.height()), 1)
    return marker_size(round(len(stage.experiment.data) * smallness**1.5), stage.theme)


def paint_points(painter: QPainter, stage: Stage, *, vector: bool = False) -> None:
    data, plane = stage.experiment.data, stage.plane
    pixels = plane.to_pixels(stage.experiment.view.positions(data))
    rows = np.flatnonzero(plane.shows(pixels, margin=10))
    size = stage_marker_size(stage)
    if len(rows) > _CROWD:
        rows = rows[uncovered(pixels[rows], size)]
    hollow = stage.experiment.split.is_test[rows]
    paint_markers(painter, pixels[rows], data.labels[rows], hollow, size, stage.theme, vector=vector)


def paint_rings(painter: QPainter, stage: Stage, rows: Ints, colour: str, width: float = 1.5) -> None:
    data, theme = stage.experiment.data, stage.theme
    pixels = stage.plane.to_pixels(stage.experiment.view.positions(data)[rows])
    pixels = pixels[stage.plane.shows(pixels, margin=10)]
    radius = 0.68 * stage_marker_size(stage) + width + 0.5
    if len(pixels) > _MOST_RINGS:
        pixels, width = pixels[uncovered(pixels, 4 * radius)], 1
    paint_circles(painter, pixels, radius, colour, width * theme.mark_scale)


def _paint_mistakes(painter: QPainter, stage: Stage) -> None:
    picture, experiment = stage.picture, stage.experiment
    if picture and experiment.view.ring_mistakes and len(picture.run.data) == len(experiment.data):
        paint_rings(painter, stage, np.flatnonzero(picture.frame.wrong), stage.theme.mistake)
