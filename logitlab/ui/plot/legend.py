"""The one legend: marks, each with what it means."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from logitlab.messages import tr
from logitlab.ui.plot.marks import Mark
from logitlab.ui.theme import SMALL, Theme, shortened, text_width, theme
from logitlab.ui.widgets import as_tip

Entry = tuple[Mark, str]

LEGEND_LINE = 20
_GAP, _SHORTEST_TEXT, _LONGEST_TEXT = 12, 60, 220


def _mark_width(mark: Mark, style: Theme) -> int:
    return style.px(max(2 * mark.extent, 14) + 2)


def legend_places(entries: Sequence[Entry], width: float, style: Theme) -> list[QRectF]:
    """From the top left, going on to further lines where they do not fit."""
    places, x, y = [], 0.0, 0
    for mark, text in entries:
        needed = _mark_width(mark, style) + min(text_width(text, style.px(SMALL)), style.px(_LONGEST_TEXT))
        if x and x + needed > width:
            x, y = 0, y + style.px(LEGEND_LINE)
        places.append(QRectF(x, y, needed, style.px(LEGEND_LINE)))
        x += needed + style.px(_GAP)
    return places


def paint_legend(painter: QPainter, rect: QRectF, entries: Sequence[Entry], style: Theme) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for (mark, text), place in zip(entries, legend_places(entries, rect.width(), style), strict=True):
        place, indent = place.translated(rect.topLeft()), _mark_width(mark, style)
        mark.paint(
            painter, QPointF(place.left() + indent / 2 - 1, place.center().y()), style, style.text_scale
        )
        painter.setFont(style.font(SMALL))
        painter.setPen(style.colour("muted"))
        text = shortened(text, style.px(_LONGEST_TEXT), style.px(SMALL))
        painter.drawText(place.adjusted(indent, 0, 2, 0), Qt.AlignmentFlag.AlignVCenter, text)


class Legend(QWidget):
    """One line. Where that is too short, the first entries go, since they are the plainest."""

    def __init__(self, *, keeps_right: bool = False) -> None:
        super().__init__()
        self._keeps_right = keeps_right
        self.entries: Sequence[Entry] = ()
        self.setFixedHeight(theme().px(LEGEND_LINE))

    def show_entries(self, entries: Sequence[Entry]) -> None:
        if entries != self.entries:
            self.entries = entries
            whole = tr("Legend: {entries}", entries=tr(", ").join(text for _, text in entries))
            self.setAccessibleName(whole)
            self.setToolTip(as_tip(whole) * bool(entries))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        places = legend_places(self.entries, float("inf"), theme())
        return QSize(ceil(places[-1].right()) + 8 if places else 0, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        style, entries = theme(), list(self.entries)
        if entries:  # the last is cut short before it goes
            mark, text = entries[-1]
            room = max(self.width() - _mark_width(mark, style) - 1, style.px(_SHORTEST_TEXT))
            entries[-1] = mark, shortened(text, room, style.px(SMALL))
        while any(
            place.top() or place.right() > self.width()
            for place in legend_places(entries, self.width(), style)
        ):
            entries = entries[1:]
        used = max((place.right() + 8 for place in legend_places(entries, self.width(), style)), default=0)
        with QPainter(self) as painter:
            rect = QRectF(self.rect()).translated(max(self.width() - used, 0) // 1 * self._keeps_right, 0)
            paint_legend(painter, rect, entries, style)
