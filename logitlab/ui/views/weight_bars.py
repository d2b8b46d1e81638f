"""Each term's weight as a signed bar."""

from functools import partial
from math import floor, log10

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.explain.shortlists import largest_terms
from logitlab.messages import tr
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Bars, Label, Layer, Marks, Rule, Sticks, Veil
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.theme import BODY, Colour
from logitlab.ui.views.content import GAP, Content, Control, Now, Part, Plotted
from logitlab.ui.views.controls import side_of, tick
from logitlab.wording import number, steady

# In pixels of height. All that is not a row is the controls, the axis and the caption.
_LEAST_ROW, _NOT_ROWS, _CHOOSER, _OVERVIEW = 21, 124, 35, 104
_VALUES_WIDTH, _MOST_COLUMNS = 74, 200


def bars_content(now: Now, row: int, mode: Control, chooser: Control | None) -> Content:
    run, names = now.picture.run, now.term_names
    raw = now.view.is_on("weights-units") or not run.settings.standardize
    weights, target, sizes = _weights(now, row, raw)
    positive, negative = now.formula.classifiers[row]
    colours: tuple[Colour, Colour] = "faint" if negative is None else negative, positive
    room, overview = now.room[1] - _NOT_ROWS - _CHOOSER * bool(chooser), None
    terms: Ints = np.arange(len(names))
    if len(names) * _LEAST_ROW > room:
        terms = largest_terms(sizes, max((room - _OVERVIEW) // _LEAST_ROW, 2))
        overview = _overview(weights[1:], _round_above(sizes[1:] if raw else sizes), colours, len(terms) - 1)
    end, title = _round_above(sizes), tr("weight, in the data’s units") if raw else tr("standardized weight")
    layers = _bars(weights[terms], None if target is None else target[terms], end, colours)
    heading = partial(Label, (0, 0.5), colour="muted", widest=0.65, stays_inside=False)
    layers.append(heading(tr("← favours {name}", name=side_of(run, negative)[0]), side=-1, offset=(-4, -12)))
    layers.append(heading(tr("favours {name} →", name=side_of(run, positive)[0]), side=1, offset=(4, -12)))
    up = Axis(0.5 - len(terms), 0.5, "", {-at: names[term] for at, term in enumerate(terms)}, has_names=True)
    across = Axis(-end, end, title, has_grid=True)
    chart = Chart(across, up, layers, is_clipped=False, margins=(24, _VALUES_WIDTH))
    tip = tr("Each term’s weight; during a descent, a dark tick marks where the best fit has it.")
    plot = Plotted("weight-bars", tr("The weights as bars"), tip, chart, stretch=max(room, _OVERVIEW))
    tip = tr("Show the equation’s weights, not the standardized ones.")
    units = tick("weights-units", tr("In the data’s units"), tip, raw) if run.settings.standardize else None
    if target is not None:
        caption = tr("The bars move with the descent; the ticks are the best fit.")
    elif raw:
        caption = tr("A bar is what one unit more of its term adds to the score.")
    else:
        caption = tr("A bar is what one standard deviation of its term adds to the score.")
    return Content([[mode, GAP, units], chooser, overview, plot], caption)


def _weights(now: Now, row: int, raw: bool) -> tuple[Floats, Floats | None, Floats]:
    """The present ones, the best fit's if a descent is heading for it, and how far each bar will go."""
    formula, run, descending = now.formula, now.picture.run, now.picture.frame.step is not None
    assert run.optimum is not None
    # The scale holds still while the bars move. Without an optimum, the best fit's weights are only some
    # huge ones, which would dwarf a descent's.
    best = run.optimum.weights if run.has_optimum else formula.weights
    start = run.descent.start if descending and run.descent else formula.weights
    stops = np.array([formula.weights[row], best[row], start[row]])
    stops = formula.scaling.to_data_units(stops) if raw else stops
    sizes = np.abs(stops).max(axis=0)
    sizes[0] = max(sizes[0], not raw)  # on a scale that followed them down, shrinking weights would not show
    return stops[0], stops[1] if descending and run.has_optimum else None, sizes


def _round_above(sizes: Floats) -> float:
    largest = max(float(sizes.max()), 1e-140) if sizes.any() else 1.0
    power = 10.0 ** floor(log10(largest))
    return next((step * power for step in (1, 2, 3, 4, 6, 8) if step * power >= largest), 10 * power)


def _bars(weights: Floats, target: Floats | None, end: float, colours: tuple[Colour, Colour]) -> list[Layer]:
    ys, half = -np.arange(len(weights), dtype=float), min(0.32, 0.07 * len(weights))
    corners = np.column_stack([0 * ys, ys - half, weights, ys + half])
    layers = [
        Rule(Pen("muted"), x=0),
        *(Bars(corners[sign * weights > 0], colour) for sign, colour in zip((-1, 1), colours, strict=True)),
        Marks(np.column_stack([0 * ys, ys])[weights == 0], Dot.hollow("text", 4)),
    ]
    value = partial(Label, size=BODY + 1, side=-1, offset=(_VALUES_WIDTH, 0), stays_inside=False)
    for y, weight in zip(ys.tolist(), weights.tolist(), strict=True):
        layers.append(value((end, y), steady(weight) if weight else tr("exactly 0")))
    if target is not None:
        layers.append(Sticks(np.column_stack([target, ys - half, target, ys + half]), Pen("text", 2)))
    return layers


def _overview(weights: Floats, end: float, colours: tuple[Colour, Colour], named: int) -> Part:
    """Where there are more terms than columns, a column shows the extremes of its terms."""
    starts = np.unique(np.arange(_MOST_COLUMNS) * len(weights) // _MOST_COLUMNS)
    count, zeros = len(starts), int(np.count_nonzero(weights == 0))
    layers: list[Layer] = [Veil("faint", 0.12), Rule(Pen("outline"), y=0)]
    for sign, colour in zip((-1, 1), colours, strict=True):
        tallest = np.maximum.reduceat(sign * weights, starts).clip(0, end)
        layers.append(Bars.upright(np.arange(count + 1.0), sign * tallest, 0, colour))
    text = tr("All {n:,} terms by degree, and below, the {named} largest", n=len(weights), named=named)
    layers.append(Label((0, end), text, "muted", side=1, offset=(-4, -11), stays_inside=False))
    if zeros:
        text = tr("{zeros:,} of {count:,} exactly 0", zeros=zeros, count=len(weights))
        layers.append(Label((count, end), text, bold=True))
    up = Axis(-end, end, ticks={0: "0", end: number(end, 2)})
    chart = Chart(Axis(0, count, ticks={}), up, layers, is_clipped=False, margins=(20, 2))
    tip = tr("Every term’s weight, by degree.")
    return Plotted("weight-overview", tr("All the weights"), tip, chart, stretch=_OVERVIEW)
