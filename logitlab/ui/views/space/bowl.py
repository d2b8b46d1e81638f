"""The cost as a bowl over two weights, with the descent rolling down it, and its rivals."""

from dataclasses import replace

import numpy as np

from logitlab.arrays import Floats
from logitlab.experiment.comparison import slot_titles
from logitlab.explain.landscape import Landscape, horizon, survey
from logitlab.explain.picture import Picture
from logitlab.explain.readings import cost_formula
from logitlab.explain.shortlists import heaviest_terms
from logitlab.explain.space.camera import Camera, facing
from logitlab.explain.space.depth import Between
from logitlab.learn.multiclass import Softmax
from logitlab.messages import tr, tr_count
from logitlab.training.run import Run
from logitlab.ui.plot.chart import Axis, round_ticks
from logitlab.ui.plot.legend import Entry
from logitlab.ui.plot.marks import Dot, Mark, Pen, Strokes
from logitlab.ui.theme import Colour
from logitlab.ui.views.content import Now
from logitlab.ui.views.controls import classifier_choice, tick
from logitlab.ui.views.space.ground import Showing, subject_of
from logitlab.ui.views.space.scene import Beads, Note, Scene, Surface, Wires, at_height
from logitlab.wording import percent

_SIDES, _TILT = (2.0, 2.0, 1.45), 32
_DEPTHS = ((0.2, "accent", 0.42), (0.4, "accent", 0.24), (1.0, "accent", 0.12))
_CONTOUR, _FLOOR_CONTOUR = Pen("accent_strong", opacity=0.4), Pen("accent", opacity=0.4)
_BEST_FIT = Strokes(Pen("text", 2), ((-4, -4, 4, 4), (-4, 4, 4, -4)))
_ROOM_BELOW = 0.25  # of the heights' range, so that the contours on the floor are in sight
_STEP, _SMALLEST_MOVE, _NEAR = 0.01, 0.004, 3  # in sides of the floor
_MOST_LENGTH, _MOST_WIDE_LENGTH = 60, 7  # of a trail, likewise


def bowl(now: Now) -> Showing:
    formula, run, experiment = now.formula, now.picture.run, now.experiment
    assert run.problem is not None and run.optimum is not None
    has_others = run.problem.objectives[0].size > 2
    of_path = has_others and now.view.is_on("space-path", True)
    row, chooser = classifier_choice(now, "space", not (of_path and isinstance(formula.scheme, Softmax)))
    across, away = sorted([*heaviest_terms(run.optimum.weights[row]).tolist(), 0][:2])
    question = run, row, None if of_path else (across, away), horizon(run, now.picture.frame.step)
    land = now.remembered("bowl", question, lambda: survey(*question))
    low, high = float(land.heights.min()), float(land.heights.max())
    span = max(high - low, 1e-9 * high, 1e-100)
    floor = low - _ROOM_BELOW * span
    titles = [_weight_title(now, term) for term in (across, away)]
    if of_path:
        titles = [tr("main direction"), tr("second direction")]
    ticks = {value: text for value, text in round_ticks(floor, low + span, 6).items() if value >= 0}
    up = Axis(floor, low + span, cost_formula(run, of_one_classifier=True), ticks)
    axes = Axis(*land.bounds[:2], titles[0]), Axis(*land.bounds[2:], titles[1]), up
    wires = [
        Wires(
            [line for _, lines in land.contours for line in at_height(lines, floor)], _FLOOR_CONTOUR, False
        ),
        Wires([line for level, lines in land.contours for line in at_height(lines, level)], _CONTOUR, False),
    ]
    marked: list[tuple[Floats, Mark]] = []
    notes, key, has_left = [], list[Entry](), False
    if land.best is not None:
        marked.append((place := _on_bowl(land, land.plane.positions(land.best)[None])[0], _BEST_FIT))
        notes.append(Note(place, tr("best fit"), 19))
    rivals = {at: each for at, each in enumerate(now.pictures) if each and _has_same_cost(each.run, run)}
    for slot, picture in rivals.items():
        colour: Colour = f"model-{slot}" if len(experiment.models) > 1 else "mistake"
        trail, here = _trail(land, picture)
        if len(trail):
            path, length = _draped(land, trail)
            pen = Pen(colour, 2.2 if length < _MOST_WIDE_LENGTH else 1)
            wires += [Wires(at_height([path[:, :2]], floor), Pen(colour, opacity=0.6)), Wires([path], pen)]
            marked.append((path[0], Dot("card", 4, colour, 2)))
            notes += [Note(path[0], tr("start"), -16)] * (slot == experiment.active)
        if here is not None:
            marked.append((_on_bowl(land, here[None])[0], Dot(colour, 6.5, width=1.5)))
            has_left |= bool(np.abs(_shares(land, here) - 0.5).max() > 0.5)
        key.append(
            (
                Pen(colour, 2.2),
                slot_titles(experiment)[slot] if len(experiment.models) > 1 else tr("descent"),
            )
        )
    beads = Beads.of(np.reshape([at for at, _ in marked], (-1, 3)), [mark for _, mark in marked])
    scene = Scene(
        axes, _SIDES, [Surface(land.heights, _DEPTHS, cells=1)], wires, beads, notes, clearness=0.45
    )
    tip = tr("Show the plane that best holds the path, not the two heaviest weights.")
    switch = tick("space-path", tr("Path’s plane"), tip, of_path) if has_others else None
    sentences = _about(land, of_path, len(experiment.models) - len(rivals))
    return Showing(
        scene,
        _home(now, land),
        [chooser, switch],
        key,
        sentences + [tr("A descent has left the box.")] * has_left,
    )


