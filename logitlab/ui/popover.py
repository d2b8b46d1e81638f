"""A few controls under a button, which are gone at the first click elsewhere.

They lie within the window, since input methods do not reach a `Qt.Popup` (QTBUG-83490).
"""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QWidget
from shiboken6 import isValid

from logitlab.ui.theme import theme
from logitlab.ui.widgets import Scrolled, column, holding

_CLEAR = 4  # of the button and of the window's edges


class Popover(QWidget):
    """It covers the window unseen, so that the closing click does nothing else."""

    def __init__(self, anchor: QWidget, layout: QLayout, width: int = 290) -> None:
        window = anchor.window()
        if earlier := Popover.over(window):
            earlier.close()
        super().__init__(window)
        self._window, self._had_keyboard = window, window.focusWidget()
        self._corner = anchor.mapTo(window, QPoint(0, anchor.height() + _CLEAR))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        layout.setContentsMargins(13, 11, 13, 13)
        self._contents, self.frame = holding(layout), QFrame(self)
        self.frame.setProperty("role", "popover")
        self.frame.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.frame.setLayout(column(Scrolled(self._contents)))
        self.frame.setFixedWidth(theme().px(width))
        self.frame.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        anchor.destroyed.connect(self.close)
        for watched in (window, self._contents):
            watched.installEventFilter(self)
        self.show()
        self._place()
        self.frame.setFocus()

    @staticmethod
    def over(window: QWidget) -> "Popover | None":
        children = window.findChildren(Popover, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return next((each for each in children if each.isVisible()), None)

    def _place(self) -> None:
        self.setGeometry(self._window.rect())
        room, width = self.rect().adjusted(_CLEAR, _CLEAR, -_CLEAR, -_CLEAR), self.frame.width()
        wanted = max(self._contents.heightForWidth(width - 2), 0) or self._contents.sizeHint().height()
        height = min(wanted + 2, room.height())
        x = max(min(self._corner.x(), room.right() - width), room.left())
        self.frame.setGeometry(QRect(x, min(self._corner.y(), room.bottom() + 1 - height), width, height))
        if scrolled := self.frame.findChild(Scrolled):
            scrolled.setFixedHeight(height - 2)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == (QEvent.Type.Resize if watched is self._window else QEvent.Type.LayoutRequest):
            self._place()
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:  # the window's keys wait
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.close()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.accept()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes round within it."""
        step = QWidget.nextInFocusChain if forwards else QWidget.previousInFocusChain
        start = each = self._window.focusWidget() or self.frame
        while (each := step(each) or start) is not start:
            takes_tab = each.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not each.focusProxy()
            if takes_tab and self.isAncestorOf(each) and each.isVisible() and each.isEnabled():
                reasons = Qt.FocusReason
                each.setFocus(reasons.TabFocusReason if forwards else reasons.BacktabFocusReason)
                break
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        """Losing the keyboard is what makes a field apply its text."""
        focus, before = QApplication.focusWidget(), self._had_keyboard
        if focus and self.isAncestorOf(focus):
            before.setFocus() if before and isValid(before) and before.isVisible() else focus.clearFocus()
