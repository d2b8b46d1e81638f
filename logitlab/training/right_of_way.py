"""Lets a picture be drawn without training beside it.

Training never lets go of Python's lock unasked, so each of a picture's thousand array operations would queue
for it, and the picture would take many times as long.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_REST = 0.03  # seconds, so that training goes on even if pictures never stop
_changed = threading.Condition()
_drawing = 0


@contextmanager
def right_of_way() -> Iterator[None]:
    _count(1)
    try:
        yield
    finally:
        _count(-1)


def give_way() -> None:
    with _changed:
        _changed.wait_for(lambda: not _drawing, _LONGEST_REST)


def _count(more: int) -> None:
    global _drawing
    with _changed:
        _drawing += more
        _changed.notify_all()
