"""A lesson's text in a Qt document. Nothing is read as HTML: a formula is a gap that is painted over."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import cast

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextCursor, QTextDocument

from logitlab.cancel import checkpoint
from logitlab.errors import InputError
from logitlab.lessons.text import Blank, Bold, Maths, pieces
from logitlab.ui.typeset import Formula, typeset

Formulas = Mapping[str, Formula]  # by their LaTeX

PAD = "\N{NO-BREAK SPACE}"
_LATEX = QTextCharFormat.Property.UserProperty
_LARGER = 1.16  # the formulas' letters are smaller than the text's, at one size


def formulas_in(texts: Iterable[str]) -> Formulas:
    """For a worker. One that cannot be set is left out, and then shows as it was typed."""
    formulas = {}
    for piece in (piece for text in texts for piece in pieces(text) if isinstance(piece, Maths)):
        checkpoint()
        with suppress(InputError):
            formulas[piece.latex] = typeset(piece.latex, inline=True)
    return formulas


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
    for piece in pieces(text):
        if isinstance(piece, Bold):
            look.setFontWeight(QFont.Weight.DemiBold if piece.begins else usual)
        elif isinstance(piece, Blank):
            write_blank(piece)
        elif isinstance(piece, Maths) and piece.latex in formulas:
            gap, font = QTextCharFormat(look), look.font()
            width = formulas[piece.latex].width * font.pixelSize() * _LARGER + 1
            gap.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
            gap.setFontLetterSpacing(width - QFontMetricsF(font).horizontalAdvance(PAD))
            gap.setProperty(_LATEX, piece.latex)
            cursor.insertText(PAD, gap)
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
            formula.paint(painter, start, look.font().pixelSize() * _LARGER, look.foreground().color())
