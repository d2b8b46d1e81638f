"""An assignment, and hand-ins for it."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from logitlab.experiment import edits
from logitlab.lessons.file_format import decode, encode, load
from logitlab.lessons.hand_in import HandIns
from logitlab.lessons.homework import students_copy
from logitlab.lessons.lesson import Attempt, Progress

FIXTURES = Path(__file__).parent / "fixtures"
ASSIGNMENT = FIXTURES / "assignment.toml"


@cache
def lesson():
    return load(ASSIGNMENT)


def tried(step, *changes, show=None):
    experiment = step.scene.experiment
    for change in changes:
        experiment = change.apply(experiment)
    return Attempt(replace(step.scene, experiment=experiment, show=step.scene.show if show is None else show))


def all_right(name="Ada"):
    bend, spoil = lesson().steps[2:4]
    attempts = {
        2: tried(bend, edits.change_settings(degree=3)),
        3: tried(spoil, edits.move_point(2, (0.8, 0.9))),
    }
    return Progress(
        name, {0: 2, 1: "0,5", 4: "It would follow the noise, and do worse on new points."}, attempts
    )


def handed_in(progress, of=None):
    """As a student's own copy writes it."""
    return HandIns(decode(encode(students_copy(of or lesson())))).encode(progress)


def write_class(folder):
    bend, zoom = lesson().steps[2], edits.zoom(1.2)
    other_data = tried(bend, edits.remove_points(bend.scene.experiment.data.labels.nonzero()[0][1:]))
    students = {
        "ada": all_right(),
        "ben": Progress("Ben", {0: 1, 1: "1", 4: "It is too slow."}, {2: tried(bend, zoom)}),
        "ben-2": replace(all_right("Ben"), replies={0: 2, 1: "50%"}),
        "chen": replace(all_right("陈静"), replies={0: 3, 1: "0.5", 4: "<b>=1+1</b> 过拟合"}),
        "dana": replace(all_right("Dana"), attempts={2: other_data}),
    }
    for name, progress in students.items():
        (folder / f"{name}.logitwork").write_bytes(handed_in(progress))
    (folder / "cut.logitwork").write_bytes(handed_in(all_right())[:300])
    (folder / "old.logitwork").write_bytes(
        handed_in(all_right("Eli"), replace(lesson(), title="Another week"))
    )
