"""The small picture of a view in the list of views, drawn in the theme's colours at any scale."""

from collections.abc import Mapping

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from logitlab.ui.theme import Colour, Theme

SKETCH_SIZE = (64, 48)
# A colour and a width, in the order of drawing. Width 0 fills. A line of no length is a dot.
_PENS: dict[str, tuple[Colour, float]] = {
    "tint": ("accent", 0),
    "guide": ("faint", 1.1),
    "line": ("text", 1.8),
    "accent": ("accent", 1.8),
    "trail": ("mistake", 1.7),
    "dotted": ("mistake", 2.2),
    "first": (0, 5.5),
    "second": (1, 5.5),
    "third": (2, 5.5),
}


def paint_sketch(painter: QPainter, place: QRectF, sketch: Mapping[str, str], style: Theme) -> None:
    paths = "".join(_path(pen, sketch[pen], style) for pen in sorted(sketch, key=list(_PENS).index))
    box, ends = 'viewBox="0 0 {} {}"'.format(*SKETCH_SIZE), 'stroke-linecap="round" stroke-linejoin="round"'
    drawing = f'<svg {box} fill="none" {ends}>{paths}</svg>'  # untranslated
    QSvgRenderer(QByteArray(drawing.encode())).render(painter, place)


def _path(pen: str, data: str, style: Theme) -> str:
    colour, width = style.colour(_PENS[pen][0]).name(), _PENS[pen][1]
    look = f'stroke="{colour}" stroke-width="{width}"' if width else f'fill="{colour}" fill-opacity="0.2"'
    dashes = 'stroke-dasharray="0.1 4.5"' * (pen == "dotted")
    return f'<path d="{data.replace("h0", "h0.01")}" {look} {dashes}/>'  # untranslated
