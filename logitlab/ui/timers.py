"""Timers, made in one line."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer


def timer(owner: QObject, milliseconds: int, then: Callable[[], object], *, repeats: bool = False) -> QTimer:
    """Not yet started."""
    made = QTimer(owner, singleShot=not repeats, interval=milliseconds, timerType=Qt.TimerType.PreciseTimer)
    made.timeout.connect(then)
    return made
