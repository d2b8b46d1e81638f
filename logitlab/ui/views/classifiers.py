"""The view that takes a model apart: into one-vs-rest or one-vs-one classifiers, or into hidden units."""

import numpy as np

from logitlab.data.source import built_in
from logitlab.experiment import edits
from logitlab.experiment.edit import Edit, Label
from logitlab.explain.amounts import amount
from logitlab.explain.single_classifiers import CONTESTED, UNCLAIMED, disputed_points, picture_alone
from logitlab.learn.multiclass import Softmax
from logitlab.messages import tr, tr_later
from logitlab.training.obstacles import Remedy
from logitlab.ui.plot.layers import Cached, Curves
from logitlab.ui.plot.marks import Pen, Strokes
from logitlab.ui.session import Overlay
from logitlab.ui.views import hidden_units
from logitlab.ui.views.content import Content, Key, NotApplicable, Now, Plotted
from logitlab.ui.views.controls import tick
from logitlab.ui.views.small_maps import Disputes, SmallMaps, laid_map, maps_plot, maps_viewport, seen_points

_STRIPES = Strokes.hatching(Pen("text"))
_DOTS = Strokes(Pen("text", 2), tuple((x, y, x + 2, y) for x in (-5, 2) for y in (-3, 3)))


def content(now: Now) -> Content:
    if layer := now.picture.frame.model.hidden_layer():
        return hidden_units.content(now, layer)
    _check(now)
    picture, classifiers, slot = now.picture, now.formula.classifiers, now.experiment.active
    is_hatched, over = now.view.is_on("classes-disputes", True), []
    under = [Cached("disputes", picture, [Disputes(picture)], is_slow=True)] * is_hatched
    if (laid := laid_map(now, len(classifiers))) >= 0:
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
    parts = [_maps(now), Key("disputes", list(key.items())), hatch]
    return Content(parts, caption, Overlay({slot: under}, {slot: over}), hint=tr("Point at a map."))


def _maps(now: Now) -> Plotted:
    picture, classifiers = now.picture, now.formula.classifiers
    points = now.remembered(
        "points", (picture.run, picture.viewport.projection), lambda: seen_points(picture)
    )
    maps, count = SmallMaps(picture, maps_viewport(now), classifiers, points), len(classifiers)
    tip = tr("Point at a classifier’s map to lay its boundary on the canvas, and click to keep it there.")
    return maps_plot(now, maps, picture, count, count + 1, tr("Each classifier’s map"), tip)


def _check(now: Now) -> None:
    run, formula = now.picture.run, now.picture.frame.formula
    schemes = [
        Remedy(label, edits.change_settings(model="logistic", multiclass=scheme))
        for scheme, label in (("ovr", tr("Use one-vs-rest")), ("ovo", tr("Use one-vs-one")))
    ]
    if np.count_nonzero(run.data.counts) - len(run.untrained_classes) < 3:
        blobs = Edit(
            Label(tr_later("Load data")), lambda experiment: edits.load(built_in("blobs")).apply(experiment)
        )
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
