"""Saving the lesson that is being written as homework."""

from pathlib import Path

from logitlab.atomic import KnownFile, is_same_file
from logitlab.errors import input_error
from logitlab.lessons.course import SUFFIX
from logitlab.lessons.file_format import encode
from logitlab.lessons.homework import shown_solution, students_copy
from logitlab.lessons.judging import check_task
from logitlab.lessons.lesson import Lesson
from logitlab.lessons.marking import why_unmarkable
from logitlab.messages import tr, tr_later
from logitlab.ui.dialogs import ask_to_save
from logitlab.ui.lessons.author import Author
from logitlab.ui.saving import Writer
from logitlab.ui.shell import Shell


def save_students_copy(window: Shell, author: Author) -> None:
    """Only once the lesson itself is saved, since marking needs that very version."""
    lesson, own, say = author.draft, author.saved_file, window.session.say
    if lesson is None:
        return
    if refusal := why_unmarkable(lesson):
        say(refusal)
        return
    if own is None:
        title = tr("First save your own lesson, with its answers")
        author.save(lambda: save_students_copy(window, author), title=title)
        return

    def saved(name: str) -> None:
        if shown := shown_solution(lesson):
            text = tr_later(
                "“{name}” is saved, but the picture of step {step} is the solution of step {task}."
            )
            say(tr(text, name=name, step=shown[0], task=shown[1]))
        else:
            say(
                tr("Give students “{name}”. Keep “{own}” to mark with.", name=name, own=own.path.name), "hint"
            )

    def write(path: Path) -> None:
        if is_same_file(path, own.path):
            say(tr("That file holds your answers, so choose another name for the copy."))
            return
        file, text = KnownFile(path.absolute()), tr("Saving the lesson…")
        Writer.of(window).write(text, file, lambda: encode(students_copy(lesson)), lambda: saved(path.name))

    def ask(_: None) -> None:
        name = tr("{name} for students", name=own.path.stem) + SUFFIX
        ask_to_save(window, tr("Save the students’ copy"), name, tr("Lesson"), write)

    window.session.start_task(tr("Checking the tasks…"), lambda: _check_tasks(lesson), ask)


def _check_tasks(lesson: Lesson) -> None:
    for place, step in enumerate(lesson.steps, 1):
        if step.goals and not (verdict := check_task(step)).is_good:
            raise input_error("Mend the task of step {step} first. {reason}", step=place, reason=verdict.text)
