"""The Threshold view: where the cut is made, and the mistakes that follow from it."""

from dataclasses import replace
from functools import partial

from logitlab.experiment import edits
from logitlab.explain.amounts import amount
from logitlab.explain.calibration import calibration
from logitlab.explain.confusion import Outcomes, outcomes_of, precision_recall
from logitlab.explain.equation import class_phrase
from logitlab.explain.picture import Picture
from logitlab.messages import tr, tr_as, tr_later
from logitlab.training.obstacles import Remedy
from logitlab.ui.canvas.chart import MOST_UNCACHED
from logitlab.ui.plot.layers import Cached, Layer, Points, Rings, Veil
from logitlab.ui.session import Overlay, Session
from logitlab.ui.views.content import GAP, Content, Now, Parts, Words, use_logistic
from logitlab.ui.views.controls import drop_down, hold_out, remedy_button, segments, setting
from logitlab.ui.views.outcome_curves import calibration_plot, precision_plot, roc_plot
from logitlab.ui.views.outcome_measures import Measure, area, large_measures, measures, share
from logitlab.ui.views.outcome_parts import MOST_SIDE_BY_SIDE, histograms, matrix
from logitlab.wording import joined, number, percent

_HISTOGRAMS_FROM = 400  # pixels of height
_BUTTONS_FROM = 340  # pixels of width


def content(now: Now) -> Content:
    picture, run = now.picture, now.picture.run
    options = {
        "train": (tr_as("the training points", "Train"), tr("Count the training points.")),
        "test": (tr("Test"), tr("Count the test points, holding a quarter out if there are none yet.")),
    }
    counted = segments(now, "threshold-rows", options)
    is_test = counted.value == "test" and len(run.split.test) > 0
    counted = replace(counted, value="test" if is_test else "train", act=_choose_part)
    work = partial(outcomes_of, run, picture.frame, test=is_test)
    outcomes = now.remembered("outcomes", (picture.frame, is_test), work)
    pages = {
        "matrix": (tr("Matrix"), tr("Show the confusion matrix.")),
        "roc": (tr("ROC"), tr("Show sensitivity against specificity, at every threshold.")),
        "precision": (tr("Precision–recall"), tr("Show precision against recall, at every threshold.")),
        "calibration": (tr("Calibration"), tr("Show whether the probabilities come true.")),
    }
    page = segments(now, "threshold-page", pages)
    shown = _PAGES[page.value](now, outcomes, is_test)
    has_slider = page.value != "calibration" and run.settings.uses("threshold", len(outcomes.classes))
    controls: list[Parts] = [page, [counted, GAP, setting("balanced")]]
    if now.room[0] < _BUTTONS_FROM:  # balancing is among the model's settings too
        titles, tip = {name: text for name, (text, _) in pages.items()}, tr("Choose what is shown.")
        controls = [[drop_down(page.name, tr("Show"), tip, titles, page.value, show_title=False), counted]]
    controls.append(setting("threshold") if has_slider else None)
    return replace(shown, parts=[*controls, *shown.parts])


