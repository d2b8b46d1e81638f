"""Cooperative cancelling and progress, so that long work stays a plain function."""

from contextvars import ContextVar
from dataclasses import dataclass


class Cancelled(Exception):
    """Unwinds work whose result nobody wants any more."""


@dataclass
class Ticket:
    """The link between one piece of work and whoever waits for it. Any thread may use it."""

    cancelled: bool = False
    progress: float | None = None


current_ticket: ContextVar[Ticket | None] = ContextVar("current_ticket", default=None)


def checkpoint(progress: float | None = None) -> None:
    """Stop here if the work was cancelled, and note the share done. Does nothing off a worker."""
    if ticket := current_ticket.get():
        if ticket.cancelled:
            raise Cancelled
        if progress is not None:
            ticket.progress = progress
