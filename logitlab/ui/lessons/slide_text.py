"""A page of a lesson, set as on a slide. It needs no widget, so any painter can paint it: a PDF's too.

Formulas and live numbers are gaps in the lines, so a number can change without moving a word.
"""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from logitlab.lessons.lesson import Step
from logitlab.lessons.text import Blank, Bold, Maths, agreeing
from logitlab.line_breaks import unbroken
from logitlab.ui.lessons.passages import asking, lettered, telling
from logitlab.ui.lessons.rich_text import PAD, Formulas, Wide, pieces_to_set, wide_font, widened
from logitlab.ui.plot.layers import saved
from logitlab.ui.theme import LIGHT, Theme, text_width
from logitlab.ui.typeset import Formula
from logitlab.ui.wrapping import text_on
from logitlab.wording import columns

LONGEST_LINE = 70  # characters, of which a Chinese or Korean one counts twice
# In sizes of the type.
_TITLE, _FORMULA = 1.2, 1.16  # a formula's letters are smaller than the text's, at one size
_ABOVE, _BELOW, _CLEAR = 0.97, 0.31, 0.1  # of a line from its baseline, and around a tall formula
_BETWEEN, _NUMBER_PAD, _OPTION_PAD = 0.3, 0.15, (0.4, 0.12)


class Words(NamedTuple):
    title: str  # plain. The others may hold markup
    text: str
    prompt: str = ""
    options: tuple[str, ...] = ()
    asked: str = ""  # what the text answers

    @classmethod
    def of(cls, step: Step, answered: bool) -> "Words":
        if answered:
            return cls(step.title, telling(step), asked=step.prompt)
        return cls(step.title, step.text, asking(step), tuple(lettered(step)))


def number_width(text: str, size: int) -> float:
    return text_width(text, size, True, True) + 2 * _NUMBER_PAD * size


def _font(size: int, bold: bool, even_digits: bool = False) -> QFont:
    font = LIGHT.font(size, bold=bold, even_digits=even_digits)
    font.setFeature(QFont.Tag("calt"), 0)  # its signs would be lost when a PDF is copied or searched
    return font


class _Gap(NamedTuple):
    at: int  # in the paragraph's text
    width: float
    holds: Blank | Formula
    characters: int  # that it counts for


class _Paragraph:
    def __init__(self, size: int, colour: str, bold: bool = False) -> None:
        self.size, self.colour, self._is_bold = size, colour, bold
        self.corner, self.width, self.height = QPointF(), 0.0, 0.0
        self.line_lengths: list[int] = []
        self.gaps: list[tuple[_Gap, QPointF]] = []  # each with its start on the baseline
        self._text, self._layout = "", QTextLayout()
        self._looks: list[QTextLayout.FormatRange] = []
        self._gaps: list[_Gap] = []

    def write(self, text: str, bold: bool = False, gap: float | None = None) -> None:
        look, font = QTextLayout.FormatRange(), _font(self.size, bold or self._is_bold)
        if isinstance(text, Wide):
            font = wide_font(font)
        if gap is not None:
            spacing = gap - QFontMetricsF(font).horizontalAdvance(PAD)
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
        look.start, look.length, look.format = _units(self._text), _units(text), QTextCharFormat()
        look.format.setFont(font)
        self._looks.append(look)
        self._text += text.replace("\n", "\N{LINE SEPARATOR}")

    def write_markup(self, text: str, width: float, formulas: Formulas, numbers: Mapping[Blank, str]) -> None:
        bold = False
        for piece in pieces_to_set(agreeing(text.strip(), numbers)):
            if isinstance(piece, Bold):
                bold = piece.begins
            elif isinstance(piece, Blank):
                sample = numbers.get(piece, "…")
                self._leave_gap(min(number_width(sample, self.size), width), piece, len(sample))
            elif isinstance(piece, Maths) and (formula := formulas.get(piece.latex)):
                room = min(formula.width * self.size * _FORMULA, width - self.size)
                self._leave_gap(room, formula, ceil(formula.width * 1.5))
            else:
                self.write(piece if isinstance(piece, str) else str(piece), bold)

    def break_lines(self, width: float, longest: int | None) -> None:
        layout, option = self._layout, QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        layout.setText(self._text)
        layout.setFont(_font(self.size, self._is_bold))
        layout.setFormats(self._looks)
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            while longest and self._length_of(line) > longest and line.width() > 2 * self.size:
                line.setLineWidth(line.width() - self.size)
            self._place(line)
        layout.endLayout()

    def paint(self, painter: QPainter, style: Theme, values: Mapping[Blank, str]) -> None:
        painter.setPen(style.colour(self.colour))
        self._layout.draw(painter, self.corner)
        for gap, start in self.gaps:
            if isinstance(gap.holds, Formula):
                gap.holds.paint(painter, self.corner + start, _size_in(gap), style.colour(self.colour))
            else:
                self._paint_number(painter, style, self.corner + start, gap.width, values.get(gap.holds, "…"))

    def _leave_gap(self, width: float, holds: Blank | Formula, characters: int) -> None:
        self._gaps.append(_Gap(_units(self._text), width, holds, characters))
        self.write(PAD, gap=width)

    def _gaps_in(self, line: QTextLine) -> list[_Gap]:
        return [gap for gap in self._gaps if 0 <= gap.at - line.textStart() < line.textLength()]

    def _length_of(self, line: QTextLine) -> int:
        return columns(text_on(line, self._text)) + sum(gap.characters - 1 for gap in self._gaps_in(line))

    def _place(self, line: QTextLine) -> None:
        """Only a line with a tall formula is taller."""
        above, below, clear = _ABOVE * self.size, _BELOW * self.size, _CLEAR * self.size
        for gap in self._gaps_in(line):
            if isinstance(gap.holds, Formula):
                above = max(above, gap.holds.ascent * _size_in(gap) + clear)
                below = max(below, gap.holds.descent * _size_in(gap) + clear)
        baseline = round(self.height + above)
        line.setPosition(QPointF(0, baseline - line.ascent()))
        for gap in self._gaps_in(line):
            ends = (cast(tuple[float, int], line.cursorToX(gap.at + side))[0] for side in (0, 1))
            self.gaps.append((gap, QPointF(min(ends), baseline)))
        self.width, self.height = max(self.width, line.naturalTextWidth()), baseline + below
        self.line_lengths.append(self._length_of(line))

    def _paint_number(self, painter: QPainter, style: Theme, start: QPointF, room: float, text: str) -> None:
        """One that is too long for its gap is narrowed."""
        size = self.size
        with saved(painter):
            painter.translate(start + QPointF(room / 2, 0))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.colour("accent_soft"))
            painter.drawRoundedRect(QRectF(-room / 2, -0.93 * size, room, 1.14 * size), size / 6, size / 6)
            painter.scale(min(room / number_width(text, size), 1), 1)
            # Even digits cannot be searched or copied in a PDF.
            is_even = painter.paintEngine().type() != QPaintEngine.Type.Pdf
            painter.setFont(_font(size, True, is_even))
            painter.setPen(style.colour("text"))
            painter.drawText(QPointF(-text_width(text, size, True, is_even) / 2, 0), text)


