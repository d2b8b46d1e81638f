"""The Sigmoid view's likelihood: each point's height, their product, and its log beside squared error."""

from dataclasses import replace

import numpy as np

from logitlab.arrays import Floats
from logitlab.explain.likelihood import MOST_ROWS, Slice, from_log, raised, slice_along
from logitlab.explain.scores import Spread
from logitlab.learn.multiclass import Softmax
from logitlab.learn.objective import log_sigmoid, sigmoid
from logitlab.messages import tr
from logitlab.ui.plot.chart import Axis, Chart, round_ticks
from logitlab.ui.plot.layers import Curves, Label, Layer, Rule, Sticks, mark_at
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.theme import BODY, SMALL
from logitlab.ui.typeset import typeset
from logitlab.ui.views.choosers import short_classifier_choice, weight_choice
from logitlab.ui.views.content import Content, Now, Parts, Plotted
from logitlab.ui.views.controls import tick
from logitlab.ui.views.formula_layers import Workings
from logitlab.ui.views.score_chart import ScoreChart
from logitlab.wording import joined, steady

_FACTORS = 3  # that are written out
_ROOM_FOR_BOTH = 430  # pixels of height, for the heights as well as the comparison
_FLAT = 0.08  # a shelf's greatest rise, as a share of the curve's


def likelihood(now: Now) -> Content:
    (row, chooser), run = short_classifier_choice(now, "sigmoid"), now.picture.run
    is_compared, is_softmax = now.view.is_on("sigmoid-squared"), isinstance(now.formula.scheme, Softmax)
    tip = tr("Compare the log loss with squared error, as one weight changes.")
    switch = tick("sigmoid-squared", tr("Why not squared error?"), tip, is_compared)
    weight = weight_choice(now, "sigmoid-weight", row, show_title=False) if is_compared else None
    parts: list[Parts] = [[switch, chooser if is_compared or not is_softmax else None, weight]]
    if has_heights := not is_compared or now.room[1] >= _ROOM_FOR_BOTH:
        parts.append(_heights(ScoreChart.of(now, row, by_own_class=True), is_compared))
    caption = tr(
        "The likelihood L multiplies the heights of the training points. Raising it lowers the loss."
    )
    if weight:
        cut = slice_along(run, now.formula, row, weight.value)
        plots = _comparison(now, cut, now.term_names[weight.value])
        parts += [plots] if has_heights else plots
        caption = tr("Log loss is one convex bowl. Squared error has flat shelves, where a descent stalls.")
        if cut.is_sample:
            caption = joined([caption, tr("From a sample of {count:,}.", count=MOST_ROWS)])
    elif run.settings.balanced:
        caption = tr(
            "The likelihood L multiplies the heights of the training points. "
            "Training lowers a weighted loss instead, to balance the classes."
        )
    return Content(parts, caption)


def _heights(scores: ScoreChart, is_small: bool) -> Plotted:
    spread, end = scores.spread, scores.spread.axis_end
    z, is_trained = spread.z.clip(-end, end), ~spread.is_test
    positions = np.column_stack([z, sigmoid(np.where(spread.positive, z, -z))])
    along, drawn = np.linspace(-1.05 * end, 1.05 * end, 120), scores.drawn(is_trained)
    layers: list[Layer] = [Rule(Pen("outline"), y=0), Rule(Pen("border"), y=1)]
    for label in np.unique(spread.labels[drawn]).tolist():
        tops = positions[drawn[spread.labels[drawn] == label]]
        layers.append(Sticks(np.hstack([tops * (1, 0), tops]), Pen(label, opacity=0.35)))
    for is_positive, name, colour in scores.sides:
        side = 2 * is_positive - 1
        layers.append(Curves([np.column_stack([along, sigmoid(side * along)])], Pen(colour, 2)))
        if name:
            text = tr("p, for {name}", name=name) if is_positive else tr("1 − p, for {name}", name=name)
            layers.append(
                Label((side * 1.05 * end, 1), text, size=BODY, side=-side, offset=(0, -15), widest=0.5)
            )
    layers += scores.points(positions, is_trained)
    layers += [replace(each, ground="card") for each in scores.beyond(end, (0.5, 0.5), is_trained)]
    for at in np.flatnonzero(np.isin(spread.rows, scores.now.view.marked[:1]) & is_trained):
        text = from_log(float(_logs(spread)[at]))
        layers.append(Label((z[at], positions[at, 1]), text, "on_accent", BODY, True, 1, (12, 10), "accent"))
    workings = _workings(spread, scores.now.room[0])
    up = Axis(
        -0.04,
        1.36 if is_small else 1.12,
        tr("P(own class)") if is_small else tr("height: the probability of its own class"),
        {0: "0", 0.5: "0.5", 1: "1"},
    )
    margins = len(workings.lines) * Workings.LINE + 4, 12
    chart = Chart(
        scores.across(end), up, [*layers, workings], is_boxed=True, is_clipped=False, margins=margins
    )
    return scores.plot(chart, positions, is_trained, stretch=6)


