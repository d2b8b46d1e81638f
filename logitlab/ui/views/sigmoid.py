"""Every point at its score: with its probability, its odds, its likelihood or its loss."""

from dataclasses import replace

import numpy as np

from logitlab.arrays import Bools, Floats
from logitlab.learn.multiclass import Softmax
from logitlab.learn.objective import log_sigmoid, sigmoid
from logitlab.messages import tr
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Bars, Cached, Curves, Label, Layer, Rule
from logitlab.ui.plot.marks import Pen
from logitlab.ui.theme import BODY, text_width, theme
from logitlab.ui.views.content import Content, Now
from logitlab.ui.views.controls import classifier_choice, drop_down, segments
from logitlab.ui.views.likelihood import likelihood
from logitlab.ui.views.odds import axis_formulas, odds
from logitlab.ui.views.odds_scale import EDGE, INDENT, STAGES, glide
from logitlab.ui.views.score_chart import GUIDE, ScoreChart
from logitlab.wording import number, steady

_GAP, _BAR = 0.04, 0.17  # above 1 and below 0, in probability
_AROUND_SEGMENT = 16.5  # pixels, which do not grow with the type


def content(now: Now) -> Content:
    options = {
        "probability": (
            tr("Probability"),
            tr("Show each point on the S-curve that turns its score into a probability."),
        ),
        "odds": (tr("Odds"), tr("Stretch the probability into odds, which a feature’s step multiplies.")),
        "log-odds": (tr("Log odds"), tr("Take the log of the odds, which makes the curve a straight line.")),
        "likelihood": (
            tr("Likelihood"),
            tr("Multiply the probabilities that the points get for their own classes."),
        ),
        "loss": (tr("Loss"), tr("Show each point on the loss curve of its class, at its loss.")),
    }
    mode, texts = segments(now, "sigmoid-curve", options), {name: text for name, (text, _) in options.items()}
    around = _AROUND_SEGMENT / theme().text_scale
    if sum(text_width(text, BODY) + around for text in texts.values()) > now.room[0]:
        tip = tr("Choose what the points’ height shows.")
        mode = drop_down(mode.name, tr("Show"), tip, texts, mode.value, show_title=False)
    if STAGES.get(mode.value):
        axis_formulas()  # the first typesetting is slow, and would use up the glide's time
    stage, is_gliding = glide(now, STAGES.get(mode.value))
    if mode.value == "likelihood":
        shown = likelihood(now)
    elif mode.value == "loss":
        shown = _losses(now)
    else:
        shown = odds(now, stage, STAGES[mode.value]) if stage else _probabilities(now)
    return replace(shown, parts=[mode, *shown.parts], is_moving=is_gliding)


def _probabilities(now: Now) -> Content:
    """Each class's bars stand at its own y: the positive one's on 1, and the other's under 0."""
    row, chooser = classifier_choice(now, "sigmoid")
    scores = ScoreChart.of(now, row, by_own_class=False)
    spread, end = scores.spread, scores.spread.axis_end
    along, threshold = np.linspace(-1.05 * end, 1.05 * end, 120), spread.threshold or 0.5
    still: list[Layer] = [
        scores.cut,
        *(Rule(Pen("border"), y=height) for height in (0, 1)),
        Rule(GUIDE, y=threshold),
        Curves([np.column_stack([along, sigmoid(along)])], Pen("text", 2)),
        Label((-0.58 * end, 0.75), "p = σ(z)", size=BODY + 2, bold=True),
    ]
    if spread.threshold:
        text = tr("threshold {value}", value=number(threshold))
        still.append(Label((1.05 * end, threshold), text, "muted", side=-1, offset=(0, 10)))
    layers: list[Layer] = [Cached("curves", ("probability", spread.threshold), still)]
    tallest = max(spread.bars.max(), spread.cases.sum() / 20)
    for is_positive, name, colour in scores.sides:
        outward, counts = 2 * is_positive - 1, spread.bars[int(is_positive)]
        foot, edges = is_positive + outward * _GAP, np.linspace(-end, end, len(counts) + 1)
        layers.append(Bars.upright(edges, outward * _BAR * counts / tallest, foot, colour, 0.59))
        layers.append(
            Label((-outward * end, foot + 0.75 * outward * _BAR), name, size=BODY, side=outward, widest=0.4)
        )
    z = spread.z.clip(-end, end)  # far ones wait at the axis's end
    positions = np.column_stack([z, sigmoid(z)])
    layers += [*scores.points(positions), *scores.beyond(end, (0.08, 0.92))]
    title = tr("probability p of {name}", name=scores.sides[0].name)
    up = Axis(-EDGE, 1 + EDGE, title, {0: "0", 0.5: "0.5", 1: "1"})
    caption = tr("Training slides the classes apart. The bars count the points.")
    if isinstance(now.formula.scheme, Softmax):
        caption = tr("Softmax is a sigmoid too: z = its score − log Σ exp(other scores).")
    elif now.picture.run.data.cases is not None:
        caption = tr("Training slides the classes apart. The bars count the cases.")
    chart = Chart(scores.across(end), up, layers, is_boxed=True, indent=INDENT)
    return Content([chooser, scores.plot(chart, positions)], caption)


def _on_cost_curve(z: Floats, positive: Bools | bool) -> Floats:
    return np.column_stack([z, -log_sigmoid(np.where(positive, z, -z))])


def _losses(now: Now) -> Content:
    is_softmax = isinstance(now.formula.scheme, Softmax)
    row, chooser = classifier_choice(now, "sigmoid", enabled=not is_softmax)
    scores = ScoreChart.of(now, row, by_own_class=True)
    spread, end = scores.spread, scores.spread.axis_end
    along, top = np.linspace(-1.05 * end, 1.05 * end, 120), 1.04 * end
    still: list[Layer] = [scores.cut, Rule(Pen("border"), y=0)]
    for is_positive, name, colour in scores.sides:
        inward = 2 * is_positive - 1
        at = -0.82 * inward * end, 0.93 * top
        formula = "−log p" if is_positive else "−log(1 − p)"  # untranslated
        still.append(Curves([_on_cost_curve(along, is_positive)], Pen(colour, 2)))
        still.append(Label(at, formula, colour, BODY + 2, True, inward))
        if name:
            text = tr("for {name}", name=name)
            still.append(Label(at, text, size=BODY, side=inward, offset=(18 * inward, 19), widest=0.3))
    height, text = min(spread.mean_loss, 0.78 * top), tr("mean loss {loss}", loss=steady(spread.mean_loss, 3))
    positions = _on_cost_curve(spread.z.clip(-end, end), spread.positive)
    layers = [
        Cached("curves", ("loss", scores.sides, spread.threshold), still),
        *[Rule(Pen("text", dash="dashed"), y=height)] * (height == spread.mean_loss),
        Label((1.05 * end, max(height, 0.03 * top)), text, side=-1, offset=(-2, -11), ground="card"),
        *scores.points(positions),
        *scores.beyond(end, (0.45 * end, 0.45 * end)),
    ]
    caption = tr("A point pays little when right, and dearly when sure but wrong.")
    if is_softmax:
        caption = tr("Under softmax each point pays for the p of its own class.")
    chart = Chart(scores.across(end), Axis(-0.04 * end, top, tr("loss")), layers, is_boxed=True)
    return Content([chooser, scores.plot(chart, positions)], caption)
