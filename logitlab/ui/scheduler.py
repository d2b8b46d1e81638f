"""All work that runs off the UI thread. Whoever needs some owns a `Lane`, and asks it.

Who wins: in a lane, the newest request runs next and those between are dropped. Work that is already running
is stopped once it is a quarter of a second old. Younger work may finish, or a drag would never show a result.

How it reports: on the UI thread, from the event loop, and never from inside the call that asked.
"""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal

from logitlab.cancel import checkpoint, window_idle
from logitlab.training.worker import Job
from logitlab.ui.timers import timer

_Piece = TypeVar("_Piece")

SLOW = 0.3  # seconds after which work shows as busy
_GRACE = 0.25
_QUICK = 0.016  # seconds for which a repaint is held back: one frame
_TINY = 0.002  # seconds; such work is quicker in turn than side by side, fighting for Python's lock
_BETWEEN_PIECES = 0.06  # seconds from one report of unfinished work to the next
_PAUSE_MS = 130  # without an edit, after which editing counts as paused


class Pace(Enum):
    BEFORE_PAINTING = auto()  # if it has been quick, the next repaint waits for it, and so happens once
    SOON = auto()
    IN_A_PAUSE = auto()  # not while the user is editing


@dataclass(eq=False)
class _Request:
    job: Job
    report: Callable[[list[Any]], object]
    pace: Pace
    subject: object
    streams: bool
    reported: int = 0  # pieces
    announced_at: float = 0.0


class Lane(QObject):
    """For the UI thread. It runs one piece of work at a time, which must not touch widgets.

    An InputError comes out of `refused`, and any other error is raised on the UI thread.
    """

    refused = Signal(str)

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.question: object = None  # the latest
        self._running: _Request | None = None
        self._next: _Request | None = None
        self.last_seconds = 0.0  # that its latest work took
        self.destroyed.connect(lambda: self.cancel())

    @property
    def busy(self) -> bool:
        return bool(self._next or (self._running and not self._running.job.ticket.cancelled))

    @property
    def is_slow(self) -> bool:
        return bool(self.busy and self._running and time.perf_counter() - self._running.job.began > SLOW)

    @property
    def progress(self) -> float | None:
        return self._running.job.ticket.progress if self._running else None

    def request(
        self,
        work: Callable[[], _Piece],
        report: Callable[[_Piece], object] = lambda _: None,
        pace: Pace = Pace.SOON,
        *,
        question: object = None,
        subject: object = None,
    ) -> None:
        """The latest `question` is not answered twice. Work on the same `subject` is never stopped.

        So a playback, whose frames are all about one run, skips frames instead of starving.
        """
        if not self._is_asked_again(question, pace):
            job = Job(lambda: [work()])
            self._ask(_Request(job, lambda pieces: report(pieces[0]), pace, subject, False), question)

    def stream(
        self,
        work: Callable[[], Iterable[_Piece]],
        report: Callable[[list[_Piece]], object],
        pace: Pace = Pace.SOON,
        *,
        question: object = None,
    ) -> None:
        """It reports all the pieces so far, now and then, and once more at the end."""
        if not self._is_asked_again(question, pace):
            self._ask(_Request(Job(work), report, pace, None, True), question)

    def cancel(self) -> None:
        """Nothing that was asked so far will report."""
        self.question = self._next = None
        if self._running:
            self._running.job.ticket.cancelled = True

    def close(self) -> None:
        """Cancels, and waits for the work to reach its next checkpoint."""
        self.cancel()
        if self._running:
            self._running.job.ended.wait()

    def _is_asked_again(self, question: object, pace: Pace) -> bool:
        """Then only the pace may change."""
        if question is None or (question,) != (self.question,):  # in a tuple, the same object is equal
            return False
        if self._next and self._next.pace is not pace:
            self._next.pace = pace
            scheduler().wake()
        return True

    def _ask(self, request: _Request, question: object) -> None:
        self.question, self._next = question, request
        if (running := self._running) and (request.subject is None or request.subject != running.subject):
            running.job.ticket.deadline = running.job.began + _GRACE
        scheduler().lanes[self] = None
        scheduler().wake()

    def _start(self, is_paused: bool) -> Job | None:
        request = self._next
        if self._running or request is None or (request.pace is Pace.IN_A_PAUSE and not is_paused):
            return None
        self._running, self._next, job = request, None, request.job
        waits = request.pace is Pace.BEFORE_PAINTING and self.last_seconds < _QUICK

        def on_piece() -> None:
            if request.streams and time.perf_counter() - request.announced_at > _BETWEEN_PIECES:
                request.announced_at = time.perf_counter()
                scheduler().wake()

        job.ticket.gives_way = not waits
        job.start(on_piece, scheduler().wake)
        return job

    def _report(self) -> bool:
        if (request := self._running) is None:
            return False
        job, has_ended = request.job, request.job.ended.is_set()
        if has_ended:
            self._running, self.last_seconds = None, job.seconds
        if job.ticket.cancelled:
            return has_ended
        if has_ended and job.refusal is not None:
            self.refused.emit(job.refusal)
        elif has_ended and job.error:
            raise job.error
        elif has_ended or (request.streams and len(job.pieces) > request.reported):
            request.reported = len(job.pieces)
            if not has_ended:  # a piece that comes soon after this one is not announced
                scheduler().look_again.start()
            request.report(job.pieces[: request.reported])
        else:
            return False
        return True


