"""Typeset formulas on a plot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPaintEngine, QPainter, QPainterPath, QTransform

from logitlab.explain.formula_numbers import Section
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.layers import Layer
from logitlab.ui.theme import BODY, SMALL, Colour, shortened, text_width
from logitlab.ui.typeset import Formula, Symbol
from logitlab.ui.wrapping import broken
from logitlab.wording import joined

# Sizes of type in pixels, and whether a sum may break: it does only if it would otherwise be small.
_TRIED = [(size / 2, False) for size in range(48, 29, -1)] + [(size, True) for size in range(18, 7, -1)]
_TITLE, _NUMBERS, _FOOTER, _INDENT = 18, 19, 34, 10  # pixels
_BETWEEN_PIECES, _BETWEEN_LINES, _PADDING = 1.6, 0.22, 0.14  # ems


def _write(
    painter: QPainter, area: Area, rect: QRectF, text: str, size: int, colour: Colour, bold: bool = False
) -> float:
    """On one line, in smaller type if it must be. Returns its width."""
    px = area.style.px
    size = next(
        (each for each in range(size, 10, -1) if text_width(text, px(each), bold) <= rect.width()), 10
    )
    painter.setPen(area.style.colour(colour))
    painter.setFont(area.style.font(size, bold=bold))
    text = shortened(text, rect.width(), px(size), bold)
    if painter.paintEngine().type() == QPaintEngine.Type.SVG:
        # As outlines, like the formulas: in a reader's own font, the parts of a line run into each other.
        outlines, metrics = QPainterPath(), QFontMetricsF(painter.font())
        baseline = rect.center().y() + (metrics.ascent() - metrics.descent()) / 2
        outlines.addText(rect.left(), baseline, painter.font(), text)
        painter.fillPath(outlines, area.style.colour(colour))
    else:
        painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
    return text_width(text, px(size), bold)


@dataclass(frozen=True, eq=False)
class Written(Layer):
    """A formula, centred on a position."""

    at: tuple[float, float]
    formula: Formula
    colour: Colour = "text"
    size: int = 19

    def paint(self, painter: QPainter, area: Area) -> None:
        size, formula = area.style.px(self.size), self.formula
        start = area.to_point(*self.at) + QPointF(-formula.width, formula.ascent - formula.descent) * size / 2
        start.setX(max(start.x(), area.rect.left() + 6))
        formula.paint(painter, start, size, area.style.colour(self.colour))


@dataclass(frozen=True, eq=False)
class Workings(Layer):
    """In the margin above a plot: formulas, each with its numbers beside it."""

    lines: Sequence[tuple[Formula, str]]
    LINE = 29  # pixels

    def paint(self, painter: QPainter, area: Area) -> None:
        px = area.style.px
        for at, (formula, numbers) in enumerate(self.lines):
            line = QRectF(4, at * px(self.LINE), area.rect.right() - 4, px(self.LINE))
            formula.paint(painter, QPointF(4, line.center().y() + px(5)), px(17), area.style.colour("text"))
            line.setLeft(4 + (formula.width + 0.35) * px(17))
            _write(painter, area, line, numbers, BODY + 1, "accent")


class _Set(NamedTuple):
    """One section's formulas in type of some size, from their own top left."""

    starts: list[QPointF]
    width: float
    height: float


def _set(
    latex: Sequence[str], formulas: Sequence[Formula], size: float, room: float, breaks_sums: bool
) -> _Set:
    """Pieces share a line while they fit. One that begins with + carries on the sum before it."""
    lines: list[list[tuple[float, Formula]]] = [[]]
    x = widest = 0.0
    for source, formula in zip(latex, formulas, strict=True):
        carries_on = source.startswith("+")
        x += size * (0.3 if carries_on else _BETWEEN_PIECES) * bool(lines[-1])
        if lines[-1] and x + size * formula.width > room and (breaks_sums or not carries_on):
            x = 2 * size * carries_on
            lines.append([])
        lines[-1].append((x, formula))
        widest = max(widest, x := x + size * formula.width)
    starts, y = [], size * _BETWEEN_LINES
    for line in lines:
        y += size * max(formula.ascent for _, formula in line)
        starts += [QPointF(x, y) for x, _ in line]
        y += size * (max(formula.descent for _, formula in line) + _BETWEEN_LINES)
    return _Set(starts, widest, y)


