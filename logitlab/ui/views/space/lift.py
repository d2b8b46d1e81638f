"""The points rise along the model's curved terms, until a flat plane separates them as the model does."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.experiment import edits
from logitlab.explain.space.camera import Camera
from logitlab.explain.space.heights import Lift, alone, floor_positions, level_lines, scores, usual_range
from logitlab.learn.boundary import Lines
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax
from logitlab.learn.terms import terms_of
from logitlab.messages import tr
from logitlab.training.obstacles import Remedy
from logitlab.ui.plot.chart import Axis, round_ticks
from logitlab.ui.plot.marks import Pen
from logitlab.ui.views.content import NotApplicable, Now
from logitlab.ui.views.controls import slider
from logitlab.ui.views.space.ground import Ground, Showing, boundary_wires
from logitlab.ui.views.space.scene import Scene, Surface, Wires, at_height, mesh, uprights
from logitlab.ui.views.space.surfaces import PERCENT, contest_choice, floor_scores, percentage

_GLASS = ((0.0, "accent", 0.2), (1.0, "accent", 0.2))
_SHEET, _RIM = Pen("muted", opacity=0.24), Pen("muted", opacity=0.6)
_DROP = Pen("text", 1, "dashed", 0.45)
_ROOM_BELOW, _ROOM_ABOVE = 0.3, 0.04  # of the heights' range
_DROPS = 10


def lift(now: Now) -> Showing:
    formula, run = now.formula, now.picture.run
    if formula.terms.degree < 2:
        reason = tr("The lift needs curved terms, and this model has only straight ones.")
        can_curve = terms_of(run.data.predictors, 2).degree > 1
        remedy = Remedy(tr("Use degree 2"), edits.change_settings(degree=2, terms=None))
        raise NotApplicable(reason, *[remedy] * can_curve)
    chosen, contest, chooser = contest_choice(now)
    tip = tr("Raise the points along the curved terms, from 0% of the way to 100%.")
    lifter = slider(now, "space-lift", tr("Lift"), tip, PERCENT, 100, write="{}%".format, parse=percentage)
    ground, share, model = Ground.of(now, contest), lifter.value / 100, alone(formula, chosen)
    viewport = ground.viewport
    best = alone(run.best.formula, chosen) if run.best and run.best.formula else model
    sign, split = _upward(best, ground), Lift(model, viewport)
    heights, goal = (
        sign * Lift(each, viewport).heights(scores(each, ground.points)[0], ground.positions)
        for each in (model, best)
    )
    nodes, z = floor_positions(viewport), floor_scores(now, model, contest, ground)[0]
    plane, sheet = (
        sign * each.reshape(z.shape) for each in (split.plane(nodes), split.heights(z.ravel(), nodes))
    )
    # The best fit's heights are in the range too, so that a descent is seen to grow into them.
    ends = [
        end for each in (heights, goal)[: 1 + run.found_optimum] if len(each) for end in usual_range(each)
    ]
    held = np.array([*ends, plane.mean()])
    span = max(float(np.ptp(held)), 1e-9 * float(np.abs(held).max())) or 1.0
    low, high = held.min() - _ROOM_BELOW * span, held.max() + _ROOM_ABOVE * span

    def raised(values: Floats) -> Floats:
        """Part of the way, the scale is shorter by the same share, so that it still reads true."""
        return np.asarray(low + share * (values - low))

    cut = [
        np.column_stack([line, raised(sign * split.plane(line))])
        for line in level_lines(sheet - plane, 0, viewport.bounds)
    ]
    wires = [Wires(_drops(cut, low) if share else [], _DROP), *boundary_wires(cut, low)]
    if ground.is_whole:  # otherwise the points do not lie on it
        across, away = mesh(raised(sheet), 16, viewport.bounds, ground.sides)
        rim = at_height(level_lines(raised(sheet), high, viewport.bounds), high)
        wires[:0] = [Wires([*across, *away], _SHEET), Wires(rim, _RIM)]
    ticks = {float(raised(np.array(value))): text for value, text in round_ticks(low, high, 6).items()}
    title = tr("curved part of z") if sign > 0 else tr("−(curved part of z)")
    up, glass = Axis(low, high, title, ticks if share else {}), Surface(raised(plane), _GLASS, cells=1)
    scene = Scene(
        (*ground.axes, up), ground.sides, [glass], wires, ground.beads(raised(heights)), clearness=0.55
    )
    is_exact = ground.is_whole and viewport.cut.is_flat
    sentences = [*_about(sign, isinstance(formula.scheme, Softmax), is_exact), *ground.remarks(scene)]
    key = [*ground.key(), (Pen("accent", 9, opacity=0.3), tr("flat plane"))]
    home = Camera(-30, 11) if len(viewport.axes) > 1 else Camera(-12, 10)
    return Showing(scene, home, [chooser, lifter], key, sentences)


def _about(sign: int, is_softmax: bool, is_exact: bool) -> list[str]:
    if sign > 0:
        sentences = [tr("Height is the curved terms’ part of the score z.")]
    else:
        sentences = [tr("Height is minus the curved terms’ part of the score z.")]
    if not is_exact:
        sentences.append(tr("It also has the part of the straight terms that the floor cannot show."))
    if is_softmax:
        return [*sentences, tr("The plane parts the two classes just as z, their scores’ difference, does.")]
    return [*sentences, tr("The rest is linear, so a flat plane parts the points as the model does.")]


def _upward(model: LogisticModel, ground: Ground) -> int:
    """1, or −1 if the curved terms make a dome: upside down it is a bowl, in which the points rise."""
    left, right, bottom, top = ground.viewport.bounds
    x, y = np.meshgrid(np.linspace(left, right, 5)[1:-1], np.linspace(bottom, top, 5)[1:-1])
    z = scores(model, ground.viewport.places(np.column_stack([x.ravel(), y.ravel()])))[0]
    return 1 if z.mean() >= z[4] else -1


def _drops(cut: Lines, floor: float) -> Floats:
    """A few lines, by which the cut falls to the floor."""
    places = np.vstack([np.empty((0, 3)), *cut])
    places = places[:: len(places) // _DROPS + 1]
    return uprights(places[:, :2], places[:, 2], floor)
