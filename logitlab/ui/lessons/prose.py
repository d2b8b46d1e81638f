"""A step's text, with a slot for each live number, so that the words stay put as the numbers run."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from logitlab.lessons.quantities import QUANTITIES
from logitlab.lessons.text import Blank, filled, pieces
from logitlab.ui.theme import BODY, theme

_SIZE, _LINE, _PADDING = BODY + 1, 20, 3
_MOST_SQUEEZE = 1.4  # a running number that is long for a moment is narrowed, and does not push the words
USUAL_LINES = 3
_WORDS = re.compile(r"\n| +|[^\n ]+")


class Passage(NamedTuple):
    text: str
    prompt: str = ""  # on a line of its own, in bold
    asked: str = ""  # what the text answers: above it, if there is a line to spare


class _Placed(NamedTuple):
    piece: str | Blank
    part: str  # which of the passage's
    x: float
    line: int
    width: float


class Prose(QWidget):
    """Painted by hand, which also keeps a teacher's text plain. It only ever grows within a step."""

    def __init__(self) -> None:
        super().__init__()
        style = theme()
        self._fonts = {bold: style.font(_SIZE, bold=bold) for bold in (False, True)}
        self._number_font = style.font(_SIZE, bold=True, even_digits=True)
        self._metrics = {bold: QFontMetricsF(font) for bold, font in self._fonts.items()}
        self._number_metrics = QFontMetricsF(self._number_font)
        self.line_height = style.px(_LINE)
        self._passage = self._other = Passage("")
        self._values: Mapping[Blank, str] = {}
        self._slots: dict[Blank, float] = {}
        self._running = self._faded = False
        self.placed: list[_Placed] = []
        self.lines = USUAL_LINES

    def text(self) -> str:
        return filled(f"{self._passage.text} {self._passage.prompt}".strip(), self._values)

    def show_passage(self, passage: Passage, other: Passage, running: bool) -> None:
        """There is room for the step's `other` passage too. `running` leaves room for a descent's numbers."""
        self._passage, self._other, self._running = passage, other, running
        self._slots, self.lines = {}, USUAL_LINES
        self._lay_out()

    def show_values(self, values: Mapping[Blank, str], faded: bool) -> None:
        self._values, self._faded = values, faded
        give = _MOST_SQUEEZE if self._running else 1
        if any(self._needed(blank) > give * width for blank, width in self._slots.items()):
            self._lay_out()
        self.setAccessibleDescription(self.text())
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.lines = USUAL_LINES
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        style, metrics = theme(), self._metrics[False]
        baseline = round((self.line_height + metrics.ascent() - metrics.descent()) / 2)
        colours = {"asked": style.muted, "text": style.text, "prompt": style.accent}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for piece, part, x, line, width in self.placed:
                place = QRectF(x, line * self.line_height, width, self.line_height)
                if isinstance(piece, Blank):
                    self._paint_number(painter, self._values.get(piece, "…"), place, baseline)
                else:
                    painter.setFont(self._fonts[part == "prompt"])
                    painter.setPen(QColor(style.muted if self._faded else colours[part]))
                    painter.drawText(QPointF(x, place.top() + baseline), piece)

    def _paint_number(self, painter: QPainter, text: str, slot: QRectF, baseline: int) -> None:
        width = self._number_metrics.horizontalAdvance(text)
        painter.save()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme().accent_soft))
        painter.drawRoundedRect(slot.adjusted(0, 1, 0, -1), 4, 4)
        painter.setFont(self._number_font)
        painter.setPen(QColor(theme().text))
        painter.translate(slot.center().x(), slot.top() + baseline)
        painter.scale(min((slot.width() - 2) / max(width, 1), 1), 1)
        painter.drawText(QPointF(-width / 2, 0), text)
        painter.restore()

    def _needed(self, blank: Blank) -> float:
        texts = self._values.get(blank, ""), QUANTITIES[blank.name].widest * self._running, "0"
        return max(map(self._number_metrics.horizontalAdvance, texts)) + 2 * theme().px(_PADDING)

    def _lay_out(self) -> None:
        bare, other = (list(self._flow(each._replace(asked=""))) for each in (self._passage, self._other))
        self.lines = max([self.lines, *(each.line + 1 for each in (*bare, *other))])
        whole = list(self._flow(self._passage))
        self.placed = whole if all(each.line < self.lines for each in whole) else bare
        self.setFixedHeight(self.lines * self.line_height)
        self.update()

    def _flow(self, passage: Passage) -> Iterator[_Placed]:
        line, room = 0, max(self.width(), 200)
        for part in ("asked", "text", "prompt"):
            x, bold, text = 0.0, part == "prompt", getattr(passage, part)
            for word in self._words(text.strip(), bold, room):
                widths = [self._width(piece, bold) for piece in word]
                if word == ["\n"] or (x and x + sum(widths) > room):
                    x, line = 0.0, line + 1
                if isinstance(word[0], str) and word[0].isspace():
                    x += widths[0] * bool(x)
                    continue
                for piece, width in zip(word, widths, strict=True):
                    yield _Placed(piece, part, x, line, width)
                    x += width
            line += bool(x)

    def _words(self, text: str, bold: bool, room: int) -> Iterator[list[str | Blank]]:
        """What stays on one line: a word, or a number with its punctuation."""
        for word in _WORDS.findall(text):
            parts = pieces(word)
            if sum(self._width(part, bold) for part in parts) <= room / 3:
                yield parts
            else:  # as in Chinese, which has no spaces
                for part in parts:
                    yield from ([each] for each in (part if isinstance(part, str) else [part]))

    def _width(self, piece: str | Blank, bold: bool) -> float:
        if isinstance(piece, str):
            return self._metrics[bold].horizontalAdvance(piece)
        self._slots[piece] = max(self._slots.get(piece, 0), self._needed(piece))
        return self._slots[piece]
