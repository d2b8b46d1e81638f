"""The Threshold view: where the cut is made, and the mistakes that follow from it."""

from logitlab.experiment import edits
from logitlab.explain.confusion import Outcomes, outcomes_of
from logitlab.explain.equation import class_phrase
from logitlab.explain.picture import Picture
from logitlab.messages import tr
from logitlab.ui.canvas.chart import MOST_UNCACHED
from logitlab.ui.plot.layers import Cached, Layer, Points, Rings, Veil
from logitlab.ui.session import Overlay, Session
from logitlab.ui.views.content import GAP, Content, Now, Parts, Tabulated
from logitlab.ui.views.controls import hold_out, segments, setting
from logitlab.ui.views.outcome_parts import MATRIX_CORNER, histograms, matrix_table, measures, roc_curves

_MOST_SIDE_BY_SIDE = 4  # classes
_HISTOGRAMS_FROM = 400  # pixels of height


def content(now: Now) -> Content:
    picture, run = now.picture, now.picture.run
    parts = {
        "train": (tr("Train"), tr("Count the training points.")),
        "test": (tr("Test"), tr("Count the test points, holding a quarter out if there are none yet.")),
    }
    part = now.view.one_of("threshold-rows", parts) if len(run.split.test) else "train"
    outcomes = now.remembered(
        "outcomes", (picture.frame, part), lambda: outcomes_of(run, picture.frame, test=part == "test")
    )
    classes, chosen = outcomes.classes, now.view.numbers("threshold-cell", 2) or ()
    cell = [classes.index(int(label)) for label in chosen if label in classes]
    cell = cell if len(cell) == 2 else []

    def choose_cell(session: Session, place: tuple[int, int] | None) -> None:
        inside = [
            at - skipped for at, skipped in zip(place or (), MATRIX_CORNER, strict=False) if at >= skipped
        ]
        session.apply(
            edits.choose(
                "threshold-cell", tuple(float(classes[at]) for at in inside) if len(inside) == 2 else None
            )
        )

    is_paged = len(classes) > _MOST_SIDE_BY_SIDE
    matrix = Tabulated(
        "confusion-matrix",
        tr("Confusion matrix"),
        tr("How many points of each class get each prediction; click a cell to mark its points."),
        matrix_table(
            outcomes, run.data.classes, part == "test", now.room[0] if is_paged else now.room[0] // 2 - 4
        ),
        choose_cell,
        (cell[0] + MATRIX_CORNER[0], cell[1] + MATRIX_CORNER[1]) if cell else None,
    )
    rows: list[Parts] = [[segments("threshold-rows", parts, part, _choose_part), GAP, setting("balanced")]]
    if is_paged:
        pages = {
            "matrix": (tr("Confusion matrix"), tr("Show the confusion matrix.")),
            "roc": (tr("ROC curves"), tr("Show each class’s ROC curve, precision and recall.")),
        }
        page = now.view.one_of("threshold-page", pages)
        rows.append(segments("threshold-page", pages, page))
        rows += [matrix] if page == "matrix" else [roc_curves(outcomes), measures(outcomes, run.data.classes)]
    else:
        rows.append(setting("threshold") if run.settings.uses("threshold", len(classes)) else None)
        rows.append(histograms(outcomes, run) if now.room[1] >= _HISTOGRAMS_FROM else None)
        rows += [[matrix, roc_curves(outcomes)], measures(outcomes, run.data.classes)]
    marked = {now.experiment.active: [_marked(picture, outcomes, cell)]} if cell else {}
    return Content(rows, _caption(picture, outcomes, cell), Overlay(over=marked))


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
        return tr(
            "Marked: the points of {actual} that are predicted as {predicted}.",
            actual=names[cell[0]],
            predicted=names[cell[1]],
        )
    if settings.uses("threshold", len(names)):
        return tr("Above the threshold, {name} is predicted. Click a cell.", name=names[1])
    return {
        "duels": tr("The most votes win; the curves rank by votes."),
        "probability": tr("The likeliest class wins. Click a cell."),
    }.get(
        settings.estimator.curve_kind(len(names)),
        tr("The highest score wins; the curves rank by it. Click a cell."),
    )
