"""Redraw only what changed."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, SignalInstance

_Value = TypeVar("_Value")


class Watch(QObject, Generic[_Value]):
    """Calls `show(read())` now, and again whenever the signal finds it different. It ends with its owner."""

    def __init__(
        self,
        owner: QObject,
        signal: SignalInstance,
        read: Callable[[], _Value],
        show: Callable[[_Value], object],
    ) -> None:
        super().__init__(owner)
        self._read, self._show = read, show
        self._shown = (read(),)  # in a tuple, the same object counts as equal without being compared
        show(*self._shown)
        signal.connect(self._check)

    def _check(self) -> None:
        if (value := (self._read(),)) != self._shown:
            self._shown = value
            self._show(*value)
