"""The Threshold view's plots: ROC, precision against recall, and calibration."""

from collections.abc import Mapping

import numpy as np

from logitlab.explain.calibration import Calibration
from logitlab.explain.confusion import Curve, Outcomes
from logitlab.messages import tr
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Band, Label, Layer, Rule, Sticks, mark_at
from logitlab.ui.plot.marks import Dot, Marker, Pen
from logitlab.ui.views.content import Plotted
from logitlab.ui.views.outcome_parts import HALVES, QUARTERS

Position = tuple[float, float]

_GUIDE = Pen("faint", dash="dashed")
_DIAGONAL = Sticks(np.array([[0.0, 0, 1, 1]]), _GUIDE)
_SMALLEST_DOT, _LARGEST_DOT = 5, 14  # radii


def roc_plot(outcomes: Outcomes, dot_label: str = "", *, is_small: bool = False) -> Plotted:
    now = {
        place: (outcomes.false_positive_rate(place).share or 0, outcomes.recall(place).share or 0)
        for place in outcomes.rocs
    }
    guides: list[Layer] = [_DIAGONAL]
    titles = tr("false positive rate"), tr("true positive rate")
    if not is_small:
        guides.append(Label((0.5, 0.5), tr("guessing"), "muted", side=1, offset=(2, 8)))
        titles = tr("false positive rate = 1 − specificity"), tr("sensitivity")
    layers = _curves(outcomes, outcomes.rocs, now, guides, dot_label, side=1)
    layers = layers or [Label((0.5, 0.5), tr("No curve: one class only"), "muted")]
    tip = tr("Each curve is what every threshold would give for its class; the dot is what is predicted now.")
    x, y = (Axis(0, 1, title, HALVES if is_small else QUARTERS) for title in titles)
    chart = Chart(x, y, layers, is_boxed=True, is_square=True, is_clipped=False, margins=(8, 8))
    return Plotted("roc", tr("ROC curve"), tip, chart, stretch=4)


def precision_plot(outcomes: Outcomes, curves: Mapping[int, Curve | None], dot_label: str) -> Plotted:
    now = {
        place: (outcomes.recall(place).share or 0, precision)
        for place in curves
        if (precision := outcomes.precision(place).share) is not None
    }
    guides: list[Layer] = []
    if len(curves) == 1 and (chance := outcomes.prevalence(1).share):
        guides = [
            Rule(_GUIDE, y=chance),
            Label((0, chance), tr("guessing"), "muted", side=1, offset=(2, -10 if chance < 0.12 else 10)),
        ]
    layers = _curves(outcomes, curves, now, guides, dot_label, side=-1)
    layers = layers or [Label((0.5, 0.5), tr("No curve: nothing here is of that class"), "muted")]
    tip = tr("Each curve is what every threshold would give for its class; the dot is what is predicted now.")
    chart = _chart(tr("recall = sensitivity"), tr("precision"), layers)
    return Plotted("precision-recall", tr("Precision–recall curve"), tip, chart, stretch=4)


def calibration_plot(found: Calibration, label: int, name: str) -> Plotted:
    layers: list[Layer] = [Sticks(_DIAGONAL.ends, Pen("muted", dash="dashed"))]
    ends = np.column_stack([found.predicted, found.intervals[:, 0], found.predicted, found.intervals[:, 1]])
    layers.append(Sticks(ends, Pen(label, 1.6)))
    # The largest first, so that they hide none of the others.
    for at in np.argsort(-found.cases):
        radius = max(_LARGEST_DOT * float(np.sqrt(found.cases[at] / found.cases.max())), _SMALLEST_DOT)
        layers.append(mark_at((found.predicted[at], found.observed[at]), Dot(label, round(2 * radius) / 2)))
    tip = tr("For each tenth of the probability scale: what the model promised, and what happened.")
    chart = _chart(tr("predicted probability of {name}", name=name), tr("observed share"), layers, 0.05)
    return Plotted("calibration", tr("Calibration plot"), tip, chart, stretch=4)


def _curves(
    outcomes: Outcomes,
    curves: Mapping[int, Curve | None],
    now: Mapping[int, Position],
    guides: list[Layer],
    dot_label: str,
    side: int,
) -> list[Layer]:
    """Empty if no class has a curve. The label goes under the dot, on the side where the curve is not."""
    drawn, classes = {place: each.curve for place, each in curves.items() if each}, outcomes.classes
    if not drawn:
        return []
    layers: list[Layer] = []
    if len(classes) == 2:  # the area that is measured
        across, up = drawn[1].T
        layers.append(Band(across, 0 * up, up, classes[1], 0.12))
    layers += guides
    layers += [
        Sticks.along(line, Pen(classes[at], 2.4 if len(drawn) < 5 else 1.6)) for at, line in drawn.items()
    ]
    for place in drawn.keys() & now.keys():
        if dot_label:
            layers.append(
                Label(now[place], dot_label, bold=True, side=side, offset=(6 * side, 16), ground="card")
            )
        mark = Dot("text", 6, width=1.5) if len(classes) == 2 else Marker(classes[place], 13)
        layers.append(mark_at(now[place], mark))
    return layers


def _chart(across: str, up: str, layers: list[Layer], room: float = 0) -> Chart:
    """Both axes are shares, with some room at their ends."""
    x, y = (Axis(-room, 1 + room, title, QUARTERS) for title in (across, up))
    return Chart(x, y, layers, is_boxed=True, is_clipped=False, margins=(8, 12))
