"""Truth: how far each measured accuracy can be trusted, beside the accuracy on 20,000 fresh points."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from logitlab.experiment import edits
from logitlab.experiment.comparison import slot_titles
from logitlab.explain.analyses.truth import (
    FRESH_ROWS,
    best_accuracy,
    fresh_accuracy,
    has_true_boundary,
    why_no_fresh_points,
)
from logitlab.explain.picture import Picture
from logitlab.explain.readings import likely_range
from logitlab.explain.uncertainty import accuracy_interval
from logitlab.messages import tr, tr_count
from logitlab.ui.canvas.chart import TRUTH_PEN, shows_truth, truth_layer
from logitlab.ui.plot.chart import Axis, Chart, accuracy_axis
from logitlab.ui.plot.layers import Bars, Label, Layer, Rule, mark_at
from logitlab.ui.plot.marks import Dot
from logitlab.ui.session import Overlay
from logitlab.ui.theme import BODY, SMALL
from logitlab.ui.views.analysis_parts import study_of
from logitlab.ui.views.content import GAP, Analysis, Content, Now, Plotted
from logitlab.ui.views.controls import hold_out, push, tick
from logitlab.wording import percent

_NAMES_WIDTH, _ROOMY_ROW, _NOT_ROWS = 112, 38, 150  # pixels


class _Line(NamedTuple):
    """A measured accuracy, or without `rows` a compared model's title."""

    name: str
    colour: str
    rows: int = 0
    accuracy: float | None = None  # None while it is being worked out
    is_test: bool = False
    has_interval: bool = True  # training accuracy has none: its error is a bias, not chance

    @property
    def interval(self) -> tuple[float, float] | None:
        return (
            accuracy_interval(self.accuracy, self.rows)
            if self.has_interval and self.accuracy is not None
            else None
        )


def _pictures(now: Now) -> dict[int, Picture]:
    """While new data is being fitted, the pictures are still those of the old."""
    study_of(now)
    data, is_edited = now.experiment.data, now.experiment.source.edited
    return {
        slot: each for slot, each in enumerate(now.pictures) if each and (is_edited or each.run.data == data)
    }


def analysis(now: Now) -> Analysis:
    source, pictures = now.experiment.source, _pictures(now)

    def work() -> Iterator[tuple[int, float]]:
        if not why_no_fresh_points(source):
            for slot, picture in pictures.items():
                yield slot, fresh_accuracy(picture.frame.model, source)

    return Analysis((source, {slot: (each.run, each.frame.step) for slot, each in pictures.items()}), work)


def content(now: Now) -> Content:
    experiment, source, pictures = now.experiment, now.experiment.source, _pictures(now)
    no_fresh, is_known, lines = why_no_fresh_points(source), has_true_boundary(source), []
    for slot, picture in pictures.items():
        frame, split, colour = picture.frame, picture.run.split, f"model-{slot}"
        lines += [_Line(slot_titles(experiment)[slot], colour)] * (len(experiment.models) > 1)
        lines.append(_Line(tr("train"), "muted", len(split.train), frame.train_accuracy, has_interval=False))
        lines += [_Line(tr("test"), colour, len(split.test), frame.test_accuracy, True)] * bool(
            len(split.test)
        )
        lines += [_Line(tr("fresh"), colour, FRESH_ROWS, dict(now.pieces).get(slot))] * (not no_fresh)
    chart = (
        _chart(lines, best_accuracy(source) if is_known else None, now.room[1] - _NOT_ROWS) if lines else None
    )
    keep = tick(
        "keep-truth",
        tr("Keep the true boundary"),
        tr("Leave it on the canvas when this view is closed, and in exports."),
        experiment.viewport.show_truth,
        lambda session, on: session.apply(edits.change_viewport(show_truth=on)),
    )
    tip = tr("Keep a quarter of the points out of training, to test the model on.")
    holder = push("truth-hold-out", tr("Hold out test points"), tip, hold_out, "link")
    sentences = [no_fresh or tr("With a feature left out, the true boundary is not known.")]
    if is_known:
        sentences = [tr("On fresh points, no model can expect to beat the dotted true boundary.")]
    if (active := pictures.get(experiment.active)) and (rows := len(active.run.split.test)):
        sentences[:0] = [
            tr_count(
                "{count} test point can only place the accuracy at {range} (95% interval).",
                "{count} test points can only place the accuracy at {range} (95% interval).",
                rows,
                range=likely_range(active),
            )
        ]
    under = [truth_layer(experiment)] if is_known and not shows_truth(experiment) else []
    tip = tr("Each accuracy, with the range in which the true one lies 19 times in 20.")
    controls = [keep if is_known else None, GAP, None if len(experiment.split.test) else holder]
    plot = Plotted("truth-plot", tr("Accuracies and their uncertainty"), tip, chart)
    return Content(
        [controls, plot], " ".join(sentences), Overlay(dict.fromkeys(range(len(experiment.models)), under))
    )


def _chart(lines: list[_Line], best: float | None, height: float) -> Chart:
    """Each accuracy as a dot, on a bar that is its 95% interval."""
    known = [best, *((line.interval or (line.accuracy,))[0] for line in lines)]
    across, is_roomy = (
        accuracy_axis(min(each for each in known if each is not None), has_grid=True),
        height / len(lines) >= _ROOMY_ROW,
    )
    layers: list[Layer] = []
    if best is not None:
        text = tr("true boundary {accuracy}", accuracy=percent(best))
        layers += [
            Rule(TRUTH_PEN, x=best),
            Label((best, 0.5), text, "mistake", side=-0.75, offset=(0, -11), stays_inside=False),
        ]
    for y, line in zip(range(0, -len(lines), -1), lines, strict=True):
        name = Label(
            (across.low, y), line.name, side=1, offset=(-_NAMES_WIDTH, -8 * is_roomy), stays_inside=False
        )
        if not line.rows:
            layers.append(
                replace(name, colour=line.colour, bold=True, ground="card", offset=(-_NAMES_WIDTH, 4))
            )
            continue
        value = "…" if line.accuracy is None else percent(line.accuracy)
        layers += [
            name,
            replace(
                name, text=value, size=BODY + 3 * is_roomy, bold=True, side=-1, offset=(-6, name.offset[1])
            ),
        ]
        if is_roomy:
            count = tr_count("{count} point", "{count} points", line.rows)
            layers.append(replace(name, text=count, colour="muted", size=SMALL, offset=(-_NAMES_WIDTH, 10)))
        if line.interval:
            layers.append(
                Bars(
                    np.array([[line.interval[0], y - 0.28, line.interval[1], y + 0.28]]),
                    line.colour,
                    0.28,
                    14,
                )
            )
        if line.accuracy is not None:
            layers.append(
                mark_at(
                    (line.accuracy, y), Dot.hollow(line.colour, 4) if line.is_test else Dot(line.colour, 4.5)
                )
            )
    return Chart(
        across,
        Axis(0.5 - len(lines), 0.5, ticks={}),
        layers,
        is_clipped=False,
        margins=(20, 18),
        indent=_NAMES_WIDTH,
    )
