"""Paints a worksheet, as large as there is room for."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from logitlab.training.inside.worksheet import Row
from logitlab.ui.canvas.markers import paint_marker
from logitlab.ui.theme import Theme, theme
from logitlab.ui.widgets import describe

_SIZES = range(24, 8, -1)  # of the type
_WIDTH, _COLUMN, _PAD = 27, 5.5, 0.4  # in type sizes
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


@lru_cache(maxsize=128)
def _font(size: int, bold: bool, style: Theme) -> QFont:
    return style.font(size, bold=bold, even_digits=True)


@lru_cache(maxsize=4096)
def _width(text: str, size: int, bold: bool, style: Theme) -> float:
    return QFontMetricsF(_font(size, bold, style)).horizontalAdvance(text)


class Sheet(QWidget):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.setObjectName("sheet")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        describe(self, name, tip)

    def show_rows(self, rows: list[Row]) -> None:
        self.rows = rows
        self.setAccessibleDescription("\n".join(" ".join((r.title, r.note, *r.cells)) for r in rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        style = theme()
        heights = [_HEIGHTS[row.kind] + _NOTE_HEIGHT * _note_is_below(row) for row in self.rows]
        room = min(self.width() / _WIDTH, self.height() / max(sum(heights), 1))
        size = next((size for size in _SIZES if style.px(size) <= room), _SIZES[-1])
        unit = min(self.height() / max(sum(heights), 1), _MOST_AIR * style.px(size))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(style.card))
            top = 0.0
            for row, height in zip(self.rows, heights, strict=True):
                _paint_row(painter, QRectF(0, top, self.width(), height * unit), row, size, style)
                top += height * unit


def _note_is_below(row: Row) -> bool:
    return bool(row.note) and len(row.cells) > 1


def _write(
    painter: QPainter, text: str, edge: QPointF, room: float, size: int, bold: bool, to_left: bool = False
) -> float:
    """From a point on the baseline, in smaller type and then shortened if it must be. Returns its width."""
    style, pattern = theme(), text.translate(_AS_ZEROS)
    smallest = max(round(0.8 * size), _SIZES[-1])
    while (width := _width(pattern, size, bold, style)) > room and size > smallest:
        size -= 1
    painter.setFont(_font(size, bold, style))
    if width > room:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(room))
        width = _width(text, size, bold, style)
    painter.drawText(QPointF(edge.x() - width * to_left, round(edge.y())), text)
    return width


def _paint_row(painter: QPainter, rect: QRectF, row: Row, size: int, style: Theme) -> None:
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

    painter.setPen(QColor(style.muted if quiet else style.accent if row.kind == "rule" else style.text))
    column = min(rect.width() / _WIDTH, 1.2 * em) * _COLUMN
    room = column * (2.5 if len(row.cells) == 1 else 1) - _PAD * em
    first_width = 0.0
    for place, cell in enumerate(reversed(row.cells)):
        edge = QPointF(right - place * column, baseline)
        first_width = _write(painter, cell, edge, room, small if quiet else size, bold, to_left=True)
    room = right - max(len(row.cells) - 1, 0) * column - first_width - left - _PAD * em
    title_size = small if quiet else round(_LARGE * size) if row.kind in ("title", "rule") else size
    width = _write(painter, row.title, QPointF(left, baseline), room, title_size, bold)
    if row.note:
        painter.setPen(QColor(style.muted))
        if two_lines:
            drop = em * (1.25 if row.kind == "title" else 1.05)
            _write(painter, row.note, QPointF(left, baseline + drop), right - left, small, False)
        else:
            indent = max(width + em, 6.8 * em)
            _write(painter, row.note, QPointF(left + indent, baseline), room - indent, small, False)
