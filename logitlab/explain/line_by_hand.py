"""A line that a student places by hand. It is the descent's start, so it needs no state of its own."""

from dataclasses import dataclass, replace
from math import atan2, cos, degrees, hypot, radians, sin
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.dataset import Dataset
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit, edit
from logitlab.experiment.settings import Settings
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.multiclass import TwoClasses
from logitlab.learn.terms import Scaling
from logitlab.messages import tr, tr_later
from logitlab.training.descent import starting_weights
from logitlab.training.obstacles import Notice, Remedy
from logitlab.training.run import Run
from logitlab.wording import number, steady

_SAME_LOSS = 5e-4  # two losses this close read the same


class Pose(NamedTuple):
    """The score is the threshold's plus steepness · (u·direction − position), on standardized features u."""

    direction: float  # in degrees from the first feature's axis, towards the second class
    position: float
    steepness: float

    @property
    def swapped(self) -> "Pose":
        """The same line, with the classes on each other's side."""
        return Pose(self.direction % 360 - 180, -self.position, self.steepness)


class Yardstick(NamedTuple):
    """The least loss that any line can have: that of a fit without a penalty or class weights."""

    features: Scaling  # standardizes them, also where the model does not
    loss: float
    reached: bool  # False where steeper is better for ever


def yardstick_of(run: Run) -> Yardstick:
    plain = Run(run.data, run.split, Settings(penalty="none"))
    assert plain.problem and plain.optimum and plain.best and plain.best.loss is not None
    reached = plain.optimum.status != "no_optimum"
    loss = plain.best.loss if reached or plain.best.train_accuracy < 1 else 0.0
    return Yardstick(plain.problem.scaling, loss, reached)


@dataclass(frozen=True)
class LineUnits:
    """Converts between a pose, a start, and the score above the threshold's in the data's units."""

    problem: LogisticProblem
    features: Scaling

    def suits(self, experiment: Experiment) -> bool:
        """False in the moment after an edit has made another kind of model."""
        start, width = experiment.settings.start, self.problem.shape[1]
        return len(experiment.data.features) + 1 == width and (isinstance(start, str) or len(start) == width)

    def margin(self, settings: Settings) -> Floats:
        """Weights in the data's units, which give 0 on the boundary."""
        margin: Floats = self.problem.scaling.to_data_units(starting_weights(self.problem, settings))[0]
        margin[0] -= TwoClasses(2, settings.threshold).cut
        return margin

    def pose(self, settings: Settings) -> Pose:
        offset, across, up = [*_scaled(self.margin(settings), self.features).tolist(), 0.0][:3]
        steepness = hypot(across, up)
        return Pose(degrees(atan2(up, across)), -offset / steepness if steepness else 0.0, steepness)

    def with_margin(self, margin: Floats) -> Edit:
        return _place_line(_scaled(margin, self.problem.scaling))

    def with_pose(self, pose: Pose) -> Edit:
        angle = radians(pose.direction)
        weights = pose.steepness * np.array([[-pose.position, cos(angle), sin(angle)]])
        return self.with_margin(self.features.to_data_units(weights[:, : len(self.features.mean)])[0])


def _scaled(weights: Floats, scaling: Scaling) -> Floats:
    """The inverse of `to_data_units`."""
    scaled = weights * scaling.scale
    scaled[0] += weights @ scaling.mean
    return scaled


@edit(tr_later("Move your line"))
def _place_line(experiment: Experiment, margin: Floats) -> Experiment:
    offset, *weights = margin.tolist()
    start = (offset + TwoClasses(2, experiment.settings.threshold).cut, *weights)
    return edits.change_settings(start=start).apply(experiment)


def line_obstacle(data: Dataset, settings: Settings) -> Notice | None:
    """What keeps the model from being one line between two classes, with one edit that mends it all."""
    changes = []
    if not settings.has_weights:
        changes.append(tr("Use logistic regression."))
    if settings.degree > 1:
        changes.append(tr("Set the degree to 1."))
    if _spare_classes(data):
        first, second = (data.classes[k] for k in np.flatnonzero(data.counts)[-2:])
        changes.append(tr("Keep only the classes “{first}” and “{second}”.", first=first, second=second))
    if len(data.features) > 2:
        changes.append(tr("Keep only the two features on the canvas."))
    if not changes:
        return None
    text = " ".join([tr("This game is played with one straight line between two classes."), *changes])
    return Notice("no_line", text, Remedy(tr("Set it up"), _set_up()))


def _spare_classes(data: Dataset) -> list[int]:
    """All but the last two: on iris, those are the two that overlap."""
    spare: list[int] = np.flatnonzero(data.counts)[:-2].tolist()
    return spare


@edit(tr_later("Set up a line"))
def _set_up(experiment: Experiment) -> Experiment:
    data, shown = experiment.data, experiment.viewport.axes
    steps = [edits.change_settings(model="logistic", degree=1, start="random")]
    steps += [edits.remove_class(label) for label in reversed(_spare_classes(data))]
    steps += [edits.drop_feature(f) for f in reversed(range(len(data.features))) if f not in shown]
    for step in steps:
        experiment = step.apply(experiment)
    return experiment


def has_handicap(settings: Settings) -> bool:
    """Whether the machine minimizes something other than the plain loss, so that it can be beaten."""
    return settings.penalty != "none" or settings.balanced


def verdict(run: Run, own_loss: float, yardstick: Yardstick) -> str:
    """How the student’s line compares with the best fit, which the game calls the machine."""
    assert run.best is not None and run.best.loss is not None
    gap, penalized = own_loss - run.best.loss, run.settings.penalty != "none"
    if not yardstick.reached and not penalized:
        return tr(
            "No line is best: these classes can be separated, so steeper is better for ever, "
            "and the loss only nears {loss}.",
            loss=number(yardstick.loss),
        )
    if gap < -_SAME_LOSS and has_handicap(run.settings):
        result = tr("You beat the machine by {gap}!", gap=steady(-gap, 3))
        if penalized:
            remark = tr("But it also pays a penalty for large weights, and you do not.")
        else:
            remark = tr("But it weighs the rare class’s points more, and you do not.")
        return f"{result} {remark}"
    result = tr("You are {gap} behind the machine.", gap=steady(gap, 3))
    if gap <= _SAME_LOSS:
        result = tr("You have matched the machine.")
    if not has_handicap(run.settings) or run.best.loss - yardstick.loss <= _SAME_LOSS:
        remark = tr("No line does better than it.")
    elif penalized:
        remark = tr("It can be beaten, since it also pays a penalty for large weights.")
    else:
        remark = tr("It can be beaten, since it weighs the rare class’s points more.")
    return f"{result} {remark}"


def fair_fight() -> Edit:
    return replace(edits.change_settings(penalty="none", balanced=False), label=tr("Drop the handicap"))
