"""A view as a page: its title, its parts without the controls, and its caption. A table is there whole."""

from collections.abc import Callable
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from logitlab.cancel import checkpoint
from logitlab.errors import InputError
from logitlab.messages import tr
from logitlab.ui.exporting.canvas_page import MARGIN
from logitlab.ui.plot.legend import LEGEND_LINE, paint_legend
from logitlab.ui.plot.plot import PlacedChart
from logitlab.ui.table.cells import CellTable, layout_of, paint_cell, paint_row_ground
from logitlab.ui.theme import BODY, LIGHT
from logitlab.ui.views.code_text import code_font
from logitlab.ui.views.content import (
    GAP,
    Code,
    Content,
    Control,
    Key,
    Part,
    Plotted,
    Tabulated,
    Words,
    row_stretch,
)

MOST_CELLS = 60_000
_GAP, _WRAPPED = 8, Qt.TextFlag.TextWordWrap


class ViewPage:
    """It is laid out on the UI thread, and then a worker may paint it."""

    def __init__(self, content: Content, title: str, room: tuple[int, int]) -> None:
        if content.obstacle:
            raise InputError(content.obstacle.reason)
        rows: list[list[Part]] = [[Words("title", title)], *content.rows, [Words("caption", content.caption)]]
        rows = [[part for part in row if not (part is GAP or isinstance(part, Control))] for row in rows]
        rows = [row for row in rows if row and row != [Words("caption", "")]]
        width = max(room[0], *(_least_width(part) for row in rows for part in row))
        fixed = [max(_own_height(part, width / len(row)) for part in row) for row in rows]
        shares = [row_stretch(row) * (not height) for row, height in zip(rows, fixed, strict=True)]
        spare = max(room[1] - sum(fixed), 0.6 * room[1]) / max(sum(shares), 1)
        self._painters: list[Callable[[QPainter], None]] = []
        top = MARGIN
        for row, own, share in zip(rows, fixed, shares, strict=True):
            height, pitch = ceil(own or share * spare), (width + _GAP) // len(row)
            self._painters += [
                _painter(part, QRectF(MARGIN + at * pitch, top, pitch - _GAP, height))
                for at, part in enumerate(row)
            ]
            top += height + _GAP
        self.sides = width + 2 * MARGIN, top - _GAP + MARGIN

    def paint(self, painter: QPainter) -> None:
        for paint in self._painters:
            paint(painter)


def _font_of(part: Words | Code) -> QFont:
    return (
        code_font(LIGHT)
        if isinstance(part, Code)
        else LIGHT.font(BODY + 1, bold=True)
        if part.name == "title"
        else LIGHT.font()
    )


def _least_width(part: Part) -> int:
    if isinstance(part, Code):
        return ceil(QFontMetricsF(_font_of(part)).size(0, part.text).width()) + 2
    if isinstance(part, Tabulated) and part.table.fit == "scrolls":
        if len(part.table.rows) * part.table.column_count > MOST_CELLS:
            raise InputError(
                tr(
                    "A picture holds up to {limit:,} cells of a table. Export the points as CSV instead.",
                    limit=MOST_CELLS,
                )
            )
        return sum(layout_of(part.table, QSizeF(), LIGHT).widths)
    return 0


def _own_height(part: Part, width: float) -> float:
    """0 for a part that takes a share of the spare room."""
    if isinstance(part, Words | Code):
        return (
            QFontMetricsF(_font_of(part)).boundingRect(QRectF(0, 0, width, 0), _WRAPPED, part.text).height()
        )
    if isinstance(part, Tabulated) and part.table.fit != "fitted":
        rows = part.table.rows
        return (len(rows) + 1) * rows[0].height if part.table.header else sum(row.height for row in rows)
    return LEGEND_LINE * isinstance(part, Key)


def _painter(part: Part, place: QRectF) -> Callable[[QPainter], None]:
    if isinstance(part, Plotted):
        if part.chart is None:
            raise InputError(tr("The view is still being worked out."))
        return PlacedChart.of(part.chart, place, LIGHT).paint
    if isinstance(part, Tabulated):
        return partial(_paint_table, part.table, place)
    if isinstance(part, Key):
        return lambda painter: paint_legend(painter, place, part.entries, LIGHT)
    assert isinstance(part, Words | Code)

    def write(painter: QPainter) -> None:
        painter.setFont(_font_of(part))
        painter.setPen(LIGHT.colour("muted" if part.name == "caption" else "text"))
        painter.drawText(place, _WRAPPED | Qt.TextFlag.TextDontClip, part.text)

    return write


def _paint_table(table: CellTable, place: QRectF, painter: QPainter) -> None:
    layout, top = layout_of(table, place.size(), LIGHT), place.top()
    for row in (*([table.header._replace(fill="hover")] if table.header else []), *table.rows):
        checkpoint()
        height = layout.height_of(row)
        paint_row_ground(painter, QRectF(place.left(), top, sum(layout.widths), height), row, layout.style)
        for at, cell in enumerate(row.cells):
            rect = QRectF(
                place.left() + sum(layout.widths[:at]), top, sum(layout.widths[at : at + cell.span]), height
            )
            paint_cell(painter, rect, cell, layout.style)
        top += height
