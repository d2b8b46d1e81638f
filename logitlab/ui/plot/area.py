"""Between the data's units and pixels."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from logitlab.arrays import Bools, Floats
from logitlab.experiment.viewport import Bounds

_FAR = 1e6  # pixels; painting beyond this is slow or wrong


@dataclass(frozen=True)
class Plane:
    rect: QRectF
    bounds: Bounds

    def to_pixels(self, positions: Floats) -> Floats:
        left, right, bottom, top = self.bounds
        scale = (self.rect.width() / (right - left), self.rect.height() / (bottom - top))
        pixels: Floats = (positions - (left, top)) * scale + (self.rect.left(), self.rect.top())
        return pixels.clip(-_FAR, _FAR)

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
        if bounds == self.bounds:
            return self.rect
        return QRectF(self.to_point(bounds.left, bounds.top), self.to_point(bounds.right, bounds.bottom))

    def shows(self, pixels: Floats, margin: float = 0) -> Bools:
        rect, x, y = self.rect.adjusted(-margin, -margin, margin, margin), pixels[:, 0], pixels[:, 1]
        return (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())