def _home(now: Now, land: Landscape) -> Camera:
    """It looks up the slope that the descent comes down, and stays while the points are edited."""
    uphill = (_shares(land, land.trail(None, 0)[0]) - _shares(land, land.plane.origin)).clip(-1e6, 1e6)
    camera = facing(uphill, _TILT, 45) if np.abs(uphill).max() > 1e-6 else Camera(25, _TILT)
    subject = subject_of(now), now.view.choices.get("space-path"), len(land.plane.anchor)
    return now.remembered("bowl-home", subject, lambda: camera)


def _has_same_cost(one: Run, other: Run) -> bool:
    """Whether they differ only in how they descend."""
    if one.problem is None or other.problem is None or (one.data, one.split) != (other.data, other.split):
        return False
    ours, theirs = one.problem, other.problem
    return (
        (ours.terms, type(ours.scheme), ours.penalty) == (theirs.terms, type(theirs.scheme), theirs.penalty)
        and one.settings.standardize == other.settings.standardize
        and one.settings.balanced == other.settings.balanced
    )


def _trail(land: Landscape, picture: Picture) -> tuple[Floats, Floats | None]:
    """Its positions so far, and where it is now, unless it is at the best fit."""
    run, frame = picture.run, picture.frame
    trail = replace(land, run=run).trail(run.descent, frame.step)
    if frame.step is None or frame.formula is None or run.problem is None:
        return trail, None
    return trail, land.plane.positions(run.problem.parts(frame.formula.weights)[land.plane.part])


def _shares(land: Landscape, positions: Floats) -> Floats:
    corner, far = np.array(land.bounds[::2]), np.array(land.bounds[1::2])
    return np.asarray(np.nan_to_num((positions - corner) / (far - corner), nan=_NEAR))


def _on_bowl(land: Landscape, positions: Floats) -> Floats:
    x, y = _shares(land, positions).T
    return np.column_stack([positions, Between(x, y, len(land.heights))(land.heights)])


def _draped(land: Landscape, trail: Floats) -> tuple[Floats, float]:
    """The trail laid on the bowl, and its length. It ends where it runs far away, or has zigzagged enough."""
    shares = _shares(land, trail).clip(-1e6, 1e6)
    is_near = np.abs(shares - 0.5).max(axis=1) < _NEAR
    shares = shares if is_near.all() else shares[: is_near.argmin() + 1]
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(shares, axis=0), axis=1)))
    length = min(float(along[-1]), _MOST_LENGTH)
    turns = along[np.diff(along // _SMALLEST_MOVE, prepend=-1) > 0]
    stops = np.union1d(np.linspace(0, length, int(length / _STEP) + 2), turns[turns < length])
    shares = np.column_stack([np.interp(stops, along, each) for each in shares.T])
    corner, far = np.array(land.bounds[::2]), np.array(land.bounds[1::2])
    return _on_bowl(land, corner + shares * (far - corner)), length


def _weight_title(now: Now, term: int) -> str:
    return tr("weight of {term}", term=now.term_names[term]) if term else now.term_names[0]


def _about(land: Landscape, of_path: bool, strangers: int) -> list[str]:
    if len(land.plane.anchor) == 2:
        sentences = [tr("The height is the cost of each pair of weights.")]
    elif of_path:
        share = percent(land.path_share)
        sentences = [
            tr(
                "The path is laid on a slice of the weights that holds {share} of it.",
                share=share,
            )
        ]
    else:
        sentences = [tr("The path is laid on a slice, with the other weights fixed.")]
    if land.run.settings.standardize and not of_path:
        sentences.append(tr("The weights are the standardized ones."))
    if land.close_up:
        sentences.append(tr("This is a close-up of steps 0 to {last}.", last=land.close_up))
    if not land.run.has_optimum:
        sentences.append(tr("The loss has no lowest point."))
    if land.sample:
        sentences.append(tr("The heights are estimated from {count:,} points.", count=land.sample))
    if strangers:
        sentences.append(
            tr_count(
                "{count} other model does not descend this bowl.",
                "{count} other models do not descend this bowl.",
                strangers,
            )
        )
    return sentences
