"""Resample: the boundaries that other samples would have given, and how their scores scatter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from logitlab.experiment.settings import SETTINGS
from logitlab.explain.analyses.curves import sweepable
from logitlab.explain.analyses.resample import DRAWS, Draw, disagreement_rate, outline, resampled
from logitlab.explain.analyses.study import Study
from logitlab.explain.analyses.truth import why_no_fresh_points
from logitlab.learn.boundary import Lines
from logitlab.messages import tr
from logitlab.training.obstacles import fit_obstacle
from logitlab.ui.plot.chart import Axis, Chart, accuracy_axis
from logitlab.ui.plot.layers import Cached, Curves, Layer, Marks, Sticks
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.session import Overlay
from logitlab.ui.views.analysis_parts import score_cell, scores_row, study_of
from logitlab.ui.views.content import Analysis, Content, Now, Plotted
from logitlab.wording import joined, percent

_SIZE = (560, 420)  # of the grid on which the faint boundaries are traced


@dataclass(frozen=True, eq=False)
class Refit:
    slot: int
    number: int
    drawn_for: object
    draw: Draw
    projection: object
    lines: Lines


def _refits(pieces: Sequence[Refit], slot: int) -> list[Refit]:
    """Of each draw, the latest tracing."""
    return list({each.number: each for each in pieces if each.slot == slot}.values())


def analysis(now: Now) -> Analysis:
    """After a zoom the draws are only traced again, and their old lines stand in until then."""
    study_of(now)
    experiment, source = now.experiment, now.experiment.source
    viewport = experiment.viewport.filling(*next((each.size for each in now.pictures if each), _SIZE))
    wanted = {
        slot: (Study.of(experiment, slot), source)
        for slot, settings in enumerate(experiment.models)
        if not fit_obstacle(experiment.data, experiment.split, settings)
    }
    latest = {slot: _refits(now.pieces, slot) for slot in wanted}
    known = {slot: each for slot, each in latest.items() if each and each[0].drawn_for == wanted[slot]}

    def work() -> Iterator[Refit]:
        for slot in sorted(wanted, key=lambda slot: slot != experiment.active):
            old = [each.draw for each in known.get(slot, ())]
            for number, draw in enumerate(chain(old, resampled(wanted[slot][0], source, len(old)))):
                yield Refit(
                    slot,
                    number,
                    wanted[slot],
                    draw,
                    viewport.projection,
                    outline(draw.model, viewport, _SIZE),
                )

    return Analysis((wanted, viewport.cut, viewport.bounds), work, list(chain(*known.values())))


def content(now: Now) -> Content:
    """Every compared model gets its faint boundaries. The numbers are the active one's."""
    study_of(now)
    experiment, projection, under = now.experiment, now.experiment.viewport.projection, {}
    for slot in range(len(experiment.models)):
        if refits := [each for each in _refits(now.pieces, slot) if each.projection == projection]:
            faint = Curves([line for each in refits for line in each.lines], Pen("text", opacity=0.3))
            under[slot] = [Cached(("refits", id(refits[0].draw)), refits, [faint], is_slow=True)]
    draws = [each.draw for each in _refits(now.pieces, experiment.active)]
    is_fresh = why_no_fresh_points(experiment.source) is None
    left_out = tr("points left out") if experiment.data.cases is None else tr("cases left out")
    unseen = tr("fresh points") if is_fresh else left_out
    pairs = [(one.train_accuracy, one.unseen_accuracy) for one in draws if one.unseen_accuracy is not None]
    means = [percent(float(np.mean(side))) for side in zip(*pairs, strict=True)] or ["…"] * 2
    rate = disagreement_rate(draws)
    scores = [
        score_cell(tr("own sample"), means[0], "muted", Dot("muted")),
        score_cell(unseen, means[1], "accent", Dot("accent")),
        score_cell(tr("two fits disagree"), "…" if rate is None else percent(rate), "text", None),
    ]
    tip = tr("Each line joins one fit’s accuracy on its own sample and on unseen points.")
    plot = Plotted("resample-plot", tr("Accuracy of each fit"), tip, _chart(pairs, unseen) if pairs else None)
    return Content([scores_row(scores, [1, 1, 1]), plot], _verdict(now, draws, is_fresh), Overlay(under))


def _chart(pairs: list[tuple[float, float]], unseen: str) -> Chart:
    ends = np.array([(0, own, 1, other) for own, other in pairs])
    layers: list[Layer] = [Sticks(ends, Pen("muted", opacity=0.35))]
    for x, colour in enumerate(("muted", "accent")):
        dots = ends[:, 2 * x : 2 * x + 2]
        mean = dots[:, 1].mean()
        level = Sticks(np.array([[x - 0.08, mean, x + 0.08, mean]]), Pen(colour, 2.5))
        layers += [Marks(dots, Dot(colour, 3)), level]
    across = Axis(-0.25, 1.25, ticks={0: tr("its own sample"), 1: unseen})
    return Chart(across, accuracy_axis(min(chain(*pairs))), layers)


def _verdict(now: Now, draws: list[Draw], is_fresh: bool) -> str:
    if len(draws) < DRAWS and not now.is_analysed:
        return tr("Fitting… {done} of {all}", done=len(draws), all=DRAWS)
    what = tr("The faint lines are fits to {n} bootstrap samples of the training points.", n=len(draws))
    if now.experiment.data.cases is not None:
        what = tr("The faint lines are fits to {n} bootstrap samples of the training cases.", n=len(draws))
    elif is_fresh:
        what = tr("The faint lines are fits to {n} fresh draws of the data.", n=len(draws))
    if separable := sum(draw.separable for draw in draws):
        return what + " " + tr("{n} can be separated perfectly, so their lines are one of many.", n=separable)
    sentences = [what, tr("The wider they scatter, the more the model owes to chance.")]
    settings = now.experiment.settings
    loose = [name for name in sweepable(settings) if name != "degree" or settings.degree > 1]
    for setting in (SETTINGS[name] for name in loose[:1]):
        if setting.sweep and setting.sweep.rising_is_freer:
            sentences.append(tr("Lower “{setting}” to draw them together.", setting=tr(setting.title)))
        else:
            sentences.append(tr("Raise “{setting}” to draw them together.", setting=tr(setting.title)))
    return joined(sentences)
