"""A step's text. Each live number is padded to a fixed width, so that the words stay put as it runs."""

from collections.abc import Mapping
from functools import partial
from math import ceil
from typing import NamedTuple, cast

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit

from logitlab.lessons.quantities import QUANTITIES
from logitlab.lessons.text import Blank, agreeing, filled
from logitlab.messages import language, tr
from logitlab.ui.lessons.rich_text import (
    PAD,
    Formulas,
    formulas_in,
    look_of,
    paint_formulas,
    selected_text,
    write_text,
)
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.theme import BODY, fallback_families, theme

USUAL_LINES, _MOST_LINES = 3, 6  # a longer text scrolls, so that the canvas keeps its room
_MOST_SQUEEZE = 1.4  # a running number that is long for a moment is narrowed, and does not push the words


class Passage(NamedTuple):
    text: str
    prompt: str = ""  # on a line of its own, in bold
    asked: str = ""  # what the text answers: above it, if there is a line to spare
    options: str = ""  # of a choice, under the prompt


class StepText(QTextEdit):
    """It never shrinks within a step, and never takes the keyboard."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self._passage = self._other = self._shown = Passage("")
        self._values: Mapping[Blank, str] = {}
        self._formulas: Formulas = {}
        self._typesetter = Lane(self)
        self._widths: dict[Blank, float] = {}
        self._running = self._faded = False
        self.lines, self._line_height, self._laid_out_width = USUAL_LINES, theme().px(20), 0
        if fallback_families(language()):  # their lines are taller than Inter's
            sample = QFontMetricsF(theme().font(BODY + 1, bold=True)).size(0, "A字가")
            self._line_height = max(self._line_height, ceil(sample.height()))
        self.setAccessibleName(tr("The lesson’s text"))
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0; }")
        self.setHtml(
            f'<p style="line-height: {self._line_height}px; -qt-line-height-type: minimum; margin: 0">'
        )
        self.document().setDocumentMargin(0)
        self.copyAvailable.connect(self._on_selected)

    def _on_selected(self, is_selected: bool) -> None:
        self.window().installEventFilter(self) if is_selected else self.window().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While words are selected, the key for copying takes them, and not the picture."""
        is_key = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
        if is_key and cast(QKeyEvent, event).matches(QKeySequence.StandardKey.Copy):
            self.copy()
            event.accept()
            return True
        return super().eventFilter(watched, event)

    def createMimeDataFromSelection(self) -> QMimeData:
        content = QMimeData()
        content.setText(selected_text(self.textCursor()))
        return content

    def text(self) -> str:
        return filled(f"{self._passage.text} {self._passage.prompt}".strip(), self._values)

    def show_passage(self, passage: Passage, other: Passage, running: bool) -> None:
        """There is room for the step's `other` passage too. `running` leaves room for a descent's numbers."""
        self._passage, self._other, self._running = passage, other, running
        self._widths, self.lines = {}, USUAL_LINES
        self._lay_out()
        if "$" in "".join(texts := (*passage, *other)):
            self._typesetter.request(partial(formulas_in, texts), self._on_formulas, Pace.BEFORE_PAINTING)

    def _on_formulas(self, formulas: Formulas) -> None:
        self._formulas, self.lines = formulas, USUAL_LINES
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.translate(0, -self.verticalScrollBar().value())
            paint_formulas(painter, self.document(), self._formulas)

    def show_values(self, values: Mapping[Blank, str], faded: bool) -> None:
        self._values, self._faded, widths = values, faded, dict(self._widths)
        self._write(self._shown)
        if self._widths != widths:
            self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._laid_out_width:
            self._laid_out_width, self.lines = self.width(), USUAL_LINES
            self._lay_out()

    def _lay_out(self) -> None:
        bare, other = (each._replace(asked="") for each in (self._passage, self._other))
        self.lines = max(self.lines, self._write(other), self._write(bare))
        if self._write(self._passage) > self.lines:
            self._write(bare)
        self.setFixedHeight(min(self.lines, _MOST_LINES) * self._line_height)

    def _write(self, passage: Passage) -> int:
        """Returns how many lines it takes."""
        self._shown, style, cursor = passage, theme(), QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        parts = (
            (passage.asked, style.muted),
            (passage.text, style.text),
            (passage.prompt, style.accent),
            (passage.options, style.text),
        )
        for index, (text, colour) in enumerate(parts):
            look = look_of(style.font(BODY + 1, bold=index == 2), style.muted if self._faded else colour)
            if text.strip() and not cursor.atStart():
                cursor.insertBlock()
            write_text(
                cursor,
                agreeing(text.strip(), self._values),
                look,
                self._formulas,
                partial(self._write_number, cursor),
            )
        cursor.endEditBlock()
        return ceil(self.document().size().height() / self._line_height - 0.1)

    def _write_number(self, cursor: QTextCursor, blank: Blank) -> None:
        text, font = self._values.get(blank, "…"), theme().font(BODY + 1, bold=True, even_digits=True)
        font = look_of(font, theme().text).font()  # as it is drawn: Qt 6.9 drops the even digits here
        width_of, room = QFontMetricsF(font).horizontalAdvance, self._widths.get(blank, 0)
        samples = text, QUANTITIES[blank.name].widest * self._running, "0"
        needed = max(map(width_of, samples)) + theme().px(6)
        if needed > room * (_MOST_SQUEEZE if self._running else 1):
            room = self._widths[blank] = needed
        elif needed > room:
            font.setStretch(int(100 * room / needed))
        spare = room - QFontMetricsF(font).horizontalAdvance(PAD + text + PAD)
        for piece, spacing in ((PAD, spare // 2), (text, 0), (PAD, spare - spare // 2)):
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
            look = look_of(font, theme().text)
            look.setBackground(QColor(theme().accent_soft))
            cursor.insertText(piece, look)
