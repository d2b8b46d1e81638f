"""Keeping a copy of unsaved work in the user's folder, in case of a crash."""

import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QLockFile, QObject

from logitlab.errors import input_error
from logitlab.messages import tr
from logitlab.ui.scheduler import Lane
from logitlab.ui.shell import Shell
from logitlab.ui.timers import timer

_Work = TypeVar("_Work")
_DELAY_MS = 500
_REST = 10  # times as long as the last copy took, so that large work is not written all the time


def new_name() -> str:
    """Names sort by age."""
    return f"{time.time_ns()}-{secrets.token_hex(4)}"


class Copy(Generic[_Work]):
    """A file or folder that its window holds a lock on, so one that can be claimed is left from a crash.

    For one thread at a time.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)  # only its owner's death frees a lock, never its age

    def claim(self) -> bool:
        # Qt cannot judge a lock that is empty or names another computer. The system can: it lets one be
        # removed only if no process holds it.
        lock = self._lock
        return lock.isLocked() or lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))

    def release(self) -> None:
        self._lock.unlock()

    def write(self, work: _Work) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.claim():  # before the copy exists, so that no other start sees it unlocked
                raise input_error("Its folder cannot be written.")
            self._write(work)
        except OSError as error:
            raise input_error("Its folder cannot be written: {reason}.", reason=error.strerror) from error

    def clear(self) -> None:
        if self._lock.isLocked():
            self._remove()
            self.release()

    def _write(self, work: _Work) -> None:
        raise NotImplementedError

    def _remove(self) -> None:
        raise NotImplementedError


class Backup(QObject, Generic[_Work]):
    """For the UI thread. It keeps a copy in step with `unsaved`, which gives None while nothing is.

    One lane does all the writing and clearing, so they happen in order. Neither happens while it `waits`.
    """

    def __init__(
        self,
        window: Shell,
        copy: Copy[_Work],
        unsaved: Callable[[], _Work | None],
        waits: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(window)
        self._session, self._copy, self._unsaved, self._waits = window.session, copy, unsaved, waits
        self._writer = Lane(self)
        self._writer.refused.connect(self._on_refused)
        self._soon = timer(self, _DELAY_MS, self._write)
        self._has_warned = False
        window.session.watch(self, unsaved, self._on_change)
        window.closed.connect(self._on_closed)

    def clear(self) -> None:
        """At once."""
        self._soon.stop()
        self._writer.close()  # waits, so that no write lands after the clearing
        self._copy.clear()

    def adopt(self, copy: Copy[_Work]) -> None:
        """Goes on with a copy that was claimed after a crash."""
        self.clear()
        self._copy = copy

    def _on_closed(self) -> None:
        self._soon.timeout.disconnect()
        self.clear()

    def _on_change(self, work: _Work | None) -> None:
        if work is None and not self._waits():
            self._soon.stop()
            self._writer.request(self._copy.clear)
        elif not self._soon.isActive():  # not started again, or a long drag would never be saved
            self._soon.start()

    def _write(self) -> None:
        if self._writer.busy or self._waits():
            self._soon.start()
            return
        copy, work = self._copy, self._unsaved()

        def write() -> float:
            began = time.perf_counter()
            copy.clear() if work is None else copy.write(work)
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
