"""The handles on the canvas by which a student moves, turns and steepens a line.

Places and directions here are complex numbers of pixels, which turn by multiplication.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import log

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from logitlab.arrays import Floats
from logitlab.experiment.edit import Edit
from logitlab.learn.multiclass import TwoClasses
from logitlab.learn.objective import sigmoid
from logitlab.explain.line_by_hand import Lines
from logitlab.ui.canvas.overlay import Overlay, Stage
from logitlab.ui.figures.ink import Ink, faded, text_width
from logitlab.wording import percent

_RISE = log(9)  # of the score, from the line to the steepness handle: 50% becomes 90%
_GRIP, _LINE_GRIP, _NEAREST, _INSET = 16, 5, 30, 16


@dataclass(frozen=True)
class _Line:
    centre: complex
    normal: complex  # of length 1, towards the second class
    width: float  # in which the score rises by _RISE


def _point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)


def _along(vector: complex, direction: complex) -> float:
    return (vector * direction.conjugate()).real


def _inside(place: complex, rect: QRectF) -> complex:
    return complex(
        min(max(place.real, rect.left() + _INSET), rect.right() - _INSET),
        min(max(place.imag, rect.top() + _INSET), rect.bottom() - _INSET),
    )


class LineHandles(Overlay):
    hint = "Drag the handles to place your line."
    hides_answer = True

    def __init__(self, place: Callable[[Edit], object]) -> None:
        self.lines: Lines | None = None
        self._place = place
        self._anchor = 0.5 + 0.5j  # where the middle handle was left, in shares of the plot
        self._held: tuple[str, _Line, complex] | None = None  # the handle, the line, and the press

    def handles(self, stage: Stage) -> dict[str, QPointF]:
        """Always within reach, also when the line is out of sight."""
        if (line := self._line(stage)) is None:
            return {}
        rect = stage.plane.rect
        side = min(rect.width(), rect.height())
        places = {
            "move": line.centre,
            "steepen": line.centre + line.normal * min(max(line.width, _NEAREST), side),
        }
        if len(stage.experiment.viewport.axes) > 1:
            arm = 0.3j * side * line.normal
            places |= {"turn": line.centre + arm, "turn back": line.centre - arm}
        else:  # it rides on the S-curve
            places["steepen"] = complex(places["steepen"].real, stage.plane.to_point(0, _chance(stage)).y())
        return {name: _point(_inside(place, rect)) for name, place in places.items()}

    def paint_over(self, painter: QPainter, stage: Stage) -> None:
        if (line := self._line(stage)) is None:
            return
        ink, style, handles = Ink(painter), stage.theme, self.handles(stage)
        far = 1j * line.normal * (stage.plane.rect.width() + stage.plane.rect.height())
        middle, *sides = (line.centre + side * line.width * line.normal for side in (0, 1, -1))
        ink.lines([QLineF(_point(at - far), _point(at + far)) for at in sides], faded(style.accent, 0.45))
        ink.lines([QLineF(_point(middle - far), _point(middle + far))], style.accent, 3 * style.mark_scale)
        if "turn" in handles:
            ink.lines([QLineF(handles["move"], handles["steepen"])], style.accent, 1.5)
        text = percent(_chance(stage))
        tag = QRectF(0, 0, text_width(text, bold=True) + style.px(8), style.px(19))
        tag.moveCenter(handles.pop("steepen"))
        painter.setPen(QColor(style.card))
        painter.setBrush(QColor(style.accent))
        painter.drawRoundedRect(tag, style.px(9), style.px(9))
        ink.use(style.on_accent, bold=True)
        ink.figures(tag, text)
        for name, at in handles.items():
            fill, edge = (style.accent, style.card) if name == "move" else (style.card, style.accent)
            ink.dot(at, style.px(9), fill, edge, 2.5)
            ink.dot(at, style.px(2), edge, edge)

    def has_handle_at(self, pixel: QPointF, stage: Stage) -> bool:
        reach = stage.theme.px(_GRIP)
        return any(QLineF(handle, pixel).length() <= reach for handle in self.handles(stage).values())

    def press(self, pixel: QPointF, stage: Stage) -> bool:
        if (line := self._line(stage)) is None:
            return False
        at = complex(pixel.x(), pixel.y())
        gaps = {name: QLineF(handle, pixel).length() for name, handle in self.handles(stage).items()}
        name = min(gaps, key=gaps.__getitem__)
        if gaps[name] > stage.theme.px(_GRIP):
            if abs(_along(at - line.centre, line.normal)) > _LINE_GRIP:
                return False
            name = "move"
        self._held = name, replace(line, centre=_inside(line.centre, stage.plane.rect)), at
        return True

    def drag(self, pixel: QPointF, stage: Stage) -> None:
        if self._held is None or self.lines is None:
            return
        (name, line, pressed), rect = self._held, stage.plane.rect
        at = complex(pixel.x(), pixel.y())
        if name == "move":
            line = replace(line, centre=_inside(line.centre + at - pressed, rect))
        elif name == "steepen":
            now, then = (max(_along(each - line.centre, line.normal), 2) for each in (at, pressed))
            line = replace(line, width=max(min(line.width, rect.width()) * now / then, 0.01))
        elif at != line.centre != pressed:
            turn = (at - line.centre) / (pressed - line.centre)
            line = replace(line, normal=line.normal * turn / abs(turn))
        self._anchor = complex(
            (line.centre.real - rect.left()) / rect.width(), (line.centre.imag - rect.top()) / rect.height()
        )
        self._place(self.lines.with_margin(_margin(line, stage)))

    def release(self) -> None:
        self._held = None

    def _line(self, stage: Stage) -> _Line | None:
        experiment, rect = stage.experiment, stage.plane.rect
        axes = list(experiment.viewport.axes)
        if not (self.lines and stage.slot == experiment.active and self.lines.suits(experiment)):
            return None
        margin = self.lines.margin(experiment.settings)
        at = complex(
            rect.left() + self._anchor.real * rect.width(), rect.top() + self._anchor.imag * rect.height()
        )
        if len(axes) == 1:
            at = complex(at.real, stage.plane.to_point(0, experiment.settings.threshold).y())
        weights = margin[1:][axes]
        score = margin[0] + weights @ stage.plane.to_data(_point(at))[: len(axes)]
        gradient = complex(*weights * _units(stage)[: len(axes)])
        if abs(gradient) * 1e5 <= max(abs(score), 1e-3):  # zero weights draw no line, so this one is offered
            return _Line(at, 1, rect.width() / 3)
        normal = gradient / abs(gradient)
        return _Line(at - normal * float(score) / abs(gradient), normal, _RISE / abs(gradient))


def _units(stage: Stage) -> Floats:
    """The data's units in a pixel to the right and a pixel down."""
    (left, right, bottom, top), rect = stage.plane.bounds, stage.plane.rect
    return np.array([(right - left) / rect.width(), (bottom - top) / rect.height()])


def _margin(line: _Line, stage: Stage) -> Floats:
    axes, gradient = list(stage.experiment.viewport.axes), line.normal * _RISE / line.width
    weights = (np.array([gradient.real, gradient.imag]) / _units(stage))[: len(axes)]
    offset = -weights @ stage.plane.to_data(_point(line.centre))[: len(axes)]
    return np.append(offset, weights[np.argsort(axes)])


def _chance(stage: Stage) -> float:
    """Of the second class, at the steepness handle."""
    return float(sigmoid(np.array(TwoClasses(2, stage.experiment.settings.threshold).cut + _RISE)))
