"""Every point on the S-curve, or on its cost curve."""

from math import log
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Bools, Floats
from logitlab.experiment import edits
from logitlab.explain.scores import Spread, spread_of
from logitlab.learn.multiclass import Softmax
from logitlab.learn.objective import log_sigmoid, sigmoid
from logitlab.messages import tr
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Bars, Cached, Curves, Label, Layer, Marks, Points, Rule, marker_size
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, Colour
from logitlab.ui.views.content import Content, Now, Plotted
from logitlab.ui.views.controls import classifier_choice, segments, side_of
from logitlab.wording import number, steady

_GAP, _BAR = 0.04, 0.17  # above 1 and below 0, in probability
_MOST_RINGS = 100
_GUIDE = Pen("faint", 1.2, "dashed")


class _Side(NamedTuple):
    is_positive: bool
    name: str
    colour: Colour


def content(now: Now) -> Content:
    formula, run = now.formula, now.picture.run
    on_s = tr("Show each point on the S-curve that turns its score into a probability.")
    on_cost = tr("Show each point on the cost curve of its class, at its loss.")
    options = {"probability": (tr("Probability"), on_s), "loss": (tr("Loss"), on_cost)}
    curve = segments(now, "sigmoid-curve", options)
    costs, is_softmax = curve.value == "loss", isinstance(formula.scheme, Softmax)
    row, chooser = classifier_choice(now, "sigmoid", enabled=not (is_softmax and costs))
    positive, negative = formula.classifiers[row]
    sides = [_Side(True, *side_of(run, positive)), _Side(False, *side_of(run, negative))]
    across, caption = tr("score z"), tr("Training slides the classes apart. The bars count the points.")
    if is_softmax and costs:
        sides, across = [_Side(True, "", "muted")], tr("log odds of its own class")
        caption = tr("Under softmax each point pays for the p of its own class.")
    elif is_softmax:
        across = tr("log odds z of {name}", name=sides[0].name)
        caption = tr("Softmax is a sigmoid too: z = its score − log Σ exp(other scores).")
    elif costs:
        caption = tr("A point pays little when right, and dearly when sure but wrong.")
    spread = spread_of(run, formula, None if is_softmax and costs else row)
    end, drawn = spread.axis_end, spread.drawn
    positions = _on_curve(spread.z.clip(-end, end), spread.positive, costs)  # far ones wait at the axis's end

    def mark(session: Session, pick: Pick) -> None:
        if pick.phase == "press" and len(session.experiment.data) == len(run.data):
            found = pick.nearest(positions[drawn], 12)
            session.apply(edits.mark() if found is None else edits.mark(int(spread.rows[drawn[found]])))

    up, still, moving = (_cost_curves if costs else _s_curve)(spread, sides)
    size, marked = marker_size(len(drawn)), np.isin(spread.rows, now.view.marked[:_MOST_RINGS])
    layers = [
        Cached("curves", (costs, sides, spread.threshold), [Rule(_GUIDE, x=_cut(spread)), *still]),
        *moving,
        Points(positions[drawn], spread.labels[drawn], spread.is_test[drawn], size),
        Marks(positions[marked], Dot(None, 0.9 * size, "accent", 2)),
        *_beyond(spread, (0.45 * end,) * 2 if costs else (0.08, 0.92)),
    ]
    chart = Chart(Axis(-1.05 * end, 1.05 * end, across), up, layers, is_boxed=True)
    tip = tr("Each point at its score; click one to find it on the canvas.")
    plot = Plotted("sigmoid-plot", tr("Points by their score"), tip, chart, mark)
    return Content([curve, chooser, plot], caption)


def _cut(spread: Spread) -> float:
    return log(spread.threshold / (1 - spread.threshold)) if spread.threshold else 0.0


def _on_curve(z: Floats, positive: Bools | bool, costs: bool) -> Floats:
    return np.column_stack([z, -log_sigmoid(np.where(positive, z, -z)) if costs else sigmoid(z)])


def _s_curve(spread: Spread, sides: list[_Side]) -> tuple[Axis, list[Layer], list[Layer]]:
    """Each class's bars stand at its own y: the positive one's on 1, and the other's under 0."""
    end, threshold = 1.05 * spread.axis_end, spread.threshold or 0.5
    still: list[Layer] = [
        *(Rule(Pen("border"), y=height) for height in (0, 1)),
        Rule(_GUIDE, y=threshold),
        Curves([_on_curve(np.linspace(-end, end, 120), True, False)], Pen("text", 2)),
        Label((-0.55 * end, 0.75), "p = σ(z)", size=BODY + 2, bold=True),
    ]
    if spread.threshold:
        text = tr("threshold {value}", value=number(threshold))
        still.append(Label((end, threshold), text, "muted", side=-1, offset=(0, 10)))
    moving: list[Layer] = []
    tallest = max(spread.bars.max(), len(spread.rows) / 20)
    for is_positive, name, colour in sides:
        outward, counts = 2 * is_positive - 1, spread.bars[int(is_positive)]
        foot, edges = is_positive + outward * _GAP, np.linspace(-1, 1, len(counts) + 1) * spread.axis_end
        moving.append(Bars.upright(edges, outward * _BAR * counts / tallest, foot, colour, 0.59))
        at = -outward * spread.axis_end, foot + 0.75 * outward * _BAR
        moving.append(Label(at, name, size=BODY, side=outward, widest=0.4))
    edge, title = _GAP + _BAR + 0.015, tr("probability p of {name}", name=sides[0].name)
    return Axis(-edge, 1 + edge, title, {0: "0", 0.5: "0.5", 1: "1"}), still, moving


def _cost_curves(spread: Spread, sides: list[_Side]) -> tuple[Axis, list[Layer], list[Layer]]:
    end, top = 1.05 * spread.axis_end, 1.04 * spread.axis_end
    still: list[Layer] = [Rule(Pen("border"), y=0)]
    for is_positive, name, colour in sides:
        inward = 2 * is_positive - 1
        at = -0.78 * inward * end, 0.93 * top
        formula = "−log p" if is_positive else "−log(1 − p)"  # untranslated
        still.append(Curves([_on_curve(np.linspace(-end, end, 120), is_positive, True)], Pen(colour, 2)))
        still.append(Label(at, formula, colour, BODY + 2, True, inward))
        if name:
            text = tr("for {name}", name=name)
            still.append(Label(at, text, size=BODY, side=inward, offset=(18 * inward, 19), widest=0.3))
    height, text = min(spread.mean_loss, 0.78 * top), tr("mean loss {loss}", loss=steady(spread.mean_loss, 3))
    moving: list[Layer] = [Rule(Pen("text", dash="dashed"), y=height)] * (height == spread.mean_loss)
    moving.append(Label((end, max(height, 0.03 * top)), text, side=-1, offset=(-2, -11), ground="card"))
    return Axis(-0.04 * spread.axis_end, top, tr("loss")), still, moving


def _beyond(spread: Spread, heights: tuple[float, ...]) -> list[Layer]:
    (left, right), end = spread.beyond, 1.05 * spread.axis_end
    at_left = Label((-end, heights[0]), tr("← {count:,} further", count=left), "muted", side=1)
    at_right = Label((end, heights[1]), tr("{count:,} further →", count=right), "muted", side=-1)
    return [label for label, count in ((at_left, left), (at_right, right)) if count]
