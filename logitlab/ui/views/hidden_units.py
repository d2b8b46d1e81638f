"""A network taken apart: a small map of each hidden unit, under its weight, and one of the output."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.experiment.viewport import Viewport
from logitlab.explain.equation import class_phrase
from logitlab.explain.picture import Picture, boundary_of, curves_of
from logitlab.explain.shortlists import shuffled
from logitlab.learn.grid import Shading
from logitlab.learn.model import HiddenLayer, Model
from logitlab.messages import tr, tr_later
from logitlab.ui.canvas.annotations import ShadeKey
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.chart import Axis
from logitlab.ui.plot.layers import Curves, Layer, Points, Shade, paint_layers, saved
from logitlab.ui.plot.legend import Entry
from logitlab.ui.plot.marks import Pen
from logitlab.ui.session import Overlay
from logitlab.ui.table.cells import Cell, paint_cell
from logitlab.ui.theme import SMALL, Theme
from logitlab.ui.views.content import Content, Key, Now, Parts, Words
from logitlab.ui.views.controls import drop_down
from logitlab.ui.views.small_maps import (
    laid_map,
    map_pixels,
    map_places,
    maps_plot,
    maps_viewport,
    outline,
    paint_together,
)
from logitlab.wording import MINUS, number

_MOST_POINTS = 300  # on each map
_ROOMY, _NAMED = 84, 72  # pixels across a map that has room for points, and for its unit's name
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def content(now: Now, layer: HiddenLayer) -> Content:
    picture, count = now.picture, len(layer.units)
    names = [class_phrase(picture.run.data, label) for label in range(len(picture.run.data.classes))]
    outputs = {row: names[label] for row, label in enumerate(layer.output_classes)}
    row = now.view.one_of("classes-output", outputs)
    label, (intercept, *weights) = layer.output_classes[row], layer.output_weights[row].tolist()
    key: list[Entry] = [(ShadeKey((label,)), tr("h from 0 to 1, for {name}", name=names[label]))]
    chooser, against = None, None
    if len(outputs) > 1:
        tip = tr("Choose the class whose output weights are shown.")
        chooser = drop_down("classes-output", tr("Weights for"), tip, outputs, row)
        formula = tr_later("score of {name} = {intercept} + Σ weight × h, and P = softmax(scores)")
        key.append((_GreyKey((label,)), tr("against it")))
    else:
        against = int(picture.run.data.labels[picture.run.split.train].min())
        formula = tr_later("P({name}) = σ({intercept} + Σ weight × h)")
        key.append((ShadeKey((against,)), tr("for {name}", name=names[against])))
    viewport = maps_viewport(now)
    points = now.remembered("sample", (picture.run, picture.viewport.projection), lambda: _sample(picture))
    maps = UnitMaps(picture, viewport, layer.units, np.array(weights), (against, label), points)
    tip = tr("Point at a unit’s map to lay its line on the canvas, and click to keep it there.")
    plot = maps_plot(now, maps, (picture, row), count, count + 1, tr("Each hidden unit’s map"), tip)
    if plot.chart and len(viewport.axes) == 1:
        plot = replace(plot, chart=replace(plot.chart, up=Axis(0, 1, tr("output"), {})))
    over: list[Layer] = []
    if (laid := laid_map(now, count)) >= 0:
        unit, side = layer.units[laid], label if weights[laid] > 0 else against
        lines = [*boundary_of(unit, picture.viewport, picture.size)]
        lines += curves_of(unit, picture.viewport, picture.size).values()
        over = [Curves(lines, Pen("card", 7)), Curves(lines, Pen("muted" if side is None else side, 4))]
    summed = Words("unit-sum", tr(formula, name=names[label], intercept=_written(intercept, "")))
    parts: list[Parts] = [chooser, plot, Key("unit-key", key), summed]
    caption = tr("Each unit h is a logistic regression on the features, and the output is one on the units.")
    return Content(parts, caption, Overlay(over={now.experiment.active: over}), hint=tr("Point at a map."))


def _sample(picture: Picture) -> Points:
    data, train = picture.run.data, picture.run.split.train
    rows = train[shuffled(len(train))[:_MOST_POINTS]]
    return Points(
        picture.viewport.positions(data)[rows], data.labels[rows], np.zeros(len(rows), bool), size=4
    )


def _written(weight: float, plus: str = "+") -> str:
    size = f"{abs(weight):.1f}" if abs(weight) < 1000 else number(abs(weight), 2)
    return (MINUS if weight < 0 else plus) + size


class _GreyKey(ShadeKey):
    def paint(self, painter: QPainter, at: QPointF, style: Theme, scale: float) -> None:
        super().paint(painter, at, replace(style, classes=(style.faint,) * len(style.classes)), scale)


@dataclass(frozen=True, eq=False)
class UnitMaps(Layer):
    """Plain paper where a unit gives 0. Where it gives 1, the colour of the side that its weight favours.

    The last map is the output, which they add up to.
    """

    picture: Picture
    viewport: Viewport  # the picture's, before it was widened to fill the canvas
    units: Sequence[Model]
    weights: Floats
    sides: tuple[int | None, int]  # the classes that a negative and a positive weight speak for
    points: Points

    def paint(self, painter: QPainter, area: Area) -> None:
        places, style = map_places(area, len(self.units) + 1), area.style
        size, is_roomy = map_pixels(painter, places[0]), places[0].width() > style.px(_ROOMY)
        viewport, pen = self.viewport.filling(*size), Pen("text", 1.6 if is_roomy else 1)
        grid, heaviest = viewport.grid(*size), np.abs(self.weights).max() or 1
        colours = [style.faint if side is None else style.classes[side] for side in self.sides]
        for index, (unit, weight, place) in enumerate(
            zip(self.units, self.weights.tolist(), places[:-1], strict=True)
        ):
            checkpoint()
            own, colour = replace(area, rect=place, bounds=viewport.bounds), colours[weight > 0]
            lines = [*boundary_of(unit, viewport, size), *curves_of(unit, viewport, size).values()]
            with saved(painter):
                painter.setClipRect(place.toRect(), Qt.ClipOperation.IntersectClip)
                shade = Shade(_from_off_to_on(unit.shading(grid)), own.bounds)
                shade.paint(painter, replace(own, style=replace(style, classes=(colour,))))
                paint_layers(painter, [*[self.points] * is_roomy, Curves(lines, pen)], own)
            outline(painter, place, Pen("outline"), style)
            bar = QRectF(place.left(), place.top(), place.width() * abs(weight) / heaviest, style.px(4))
            painter.fillRect(bar, colour)
            title = place.adjusted(-5, area.rect.top() - places[0].top(), 5, -place.height())
            name = f" × h{str(index + 1).translate(_SUBSCRIPTS)}"
            text = _written(weight) + name * (place.width() > style.px(_NAMED))
            paint_cell(painter, title, Cell(text, 0.5, SMALL + is_roomy, is_roomy, is_number=True), style)
        paint_together(
            painter, area, places, replace(self.picture, viewport=viewport), pen, [self.points] * is_roomy
        )


def _from_off_to_on(shading: Shading) -> Shading:
    """A unit's own shading fades towards its line from both sides. Here its strength is the unit's output."""
    outputs = (1 + np.where(shading.favourite == 1, shading.lead, -shading.lead)) / 2
    return Shading(shading.codes, np.zeros_like(shading.favourite), outputs)
