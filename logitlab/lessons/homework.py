"""The students' copy of a lesson, and what ties a hand-in to the lesson that it answers."""

import hashlib
from dataclasses import replace
from typing import Any

import msgspec

from logitlab.cancel import checkpoint
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import Settings
from logitlab.lessons.lesson import Lesson, Step, differences
from logitlab.lessons.scene_writing import changed_settings
from logitlab.wording import encodable

# A goal on one of these, as in "the lowest degree that fits", is the solution itself.
_TELLING = ("degree", "terms", "C", "lambda", "k", "threshold", "rate")


def students_copy(lesson: Lesson) -> Lesson:
    return Lesson(lesson.title, tuple(map(_for_students, lesson.steps)), lesson.about, is_homework=True)


def _for_students(step: Step) -> Step:
    """Made of what is known to be safe, and not by taking out what is known not to be."""
    bare = Step(step.title, step.text, step.scene, step.prompt)
    if step.is_task:
        task = replace(bare, may_change=tuple(sorted(step.means - bare.means)), most_points=step.point_limit)
        return replace(task, goals=step.goals) if shows_goals(step) else replace(task, reply="picture")
    if not step.prompt:
        return bare
    return replace(
        bare, reply=step.reply or "sentence", options=step.options if step.reply == "choice" else ()
    )


def shows_goals(task: Step) -> bool:
    """Whether students are told when they have solved it."""
    return bool(task.goals) and not any(goal.of in _TELLING for goal in task.goals)


def shown_solution(lesson: Lesson) -> tuple[int, int] | None:
    """The first step, counted from 1, whose picture is a task's solution, and that task."""
    for task, solved in enumerate(lesson.steps, 1):
        if solved.goals and (solution := solved.answer_scene):
            is_of_playhead = not differences(solved.scene.experiment, solution.experiment)
            for place, scene in enumerate((step.scene for step in lesson.steps), 1):
                is_same = not differences(scene.experiment, solution.experiment)
                if place != task and is_same and (scene.show == solution.show or not is_of_playhead):
                    return place, task
    return None


def version_of(lesson: Lesson) -> str:
    """A digest of the words, goals, points and models that students get. Answers can be mended later."""
    digest = hashlib.sha256(encodable(lesson.title).encode())
    for step in students_copy(lesson).steps:
        checkpoint()
        experiment = step.scene.experiment
        words = [encodable(text) for text in (step.title, *step.texts)]
        goals = [(goal.goal, goal.of, float(goal.value)) for goal in step.goals]
        models = models_of(experiment)
        digest.update(
            msgspec.json.encode([words, step.reply, goals, models, step.scene.show], order="sorted")
        )
        digest.update(point_bytes(experiment))
    return digest.hexdigest()[:32]


def models_of(experiment: Experiment) -> list[dict[str, Any]]:
    """Without defaults, so that a later release's new settings change no digest."""
    return [changed_settings(Settings(), each) for each in experiment.models]


def point_bytes(experiment: Experiment) -> bytes:
    arrays = experiment.data.points, experiment.data.labels, experiment.split.test, experiment.data.cases
    return b"".join(array.astype("<f8").tobytes() for array in arrays if array is not None)
