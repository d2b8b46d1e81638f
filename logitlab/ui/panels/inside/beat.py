"""Beat the machine: the student places the line, and the descent goes on from there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor

from logitlab.experiment.edit import Edit
from logitlab.training.descent import starting_weights
from logitlab.training.inside.own_line import (
    Lines,
    Pose,
    Yardstick,
    fair_fight,
    handicap,
    line_obstacle,
    verdict,
    yardstick_of,
)
from logitlab.training.picture import Picture, has_target
from logitlab.ui.canvas.axes import ticks
from logitlab.ui.controls.inputs import Scale, Slider
from logitlab.ui.figures.figure import Figure
from logitlab.ui.figures.ink import LEFT, RIGHT, Ink
from logitlab.ui.panels.inside.line_handles import LineHandles
from logitlab.ui.panels.inside.offering import Obstacle, OfferingPanel
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, LARGE, theme
from logitlab.ui.widgets import STRETCH, button, column, row
from logitlab.wording import number, steady

_SLIDERS = {
    "direction": ("The way, in degrees, in which the second class gets likelier.", Scale(-180, 180, 360)),
    "position": ("How far the line is from the points’ mean, in standard deviations.", Scale(-3, 3, 300)),
    "steepness": (
        "How much the score rises in one standard deviation.",
        Scale(0.1, 100, 150, True, digits=3),
    ),
}
_AXIS = 38


@dataclass(frozen=True, eq=False)
class Match:
    picture: Picture
    yardstick: Yardstick
    own_loss: float

    @property
    def losses(self) -> dict[str, float]:
        """By name: the student's first."""
        run, frame, yardstick = self.picture.run, self.picture.frame, self.yardstick
        assert run.best is not None and run.best.loss is not None and frame.loss is not None
        losses = {"Your line": self.own_loss}
        if frame.step:
            losses[f"Descent from it, at step {frame.step:,}"] = frame.loss
        if has_target(run) and handicap(run.settings):
            losses["The machine’s best fit"] = run.best.loss
        if not yardstick.reached:
            return {**losses, "Approached, but never reached": yardstick.loss}
        return {**losses, "Best possible" + " (the machine’s)" * (not handicap(run.settings)): yardstick.loss}

    @property
    def verdict(self) -> str:
        return verdict(self.picture.run, self.own_loss, self.yardstick)


def _match(picture: Picture, last: Match | None) -> Match:
    run = picture.run
    if last and last.picture.run is run:
        return Match(picture, last.yardstick, last.own_loss)
    assert run.problem is not None
    same_points = last and (last.picture.run.data, last.picture.run.split) == (run.data, run.split)
    yardstick = last.yardstick if last and same_points else yardstick_of(run)
    return Match(picture, yardstick, run.problem.loss(starting_weights(run.problem, run.settings)))


class Scoreboard(Figure):
    def __init__(self) -> None:
        super().__init__(
            "scoreboard", "Your loss and the machine’s", "The mean log loss on the training points."
        )
        self.match: Match | None = None

    def draw(self, ink: Ink) -> None:
        if (match := self.match) is None:
            return
        px, style, losses = ink.style.px, ink.style, match.losses
        # Guessing loses 0.69. The scale holds still at 1, and a far worse line runs off its end.
        verdict_height = px(44 if self.width() > px(370) else 58)
        plot = QRectF(px(10), 0, self.width() - px(20), self.height() - verdict_height - px(_AXIS))
        ink.axis_below(plot, ticks(0, 1, 5), "loss on the training points: lower is better")
        height = plot.height() / len(losses)
        thickness, size = min(0.26 * height, px(20)), int(min(0.5 * height / style.text_scale, LARGE + 4))
        for index, (name, loss) in enumerate(losses.items()):
            foot = (index + 1) * height - px(4)
            words = QRectF(plot.left(), foot - thickness - px(size + 7), plot.width(), px(size + 6))
            colour = style.accent if index == 0 else style.text if name.startswith("Descent") else style.muted
            ink.use(colour, BODY + 1, bold=index == 0)
            ink.write(words.adjusted(0, 0, -px(3.4 * size), 0), name, LEFT)
            ink.use(style.text if index else colour, size, bold=True)
            ink.figures(words, steady(loss, 3), RIGHT)
            track = QRectF(plot.left(), foot - thickness, plot.width(), thickness)
            ink.painter.fillRect(track, QColor(style.hover))
            track.setWidth(min(loss, 1) * plot.width())
            ink.painter.fillRect(track, QColor(colour))
            if loss > 1:  # the break that says a bar is longer than drawn
                xs = (plot.right() - px(16), plot.right() - px(23))
                ink.lines([QLineF(x, foot, x + px(5), track.top()) for x in xs], style.card, 3)
        ink.use(style.text, BODY)
        note = QRectF(0, self.height() - verdict_height, self.width(), verdict_height)
        ink.painter.drawText(note, LEFT | Qt.TextFlag.TextWordWrap, match.verdict)


