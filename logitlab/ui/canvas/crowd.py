"""Many points, painted once on a worker and then reused for every frame."""

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter

from logitlab.ui.background import Background
from logitlab.ui.canvas.overlay import Stage
from logitlab.ui.canvas.painting import paint_points

MOST_DIRECT = 600  # fewer points than this are quicker to paint than a layer is to blend


class CrowdLayer(QObject):
    """For the UI thread. The last layer stays up, stretched to the view, until the next is there."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._background = Background(self, "points")
        self._layer: tuple[Stage, QImage] | None = None
        self._asked: object = None

    def paint(self, painter: QPainter, stage: Stage) -> None:
        experiment, ratio = stage.experiment, painter.device().devicePixelRatioF()
        if (wanted := _looks(stage, ratio)) != self._asked and not self._background.busy:
            self._asked = wanted
            self._background.run(lambda: (stage, _layer(stage, ratio)), self._keep)
        if self._layer:
            drawn, image = self._layer
            if drawn.experiment.view.axes == experiment.view.axes:
                painter.drawImage(stage.plane.rect_of(drawn.plane.bounds), image, QRectF(image.rect()))

    def is_of(self, stage: Stage, pixel_ratio: float) -> bool:
        return not self._background.busy and self._asked == _looks(stage, pixel_ratio)

    def forget(self) -> None:
        self._layer = self._asked = None
        self._background.cancel()

    def _keep(self, layer: tuple[Stage, QImage]) -> None:
        self._layer = layer
        self.changed.emit()


def _looks(stage: Stage, pixel_ratio: float) -> object:
    experiment = stage.experiment
    return experiment.data, experiment.split, experiment.view.axes, stage.plane, stage.theme, pixel_ratio


def _layer(stage: Stage, pixel_ratio: float) -> QImage:
    rect = stage.plane.rect
    image = QImage((rect.size() * pixel_ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.translate(-rect.topLeft())
        paint_points(painter, stage)
    return image
