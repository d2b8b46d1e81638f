"""Each term's weight as a signed bar."""

from dataclasses import dataclass
from math import floor, log10

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor

from logitlab.arrays import Floats, Ints
from logitlab.training.inside.picking import largest_terms
from logitlab.ui.canvas.axes import ticks
from logitlab.ui.figures.figure import Figure
from logitlab.ui.figures.ink import LEFT, RIGHT, Ink, faded, text_width
from logitlab.ui.theme import BODY, theme
from logitlab.wording import counted, number, steady

_LEAST_ROW, _MOST_ROW, _HEAD, _AXIS, _SKYLINE = 21, 96, 24, 38, 104


@dataclass(frozen=True, eq=False)
class Bars:
    """The intercept comes first in each."""

    names: list[str]
    weights: Floats
    target: Floats | None  # the best fit's, during a descent
    sizes: Floats  # how far each bar is expected to reach, so that the scale holds still while they move
    sides: tuple[tuple[int | None, str], tuple[int | None, str]]  # whom negative and positive weights favour
    raw: bool  # in the data's units, and not standardized

    @property
    def zeros(self) -> str:
        count, total = np.count_nonzero(self.weights[1:] == 0), len(self.weights) - 1
        return f"{count:,} of {total:,} exactly 0" if count else ""


def _round_above(sizes: Floats) -> float:
    largest = max(float(sizes.max()), 1e-300) if sizes.any() else 1.0
    power = 10.0 ** floor(log10(largest))
    return next((step * power for step in (1, 2, 3, 4, 6, 8) if step * power >= largest), 10 * power)


class WeightBars(Figure):
    def __init__(self) -> None:
        tip = "Each term’s weight; during a descent, a dark tick marks where the best fit has it."
        super().__init__("weight-bars", "The weights as bars", tip)
        self.bars: Bars | None = None

    def show_bars(self, bars: Bars) -> None:
        self.bars = bars
        self.update()

    def named_terms(self) -> Ints:
        """All that fit, or else the largest, below a small picture of them all."""
        assert self.bars is not None
        px, count = theme().px, len(self.bars.names)
        room = self.height() - px(_HEAD + _AXIS)
        most = count if count * px(_LEAST_ROW) <= room else max((room - px(_SKYLINE)) // px(_LEAST_ROW), 2)
        return largest_terms(self.bars.sizes, most)

    def draw(self, ink: Ink) -> None:
        if (bars := self.bars) is None:
            return
        px, terms = ink.style.px, self.named_terms().tolist()
        top = px(_HEAD)
        if len(terms) < len(bars.names):
            self._draw_skyline(ink, bars, len(terms) - 1)
            top += px(_SKYLINE)
        height = min((self.height() - top - px(_AXIS)) / len(terms), px(_MOST_ROW))
        size = BODY + 3 if height > px(34) else BODY
        left = min(max(text_width(bars.names[term], size) for term in terms), 0.36 * self.width()) + px(10)
        right = text_width("exactly 0", size) + px(10)
        plot = QRectF(left, top, self.width() - left - right, height * len(terms))
        self._draw_frame(ink, bars, plot)
        rows = [QRectF(0, top + index * height, self.width(), height) for index in range(len(terms))]
        ink.use(ink.style.text, size)
        for term, line in zip(terms, rows, strict=True):
            ink.write(line.adjusted(0, 0, left - self.width() - px(8), 0), bars.names[term], RIGHT)
            weight = bars.weights[term]
            ink.figures(line, steady(weight) if weight else "exactly 0", RIGHT)
        middle, scale, half = (
            plot.center().x(),
            plot.width() / 2 / _round_above(bars.sizes),
            min(0.32 * height, px(22)),
        )
        marks = []
        for term, line in zip(terms, rows, strict=True):
            weight, y = bars.weights[term], line.center().y()
            if weight:  # however small, it has a sliver, which an exact zero has not
                length = max(abs(weight) * scale, 1.5)
                bar = QRectF(middle - length * (weight < 0), y - half, length, 2 * half)
                ink.painter.fillRect(bar, QColor(self._colour(bars, weight > 0)))
            else:
                ink.dot(QPointF(middle, y), px(4), ink.style.card, ink.style.text)
            if bars.target is not None:
                x = middle + bars.target[term] * scale
                marks.append(QLineF(x, y - half - 1, x, y + half + 1))
        ink.lines(marks, ink.style.text, 2)

    def _colour(self, bars: Bars, positive: bool) -> str:
        label = bars.sides[bool(positive)][0]
        return theme().faint if label is None else theme().classes[label]

    def _draw_frame(self, ink: Ink, bars: Bars, plot: QRectF) -> None:
        px, reach, middle = ink.style.px, _round_above(bars.sizes), plot.center().x()
        most = int(plot.width() / px(40 if 0.1 <= reach <= 100 else 70))
        marks = [(0.5 + value / reach / 2, text) for value, text in ticks(-reach, reach, most)]
        xs = [plot.left() + share * plot.width() for share, _ in marks]
        ink.lines([QLineF(x, plot.top(), x, plot.bottom()) for x in xs], ink.style.border)
        ink.lines([QLineF(middle, plot.top(), middle, plot.bottom())], ink.style.muted)
        ink.axis_below(plot, marks, "weight, in the data’s units" if bars.raw else "standardized weight")
        ink.use(ink.style.muted)
        top, room = plot.top() - px(_HEAD), min(middle, self.width() - middle) - px(8)
        ink.write(QRectF(middle - px(8) - room, top, room, px(_HEAD)), f"← {bars.sides[0][1]}", RIGHT)
        ink.write(QRectF(middle + px(8), top, room, px(_HEAD)), f"{bars.sides[1][1]} →", LEFT)

    def _draw_skyline(self, ink: Ink, bars: Bars, named: int) -> None:
        px, weights = ink.style.px, bars.weights[1:]
        head = QRectF(0, 0, self.width(), px(18))
        plot = QRectF(px(34), px(24), self.width() - px(36), px(_SKYLINE - 46))
        reach = _round_above(bars.sizes[1:])
        ink.use(ink.style.text, bold=True)
        ink.write(head, bars.zeros, RIGHT)
        ink.use(ink.style.muted)
        ink.write(head, f"All {counted(len(weights), 'term')}, by degree", LEFT)
        ink.write(head.translated(0, px(_SKYLINE - 16)), f"The {named} largest", LEFT)
        for y, text in ((plot.top(), number(reach, 2)), (plot.center().y(), "0")):
            ink.figures(QRectF(0, y - px(8), px(30), px(16)), text, RIGHT if len(text) < 5 else LEFT)
        ink.painter.fillRect(plot, faded(ink.style.faint, 0.12))
        # Where there are more terms than pixels, a column shows the extremes of its terms.
        starts = np.unique(np.arange(int(plot.width() / 2)) * len(weights) // int(plot.width() / 2))
        pitch, middle = plot.width() / len(starts), plot.center().y()
        xs = plot.left() + (np.arange(len(starts)) + 0.5) * pitch
        ink.lines([QLineF(plot.left(), middle, plot.right(), middle)], ink.style.outline)
        for sign in (1, -1):
            tallest = np.maximum.reduceat(sign * weights, starts)
            ends = middle - sign * (tallest / reach * plot.height() / 2).clip(1, plot.height() / 2)
            drawn = np.column_stack([xs, ends])[tallest > 0].tolist()
            colour, width = QColor(self._colour(bars, sign > 0)), max(int(0.7 * pitch), 2)
            for x, end in drawn:
                ink.painter.fillRect(QRectF(x - width / 2, middle, width, end - middle), colour)
