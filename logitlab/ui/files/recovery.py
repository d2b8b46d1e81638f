"""Autosave. A window with unsaved work locks a folder, so one without a live owner is left from a crash."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QLockFile, QObject
from PySide6.QtGui import QCloseEvent

from logitlab.atomic import write_atomically
from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import SUFFIX, write_saved
from logitlab.messages import tr
from logitlab.ui.files.document import Document
from logitlab.ui.folders import user_folder
from logitlab.ui.scheduler import Lane
from logitlab.ui.shell import Shell
from logitlab.ui.timers import timer

_DELAY_MS = 500
_REST = 10  # times as long as the last autosave took, so that large work is not written all the time


class RecoveryFolder:
    """Holds one window's unsaved work. For one thread at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.file, self._origin = path / f"work{SUFFIX}", path / "origin"
        self._lock = QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)  # only its owner's death frees a lock, never its age

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def write(self, experiment: Experiment, step: int | None, origin: Path | None) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self.claim():  # before the folder exists, so that no other start sees it unlocked
                raise InputError(tr("Its folder cannot be written."))
            self._path.mkdir(mode=0o700, exist_ok=True)
            if origin != self.origin():  # a crash in between must not pair this work with another's file
                self._origin.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(tr("Its folder cannot be written: {reason}.", reason=error.strerror)) from error
        write_saved(self.file, experiment, step)
        if origin and not self._origin.exists():
            write_atomically(self._origin, os.fsencode(origin))

    def origin(self) -> Path | None:
        """The file that the work belongs to, if it has one."""
        with suppress(OSError):
            return Path(os.fsdecode(name)) if (name := self._origin.read_bytes()) else None
        return None

    def set_aside(self) -> Path:
        """Moves an unreadable file out of the folder, so that later starts do not try it again."""
        kept = self._path.with_suffix(SUFFIX)
        try:
            self.file.replace(kept)
        except OSError:
            return self.file
        self.clear()
        return kept

    def clear(self) -> None:
        if self._lock.isLocked():
            shutil.rmtree(self._path, ignore_errors=True)
            self._lock.unlock()


def abandoned_folders() -> Iterator[RecoveryFolder]:
    """The newest first, each now locked by this process."""
    for path in sorted(user_folder("recovery").glob("*-*"), reverse=True):
        if path.is_dir() and (folder := RecoveryFolder(path)).claim():
            if folder.file.exists():
                yield folder
            else:
                folder.clear()


class Autosave(QObject):
    """For the UI thread. One lane does all the writing and clearing, so they happen in order."""

    def __init__(self, window: Shell, document: Document, folder: RecoveryFolder | None) -> None:
        super().__init__(window)
        self._window, self._session, self._document = window, window.session, document
        self._folder = folder or RecoveryFolder(
            user_folder("recovery") / f"{time.time_ns()}-{secrets.token_hex(4)}"
        )
        self._writer = Lane(self)
        self._writer.refused.connect(self._on_refused)
        self._soon = timer(self, _DELAY_MS, self._write)
        self._has_warned = False
        self._seen: Experiment | None = None  # kept alive, so that no other object can get its id
        window.session.watch(self, self._state, self._on_change)
        window.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        """Only a window that really closes gives up its autosave."""
        if not isinstance(event, QCloseEvent):
            return False
        self._window.closeEvent(event)
        if event.isAccepted():
            self._soon.timeout.disconnect()
            self._writer.close()  # waits, so that no write lands after the clearing
            self._folder.clear()
            self._window.removeEventFilter(self)
        return True

    def _state(self) -> object:
        document = self._document
        if not document.modified:
            return None
        return id(document.work), document.path, self._session.player.playhead.playing or (document.step,)

    def _on_change(self, state: object) -> None:
        self._seen = self._document.work
        if state is None:
            self._soon.stop()
            self._writer.request(self._folder.clear)
        elif not self._soon.isActive():  # not started again, or a long drag would never be saved
            self._soon.start()

    def _write(self) -> None:
        if self._writer.busy:
            self._soon.start()
            return
        folder, work, step, path = self._folder, self._document.work, self._document.step, self._document.path

        def write() -> float:
            began = time.perf_counter()
            folder.write(work, step, path)
            return time.perf_counter() - began

        self._writer.request(write, self._on_written)

    def _on_written(self, seconds: float) -> None:
        self._has_warned = False
        self._soon.setInterval(max(_DELAY_MS, round(_REST * 1000 * seconds)))

    def _on_refused(self, reason: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._session.say(
                tr("Autosave is not working, so save your work yourself. {reason}", reason=reason)
            )
