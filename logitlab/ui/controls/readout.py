"""The equation and the large numbers, all from the frame that the canvas shows."""

from html import escape
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from logitlab.experiment import edits
from logitlab.explain.equation import equation
from logitlab.explain.picture import Picture
from logitlab.explain.readings import frame_title, likely_range, readings
from logitlab.learn.multiclass import Softmax
from logitlab.limits import MAX_CLASSES
from logitlab.messages import tr, tr_later
from logitlab.ui.plot.marks import paint_marker
from logitlab.ui.session import Session
from logitlab.ui.table.cells import Cell, paint_cell
from logitlab.ui.theme import BODY, HEADING, LARGE, shortened, theme
from logitlab.ui.widgets import button, describe

_TITLE_HEIGHT, _NUMBERS_HEIGHT, _INSET = 19, 66, 5
_COLUMNS = {"train": (0, 0.34), "test": (0.33, 0.39), "loss": (0.68, 0.32)}  # left and width, as shares
_MOST_TERMS = 14
_WRAPPED = Qt.TextFlag.TextWordWrap
_TIP = tr_later(
    "The share of points that the model gets right, its mean log loss, and its equation in the data’s units. "
    "Beside “test” is the range that the accuracy on new points has at 95% confidence. "
    "One-vs-one’s “duel loss” is the mean over its duels, and cannot be compared with another scheme’s loss."
)


class Readout(QWidget):
    """It paints its text itself, since labels would lay the whole window out again on every frame."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("readout")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        describe(self, tr("The equation, accuracy and loss"), tr(_TIP))
        self.hold_out = button(
            tr("Hold out"),
            tr("Keep a quarter of the points out of training, to test the model on."),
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
        paragraphs = [text.replace("\xa0", " ") for _, text, _ in self._paragraphs(picture)]
        return "\n".join([frame_title(picture), *paragraphs, *map(" ".join, readings(picture).values())])

    def event(self, event: QEvent) -> bool:
        picture = self._session.live.picture if event.type() == QEvent.Type.ToolTip else None
        if picture:  # with more of each formula than the card has room for
            formula = picture.frame.formula
            rows = range(min(len(formula.weights), MAX_CLASSES) if formula else 0)
            longer = [
                " ".join(equation(formula, picture.run.data, row, 60 // len(rows)).pieces)
                for row in rows
                if formula
            ]
            self.setToolTip(f"<qt>{'<br><br>'.join(map(escape, [tr(_TIP), *longer]))}</qt>")
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.hold_out.adjustSize()
        self.hold_out.move(self._place_of("test").topLeft().toPoint() + QPointF(2, theme().px(7)).toPoint())

    def paintEvent(self, event: QPaintEvent) -> None:
        picture, style = self._session.live.picture, theme()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), style.colour("card"))
            title = frame_title(picture) if picture else tr("No model yet")
            title = title if picture and not picture.run.optimum else title.upper()  # kNN is not KNN
            heading = Cell(title, size=HEADING, bold=True, colour="muted")
            paint_cell(painter, QRectF(0, 0, self.width(), style.px(15)), heading, style)
            if picture is None:
                return
            found = readings(picture)
            for kind, (name, value) in ({"test": (tr("test"), "")} | found).items():
                note = f"{name} {likely_range(picture)}" if kind == "test" else name
                paint_cell(
                    painter,
                    self._place_of(kind),
                    Cell(value or " ", size=LARGE - 1, bold=True, note=note),
                    style,
                )
            top, inset = style.px(_TITLE_HEIGHT + _NUMBERS_HEIGHT), style.px(_INSET)
            painter.fillRect(inset, top - style.px(7), self.width() - 2 * inset, 1, style.colour("border"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._metrics_and_font(picture)[1])
            for label, text, height in self._paragraphs(picture):
                if label is not None:
                    paint_marker(
                        painter, QPointF(inset + style.px(6), top + style.px(8)), label, style.px(9), style
                    )
                painter.setPen(style.colour("text"))
                left = inset + style.px(16) * (label is not None)
                painter.drawText(QRect(left, top, self.width() - left - inset, height), _WRAPPED, text)
                top += height

    def _place_of(self, kind: str) -> QRectF:
        left, width = (share * self.width() for share in _COLUMNS[kind])
        return QRectF(left, theme().px(_TITLE_HEIGHT), width, theme().px(_NUMBERS_HEIGHT - 20))

    @staticmethod
    def _metrics_and_font(picture: Picture) -> tuple[QFontMetrics, QFont]:
        """Even digits keep the line breaks in place while the numbers run."""
        formula = picture.frame.formula
        size = BODY if formula and len(formula.weights) > 1 else BODY + 2
        font = theme().font(size, even_digits=picture.frame.step is not None)
        return QFontMetrics(font), font

    def _paragraphs(self, picture: Picture) -> list[tuple[int | None, str, int]]:
        """As much of the formulas as fits: each with its class, if there are several, and its height."""
        formula, px, (metrics, font) = picture.frame.formula, theme().px, self._metrics_and_font(picture)
        room, line = self.height() - px(_TITLE_HEIGHT + _NUMBERS_HEIGHT), metrics.lineSpacing()
        if formula is None:
            return [(None, picture.run.fit.in_words if picture.run.fit else "", room)]
        count, lines, is_softmax = (
            len(formula.weights),
            max(room // line, 1),
            isinstance(formula.scheme, Softmax),
        )
        shown = (
            count
            if count <= lines
            else max((lines - 1) // (1 if is_softmax and len(formula.terms) <= 3 else 2), 1)
        )
        width, lines = self.width() - 2 * px(_INSET) - px(16) * (count > 1), lines - (shown < count)
        found: list[tuple[int | None, str, int]] = []
        for row in range(shown):
            allowed = max(ceil(lines / (shown - row)), 1)
            for most_terms in range(min(_MOST_TERMS, 3 * allowed, len(formula.terms)), 0, -1):
                classifier, pieces = equation(formula, picture.run.data, row, most_terms)
                text = " ".join(
                    shortened(each, width, font.pixelSize()).replace(" ", "\xa0") for each in pieces
                )
                if (
                    needed := round(metrics.boundingRect(0, 0, width, 0, _WRAPPED, text).height() / line)
                ) <= allowed:
                    break
            else:
                text = " ".join(equation(formula, picture.run.data, row, 2).pieces)
                text, needed = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width), 1
            found.append((classifier.positive if count > 1 else None, text, needed * line + 1))
            lines -= needed
        if shown < count:
            found.append((None, tr("and {count} more", count=count - shown), line))
        elif is_softmax and lines > 0:
            found.append((None, tr("P = softmax(z)"), line))
        return found
