"""The probability as a surface over the points, and the score that is squeezed into it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from logitlab.arrays import Floats
from logitlab.explain.classifier_names import classifier_title
from logitlab.explain.picture import boundary_of
from logitlab.explain.space.heights import (
    alone,
    contests,
    cut_of,
    over_floor,
    round_above,
    scores,
    usual_range,
    values_at,
    verdicts,
)
from logitlab.learn.boundary import Lines
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.model import Model
from logitlab.learn.multiclass import Classifier, OneVsOne, Softmax
from logitlab.learn.objective import sigmoid
from logitlab.messages import tr
from logitlab.typed_numbers import parse_whole
from logitlab.ui.inputs import Notches
from logitlab.ui.plot.chart import Axis, round_ticks
from logitlab.ui.views.content import Control, Now
from logitlab.ui.views.controls import drop_down, side_of, slider
from logitlab.ui.views.space.ground import Ground, Showing, boundary_wires
from logitlab.ui.views.space.scene import Scene, Surface, at_height
from logitlab.ui.views.space.skin import Ramp

PERCENT = Notches(0, 100, 100, whole=True)
_STRENGTH = 0.52  # of a class's colour, so that its points still stand out
_NOTHING = 0.004  # a probability at which one of several surfaces has merged with the floor
_TRACED = (256, 256)  # pixels over which the boundary is traced
_LEAST_END = 4  # of the scores' axis, which then holds nearly all of the sigmoid's rise
_ALL = -1
_PROBABILITIES = {0.0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1.0: "1"}


def contest_choice(now: Now) -> tuple[int, Classifier, Control | None]:
    """Which of the model's scores is shown, what it tells apart, and the list if there are several."""
    offered, classes = contests(now.formula), now.picture.run.data.classes
    titles = {at: classifier_title(contest, classes) for at, contest in enumerate(offered)}
    chosen, tip = now.view.one_of("space-contest", titles), tr("Choose which classes are told apart.")
    control = drop_down("space-contest", tr("Classes"), tip, titles, chosen, show_title=False)
    return chosen, offered[chosen], control if len(titles) > 1 else None


def probability(now: Now) -> Showing:
    run, frame = now.picture.run, now.picture.frame
    model, present = frame.model, [k for k in range(len(run.data.classes)) if _is_trained(now, k)]
    contest, chooser, kind = None, None, run.settings.estimator.curve_kind(len(present))
    if frame.formula and isinstance(frame.formula.scheme, OneVsOne):
        chosen, contest, chooser = contest_choice(now)
        model, columns, kind = alone(frame.formula, chosen), [1], "probability"
    elif len(present) == 2:
        contest, columns = Classifier(present[1], present[0]), present[1:]
    else:
        names = {_ALL: tr("All classes")} | {k: side_of(run, k)[0] for k in present}
        shown, tip = now.view.one_of("space-class", names), tr("Choose whose surface is shown.")
        chooser = drop_down("space-class", tr("Class"), tip, names, shown, show_title=False)
        contest, columns = (None, present) if shown == _ALL else (Classifier(shown), [shown])
    ground, heights_of = Ground.of(now, contest), partial(verdicts, model)
    grids, own = over_floor(heights_of, ground.viewport)[columns], heights_of(ground.points)
    up = Axis(0, 1, _title(now, kind, contest), _PROBABILITIES)
    if kind == "value":
        up = Axis(-0.5, 1.5, up.title, round_ticks(-0.5, 1.5, 4))
    elif kind != "probability":
        up = replace(up, ticks={0: "0", 1: "1"})
    if contest is None:
        truths, answers = np.ones(len(ground.rows)), own[ground.labels, np.arange(len(ground.rows))]
        surfaces = [
            _of_class(grid, k, _NOTHING, len(present)) for grid, k in zip(grids, present, strict=True)
        ]
        boundary = _on_crossing(_boundary(model, ground), heights_of, ground)
    else:
        truths, answers = 1.0 * (ground.labels == contest.positive), own[columns[0]]
        uses_threshold = len(present) == 2 and run.settings.estimator.uses("threshold")
        level = run.settings.threshold if uses_threshold else 0.5
        surfaces = [Surface(grids[0], two_sided(contest, (level - up.low) / (up.high - up.low)))]
        if contest.negative is None:
            boundary = _on_crossing(_boundary(model, ground), heights_of, ground, contest.positive)
        else:
            boundary = at_height(_boundary(model, ground), level)
    wires = [*boundary_wires(boundary, up.low), *ground.stems(truths, answers)]
    scene = Scene(
        (*ground.axes, up),
        ground.sides,
        surfaces,
        wires,
        ground.beads(truths, answers),
        clearness=_clearness(surfaces),
    )
    sentences = [
        *_about_surface(kind, contest, ground, is_duel=model is not frame.model),
        *ground.remarks(scene),
    ]
    return Showing(scene, ground.home(now, contest), [chooser], ground.key(), sentences)


