"""A lesson's text in a Qt document. Nothing is read as HTML: a formula is a gap that is painted over."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import cast

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextCursor, QTextDocument

from logitlab.cancel import checkpoint
from logitlab.errors import InputError
from logitlab.lessons.text import Blank, Bold, Maths, pieces
from logitlab.line_breaks import BREAK, JOINER, may_break, unbroken, without_marks
from logitlab.messages import language
from logitlab.ui.theme import FONT_FAMILY, fallback_families
from logitlab.ui.typeset import Formula, typeset
from logitlab.wording import script_of

Formulas = Mapping[str, Formula]  # by their LaTeX

PAD = "\N{NO-BREAK SPACE}"
_GAP = "\N{OBJECT REPLACEMENT CHARACTER}"
_SHARED = re.compile("([“”]|……|——)")
_LATEX = QTextCharFormat.Property.UserProperty
_SIZE = _LATEX + 1
_OVERHANG, _TALLEST = 0.15, 6  # in ems, by which a formula may reach into the next line; and in lines
_LARGER = 1.16  # the formulas' letters are smaller than the text's, at one size


def formulas_in(texts: Iterable[str]) -> Formulas:
    """For a worker. One that cannot be set is left out, and then shows as it was typed."""
    formulas = {}
    for piece in (piece for text in texts for piece in pieces(text) if isinstance(piece, Maths)):
        checkpoint()
        with suppress(InputError):
            formulas[piece.latex] = typeset(piece.latex, inline=True)
    return formulas


class Wide(str):
    """Punctuation that Chinese shares with English, but writes a whole character wide."""


def widened(words: str, whole: str) -> list[str]:
    """In parts, if the whole text is in Chinese."""
    if script_of(whole) != "zh" or not (language() == "zh" or "。" in whole):
        return [words]
    return [Wide(part) if at % 2 else part for at, part in enumerate(_SHARED.split(words))]


def wide_font(font: QFont) -> QFont:
    wide = QFont(font)
    wide.setFamilies([*fallback_families("zh"), FONT_FAMILY])
    return wide


def pieces_to_set(text: str) -> list[str | Blank | Maths | Bold]:
    """With marks where a line may or may not end. A gap clings to its neighbours, which Chinese must undo."""
    found, last, words_at = pieces(text), " ", 0
    for at, piece in enumerate(found):
        if isinstance(piece, str):
            found[at] = BREAK * (last == _GAP and may_break(_GAP, piece[0])) + unbroken(piece)
            if last != _GAP and JOINER in unbroken(last + piece[0]):  # a word that is bold in part
                found[words_at] = f"{found[words_at]}{JOINER}"
            last, words_at = piece[-1], at
        elif not isinstance(piece, Bold):
            if may_break(last, _GAP):
                found[words_at] = f"{found[words_at]}{BREAK}"
            last = _GAP
    return [part for piece in found for part in (widened(piece, text) if isinstance(piece, str) else [piece])]


def look_of(font: QFont, colour: str | QColor) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFont(font)
    look.setForeground(QColor(colour))
    return look


def write_text(
    cursor: QTextCursor,
    text: str,
    look: QTextCharFormat,
    formulas: Formulas,
    write_blank: Callable[[Blank], object],
) -> None:
    usual, look = look.fontWeight(), QTextCharFormat(look)
    for piece in pieces_to_set(text):
        if isinstance(piece, Bold):
            look.setFontWeight(QFont.Weight.DemiBold if piece.begins else usual)
        elif isinstance(piece, Blank):
            write_blank(piece)
        elif isinstance(piece, Maths) and piece.latex in formulas:
            gap, font, formula = QTextCharFormat(look), look.font(), formulas[piece.latex]
            size, metrics = font.pixelSize() * _LARGER, QFontMetricsF(font)
            width = formula.width * size + 1
            # A gap in larger type makes its line taller.
            taller = max(
                1,
                formula.ascent * size / metrics.ascent(),
                (formula.descent - _OVERHANG) * size / metrics.descent(),
            )
            font.setPixelSize(round(font.pixelSize() * min(taller, _TALLEST)))
            gap.setFont(font)
            gap.setProperty(_SIZE, size)
            gap.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
            gap.setFontLetterSpacing(width - QFontMetricsF(font).horizontalAdvance(PAD))
            gap.setProperty(_LATEX, piece.latex)
            cursor.insertText(PAD, gap)
        elif isinstance(piece, Wide):
            cursor.insertText(piece, look_of(wide_font(look.font()), look.foreground().color()))
        else:
            cursor.insertText(str(piece), look)


def paint_formulas(painter: QPainter, document: QTextDocument, formulas: Formulas) -> None:
    """Into the gaps that `write_text` left, in the document's own pixels."""
    cursor = QTextCursor(document)
    while formulas and not (cursor := document.find(" ", cursor)).isNull():  # which finds the gaps too
        look, block = cursor.charFormat(), cursor.block()
        if formula := formulas.get(look.stringProperty(_LATEX)):
            place = cursor.selectionStart() - block.position()
            line = block.layout().lineForTextPosition(place)
            across, _ = cast(tuple[float, int], line.cursorToX(place))
            start = block.layout().position() + QPointF(across, line.y() + line.ascent())
            formula.paint(painter, start, look.doubleProperty(_SIZE), look.foreground().color())


def selected_text(selection: QTextCursor) -> str:
    """With each formula as its LaTeX, and without the room around live numbers."""
    cursor, parts = QTextCursor(selection), []
    for position in range(selection.selectionStart(), selection.selectionEnd()):
        cursor.setPosition(position)
        cursor.setPosition(position + 1, QTextCursor.MoveMode.KeepAnchor)
        look = cursor.charFormat()
        if cursor.selectedText() == PAD:
            latex = look.stringProperty(_LATEX)
            parts.append(
                str(Maths(latex)) if latex else "" if look.hasProperty(look.Property.BackgroundBrush) else " "
            )
    first, *rest = without_marks(selection.selectedText()).replace("\N{PARAGRAPH SEPARATOR}", "\n").split(PAD)
    return first + "".join(gap + words for gap, words in zip(parts, rest, strict=True))
