"""The equation and the large numbers, all from the frame that the canvas shows."""

from functools import lru_cache
from html import escape
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from logitlab.experiment import edits
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import OneVsOne, Softmax
from logitlab.limits import MAX_CLASSES
from logitlab.explain.equation import equation
from logitlab.explain.picture import Picture
from logitlab.explain.uncertainty import interval_in_words
from logitlab.ui.plot.marks import paint_marker
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, HEADING, LARGE, Theme, theme
from logitlab.ui.widgets import button, describe
from logitlab.wording import percent, steady

_TITLE_HEIGHT, _NUMBERS_HEIGHT = 19, 66
_COLUMNS = (0, 0.34, 0.71, 1)
_MOST_TERMS = 14
_AS_ZEROS = str.maketrans("123456789−", "000000000+")
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_TIP = (
    "The share of points that the model gets right, its mean log loss, and its equation in the data’s units. "
    "Beside “test” is the range that the accuracy on new points has at 95% confidence. "
    "One-vs-one’s “duel loss” is the mean over its duels, and cannot be compared with another scheme’s loss."
)


def title_of(picture: Picture) -> str:
    if picture.frame.step is not None:
        return f"At step {picture.frame.step:,}"
    if picture.run.optimum is None:
        return "Nearest neighbours"
    return "Best fit" if picture.run.has_optimum else "No best fit · one of many"


def loss_name(picture: Picture) -> str:
    """One-vs-one's is a mean over its duels, so it must not pass for the other schemes' loss."""
    model = picture.frame.model
    return "duel loss" if isinstance(model, LogisticModel) and isinstance(model.scheme, OneVsOne) else "loss"


def numbers_of(picture: Picture) -> dict[str, str]:
    frame = picture.frame
    numbers = {"train": percent(frame.train_accuracy)}
    numbers["test"] = "" if frame.test_accuracy is None else percent(frame.test_accuracy)
    return numbers if frame.loss is None else {**numbers, loss_name(picture): steady(frame.loss, 3)}


def likely_range(picture: Picture) -> str:
    """Of the accuracy on new points, at 95%: a few test points decide little."""
    if picture.frame.test_accuracy is None:
        return ""
    return interval_in_words(picture.frame.test_accuracy, len(picture.run.split.test))


@lru_cache(maxsize=4096)
def _advance(text: str, size: int, style: Theme) -> float:
    return QFontMetricsF(style.font(size)).horizontalAdvance(text + " ")


def _wrapped(pieces: list[str], width: float, size: int, style: Theme) -> list[str]:
    """Every digit is measured as a 0, so that the breaks stay put while the numbers run."""
    lines, room = [""], width
    for piece in pieces:
        advance = _advance(piece.translate(_AS_ZEROS), size, style)
        if lines[-1] and advance > room:
            lines.append("")
            room = width
        lines[-1] += piece + " "
        room -= advance
    return lines


