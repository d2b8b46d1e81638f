"""Whether a picture solves a task, found by fitting its model again. All of it is for a worker."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from logitlab.cancel import Cancelled, Ticket, checkpoint, current_ticket
from logitlab.data.split import split_up
from logitlab.errors import InputError, input_error
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import SETTINGS
from logitlab.learn.terms import term_count
from logitlab.lessons.changed_points import points_changed
from logitlab.lessons.lesson import Scene, Step, differences
from logitlab.lessons.quantity import Shown
from logitlab.messages import tr, tr_count, tr_later
from logitlab.training.obstacles import fit_obstacle
from logitlab.training.run import Run

_OF_DESCENT = ("step", "last_step", "rate")
# A student's model may be this large, or a few times the teacher's.
_MOST_VALUES, _MOST_WEIGHTS, _TIMES_THE_TEACHERS = 5_000_000, 2_500, 2
MEANS_TITLES = {
    "data": tr_later("Data set"),
    "points": tr_later("Points"),
    "split": tr_later("Test split"),
    "models": tr_later("Number of models"),
    **{name: setting.title for name, setting in SETTINGS.items()},
}


class Verdict(NamedTuple):
    is_good: bool
    text: str


class Judgement(NamedTuple):
    is_solved: bool
    objection: str = ""  # why it does not count, whatever its numbers


def solves(task: Step, scene: Scene) -> bool:
    """As the window would find, once a descent that plays has ended."""
    experiment = scene.experiment
    run = Run(experiment.data, experiment.split, experiment.models[0])
    step = scene.playhead().step
    asks_of_descent = any(goal.goal == "converges" or goal.of in _OF_DESCENT for goal in task.goals)
    needs_descent = (
        step or scene.show == "play" or asks_of_descent or (step is None and "best_fit" not in task.means)
    )
    if run.can_descend and needs_descent:
        (descent := run.new_descent()).train()
        if scene.show == "play":
            step = None if descent.ends_in_fit else descent.last_step
    frame = run.frame(step)
    return frame is not None and task.is_met(
        Shown(run, frame, experiment.source, experiment.open_view.marked)
    )


def check_task(task: Step) -> Verdict:
    """For its author."""
    if solves(task, task.scene):
        return Verdict(False, tr("The step’s own picture meets the goals, so there is nothing to do."))
    if task.answer_scene is None:
        return Verdict(False, tr("Now solve it in the window, and press Keep as solution."))
    if not solves(task, task.answer_scene):
        return Verdict(False, tr("The solution does not meet the goals."))
    if task.has_too_many_points(task.answer_scene.experiment):
        return Verdict(False, tr("The solution changes more points than students may."))
    if means := titles_of(task.means):
        return Verdict(
            True, tr("✓ Starts unsolved and can be solved. Students may change: {means}.", means=means)
        )
    return Verdict(True, tr("✓ Starts unsolved and can be solved."))


def titles_of(means: set[str]) -> str:
    return tr(", ").join(tr(title) for name, title in MEANS_TITLES.items() if name in means)


def judge(task: Step, scene: Scene) -> Judgement:
    """A student's picture. Raises InputError if it is too large to fit."""
    given, experiment = task.scene.experiment, scene.experiment
    changed = differences(given, experiment)
    if others := changed - task.means:
        return Judgement(
            False, tr("Not counted, since it changes what it may not: {means}.", means=titles_of(others))
        )
    if task.has_too_many_points(experiment):
        text = tr_count(
            "Not counted, since it changes more than {count} point.",
            "Not counted, since it changes more than {count} points.",
            task.point_limit or 0,
        )
        return Judgement(False, text)
    if _has_picked_test_points(task, experiment, changed):
        return Judgement(False, tr("Not counted: its test points were picked by hand."))
    if "data" not in changed:  # fresh points are drawn from the source
        source = replace(given.source, edited=given.source.edited or "points" in changed)
        scene = replace(scene, experiment=replace(experiment, source=source))
    values, weights = zip(*(_size_of(task.scene_at(each).experiment) for each in (False, True)), strict=True)
    limits = (
        max(_MOST_VALUES, _TIMES_THE_TEACHERS * max(values)),
        max(_MOST_WEIGHTS, _TIMES_THE_TEACHERS * max(weights)),
    )
    if any(size > limit for size, limit in zip(_size_of(experiment), limits, strict=True)):
        raise input_error("Not marked: its model is too large to fit again.")
    return Judgement(solves(task, scene))


def _has_picked_test_points(task: Step, experiment: Experiment, changed: set[str]) -> bool:
    """A student may have drawn another split before changing points, or after."""
    given, split = task.scene.experiment, experiment.split
    if "split" in changed:
        if "points" in changed and split_up(experiment.data, split.share, split.seed)[1] == split:
            return False
        given = edits.resplit(split.share, split.seed).apply(given)
    if "points" not in changed:
        return split != given.split
    limit = task.point_limit
    return limit is not None and points_changed(given, experiment, with_split=True) > limit


def _size_of(experiment: Experiment) -> tuple[int, int]:
    """Rows × terms, and weights."""
    data, settings = experiment.data, experiment.models[0]
    if fit_obstacle(data, experiment.split, settings):
        return 0, 0
    has_terms = settings.uses("degree") or (settings.uses("terms") and settings.terms)
    chosen = settings.terms if settings.uses("terms") else None
    terms = term_count(data.predictors, settings.degree, chosen) if has_terms else len(data.features)
    return len(data) * terms, terms * (len(data.classes) if len(data.classes) > 2 else 1)


@contextmanager
def stopping_after(seconds: float, refusal: str) -> Iterator[None]:
    """Work that takes longer ends in an InputError."""
    ticket = current_ticket.get() or Ticket()
    token, outer, progress = current_ticket.set(ticket), ticket.deadline, ticket.progress
    ticket.deadline = min(outer, time.perf_counter() + seconds)
    try:
        checkpoint()
        yield
    except Cancelled:
        if ticket.cancelled or time.perf_counter() > outer:
            raise
        raise InputError(refusal) from None
    finally:
        ticket.deadline, ticket.progress = outer, progress
        current_ticket.reset(token)
