"""Turning a picture by a drag or the arrow keys, no faster than it can be drawn."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.plot import Plot
from logitlab.ui.scheduler import Pace
from logitlab.ui.timers import timer

_KEY_PIXELS = 10  # a key turns as far as a drag of so many
_KEYS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_FRAME_MS = 16


class Turning(QObject):
    """A drag's moves add up until the last one is on screen. Each costs an edit, which delays the picture."""

    turned = Signal(object)  # by pixels, right and down

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self._plot, self._told, self._pointer = plot, QPointF(), QPointF()
        self._resting = timer(self, _FRAME_MS, self._tell_if_free)
        plot.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        plot.setCursor(Qt.CursorShape.OpenHandCursor)
        plot.pace = Pace.SOON  # the image is the whole picture, so a repaint gains nothing by waiting
        plot.installEventFilter(self)
        plot.picked.connect(self._on_pick)
        plot.drawn.connect(self._tell)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.key() in _KEYS):
            return False
        event.accept()  # as a shortcut, the arrow would step through the descent
        if event.type() == QEvent.Type.KeyPress:
            self.turned.emit(tuple(_KEY_PIXELS * way for way in _KEYS[Qt.Key(event.key())]))
        return True

    def _on_pick(self, pick: Pick) -> None:
        if pick.button != Qt.MouseButton.LeftButton or pick.phase in ("hover", "leave"):
            return
        self._pointer = pick.pixel
        if pick.phase == "press":
            self._told = pick.pixel
        self._tell() if pick.phase == "release" else self._tell_if_free()

    def _tell_if_free(self) -> None:
        if not (self._resting.isActive() or self._plot.is_drawing):
            self._tell()

    def _tell(self) -> None:
        moved, self._told = self._pointer - self._told, self._pointer
        if not moved.isNull():
            self._resting.start()
            self.turned.emit((moved.x(), moved.y()))
