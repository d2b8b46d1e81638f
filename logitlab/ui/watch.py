"""Redraw only what changed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject


@dataclass(eq=False, slots=True)
class _Watch:
    read: Callable[[], Any]
    show: Callable[[Any], object]
    shown: tuple[Any]  # in a tuple, the same object counts as equal without being compared


class Watches:
    """A window has over a hundred, so they are a plain loop: a signal's slots would cost twice as much."""

    def __init__(self) -> None:
        self._all: dict[_Watch, None] = {}

    def add(self, owner: QObject, read: Callable[[], Any], show: Callable[[Any], object]) -> None:
        """Calls `show(read())` now, and whenever a check finds it different, until the owner is gone."""
        watch, watches = _Watch(read, show, (read(),)), self._all
        show(*watch.shown)
        watches[watch] = None
        owner.destroyed.connect(lambda: watches.pop(watch, None))

    def check(self) -> None:
        for watch in list(self._all):
            if watch in self._all and (value := (watch.read(),)) != watch.shown:
                watch.shown = value
                watch.show(*value)
