"""Cooperative cancelling and progress, so that long work stays a plain function."""

import math
import threading
import time
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass


class Cancelled(Exception):
    """Unwinds work whose result nobody wants any more."""


@dataclass
class Ticket:
    """The link between one piece of work and whoever waits for it. Any thread may use it."""

    cancelled: bool = False
    deadline: float = math.inf  # on `time.perf_counter`, after which it counts as cancelled
    progress: float | None = None
    gives_way: bool = False  # whether it pauses at its checkpoints while the window's thread is busy
    next_breath: float = 0.0  # when it next lets that thread in unasked


window_idle = threading.Event()
window_idle.set()
_LONGEST_PAUSE = 0.02  # seconds, so that work goes on even if the window is never idle
# A loop of short calls lets go of Python's lock and takes it back before a waiting thread has woken.
_BREATH, _BETWEEN_BREATHS = 0.00002, 0.002  # seconds

current_ticket: ContextVar[Ticket | None] = ContextVar("current_ticket", default=None)


def checkpoint(progress: float | None = None) -> None:
    """Stop here if the work was cancelled, and note the share done. Does nothing off a worker."""
    if ticket := current_ticket.get():
        if ticket.gives_way and not window_idle.is_set():
            window_idle.wait(_LONGEST_PAUSE)
        elif ticket.gives_way and time.perf_counter() > ticket.next_breath:
            time.sleep(_BREATH)
            ticket.next_breath = time.perf_counter() + _BETWEEN_BREATHS
        if ticket.cancelled or time.perf_counter() > ticket.deadline:
            raise Cancelled
        if progress is not None:
            ticket.progress = progress


def chunks(length: int, size: int, *, with_progress: bool = False) -> Iterator[slice]:
    """Slices that cover a length, with a checkpoint before each."""
    for start in range(0, length, size):
        checkpoint(start / length if with_progress else None)
        yield slice(start, start + size)
