"""A window's own work as a document: its file, whether it has changed, and saving it."""

import threading
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from logitlab.data.cells import quoted
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import SUFFIX, is_saved, write_saved
from logitlab.experiment.unsaved import has_own_points, is_unsaved
from logitlab.messages import tr
from logitlab.ui.dialogs import ask_about_unsaved, ask_to_save
from logitlab.ui.files import recent
from logitlab.ui.session import Session

Then = Callable[[], object]


class Document(QObject):
    """For the UI thread. It is never about what a lesson is showing."""

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self.path: Path | None = None
        self._saved: Experiment | None = self.work  # as it was last opened or saved
        self._generation = 0  # counts the documents that the window has had
        self._step: int | None = None
        self._compared: tuple[Experiment, Experiment | None, bool] | None = None
        self._writing = threading.Lock()
        self._newest_saves: dict[Path, object] = {}
        self._may_close = False
        session.changed.connect(self._note_step)
        self._note_step()
        session.watch(self, lambda: self.name, self._show_name)
        session.watch(self, lambda: self.modified, window.setWindowModified)

    @property
    def work(self) -> Experiment:
        return self._session.own_store.experiment

    @property
    def in_lesson(self) -> bool:
        return self._session.store is not self._session.own_store

    @property
    def step(self) -> int | None:
        """The playhead of the user's own work."""
        self._note_step()
        return self._step

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.work.source.title

    @property
    def modified(self) -> bool:
        work, saved, last = self.work, self._saved, self._compared
        if last is None or last[0] is not work or last[1] is not saved:  # too slow to do on every frame
            last = self._compared = (
                work,
                saved,
                saved is None or is_unsaved(work, saved, self.path is not None),
            )
        return last[2]

    def begin(self, path: Path | None, *, saved: bool = True) -> None:
        """Treat the present work as a new document, so that a save still under way does not rename it."""
        self._generation += 1
        self._set_file(path, self.work if saved else None)

    def save(self, then: Then | None = None) -> None:
        if self.path:
            self._write(self.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        def ask(name: str) -> None:
            ask_to_save(self._window, tr("Save the experiment"), name, tr("LogitLab experiment"), write)

        def write(typed: Path) -> None:
            path = typed if is_saved(typed) else typed.with_name(typed.name + SUFFIX)  # as for "week 1.2"
            if path != typed and path.exists():
                ask(str(path))  # the dialog has not asked about replacing this one
            else:
                self._write(path, then)

        ask(str(self.path or Path(self.name.replace("/", " ")).stem + SUFFIX))

    def after_asking(self, then: Then, *, settings_stay: bool = False) -> None:
        """Calls `then` once the user has saved or given up whatever would be lost."""
        nothing_lost = settings_stay and not self.path and not has_own_points(self.work)
        if not self.modified or nothing_lost:
            then()
        else:
            question = tr("Save your work on {name} first?", name=quoted(self.name))
            ask_about_unsaved(self._window, tr("Unsaved work"), question, lambda: self.save(then), then)

    def may_close(self) -> bool:
        if self._may_close or not self.modified:
            return True
        self.after_asking(self._close)
        return False

    def _close(self) -> None:
        self._may_close = True
        self._window.close()
        self._may_close = False

    def _write(self, path: Path, then: Then | None) -> None:
        work, step, generation = self.work, self.step, self._generation
        self._newest_saves[path] = this = object()

        def write() -> None:
            with self._writing:
                if self._newest_saves[path] is this:  # an older save must never land on a newer one
                    write_saved(path, work, step)

        def done(_: None) -> None:
            if self._newest_saves[path] is not this or generation != self._generation:
                return
            self._set_file(path, work)
            self._session.say(_saved_sentence(path, work), "hint")
            if then:
                self.after_asking(then)  # the work may have changed while it was written

        self._session.start_task(tr("Saving…"), write, done)

    def _set_file(self, path: Path | None, saved: Experiment | None) -> None:
        self.path, self._saved, self._compared = path and path.absolute(), saved, None
        if path:
            recent.remember(path)
        self._session.announce()

    def _note_step(self) -> None:
        if not self.in_lesson:
            self._step = self._session.player.playhead.step

    def _show_name(self, name: str) -> None:
        # Qt puts the modified mark wherever the title has [*].
        self._window.setWindowTitle(f"{name.replace('[*]', '[ *]')}[*] — LogitLab")


def _saved_sentence(path: Path, work: Experiment) -> str:
    from logitlab.experiment.saving import keeps_table

    source = work.source
    if source.table and not source.built_in and not keeps_table(source):
        return tr("Saved “{name}”, with the points but not the rest of their large table.", name=path.name)
    return tr("Saved “{name}”.", name=path.name)
