"""The Threshold view: where the cut is made, and the mistakes that follow from it."""

from dataclasses import replace
from functools import partial

from logitlab.experiment import edits
from logitlab.explain.confusion import Outcomes, outcomes_of
from logitlab.explain.equation import class_phrase
from logitlab.explain.picture import Picture
from logitlab.messages import tr
from logitlab.ui.canvas.chart import MOST_UNCACHED
from logitlab.ui.plot.layers import Cached, Layer, Points, Rings, Veil
from logitlab.ui.session import Overlay, Session
from logitlab.ui.views.content import GAP, Content, Now, Parts
from logitlab.ui.views.controls import hold_out, segments, setting
from logitlab.ui.views.outcome_parts import MOST_SIDE_BY_SIDE, histograms, matrix, measures, roc_curves

_HISTOGRAMS_FROM = 400  # pixels of height


def content(now: Now) -> Content:
    picture, run, names = now.picture, now.picture.run, now.picture.run.data.classes
    options = {
        "train": (tr("Train"), tr("Count the training points.")),
        "test": (tr("Test"), tr("Count the test points, holding a quarter out if there are none yet.")),
    }
    counted = segments(now, "threshold-rows", options)
    is_test = counted.value == "test" and len(run.split.test) > 0
    counted = replace(counted, value="test" if is_test else "train", act=_choose_part)
    work = partial(outcomes_of, run, picture.frame, test=is_test)
    outcomes = now.remembered("outcomes", (picture.frame, is_test), work)
    classes, labels = outcomes.classes, now.view.numbers("threshold-cell", 2) or (-1,)
    cell = [classes.index(int(label)) for label in labels] if set(labels) <= set(classes) else []
    roc, numbers = roc_curves(outcomes), measures(outcomes, names)
    rows: list[Parts] = [[counted, GAP, setting("balanced")]]
    if len(classes) > MOST_SIDE_BY_SIDE:
        options = {
            "matrix": (tr("Confusion matrix"), tr("Show the confusion matrix.")),
            "roc": (tr("ROC curves"), tr("Show each class’s ROC curve, precision and recall.")),
        }
        rows.append(page := segments(now, "threshold-page", options))
        counts = matrix(outcomes, names, is_test, cell, now.room[0])
        rows += [counts] if page.value == "matrix" else [roc, numbers]
    else:
        rows.append(setting("threshold") if run.settings.uses("threshold", len(classes)) else None)
        counts = matrix(outcomes, names, is_test, cell, now.room[0] // 2 - 4)
        is_tall = len(classes) == 2 and now.room[1] >= _HISTOGRAMS_FROM
        strip = histograms(outcomes, run) if is_tall else None
        # Without probabilities there are no histograms, and the curve has their place.
        rows += [roc, counts, numbers] if is_tall and not strip else [strip, [counts, roc], numbers]
    marked = {now.experiment.active: [_marked(picture, outcomes, cell)]} if cell else {}
    hint = "" if cell else tr("Click a cell.")
    return Content(rows, _caption(picture, outcomes, cell), Overlay(over=marked), hint=hint)


def _choose_part(session: Session, part: str) -> None:
    session.apply(edits.choose("threshold-rows", part))
    if part == "test" and not len(session.experiment.split.test):
        hold_out(session)


def _marked(picture: Picture, outcomes: Outcomes, cell: list[int]) -> Layer:
    """Among many points rings would be lost, so there the others are veiled."""
    run, rows = picture.run, outcomes.rows_in(cell[0] * len(outcomes.classes) + cell[1])
    positions = picture.viewport.positions(run.data)[rows]
    if len(run.data) <= MOST_UNCACHED:
        return Rings(positions, len(run.data), "accent", 2)
    layers = [Veil("card", 0.78), Points(positions, run.data.labels[rows], run.split.is_test[rows], 6)]
    return Cached("cell", (outcomes, cell), layers, is_slow=True)


def _caption(picture: Picture, outcomes: Outcomes, cell: list[int]) -> str:
    names = [class_phrase(picture.run.data.classes[label]) for label in outcomes.classes]
    settings = picture.run.settings
    if cell:
        actual, said = names[cell[0]], names[cell[1]]
        return tr("Marked: the points of {actual} that are predicted as {said}.", actual=actual, said=said)
    if settings.uses("threshold", len(names)):
        return tr("Above the threshold, {name} is predicted.", name=names[1])
    if (kind := settings.estimator.curve_kind(len(names))) == "duels":
        return tr("The most votes win; the curves rank by votes.")
    if kind == "probability" and len(names) == 2:
        return tr("This model’s threshold is fixed: the likelier class wins.")
    if kind == "probability":
        return tr("The likeliest class wins.")
    return tr("This model has no probabilities, so the curves rank by its scores.")
