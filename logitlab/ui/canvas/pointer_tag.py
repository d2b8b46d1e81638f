"""The small label that says what the model thinks of the point, or else the place, under the pointer."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from logitlab.arrays import Floats
from logitlab.built_in_names import shown
from logitlab.explain.equation import class_phrase
from logitlab.explain.picture import Picture
from logitlab.messages import tr, tr_count
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.layers import Layer
from logitlab.ui.plot.marks import Marker
from logitlab.ui.table.cells import Cell, number_cell, paint_cell
from logitlab.ui.theme import BODY, text_width
from logitlab.wording import percent, start_of

_MOST_CLASSES, _MOST_VALUES, _LONGEST_NAME, _LINE = 3, 5, 150, 19
_LONGEST_VALUE = 24  # letters

Line = tuple[Cell, str]  # a name and its number


def verdicts(picture: Picture, place: Floats) -> list[tuple[int, str]]:
    """The likeliest classes at a place, each with its probability or its votes, if the model has any."""
    model, places = picture.frame.model, place[None]
    if (probabilities := model.probabilities(places)) is not None:
        texts, ranks = list(map(percent, probabilities[0])), probabilities[0]
    elif (votes := model.votes(places)) is not None:
        texts = [tr_count("{count} vote", "{count} votes", count) for count in votes[0].tolist()]
        ranks = model.ranking(places)[0]
    else:
        return [(int(model.predict(places)[0]), "")]
    present = [k for k in np.argsort(-ranks, kind="stable").tolist() if picture.run.data.counts[k]]
    return [(k, texts[k]) for k in present[:_MOST_CLASSES]]


@dataclass(frozen=True, eq=False)
class PointerTag(Layer):
    picture: Picture
    position: tuple[float, float]
    row: int | None = None
    line: int | None = None  # of the file that the point came from

    def own_lines(self) -> list[Line]:
        """The point's class and values. Of many features, those that the canvas shows most."""
        if self.row is None:
            return []
        data, cut = self.picture.run.data, self.picture.viewport.cut
        name = class_phrase(data, data.labels[self.row])
        title = tr("Point {number:,}: {name}", number=self.row + 1, name=name)
        if self.line is not None:
            title = tr("Row {row}: {name}", row=self.line, name=name)
        sways = np.bincount(data.predictors.owners, np.hypot(*cut.readers * cut.spreads))
        chief = np.argsort(-sways, kind="stable")[:_MOST_VALUES]
        lines = [(Cell(title, bold=True), "")]
        for at in sorted(chief.tolist()):
            predictor = data.predictors[at]
            lines.append(
                (
                    Cell(shown(predictor.name), colour="muted"),
                    start_of(shown(predictor.text(data.values[self.row, at])), _LONGEST_VALUE),
                )
            )
        if more := len(data.predictors) - len(chief):
            lines.append((Cell(tr("and {count} more", count=more), colour="muted"), ""))
        positions = self.picture.viewport.positions(data)
        here = data.counts_among(np.flatnonzero((positions == positions[self.row]).all(axis=1))).tolist()
        if sum(here) > 1:
            lines += [
                (Cell(tr("{name} here", name=class_phrase(data, k)), colour="muted"), f"{count:,}")
                for k, count in enumerate(here)
                if count
            ]
        return lines

    def verdict_lines(self) -> list[Line]:
        data, viewport = self.picture.run.data, self.picture.viewport
        place = viewport.places(np.array([self.position]))[0] if self.row is None else data.points[self.row]
        return [
            (
                Cell(class_phrase(data, k), colour="muted" if index else "text", mark=Marker(k, 11)),
                text,
            )
            for index, (k, text) in enumerate(verdicts(self.picture, place))
        ]

    def paint(self, painter: QPainter, area: Area) -> None:
        style, rect, own, lines = area.style, area.rect, self.own_lines(), self.verdict_lines()
        px, at = style.px, area.to_point(*self.position)
        if min(rect.width(), rect.height()) < px(250):
            own, lines = own[:1], lines[:1]
        lines = own + lines
        numbers = [text for _, text in lines if text]
        number_width = max(text_width(text, px(BODY), True, True) for text in ["88.8%", *numbers]) + px(11)
        width = px(6) + max(
            min(text_width(name.text, px(BODY), name.bold), px(_LONGEST_NAME))
            + px(29 if name.mark else 11)
            + number_width * bool(text)
            for name, text in lines
        )
        tag = QRectF(0, 0, width, len(lines) * px(_LINE) + px(8) + px(7) * bool(own))
        left = at.x() + 18 if at.x() + 20 + tag.width() < rect.right() else at.x() - 18 - tag.width()
        top = at.y() + 18 if at.y() + 20 + tag.height() < rect.bottom() else at.y() - 18 - tag.height()
        tag.moveTo(round(max(left, rect.left() + 2)) + 0.5, round(max(top, rect.top() + 2)) + 0.5)
        painter.setPen(style.colour("outline"))
        painter.setBrush(style.colour("card"))
        painter.drawRoundedRect(tag, 6, 6)
        line = QRectF(tag.left() + px(3), tag.top() + px(4), tag.width() - px(6), px(_LINE))
        for index, (name, text) in enumerate(lines):
            if own and index == len(own):
                painter.fillRect(
                    QRectF(line.left(), line.top() + px(3), line.width(), 1), style.colour("border")
                )
                line.translate(0, px(7))
            paint_cell(painter, line.adjusted(0, 0, -number_width * bool(text), 0), name, style)
            value = number_cell(text, bold=bool(name.mark), colour=name.colour if name.mark else "text")
            paint_cell(painter, line.adjusted(line.width() - number_width, 0, 0, 0), value, style)
            line.translate(0, px(_LINE))
