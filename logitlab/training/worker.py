"""One piece of work on a thread of the shared pool."""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from logitlab.cancel import Cancelled, Ticket, checkpoint, current_ticket
from logitlab.errors import InputError
from logitlab.learn.objective import quiet_overflow

_STACK_BYTES = 16 * 2**20  # LAPACK overflows macOS's default of 512 KB
_pool = ThreadPoolExecutor(max_workers=64, thread_name_prefix="worker")  # threads are made as they are needed


@dataclass(eq=False)
class Job:
    """`work` gives its answer piece by piece. Any thread may read the pieces so far."""

    work: Callable[[], Iterable[Any]]
    ticket: Ticket = field(default_factory=Ticket)
    pieces: list[Any] = field(default_factory=list)
    refusal: str | None = None  # only the words: a traceback would keep the work's arrays alive
    error: Exception | None = None
    began: float = 0.0
    seconds: float = 0.0
    ended: threading.Event = field(default_factory=threading.Event)

    def start(self, on_piece: Callable[[], None], on_end: Callable[[], None]) -> None:
        """Both are called on the worker."""
        self.began = time.perf_counter()
        threading.stack_size(_STACK_BYTES)
        _pool.submit(self._run, on_piece, on_end)

    def _run(self, on_piece: Callable[[], None], on_end: Callable[[], None]) -> None:
        current_ticket.set(self.ticket)
        try:
            with quiet_overflow():  # a saturated sigmoid overflows on its way to the exact limit
                for piece in self.work():
                    self.pieces.append(piece)
                    on_piece()
                    checkpoint()
        except Cancelled:
            self.ticket.cancelled = True
        except InputError as error:
            self.refusal = str(error)
        except Exception as error:
            self.error = error
        self.seconds = time.perf_counter() - self.began
        self.ended.set()
        on_end()
