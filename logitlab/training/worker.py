"""One thread that does the newest piece of work."""

import threading
from collections.abc import Callable
from contextlib import suppress

from logitlab.cancel import Cancelled, Ticket, current_ticket

_STACK_BYTES = 16 * 2**20  # LAPACK overflows macOS's default of 512 KB


class Worker:
    """Its methods are for the thread that made it. The work handles its own errors."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._wake = threading.Condition()
        self._waiting: tuple[Callable[[], None], Ticket] | None = None
        self._ticket = Ticket()
        self._closing = False
        self._thread: threading.Thread | None = None

    def submit(self, work: Callable[[], None], ticket: Ticket) -> None:
        """Cancels what came before, so that nothing queues up."""
        with self._wake:
            self.cancel()
            self._ticket, self._waiting = ticket, (work, ticket)
            self._wake.notify()
        if self._thread is None:
            threading.stack_size(_STACK_BYTES)
            self._thread = threading.Thread(target=self._serve, name=self._name, daemon=True)
            self._thread.start()

    def cancel(self) -> None:
        self._ticket.cancelled = True

    def close(self) -> None:
        """Cancels, and waits for the work to reach its next checkpoint."""
        with self._wake:
            self.cancel()
            self._closing = True
            self._wake.notify()
        if self._thread:
            self._thread.join()

    def _serve(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._waiting or self._closing)
                if self._closing or not self._waiting:
                    return
                (work, ticket), self._waiting = self._waiting, None
            current_ticket.set(ticket)
            with suppress(Cancelled):
                if not ticket.cancelled:
                    work()
            del work  # an idle thread must not keep a finished run alive
