"""Paints a worksheet, as large as there is room for."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from logitlab.training.inside.worksheet import Row
from logitlab.ui.canvas.markers import paint_marker
from logitlab.ui.figures.figure import Figure
from logitlab.ui.figures.ink import Ink, advance

_SIZES = range(24, 8, -1)  # of the type
_WIDTH, _COLUMN, _PAD, _GAP = 27, 5.5, 0.4, 0.8  # in type sizes
_HEIGHTS = {
    "title": 3.0,
    "rule": 1.6,
    "header": 1.75,
    "plain": 1.4,
    "aside": 1.7,
    "total": 1.55,
    "result": 1.75,
}
_NOTE_HEIGHT, _MOST_AIR = 1.0, 1.4
_SMALL, _LARGE = 0.86, 1.15
_AS_ZEROS = str.maketrans("123456789", "000000000")


class Sheet(Figure):
    def __init__(self, title: str, tip: str) -> None:
        super().__init__("sheet", title, tip)
        self.rows: list[Row] = []

    def show_rows(self, rows: list[Row]) -> None:
        self.rows = rows
        self.setAccessibleDescription("\n".join(" ".join((r.title, r.note, *r.cells)) for r in rows))
        self.update()

    def draw(self, ink: Ink) -> None:
        style = ink.style
        heights = [_HEIGHTS[row.kind] + _NOTE_HEIGHT * _note_is_below(row) for row in self.rows]
        room = min(self.width() / _WIDTH, self.height() / max(sum(heights), 1))
        size = next((size for size in _SIZES if style.px(size) <= room), _SIZES[-1])
        unit = min(self.height() / max(sum(heights), 1), _MOST_AIR * style.px(size))
        top = 0.0
        for row, height in zip(self.rows, heights, strict=True):
            _draw_row(ink, QRectF(0, top, self.width(), height * unit), row, size)
            top += height * unit


def _note_is_below(row: Row) -> bool:
    return bool(row.note) and len(row.cells) > 1


def _width(text: str, size: int, bold: bool) -> float:
    return advance(text.translate(_AS_ZEROS), size, bold, even_digits=True)


def _size_for(texts: Sequence[str], room: float, size: int, bold: bool) -> int:
    """Up to a fifth smaller, so that each fits."""
    smallest = max(round(0.8 * size), _SIZES[-1])
    while size > smallest and any(_width(text, size, bold) > room for text in texts):
        size -= 1
    return size


def _write(
    ink: Ink, text: str, edge: QPointF, room: float, face: tuple[str, int, bool], to_left: bool = False
) -> float:
    """From a point on the baseline, in smaller type and then shortened if it must be. Returns its width."""
    colour, size, bold = face
    size = _size_for([text], room, size, bold)
    ink.use(colour, size, bold, even_digits=True)
    if _width(text, size, bold) > room:
        text = ink.fitted(text, room, in_middle=True)
    width = _width(text, size, bold)
    ink.painter.drawText(QPointF(edge.x() - width * to_left, round(edge.y())), text)
    return width


def _draw_row(ink: Ink, rect: QRectF, row: Row, size: int) -> None:
    painter, style = ink.painter, ink.style
    em, small = style.px(size), round(_SMALL * size)
    quiet, bold = row.kind in ("header", "aside"), row.kind in ("title", "rule", "total", "result")
    if row.kind == "result":
        painter.fillRect(rect.toRect(), QColor(style.accent_soft))
    elif row.kind == "total":
        painter.fillRect(rect.toRect(), QColor(style.hover))
    elif row.kind == "header":
        painter.fillRect(0, round(rect.bottom()) - 1, round(rect.width()), 1, QColor(style.outline))
    left, right = _PAD * em, rect.right() - _PAD * em
    two_lines = row.kind == "title" or _note_is_below(row)
    baseline = rect.center().y() + em * (-0.14 if two_lines else 0.55 if row.kind == "header" else 0.36)
    if row.label is not None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        at = QPointF(left + 0.45 * em, baseline - 0.38 * em)
        paint_marker(painter, at, row.label, 0.8 * em, style, row.hollow)
        left += 1.3 * em

    colour = style.muted if quiet else style.accent if row.kind == "rule" else style.text
    column = min(rect.width() / _WIDTH, 1.2 * em) * _COLUMN
    room = column * (2.5 if len(row.cells) == 1 else 1) - _PAD * em
    # Long numbers shrink together, to keep a clear gap: a minus sign close to a neighbour reads as a sum.
    cell_size = small if quiet else _size_for(row.cells[1:], column - _GAP * em, size, bold)
    first_width = 0.0
    for place, cell in enumerate(reversed(row.cells)):
        edge = QPointF(right - place * column, baseline)
        first_width = _write(ink, cell, edge, room, (colour, cell_size, bold), to_left=True)
    room = right - max(len(row.cells) - 1, 0) * column - first_width - left - _GAP * em
    title_size = small if quiet else round(_LARGE * size) if row.kind in ("title", "rule") else size
    width = _write(ink, row.title, QPointF(left, baseline), room, (colour, title_size, bold))
    if row.note:
        face = style.muted, small, False
        if two_lines:
            drop = em * (1.25 if row.kind == "title" else 1.05)
            _write(ink, row.note, QPointF(left, baseline + drop), right - left, face)
        else:
            indent = max(width + em, 6.8 * em)
            _write(ink, row.note, QPointF(left + indent, baseline), room - indent, face)
