"""What a canvas shows: its axes, its layers and their legend. The window and the exports share this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtGui import QPainter

from logitlab.arrays import Ints
from logitlab.built_in_names import shown
from logitlab.data.dataset import Dataset
from logitlab.experiment.comparison import slot_titles
from logitlab.experiment.document import Experiment
from logitlab.explain.analyses.disagreement import disagreement, hatching
from logitlab.explain.analyses.truth import has_true_boundary, true_boundary
from logitlab.explain.equation import class_phrase
from logitlab.explain.picture import Picture
from logitlab.explain.piles import Piles, piles_of
from logitlab.explain.shortlists import thinned
from logitlab.messages import tr, tr_count
from logitlab.predictors import Predictor
from logitlab.ui.canvas.annotations import (
    FeatureArrows,
    Halo,
    Halos,
    MarkedRings,
    PileCounts,
    ShadeKey,
    Tally,
)
from logitlab.ui.canvas.guides import (
    ARROW,
    CONTOUR_PEN,
    ContourLabels,
    Contours,
    WeightVector,
    has_weight_vector,
    weight_vector_key,
)
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.chart import Axis, Chart, round_ticks
from logitlab.ui.plot.layers import Band, Cached, Curves, Layer, Points, Rings, Rule, Shade, Sticks, Veil
from logitlab.ui.plot.legend import Entry
from logitlab.ui.plot.marks import Dot, Pen, Strokes
from logitlab.ui.session import Overlay
from logitlab.wording import isolated

Pictures = Sequence[Picture | None]  # one a model

BOUNDARY_PEN = Pen("text", 2.4)
TRUTH_PEN = Pen("mistake", 3, "dotted")  # round dots, which no fitted boundary has
_TARGET_PEN, _MARGIN_PEN = Pen("muted", 1.5, "dashed"), Pen("text", 1, "dashed")
_UNIT_PEN = Pen("text", 1, "dashed", opacity=0.45)
_BAND_KEY = Pen("text", 11, opacity=0.14)
_GAP_PEN = Pen("card", 2)
_MOST_COUNTED = 80
_HATCH_PEN = Pen("mistake", opacity=0.65)
MOST_UNCACHED = 600  # fewer points than this are quicker to paint than an image of them is to blend
MOST_SEEN_THROUGH = 1_500  # more points would hide what lies under them, so that goes on top
_MOST_BATCH_RINGS = 300  # more would hide the points, and slow the playback
_CELL, _GAP = 2, 4  # pixels a cell, and cells from one stroke of the hatching to the next


def shows_disagreement(experiment: Experiment) -> bool:
    return experiment.viewport.show_disagreement and len(experiment.models) > 1


def shows_truth(experiment: Experiment) -> bool:
    return experiment.viewport.show_truth and has_true_boundary(experiment.source)


def is_about(picture: Picture, experiment: Experiment) -> bool:
    """Whether it shows the same features, with the points in the same positions."""
    return (picture.viewport.projection, picture.run.data.predictors) == (
        experiment.viewport.projection,
        experiment.data.predictors,
    )


def canvas_axes(experiment: Experiment, slot: int) -> Chart:
    viewport, data = experiment.viewport, experiment.data
    across = predictor_axis(data.predictors[viewport.axes[0]], *viewport.bounds[:2])
    if viewport.on_plane or viewport.plane:
        titles = _plane_titles(data) if viewport.on_plane else (" ", " ")
        across, up = Axis(*viewport.bounds[:2], titles[0], {}), Axis(*viewport.bounds[2:], titles[1], {})
    elif len(viewport.axes) > 1:
        up = predictor_axis(data.predictors[viewport.axes[1]], *viewport.bounds[2:])
    else:
        kind = experiment.models[slot].estimator.curve_kind(len(data.classes))
        name = class_phrase(data, 1) if len(data.classes) == 2 else None
        title = {
            "probability": tr("probability of {name}", name=name) if name else tr("probability"),
            "value": tr("fitted value for {name}", name=name) if name else tr("fitted value"),
            "duels": tr("share of duels won"),
            "none": tr("class"),
        }[kind]
        ticks = {} if kind == "none" else None if kind == "value" else round_ticks(0, 1, 5)
        up = Axis(*viewport.bounds[2:], title, ticks)
    least = 170 if experiment.source.is_own_table else 270  # nobody can guess which column is which
    return Chart(
        across,
        up,
        is_boxed=True,
        has_equal_scales=viewport.locks_aspect,
        margins=(2, 2),
        smallest_titled=least,
    )


def predictor_axis(predictor: Predictor, low: float, high: float) -> Axis:
    names = {float(at): isolated(level) for at, level in enumerate(predictor.levels) if low < at < high}
    return Axis(
        low,
        high,
        shown(predictor.name),
        names if predictor.levels else None,
        has_names=bool(predictor.levels),
    )


def _plane_titles(data: Dataset) -> tuple[str, str]:
    if np.count_nonzero(data.counts) == 2:
        return tr("the direction that parts the classes"), tr("the widest remaining spread")
    return tr("first direction that parts the classes"), tr("second direction")


def canvas_layers(experiment: Experiment, slot: int, pictures: Pictures, overlay: Overlay) -> list[Layer]:
    pictures = [each if each and is_about(each, experiment) else None for each in pictures]
    picture, data, viewport = pictures[slot], experiment.data, experiment.viewport
    positions, points = viewport.positions(data), _points(experiment, picture)
    under = [*_ground(experiment, slot, pictures), *overlay.under.get(slot, ())]
    lines: list[Layer] = []
    over: list[Layer] = []
    marked, piled = (
        list(experiment.open_view.marked),
        [each for each in points if isinstance(each, PileCounts)],
    )
    rings: list[Rings] = [
        MarkedRings(positions[marked], len(data), "accent", 2, next(iter(piled), None), data.cases, marked)
    ]
    if picture:
        under += [Curves(picture.target, _TARGET_PEN)] * _shows_target(picture, overlay)
        under += [Curves(picture.unit_lines, _UNIT_PEN)] * bool(picture.unit_lines)
        lines = [Contours(picture), Curves(picture.margins, _MARGIN_PEN), *model_lines(picture, BOUNDARY_PEN)]
        over = [ContourLabels(picture), *[WeightVector(picture)] * _shows_weights(picture)]
    if picture and len(picture.run.data) == len(data):
        if len(strays := picture.strays):
            under.append(Halos(positions[strays], picture.frame.predictions[strays], len(data)))
        rings[:0] = [
            Rings(positions[rows], len(data), *look) for rows, look, _ in _ringed(picture, experiment)
        ]
    if viewport.plane and viewport.on_plane and len(data):
        avoided = positions[:MOST_SEEN_THROUGH]
        over.append(FeatureArrows(viewport.plane, tuple(map(shown, data.features)), avoided))
    middle = [*points, *lines] if len(data) > MOST_SEEN_THROUGH else [*lines, *points]
    return [
        *under,
        *middle,
        *(each for each in rings if len(each.positions)),
        *over,
        *overlay.over.get(slot, ()),
    ]


def _points(experiment: Experiment, picture: Picture | None) -> list[Layer]:
    data, viewport = experiment.data, experiment.viewport
    positions, piles = viewport.positions(data), picture.piles if picture else None
    if picture is None and len(data) <= MOST_UNCACHED:
        piles = piles_of(positions, data)
    points: list[Layer] = [Points(positions, data.labels, experiment.split.is_test, cases=data.cases)]
    if len(data) > MOST_UNCACHED:
        points = [Cached(("points", viewport.axes), (data, experiment.split, viewport.plane), points, True)]
    if piles and _shows_counts(piles, data):
        points.append(PileCounts(piles, int(data.cases.max(initial=1)) if data.cases is not None else None))
    return points


def _shows_counts(piles: Piles | None, data: Dataset) -> bool:
    """Where every point has a count, many would hide the points. Their sizes say enough."""
    return piles is not None and (data.cases is None or piles.places <= _MOST_COUNTED)


def _ground(experiment: Experiment, slot: int, pictures: Pictures) -> list[Layer]:
    picture = pictures[slot]
    ground: list[Layer] = [Shade(picture.shading, picture.viewport.bounds) if picture else Veil("hover")]
    if picture and shows_disagreement(experiment):
        rivals = [
            each
            for at, each in enumerate(pictures)
            if each and at != slot and experiment.active in (at, slot)
        ]
        ground.append(_Disagreement(picture, rivals))
    if picture and picture.band is not None:
        xs, low, high = picture.band
        ground.append(Band(xs, low, high, _BAND_KEY.colour, _BAND_KEY.opacity))
    if not experiment.viewport.cut.is_flat:
        ground += _gaps_between_bands(experiment)
    return [*ground, truth_layer(experiment)] if shows_truth(experiment) else ground


def _gaps_between_bands(experiment: Experiment) -> list[Layer]:
    """Nothing lies between two levels."""
    return [
        Rule(_GAP_PEN, *(None, level - 0.5)[1 - at :])
        for at, axis in enumerate(experiment.viewport.axes)
        for level in range(1, len(experiment.data.predictors[axis].levels))
    ]


def _shows_weights(picture: Picture) -> bool:
    return picture.viewport.show_weights and has_weight_vector(picture)


def model_lines(picture: Picture, pen: Pen) -> list[Layer]:
    """With one feature the curves are the model, and the boundary only marks where they cross."""
    own_colours = len(picture.curves) > 1
    return [
        Curves(picture.boundary, replace(pen, width=1) if picture.curves else pen),
        *(
            Curves([curve], replace(pen, colour=k) if own_colours else pen)
            for k, curve in picture.curves.items()
        ),
    ]


def truth_layer(experiment: Experiment) -> Layer:
    axes = list(experiment.viewport.axes)
    return Curves([line[:, axes] for line in true_boundary(experiment.source)], TRUTH_PEN)


def legend_entries(experiment: Experiment, pictures: Pictures, overlay: Overlay) -> list[Entry]:
    """Only what is on some canvas. Where the solid lines mean different things, their headings say which."""
    entries = list(
        dict.fromkeys(entry for each in pictures for entry in _entries_of(experiment, each, overlay))
    )
    if sum(mark == BOUNDARY_PEN for mark, _ in entries) > 1:
        entries = [(BOUNDARY_PEN, tr("boundary")), *(each for each in entries if each[0] != BOUNDARY_PEN)]
    if shows_disagreement(experiment):
        framed = slot_titles(experiment)[experiment.active]
        text = tr("disagree with {model}", model=framed) if len(pictures) > 2 else tr("disagree")
        entries.append((Strokes.hatching(_HATCH_PEN), text))
    return entries + [(TRUTH_PEN, tr("truth"))] * shows_truth(experiment)


def _entries_of(experiment: Experiment, picture: Picture | None, overlay: Overlay) -> list[Entry]:
    entries: list[Entry] = []
    if picture:
        solid = tr("model") if picture.curves else tr("boundary")
        solid = tr("best fit") if picture.run.found_optimum else solid
        entries.append((BOUNDARY_PEN, solid if picture.frame.step is None else tr("this step")))
        entries += [(replace(BOUNDARY_PEN, width=1), tr("boundary"))] * bool(
            picture.curves and picture.boundary
        )
        entries += [(_TARGET_PEN, tr("best fit"))] * _shows_target(picture, overlay)
        entries += [(_BAND_KEY, tr("95% interval"))] * (picture.band is not None)
        entries += [(_MARGIN_PEN, tr("margin"))] * bool(picture.margins)
        entries += [(_UNIT_PEN, tr("a unit’s line"))] * bool(picture.unit_lines)
        entries += [(Tally((("muted", 2),)), tr("in one place"))] * _shows_counts(
            picture.piles, experiment.data
        )
        entries += [(Dot("muted", 5.5), tr("area shows cases"))] * (experiment.data.cases is not None)
        entries += _shade_key(picture) + [(CONTOUR_PEN, tr("equal probability"))] * bool(picture.contours)
        entries += [(ARROW, weight_vector_key(picture))] if _shows_weights(picture) else []
    if len(experiment.split.test):
        entries += [(Dot("muted", 4, "muted"), tr("train")), (Dot.hollow("muted", 4), tr("test"))]
    if picture:
        entries += [(Dot(None, 4.5, *look), text) for _, look, text in _ringed(picture, experiment)]
    if picture and (count := len(picture.strays)):
        text = tr_count("{count} predicted as its patch", "{count} predicted as their patch", count)
        entries.append((Halo(None, 6), text))
    return entries


def _shade_key(picture: Picture) -> list[Entry]:
    """An even shade needs none."""
    data = picture.run.data
    present = tuple(k for k, count in enumerate(data.counts) if count)
    kind = picture.run.settings.estimator.curve_kind(len(present))
    if kind == "probability" and len(present) == 2:
        settings = picture.run.settings
        threshold = settings.threshold if settings.estimator.uses("threshold") else 0.5
        return [(ShadeKey(present, threshold, is_probability=True), f"P({class_phrase(data, present[1])})")]
    words = {"probability": tr("toss-up to certain"), "duels": tr("tied to clear vote")}
    return [(ShadeKey(present), words[kind])] if kind in words else []


def _shows_target(picture: Picture, overlay: Overlay) -> bool:
    step = picture.frame.step
    is_wanted = picture.viewport.show_target and not (step == 0 and overlay.hides_answer)
    return step is not None and picture.run.found_optimum and is_wanted


def _ringed(picture: Picture, experiment: Experiment) -> list[tuple[Ints, tuple[str, float], str]]:
    """Rows of the data, their rings' colour and width, and what those mean."""
    run, frame, ringed = picture.run, picture.frame, []
    if (support := frame.model.support_rows()) is not None:
        ringed.append((run.split.train[support], ("text", 1.0), tr("support vector")))
    if frame.step is not None and run.descent and (batch := run.descent.batch_rows(frame.step)) is not None:
        text = tr_count("batch of {count} point", "batch of {count} points", len(batch))
        if len(batch) > _MOST_BATCH_RINGS:
            text = tr("some of a batch of {count:,} points", count=len(batch))
        ringed.append((thinned(batch, _MOST_BATCH_RINGS), ("text", 1.8), text))
    if experiment.viewport.ring_mistakes:
        ringed.append((np.flatnonzero(frame.wrong), ("mistake", 1.5), tr("wrong")))
    return ringed


@dataclass(frozen=True, eq=False)
class _Disagreement(Layer):
    """Hatches where any rival predicts another class. The strokes are spaced in pixels."""

    picture: Picture
    rivals: list[Picture]

    def paint(self, painter: QPainter, area: Area) -> None:
        cell, (left, right, bottom, top) = _CELL * area.style.mark_scale, self.picture.viewport.bounds
        size = max(round(area.rect.width() / cell), 1), max(round(area.rect.height() / cell), 1)
        strokes = hatching(disagreement(self.picture, self.rivals, size), _GAP).reshape(-1, 2)
        Sticks(strokes / size * (right - left, bottom - top) + (left, top), _HATCH_PEN).paint(painter, area)
