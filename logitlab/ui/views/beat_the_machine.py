"""Beat the machine: the student places the line, and the descent goes on from there."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from logitlab.explain import line_by_hand as game
from logitlab.explain.picture import Picture
from logitlab.messages import tr, tr_later
from logitlab.training.descent import starting_weights
from logitlab.ui.inputs import Notches, Slider
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Bars, Label, Layer, Sticks
from logitlab.ui.plot.marks import Pen
from logitlab.ui.session import Overlay, Session
from logitlab.ui.theme import BODY, LARGE, theme
from logitlab.ui.views.content import GAP, Content, Control, NotApplicable, Now, Parts, Plotted, Words
from logitlab.ui.views.controls import BLANK, link, push
from logitlab.ui.views.line_handles import LineHandles, place_line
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
    if notice := game.line_obstacle(run.data, run.settings) or run.descent_obstacle:
        now.memory.pop("begun", None)
        raise NotApplicable(notice.text, *filter(None, [notice.remedy]))
    assert run.problem is not None
    yardstick = now.remembered("yardstick", (run.data, run.split), lambda: game.yardstick_of(run))
    own_loss = run.problem.loss(starting_weights(run.problem, run.settings))
    units, is_flat = game.LineUnits(run.problem, yardstick.features), len(run.data.features) == 1

    def begin(session: Session) -> None:
        if not now.memory.get("begun") and session.player.playhead.step is None:
            session.player.seek(0)
        now.memory["begun"] = True

    overlay = Overlay(hint=tr("Drag the handles to place your line."), hides_answer=True)
    if units.suits(experiment):
        line = LineHandles(units, experiment)
        over = {experiment.active: [line]}
        overlay = replace(overlay, over=over, has_handle=line.has_handle, take_drag=line.take_drag)
    caption = tr("Drag: the dot moves, a ring turns, the tag steepens.")
    if is_flat:
        caption = tr("Drag: the dot moves your line, the tag steepens it.")
    board = _scoreboard(_losses(now.picture, own_loss, yardstick), now.room[1] - _NOT_BARS)
    verdict = Words("beat-verdict", game.verdict(run, own_loss, yardstick))
    return Content([board, verdict, *_controls(now, units, is_flat)], caption, overlay, begin)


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
    tip = tr("Take away the penalty and the class weights, so that the machine minimizes this very loss.")
    text = tr("Drop the machine’s handicap")
    fair = link("beat-fair", text, tip, lambda session: session.apply(game.fair_fight()))
    tip = tr("Put the classes on each other’s side of your line.")
    swapper = link("beat-swap", tr("Swap sides"), tip, swap)
    tip = tr("Play the descent, starting from your line.")
    go = push("beat-go", tr("Let descent go on"), tip, lambda session: session.player.play(), "primary")
    tip = tr("Go back to your line, at step 0.")
    back = push("beat-back", tr("Back to my line"), tip, lambda session: session.player.seek(0))
    return [[fair if game.has_handicap(settings) else None, GAP, swapper], *sliders, BLANK, [go, back]]


def _slider(name: str, _: Session) -> QWidget:
    title, tip, notches = _SLIDERS[name]
    slider = Slider(tr(title), tr(tip), notches, write=lambda value: number(round(value, 6)))
    slider.put_on_one_line()
    slider.title.setMinimumWidth(theme().px(68))
    return slider


def _losses(picture: Picture, own_loss: float, yardstick: game.Yardstick) -> list[tuple[str, float, str]]:
    """Each with its name and colour. The student's is first."""
    run, frame = picture.run, picture.frame
    assert run.best is not None and run.best.loss is not None and frame.loss is not None
    losses, is_handicapped = [(tr("Your line"), own_loss, "accent")], game.has_handicap(run.settings)
    if frame.step:
        losses.append((tr("Descent from it, at step {step:,}", step=frame.step), frame.loss, "text"))
    if run.has_optimum and is_handicapped:
        losses.append((tr("The machine’s best fit"), run.best.loss, "muted"))
    best = tr("Best possible") if is_handicapped else tr("Best possible (the machine’s)")
    name = best if yardstick.reached else tr("Approached, but never reached")
    return [*losses, (name, yardstick.loss, "muted")]


def _scoreboard(losses: list[tuple[str, float, str]], height: float) -> Plotted:
    """Guessing loses 0.69. The scale holds still at 1, and a far worse line runs off its end."""
    layers: list[Layer] = []
    size = int(min(max(0.5 * height / len(losses), BODY), LARGE + 4))
    for index, (name, loss, colour) in enumerate(losses):
        foot, top = -index - 0.92, -index - 0.66
        layers += [
            Bars(np.array([[0, foot, 1, top]]), "hover"),
            Bars(np.array([[0, foot, min(loss, 1), top]]), colour),
            Label((0, top), name, colour, BODY + 1, not index, 1, (0, -size / 2 - 3), widest=0.76),
            Label((1, top), steady(loss, 3), "text" if index else colour, size, True, -1, (0, -size / 2 - 3)),
        ]
        if loss > 1:  # the break that says a bar is longer than drawn
            layers.append(Sticks(np.array([[x, foot, x + 0.012, top] for x in (0.94, 0.96)]), Pen("card", 3)))
    across = Axis(0, 1, tr("loss on the training points: lower is better"))
    chart = Chart(across, Axis(-len(losses), 0, ticks={}), layers, margins=(0, 10))
    tip = tr("The mean log loss on the training points.")
    return Plotted("scoreboard", tr("Your loss and the machine’s"), tip, chart)
