"""The handles on the canvas by which a student moves, turns and steepens a line.

Places and directions here are complex numbers of pixels, which turn by multiplication.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from math import log

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from logitlab.arrays import Floats
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit
from logitlab.explain.line_by_hand import LineUnits
from logitlab.learn.multiclass import TwoClasses
from logitlab.learn.objective import sigmoid
from logitlab.ui.plot.area import Area, Pick
from logitlab.ui.plot.layers import Label, Layer, Sticks, mark_at, paint_layers
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.session import OnPick, Session
from logitlab.wording import percent

_RISE = log(9)  # of the score, from the line to the steepness handle: 50% becomes 90%
_GRIP, _LINE_GRIP, _NEAREST, _INSET = 16, 5, 30, 16
_ANCHOR = "beat-anchor"  # where the middle handle was left, in shares of the plot


def place_line(session: Session, edit: Edit, gesture: Hashable) -> None:
    if session.player.playhead.step != 0 or session.player.playhead.playing:
        session.player.seek(0)
    session.apply(edit, gesture)


@dataclass(frozen=True)
class _Line:
    centre: complex
    normal: complex  # of length 1, towards the second class
    width: float  # in which the score rises by _RISE


def _place(pixel: QPointF) -> complex:
    return complex(pixel.x(), pixel.y())


def _in_data(place: complex, area: Area) -> tuple[float, float]:
    return area.to_data(QPointF(place.real, place.imag))


def _inside(place: complex, area: Area) -> complex:
    return _place(area.clamped(QPointF(place.real, place.imag), _INSET))


def _along(vector: complex, direction: complex) -> float:
    return (vector * direction.conjugate()).real


def _units_a_pixel(area: Area) -> Floats:
    """To the right, and down."""
    left, right, bottom, top = area.bounds
    return np.array([(right - left) / area.rect.width(), (bottom - top) / area.rect.height()])


@dataclass(frozen=True, eq=False)
class LineHandles(Layer):
    units: LineUnits
    experiment: Experiment

    def handles(self, area: Area) -> dict[str, complex]:
        """Always where they can be taken hold of, also when the line is out of sight."""
        line, side = self._line(area), min(area.rect.width(), area.rect.height())
        distance = min(max(line.width, _NEAREST), side)
        places = {"move": line.centre, "steepen": line.centre + line.normal * distance}
        if len(self.experiment.viewport.axes) > 1:
            arm = 0.3j * side * line.normal
            places |= {"turn": line.centre + arm, "turn-back": line.centre - arm}
        else:  # it rides on the S-curve
            places["steepen"] = complex(places["steepen"].real, area.to_point(0, self._chance).y())
        return {name: _inside(place, area) for name, place in places.items()}

    def paint(self, painter: QPainter, area: Area) -> None:
        line, handles = self._line(area), self.handles(area)
        far = 1j * line.normal * (area.rect.width() + area.rect.height())

        def stick(start: complex, end: complex, pen: Pen) -> Layer:
            return Sticks(np.array([[*_in_data(start, area), *_in_data(end, area)]]), pen)

        sides = [line.centre + side * line.width * line.normal for side in (1, -1)]
        layers = [stick(at - far, at + far, Pen("accent", opacity=0.45)) for at in sides]
        layers.append(stick(line.centre - far, line.centre + far, Pen("accent", 3)))
        layers += [stick(handles["move"], handles["steepen"], Pen("accent", 1.5))] * ("turn" in handles)
        tag = _in_data(handles.pop("steepen"), area)
        layers.append(Label(tag, percent(self._chance), "on_accent", bold=True, ground="accent"))
        for name, at in handles.items():
            fill, edge = ("accent", "card") if name == "move" else ("card", "accent")
            dots = Dot(fill, 9, edge, 2.5), Dot(edge, 2, edge, 1.5)
            layers += [mark_at(_in_data(at, area), dot) for dot in dots]
        paint_layers(painter, layers, area)

    def has_handle(self, pick: Pick) -> bool:
        return self._handle_at(pick) is not None

    def take_drag(self, _: Session, press: Pick) -> OnPick | None:
        area, pressed, name = press.area, _place(press.pixel), self._handle_at(press)
        line = self._line(area)
        if name is None and abs(_along(pressed - line.centre, line.normal)) > _LINE_GRIP:
            return None
        held = replace(line, centre=_inside(line.centre, area))

        def drag(session: Session, pick: Pick) -> None:
            at, moved = _place(pick.pixel), held
            if name in (None, "move"):
                moved = replace(held, centre=_inside(held.centre + at - pressed, area))
            elif name == "steepen":
                now, then = (max(_along(each - held.centre, held.normal), 2) for each in (at, pressed))
                moved = replace(held, width=max(min(held.width, area.rect.width()) * now / then, 0.01))
            elif at != held.centre != pressed:
                turn = (at - held.centre) / (pressed - held.centre)
                moved = replace(held, normal=held.normal * turn / abs(turn))
            offset = moved.centre - _place(area.rect.topLeft())
            shares = offset.real / area.rect.width(), offset.imag / area.rect.height()
            if self.units.suits(session.experiment):
                edit = self.units.with_margin(self._margin(moved, area))
                place_line(session, edit.then(edits.choose(_ANCHOR, shares)), drag)

        return drag

    @property
    def _chance(self) -> float:
        """Of the second class, at the steepness handle."""
        return float(sigmoid(np.array(TwoClasses(2, self.experiment.settings.threshold).cut + _RISE)))

    def _handle_at(self, pick: Pick) -> str | None:
        gaps = {name: abs(at - _place(pick.pixel)) for name, at in self.handles(pick.area).items()}
        name = min(gaps, key=gaps.__getitem__)
        return name if gaps[name] <= pick.area.style.px(_GRIP) else None

    def _line(self, area: Area) -> _Line:
        experiment, rect = self.experiment, area.rect
        axes, margin = list(experiment.viewport.axes), self.units.margin(experiment.settings)
        across, down = np.clip(experiment.open_view.numbers(_ANCHOR, 2) or (0.5, 0.5), 0, 1).tolist()
        at = complex(rect.left() + across * rect.width(), rect.top() + down * rect.height())
        if len(axes) == 1:
            at = complex(at.real, area.to_point(0, experiment.settings.threshold).y())
        weights = margin[1:][axes]
        score = margin[0] + weights @ _in_data(at, area)[: len(axes)]
        gradient = complex(*weights * _units_a_pixel(area)[: len(axes)])
        if abs(gradient) * 1e5 <= max(abs(score), 1e-3):  # zero weights draw no line, so this one is offered
            return _Line(at, 1, rect.width() / 3)
        normal = gradient / abs(gradient)
        return _Line(at - normal * float(score) / abs(gradient), normal, _RISE / abs(gradient))

    def _margin(self, line: _Line, area: Area) -> Floats:
        axes, gradient = list(self.experiment.viewport.axes), line.normal * _RISE / line.width
        weights = (np.array([gradient.real, gradient.imag]) / _units_a_pixel(area))[: len(axes)]
        return np.append(-weights @ _in_data(line.centre, area)[: len(axes)], weights[np.argsort(axes)])