class Readout(QWidget):
    """Painted by hand: labels would lay the whole window out again on every frame."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("readout")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        describe(self, "The equation, accuracy and loss", _TIP)
        self.hold_out = button(
            "Hold out",
            "Keep a quarter of the points out of training, to test the model on.",
            lambda: session.apply(edits.resplit(share=0.25)),
            role="link",
        )
        self.hold_out.setParent(self)
        session.watch(self, lambda: session.live.picture, lambda _: self.update())
        session.watch(
            self,
            lambda: bool(session.live.picture) and not session.experiment.split.share,
            self.hold_out.setVisible,
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(240), theme().px(_TITLE_HEIGHT + 58 + _NUMBERS_HEIGHT))

    def text(self) -> str:
        """Everything that it shows, as one text."""
        if (picture := self._session.live.picture) is None:
            return ""
        numbers = [f"{name} {value}" for name, value in numbers_of(picture).items() if value]
        return "\n".join(
            [title_of(picture), *(line.strip() for _, line in self._lines(picture)[1]), *numbers]
        )

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(f"<qt>{'<br><br>'.join(map(escape, [_TIP, *self._long_equations()]))}</qt>")
        return super().event(event)

    def _long_equations(self) -> list[str]:
        """More of each formula than the card has room for."""
        picture = self._session.live.picture
        if picture is None or not isinstance(model := picture.frame.model, LogisticModel):
            return []
        rows = range(min(len(model.weights), MAX_CLASSES))
        return [" ".join(equation(model, picture.run.data, row, 60 // len(rows)).pieces) for row in rows]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.hold_out.adjustSize()
        self.hold_out.move(int(self._cell(1).left()) - 3, int(self._cell(1).top()) + theme().px(9))

    def paintEvent(self, event: QPaintEvent) -> None:
        picture, style = self._session.live.picture, theme()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(style.card))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(style.muted))
            painter.setFont(style.font(HEADING, bold=True))
            title = title_of(picture) if picture else "No model yet"
            painter.drawText(QRectF(0, 0, self.width(), style.px(15)), _LEFT, title.upper())
            if picture:
                self._paint_equations(painter, picture, style)
                self._paint_numbers(painter, picture, style)

    def _cell(self, index: int) -> QRectF:
        left, right = (share * self.width() for share in _COLUMNS[index : index + 2])
        return QRectF(left, theme().px(_TITLE_HEIGHT), right - left, theme().px(_NUMBERS_HEIGHT - 13))

    def _paint_numbers(self, painter: QPainter, picture: Picture, style: Theme) -> None:
        numbers, split = numbers_of(picture), style.px(34)
        painter.setFont(style.font(BODY))
        painter.setPen(QColor(style.muted))
        for index, name in enumerate(numbers):
            caption = f"{name} {likely_range(picture)}" if name == "test" else name
            painter.drawText(
                self._cell(index).adjusted(0, split, 0, 0), _LEFT | Qt.TextFlag.TextDontClip, caption
            )
        painter.setPen(QColor(style.text))
        for index, value in enumerate(numbers.values()):
            cell = self._cell(index)
            painter.setFont(style.font((LARGE - 1) * min(1, 5 / max(len(value), 1)), bold=True))
            painter.drawText(cell.adjusted(0, 0, 0, split - cell.height()), _LEFT, value)

    def _paint_equations(self, painter: QPainter, picture: Picture, style: Theme) -> None:
        size, lines = self._lines(picture)
        height, indent = style.px(size + 6), style.px(16) * any(label is not None for label, _ in lines)
        top = style.px(_TITLE_HEIGHT + _NUMBERS_HEIGHT)
        painter.fillRect(0, top - style.px(7), self.width(), 1, QColor(style.border))
        painter.setFont(style.font(size))
        for index, (label, text) in enumerate(lines):
            line = QRectF(indent, top + index * height, self.width() - indent, height)
            if label is not None:
                paint_marker(painter, QPointF(style.px(6), line.center().y()), label, style.px(9), style)
            painter.setPen(QColor(style.text))
            if _advance(text.strip().translate(_AS_ZEROS), size, style) > line.width():
                text = painter.fontMetrics().elidedText(
                    text.strip(), Qt.TextElideMode.ElideRight, int(line.width())
                )
            painter.drawText(QPointF(line.left(), line.bottom() - style.px(5)), text)

    def _lines(self, picture: Picture) -> tuple[int, list[tuple[int | None, str]]]:
        """The type size, and as much of the formulas as fits, with a class on each first line."""
        model, style = picture.frame.model, theme()
        size = BODY if isinstance(model, LogisticModel) and len(model.weights) > 1 else BODY + 2
        room = max((self.height() - style.px(_TITLE_HEIGHT + _NUMBERS_HEIGHT)) // style.px(size + 6), 1)
        if not isinstance(model, LogisticModel):
            voters = "nearest point decides" if model.k == 1 else f"{model.k:,} nearest points vote"
            words = f"No formula: the {voters}."
            return size, [(None, line) for line in _wrapped(words.split(), self.width(), size, style)]

        count = len(model.weights)
        brief = len(model.terms) <= 3 and isinstance(model.scheme, Softmax)  # each fits on one line
        shown = count if count <= room else max((room - 1) // (1 if brief else 2), 1)
        spare = room - (shown < count)
        width = self.width() - style.px(16) * (count > 1)
        lines: list[tuple[int | None, str]] = []
        for row in range(shown):
            allowed = max(ceil((spare - len(lines)) / (shown - row)), 1)
            for most_terms in range(min(_MOST_TERMS, 3 * allowed, len(model.terms)), 0, -1):
                classifier, pieces = equation(model, picture.run.data, row, most_terms)
                if len(wrapped := _wrapped(pieces, width, size, style)) <= allowed:
                    break
            else:
                wrapped = [" ".join(equation(model, picture.run.data, row, 2).pieces)]
            lines += [
                (classifier.positive if count > 1 and not n else None, line) for n, line in enumerate(wrapped)
            ]
        if shown < count:
            lines.append((None, f"and {count - shown} more"))
        elif isinstance(model.scheme, Softmax) and len(lines) < room:
            lines.append((None, "P = softmax(z)"))
        return size, lines