def _matrix_page(now: Now, outcomes: Outcomes, is_test: bool) -> Content:
    picture, names, classes = now.picture, now.picture.run.data.classes, outcomes.classes
    labels = now.view.numbers("threshold-cell", 2) or (-1,)
    cell = [classes.index(int(label)) for label in labels] if set(labels) <= set(classes) else []

    def of_class(place: int) -> list[Measure]:
        return [
            share(tr("precision"), outcomes.precision(place)),
            share(tr("recall (sensitivity)"), outcomes.recall(place)),
            share(tr("specificity"), outcomes.specificity(place)),
            area(tr("AUC"), outcomes.rocs[place]),
        ]

    tip = tr(
        "Precision is the share of a class’s predictions that are right, recall the share of the class that "
        "is found, specificity the share of the others that is cleared, and AUC the area under its ROC curve."
    )
    rows: list[Parts] = [matrix(outcomes, names, is_test, cell, now.room[0])]
    if len(classes) <= MOST_SIDE_BY_SIDE:
        counts = matrix(outcomes, names, is_test, cell, now.room[0] // 2 - 4)
        roc, numbers = roc_plot(outcomes, is_small=True), measures(outcomes, names, of_class, tip)
        is_tall = len(classes) == 2 and now.room[1] >= _HISTOGRAMS_FROM
        rows = [histograms(outcomes, picture.run) if is_tall else None, [counts, roc], numbers]
    marked = {now.experiment.active: [_marked(picture, outcomes, cell)]} if cell else {}
    hint = "" if cell else tr("Click a cell.")
    return Content(rows, _caption(picture, outcomes, cell), Overlay(over=marked), hint=hint)


def _roc_page(now: Now, outcomes: Outcomes, is_test: bool) -> Content:
    def of_class(place: int) -> list[Measure]:
        alarms = [share(tr("false positive rate"), outcomes.false_positive_rate(place))]
        return [
            share(tr("sensitivity"), outcomes.recall(place)),
            share(tr("specificity"), outcomes.specificity(place)),
            *alarms * (len(outcomes.classes) == 2),
            area(tr("AUC"), outcomes.rocs[place]),
        ]

    tip = tr(
        "Sensitivity is the share of a class that is found, specificity the share of the others that is "
        "cleared, and AUC the area under the curve."
    )
    numbers = measures(outcomes, now.picture.run.data.classes, of_class, tip)
    return Content(
        [roc_plot(outcomes, _dot_label(now, outcomes)), numbers],
        _about(is_test, _caption(now.picture, outcomes, [])),
    )


def _precision_page(now: Now, outcomes: Outcomes, is_test: bool) -> Content:
    curves = now.remembered(
        "precisions", outcomes, lambda: {at: precision_recall(outcomes, at) for at in outcomes.rocs}
    )

    def of_class(place: int) -> list[Measure]:
        is_narrow = len(outcomes.classes) > MOST_SIDE_BY_SIDE
        return [
            share(tr("precision"), outcomes.precision(place)),
            share(tr("recall"), outcomes.recall(place)),
            area(tr("AP") if is_narrow else tr("average precision"), curves[place]),
            *[share(tr("prevalence"), outcomes.prevalence(place))] * (not is_narrow),
        ]

    tip = tr(
        "Average precision (AP) is the area under the curve. Guessing gets the prevalence, which is the "
        "class’s share of all."
    )
    numbers = measures(outcomes, now.picture.run.data.classes, of_class, tip)
    plot = precision_plot(outcomes, curves, _dot_label(now, outcomes))
    return Content([plot, numbers], _about(is_test, _caption(now.picture, outcomes, [])))


def _calibration_page(now: Now, outcomes: Outcomes, is_test: bool) -> Content:
    data = now.picture.run.data
    options = {outcomes.classes[place]: data.classes[outcomes.classes[place]] for place in outcomes.rocs}
    label = now.view.one_of("threshold-class", options)
    place, name = outcomes.classes.index(label), class_phrase(data, label)
    if (found := calibration(outcomes, place)) is None:
        return _without_probabilities(now)
    chooser = drop_down(
        "threshold-class", tr("Class"), tr("Choose whose probabilities are checked."), options, label
    )
    numbers = [
        Measure(tr("mean probability"), percent(found.mean_probability), tr("predicted")),
        share(tr("observed share"), outcomes.prevalence(place)),
        Measure(tr("Brier score"), f"{found.brier:.3f}", tr("0 is perfect")),
    ]
    tip = tr(
        "The Brier score is the mean squared difference between a probability and the 0 or 1 that happened."
    )
    caption = tr_later(
        "Honest probabilities lie on the diagonal, give or take the 95% bars. The largest dot is {points}."
    )
    rows = [
        chooser if len(options) > 1 else None,
        calibration_plot(found, label, name),
        large_measures(numbers, tip),
    ]
    return Content(rows, _about(is_test, tr(caption, points=amount(data, int(found.cases.max())))))


def _without_probabilities(now: Now) -> Content:
    """Not `NotApplicable`, which would hide the way to the other pages."""
    settings = now.picture.run.settings
    reason = tr(
        "Calibration checks probabilities, and “{name}” gives none.", name=tr(settings.estimator.title)
    )
    remedy = use_logistic()
    if settings.uses("multiclass"):
        reason = tr("Calibration checks probabilities, and one-vs-one gives only votes.")
        remedy = Remedy(tr("Use softmax"), edits.change_settings(multiclass="softmax"))
    button = remedy_button("calibration-remedy", remedy, tr("Change to a model that gives probabilities."))
    return Content([Words("calibration-reason", reason), [button, GAP]])


_PAGES = {
    "matrix": _matrix_page,
    "roc": _roc_page,
    "precision": _precision_page,
    "calibration": _calibration_page,
}


def _about(is_test: bool, caption: str) -> str:
    """An export has no controls to tell which data it is."""
    return joined([tr("On the test data.") if is_test else tr("On the training data."), caption])


def _dot_label(now: Now, outcomes: Outcomes) -> str:
    settings = now.picture.run.settings
    has_one = settings.uses("threshold", len(outcomes.classes))
    return tr("threshold {value}", value=number(settings.threshold)) if has_one else ""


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
    names = [class_phrase(picture.run.data, label) for label in outcomes.classes]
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
