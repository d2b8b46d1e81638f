"""A line that a student places by hand. It is the descent's start, so it needs no state of its own."""

from dataclasses import dataclass, replace
from math import atan2, cos, degrees, hypot, radians, sin
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.dataset import Dataset
from logitlab.data.source import built_in, reselected
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit, edit
from logitlab.experiment.settings import Settings
from logitlab.experiment.unsaved import is_edited
from logitlab.explain.readings import has_penalty
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.multiclass import TwoClasses
from logitlab.learn.terms import Scaling, Terms
from logitlab.messages import tr, tr_later
from logitlab.training.descent import starting_weights
from logitlab.training.obstacles import Notice, Remedy
from logitlab.training.run import Run
from logitlab.wording import joined, number, steady


class Pose(NamedTuple):
    """The score is the threshold's plus steepness · (u·direction − position), on standardized features u."""

    direction: float  # in degrees from the first feature's axis, towards the second class
    position: float
    steepness: float

    @property
    def swapped(self) -> "Pose":
        """The same line, with the classes on each other's side."""
        return Pose(self.direction % 360 - 180, -self.position, self.steepness)


def feature_scaling(run: Run) -> Scaling:
    """It standardizes the features, also where the model does not."""
    return Scaling.standardize(
        Terms(len(run.data.features), 1).expand(run.data.points[run.split.train]),
        run.data.cases_of(run.split.train),
    )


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


def line_obstacle(data: Dataset, settings: Settings, axes: tuple[int, ...]) -> Notice | None:
    """What keeps the model from being one line between two classes, with one edit that mends it all."""
    if data.predictors.has_levels:
        text = tr("This game is played with features that are numbers, and these have categories.")
        return Notice("no_line", text, Remedy(tr("Play on two clouds"), edits.load(built_in("clouds"))))
    changes = []
    if not settings.has_weights:
        changes.append(tr("Use logistic regression."))
    if settings.degree > 1:
        changes.append(tr("Set the degree to 1."))
    if settings.terms:
        changes.append(tr("Use all terms."))
    if _spare_classes(data):
        first, second = (data.classes[k] for k in np.flatnonzero(data.counts)[-2:])
        changes.append(tr("Keep only the classes “{first}” and “{second}”.", first=first, second=second))
    if len(data.features) > 2:
        first, second = (data.features[axis] for axis in axes)
        changes.append(tr("Keep only the features “{first}” and “{second}”.", first=first, second=second))
    if not changes:
        return None
    text = joined([tr("This game is played with one straight line between two classes."), *changes])
    narrows = bool(_spare_classes(data)) or len(data.features) > 2
    return Notice("no_line", text, Remedy(tr("Set it up"), replace(_set_up(), starts_anew=narrows)))


def _spare_classes(data: Dataset) -> list[int]:
    """All but the last two: on iris, those are the two that overlap."""
    spare: list[int] = np.flatnonzero(data.counts)[:-2].tolist()
    return spare


@edit(tr_later("Set up a line"))
def _set_up(experiment: Experiment) -> Experiment:
    """A remedy deletes nothing: it chooses from the table, or else the whole is set aside as it was."""
    data, source, shown = experiment.data, experiment.source, experiment.viewport.axes
    steps = [edits.change_settings(model="logistic", degree=1, terms=None, start="random")]
    spare = _spare_classes(data)
    if (spare or len(data.features) > 2) and source.table and source.selection and not is_edited(experiment):
        features = tuple(data.features[feature] for feature in sorted(shown))
        classes = tuple(name for label, name in enumerate(data.classes) if label not in spare)
        steps += [
            edits.load(reselected(source, replace(source.selection, features=features, classes=classes)))
        ]
    else:
        steps += [edits.remove_class(label) for label in reversed(spare)]
        steps += [edits.drop_predictor(f) for f in reversed(range(len(data.features))) if f not in shown]
    for step in steps:
        experiment = step.apply(experiment)
    return experiment


def least_cost(run: Run) -> float:
    """Of any line. Where steeper is better for ever, it is only approached."""
    assert run.best is not None and run.best.cost is not None
    return run.best.cost.total if run.has_optimum or run.best.train_accuracy < 1 else 0.0


def verdict(run: Run, own_cost: float) -> str:
    """How the student’s line compares with the best fit, which the game calls the machine."""
    if not run.has_optimum:
        return tr(
            "No line is best: these classes can be separated, so steeper is better for ever, "
            "and the loss only nears {loss}.",
            loss=number(least_cost(run)),
        )
    gap = round(own_cost, 3) - round(least_cost(run), 3)  # of the two as they are written
    result = tr("You have matched the machine.")
    if gap > 0:
        result = tr("You are {gap} behind the machine.", gap=f"{gap:.3f}" if gap < 1 else steady(gap, 3))
    if has_penalty(run):
        return joined([result, tr("You both pay the penalty for large weights, and no line costs less.")])
    return joined([result, tr("No line does better than it.")])
