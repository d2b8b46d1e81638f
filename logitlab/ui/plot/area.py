"""A plot's place in pixels, and the one way to pick something there."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from logitlab.arrays import Bools, Floats
from logitlab.experiment.viewport import Bounds
from logitlab.ui.theme import Theme

_FAR = 1e6  # pixels; painting beyond this is slow or wrong
_GRAB_RADIUS = 9
_ROUNDING = 1e-9  # of a range


@dataclass(frozen=True)
class Area:
    """A frozen copy of a view box, so that a worker can paint for it."""

    rect: QRectF = field(hash=False)
    bounds: Bounds
    style: Theme
    is_export: bool = False  # then marks are shapes, and not copies of a small image

    def to_pixels(self, positions: Floats) -> Floats:
        """(…, 2), with all the xs side by side in memory: numpy is slow along rows of two."""
        corner, scale, offset = self._mapping
        pixels: Floats = np.subtract(positions, corner, order="F")
        pixels *= scale
        pixels += offset
        return pixels.clip(-_FAR, _FAR, out=pixels)

    @cached_property
    def _mapping(self) -> tuple[Floats, ...]:
        (left, right, bottom, top), rect = self.bounds, self.rect
        scale = rect.width() / (right - left), rect.height() / (bottom - top)
        return tuple(np.array([(left, top), scale, (rect.left(), rect.top())]))

    def to_point(self, x: float, y: float) -> QPointF:
        return QPointF(*self.to_pixels(np.array([x, y])))

    def to_data(self, pixel: QPointF) -> tuple[float, float]:
        left, right, bottom, top = self.bounds
        return (
            left + (pixel.x() - self.rect.left()) / self.rect.width() * (right - left),
            top + (pixel.y() - self.rect.top()) / self.rect.height() * (bottom - top),
        )

    def rect_of(self, bounds: Bounds) -> QRectF:
        """Where something that was drawn for other bounds belongs."""
        left, right, bottom, top = self.bounds
        if math.dist(bounds, self.bounds) <= _ROUNDING * min(abs(right - left), abs(top - bottom)):
            return self.rect
        rect = QRectF(self.to_point(bounds.left, bounds.top), self.to_point(bounds.right, bounds.bottom))
        return self.rect if rect.toRect() == self.rect.toRect() else rect  # an exact copy is far quicker

    def shows(self, pixels: Floats, margin: float = 0) -> Bools:
        rect, x, y = self.rect.adjusted(-margin, -margin, margin, margin), pixels[:, 0], pixels[:, 1]
        return (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())

    def clamped(self, pixel: QPointF, inset: float = 0) -> QPointF:
        rect = self.rect.adjusted(inset, inset, -inset, -inset)
        return QPointF(
            min(max(pixel.x(), rect.left()), rect.right()), min(max(pixel.y(), rect.top()), rect.bottom())
        )


@dataclass(frozen=True)
class Pick:
    """What the pointer has just done on a plot."""

    phase: Literal["hover", "press", "drag", "release", "leave"]
    pixel: QPointF
    area: Area
    button: Qt.MouseButton = Qt.MouseButton.LeftButton
    with_shift: bool = False

    @property
    def position(self) -> tuple[float, float]:
        return self.area.to_data(self.pixel)

    @property
    def is_inside(self) -> bool:
        return self.phase != "leave" and self.area.rect.contains(self.pixel)

    @property
    def is_held(self) -> bool:
        """Whether the left button is down."""
        return self.phase in ("press", "drag") and self.button == Qt.MouseButton.LeftButton

    def distances(self, positions: Floats, since: QPointF | None = None) -> Floats:
        """In pixels. To the pointer's path `since` an earlier pixel, so that a fast stroke misses nothing."""
        pixels = self.area.to_pixels(positions)
        x, y = pixels[:, 0] - self.pixel.x(), pixels[:, 1] - self.pixel.y()
        if since is not None and not (path := since - self.pixel).isNull():
            along = ((x * path.x() + y * path.y()) / QPointF.dotProduct(path, path)).clip(0, 1)
            x, y = x - along * path.x(), y - along * path.y()
        distances: Floats = np.sqrt(x * x + y * y)
        return distances

    def nearest(self, positions: Floats, radius: float = _GRAB_RADIUS) -> int | None:
        """Which is under the pointer. Of equally near ones, the last, which is drawn on top."""
        distances = self.distances(positions)[::-1]
        if not len(distances) or distances.min() > radius * self.area.style.mark_scale:
            return None
        return len(distances) - 1 - int(distances.argmin())
