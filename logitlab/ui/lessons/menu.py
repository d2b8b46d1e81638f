"""The Lessons menu: the course, the keys of a clicker, and a teacher's own lessons."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from logitlab.errors import InputError
from logitlab.lessons.course import SUFFIX, find_lesson, listings
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.dialogs import ask_to_open
from logitlab.ui.lessons.author import Author
from logitlab.ui.lessons.banner import Banner
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.widgets import literal

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_FILTERS = [f"Lessons (*{SUFFIX} *.toml)"]


def open_lesson(window: "Window", wanted: str | Path) -> None:
    """By its name or number in the course, or by its path. Trouble shows in the strip on the canvas."""
    tutor = window.findChild(Tutor)
    assert tutor is not None
    try:
        tutor.open(find_lesson(wanted))
    except InputError as error:
        window.session.say(str(error))


def install(window: "Window") -> None:
    tutor = Tutor(window)
    author = Author(window, tutor)
    commands = window.commands
    menu = commands.submenu(None, "Le&ssons", "Follow a lesson of the course, or write your own.", "lessons")
    end_of_course = menu.addSeparator()
    commands.add(menu, [*_moving(tutor), SEPARATOR, *_own_lessons(window, tutor, author)])

    def on_show() -> None:
        if menu.actions()[0] is end_of_course:
            _list_course(window, menu, end_of_course)
        commands.actions["lesson-recover"].setVisible(bool(author.left_drafts()))

    menu.aboutToShow.connect(on_show)
    window.doors.append(menu)
    window.banners.append(partial(Banner, window, tutor, author))
    # First, or the question about the user's own work would be asked both before it and after it.
    window.close_guards.insert(0, author.may_close_window)


def _list_course(window: "Window", menu: QMenu, before: QAction) -> None:
    """When it is first looked at, so that starting up reads no lesson."""
    for place, (name, title, about) in enumerate(listings(), 1):
        text = literal(f"{place}  {title}")
        window.commands.add(
            None, [Command(f"lesson:{name}", text, partial(open_lesson, window, name), tip=about)]
        )
        menu.insertAction(before, window.commands.actions[f"lesson:{name}"])


def _moving(tutor: Tutor) -> list[Command]:
    def in_lesson() -> bool:
        return tutor.lesson is not None

    return [
        Command("lesson-next", "Next", tutor.next, ("PgDown",), "Go on in the lesson.", enabled=in_lesson),
        Command(
            "lesson-previous",
            "Back",
            tutor.previous,
            ("PgUp",),
            "Go back in the lesson.",
            enabled=lambda: tutor.lesson is not None and tutor.page != tutor.lesson.pages[0],
        ),
        Command(
            "lesson-script",
            "Back to the script",
            tutor.back_to_script,
            ("Ctrl+R",),
            "Set this step up again as it was written.",
            enabled=in_lesson,
        ),
        Command(
            "lesson-close",
            "Close the lesson",
            tutor.close,
            tip="Close the lesson, and go back to where you were.",
            icon="close",
            enabled=in_lesson,
        ),
    ]


def _own_lessons(window: "Window", tutor: Tutor, author: Author) -> list[Command]:
    def edit() -> None:
        if tutor.lesson is None:
            ask_to_open(window, "Edit a lesson", _FILTERS, author.edit_file)
        elif tutor.path is None:
            tutor.close()  # a preview, with its editor beneath
        else:
            author.edit(tutor.lesson, tutor.path if tutor.path.suffix == SUFFIX else None, tutor.page.step)

    return [
        Command(
            "lesson-open",
            "Open a lesson file…",
            lambda: ask_to_open(window, "Open a lesson", _FILTERS, tutor.open),
            tip="Open a lesson that a teacher has made.",
        ),
        Command(
            "lesson-write", "Write a lesson", author.write_new, tip="Make your own, one state at a time."
        ),
        Command(
            "lesson-edit",
            lambda: "Edit this lesson" if tutor.lesson else "Edit a lesson file…",
            edit,
            tip="Change a lesson. One from the course is saved as a copy.",
        ),
        Command(
            "lesson-save-as",
            "Save the lesson as…",
            partial(author.save, ask=True),
            tip="Save the lesson that you are writing under another name.",
            enabled=lambda: author.step is not None,
        ),
        Command(
            "lesson-recover",
            "Recover an unsaved lesson",
            author.recover,
            tip="Go on with a lesson that was being written when LogitLab last stopped.",
        ),
    ]
