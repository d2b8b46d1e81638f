"""Process-wide settings that keep the window smooth and safe beside its worker threads."""

import gc
import sys
import threading
from importlib import import_module

from PySide6.QtCore import QObject

from logitlab.ui.timers import timer

# At Python's usual 5 ms, a worker in a tight numpy loop holds up each of the window's many small calls.
_SWITCH_SECONDS = 0.0001
_COLLECT_MS = 1_000
_SLOW_IMPORTS = ("sklearn.datasets", "sklearn.neighbors")


def tune(owner: QObject) -> None:
    """A worker that collected garbage would destroy widgets on the wrong thread, so only a UI timer does."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.disable()
    timer(owner, _COLLECT_MS, _collect_due, repeats=True).start()


def _collect_due() -> None:
    due = [
        age
        for age, (count, limit) in enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True))
        if count > limit > 0
    ]
    if due:
        gc.collect(max(due))


def warm_up() -> None:
    """Import what iris and kNN need before anyone waits for it."""

    def import_all() -> None:
        for name in _SLOW_IMPORTS:
            import_module(name)
        gc.freeze()  # modules live for ever, and walking them would make each full collection a stall

    threading.Thread(target=import_all, name="warm-up").start()
