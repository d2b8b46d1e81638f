"""A row of large numbers above a chart, which doubles as its legend."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from logitlab.ui.figures.figure import Figure
from logitlab.ui.figures.ink import LEFT, Ink, text_width
from logitlab.ui.panels.analyses.chart import paint_dot
from logitlab.ui.theme import BODY, theme

_SIZE = BODY + 4


class Entry(NamedTuple):
    text: str
    colour: str
    beside: str = ""  # in small type, if there is room
    dot: Literal["filled", "hollow"] | None = "filled"


class Key(Figure):
    def __init__(self) -> None:
        tip = "Mean scores; ± is one deviation over the folds, and a range is a 95% interval."
        super().__init__("scores", "Scores", tip)
        self.entries: dict[str, Entry] = {}
        self.setFixedHeight(theme().px(40))

    def show_entries(self, entries: dict[str, Entry]) -> None:
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleName(", ".join(f"{name} {e.text} {e.beside}" for name, e in entries.items()))
            self.update()

    def draw(self, ink: Ink) -> None:
        px, x = ink.style.px, 4.0
        ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # Shares by the names alone, so that nothing moves when a number does.
        needs = [max(text_width(name) + px(20), px(115 if name == "test" else 70)) for name in self.entries]
        for (name, entry), need in zip(self.entries.items(), needs, strict=True):
            width = need * min(self.width() / sum(needs), 1.6)
            ink.use(entry.colour, _SIZE, bold=True)
            ink.figures(QRectF(x, 0, width, px(22)), entry.text, LEFT)
            taken = text_width(entry.text, _SIZE, True) + px(3)
            ink.use(ink.style.muted)
            if taken + text_width(entry.beside) <= width:
                ink.figures(QRectF(x + taken, px(4), width, px(18)), entry.beside, LEFT)
            indent = px(13) * bool(entry.dot)
            ink.write(QRectF(x + indent, px(22), width - indent, px(16)), name, LEFT)
            if entry.dot:
                paint_dot(ink.painter, QPointF(x + px(4), px(30)), entry.colour, hollow=entry.dot == "hollow")
            x += width
