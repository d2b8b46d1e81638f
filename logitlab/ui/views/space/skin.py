"""Painting lit surfaces: as an image on a screen or in a PNG, and traced into shapes for SVG and PDF."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, sqrt

import numpy as np
from contourpy import contour_generator
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.explain.space.camera import Lens
from logitlab.explain.space.depth import DepthMap, Relief
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.layers import saved
from logitlab.ui.theme import Colour, Theme

Ramp = tuple[tuple[float, Colour, float], ...]  # a share of the box's height, and a colour and its strength

_TONES, _SHADES = 128, 128  # in an image
_TRACED_TONES, _TRACED_SHADES = 48, 40
_DARKEST = 0.55  # of its colour, where a surface faces away from the lamp
_FINENESS, _EXPORT_FINENESS = 1.5, 4  # the map's pixels along one of the layout's, which smooths the edges
_MOST_PIXELS, _MOST_EXPORTED = 700_000, 6_000_000
_TOLERANCE = 1.2  # pixels: what is no further behind a surface than this is on it


class Skin:
    def __init__(
        self, reliefs: Sequence[Relief], ramps: Sequence[Ramp], lens: Lens, area: Area, painter: QPainter
    ) -> None:
        self._ramps, self._style = tuple(ramps), area.style
        corners = lens.see(np.indices((2, 2, 2)).reshape(3, -1).T.astype(float))[:, :2]
        corner = np.floor(corners.min(axis=0)) - 2
        width, height = np.ceil(corners.max(axis=0)) + 2 - corner
        wanted, most = _FINENESS * painter.device().devicePixelRatioF(), _MOST_PIXELS
        if area.is_export:
            wanted, most = _EXPORT_FINENESS, _MOST_EXPORTED
        self._fineness = fineness = max(min(wanted, sqrt(most / (width * height))), 1)
        size = ceil(width * fineness), ceil(height * fineness)
        self._rect = QRectF(corner[0], corner[1], size[0] / fineness, size[1] / fineness)
        self._map = DepthMap(reliefs, lens.zoomed((corner[0], corner[1]), fineness), *size)

    def hides(self, seen: Floats) -> Bools:
        on_map = (seen - (self._rect.left(), self._rect.top(), 0)) * self._fineness
        return self._map.hides(on_map, _TOLERANCE * self._fineness)

    def paint(self, painter: QPainter) -> None:
        with saved(painter):
            if isinstance(painter.device(), QImage):
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(self._rect, self._image())
            else:
                painter.translate(self._rect.topLeft())
                painter.scale(1 / self._fineness, 1 / self._fineness)
                self._trace(painter)

    def _image(self) -> QImage:
        seen, (height, width) = self._map, self._map.shape
        tones, shades = _steps(seen.heights, _TONES), _steps(seen.lights, _SHADES)
        image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        colours = _palette(self._ramps, self._style).take((seen.owners * _TONES + tones) * _SHADES + shades)
        np.frombuffer(image.bits(), np.uint32)[seen.pixels] = colours
        return image

    def _trace(self, painter: QPainter) -> None:
        """Bands of one colour, and over them bands of one depth of shadow."""
        seen = self._map
        for index, ramp in enumerate(self._ramps):
            own = seen.owners == index
            for height, path in self._bands(seen.pixels[own], seen.heights[own], _TRACED_TONES):
                colour = QColor(*_colours(ramp, np.array([height]), self._style)[0].round().astype(int))
                # The pen closes the hairlines that viewers leave between shapes.
                painter.setPen(QPen(colour, 2, j=Qt.PenJoinStyle.RoundJoin))
                painter.setBrush(colour)
                painter.drawPath(path)
        painter.setPen(Qt.PenStyle.NoPen)
        for light, path in self._bands(seen.pixels, seen.lights, _TRACED_SHADES):
            painter.setBrush(QColor.fromRgbF(0, 0, 0, 1 - float(_brightness(np.array(light)))))
            painter.drawPath(path)

    def _bands(self, pixels: Ints, values: Floats, count: int) -> Iterator[tuple[float, QPainterPath]]:
        """Where the values, from 0 to 1, are about each of some levels. Every second pixel is enough."""
        field = np.full(self._map.shape, np.nan)
        field.flat[pixels] = values.clip(0, 1)
        tracer = contour_generator(z=np.ma.masked_invalid(field[::2, ::2]), fill_type="OuterOffset")
        for step in np.unique(_steps(values, count)).tolist():
            checkpoint()
            path = QPainterPath()
            outlines, offsets, *_ = tracer.filled((step - 0.5) / (count - 1), (step + 0.5) / (count - 1))
            for vertices, starts in zip(outlines, offsets, strict=True):
                for ring in np.split(np.asarray(vertices), np.asarray(starts)[1:-1]):
                    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in _plain(2 * ring + 0.5).tolist()]))
            yield step / (count - 1), path


def _plain(ring: Floats) -> Floats:
    """Without the vertices that lie within half a pixel of the line between their neighbours."""
    for _ in range(5):
        if len(ring) < 8:
            break
        line = ring[:, 0] + 1j * ring[:, 1]
        before, middle, after = line[:-2:2], line[1:-1:2], line[2::2]
        strays = np.abs(((middle - before) * (after - before).conj()).imag) >= 0.5 * np.abs(after - before)
        ring = np.delete(ring, 1 + 2 * np.flatnonzero(~strays), axis=0)
    return ring.round(1)


def _steps(shares: Floats, count: int) -> Ints:
    return np.asarray(shares.clip(0, 1) * (count - 1) + 0.5, np.intp)


def _brightness(lights: Floats) -> Floats:
    return np.asarray(_DARKEST + (1 - _DARKEST) * lights)


def _colours(ramp: Ramp, heights: Floats, style: Theme) -> Floats:
    """(heights, 3), in full light."""
    lighter = max(
        style.colour("card"), style.colour("outline"), key=QColor.lightness
    )  # black takes no shadow
    paper = np.array(lighter.toTuple())
    stops = np.array([paper + (style.colour(colour).toTuple() - paper) * share for _, colour, share in ramp])
    return np.column_stack([np.interp(heights, [at for at, *_ in ramp], each) for each in stops.T[:3]])


@lru_cache(maxsize=8)
def _palette(ramps: tuple[Ramp, ...], style: Theme) -> Ints:
    """Flat, by surface, tone and shade."""
    tones = np.array([_colours(ramp, np.linspace(0, 1, _TONES), style) for ramp in ramps])
    lit = tones[:, :, None] * _brightness(np.linspace(0, 1, _SHADES))[:, None]
    return np.asarray(
        (lit + 0.5).astype(np.uint32) @ np.array([65536, 256, 1], np.uint32) | 0xFF000000
    ).ravel()
