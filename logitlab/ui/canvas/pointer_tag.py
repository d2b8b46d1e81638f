"""The small label that says what the model thinks of the place under the pointer."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from logitlab.explain.equation import class_phrase
from logitlab.explain.picture import Picture
from logitlab.messages import tr_count
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.layers import Layer
from logitlab.ui.plot.marks import Marker
from logitlab.ui.table.cells import Cell, number_cell, paint_cell
from logitlab.ui.theme import BODY, text_width
from logitlab.wording import percent

_MOST_CLASSES, _LONGEST_NAME = 3, 130


def verdicts(picture: Picture, position: tuple[float, float]) -> list[tuple[int, str]]:
    """The likeliest classes at a position, each with its probability or its votes, if the model has any."""
    model, place = picture.frame.model, picture.viewport.places(np.array([position]))
    if (probabilities := model.probabilities(place)) is not None:
        texts, ranks = list(map(percent, probabilities[0])), probabilities[0]
    elif (votes := model.votes(place)) is not None:
        texts = [tr_count("{count} vote", "{count} votes", count) for count in votes[0].tolist()]
        ranks = model.ranking(place)[0]
    else:
        return [(int(model.predict(place)[0]), "")]
    present = [k for k in np.argsort(-ranks, kind="stable").tolist() if picture.run.data.counts[k]]
    return [(k, texts[k]) for k in present[:_MOST_CLASSES]]


@dataclass(frozen=True, eq=False)
class PointerTag(Layer):
    picture: Picture
    position: tuple[float, float]

    def paint(self, painter: QPainter, area: Area) -> None:
        style, rect, rows = area.style, area.rect, verdicts(self.picture, self.position)
        px, at = style.px, area.to_point(*self.position)
        rows = rows[:1] if min(rect.width(), rect.height()) < px(250) else rows
        names = [class_phrase(self.picture.run.data.classes[k]) for k, _ in rows]
        name_width = min(max(text_width(name, px(BODY)) for name in names), px(_LONGEST_NAME)) + px(29)
        numbers = [text for _, text in rows if text]
        number_width = max(text_width(text, px(BODY), True, True) for text in ["88.8%", *numbers]) + px(11)
        tag = QRectF(0, 0, name_width + number_width * bool(numbers) + px(6), len(rows) * px(19) + px(8))
        left = at.x() + 18 if at.x() + 20 + tag.width() < rect.right() else at.x() - 18 - tag.width()
        top = at.y() + 18 if at.y() + 20 + tag.height() < rect.bottom() else at.y() - 18 - tag.height()
        tag.moveTo(round(max(left, rect.left() + 2)) + 0.5, round(top) + 0.5)
        painter.setPen(style.colour("outline"))
        painter.setBrush(style.colour("card"))
        painter.drawRoundedRect(tag, 6, 6)
        for index, ((label, text), name) in enumerate(zip(rows, names, strict=True)):
            colour = "muted" if index else "text"
            line = QRectF(tag.left() + px(3), tag.top() + px(4) + index * px(19), name_width, px(19))
            paint_cell(painter, line, Cell(name, colour=colour, mark=Marker(label, 11)), style)
            line = QRectF(line.right(), line.top(), number_width, line.height())
            paint_cell(painter, line, number_cell(text, bold=True, colour=colour), style)
