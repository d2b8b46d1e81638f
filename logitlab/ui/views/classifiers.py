"""The view that takes one-vs-rest and one-vs-one apart into their two-class classifiers."""

import numpy as np

from logitlab.data.source import built_in
from logitlab.experiment import edits
from logitlab.experiment.edit import Edit
from logitlab.explain.amounts import amount
from logitlab.explain.single_classifiers import CONTESTED, UNCLAIMED, disputed_points, picture_alone
from logitlab.learn.multiclass import Softmax
from logitlab.messages import tr
from logitlab.training.obstacles import Remedy
from logitlab.ui.canvas.chart import canvas_axes, is_about
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Cached, Curves
from logitlab.ui.plot.marks import Pen, Strokes
from logitlab.ui.session import Overlay, Session
from logitlab.ui.views.content import Content, Key, NotApplicable, Now, Plotted
from logitlab.ui.views.controls import tick
from logitlab.ui.views.small_maps import Disputes, MapOutline, SmallMaps, map_places, seen_points

_STRIPES = Strokes.hatching(Pen("text"))
_DOTS = Strokes(Pen("text", 2), tuple((x, y, x + 2, y) for x in (-5, 2) for y in (-3, 3)))


def content(now: Now) -> Content:
    _check(now)
    picture, classifiers, slot = now.picture, now.formula.classifiers, now.experiment.active
    rows = range(len(classifiers))
    kept, pointed = (now.view.one_of(name, rows, -1) for name in ("classes-kept", "classes-pointed"))
    is_hatched, over = now.view.is_on("classes-disputes", True), []
    under = [Cached("disputes", picture, [Disputes(picture)], is_slow=True)] * is_hatched
    if (laid := kept if pointed < 0 else pointed) >= 0:
        alone = picture_alone(picture, laid, picture.size)
        lines = [*alone.boundary, *alone.curves.values()]
        over = [Curves(lines, Pen("card", 7)), Curves(lines, Pen(classifiers[laid].positive, 4))]
    disputed = disputed_points(picture)
    unclaimed, contested = (amount(picture.run.data, disputed[kind]) for kind in (UNCLAIMED, CONTESTED))
    caption = tr("Duels vote, and scores break ties.")
    key = {_STRIPES: tr("votes tie: {points}", points=contested)}
    if classifiers[0].negative is None:
        caption = tr("The surest classifier decides.")
        key = {
            _DOTS: tr("none claims: {points}", points=unclaimed),
            _STRIPES: tr("several claim: {points}", points=contested),
        }
    tip = tr("Show where no single class wins outright.")
    hatch = tick("classes-disputes", tr("Mark the disputed places on the canvas"), tip, is_hatched)
    parts = [_maps(now, kept, pointed), Key("disputes", list(key.items())), hatch]
    return Content(parts, caption, Overlay({slot: under}, {slot: over}), hint=tr("Point at a map."))


def _maps(now: Now, kept: int, pointed: int) -> Plotted:
    picture, count = now.picture, len(now.formula.classifiers)

    def point_at(session: Session, pick: Pick) -> None:
        places = map_places(pick.area, count + 1)
        found = next((row for row in range(count) if places[row].contains(pick.pixel)), None)
        session.apply(edits.choose("classes-pointed", found if pick.is_inside else None))
        if pick.phase == "press":
            session.apply(edits.choose("classes-kept", None if found == kept else found))

    def keep_next(session: Session, step: int) -> None:
        session.apply(edits.choose("classes-kept", min(max(kept + step, -1), count - 1)))

    points = now.remembered(
        "points", (picture.run, picture.viewport.projection), lambda: seen_points(picture)
    )
    viewport = now.experiment.viewport if is_about(picture, now.experiment) else picture.viewport
    maps = Cached(
        ("maps", count), picture, [SmallMaps(picture, viewport, now.formula.classifiers, points)], True
    )
    pens = {pointed: Pen("text", 2), kept: Pen("accent", 3)}
    layers = [maps, *(MapOutline(count + 1, row, pen) for row, pen in pens.items() if row >= 0)]
    axes = canvas_axes(now.experiment, now.experiment.active)
    chart = Chart(Axis(0, 1, axes.across.title, {}), Axis(0, 1, axes.up.title, {}), layers, margins=(0, 1))
    tip = tr("Point at a classifier’s map to lay its boundary on the canvas, and click to keep it there.")
    return Plotted("small-maps", tr("Each classifier’s map"), tip, chart, point_at, keep_next)


def _check(now: Now) -> None:
    run, formula = now.picture.run, now.picture.frame.formula
    schemes = [
        Remedy(label, edits.change_settings(model="logistic", multiclass=scheme))
        for scheme, label in (("ovr", tr("Use one-vs-rest")), ("ovo", tr("Use one-vs-one")))
    ]
    if np.count_nonzero(run.data.counts) - len(run.untrained_classes) < 3:
        blobs = Edit(tr("Load data"), lambda experiment: edits.load(built_in("blobs")).apply(experiment))
        raise NotApplicable(
            tr("Two classes need only one classifier, so there is nothing to take apart. Add a third class."),
            Remedy(tr("Load three blobs"), blobs.then(schemes[0].edit)),
        )
    if formula is None:
        reason = tr("This view takes apart logistic regression’s two-class classifiers.")
        raise NotApplicable(reason, *schemes)
    if isinstance(formula.scheme, Softmax):
        reason = tr(
            "Softmax is one model that weighs all classes together, so it has no separate classifiers. "
            "These two schemes are made of two-class ones:"
        )
        raise NotApplicable(reason, *schemes)