def score(now: Now) -> Showing:
    model, run = now.formula, now.picture.run
    best = run.best.formula if run.best and run.found_optimum else None
    contest, chooser = None, None
    if len(model.weights) == 1 or isinstance(model.scheme, OneVsOne):
        chosen, contest, chooser = contest_choice(now)
        model, best = alone(model, chosen), best and alone(best, chosen)
    tip = tr("Squeeze the score into a probability, from 0% of the way to 100%.")
    squeezer = slider(
        now, "space-squeeze", tr("Squeeze"), tip, PERCENT, 0, write="{}%".format, parse=percentage
    )
    ground, share = Ground.of(now, contest), squeezer.value / 100
    floor = floor_scores(now, model, contest, ground)
    end = round_above(max(_largest_score(each, ground) for each in (model, best) if each))

    def squeezed(z: Floats) -> Floats:
        """The box's height stands for the scores from −end to end, and then for 0 to 1."""
        p = sigmoid(z) if contest else model.scheme.probabilities(z)
        assert p is not None
        return np.asarray((1 - share) * (z / end + 1) / 2 + share * p)

    def heights_of(places: Floats) -> Floats:
        return squeezed(scores(model, places))

    grids, own = squeezed(floor), heights_of(ground.points)
    ticks = round_ticks(-end, end, 6)
    if contest:
        level = float(squeezed(np.array([cut_of(model)]))[0])
        surfaces, heights = [Surface(grids[0], two_sided(contest, level))], own[0]
        boundary = at_height(_boundary(model, ground), level)
        ticks = dict(zip(squeezed(np.array(list(ticks))).tolist(), ticks.values(), strict=True))
        title = tr("score z, squeezed") if share else tr("score z")
    else:
        trained = model.trained_classes
        surfaces = [
            _of_class(grid, k, _NOTHING * share, len(grids))
            for grid, k in zip(grids, trained.tolist(), strict=True)
        ]
        # A class without training points has no score, so its points go below the box.
        by_class = np.full((model.class_count, len(ground.rows)), -1.0)
        by_class[trained] = own
        heights = by_class[ground.labels, np.arange(len(ground.rows))]
        boundary = _on_crossing(_boundary(model, ground), heights_of, ground)
        ticks = {} if share else {(z / end + 1) / 2: text for z, text in ticks.items()}
        title = tr("scores z, squeezed") if share else tr("each class’s score z")
    up = (
        Axis(0, 1, _title(now, "probability", contest), _PROBABILITIES)
        if share == 1
        else Axis(0, 1, title, ticks)
    )
    scene = Scene(
        (*ground.axes, up), ground.sides, surfaces, boundary_wires(boundary, 0), ground.beads(heights)
    )
    return Showing(
        scene,
        ground.home(now, contest),
        [chooser, squeezer],
        ground.key(
            is_edge_on=len(ground.viewport.axes) == 1 and now.view.numbers("space-camera", 2) == (0, 0)
        ),
        [*_about_score(model, ground), *ground.remarks(scene)],
    )


def floor_scores(now: Now, model: LogisticModel, contest: Classifier | None, ground: Ground) -> Floats:
    """They are kept while a slider moves."""
    subject = now.picture.frame, contest, ground.viewport
    return now.remembered("scores", subject, lambda: over_floor(partial(scores, model), ground.viewport))


def percentage(text: str) -> int:
    return parse_whole(text.strip().removesuffix("%"))


def two_sided(contest: Classifier, level: float) -> Ramp:
    """As on the canvas: plain where the classes are level."""
    low = "muted" if contest.negative is None else contest.negative
    return (0, low, _STRENGTH), (min(max(level, 0.01), 0.99), "faint", 0.08), (1, contest.positive, _STRENGTH)


def _clearness(surfaces: list[Surface]) -> float:
    """Through many surfaces, so much would show that none of it could be read."""
    return Scene.clearness / max(len(surfaces) / 2.5, 1)


def _is_trained(now: Now, label: int) -> bool:
    run = now.picture.run
    return bool(run.data.counts[label]) and run.data.classes[label] not in run.untrained_classes


