"""The equation and the large numbers, all from the frame that the canvas shows."""

from collections.abc import Callable, Iterator
from html import escape
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from logitlab.experiment import edits
from logitlab.explain.equation import class_phrase, equation, ever_shorter
from logitlab.explain.picture import Picture
from logitlab.explain.readings import (
    cost_formula,
    frame_title,
    has_penalty,
    likely_range,
    written_sum,
)
from logitlab.learn.multiclass import Softmax
from logitlab.limits import MAX_CLASSES
from logitlab.line_breaks import lines_of, unbroken
from logitlab.messages import tr, tr_later
from logitlab.ui.controls.terms import is_plain_line
from logitlab.ui.plot.marks import paint_marker
from logitlab.ui.session import Session
from logitlab.ui.table.cells import Cell, paint_cell
from logitlab.ui.theme import BODY, HEADING, LARGE, SMALL, shortened, text_width, theme
from logitlab.ui.widgets import button, describe
from logitlab.wording import in_capitals, isolated, percent

# In pixels, at the usual size of type.
_TITLE_HEIGHT, _SCORE_HEIGHT, _SMALL_LINE, _WORDS_LEFT = 21, 36, 16, 82
_INSET, _MARK, _RULE_ROOM, _LEAST_EQUATION = 5, 16, 4, 65
_MOST_TERMS = 14
_TIPS = (
    tr_later(
        "Accuracy is the share of the points that the model gets right. To mean anything, it must beat "
        "always guessing the commonest class of the training points. The range beside the test accuracy is "
        "where the accuracy on new points lies, at 95% confidence."
    ),
    tr_later(
        "The cost is what training minimizes: the mean log loss on the training points, plus any penalty. "
        "A weighted loss counts each class the same. A binary loss (one-vs-rest) or duel loss (one-vs-one) "
        "is the mean over the classifiers, and cannot be compared with another scheme’s loss."
    ),
)


class _Text(NamedTuple):
    """A cell in its place. No two overlap, so each can be repainted alone."""

    place: tuple[int, int, int, int]
    cell: Cell

    def paint(self, painter: QPainter) -> None:
        paint_cell(painter, QRectF(*self.place), self.cell, theme())


class _Formula(NamedTuple):
    place: tuple[int, int, int, int]
    lines: tuple[str, ...]
    size: int
    even_digits: bool = False  # they keep the line breaks in place while the numbers run
    label: int | None = None  # its class, if there are several

    def paint(self, painter: QPainter) -> None:
        style, (left, top, _, height) = theme(), self.place
        line, left = height // len(self.lines), left + style.px(_INSET)
        if self.label is not None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_marker(painter, QPointF(left + style.px(6), top + line / 2), self.label, style.px(9), style)
            left += style.px(_MARK)
        font = style.font(self.size, even_digits=self.even_digits)
        if not self.even_digits:  # shaping costs more than drawing, and only even digits need it
            font.setStyleStrategy(font.styleStrategy() | font.StyleStrategy.PreferNoShaping)
        painter.setFont(font)
        painter.setPen(style.colour("text"))
        for at, text in enumerate(self.lines):
            painter.drawText(left, top + at * line + style.px(self.size), text)


def _wrapped(pieces: list[str], width: int, size: int, even_digits: bool = False) -> tuple[str, ...]:
    """Lines break only between pieces. Qt would also break within a name, at a slash or a hyphen."""
    pixels, lines, free = theme().px(size), list[str](), 0.0
    space = text_width(" ", pixels)
    for piece in pieces:
        if (needed := text_width(piece, pixels, False, even_digits)) > width or not piece.isprintable():
            end = ")" * piece.endswith(")")  # a shortened formula still closes
            piece = shortened(piece.removesuffix(end), width - 2 * pixels, pixels) + end
            needed = text_width(piece, pixels, False, even_digits)
        if space + needed <= free:
            lines[-1], free = f"{lines[-1]} {piece}", free - space - needed
        else:
            lines.append(piece)
            free = width - needed
    return tuple(lines)


