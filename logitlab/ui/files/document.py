"""A window's own work as a document: its file, whether it has changed, and saving it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject

from logitlab.atomic import KnownFile
from logitlab.data.cells import quoted
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import SUFFIX, saved_bytes
from logitlab.experiment.store import Strand
from logitlab.experiment.unsaved import has_own_points, is_unsaved
from logitlab.messages import tr
from logitlab.ui.dialogs import ask_about_unsaved, ask_to_save
from logitlab.ui.files import recent
from logitlab.ui.files.recovery import Work
from logitlab.ui.files.shelf import Shelf
from logitlab.ui.lessons.menu import shown_lesson_title
from logitlab.ui.saving import Writer
from logitlab.ui.shell import Shell

Then = Callable[[], object]


@dataclass(eq=False)
class _Home:
    file: KnownFile | None
    saved: Experiment | None  # as it was last opened or saved
    _compared: tuple[Experiment, bool] | None = None

    def lacks(self, work: Experiment) -> bool:
        if self._compared is None or self._compared[0] is not work:  # too slow to do on every frame
            self._compared = work, self.saved is None or is_unsaved(work, self.saved, self.file is not None)
        return self._compared[1]


class Document(QObject):
    """For the UI thread. Only the window's title is ever about a lesson.

    A file belongs to a strand of work. So other data has no file, and Undo brings the file back.
    """

    def __init__(self, window: Shell, shelf: Shelf) -> None:
        super().__init__(window)
        self._window, self._session, self.shelf = window, window.session, shelf
        self._store = window.session.own_store
        self._strand = self._store.strand
        self._homes: WeakKeyDictionary[Strand, _Home] = WeakKeyDictionary()
        self._last_saved = self.work  # what a new strand's settings are compared with
        self._step: int | None = None
        self._may_close = False
        self._session.changed.connect(self._follow)
        self._follow()
        self._session.watch(self, lambda: shown_lesson_title(window) or self.name, self._show_name)
        self._session.watch(self, lambda: self.modified and not self.in_lesson, window.setWindowModified)

    @property
    def strand(self) -> Strand:
        return self._session.own_store.strand

    @property
    def work(self) -> Experiment:
        return self.strand.latest

    @property
    def in_lesson(self) -> bool:
        return self._session.store is not self._session.own_store

    @property
    def path(self) -> Path | None:
        return file.path if (file := self._home(self.strand).file) else None

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.work.source.shown_title

    @property
    def modified(self) -> bool:
        return self._home(self.strand).lacks(self.work)

    def unsaved(self) -> Work | None:
        """Without a step that is playing, which would have it autosaved all the time."""
        step = None if self._session.player.playhead.playing and not self.in_lesson else self._step
        return Work.of(self.work, step, self._home(self.strand).file) if self.modified else None

    def begin(self, file: KnownFile | None, *, saved: bool = True) -> None:
        """Treat the present work as a new document."""
        self._settle(self.strand, file, self.work if saved else None)

    def save(self, then: Then | None = None) -> None:
        if file := self._home(self.strand).file:
            self._write(file, then, lambda: self.save_as(then))
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        def write(path: Path) -> None:
            self._write(KnownFile(path.absolute()), then)

        name = str(self.path or Path(self.name.replace("/", " ")).stem + SUFFIX)
        ask_to_save(self._window, tr("Save the experiment"), name, tr("LogitLab experiment"), write)

    def may_close(self) -> bool:
        if self._may_close or not self.modified:
            return True
        question = tr("Save your work on {name} first?", name=quoted(self.name))
        ask_about_unsaved(
            self._window, tr("Unsaved work"), question, lambda: self.save(self._window.close), self._give_up
        )
        return False

    def _give_up(self) -> None:
        self.shelf.drop(self.strand)
        self._may_close = True
        self._window.close()
        self._may_close = False

    def _home(self, strand: Strand) -> _Home:
        if strand not in self._homes:
            self._homes[strand] = _Home(None, self._last_saved)
        return self._homes[strand]

    def _follow(self) -> None:
        store, strand = self._store, self._strand
        self._store, self._strand = self._session.own_store, self.strand
        if strand is not self._strand:
            self._set_aside(strand, settings_stay=store is self._store)
        if not self.in_lesson:
            self._step = self._session.player.playhead.step

    def _set_aside(self, strand: Strand, *, settings_stay: bool) -> None:
        home, work = self._home(strand), strand.latest
        if home.lacks(work) and (home.file or has_own_points(work) or not settings_stay):
            self.shelf.put(strand, Work.of(work, self._step, home.file))
            self._session.say(tr("Your earlier work waits in the File menu, under Open recent."), "hint")

    def _write(self, file: KnownFile, then: Then | None, save_as: Then | None = None) -> None:
        strand, work, step = self.strand, self.work, self._step

        def done() -> None:
            if strand is self.strand or strand.latest is work:  # or it was changed and set aside meanwhile
                self.shelf.drop(strand)
            self._settle(strand, file, work)
            self._session.say(_saved_sentence(file.path, work), "hint")
            if then:
                then()

        Writer.of(self._window).write(tr("Saving…"), file, lambda: saved_bytes(work, step), done, save_as)

    def _settle(self, strand: Strand, file: KnownFile | None, saved: Experiment | None) -> None:
        self._homes[strand], self._last_saved = _Home(file, saved), saved or self._last_saved
        if file:
            recent.remember(file.path)
        self._session.announce()

    def _show_name(self, name: str) -> None:
        # Qt puts the modified mark wherever the title has [*].
        self._window.setWindowTitle(f"{name.replace('[*]', '[ *]')}[*] — LogitLab")


def _saved_sentence(path: Path, work: Experiment) -> str:
    from logitlab.experiment.saving import keeps_table

    source = work.source
    if source.table and not source.built_in and not keeps_table(source):
        return tr("Saved “{name}”, with the points but not the rest of their large table.", name=path.name)
    return tr("Saved “{name}”.", name=path.name)
