"""The Sigmoid view's odds and log odds, with the steps of one feature that show its odds ratio."""

from dataclasses import replace
from itertools import pairwise
from math import log

import numpy as np

from logitlab.arrays import Bools, Floats
from logitlab.explain.likelihood import from_log
from logitlab.explain.odds import Walk, odds_at, telling_feature, undecided_row, walk_through
from logitlab.learn.multiclass import Softmax, TwoClasses
from logitlab.learn.objective import sigmoid
from logitlab.messages import tr
from logitlab.ui.canvas.chart import is_about
from logitlab.ui.plot.arrows import Arrows
from logitlab.ui.plot.chart import Chart
from logitlab.ui.plot.layers import Curves, Label, Layer, Rule
from logitlab.ui.plot.marks import Pen
from logitlab.ui.session import Overlay
from logitlab.ui.theme import BODY
from logitlab.ui.typeset import Formula, typeset
from logitlab.ui.views.choosers import short_classifier_choice
from logitlab.ui.views.content import Content, Now
from logitlab.ui.views.controls import drop_down
from logitlab.ui.views.formula_layers import Written
from logitlab.ui.views.odds_scale import INDENT, OddsScale
from logitlab.ui.views.score_chart import GUIDE, ScoreChart
from logitlab.wording import isolated, joined, steady

_FORMULAS = r"p = \sigma(z)", r"\frac{p}{1 - p} = e^z", r"\log \frac{p}{1 - p} = z"
_CHANCES = 0.5, 0.9, 0.1, 0.99, 0.01, 0.75, 0.25  # each has a guide, if the earlier ones leave it room
_ENDS, _TOPS = (2, 3, 4), (4, 6, 10, 15, 25, 50)
_WIDEST_ODDS = 5  # of the scores; beyond it, odds are all but 0 or far above the plot
_STEP = Pen("accent", 2.2)


def axis_formulas() -> list[Formula]:
    return [typeset(latex) for latex in _FORMULAS]


def odds(now: Now, stage: float, goal: int) -> Content:
    (row, chooser), run = short_classifier_choice(now, "sigmoid"), now.picture.run
    best, names = run.best.formula if run.best else None, dict(enumerate(map(isolated, run.data.features)))
    assert best is not None
    feature = now.view.one_of("sigmoid-feature", names, telling_feature(best, row))
    point = now.marked_row
    if point is None:
        point = now.remembered("undecided", (run, row), lambda: undecided_row(run, best, row))
    walk = walk_through(run, best, row, feature, point)
    steps, scores = odds_at(now.formula, row, walk.places), ScoreChart.of(now, row, by_own_class=False)

    # The axes close in on the best fit's points and steps, and stand still during a descent.
    spread, at_best = scores.spread, odds_at(best, row, walk.places)
    end: float = next(
        (each for each in _ENDS if each >= max(spread.usual, *np.abs(at_best))), spread.axis_end
    )
    top = next((each for each in _TOPS if log(each / 1.2) >= at_best.max()), _TOPS[-1])
    end = float(np.interp(stage, (0, 1, 2), (spread.axis_end, min(end, _WIDEST_ODDS), end)))
    scale = OddsScale(stage, end, top)
    (low, high), z = scale.bounds, spread.z.clip(-end, end)
    along, positions = np.linspace(-1.05 * end, 1.05 * end, 240), np.column_stack([z, scale.heights(z)])
    is_shown = positions[:, 1] <= high
    layers = [
        scores.cut,
        *_guides(scale),
        Curves(
            [np.column_stack([along, scale.heights(along).clip(max=high + 3 * (high - low))])], Pen("text", 2)
        ),
        *scores.points(positions, is_shown),
        *_beyond(scores, scale, is_shown),
        Written((-0.55 * end, low + 0.88 * (high - low)), axis_formulas()[scale.nearest]),
        *_staircase(scale, walk, steps),
    ]
    if above := int(spread.cases @ ~is_shown):
        layers.append(
            Label((1.05 * end, high), tr("↑ {count:,} higher", count=above), "muted", side=-1, ground="card")
        )
    chart = Chart(scores.across(end), scale.axis(scores.sides[0].name), layers, is_boxed=True, indent=INDENT)
    tip = tr("Choose the feature whose step is shown. Click a point to step from there.")
    control = drop_down("sigmoid-feature", tr("Step in"), tip, names, feature) if len(names) > 1 else None
    caption = _caption(now, walk, steps, goal == 2)
    return Content(
        [[chooser, control], scores.plot(chart, positions, is_shown)],
        caption,
        _on_canvas(now, walk, steps, point),
    )