class BeatPanel(OfferingPanel[Match]):
    carried = ("_begun",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overlay = self.handles = LineHandles(partial(self._place, gesture=self))
        self._board, self._begun = Scoreboard(), False
        self._sliders = {name: self._slider(name) for name in _SLIDERS}
        player = session.player
        go = button(
            "Let descent go on", "Play the descent, starting from your line.", player.play, role="primary"
        )
        back = button("Back to my line", "Go back to your line, at step 0.", lambda: player.seek(0))
        swap = button(
            "Swap sides", "Put the classes on each other’s side of your line.", self._swap, role="link"
        )
        self._fair = button(
            "Drop the machine’s handicap",
            "Take away the penalty and the class weights, so that the machine minimizes this very loss.",
            lambda: session.apply(fair_fight()),
            role="link",
        )
        for name, each in {"go": go, "back": back, "swap": swap, "fair": self._fair}.items():
            each.setObjectName(f"beat-{name}")
        sliders = column(*self._sliders.values(), spacing=2)
        body = column(self._board, row(self._fair, STRETCH, swap), sliders, 4, row(go, back), spacing=2)
        body.setStretch(0, 1)
        self.set_body(body)

    def obstacle(self, picture: Picture) -> Obstacle | None:
        run = picture.run
        notice = line_obstacle(run.data, run.settings) or run.descent_obstacle
        if notice is None:
            return None
        self._begun = False
        return notice.text, [notice.remedy] if notice.remedy else []

    def prepare(self, picture: Picture) -> Callable[[], Match]:
        return partial(_match, picture, self.result)

    def present(self, result: Match) -> None:
        run, before = result.picture.run, self.handles.lines
        assert run.problem is not None
        self.result = self._board.match = result
        self._board.update()
        if before is None or before.problem is not run.problem:
            self.handles.lines = Lines(run.problem, result.yardstick.features)
            self._show_pose()
            self.session.show_overlay(self.handles)
        flat = len(run.data.features) == 1
        self._sliders["direction"].setVisible(not flat)
        self._fair.setVisible(handicap(run.settings) is not None)
        self.caption.setText(
            "Drag: the dot moves your line, the tag steepens it."
            if flat
            else "Drag: the dot moves, a ring turns, the tag steepens."
        )
        begun, self._begun = self._begun, True
        if not begun and self.session.player.playhead.step is None:
            self.session.player.seek(0)

    def _slider(self, name: str) -> Slider:
        slider = Slider(name.capitalize(), *_SLIDERS[name], write=lambda value: number(round(value, 6)))
        slider.setObjectName(f"beat-{name}")
        slider.put_on_one_line()
        slider.title.setMinimumWidth(theme().px(68))
        slider.chosen.connect(partial(self._on_slid, name))
        slider.released.connect(self.session.end_gesture)
        slider.refused.connect(self.session.say)
        return slider

    def _pose(self) -> Pose | None:
        lines, experiment = self.handles.lines, self.session.experiment
        return lines.pose(experiment.settings) if lines and lines.suits(experiment) else None

    def _show_pose(self) -> None:
        for slider, value in zip(self._sliders.values(), self._pose() or (), strict=False):
            slider.show_value(value)

    def _on_slid(self, name: str, value: float) -> None:
        slider = self._sliders[name]
        if name == "steepness" and value <= 0:
            self.session.say("The steepness must be above 0. To turn the slope round, swap sides.")
        elif pose := self._pose():
            pose = pose._replace(steepness=pose.steepness or 1.0)._replace(**{name: value})
            self._take(pose, slider if slider.dragging else None)

    def _swap(self) -> None:
        if pose := self._pose():
            self._take(pose.swapped, None)

    def _take(self, pose: Pose, gesture: object) -> None:
        assert self.handles.lines is not None
        self._place(self.handles.lines.with_pose(pose), gesture)

    def _place(self, edit: Edit, gesture: object) -> None:
        if self.session.player.playhead.step != 0 or self.session.player.playhead.playing:
            self.session.player.seek(0)
        self.session.apply(edit, gesture)
        self._show_pose()
        self.session.show_overlay(self.handles)  # the handles do not wait for the shading