def _units(text: str) -> int:
    """Its length as Qt counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _size_in(gap: _Gap) -> float:
    """Of a formula's type."""
    return gap.width / (cast(Formula, gap.holds).width or 1)


class SlideText:
    """Laid out from (0, 0), in type of `size` pixels. Each gap for a number is as wide as its text in
    `numbers`. The title leaves `title_indent` free at its right.
    """

    def __init__(
        self,
        words: Words,
        width: float,
        size: int,
        formulas: Formulas,
        numbers: Mapping[Blank, str],
        *,
        title_indent: float = 0,
        longest_line: int | None = LONGEST_LINE,
    ) -> None:
        self.words, self.size, self.height = words, size, 0.0
        self.option_boxes: list[QRectF] = []
        self._paragraphs: list[_Paragraph] = []
        self._numbers = numbers

        def set_in(room: float, text: str, colour: str, bold: bool = False) -> _Paragraph:
            paragraph = _Paragraph(size, colour, bold)
            paragraph.write_markup(text, room, formulas, numbers)
            paragraph.break_lines(room, longest_line)
            return paragraph

        if words.title:
            title = _Paragraph(round(size * _TITLE), "text", bold=True)
            for part in widened(unbroken(words.title), words.title):
                title.write(part)
            title.break_lines(width - title_indent, longest_line)
            self._stack(title)
        for text, colour in ((words.asked, "muted"), (words.text, "text"), (words.prompt, "accent")):
            if text.strip():
                room = width - title_indent * (not words.title)
                self._stack(set_in(room, text, colour, bold=colour == "accent"))
        room = width - 2 * _OPTION_PAD[0] * size - 2
        self._flow([set_in(room, each, "text") for each in words.options], width)

    @property
    def line_lengths(self) -> list[int]:
        """In characters."""
        return [length for paragraph in self._paragraphs for length in paragraph.line_lengths]

    @property
    def width(self) -> float:
        return max((each.corner.x() + each.width for each in self._paragraphs), default=0)

    def paint(
        self,
        painter: QPainter,
        style: Theme,
        values: Mapping[Blank, str] | None = None,
        chosen: object = None,
    ) -> None:
        """Without `values`, the numbers are those that it was laid out for. Options count from 1."""
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, box in enumerate(self.option_boxes, 1):
                painter.setPen(style.colour("accent" if place == chosen else "outline"))
                painter.setBrush(style.colour("accent_soft" if place == chosen else "hover"))
                painter.drawRoundedRect(box, self.size / 4, self.size / 4)
            for paragraph in self._paragraphs:
                paragraph.paint(painter, style, self._numbers if values is None else values)

    def _stack(self, paragraph: _Paragraph) -> None:
        paragraph.corner = QPointF(0, round(self.height + _BETWEEN * self.size * bool(self.height)))
        self.height = paragraph.corner.y() + paragraph.height
        self._paragraphs.append(paragraph)

    def _flow(self, options: list[_Paragraph], width: float) -> None:
        """Side by side, in as many equal columns as fit."""
        across, up, between = (share * self.size for share in (*_OPTION_PAD, _BETWEEN))
        box_width = max((each.width for each in options), default=0) + 2 * across
        columns = max(int((width + between) // (box_width + between)), 1)
        for first in range(0, len(options), columns):
            row, top = options[first : first + columns], round(self.height + between)
            height = max(each.height for each in row) + 2 * up
            for column, option in enumerate(row):
                box = QRectF(column * (box_width + between) + 1, top, box_width, height)
                option.corner = QPointF(round(box.left() + across), round(top + up))
                self.option_boxes.append(box)
            self.height = top + height + 1
        self._paragraphs += options
