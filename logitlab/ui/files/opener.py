"""Bringing work into a window: from a file, the clipboard or a drop. What fails leaves the work as it was."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication

from logitlab.atomic import KnownFile
from logitlab.data.choosing import Unfinished
from logitlab.data.opening import open_file, open_text
from logitlab.data.source import Loaded, blank
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Label
from logitlab.experiment.saved_file import SUFFIX, is_saved, read_saved
from logitlab.experiment.store import Store
from logitlab.lessons import course
from logitlab.messages import tr, tr_count, tr_later
from logitlab.training.obstacles import Notice
from logitlab.training.playhead import Playhead
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.ui.dialogs import ask_to_open
from logitlab.ui.files import recent
from logitlab.ui.files.document import Document
from logitlab.ui.files.opening_notice import TOLD_NOTES, opening_notice
from logitlab.ui.files.recovery import Work
from logitlab.ui.files.shelf import Shelved
from logitlab.ui.lessons.menu import marker_of, open_lesson
from logitlab.ui.shell import Shell

_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class Opener(QObject):
    """For the UI thread."""

    def __init__(self, window: Shell, document: Document) -> None:
        super().__init__(window)
        self._window, self._session, self.document = window, window.session, document
        self.tables: set[Path] = set()  # all that were read, since Undo can bring any of them back
        window.files_in_use += [recent.paths, lambda: filter(None, [document.path, *self.tables])]
        self._told: Notice | None = None
        self._session.watch(self, lambda: self._session.experiment.open_view.name, self._make_room)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def new(self) -> None:
        view = replace(self._session.experiment.open_view, marked=())
        self._replace(Work.of(replace(Experiment.of(blank()), open_view=view)))

    def ask(self) -> None:
        from logitlab.data.reading import TABLE_SUFFIXES

        patterns = " ".join(
            f"*{suffix}" for suffix in (SUFFIX, course.SUFFIX, course.HAND_IN_SUFFIX, *TABLE_SUFFIXES)
        )
        filters = [tr("Tables, experiments and lessons ({patterns})", patterns=patterns), tr("All files (*)")]
        ask_to_open(self._window, tr("Open"), filters, self.open)

    def open(self, path: Path) -> None:
        if path.suffix.lower() in (course.SUFFIX, course.HAND_IN_SUFFIX):
            open_lesson(self._window, path)
        elif is_saved(path):
            self._session.loader.request(lambda: _read(path), self._replace)
        else:
            self.tables.add(path.absolute())
            self._load_table(lambda: open_file(path), lambda loaded: self._take_file(loaded, path))

    def open_recent(self, path: Path) -> None:
        if not path.exists():
            recent.forget(path)
        self.open(path)

    def open_shelved(self, entry: Shelved) -> None:
        def take(work: Work) -> None:
            if self._replace(work, saved=False):
                self.document.shelf.link(self.document.strand, entry)

        self._session.loader.request(entry.read, take)

    def paste(self) -> None:
        if not self._receive(QGuiApplication.clipboard().mimeData()):
            self._session.say(tr("The clipboard holds no table. Copy some rows and columns first."))

    def show(self, work: Work, *, saved: bool) -> None:
        """With a new undo history, so that Undo and Save cannot put other work into this file."""
        session = self._session
        session.own_store = Store(work.experiment)
        session.use_store(session.own_store, Playhead(work.step, speed=session.player.playhead.speed))
        self.document.begin(work.about.file, saved=saved)

    def tell_guess(self) -> None:
        session, said = self._session, self._session.desk.message
        if session.experiment.source.is_own_table:
            self._told = opening_notice(session.experiment, said.text if said else "")
            session.choose(message=self._told, closed=TOLD_NOTES)

    def _make_room(self, view: str | None) -> None:
        """Beside a view, the opening notice would take much of the canvas's room."""
        if view and self._told and self._session.desk.message is self._told:
            self._session.choose(message=None)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() not in _DRAGS or not isinstance(event, QDropEvent):
            return False
        content = event.mimeData()
        is_outside_text = content.hasText() and not content.hasUrls() and event.source() is None
        if _files(content) or is_outside_text:
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the sender would delete its file
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self._receive(content)
        else:
            event.ignore()
        return True

    def _receive(self, content: QMimeData | None) -> bool:
        files, text = (_files(content), content.text()) if content else ([], "")
        if any(map(_has_hand_ins, files)):
            marker_of(self._window).open(files)
        elif len(files) > 1:
            self._session.say(
                tr_count(
                    "That is {count} file. Open one at a time.",
                    "That is {count} files. Open one at a time.",
                    len(files),
                )
            )
        elif files:
            self.open(files[0])
        elif text.strip():
            self._load_table(
                lambda: open_text(text), lambda loaded: self._use(loaded, tr_later("Paste table"))
            )
        return bool(files or text.strip())

    def _load_table(self, work: Callable[[], Loaded | Unfinished], take: Callable[[Loaded], object]) -> None:
        self._session.loader.request(
            work, lambda outcome: ColumnChooser.of(self._session).offer(outcome, take)
        )

    def _take_file(self, loaded: Loaded, path: Path) -> None:
        self._use(loaded, tr_later("Open table"))
        recent.remember(path)
        if not self.document.in_lesson:
            self.document.begin(None)

    def _use(self, loaded: Loaded, label: str) -> None:
        self._session.choose(message=None)
        self._session.apply(edits.mark())
        self._session.apply(replace(edits.load(loaded), label=Label(label)))
        self._session.player.show_best()  # the step that was showing belongs to other data
        self.tell_guess()

    def _replace(self, work: Work, *, saved: bool = True) -> bool:
        if self.document.in_lesson:
            self._session.say(tr("Leave the lesson first, or use a new window."))
            return False
        self.show(work, saved=saved)
        return True


def _read(path: Path) -> Work:
    file = KnownFile.at(path)
    return Work.of(*read_saved(path), file)


def _has_hand_ins(path: Path) -> bool:
    """Whether it is one, or a folder in which marking would find some."""
    with suppress(OSError):
        inside = chain(*(path.glob(f"{depth}*{course.HAND_IN_SUFFIX}") for depth in ("", "*/")))
        return path.suffix.lower() == course.HAND_IN_SUFFIX or any(inside)
    return False


def _files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
