"""Process-wide settings that keep the window smooth and safe beside its worker threads."""

import ctypes
import gc
import sys
import threading
from importlib import import_module

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtWidgets import QMenu, QWidget

from logitlab.held_files import patience
from logitlab.ui.timers import timer

# At Python's usual 5 ms, a worker in a tight numpy loop holds up each of the window's many small calls.
# Windows waits in whole milliseconds, so with less than one a waiting thread would spin.
_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0001
_PATIENCE_SECONDS = 0.1  # with a file that is held
_COLLECT_MS = 1_000
# glibc hands freed memory back to the system, so each frame's arrays would be paged in afresh. It keeps
# blocks up to the size of the largest that it has seen freed, if that is below 32 MiB.
_KEPT_BLOCK_BYTES = 31 * 2**20


def tune(owner: QObject) -> None:
    """A worker that collected garbage would destroy widgets on the wrong thread, so only a UI timer does."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    if sys.platform == "win32":
        ctypes.windll.winmm.timeBeginPeriod(1)  # or each such wait would last up to 16 ms
    patience.set(_PATIENCE_SECONDS)
    bytes(_KEPT_BLOCK_BYTES)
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


class WarmUp(QObject):
    """Imports what kNN and the other models need once the user opens or enters one of `ways_there`.

    Not sooner, since scikit-learn nearly doubles the memory, and placing points and training do without it.
    """

    def __init__(self, owner: QObject, ways_there: list[QWidget]) -> None:
        super().__init__(owner)
        self._begun = False
        for widget in ways_there:
            widget.installEventFilter(self)
        # Modules live for ever, and walking them would make each full collection a stall.
        timer(self, _COLLECT_MS, gc.freeze).start()

    def eventFilter(self, widget: QObject, event: QEvent) -> bool:
        is_opening = event.type() == QEvent.Type.Show and isinstance(widget, QMenu)
        if not self._begun and (is_opening or event.type() == QEvent.Type.Enter):
            self._begun = True
            self.deleteLater()
            thread = threading.Thread(target=_import_slow_modules, name="warm-up")
            thread.start()
            if application := QCoreApplication.instance():  # some imports fail once Python has begun to exit
                application.aboutToQuit.connect(lambda: thread.join())
        return False


def _import_slow_modules() -> None:
    import_module("sklearn.neighbors")
    gc.freeze()
