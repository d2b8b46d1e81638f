"""Paints a landscape, and the trail across it."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QTransform

from logitlab.arrays import Floats
from logitlab.training.inside.landscape import Landscape
from logitlab.ui.canvas.painting import line_pen, paint_lines
from logitlab.ui.canvas.plane import Plane
from logitlab.ui.figures.chart import Chart
from logitlab.ui.figures.ink import Ink, faded
from logitlab.ui.theme import HEADING, theme
from logitlab.wording import number

_DEEPEST_TINT = 0.42
_MOST_WIDE_LENGTH = 2_500  # pixels; a longer trail is drawn thin, which reads better and is far quicker
_DOT_GAP, _MOST_DOTS = 5, 60
_NEAR = 2_000  # pixels beyond the plot


class Journey(NamedTuple):
    land: Landscape
    subject: str  # what the contours are of
    titles: tuple[str, str]
    trail: Floats
    here: Floats | None  # None at the best fit


class LandscapeChart(Chart):
    clicked = Signal(object)  # a position
    tick_room = 46  # for “−0.001”

    def __init__(self) -> None:
        tip = "The path’s shadow over the contours of the loss; click to start the descent there."
        super().__init__("Loss landscape", tip)
        self.journey: Journey | None = None
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def plane(self) -> Plane:
        """Square, so that a round bowl looks round."""
        whole = super().plane
        side = min(whole.rect.width(), whole.rect.height())
        square = QRectF(whole.rect.left() + (whole.rect.width() - side) // 2, whole.rect.top(), side, side)
        return Plane(square, whole.bounds)

    def show_journey(self, journey: Journey) -> None:
        self.journey = journey
        self.set_scene(
            journey.land.bounds, journey.titles, (journey.land, journey.subject, journey.trail[:1].tolist())
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        inside = self.journey and self.plane.rect.contains(event.position())
        if inside and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.plane.to_data(event.position()))

    def draw_still(self, ink: Ink, plane: Plane) -> None:
        assert self.journey is not None
        painter, style, land = ink.painter, ink.style, self.journey.land
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(plane.rect, _depths(land.heights))
        pen = line_pen(faded(style.accent, 0.47), 1)
        contours = [(level, list(map(plane.to_pixels, lines))) for level, lines in land.contours if lines]
        paint_lines(painter, (line for _, lines in contours for line in lines), pen, QTransform())

        ink.use(style.accent_strong)
        subject = ink.fitted(self.journey.subject, plane.rect.width() - 10)
        corner = plane.rect.bottomLeft() + QPointF(2, -style.px(10))
        taken = [ink.write_at(corner, subject, 1, backed=True)]
        for x, y in plane.to_pixels(self.journey.trail[:1]).tolist():  # the start, and its name
            taken.append(QRectF(x - style.px(16), y - style.px(22), style.px(32), style.px(28)))
        if land.close_up:
            corner = plane.rect.topRight() + QPointF(-2, style.px(10))
            taken.append(ink.write_at(corner, f"close-up of steps 0 to {land.close_up}", -1, backed=True))
        if land.best is not None:
            best = plane.to_point(*land.plane.positions(land.best))
            ink.use(style.text, bold=True)
            painter.setPen(line_pen(style.text, 2 * style.mark_scale))
            arms = (QPointF(5, 5) * style.mark_scale, QPointF(5, -5) * style.mark_scale)
            painter.drawLines([QLineF(best - arm, best + arm) for arm in arms])
            taken.append(ink.write_at(best + QPointF(0, style.px(17)), "best fit"))
        ink.use(style.accent_strong, HEADING)
        self._label(ink, plane, contours, plane.to_point(*land.plane.origin), taken)

    def _label(
        self,
        ink: Ink,
        plane: Plane,
        contours: list[tuple[float, list[Floats]]],
        best: QPointF,
        taken: list[QRectF],
    ) -> None:
        """Along a line from the best fit that keeps clear of the way down, which is from the far side."""
        px, away = theme().px, plane.rect.center() - best
        heading = complex(away.x(), away.y()) * np.exp(0.9j) or 1
        for level, lines in contours:
            pixels = np.vstack(lines)
            pixels = pixels[plane.shows(pixels, -px(16))]
            if len(pixels):
                turns = np.angle((pixels[:, 0] - best.x() + 1j * (pixels[:, 1] - best.y())) / heading)
                at = QPointF(*pixels[np.abs(turns).argmin()])
                room = QRectF(at.x() - px(20), at.y() - px(11), px(40), px(22))
                if not (room.contains(best) or any(map(room.intersects, taken))):
                    taken.append(ink.write_at(at, number(level, 6), backed=True))

    def draw_moving(self, ink: Ink, plane: Plane) -> None:
        assert self.journey is not None
        painter, style, trail, here = ink.painter, ink.style, self.journey.trail, self.journey.here
        if not len(trail):
            return
        painter.setClipRect(plane.rect)
        pixels = plane.to_pixels(trail)
        near = plane.shows(pixels, _NEAR)
        pixels = pixels if near.all() else pixels[: near.argmin() + 1]
        moves = np.diff(np.rint(pixels / 1.5), axis=0, append=np.inf).any(axis=1)
        pixels = pixels[np.concatenate([[True], moves[1:]])]
        lengths = np.linalg.norm(np.diff(pixels, axis=0), axis=1)
        colour, scale = QColor(style.muted if here is None else style.mistake), style.mark_scale
        painter.setPen(line_pen(colour, 1.8 * scale if lengths.sum() < _MOST_WIDE_LENGTH else 1))
        painter.drawLines([QLineF(*ends) for ends in np.hstack([pixels[:-1], pixels[1:]]).tolist()])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for x, y in pixels[1:][lengths > _DOT_GAP][:_MOST_DOTS].tolist():
            painter.drawEllipse(QPointF(x, y), 2.3 * scale, 2.3 * scale)
        start = QPointF(*pixels[0])
        painter.setPen(line_pen(colour, 2 * scale))
        painter.setBrush(QColor(style.card))
        painter.drawEllipse(start, 4.5 * scale, 4.5 * scale)
        ink.use(style.text)
        ink.write_at(start - QPointF(0, style.px(16)), "start", backed=True)
        if here is None:
            return
        at = plane.to_point(*here)
        painter.setPen(line_pen(style.card, 2 * scale))
        painter.setBrush(colour)
        painter.drawEllipse(at, 6.5 * scale, 6.5 * scale)
        if not plane.rect.contains(at):
            painter.setPen(colour)
            corner = plane.rect.bottomRight() - QPointF(2, style.px(27))
            ink.write_at(corner, "The descent has left the map.", -1, backed=True)


def _depths(heights: Floats) -> QImage:
    """The accent, the stronger the lower."""
    share = (heights - heights.min()) / (np.ptp(heights) or 1)
    codes = np.ascontiguousarray((255 * (1 - share[::-1] ** 0.4)).astype(np.uint8))
    height, width = codes.shape
    image = QImage(codes.data, width, height, width, QImage.Format.Format_Indexed8)
    ink = QColor(theme().accent).rgb() & 0xFFFFFF
    image.setColorTable([int(_DEEPEST_TINT * code) << 24 | ink for code in range(256)])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