def _logs(spread: Spread) -> Floats:
    return log_sigmoid(np.where(spread.positive, spread.z, -spread.z))


def _workings(spread: Spread, width: int) -> Workings:
    """The product is found as a sum of logs: a thousand points take it below the smallest float."""
    logs, cases = _logs(spread)[~spread.is_test], spread.cases[~spread.is_test]
    total, count, has_counts = float(cases @ logs), int(cases.sum()), cases.max() > 1
    factors = [
        (f"{height:.2f}" if height >= 0.005 else f"({from_log(each)})") + raised(times) * (times > 1)
        for each, height, times in zip(
            logs[:_FACTORS].tolist(), np.exp(logs[:_FACTORS]), cases.tolist(), strict=False
        )
    ]
    while (
        len(factors) > 1 and len("".join(factors)) > (width - 305) / 8
    ):  # the rest of the line takes that much
        factors.pop()
    product = " × ".join(factors + ["…"] * (len(logs) > len(factors)))
    mean = tr(
        "= {total} ÷ {count:,} = {loss}, the loss",
        total=steady(0 - total),
        count=count,
        loss=steady(spread.mean_loss, 3),
    )
    heights = r"L = \prod_i P(y_i | \mathbf{x}_i)" + "^{c_i}" * bool(has_counts)
    return Workings(
        [
            (typeset(heights, True), f"= {product} = {from_log(total)}"),
            (typeset(r"-(\log L) / n", True), mean),
        ]
    )


def _comparison(now: Now, cut: Slice, name: str) -> list[Plotted]:
    low, high = cut.weights[0], cut.weights[-1]
    along = tr("weight of {name}", name=name)
    if now.picture.run.settings.standardize:
        along = tr("weight of {name}, standardized", name=name)
    across = Axis(low, high, along, round_ticks(low, high, 4))
    plots = []
    for key, title, means, colour in (
        ("log-loss", tr("log loss"), cut.log_loss, "accent"),
        ("squared-error", tr("squared error"), cut.squared_error, "mistake"),
    ):
        # The steeper side of the log loss leaves the plot, or its other side would look flat.
        highest = max(2.5 * min(means[0], means[-1]), means[cut.now or 0] * (cut.now is not None), 2)
        top = 1.35 * max(min(means.max(), highest), 1e-9)
        layers: list[Layer] = [
            Curves([np.column_stack([cut.weights, means])], Pen(colour, 2.2)),
            Label(((low + high) / 2, top), title, colour, BODY, True, ground="card"),
        ]
        if cut.now is not None:
            layers.append(mark_at((cut.weights[cut.now], means[cut.now]), Dot("text", 4.5)))
        elif key == "log-loss":
            layers.append(
                Label(
                    ((low + high) / 2, 0.6 * top),
                    tr("the weight is off the axis"),
                    "muted",
                    SMALL - 1,
                    ground="card",
                )
            )
        if key == "squared-error":
            layers += _shelf(cut)
        up = Axis(-0.05 * top, top, ticks=round_ticks(0, top / 1.1, 3))
        tip = tr(
            "The mean over the training points as this weight changes and the others stay. "
            "The dot is the present weight."
        )
        plots.append(
            Plotted(f"sigmoid-{key}", title, tip, Chart(across, up, layers, is_boxed=True), stretch=4)
        )
    return plots


def _shelf(cut: Slice) -> list[Layer]:
    """A word at the higher end, if it is indeed flat there."""
    errors, weights = cut.squared_error, cut.weights
    end, inward = (0, 1) if errors[0] > errors[-1] else (-1, -1)
    near = np.abs(weights - weights[end]) < 0.2 * np.ptp(weights)
    if not np.ptp(errors[near]) < _FLAT * np.ptp(errors):
        return []
    return [Label((weights[end], errors[end]), tr("flat"), "muted", side=inward, offset=(0, 11))]
