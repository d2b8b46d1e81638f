"""The scores in large type, and the equation if all of it fits."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from logitlab.explain.equation import equation
from logitlab.explain.picture import Picture
from logitlab.explain.readings import baseline_in_words, readings
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, LARGE, SMALL, shortened, text_width, theme

# In pixels, at the usual size of type.
_ABOVE, _NAME, _VALUE, _BASELINE, _LINE = 6, 17, 31, 20, 20
_EQUATION_SIZE, _EQUATION_LINES, _MOST_WEIGHTS = BODY + 1, 7, 9


def _has_short_equation(picture: Picture) -> bool:
    formula = picture.frame.formula
    if formula is None or len(formula.weights) > _EQUATION_LINES:
        return False
    is_best = picture.frame.step is None  # on the way there, weights that are zero do not stay so
    return int((formula.weights != 0).sum() if is_best else formula.weights.size) <= _MOST_WEIGHTS


class Scores(QWidget):
    def __init__(self, session: Session, width: int) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("scores")
        self.resize(width, 0)  # at least, so that the first height is enough
        self._lines = 0  # that the equation has ever taken
        session.watch(self, lambda: session.live.picture, self._show)

    def text(self) -> str:
        if (picture := self._session.live.picture) is None:
            return ""
        scores = [f"{name} {value}" for name, value, _ in readings(picture).values()]
        return "\n".join([*scores, baseline_in_words(picture.run), *self._equation(picture)])

    def paintEvent(self, event: QPaintEvent) -> None:
        if (picture := self._session.live.picture) is None:
            return
        style, px, scores = theme(), theme().px, list(readings(picture).values())
        with QPainter(self) as painter:
            painter.translate(0, px(_ABOVE))

            def write(text: str, place: QRectF, size: int, colour: str, bold: bool = False) -> None:
                painter.setFont(style.font(size, bold=bold, even_digits=bold))
                painter.setPen(style.colour(colour))
                flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
                painter.drawText(place, flags, shortened(text, place.width(), px(size), bold))

            step, top = self.width() / max(len(scores), 2), px(_NAME + _VALUE)
            for at, (name, value, _) in enumerate(scores):
                size = min(LARGE, int(LARGE * (step - px(14)) / text_width(value, px(LARGE), True, True)))
                write(name, QRectF(at * step, 0, step, px(_NAME)), BODY, "muted")
                write(value, QRectF(at * step, px(_NAME), step, px(_VALUE)), size, "text", bold=True)
            write(baseline_in_words(picture.run), QRectF(0, top, self.width(), px(_BASELINE)), SMALL, "muted")
            for at, line in enumerate(self._equation(picture)):
                place = QRectF(0, top + px(_BASELINE + at * _LINE), self.width(), px(_LINE))
                write(line, place, _EQUATION_SIZE, "text")

    def _equation(self, picture: Picture) -> list[str]:
        """In lines, which break only between its terms."""
        formula, lines, pixels = picture.frame.formula, list[str](), theme().px(_EQUATION_SIZE)
        if formula is None or not _has_short_equation(picture):
            return []
        for row in range(len(formula.weights)):
            for at, piece in enumerate(equation(formula, picture.run.data, row).pieces):
                if at and text_width(f"{lines[-1]} {piece}", pixels) <= self.width():
                    lines[-1] += f" {piece}"
                else:
                    lines.append(piece)
        is_whole = all(text_width(line, pixels) <= self.width() for line in lines)
        return lines if is_whole and len(lines) <= _EQUATION_LINES else []

    def _show(self, picture: Picture | None) -> None:
        self._lines = max(self._lines, len(self._equation(picture)) if picture else 0)
        self.setFixedHeight(theme().px(_ABOVE + _NAME + _VALUE + _BASELINE + self._lines * _LINE))
        self.setAccessibleName(self.text())
        self.update()
