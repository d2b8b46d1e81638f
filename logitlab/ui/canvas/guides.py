"""What a lecturer adds to the canvas: the weight vector, and contours of equal probability."""

from dataclasses import dataclass
from math import copysign

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from logitlab.arrays import Floats
from logitlab.explain.picture import Picture
from logitlab.learn.multiclass import TwoClasses
from logitlab.messages import tr
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.arrows import paint_arrow
from logitlab.ui.plot.layers import Curves, Label, Layer
from logitlab.ui.plot.marks import Pen, Strokes
from logitlab.ui.theme import BODY, Colour
from logitlab.wording import number, percent

CONTOUR_PEN = Pen("text", 1, opacity=0.5)
ARROW = Strokes(Pen("accent", 2), ((-7, 0, 7, 0), (7, 0, 2, -4), (7, 0, 2, 4)))
_SHORTEST, _UNSCALED = 0.08, 0.25  # an arrow, as a share of the canvas's shorter side
_LABEL_PLACES = (0.12, 0.88, 0.22, 0.78, 0.32, 0.68, 0.5)  # along a contour


@dataclass(frozen=True, eq=False)
class Contours(Layer):
    picture: Picture

    def paint(self, painter: QPainter, area: Area) -> None:
        Curves([line for each in self.picture.contours for line in each.lines], CONTOUR_PEN).paint(
            painter, area
        )


@dataclass(frozen=True, eq=False)
class ContourLabels(Layer):
    picture: Picture

    def paint(self, painter: QPainter, area: Area) -> None:
        taken: list[QRectF] = []
        inside = area.rect.adjusted(2, 2, -2, -2)
        for contour in self.picture.contours:
            line = max(contour.lines, key=lambda each: _distances(each, area)[-1])
            along = _distances(line, area)
            for share in _LABEL_PLACES:
                x, y = (float(np.interp(share * along[-1], along, values)) for values in line.T)
                label = Label((x, y), percent(contour.probability), ground="card", stays_inside=False)
                if inside.contains(box := label.box(area)) and not any(map(box.intersects, taken)):
                    taken.append(box)
                    label.paint(painter, area)
                    break


def _distances(line: Floats, area: Area) -> Floats:
    """In pixels, from its start to each vertex."""
    return np.append(0, np.hypot(*np.diff(area.to_pixels(line), axis=0).T).cumsum())


@dataclass(frozen=True)
class Arrow:
    """In shares of the canvas's shorter side from its middle, to the right and up."""

    foot: complex
    shaft: complex
    colour: Colour
    text: str
    is_on_boundary: bool
    is_to_scale: bool


def has_weight_vector(picture: Picture) -> bool:
    formula, viewport = picture.frame.formula, picture.viewport
    is_straight = formula is not None and formula.straight_weights() is not None
    return is_straight and len(viewport.axes) > 1 and viewport.cut.is_flat


def weight_arrows(picture: Picture) -> list[Arrow]:
    """Each points where its score rises fastest. With equal scales, it is the weights themselves."""
    formula, viewport = picture.frame.formula, picture.viewport
    assert formula is not None
    ends, cut = np.reshape(viewport.bounds, (2, 2)), viewport.cut
    sides = np.array(picture.size) / min(picture.size)
    units = np.diff(ends)[:, 0] / sides
    slopes = formula.data_weights @ formula.terms.powers @ cut.directions.T
    scores = formula.scores(viewport.places(ends.mean(axis=1)[None]))[:, 0]
    arrows = []
    for (label, _), weights, score in zip(formula.classifiers, slopes, scores.tolist(), strict=True):
        if not 0 < abs(rise := complex(*weights * units)) < np.inf:
            continue
        is_single, foot = isinstance(formula.scheme, TwoClasses), 0j
        if isinstance(formula.scheme, TwoClasses):
            foot = (formula.scheme.cut - score) / rise.conjugate()
        is_in_sight = abs(foot.real) < sides[0] / 2 and abs(foot.imag) < sides[1] / 2
        length = float(np.hypot(*weights) / units[0]) if viewport.locks_aspect else _UNSCALED
        foot, heading = foot if is_in_sight else 0j, rise / abs(rise)
        drawn = max(min(length, _room_ahead(foot, heading, sides)), _SHORTEST)
        text = "w" if viewport.plane else f"w = ({number(weights[0])}, {number(weights[1])})"
        arrows.append(
            Arrow(
                foot,
                heading * drawn,
                "accent" if is_single else label,
                text,
                is_single and is_in_sight,
                viewport.locks_aspect and drawn == length,
            )
        )
    return arrows


def _room_ahead(foot: complex, heading: complex, sides: Floats) -> float:
    parts = zip((foot.real, foot.imag), (heading.real, heading.imag), sides.tolist(), strict=True)
    return float(min((copysign(0.46 * side, step) - start) / step for start, step, side in parts if step))


def weight_vector_key(picture: Picture) -> str:
    is_to_scale = all(arrow.is_to_scale for arrow in weight_arrows(picture))
    return tr("weight vector") if is_to_scale else tr("weights’ direction")


@dataclass(frozen=True, eq=False)
class WeightVector(Layer):
    picture: Picture

    def paint(self, painter: QPainter, area: Area) -> None:
        rect, scale = area.rect_of(self.picture.viewport.bounds), area.style.mark_scale
        side = min(rect.width(), rect.height())

        def pixel(place: complex) -> QPointF:
            return rect.center() + QPointF(place.real, -place.imag) * side

        for arrow in weight_arrows(self.picture):
            tip, step = arrow.foot + arrow.shaft, arrow.shaft / abs(arrow.shaft) * scale / side
            if arrow.is_on_boundary:
                painter.setPen(Pen("text", 1.2).qt(area.style))
                painter.drawPolyline([pixel(arrow.foot + corner * step) for corner in (11, 11 + 11j, 11j)])
            shaft = QLineF(pixel(arrow.foot), pixel(tip))
            rim = "card" if arrow.colour == "accent" else "text"  # or it is lost among its class's points
            paint_arrow(painter, shaft, Pen(arrow.colour, 3.2), area.style, rim)
            at, side_of_tip = (
                area.to_data(pixel(tip + 14 * step)),
                float(np.clip(2 * step.real / abs(step), -1, 1)),
            )
            Label(at, arrow.text, size=BODY, bold=True, side=side_of_tip, ground="card").paint(painter, area)
