"""The commands that export the open lesson, or the one that is being written."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from logitlab.atomic import KnownFile
from logitlab.lessons.lesson import Lesson
from logitlab.messages import tr, tr_later
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.dialogs import ask_to_save
from logitlab.ui.lessons.menu import author_of
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.saving import Writer
from logitlab.ui.scheduler import UiThread
from logitlab.ui.shell import Shell


def install(window: Shell) -> None:
    tutor, author = Tutor.of(window), author_of(window)

    def command(name: str, text: str, tip: str, with_answers: bool) -> Command:
        def lesson() -> Lesson | None:
            found = tutor.lesson or author.draft
            return found if found and found.steps and not (with_answers and found.is_homework) else None

        return Command(
            name, text, lambda: _ask(window, lesson(), with_answers), tip=tip, enabled=lambda: bool(lesson())
        )

    plain = tr_later("Export as PDF…"), tr_later("Save a page for each step, without the answers.")
    answered = (
        tr_later("Export as PDF with the answers…"),
        tr_later("Save a page for each step, with its answer below it."),
    )
    window.commands.add(
        window.findChild(QMenu, "lessons"),
        [SEPARATOR, command("lesson-pdf", *plain, False), command("lesson-pdf-answers", *answered, True)],
    )


def _ask(window: Shell, lesson: Lesson | None, with_answers: bool) -> None:
    from logitlab.ui.handout.pages import lesson_pdf

    assert lesson is not None

    def write(path: Path) -> None:
        make = partial(lesson_pdf, lesson, with_answers, UiThread(window).run)
        done = partial(window.session.say, tr("Exported “{name}”.", name=path.name), "hint")
        Writer.of(window).write(tr("Exporting…"), KnownFile(path), make, done)

    title = tr("{title}, with answers", title=lesson.title) if with_answers else lesson.title
    name = " ".join("".join(letter if letter.isalnum() else " " for letter in title).split())
    ask_to_save(window, tr("Export"), f"{name or tr('Lesson')}.pdf", tr("PDF document"), write)
