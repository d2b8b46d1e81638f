"""A step's text. Each live number is painted into a gap of fixed width, so the words stay put as it runs."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

from PySide6.QtCore import QMimeData, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QTextEdit

from logitlab.lessons.quantities import QUANTITIES
from logitlab.lessons.text import Blank, filled, pieces
from logitlab.messages import tr
from logitlab.ui.theme import BODY, theme

USUAL_LINES, _MOST_LINES = 3, 6  # a longer text scrolls, so that the canvas keeps its room
_MOST_SQUEEZE = 1.4  # a running number that is long for a moment is narrowed, and does not push the words


class Passage(NamedTuple):
    text: str
    prompt: str = ""  # on a line of its own, in bold
    asked: str = ""  # what the text answers: above it, if there is a line to spare


class StepText(QTextEdit):
    """It never shrinks within a step, and never takes the keyboard."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self._passage = self._other = Passage("")
        self._values: Mapping[Blank, str] = {}
        self._widths: dict[Blank, float] = {}
        self._gaps: dict[int, Blank] = {}  # by position in the document
        self._running = self._faded = False
        self._laid_out_width = 0
        self.lines, self._line_height = USUAL_LINES, theme().px(20)
        self._number_font = theme().font(BODY + 1, bold=True, even_digits=True)
        self._width_of = QFontMetricsF(self._number_font).horizontalAdvance
        self.setObjectName("lesson-text")
        self.setAccessibleName(tr("The lesson’s text"))
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0; }")

    def text(self) -> str:
        return filled(f"{self._passage.text} {self._passage.prompt}".strip(), self._values)

    def show_passage(self, passage: Passage, other: Passage, running: bool) -> None:
        """There is room for the step's `other` passage too. `running` leaves room for a descent's numbers."""
        self._passage, self._other, self._running = passage, other, running
        self._widths, self.lines = {}, USUAL_LINES
        self._lay_out()

    def show_values(self, values: Mapping[Blank, str], faded: bool) -> None:
        was_faded, self._values, self._faded = self._faded, values, faded
        squeeze = _MOST_SQUEEZE if self._running else 1
        if faded != was_faded or any(self._needed(b) > squeeze * width for b, width in self._widths.items()):
            self._lay_out()
        self.setAccessibleDescription(self.text())
        self.viewport().update()

    def numbers(self) -> Iterator[tuple[str, QPointF, float]]:
        """Each one's text, and its gap's start on the baseline and width."""
        for position, blank in self._gaps.items():
            block = self.document().findBlock(position)
            layout, offset = block.layout(), position - block.position()
            line = layout.lineForTextPosition(offset)
            x, _ = cast(tuple[float, int], line.cursorToX(offset))
            y = line.y() + line.ascent() - self.verticalScrollBar().value()
            yield self._values.get(blank, "…"), layout.position() + QPointF(x, y), self._widths[blank]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._laid_out_width:
            self._laid_out_width, self.lines = self.width(), USUAL_LINES
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        height = self._line_height
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._number_font)
            painter.setBrush(QColor(theme().accent_soft))
            for text, start, room in self.numbers():
                painter.resetTransform()
                painter.translate(start + QPointF(room / 2, 0))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.drawRoundedRect(QRectF(-room / 2, 1 - 0.75 * height, room, height - 2), 4, 4)
                width = self._width_of(text)
                painter.scale(min((room - 2) / max(width, 1), 1), 1)
                painter.setPen(QColor(theme().text))
                painter.drawText(QPointF(-width / 2, 0), text)

    def createMimeDataFromSelection(self) -> QMimeData:
        """With the numbers in their gaps."""
        cursor, copied = self.textCursor(), QMimeData()
        text = cursor.selection().toPlainText()
        for position, blank in self._gaps.items():
            if cursor.selectionStart() <= position < cursor.selectionEnd():
                text = text.replace("\N{OBJECT REPLACEMENT CHARACTER}", self._values.get(blank, "…"), 1)
        copied.setText(text)
        return copied

    def _needed(self, blank: Blank) -> float:
        texts = self._values.get(blank, ""), QUANTITIES[blank.name].widest * self._running, "0"
        return round(max(map(self._width_of, texts))) + 2 * theme().px(3)

    def _lay_out(self) -> None:
        bare, other = (each._replace(asked="") for each in (self._passage, self._other))
        self.lines = max(self.lines, self._lines_of(bare), self._lines_of(other))
        self.setFixedHeight(min(self.lines, _MOST_LINES) * self._line_height)
        has_room = self._lines_of(self._passage) <= self.lines
        self._gaps = self._write(self.document(), self._passage if has_room else bare)

    def _lines_of(self, passage: Passage) -> int:
        document = QTextDocument()
        document.setTextWidth(self.width())
        self._write(document, passage)
        return round(document.size().height() / self._line_height)

    def _write(self, document: QTextDocument, passage: Passage) -> dict[int, Blank]:
        """Returns where the gaps are. Each is a transparent image."""
        style, gaps = theme(), {}
        document.clear()
        document.setDocumentMargin(0)
        clear = QImage(1, 1, QImage.Format.Format_ARGB32)
        clear.fill(0)
        document.addResource(QTextDocument.ResourceType.ImageResource, "gap", clear)
        cursor, paragraph = QTextCursor(document), QTextBlockFormat()
        paragraph.setLineHeight(self._line_height, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        cursor.setBlockFormat(paragraph)
        parts = (passage.asked, style.muted), (passage.text, style.text), (passage.prompt, style.accent)
        for index, (text, colour) in enumerate(parts):
            look = QTextCharFormat()
            look.setFont(style.font(BODY + 1, bold=index == 2))
            look.setForeground(QColor(style.muted if self._faded else colour))
            if text.strip() and not document.isEmpty():
                cursor.insertBlock()
            for piece in pieces(text.strip()):
                if isinstance(piece, str):
                    cursor.insertText(piece, look)
                    continue
                self._widths[piece] = max(self._widths.get(piece, 0), self._needed(piece))
                gaps[cursor.position()], gap = piece, QTextImageFormat()
                gap.setName("gap")
                gap.setWidth(self._widths[piece])
                gap.setHeight(1)
                cursor.insertImage(gap)
        return gaps