@dataclass(frozen=True, eq=False)
class Board(Layer):
    """The sections one below another, as large as there is room for. Its footer has a fixed height, so that
    nothing moves under the pointer."""

    sections: Sequence[Section]
    formulas: Sequence[Sequence[Formula]]
    lit: str | None
    units: str
    hint: str  # about the canvas, so an export has only the units

    def symbols(self, area: Area) -> Iterator[Symbol]:
        """With their boxes in pixels."""
        size, _, placed = self._lay_out(area)
        for start, formula in placed:
            to_pixels = QTransform(size, 0, 0, size, start.x(), start.y())
            for name, box in formula.symbols:
                yield Symbol(name, to_pixels.mapRect(box.adjusted(-_PADDING, -_PADDING, _PADDING, _PADDING)))

    def symbol_at(self, area: Area, pixel: QPointF) -> str | None:
        """Of one within another, the inner one."""
        under = [each for each in self.symbols(area) if each.box.contains(pixel)]
        return min(under, key=lambda each: each.box.width()).name if under else None

    def paint(self, painter: QPainter, area: Area) -> None:
        (size, boxes, placed), style, px = self._lay_out(area), area.style, area.style.px
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(style.colour("accent", 0.22))
        for name, box in self.symbols(area):
            if name == self.lit:
                painter.drawRoundedRect(box, 4, 4)
        for start, formula in placed:
            formula.paint(painter, start, size, style.colour("text"))
        for section, box in zip(self.sections, boxes, strict=True):
            line = QRectF(box.left(), box.top(), box.width(), px(_TITLE))
            line.setLeft(line.left() + _write(painter, area, line, section.title, BODY, "text", True) + px(8))
            _write(painter, area, line, section.note, SMALL, "muted")
            line = box.adjusted(px(_INDENT), box.height() - px(_NUMBERS) - 2, 0, -2)
            _write(painter, area, line, section.numbers, BODY + 1, "accent")
            painter.setPen(style.colour("border"))
            painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()))
        footer = area.rect.adjusted(0, area.rect.height() - px(_FOOTER) + 2, 0, 0)
        painter.setPen(style.colour("text" if self.lit else "muted"))
        painter.setFont(style.font(BODY))
        text = self.units if area.is_export else self.hint if self.lit else joined([self.units, self.hint])
        text = broken(text, painter.font(), footer.width())
        painter.drawText(footer, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, text)

    def _lay_out(self, area: Area) -> tuple[float, list[QRectF], list[tuple[QPointF, Formula]]]:
        """The size of the type, each section's box, and where each formula starts."""
        px, rect = area.style.px, area.rect
        room, fixed = rect.width() - px(_INDENT), px(_TITLE) + px(_NUMBERS) + 4
        for pixels, breaks_sums in _TRIED:
            size, pairs = pixels * area.style.text_scale, zip(self.sections, self.formulas, strict=True)
            sets = [_set(section.latex, formulas, size, room, breaks_sums) for section, formulas in pairs]
            spare = rect.height() - px(_FOOTER) - sum(each.height + fixed for each in sets)
            if spare >= 0 and all(each.width <= room for each in sets):
                break
        placed: list[tuple[QPointF, Formula]] = []
        boxes, top, air = [], rect.top(), max(spare, 0) / len(sets)
        for each, formulas in zip(sets, self.formulas, strict=True):
            boxes.append(
                QRectF(rect.left(), top + air / 3, rect.width(), each.height + fixed + air * 2 / 3 - 2)
            )
            corner = boxes[-1].topLeft() + QPointF(px(_INDENT), px(_TITLE) + air / 3)
            placed += zip((corner + start for start in each.starts), formulas, strict=True)
            top += each.height + fixed + air
        return size, boxes, placed
