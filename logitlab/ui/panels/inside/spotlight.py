"""Makes some points stand out of a crowd, where rings would be lost, by veiling the rest."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from logitlab.arrays import Ints
from logitlab.experiment.view import View
from logitlab.training.picture import Picture
from logitlab.ui.canvas.markers import paint_markers, uncovered
from logitlab.ui.canvas.overlay import Overlay, Stage
from logitlab.ui.canvas.plane import Plane
from logitlab.ui.theme import Theme


def point_layer(
    picture: Picture, rows: Ints, size: tuple[int, int], marker: float, style: Theme, ground: QColor
) -> QImage:
    """Some rows as they lie in a picture's view, all in device pixels. Any thread."""
    run, plane = picture.run, Plane(QRectF(0, 0, *size), picture.view.bounds)
    pixels = plane.to_pixels(picture.view.positions(run.data)[rows])
    shown = np.flatnonzero(plane.shows(pixels))
    shown = shown[uncovered(pixels[shown], marker)]
    layer = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    layer.fill(ground)
    with QPainter(layer) as painter:
        rows = rows[shown]
        paint_markers(painter, pixels[shown], run.data.labels[rows], run.split.is_test[rows], marker, style)
    return layer


@dataclass(frozen=True)
class Layer:
    view: View
    image: QImage

    def paint(self, painter: QPainter, stage: Stage) -> None:
        """In a zoom it is stretched until the next comes."""
        if is_about(self.view, stage):
            painter.drawImage(stage.plane.rect_of(self.view.bounds), self.image)


def is_about(view: View, stage: Stage) -> bool:
    """Whether something made for the active model in this view belongs on a canvas."""
    return stage.slot == stage.experiment.active and view.axes == stage.experiment.view.axes


class Spotlight(Overlay):
    layer: Layer | None = None

    def paint_over(self, painter: QPainter, stage: Stage) -> None:
        if self.layer:
            self.layer.paint(painter, stage)