class Scheduler(QObject):
    """Starts the lanes' work and passes on their reports, ahead of any repaint that is due."""

    advanced = Signal()  # there was an edit, or some work has reported or ended
    started = Signal()  # none of that, but some work has started

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.lanes: dict[Lane, None] = {}  # those with work, in the order of asking
        self._is_woken = self._has_news = False
        self._editing = timer(self, _PAUSE_MS, self.wake)
        self.look_again = timer(self, round(1000 * _BETWEEN_PIECES) + 1, self.wake)
        self._window_done = timer(self, 0, window_idle.set)

    def wake(self) -> None:
        """For any thread."""
        if not self._is_woken:
            self._is_woken = True
            with suppress(RuntimeError):  # the application has ended
                QCoreApplication.postEvent(
                    self, QEvent(QEvent.Type.User), Qt.EventPriority.HighEventPriority.value
                )

    def note_edit(self) -> None:
        self._editing.start()
        self._has_news = True
        self.wake()

    def give_window_priority(self) -> None:
        """Workers rest at their checkpoints until the events that follow, painting included, are done.

        A numpy loop lets go of Python's lock and takes it back so quickly that the window rarely gets a turn.
        """
        window_idle.clear()
        self._window_done.start()

    def customEvent(self, event: QEvent) -> None:
        self._is_woken, self._has_news, advanced = False, False, self._has_news
        until, started = time.perf_counter() + _QUICK, False
        try:
            while any(turn := (self._report(), self._start(until))):
                advanced, started = advanced or turn[0], started or turn[1]
        except Exception:
            self.wake()  # the other lanes still have their turn
            raise
        if advanced or started:
            (self.advanced if advanced else self.started).emit()

    def _report(self) -> bool:
        reported = [lane._report() for lane in list(self.lanes)]
        return any(reported)

    def _start(self, until: float) -> bool:
        started = []
        for lane in list(self.lanes):
            if job := lane._start(not self._editing.isActive()):
                started.append(job)
                if lane.last_seconds < _TINY:
                    _wait_for(job, until)
        self.lanes = {lane: None for lane in self.lanes if lane._running or lane._next}
        for job in started:
            _wait_for(job, until)
        return bool(started)


def _wait_for(job: Job, until: float) -> None:
    if not (job.ticket.gives_way or job.ended.wait(until - time.perf_counter())):
        job.ticket.gives_way = True


@cache
def scheduler() -> Scheduler:
    return Scheduler()


class UiThread(QObject):
    """For a worker that needs widgets for a moment. It is made on the UI thread."""

    _asked = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked.connect(self._do, Qt.ConnectionType.QueuedConnection)

    def run(self, work: Callable[[], Any]) -> Any:
        """Waits for its result, or raises what it raised."""
        result: Future[Any] = Future()
        self._asked.emit((work, result))
        while not wait([result], timeout=0.05).done:
            checkpoint()
        return result.result()

    def _do(self, asked: tuple[Callable[[], Any], Future[Any]]) -> None:
        work, result = asked
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)