def _scores(picture: Picture, room: int) -> Iterator[tuple[str, str, str]]:
    """Each large number, with the two lines beside it."""
    run, frame, pixels = picture.run, picture.frame, theme().px(SMALL - 1)
    label, train, test = run.baseline
    room -= ceil(text_width(tr("always guessing {name}: {share}", name="", share="00.0%"), pixels))
    name = class_phrase(run.data, label)
    if text_width(name, pixels) > room:  # cut at its end, “admitted = 0” would lose the class
        name = isolated(run.data.classes[label])
    name = shortened(name, room, pixels)
    guess = tr("always guessing {name}: {share}", name=name, share=percent(train))
    yield percent(frame.train_accuracy), tr("training accuracy"), guess
    if frame.test_accuracy is not None and test is not None:
        guess = tr("always guessing {name}: {share}", name=name, share=percent(test))
        yield percent(frame.test_accuracy), tr("test accuracy ({range})", range=likely_range(picture)), guess
    if frame.cost:
        total, loss, penalty = written_sum(frame.cost)
        yield total, cost_formula(run), f"= {loss} + {penalty}" * has_penalty(run)


class Readout(QWidget):
    """It paints its text itself, since labels would lay the whole window out again on every frame."""

    def __init__(self, session: Session, withholds: Callable[[], bool]) -> None:
        super().__init__()
        self._session, self._withholds = session, withholds
        self.setObjectName("readout")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self._parts: list[_Text | _Formula] = []
        describe(self, tr("The accuracy, cost and equation"), tr(_TIPS[0]))
        self.hold_out = button(
            tr("Set aside a test set"),
            tr("Keep a quarter of the points out of training, to test the model on."),
            lambda: session.apply(edits.resplit(share=0.25)),
            role="link",
        )
        self.hold_out.setParent(self)
        session.watch(self, lambda: bool(session.experiment.split.share), lambda _: self.updateGeometry())
        session.watch(self, lambda: (session.live.picture, withholds()), lambda _: self._show())
        session.watch(
            self,
            lambda: (
                bool(session.live.picture)
                and not (session.experiment.split.share or withholds() or is_plain_line(session.experiment))
            ),
            self.hold_out.setVisible,
        )

    def minimumSizeHint(self) -> QSize:
        scores = 3 if self._session.experiment.split.share else 2
        return QSize(theme().px(240), theme().px(_TITLE_HEIGHT + scores * _SCORE_HEIGHT + _LEAST_EQUATION))

    def text(self) -> str:
        """Everything that it shows, as one text."""
        parts = self._laid_out()
        return "\n".join(
            " ".join(part.lines) if isinstance(part, _Formula) else part.cell.text for part in parts
        )

    def event(self, event: QEvent) -> bool:
        picture = self._session.live.picture if event.type() == QEvent.Type.ToolTip else None
        if picture and self._withholds():
            self.setToolTip(tr(_TIPS[0]))
        elif picture:  # with more of each formula than the card has room for
            formula = picture.frame.formula
            rows = range(min(len(formula.weights), MAX_CLASSES) if formula else 0)
            longer = [
                " ".join(equation(formula, picture.run.data, row, 60 // len(rows)).pieces)
                for row in rows
                if formula
            ]
            self.setToolTip(f"<qt>{unbroken('<br><br>'.join(map(escape, [*map(tr, _TIPS), *longer])))}</qt>")
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.hold_out.adjustSize()
        self.hold_out.move(self.width() - self.hold_out.width() - 2, 0)
        self._parts = []

    def paintEvent(self, event: QPaintEvent) -> None:
        style, region, inset = theme(), event.region(), theme().px(_INSET)
        self._parts = self._parts or self._laid_out()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), style.colour("card"))
            for part in self._parts:
                if region.intersects(QRect(*part.place)):
                    part.paint(painter)
            if formula := next((part for part in self._parts if isinstance(part, _Formula)), None):
                top = formula.place[1] - style.px(_RULE_ROOM)
                painter.fillRect(inset, top, self.width() - 2 * inset, 1, style.colour("border"))

    def _show(self) -> None:
        """Only what has changed is repainted: in a drag, mostly the cost and the equation."""
        old, self._parts = self._parts, self._laid_out() if self.isVisible() else []
        if [part.place for part in old] != [part.place for part in self._parts]:
            self.update()
        else:
            for part in set(self._parts).difference(old):
                self.update(*part.place)

    def _laid_out(self) -> list[_Text | _Formula]:
        picture, px, width = self._session.live.picture, theme().px, self.width()
        if self._withholds():
            waiting = Cell(tr("The numbers come with the answer."), colour="muted")
            return [_Text((0, px(2), width, px(_TITLE_HEIGHT)), waiting)]
        title = frame_title(picture) if picture else tr("No model yet")
        title = title if picture and not picture.run.trainable else in_capitals(title)  # kNN is not KNN
        top, left, line = px(_TITLE_HEIGHT), px(_WORDS_LEFT), px(_SMALL_LINE)
        room = width if self.hold_out.isHidden() else self.hold_out.x()
        parts: list[_Text | _Formula] = [_Text((0, 0, room, top), Cell(title, 0, HEADING, True, "muted"))]
        if picture is None:
            return parts
        for value, name, remark in _scores(picture, width - left - px(_INSET)):
            parts += [
                _Text((0, top + px(2), left, 2 * line), Cell(value, 0, LARGE - 3, True, is_number=True)),
                _Text((left, top + px(2), width - left, line * (1 if remark else 2)), Cell(name)),
                _Text((left, top + px(2) + line, width - left, line), Cell(remark, 0, SMALL, colour="muted")),
            ][: 2 + bool(remark)]
            top += px(_SCORE_HEIGHT)
        return [*parts, *self._formulas(picture, top + px(_RULE_ROOM + 2))]

    def _formulas(self, picture: Picture, top: int) -> list[_Formula]:
        """As much of them as fits below `top`."""
        formula, px, is_running = picture.frame.formula, theme().px, picture.frame.step is not None
        count = len(formula.weights) if formula else 1
        size, found = BODY if count > 1 else BODY + 2, list[_Formula]()
        line, width = px(size + 4), self.width() - 2 * px(_INSET) - px(_MARK) * (count > 1)
        free = max((self.height() - top) // line, 1)

        def add(lines: tuple[str, ...], label: int | None = None) -> None:
            nonlocal top, free
            found.append(_Formula((0, top, self.width(), line * len(lines)), lines, size, is_running, label))
            top, free = top + line * len(lines), free - len(lines)

        if formula is None:
            if words := picture.run.fit and picture.run.fit.in_words:
                add(tuple(lines_of(words, width, lambda text: text_width(text, px(size))))[:free])
            return found
        is_softmax = isinstance(formula.scheme, Softmax)
        usual_lines = 1 if is_softmax and len(formula.terms) <= 3 else 2
        shown = count if count <= free else max((free - 1) // usual_lines, 1)
        for row in range(shown):
            allowed = max(ceil((free - (shown < count)) / (shown - row)), 1)
            for _, pieces in ever_shorter(formula, picture.run.data, row, min(_MOST_TERMS, 3 * allowed)):
                if len(lines := _wrapped(pieces, width, size, is_running)) <= allowed:
                    break
            else:
                pieces = equation(formula, picture.run.data, row, 2).pieces
                lines = (f"{_wrapped(pieces, width - px(size + 2), size, is_running)[0]} …",)
            add(lines, formula.classifiers[row].positive if count > 1 else None)
        if shown < count:
            add((tr("and {count} more", count=count - shown),))
        elif is_softmax and free > 0:
            add((tr("P = softmax(z)"),))
        return found
