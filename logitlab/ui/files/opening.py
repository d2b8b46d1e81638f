"""Bringing work into a window: from a file, the clipboard or a drop. What fails leaves the work as it was."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication

from logitlab.data.cells import listed, quoted
from logitlab.data.choosing import Unfinished, attempt
from logitlab.data.selection import Selection
from logitlab.data.source import Loaded, Source, blank
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import SUFFIX, is_saved, read_saved
from logitlab.experiment.store import Store
from logitlab.lessons import course
from logitlab.training.playhead import Playhead
from logitlab.ui.dialogs import ask_to_open
from logitlab.ui.files import recent
from logitlab.ui.controls.column_chooser import Chooser, table_choice
from logitlab.ui.files.document import Document
from logitlab.ui.lessons.menu import open_lesson
from logitlab.ui.session import Session

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_Result = TypeVar("_Result")
_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class Opener(QObject):
    """For the UI thread."""

    def __init__(self, window: "Window", session: Session, document: Document) -> None:
        super().__init__(window)
        self._window, self._session, self.document = window, session, document
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def new(self) -> None:
        self._replace(Experiment.of(blank()), None, None)

    def ask(self) -> None:
        from logitlab.data.reading import TABLE_SUFFIXES

        patterns = " ".join(f"*{suffix}" for suffix in (SUFFIX, course.SUFFIX, *TABLE_SUFFIXES))
        filters = [f"Tables, experiments and lessons ({patterns})", "All files (*)"]
        ask_to_open(self._window, "Open", filters, self.open)

    def open(self, path: Path) -> None:
        if path.suffix.lower() == course.SUFFIX:
            open_lesson(self._window, path)
        elif is_saved(path):
            self._load(lambda: read_saved(path), lambda saved: self._replace(*saved, path))
        else:
            self._load_table(lambda: table_choice(path), lambda loaded: self._take_file(loaded, path))

    def open_recent(self, path: Path) -> None:
        if not path.exists():
            recent.forget(path)
        self.open(path)

    def paste(self) -> None:
        if not self._receive(QGuiApplication.clipboard().mimeData()):
            self._session.say("The clipboard holds no table. Copy some rows and columns first.")

    def show(self, experiment: Experiment, step: int | None) -> None:
        """With a new undo history, so that Undo and Save cannot put other work into this file."""
        session = self._session
        session.own_store = Store(experiment)
        session.choose(marked=())
        session.use_store(session.own_store, Playhead(step, speed=session.player.playhead.speed))

    def tell_guess(self) -> None:
        source = self._session.experiment.source
        if not (source.guessed and (chosen := source.selection)):
            return
        features = chosen.features or ()
        guesses = {
            "label": f"the label {quoted(chosen.label or '')}",
            "features": f"the feature{'s' * (len(features) > 1)} {listed(features)}",
        }
        guess = ", and ".join(guesses[part] for part in source.guessed)
        dropped = dict(source.notes).get("rows_dropped", "")
        self._session.say(f"Guessed {guess}; choose others in the data view (D). {dropped}".strip(), "hint")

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
        if len(files) > 1:
            self._session.say(f"That is {len(files):,} files. Open one at a time.")
        elif files:
            self.open(files[0])
        elif text.strip():
            self._load_table(lambda: _pasted(text), lambda loaded: self._use(loaded, "Paste table"))
        return bool(files or text.strip())

    def _load(self, work: Callable[[], _Result], done: Callable[[_Result], object]) -> None:
        def finish(result: _Result) -> None:
            self._session.choose()  # the progress goes, even if a question comes next
            done(result)

        self._session.loader.run(work, finish)
        self._session.choose()

    def _load_table(self, work: Callable[[], Loaded | Unfinished], take: Callable[[Loaded], object]) -> None:
        self._load(work, lambda outcome: Chooser.of(self._session).offer(outcome, take))

    def _take_file(self, loaded: Loaded, path: Path) -> None:
        def take() -> None:
            self._use(loaded, "Open table")
            recent.remember(path)
            if not self.document.is_borrowed:
                self.document.begin(None)

        if self.document.is_borrowed:
            take()
        else:
            self.document.after_asking(take, settings_stay=True)

    def _use(self, loaded: Loaded, label: str) -> None:
        self._session.choose(marked=())
        self._session.apply(replace(edits.load(loaded), label=label))
        self._session.player.show_best()  # the step that was showing belongs to other data
        self.tell_guess()

    def _replace(self, experiment: Experiment, step: int | None, path: Path | None) -> None:
        def take() -> None:
            self.show(experiment, step)
            self.document.begin(path)

        if self.document.is_borrowed:
            self._session.say("Leave the lesson first, or use a new window.")
        else:
            self.document.after_asking(take)


def _files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]


def _pasted(text: str) -> Loaded | Unfinished:
    from logitlab.data.reading import parse_table

    return attempt(Source("Pasted table", table=parse_table(text)), Selection())
