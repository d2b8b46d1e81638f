"""Ending a drag whose release will never come."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from logitlab.ui.popover import Popover
from logitlab.ui.timers import timer

_LOOK_MS = 15
_NONE = Qt.MouseButton.NoButton


class HeldButton(QObject):
    """Sends its widget a release when a popup, a dialog or another window takes the mouse in mid-drag.

    Qt gives the real release to them, and tells the widget nothing.
    """

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget, self._button, self._at = widget, _NONE, QPointF()
        self._popup: QWidget | None = None  # the one that holds the widget
        self._was_active = False
        self._watch = timer(self, _LOOK_MS, self._look, repeats=True)
        widget.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() == QEvent.Type.MouseButtonRelease:
            if event.button() == self._button:
                self._button = _NONE
                self._watch.stop()
            return False
        is_move = event.type() == QEvent.Type.MouseMove
        if not event.buttons() & self._button if is_move else event.button() == self._button:
            self._release()  # it came up unseen
        self._at = event.position()
        if not is_move and self._button == _NONE:
            self._button, self._popup = event.button(), QApplication.activePopupWidget()
            self._was_active = self._widget.isActiveWindow()
            self._watch.start()
        return False

    def _look(self) -> None:
        widget, dialog = self._widget, QApplication.activeModalWidget()
        if (
            QApplication.activePopupWidget() is not self._popup
            or (dialog and dialog.parentWidget() is widget.window())
            or (self._was_active and not widget.isActiveWindow())
            or not widget.isVisible()
            or ((popover := Popover.over(widget.window())) and not popover.isAncestorOf(widget))
        ):
            self._release()

    def _release(self) -> None:
        if self._button != _NONE:
            kind, keys = QEvent.Type.MouseButtonRelease, Qt.KeyboardModifier.NoModifier
            event = QMouseEvent(kind, self._at, self._widget.mapToGlobal(self._at), self._button, _NONE, keys)
            QApplication.sendEvent(self._widget, event)
