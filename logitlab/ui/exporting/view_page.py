"""A view as a page: its title, its parts without the controls, and its caption. A table is there whole."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from math import ceil, isqrt, prod

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from logitlab.cancel import checkpoint
from logitlab.errors import input_error
from logitlab.export.size import MOST_PIXELS
from logitlab.ui.exporting.page import MARGIN, ExportPage
from logitlab.ui.plot.legend import legend_places, paint_legend
from logitlab.ui.plot.plot import PlacedChart
from logitlab.ui.table.cells import CellTable, layout_of, paint_cell, paint_row_ground, unshortened_width
from logitlab.ui.theme import BODY, LIGHT
from logitlab.ui.views.code_text import code_font, coloured_pieces
from logitlab.ui.views.content import Code, Content, Key, Part, Plotted, Tabulated, Words, row_stretch
from logitlab.ui.wrapping import broken

_GAP, _WRAPPED, _MOST_SCALE = 8, Qt.TextFlag.TextWordWrap, 3
_FILLED = 0.85  # of a line, since the viewer of an SVG may have only a wider font
_LONGEST_SIDE = 32_000  # pixels, past which Qt does not paint
_PRINTED = Plotted | Tabulated | Key | Words | Code


class ViewPage(ExportPage):
    def __init__(self, content: Content, title: str, room: tuple[int, int]) -> None:
        shown = ([part for part in row if isinstance(part, _PRINTED)] for row in content.rows)
        rows: list[Sequence[_PRINTED]] = [*[[Words("title", title)]] * bool(title), *filter(None, shown)]
        rows += [[Words("caption", content.caption)]] * bool(content.caption)
        width = max(room[0], *(_least_width(part) for row in rows for part in row))
        fixed = [max(_own_height(part, (width + _GAP) // len(row) - _GAP) for part in row) for row in rows]
        shares = [row_stretch(row) * (not height) for row, height in zip(rows, fixed, strict=True)]
        spare = max(room[1] - sum(fixed), 0.6 * room[1]) / max(sum(shares), 1)
        self._painters: list[Callable[[QPainter], None]] = []
        top = MARGIN
        for row, own, share in zip(rows, fixed, shares, strict=True):
            height, pitch = ceil(own or share * spare), (width + _GAP) // len(row)
            place = QRectF(MARGIN, top, pitch - _GAP, height)
            self._painters += [_painter(part, place.translated(at * pitch, 0)) for at, part in enumerate(row)]
            top += height + _GAP
        self.width, self.height = sides = width + 2 * MARGIN, top - _GAP + MARGIN
        self.scale = min(_MOST_SCALE, _LONGEST_SIDE // max(sides), isqrt(MOST_PIXELS // prod(sides)))
        if not self.scale:
            raise input_error(
                "This table is too large for a picture. Copy its cells, or export the points as CSV."
            )

    def paint(self, painter: QPainter) -> None:
        for paint in self._painters:
            paint(painter)


def _font_of(words: Words | Code) -> QFont:
    return LIGHT.font(BODY + 1, bold=True) if words.name == "title" else LIGHT.font()


def _least_width(part: Part) -> int:
    if isinstance(part, Code):
        return ceil(QFontMetricsF(code_font(LIGHT)).size(0, part.text).width()) + 2
    if isinstance(part, Tabulated) and part.table.fit == "scrolls":
        return sum(layout_of(part.table, QSizeF(), LIGHT).widths)
    return unshortened_width(part.table) if isinstance(part, Tabulated) and part.table.fit == "fixed" else 0


def _own_height(part: Part, width: float) -> float:
    """0 for a part that takes a share of the spare room."""
    if isinstance(part, Words):
        text = broken(part.text, font := _font_of(part), _FILLED * width)
        return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), _WRAPPED, text).height()
    if isinstance(part, Code):
        return QFontMetricsF(code_font(LIGHT)).lineSpacing() * part.text.count("\n")
    if isinstance(part, Key) and part.entries:
        return legend_places(part.entries, width, LIGHT)[-1].bottom()
    if not isinstance(part, Tabulated) or part.table.fit == "fitted":
        return 0
    rows, header = part.table.rows, part.table.header
    return (len(rows) + 1) * header.height if header else sum(row.height for row in rows)


def _painter(part: _PRINTED, place: QRectF) -> Callable[[QPainter], None]:
    if isinstance(part, Plotted):
        if part.chart is None:
            raise input_error("The view is still being worked out.")
        return PlacedChart.of(part.chart, place, LIGHT).paint
    if isinstance(part, Key):
        return lambda painter: paint_legend(painter, place, part.entries, LIGHT)
    if isinstance(part, Tabulated):
        return partial(_paint_table, part.table, place)
    return partial(_paint_code if isinstance(part, Code) else _paint_words, part, place)


def _paint_words(words: Words | Code, place: QRectF, painter: QPainter) -> None:
    painter.setFont(font := _font_of(words))
    painter.setPen(LIGHT.colour("muted" if words.name == "caption" else "text"))
    text = broken(words.text, font, _FILLED * place.width())
    painter.drawText(place, _WRAPPED | Qt.TextFlag.TextDontClip, text)


def _paint_code(code: Words | Code, place: QRectF, painter: QPainter) -> None:
    painter.setFont(font := code_font(LIGHT))
    metrics = QFontMetricsF(font)
    for index, line in enumerate(code.text.split("\n")):
        at = place.topLeft() + QPointF(0, metrics.ascent() + index * metrics.lineSpacing())
        for piece, colour in coloured_pieces(line):
            painter.setPen(LIGHT.colour(colour))
            painter.drawText(at, piece)
            at += QPointF(metrics.horizontalAdvance(piece), 0)


def _paint_table(table: CellTable, place: QRectF, painter: QPainter) -> None:
    layout, line = layout_of(table, place.size(), LIGHT), QRectF(place)
    edges = list(accumulate(layout.widths, initial=place.left()))
    line.setRight(edges[-1])
    for row in (*([table.header._replace(fill="hover")] if table.header else []), *table.rows):
        checkpoint()
        line.setHeight(layout.height_of(row))
        paint_row_ground(painter, line, row, layout.style)
        for at, cell in enumerate(row.cells):
            rect = QRectF(edges[at], line.top(), sum(layout.widths[at : at + cell.span]), line.height())
            paint_cell(painter, rect, cell, layout.style)
        line.moveTop(line.bottom())
