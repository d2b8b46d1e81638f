"""The points rise along the model's curved terms, until a flat plane separates them as the model does."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.experiment import edits
from logitlab.explain.space.heights import Lift, alone, level_lines, over_floor, scores, values_at
from logitlab.learn.boundary import Lines
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax
from logitlab.messages import tr
from logitlab.training.obstacles import Remedy
from logitlab.ui.plot.chart import Axis, round_ticks
from logitlab.ui.plot.marks import Pen
from logitlab.ui.views.content import NotApplicable, Now
from logitlab.ui.views.controls import slider
from logitlab.ui.views.space.ground import Ground, Showing, boundary_wires
from logitlab.ui.views.space.scene import Scene, Surface, Wires, mesh, uprights
from logitlab.ui.views.space.surfaces import PERCENT, contest_choice, percentage

_GLASS = ((0.0, "accent", 0.2), (1.0, "accent", 0.2))
_SHEET, _DROP = Pen("muted", opacity=0.3), Pen("text", 1, "dashed", 0.45)
_ROOM_BELOW, _ROOM_ABOVE = 0.22, 0.04  # of the heights' range
_DROPS = 10


def lift(now: Now) -> Showing:
    formula, run = now.formula, now.picture.run
    if formula.terms.degree < 2:
        reason = tr("The lift needs curved terms, and this model has only straight ones.")
        raise NotApplicable(reason, Remedy(tr("Use degree 2"), edits.change_settings(degree=2)))
    chosen, contest, chooser = contest_choice(now)
    tip = tr("Raise the points along the curved terms, from 0% of the way to 100%.")
    lifter = slider(now, "space-lift", tr("Lift"), tip, PERCENT, 100, write="{}%".format, parse=percentage)
    ground, share, model = Ground.of(now, contest), lifter.value / 100, alone(formula, chosen)
    viewport = ground.viewport
    best = alone(run.best.formula, chosen) if run.best and run.best.formula else model
    sign, split = _upward(best, ground), Lift(model, viewport)
    heights = sign * split.of_points(ground.points, ground.positions)
    plane, sheet = (sign * over_floor(part, viewport)[0] for part in (split.plane, split.curved))
    # The best fit's heights are in the range too, so that a descent is seen to grow into them.
    goal = sign * Lift(best, viewport).of_points(ground.points, ground.positions)
    held = np.concatenate([heights, goal if run.found_optimum else heights, [plane.mean()]])
    span = float(np.ptp(held)) or 1.0
    span = max(span, 1e-9 * float(np.abs(held).max()))
    low, high = held.min() - _ROOM_BELOW * span, held.max() + _ROOM_ABOVE * span

    def raised(values: Floats) -> Floats:
        """Part of the way, the scale is shorter by the same share, so that it still reads true."""
        return np.asarray(low + share * (values - low))

    cut = [
        np.column_stack([line, raised(sign * values_at(split.plane, viewport, line)[0])])
        for line in level_lines(sheet - plane, 0, viewport.bounds)
    ]
    wires = [
        *(
            Wires(mesh(np.where(share, raised(sheet), 2 * high - low), 16, viewport.bounds, way), _SHEET)
            for way in (0, 1)
        ),
        Wires(_drops(cut, low), _DROP),
        *boundary_wires(cut, low),
    ]
    ticks = {float(raised(np.array(value))): text for value, text in round_ticks(low, high, 6).items()}
    title = tr("curved part of z") if sign > 0 else tr("−(curved part of z)")
    up, glass = Axis(low, high, title, ticks if share else {}), Surface(raised(plane), _GLASS, cells=1)
    scene = Scene(
        (*ground.axes, up), ground.sides, [glass], wires, ground.beads(raised(heights)), clearness=0.55
    )
    if sign > 0:
        sentences = [
            tr("Height is the curved terms’ part of the score z. The other terms make a flat plane.")
        ]
    else:
        sentences = [
            tr("Height is minus the curved terms’ part of the score z. The other terms make a flat plane.")
        ]
    if isinstance(formula.scheme, Softmax):
        sentences.append(tr("Here z is the difference of the two classes’ scores."))
    sentences.append(tr("It parts the points just as z does."))
    if not ground.is_whole:
        sentences.append(
            tr("A point’s height also has what the straight terms add away from the floor’s two directions.")
        )
    return Showing(scene, [chooser, lifter], ground.key(), [*sentences, *ground.remarks()])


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