def _beyond(scores: ScoreChart, scale: OddsScale, is_shown: Bools) -> list[Label]:
    """Beside the points that wait there, where they cannot pass for a guide's label."""
    labels = scores.beyond(scale.end, (scale.at(-scale.end), scale.at(scale.end)), is_shown)
    right, up = (26, 0) if scale.nearest == 2 else (0, 16)  # clear of the curve
    return [replace(each, offset=(right * each.side, -up * each.side), ground="card") for each in labels]


def _guides(scale: OddsScale) -> list[Layer]:
    """They stay with their probabilities as the axis changes."""
    (low, high), taken = scale.bounds, list[float]()
    layers: list[Layer] = [Rule(Pen("outline"), y=scale.at(-200))] * (scale.stage <= 1)
    least, most = (0.22, 0.78) if scale.nearest == 2 else (0.11, 0.9)  # clear of the other labels
    for p in _CHANCES:
        height = scale.at(log(p / (1 - p)))
        share = (height - low) / (high - low)
        if least < share < most and all(abs(share - other) > 0.11 for other in taken):
            taken.append(share)
            side = -1 if p <= 0.5 else 1  # on the side that the curve and the staircase leave empty
            layers.append(Rule(GUIDE if p == 0.5 else Pen("border"), y=height))
            layers.append(
                Label((-side * 1.05 * scale.end, height), f"p = {p}", "muted", side=side, offset=(0, -9))
            )
    return layers


def _staircase(scale: OddsScale, walk: Walk, steps: Floats) -> list[Layer]:
    """A tread is the feature's step, and a riser is what it does. Of two narrow ones, one is labelled."""
    (low, high), edge = scale.bounds, 1.05 * scale.end
    corners = np.column_stack(
        [steps.clip(-2 * edge, 2 * edge), scale.heights(steps).clip(2 * low - high, 2 * high - low)]
    )
    arrows, labels = [], list[Layer]()
    for at, ((left, foot), (right, head)) in enumerate(pairwise(corners.tolist())):
        arrows += [(left, foot, right, foot), (right, foot, right, head)]
        rise, way = steps[at + 1] - steps[at], 1 if right >= left else -1
        is_seen = abs(left + right) < 2 * edge and low < foot < high
        if not is_seen or (at < len(steps) - 2 and abs(right - left) < 0.22 * edge):
            continue
        effect = (
            steady(float(np.diff(sigmoid(steps))[at])),
            from_log(rise),
            steady(rise),
        )[scale.nearest]
        effect = f"× {effect}" if scale.nearest == 1 else effect if rise < 0 else f"+{effect}"
        middle = (foot + min(max(head, low), high)) / 2
        labels.append(
            Label((right, middle), effect, "accent", BODY + 1, True, way, (4 * way, -2 * way), "card")
        )
        if len(labels) == 1:
            where, offset = (left, foot), (2 * way, 13 * way)
            labels.append(Label(where, walk.title, "text", BODY, False, way, offset, "card", widest=0.5))
    return [Arrows(np.array(arrows), _STEP), *labels]


def _caption(now: Now, walk: Walk, steps: Floats, is_log: bool) -> str:
    rise, step = steps[-1] - steps[-2], walk.phrase
    ratio = from_log(rise)
    if isinstance(now.formula.scheme, Softmax):
        text = tr(
            "{step} multiplies the odds by {ratio} here. Under softmax, that depends on where it starts.",
            step=step,
            ratio=ratio,
        )
    elif not walk.is_even:
        text = tr(
            "{step} multiplies the odds by {ratio} here. With curved terms, that depends on where it starts.",
            step=step,
            ratio=ratio,
        )
    elif is_log:
        text = tr(
            "{step} always adds {rise} to the log odds, so the odds ratio is exp({rise}) = {ratio}.",
            step=step,
            rise=steady(rise),
            ratio=ratio,
        )
    else:
        text = tr(
            "{step} multiplies the odds by {ratio}, wherever it starts. That is the odds ratio.",
            step=step,
            ratio=ratio,
        )
    if walk.is_even and walk.size not in (0, 1):
        return joined([text, tr("For one unit it is {ratio}.", ratio=from_log(rise / walk.size))])
    return text


def _on_canvas(now: Now, walk: Walk, steps: Floats, point: int) -> Overlay:
    picture, data = now.picture, now.picture.run.data
    if not is_about(picture, now.experiment):
        return Overlay()
    positions = picture.viewport.positions(replace(data.only(np.full(len(steps), point)), points=walk.places))
    if len(picture.viewport.axes) == 1 and isinstance(now.formula.scheme, TwoClasses | Softmax):
        positions[:, 1] = sigmoid(steps)
    ends = np.hstack([positions[:-1], positions[1:]])
    arrows = {now.experiment.active: [Arrows(ends, _STEP, rim="card")]}
    return Overlay(over=arrows) if data.cases is None else Overlay(under=arrows)  # where it hides no count
