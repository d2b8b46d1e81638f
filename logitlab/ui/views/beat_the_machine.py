"""Beat the machine: the student places the line, and the descent goes on from there."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from logitlab.explain import line_by_hand as game
from logitlab.explain.picture import Picture
from logitlab.explain.readings import cost_formula
from logitlab.messages import tr, tr_later
from logitlab.training.descent import starting_weights
from logitlab.ui.inputs import Notches, Slider
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Bars, Label, Layer, Sticks
from logitlab.ui.plot.marks import Pen
from logitlab.ui.session import Overlay, Session
from logitlab.ui.theme import BODY, LARGE
from logitlab.ui.views.content import GAP, Content, Control, NotApplicable, Now, Parts, Plotted, Words
from logitlab.ui.views.controls import BLANK, link, push
from logitlab.ui.views.line_handles import LineHandles, place_line
from logitlab.ui.widgets import widened
from logitlab.wording import number, steady

_SLIDERS = {
    "direction": (
        tr_later("Direction"),
        tr_later("The way, in degrees, in which the second class gets likelier."),
        Notches(-180, 180, 360),
    ),
    "position": (
        tr_later("Position"),
        tr_later("How far the line is from the points’ mean, in standard deviations."),
        Notches(-3, 3, 300),
    ),
    "steepness": (
        tr_later("Steepness"),
        tr_later("How much the score rises in one standard deviation."),
        Notches(0.1, 100, 150, True, digits=3),
    ),
}
_NOT_BARS = 290  # pixels of the view's height


def content(now: Now) -> Content:
    experiment, run = now.experiment, now.picture.run
    if (
        notice := game.line_obstacle(run.data, run.settings, now.picture.viewport.axes)
        or run.descent_obstacle
    ):
        raise NotApplicable(notice.text, *filter(None, [notice.remedy]))
    assert run.problem is not None
    scaling = now.remembered("scaling", (run.data, run.split), lambda: game.feature_scaling(run))
    own_cost = run.problem.cost(starting_weights(run.problem, run.settings)).total
    units, is_flat = game.LineUnits(run.problem, scaling), len(run.data.features) == 1

    overlay = Overlay(hint=tr("Drag the handles to place your line."), hides_answer=True)
    if units.suits(experiment):
        line = LineHandles(units, experiment)
        over = {experiment.active: [line]}
        overlay = replace(overlay, over=over, has_handle=line.has_handle, take_drag=line.take_drag)
    hint = tr("Drag: the dot moves, a ring turns, the tag steepens.")
    if is_flat:
        hint = tr("Drag: the dot moves your line, the tag steepens it.")
    board = _scoreboard(_costs(now.picture, own_cost), cost_formula(run), now.room[1] - _NOT_BARS)
    verdict = Words("beat-verdict", game.verdict(run, own_cost))
    return Content(
        [board, verdict, *_controls(now, units, is_flat)], "", overlay, shows_start=True, hint=hint
    )


def _controls(now: Now, units: game.LineUnits, is_flat: bool) -> list[Parts]:
    def slide(name: str, session: Session, value: float) -> None:
        if name == "steepness" and value <= 0:
            session.say(tr("The steepness must be above 0. To turn the slope round, swap sides."))
        elif units.suits(session.experiment):
            old = units.pose(session.experiment.settings)
            new = old._replace(steepness=old.steepness or 1.0)._replace(**{name: value})
            place_line(session, units.with_pose(new), name)

    def swap(session: Session) -> None:
        if units.suits(session.experiment):
            place_line(session, units.with_pose(units.pose(session.experiment.settings).swapped), None)

    settings = now.picture.run.settings
    pose = units.pose(now.experiment.settings if units.suits(now.experiment) else settings)
    sliders = [
        Control(f"beat-{name}", partial(_slider, name), value=getattr(pose, name), act=partial(slide, name))
        for name in pose._fields[is_flat:]
    ]
    tip = tr("Put the classes on each other’s side of your line.")
    swapper = link("beat-swap", tr("Swap sides"), tip, swap)
    tip = tr("Play the descent, starting from your line.")
    go = push("beat-go", tr("Let descent go on"), tip, lambda session: session.player.play(), "primary")
    tip = tr("Go back to your line, at step 0.")
    back = push("beat-back", tr("Back to my line"), tip, lambda session: session.player.seek(0))
    return [[GAP, swapper], *sliders, BLANK, [go, back]]


def _slider(name: str, _: Session) -> QWidget:
    title, tip, notches = _SLIDERS[name]
    slider = Slider(tr(title), tr(tip), notches, write=lambda value: number(round(value, 6)))
    slider.put_on_one_line()
    widened(slider.title, 68)
    return slider


def _costs(picture: Picture, own_cost: float) -> list[tuple[str, float, str]]:
    """Each with its name and colour. The student's is first."""
    run, frame = picture.run, picture.frame
    costs = [(tr("Your line"), own_cost, "accent")]
    if frame.step and frame.cost:
        costs.append((tr("Descent from it, at step {step:,}", step=frame.step), frame.cost.total, "text"))
    name = tr("Best possible (the machine’s)") if run.has_optimum else tr("Approached, but never reached")
    return [*costs, (name, game.least_cost(run), "muted")]


def _scoreboard(costs: list[tuple[str, float, str]], measure: str, height: float) -> Plotted:
    """Guessing loses 0.69. The scale holds still at 1, and a far worse line runs off its end."""
    layers: list[Layer] = []
    size = int(min(max(0.5 * height / len(costs), BODY), LARGE + 4))
    for index, (name, cost, colour) in enumerate(costs):
        foot, top = -index - 0.92, -index - 0.66
        layers += [
            Bars(np.array([[0, foot, 1, top]]), "hover"),
            Bars(np.array([[0, foot, min(cost, 1), top]]), colour),
            Label((0, top), name, colour, BODY + 1, not index, 1, (0, -size / 2 - 3), widest=0.76),
            Label((1, top), steady(cost, 3), "text" if index else colour, size, True, -1, (0, -size / 2 - 3)),
        ]
        if cost > 1:  # the break that says a bar is longer than drawn
            layers.append(Sticks(np.array([[x, foot, x + 0.012, top] for x in (0.94, 0.96)]), Pen("card", 3)))
    across = Axis(0, 1, tr("{cost}: lower is better", cost=measure))
    chart = Chart(across, Axis(-len(costs), 0, ticks={}), layers, margins=(0, 10))
    tip = tr("What training minimizes: the mean log loss on the training points, plus any penalty.")
    return Plotted("scoreboard", tr("Your cost and the machine’s"), tip, chart, stretch=3)
