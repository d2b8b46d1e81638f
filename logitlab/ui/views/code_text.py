"""Read-only Python in colour, which marks the lines that have just changed."""

import keyword
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import cycle

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QSyntaxHighlighter, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from logitlab.messages import language, tr
from logitlab.ui.theme import SMALL, Colour, Theme, fallback_families, theme
from logitlab.ui.widgets import describe

_MOST_MARKED = 12  # lines. Marking most of a script would point at nothing
_FAMILIES = ("Consolas", "Cascadia Mono")  # untranslated. Windows' own choice is the thin Courier New
_TOKENS = re.compile(
    r"""(?P<string>"{3}(?:.*"{3})?|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?P<comment>[#…].*)"""
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)|(?P<number>\b\d[\d_.]*(?:e[+-]?\d+)?)"
)
_TOKEN_COLOURS: tuple[Colour, ...] = (2, "muted", "accent", 4)  # of its groups


def code_font(style: Theme) -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    system = QFontInfo(font).family()  # an alias such as "monospace" would be skipped
    font.setFamilies([*filter(QFontDatabase.hasFamily, _FAMILIES), system, *fallback_families(language())])
    font.setPixelSize(style.px(SMALL - 1))
    font.setFeature(QFont.Tag("liga"), 0)  # or a PDF would hold the "fi" of `fit` as one letter
    return font


def coloured_pieces(line: str) -> Iterator[tuple[str, Colour]]:
    """`split` gives plain text and then each group of a token, by turns."""
    pieces = zip(_TOKENS.split(line), cycle(("text", *_TOKEN_COLOURS)))
    return ((piece, colour) for piece, colour in pieces if piece)


class _Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        start = 0
        for piece, colour in coloured_pieces(text):
            self.setFormat(start, length := len(piece.encode("utf-16-le")) // 2, theme().colour(colour))
            start += length


class CodeText(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, lineWrapMode=self.LineWrapMode.NoWrap)
        self.setFont(code_font(theme()))
        self.setCornerWidget(QWidget())  # the style would draw a box there
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self._highlighter = _Highlighter(self.document())
        self._lines: list[str] = []
        self._subject: object = None
        describe(self, tr("Python script"), tr("A script that gives the same numbers and the same plot."))

    def show_code(self, code: str, subject: object) -> None:
        """Only lines that differ are replaced, so it scrolls only to follow a change of `subject`."""
        follow, self._subject = subject != self._subject, subject
        old, self._lines = self._lines, code.splitlines(keepends=True)
        if old == self._lines:
            return
        changes = [op for op in SequenceMatcher(None, old, self._lines).get_opcodes() if op[0] != "equal"]
        top, cursor = self.verticalScrollBar().value(), QTextCursor(self.document())
        for _, start, end, new_start, new_end in reversed(changes):
            cursor.setPosition(self._start_of(start))
            cursor.setPosition(self._start_of(end), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText("".join(self._lines[new_start:new_end]))
        changed = [line for *_, start, end in changes for line in range(start, end)] if old else []
        self.setExtraSelections([self._marked(line) for line in changed if len(changed) <= _MOST_MARKED])
        if not old:
            self.moveCursor(QTextCursor.MoveOperation.Start)
        # The summary on the first line and the imports only echo the change that matters.
        body = next((i for i, line in enumerate(self._lines) if line.lstrip().startswith("#")), 0)
        first = next((line for line in changed if line >= body), None)
        visible = self.viewport().height() // self.fontMetrics().lineSpacing()
        if follow and first is not None and not top <= first < top + visible - 3:
            top = first - visible // 3
        self.verticalScrollBar().setValue(top)

    def _start_of(self, line: int) -> int:
        return self.document().findBlockByNumber(line).position()

    def _marked(self, line: int) -> QTextEdit.ExtraSelection:
        mark = QTextEdit.ExtraSelection()
        mark.cursor = QTextCursor(self.document().findBlockByNumber(line))
        mark.format.setBackground(theme().colour("accent_soft"))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        return mark
