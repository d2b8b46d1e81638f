"""A figure with two axes, in which a frame costs only what moves."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from logitlab.experiment.view import Bounds
from logitlab.ui.canvas.axes import ticks
from logitlab.ui.canvas.plane import Plane
from logitlab.ui.figures.figure import Figure
from logitlab.ui.figures.ink import Ink, Ticks
from logitlab.ui.theme import BODY, theme


class Chart(Figure):
    """A subclass draws what stands still, which is kept as an image, and then what moves."""

    tick_room = 26  # at the left

    def __init__(self, title: str, tip: str) -> None:
        super().__init__("chart", title, tip)
        self.bounds: Bounds | None = None
        self.titles = ("", "")
        self._still: object = None
        self._backdrop: tuple[object, QImage] | None = None

    @property
    def plane(self) -> Plane:
        assert self.bounds is not None
        px = theme().px
        rect = QRectF(self.rect()).marginsRemoved(QMarginsF(px(22 + self.tick_room), 4, px(10), px(40)))
        return Plane(QRectF(rect.x(), rect.y(), max(rect.width(), 2), max(rect.height(), 2)), self.bounds)

    def set_scene(self, bounds: Bounds, titles: tuple[str, str], still: object) -> None:
        """`still` is whatever else `draw_still` depends on."""
        self.bounds, self.titles, self._still = bounds, titles, still
        self.update()

    def up_ticks(self, plane: Plane) -> list[tuple[float, str]]:
        return ticks(*plane.bounds[2:], int(plane.rect.height() / theme().px(44)))

    def draw_still(self, ink: Ink, plane: Plane) -> None:
        raise NotImplementedError

    def draw_moving(self, ink: Ink, plane: Plane) -> None:
        raise NotImplementedError

    def draw(self, ink: Ink) -> None:
        if self.bounds is None:
            return
        painter, plane = ink.painter, self.plane
        if painter.paintEngine().type() == QPaintEngine.Type.Raster:
            painter.drawImage(QPointF(), self._backdrop_image(plane, painter.deviceTransform().m11()))
        else:  # an export keeps its lines and its text
            self._draw_backdrop(ink, plane)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw_moving(ink, plane)

    def _backdrop_image(self, plane: Plane, ratio: float) -> QImage:
        wanted = (self.size(), plane, self.titles, self._still, ratio, theme())
        if self._backdrop is None or self._backdrop[0] != wanted:
            image = QImage(self.size() * ratio, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(ratio)
            image.fill(QColor(theme().card))
            with QPainter(image) as painter:
                self._draw_backdrop(Ink(painter), plane)
            self._backdrop = wanted, image
        return self._backdrop[1]

    def _draw_backdrop(self, ink: Ink, plane: Plane) -> None:
        painter, px, rect, (left, right, bottom, top) = ink.painter, ink.style.px, plane.rect, plane.bounds
        painter.save()
        painter.setClipRect(rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw_still(Ink(painter), plane)  # another, since restoring takes its font back
        painter.restore()
        ink.outline(rect, ink.style.outline)
        ink.ticks_below(rect, _as_shares(ticks(left, right, int(rect.width() / px(50))), left, right))
        ink.ticks_left(rect, _as_shares(self.up_ticks(plane), bottom, top))
        ink.use(ink.style.text, BODY)
        across, up = (
            ink.fitted(title, room, in_middle=True)
            for title, room in zip(self.titles, (rect.width(), rect.height()), strict=True)
        )
        ink.write_at(QPointF(rect.center().x(), rect.bottom() + px(30)), across)
        middle = rect.left() - px(13 + self.tick_room)
        ink.write_up(QRectF(middle - px(10), rect.top() - 2, 2 * px(10), rect.height() + 4), up)


def _as_shares(marks: list[tuple[float, str]], low: float, high: float) -> Ticks:
    return [((value - low) / (high - low), text) for value, text in marks]
