"""Opening hand-ins: a teacher marks them, and a student goes on from their own."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog

from logitlab.atomic import KnownFile
from logitlab.csv_style import CsvStyle
from logitlab.errors import InputError, input_error
from logitlab.lessons.course import SUFFIX, file_name
from logitlab.lessons.file_format import MAX_LESSON_BYTES
from logitlab.lessons.hand_in import HandIns, cover_of, read_at_most
from logitlab.lessons.lesson import Lesson, Progress, Step
from logitlab.lessons.marking import MarkBook, Row, csv_bytes, mark_all, one_line, why_unmarkable
from logitlab.lessons.text import from_plain
from logitlab.messages import tr
from logitlab.ui.dialogs import ask_to_open, ask_to_save_csv
from logitlab.ui.folders import preferences
from logitlab.ui.lessons.author import Author
from logitlab.ui.lessons.homework import Homework
from logitlab.ui.lessons.marks_dialog import MarksDialog
from logitlab.ui.lessons.tutor import Tutor, load_lesson
from logitlab.ui.saving import Writer, is_in_use
from logitlab.ui.shell import Shell
from logitlab.wording import isolated


class Marker(QObject):
    """For the UI thread."""

    def __init__(self, window: Shell, tutor: Tutor, author: Author) -> None:
        super().__init__(window)
        self._window, self._session, self._tutor, self._author = window, window.session, tutor, author
        self._dialog: MarksDialog | None = None
        self._picture: Lesson | None = None  # a student's, while the table is out of its way
        window.session.watch(self, lambda: tutor.lesson is None, self._on_lesson)

    @classmethod
    def of(cls, window: Shell, tutor: Tutor, author: Author) -> "Marker":
        return window.findChild(cls) or cls(window, tutor, author)

    def mark_folder(self) -> None:
        def ask(lesson: Lesson, _: object = None) -> None:
            if refusal := why_unmarkable(lesson):
                self._session.say(refusal)
                return
            title = tr("Choose the folder of hand-ins for “{title}”", title=lesson.title)
            dialog = QFileDialog(self._window, title, str(preferences().value("folder", str(Path.home()))))
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.setFileMode(QFileDialog.FileMode.Directory)
            dialog.accepted.connect(lambda: self._mark(lesson, [Path(dialog.selectedFiles()[0])]))
            dialog.open()

        lesson = self._open_lesson()
        if lesson and not why_unmarkable(lesson):
            ask(lesson)
        else:
            self._ask_for_lesson(tr("First choose your own lesson, with its answers"), ask)

    def open(self, sources: Sequence[Path]) -> None:
        """Hand-ins or folders. They need their lesson, which is asked for unless it is open."""

        def take(lesson: Lesson, file: KnownFile | None = None) -> None:
            if lesson.is_homework and len(sources) == 1 and not sources[0].is_dir():
                self._go_on(lesson, file, sources[0])
            else:
                self._mark(lesson, sources)

        def title_asked_for() -> str | None:
            if len(sources) > 1 or sources[0].is_dir():
                return None
            with _naming(sources[0]):
                return cover_of(read_at_most(sources[0], MAX_LESSON_BYTES)).lesson

        def find(title: str | None) -> None:
            lesson = self._open_lesson()
            if lesson and (lesson.title == title or not (title or lesson.is_homework)):
                take(lesson)
            elif title is None:
                self._ask_for_lesson(tr("First choose your own lesson, with its answers"), take)
            else:
                self._ask_for_lesson(
                    tr("Choose the lesson “{title}”, which this hand-in answers", title=one_line(title)), take
                )

        self._session.start_task(tr("Loading…"), title_asked_for, find)

    def _open_lesson(self) -> Lesson | None:
        """Not one of the course, which is more likely left open than set as homework."""
        tutor = self._tutor
        if tutor.lesson and tutor.lesson is self._picture and self._dialog:
            return self._dialog.book.hand_ins.lesson
        return tutor.lesson if tutor.lesson and not tutor.place.path else self._author.draft

    def _ask_for_lesson(self, title: str, then: Callable[[Lesson, KnownFile], object]) -> None:
        def load(path: Path) -> None:
            self._session.start_task(
                tr("Opening the lesson…"), lambda: load_lesson(path), lambda found: then(*found)
            )

        ask_to_open(self._window, title, [tr("Lessons ({patterns})", patterns=f"*{SUFFIX} *.toml")], load)

    def _go_on(self, lesson: Lesson, file: KnownFile | None, path: Path) -> None:
        def read() -> tuple[HandIns, Progress]:
            with _naming(path):
                return (hand_ins := HandIns(lesson)), hand_ins.decode(hand_ins.read(path))

        def resume(found: tuple[HandIns, Progress]) -> None:
            if self._tutor.lesson is not lesson:
                self._tutor.begin(lesson, file)
            Homework.of(self._window, self._tutor).begin(*found)

        self._session.start_task(tr("Loading…"), read, resume)

    def _mark(self, lesson: Lesson, sources: Sequence[Path]) -> None:
        self._session.start_task(tr("Marking…"), lambda: mark_all(lesson, sources), self._show)

    def _show(self, book: MarkBook) -> None:
        if self._dialog:
            self._dialog.deleteLater()
        self._dialog = MarksDialog(self._window, book, self._show_picture, self._export)
        self._dialog.show()

    def _show_picture(self, book: MarkBook, row: Row, index: int) -> None:
        task = book.questions[index]

        def read() -> Lesson:
            with _naming(row.file):
                attempt = book.hand_ins.decode(book.hand_ins.read(row.file)).attempts.get(index)
                if attempt is None:
                    raise input_error("It has changed since it was marked.")
            mark = row.marks[list(book.questions).index(index)]
            title = tr(
                "{name}, step {step}", name=isolated(row.name or one_line(row.file.name)), step=index + 1
            )
            text = f"{task.prompt}\n**{from_plain(mark.text)}**"
            scene = replace(attempt.scene, controls=task.scene.controls)
            return Lesson(tr("Close this to go back to the marks"), (Step(title, text, scene),))

        def show(picture: Lesson) -> None:
            self._picture = picture
            self._tutor.begin(picture, KnownFile(row.file))

        assert self._dialog is not None
        self._dialog.hide()
        self._session.start_task(tr("Loading…"), read, show).refused.connect(self._dialog.show)

    def _on_lesson(self, has_closed: bool) -> None:
        if has_closed and self._picture and self._dialog:
            self._picture = None
            self._dialog.show()

    def _export(self, book: MarkBook) -> None:
        dialog = self._dialog
        assert dialog is not None

        def write(path: Path, style: CsvStyle) -> None:
            if is_in_use(path):
                self._session.say(tr("“{name}” is open in LogitLab, so choose another name.", name=path.name))
                return
            saved = partial(self._session.say, tr("The marks are saved as “{name}”.", name=path.name), "hint")
            Writer.of(self._window).write(
                tr("Saving…"), KnownFile(path.absolute()), partial(csv_bytes, book, style), saved
            )

        name = file_name(tr("{title} marks", title=book.hand_ins.lesson.title)) + ".csv"
        ask_to_save_csv(dialog, tr("Export the marks"), name, write)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise input_error(
            "“{name}” cannot be opened. {reason}", name=path.name, reason=one_line(str(error))
        ) from error
