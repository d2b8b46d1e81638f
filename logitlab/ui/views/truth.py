"""Truth: how far each measured accuracy can be trusted, beside the accuracy on 20,000 fresh points."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from logitlab.data.source import Source
from logitlab.experiment import edits
from logitlab.experiment.comparison import slot_titles
from logitlab.explain.amounts import amount
from logitlab.explain.analyses import truth
from logitlab.explain.picture import Picture
from logitlab.explain.readings import likely_range
from logitlab.explain.uncertainty import accuracy_interval
from logitlab.messages import tr, tr_later
from logitlab.ui.canvas.chart import TRUTH_PEN, shows_truth, truth_layer
from logitlab.ui.plot.chart import Axis, Chart, accuracy_axis
from logitlab.ui.plot.layers import Bars, Label, Layer, Rule, mark_at
from logitlab.ui.plot.marks import Dot
from logitlab.ui.session import Overlay, Session
from logitlab.ui.theme import BODY
from logitlab.ui.views.analysis_parts import study_of
from logitlab.ui.views.content import GAP, Analysis, Content, Now, Plotted
from logitlab.ui.views.controls import hold_out, link, tick
from logitlab.wording import joined, percent

_NAMES_WIDTH, _ROOMY_ROW, _NOT_ROWS = 112, 38, 150  # pixels


class _Line(NamedTuple):
    """A measured accuracy, or without `rows` a compared model's title."""

    name: str
    colour: str
    rows: int = 0
    counted: str = ""  # the rows, in words
    accuracy: float | None = None  # None while it is being worked out
    is_test: bool = False
    has_interval: bool = True  # training accuracy has none: its error is a bias, not chance

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.has_interval and self.accuracy is not None:
            return accuracy_interval(self.accuracy, self.rows)
        return None


def _pictures(now: Now) -> dict[int, Picture]:
    """While new data is being fitted, the pictures are still those of the old."""
    study_of(now)
    data, is_edited = now.experiment.data, now.experiment.source.edited
    return {at: each for at, each in enumerate(now.pictures) if each and (is_edited or each.run.data == data)}


def analysis(now: Now) -> Analysis:
    source, pictures = now.experiment.source, _pictures(now)

    def work() -> Iterator[tuple[int, float]]:
        if not truth.why_no_fresh_points(source):
            for slot, picture in pictures.items():
                yield slot, truth.fresh_accuracy(picture.frame.model, source)

    return Analysis((source, {slot: (each.run, each.frame.step) for slot, each in pictures.items()}), work)


def content(now: Now) -> Content:
    experiment, source, pictures = now.experiment, now.experiment.source, _pictures(now)
    lines = [line for slot, picture in pictures.items() for line in _lines(now, slot, picture)]
    best = truth.best_accuracy(source) if (is_known := truth.has_true_boundary(source)) else None
    chart = _chart(lines, best, now.room[1] - _NOT_ROWS) if lines else None
    tip = tr("Each accuracy, with the range in which the true one lies 19 times in 20.")
    plot = Plotted("truth-plot", tr("Accuracies and their uncertainty"), tip, chart)
    tip = tr("Leave it on the canvas when this view is closed, and in exports.")
    keep = tick("keep-truth", tr("Keep the true boundary"), tip, experiment.viewport.show_truth, _keep)
    tip = tr("Keep a quarter of the points out of training, to test the model on.")
    holder = link("truth-hold-out", tr("Set aside a test set"), tip, hold_out)
    controls = [keep if is_known else None, GAP, None if len(experiment.split.test) else holder]
    under = [truth_layer(experiment)] if is_known and not shows_truth(experiment) else []
    overlay = Overlay(dict.fromkeys(range(len(experiment.models)), under))
    return Content([controls, plot], _caption(source, pictures.get(experiment.active)), overlay)


def _keep(session: Session, is_on: bool) -> None:
    session.apply(edits.change_viewport(show_truth=is_on))


def _lines(now: Now, slot: int, picture: Picture) -> Iterator[_Line]:
    frame, split, colour = picture.frame, picture.run.split, f"model-{slot}"
    data = picture.run.data
    train, test, fresh = (
        (n, amount(data, n))
        for n in (data.case_count(split.train), data.case_count(split.test), truth.FRESH_ROWS)
    )
    if len(now.experiment.models) > 1:
        yield _Line(slot_titles(now.experiment)[slot], colour)
    yield _Line(tr("train"), "muted", *train, frame.train_accuracy, has_interval=False)
    if len(split.test):
        yield _Line(tr("test"), colour, *test, frame.test_accuracy, is_test=True)
    if not truth.why_no_fresh_points(now.experiment.source):
        yield _Line(tr("fresh"), colour, *fresh, dict(now.pieces).get(slot))


def _caption(source: Source, picture: Picture | None) -> str:
    text = truth.why_no_fresh_points(source) or tr("With a feature left out, the true boundary is not known.")
    if truth.has_true_boundary(source):
        text = tr("On fresh points, no model can expect to beat the dotted true boundary.")
    if not (picture and len(picture.run.split.test)):
        return text
    data, rows = picture.run.data, picture.run.split.test
    message = tr_later("A test on {points} can only place the accuracy at {range} (95% interval).")
    doubt = tr(message, points=amount(data, data.case_count(rows)), range=likely_range(picture))
    return joined([doubt, text])


def _chart(lines: list[_Line], best: float | None, height: float) -> Chart:
    known = [best, *((line.interval or (line.accuracy,))[0] for line in lines)]
    across = accuracy_axis(min(each for each in known if each is not None), has_grid=True)
    layers: list[Layer] = []
    if best is not None:
        text = tr("true boundary {accuracy}", accuracy=percent(best))
        layers.append(Rule(TRUTH_PEN, x=best))
        layers.append(Label((best, 0.5), text, "mistake", side=-0.75, offset=(0, -11), stays_inside=False))
    for index, line in enumerate(lines):
        layers += _line_layers(line, across.low, -index, height / len(lines) >= _ROOMY_ROW)
    up = Axis(0.5 - len(lines), 0.5, ticks={})
    return Chart(across, up, layers, is_clipped=False, margins=(20, 18), indent=_NAMES_WIDTH)


def _line_layers(line: _Line, left: float, y: int, is_roomy: bool) -> Iterator[Layer]:
    """Its words in the margin, and its accuracy as a dot on a bar that is the 95% interval."""
    label, raised = partial(Label, (left, y), side=1, stays_inside=False), -8 * is_roomy
    if not line.rows:
        yield label(line.name, line.colour, bold=True, ground="card", offset=(-_NAMES_WIDTH, 4))
        return
    value = "…" if line.accuracy is None else percent(line.accuracy)
    yield label(line.name, offset=(-_NAMES_WIDTH, raised))
    yield label(value, size=BODY + 3 * is_roomy, bold=True, side=-1, offset=(-6, raised))
    if is_roomy:
        yield label(line.counted, "muted", offset=(-_NAMES_WIDTH, 10))
    if ends := line.interval:
        yield Bars(np.array([[ends[0], y - 0.28, ends[1], y + 0.28]]), line.colour, 0.28, 14)
    if line.accuracy is not None:
        dot = Dot.hollow(line.colour, 4) if line.is_test else Dot(line.colour, 4.5)
        yield mark_at((line.accuracy, y), dot)
