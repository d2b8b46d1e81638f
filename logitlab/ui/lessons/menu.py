"""The Lessons menu: the course, the keys of a clicker, and a teacher's own lessons."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from logitlab.errors import InputError
from logitlab.lessons.course import HAND_IN_SUFFIX, PATHS, SUFFIX, find_lesson, listings
from logitlab.messages import tr, tr_later
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.dialogs import ask_to_open
from logitlab.ui.lessons.author import Author
from logitlab.ui.lessons.banner import Banner
from logitlab.ui.lessons.drafts import has_abandoned_draft
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.shell import Shell
from logitlab.ui.widgets import literal

if TYPE_CHECKING:
    from logitlab.ui.lessons.marker import Marker


def open_lesson(window: Shell, wanted: str | Path, path: str | None = None) -> None:
    """By its name or number in the course, or by its path. Trouble shows in the strip on the canvas."""
    try:
        if isinstance(wanted, Path) and wanted.suffix.lower() == HAND_IN_SUFFIX:
            marker_of(window).open([wanted])
        else:
            Tutor.of(window).open(find_lesson(wanted), path)
    except InputError as error:
        window.session.say(str(error))


def author_of(window: Shell) -> Author:
    author = window.findChild(Author)
    assert author is not None
    return author


def shown_lesson_title(window: Shell) -> str:
    """Of the lesson that is being followed or written, if any."""
    tutor, author = window.findChild(Tutor), window.findChild(Author)
    lesson = (tutor and tutor.lesson) or (author and author.draft)
    return lesson.title if lesson else ""


def marker_of(window: Shell) -> "Marker":
    from logitlab.ui.lessons.marker import Marker

    return Marker.of(window, Tutor.of(window), author_of(window))


def install(window: Shell) -> None:
    tutor = Tutor(window)
    author = Author(window, tutor)
    commands = window.commands
    tip = tr_later("Follow a lesson of the course, or write your own.")
    menu = commands.submenu(None, "lessons", tr_later("Le&ssons"), tip)
    end_of_course = menu.addSeparator()
    commands.add(
        menu,
        [
            *_navigation(tutor),
            SEPARATOR,
            *_own_lessons(window, tutor, author),
            SEPARATOR,
            *_homework(window, tutor, author),
        ],
    )

    def on_show() -> None:
        if menu.actions()[0] is end_of_course:
            _list_course(window, menu, end_of_course)
        commands.actions["lesson-recover"].setVisible(has_abandoned_draft())

    menu.aboutToShow.connect(on_show)
    window.files_in_use.append(lambda: [file.path for file in (tutor.file, author.file) if file])
    window.toolbar_entries.append(menu)
    window.banners.append(partial(Banner, window, tutor, author))
    # Its question closes the window a second time. After another guard, that one would ask twice.
    window.close_guards.insert(0, author.may_close_window)


def _list_course(window: Shell, menu: QMenu, before: QAction) -> None:
    """When it is first looked at, so that starting up reads no lesson."""
    for path, path_title in PATHS.items():
        submenu = QMenu(menu, toolTipsVisible=True)
        window.session.unhurried_watches.add(submenu, partial(_path_title, path_title), submenu.setTitle)
        submenu.setObjectName(f"path-{path}")
        menu.insertMenu(before, submenu)
        on_path = [each for each in listings() if path in each.paths]
        for place, (name, title, about, paths) in enumerate(on_path, 1):
            key = f"lesson:{name}" if path == paths[0] else f"lesson:{name}:{path}"
            run = partial(open_lesson, window, name, path)
            window.commands.add(submenu, [Command(key, partial(_numbered, place, title), run, tip=about)])


def _path_title(title: str) -> str:
    return tr("Course: {path}", path=tr(title))


def _numbered(place: int, title: str) -> str:
    return literal(f"{place}  {tr(title)}")


def _navigation(tutor: Tutor) -> list[Command]:
    def in_lesson() -> bool:
        return tutor.lesson is not None

    return [
        Command(
            "lesson-next",
            tr_later("Next"),
            tutor.next,
            ("PgDown",),
            tr_later("Go on in the lesson."),
            enabled=in_lesson,
        ),
        Command(
            "lesson-previous",
            tr_later("Back"),
            tutor.previous,
            ("PgUp",),
            tr_later("Go back in the lesson."),
            enabled=lambda: tutor.can_go_back,
        ),
        Command(
            "lesson-script",
            tr_later("Back to the script"),
            tutor.back_to_script,
            ("Ctrl+R",),
            tr_later("Set this step up again as it was written."),
            enabled=in_lesson,
        ),
        Command(
            "lesson-close",
            tr_later("Close the lesson"),
            tutor.close,
            tip=tr_later("Close the lesson, and go back to where you were."),
            icon="close",
            enabled=in_lesson,
        ),
    ]


def _homework(window: Shell, tutor: Tutor, author: Author) -> list[Command]:
    def save_copy() -> None:
        from logitlab.ui.lessons.students_copy import save_students_copy

        save_students_copy(window, author)

    def hand_in() -> None:
        from logitlab.ui.lessons.homework import Homework

        Homework.of(window, tutor).hand_in()

    return [
        Command(
            "homework-copy",
            tr_later("Save a students’ copy…"),
            save_copy,
            tip=tr_later(
                "Save the lesson that you are writing as homework, without its answers and solutions."
            ),
            enabled=lambda: author.step is not None,
        ),
        Command(
            "homework-hand-in",
            tr_later("Hand in…"),
            hand_in,
            tip=tr_later("Save your answers as one file for your teacher."),
            enabled=lambda: tutor.is_homework and not tutor.needs_name,
        ),
        Command(
            "homework-mark",
            tr_later("Mark hand-ins…"),
            lambda: marker_of(window).mark_folder(),
            tip=tr_later("Make a table of students by questions from a folder of hand-ins."),
        ),
    ]


def _own_lessons(window: Shell, tutor: Tutor, author: Author) -> list[Command]:
    def filters() -> list[str]:
        return [tr("Lessons ({patterns})", patterns=f"*{SUFFIX} *.toml")]

    def edit() -> None:
        if tutor.lesson is None:
            ask_to_open(window, tr("Edit a lesson"), filters(), author.edit_file)
        elif tutor.file is None:
            tutor.close()  # it is a preview, and closing it shows its editor again
        else:
            author.edit(tutor.lesson, tutor.file, tutor.page.step)

    return [
        Command(
            "lesson-open",
            tr_later("Open a lesson file…"),
            lambda: ask_to_open(window, tr("Open a lesson"), filters(), tutor.open),
            tip=tr_later("Open a lesson that a teacher has made."),
        ),
        Command(
            "lesson-write",
            tr_later("Write a lesson"),
            author.write_new,
            tip=tr_later("Make your own, one state at a time."),
        ),
        Command(
            "lesson-edit",
            lambda: tr("Edit this lesson") if tutor.lesson else tr("Edit a lesson file…"),
            edit,
            tip=tr_later("Change a lesson. One from the course is saved as a copy."),
        ),
        Command(
            "lesson-save-as",
            tr_later("Save the lesson as…"),
            partial(author.save, ask=True),
            tip=tr_later("Save the lesson that you are writing under another name."),
            enabled=lambda: author.step is not None,
        ),
        Command(
            "lesson-recover",
            tr_later("Recover an unsaved lesson"),
            author.recover,
            tip=tr_later("Go on with a lesson that was being written when LogitLab last stopped."),
        ),
    ]
