"""A plot that is painted by hand, so that a frame costs only what moves in it."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from logitlab.experiment.view import Bounds
from logitlab.ui.canvas.axes import ticks
from logitlab.ui.canvas.plane import Plane
from logitlab.ui.theme import BODY, SMALL, theme


def write_at(painter: QPainter, at: QPointF, text: str, side: float = 0, backed: bool = False) -> QRectF:
    """Centred on a point, or (`side` −1 or 1) wholly to its left or right."""
    metrics = painter.fontMetrics()
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 6, metrics.height())
    box.moveCenter(at + QPointF(side * box.width() / 2, 0))
    if backed:
        paper = QColor(theme().card)
        paper.setAlpha(205)
        painter.fillRect(box, paper)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return box


class Chart(QWidget):
    """A subclass paints what stands still, which is kept as an image, and then what moves."""

    tick_room = 26  # at the left

    def __init__(self) -> None:
        super().__init__()
        self.bounds: Bounds | None = None
        self.titles = ("", "")
        self._still: object = None
        self._backdrop: tuple[object, QImage] | None = None
        self.setObjectName("chart")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def plane(self) -> Plane:
        assert self.bounds is not None
        px = theme().px
        rect = QRectF(self.rect()).marginsRemoved(QMarginsF(px(22 + self.tick_room), 4, px(10), px(40)))
        return Plane(QRectF(rect.x(), rect.y(), max(rect.width(), 2), max(rect.height(), 2)), self.bounds)

    def set_scene(self, bounds: Bounds, titles: tuple[str, str], still: object) -> None:
        """`still` is whatever else `paint_still` depends on."""
        self.bounds, self.titles, self._still = bounds, titles, still
        self.update()

    def up_ticks(self, plane: Plane) -> list[tuple[float, str]]:
        return ticks(*plane.bounds[2:], int(plane.rect.height() / theme().px(44)))

    def paint_still(self, painter: QPainter, plane: Plane) -> None:
        raise NotImplementedError

    def paint_moving(self, painter: QPainter, plane: Plane) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.bounds is None:
                painter.fillRect(self.rect(), QColor(theme().card))
                return
            plane, ratio = self.plane, painter.deviceTransform().m11()
            if painter.paintEngine().type() == QPaintEngine.Type.Raster:
                painter.drawImage(QPointF(), self._backdrop_image(plane, ratio))
            else:  # an export keeps its lines and its text
                self._paint_backdrop(painter, plane)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme().font(SMALL))
            self.paint_moving(painter, plane)

    def _backdrop_image(self, plane: Plane, ratio: float) -> QImage:
        wanted = (self.size(), plane, self.titles, self._still, ratio, theme())
        if self._backdrop is None or self._backdrop[0] != wanted:
            image = QImage(self.size() * ratio, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(ratio)
            with QPainter(image) as painter:
                self._paint_backdrop(painter, plane)
            self._backdrop = wanted, image
        return self._backdrop[1]

    def _paint_backdrop(self, painter: QPainter, plane: Plane) -> None:
        style, rect, (left, right, bottom, _) = theme(), plane.rect, plane.bounds
        painter.fillRect(self.rect(), QColor(style.card))
        painter.setFont(style.font(SMALL))
        painter.save()
        painter.setClipRect(rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.paint_still(painter, plane)
        painter.restore()
        painter.setPen(QPen(QColor(style.outline), 1))
        painter.drawRect(rect)
        painter.setPen(QColor(style.muted))
        for value, text in ticks(left, right, int(rect.width() / style.px(50))):
            at = plane.to_point(value, bottom)
            painter.drawLine(at, at + QPointF(0, 3))
            write_at(painter, at + QPointF(0, style.px(12)), text)
        for value, text in self.up_ticks(plane):
            at = plane.to_point(left, value)
            painter.drawLine(at, at - QPointF(3, 0))
            write_at(painter, QPointF(at.x() - 3, max(at.y(), style.px(7))), text, -1)
        painter.setFont(style.font(BODY))
        painter.setPen(QColor(style.text))
        across, up = (
            painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, int(room))
            for title, room in zip(self.titles, (rect.width(), rect.height()), strict=True)
        )
        write_at(painter, QPointF(rect.center().x(), rect.bottom() + style.px(30)), across)
        painter.save()
        painter.translate(rect.left() - style.px(13 + self.tick_room), rect.center().y())
        painter.rotate(-90)
        write_at(painter, QPointF(), up)
        painter.restore()