def _of_class(heights: Floats, label: int, lowest: float, among: int) -> Surface:
    return Surface(heights, ((0, label, 0.3), (1, label, _STRENGTH)), lowest, 16 if among <= 4 else 8)


def _largest_score(model: LogisticModel, ground: Ground) -> float:
    """The scores that the box must hold: a plane's, whole. A curved score soars in the corners, unseen."""
    z = np.append(np.abs(scores(model, ground.points)).max(axis=0), 0)
    if model.terms.degree > 1:
        return max(usual_range(z)[1], _LEAST_END)
    corners = np.array([(x, y) for x in ground.viewport.bounds[:2] for y in ground.viewport.bounds[2:]])
    return float(max(np.abs(scores(model, ground.viewport.places(corners))).max(), z.max(), _LEAST_END))


def _boundary(model: Model, ground: Ground) -> Lines:
    return boundary_of(model, ground.viewport, _TRACED)


def _on_crossing(
    lines: Lines, heights_of: Callable[[Floats], Floats], ground: Ground, label: int | None = None
) -> Lines:
    """Up where the two highest surfaces meet. For one class, only where it is one of those two."""
    raised: Lines = []
    step = np.ptp(np.reshape(ground.viewport.bounds, (2, 2)), axis=1) / 150
    for line in lines:
        # A straight line on the floor may bend on the surface, so it needs vertices all along.
        along = np.append(0, np.cumsum(np.linalg.norm(np.diff(line, axis=0) / step, axis=1)))
        stops = np.linspace(0, along[-1], int(along[-1]) + 2)
        raised.append(np.column_stack([np.interp(stops, along, each) for each in line.T]))
    if not raised:
        return []
    positions = np.vstack(raised)
    heights = values_at(heights_of, ground.viewport, positions)
    second, first = np.sort(heights, axis=0)[-2:]
    places = np.column_stack([positions, (first + second) / 2])
    pieces = np.split(places, ends := np.cumsum([len(line) for line in raised])[:-1])
    if label is None:
        return pieces
    is_own = np.split((heights[label] >= second) & (heights[label] > 0), ends)
    return [
        piece[start:end]
        for piece, own in zip(pieces, is_own, strict=True)
        for start, end in np.flatnonzero(np.diff(own, prepend=False, append=False)).reshape(-1, 2)
    ]


def _title(now: Now, kind: str, contest: Classifier | None) -> str:
    name = contest and side_of(now.picture.run, contest.positive)[0]
    if kind == "probability":
        return tr("probability of {name}", name=name) if name else tr("probability")
    if kind == "value":
        return tr("fitted value for {name}", name=name) if name else tr("fitted value")
    if kind == "duels" and (not contest or contest.negative is None):
        return tr("share of duels won")
    return tr("1 where {name} is predicted", name=name) if name else tr("1 where predicted")


def _about_surface(kind: str, contest: Classifier | None, ground: Ground, is_duel: bool) -> list[str]:
    if contest is None:
        sentences = [
            tr("The highest surface wins. Each point stands at 1, with a stem down to its own class’s.")
        ]
    else:
        sentences = [tr("Each point stands at its true 0 or 1. Its stem is the model’s error.")]
    if is_duel:
        sentences.append(tr("Under one-vs-one only each duel has a probability."))
    elif kind != "probability":
        sentences.append(tr("This model gives no probabilities."))
    if not ground.is_whole:
        sentences.append(tr("Stems use all the features, so they may miss the surface."))
    return sentences


def _about_score(model: LogisticModel, ground: Ground) -> list[str]:
    if len(model.weights) == 1 and not ground.viewport.cut.is_flat:
        sentences = [tr("The score z jumps from level to level. The sigmoid squeezes it into a probability.")]
    elif len(model.weights) == 1 and model.terms.degree == 1 and len(ground.viewport.axes) == 1:
        sentences = [tr("The score z is a straight line. The sigmoid squeezes it into a probability.")]
    elif len(model.weights) == 1 and model.terms.degree == 1:
        sentences = [tr("The score z is a tilted plane. The sigmoid squeezes it into a probability.")]
    elif len(model.weights) == 1:
        sentences = [tr("Curved terms bend the score z. The sigmoid squeezes it into a probability.")]
    elif isinstance(model.scheme, Softmax):
        sentences = [
            tr("The highest score wins. Softmax squeezes the scores into probabilities that add up to 1.")
        ]
    else:
        sentences = [tr("The highest score wins. Each is squeezed by the sigmoid, and divided by their sum.")]
    if not ground.is_whole:
        sentences.append(tr("A point’s score uses all the features, so it may miss the surface."))
    return sentences
