"""Work that runs off the UI thread and reports back on it."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from logitlab.cancel import Cancelled, Ticket
from logitlab.errors import InputError
from logitlab.learn.objective import quiet_overflow
from logitlab.training.worker import Worker

_Result = TypeVar("_Result")


@dataclass
class _Job:
    done: Callable[[Any], object]
    ticket: Ticket
    began: float = field(default_factory=time.perf_counter)
    finished: threading.Event = field(default_factory=threading.Event)
    seconds: float = 0.0
    result: Any = None
    error: Exception | None = None


class Background(QObject):
    """For the UI thread. The newest work wins: what it replaces is cancelled, and never reports.

    The work must not touch widgets. Its InputError comes out of `refused`; any other error is raised on
    the UI thread. The thread ends when the parent is destroyed.
    """

    refused = Signal(str)
    ended = Signal()  # in any way but by being cancelled
    _finished = Signal()

    def __init__(self, parent: QObject, name: str) -> None:
        super().__init__(parent)
        self._worker = worker = Worker(name)
        self._job: _Job | None = None
        self._last_seconds = 0.0
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(lambda: worker.close())

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def age(self) -> float:
        """Seconds since the present work was asked for."""
        return time.perf_counter() - self._job.began if self._job else 0.0

    @property
    def progress(self) -> float | None:
        return self._job.ticket.progress if self._job else None

    def run(self, work: Callable[[], _Result], done: Callable[[_Result], object], wait: float = 0.0) -> None:
        """Work that has been taking less than `wait` seconds is waited for, which saves painting twice."""
        waits = self._last_seconds < wait
        self._job = job = _Job(done, Ticket(gives_way=not waits))

        def attempt() -> None:
            try:
                with quiet_overflow():  # a saturated sigmoid overflows on its way to the exact limit
                    job.result = work()
            except Cancelled:
                raise
            except Exception as error:
                job.error = error
            job.seconds = time.perf_counter() - job.began
            if not job.ticket.cancelled:
                with suppress(RuntimeError):  # the owner may have been destroyed just now
                    self._finished.emit()
            job.finished.set()

        self._worker.submit(attempt, job.ticket)
        if waits and job.finished.wait(wait):
            self._deliver()
        else:
            job.ticket.gives_way = True

    def cancel(self) -> None:
        self._job = None
        self._worker.cancel()

    def close(self) -> None:
        self._job = None
        self._worker.close()

    def _deliver(self) -> None:
        job = self._job
        if job is None or not job.seconds:
            return
        self._job, self._last_seconds = None, job.seconds
        self.ended.emit()
        if isinstance(job.error, InputError):
            self.refused.emit(str(job.error))
        elif job.error:
            raise job.error
        else:
            job.done(job.result)
