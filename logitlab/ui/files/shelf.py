"""Unsaved work that other work has replaced. It waits under Open recent until it is saved or given up."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject

from logitlab.errors import InputError
from logitlab.experiment.saved_file import SUFFIX
from logitlab.experiment.store import Strand
from logitlab.messages import tr
from logitlab.ui.backup import new_name
from logitlab.ui.dialogs import Answer, ask
from logitlab.ui.files.recovery import About, Work, WorkFolder
from logitlab.ui.folders import user_folder
from logitlab.ui.scheduler import Lane
from logitlab.ui.shell import Shell


class Shelved(NamedTuple):
    folder: Path
    about: About
    read: Callable[[], Work]  # for a worker

    @property
    def seconds(self) -> int:
        """When it was set aside, since 1970."""
        return int(self.folder.name.partition("-")[0]) // 10**9


class Shelf(QObject):
    """For the UI thread. All windows share its folder. What cannot be written waits in memory."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window = window
        self._to_do: deque[tuple[Path, Work | None]] = deque()  # a folder to write, or to remove
        self._folders: WeakKeyDictionary[Strand, Path] = WeakKeyDictionary()
        self._writer = Lane(self)
        self._writer.refused.connect(self._on_refused)

    def is_busy(self) -> bool:
        return self._writer.busy

    def entries(self) -> list[Shelved]:
        """The newest first."""
        to_do, found = dict(self._to_do.copy()), []
        for file in user_folder("set-aside").glob(f"*-*/work{SUFFIX}"):
            if file.parent not in to_do and file.parent.name.partition("-")[0].isdecimal():
                folder = WorkFolder(file.parent)
                found.append(Shelved(file.parent, folder.about(), folder.read))
        found += [
            Shelved(path, work.about, partial(Work._make, work)) for path, work in to_do.items() if work
        ]
        return sorted(found, key=lambda entry: entry.folder, reverse=True)

    def put(self, strand: Strand, work: Work) -> None:
        """It takes the place of what was set aside from this strand before."""
        folder = user_folder("set-aside") / new_name()
        self._do(folder, work)
        self.drop(strand)
        self._folders[strand] = folder

    def link(self, strand: Strand, entry: Shelved) -> None:
        """The strand goes on from the entry, which stays until the strand is saved or given up."""
        self._folders[strand] = entry.folder

    def drop(self, strand: Strand) -> None:
        if folder := self._folders.pop(strand, None):
            self._do(folder, None)

    def discard(self, entries: list[Shelved]) -> None:
        for entry in entries:
            self._do(entry.folder, None)

    def may_close(self) -> bool:
        if (reason := self.finish()) is None:
            return True

        def give_up() -> None:
            self._to_do.clear()
            self._window.close()

        text = tr(
            "Work that was set aside could not be written, so closing would lose it. {reason} "
            "You can open it from Open recent, and save it elsewhere.",
            reason=reason,
        )
        ask(self._window, tr("Unsaved work"), text, None, Answer(tr("Close without it"), give_up))
        return False

    def finish(self) -> str | None:
        """Writes what is waiting, at once. It gives the reason if it cannot."""
        self._writer.close()
        try:
            self._work_through()
        except InputError as error:
            return str(error)
        return None

    def _do(self, folder: Path, work: Work | None) -> None:
        self._to_do.append((folder, work))
        self._writer.request(self._work_through, subject=self)

    def _work_through(self) -> None:
        """In order, so that an older version goes only once the newer one is there."""
        while self._to_do:
            path, work = self._to_do[0]
            folder = WorkFolder(path)
            try:
                if work and (path, None) not in self._to_do.copy():
                    folder.write(work)
                elif folder.claim():
                    folder.clear()
            finally:
                folder.release()
            self._to_do.popleft()

    def _on_refused(self, reason: str) -> None:
        self._window.session.say(
            tr("Work that was set aside is under Open recent only until you quit. {reason}", reason=reason)
        )
