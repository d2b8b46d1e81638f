"""The keys in Present. Clickers send arrows, Space, Enter or B, so those commands move to other keys."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from logitlab.ui.input_methods import is_typed_in
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.popover import Popover
from logitlab.ui.shell import Shell

_NEXT, _BACK = ("PgDown", "right", "down"), ("PgUp", "left", "up")
_IN_PRESENT = {  # by command
    "slide-next": _NEXT,
    "slide-back": _BACK,
    "blank-screen": ("B", "."),
    "dock": ("F10", "menu"),
    "pointer": ("A",),
    "spotlight": ("O",),
    "pen": ("I",),
    "wipe": ("Shift+I",),
    "ghost": ("G",),
    "all-controls": ("K",),
    "view-alone": ("F",),
    "lesson-next": (),
    "lesson-previous": (),
    "play": ("T", "space"),
    "forward": ("Ctrl+Right",),
    "back": ("Ctrl+Left",),
    "best": ("Ctrl+B",),
}
_IN_A_LESSON = _IN_PRESENT | {"slide-next": (*_NEXT, "space", "return", "enter"), "play": ("T",)}
_ENTERS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_TABS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


class Clicker(QObject):
    def __init__(self, window: Shell, tutor: Tutor) -> None:
        super().__init__(window)
        self._window, self._actions = window, window.commands.actions
        self._usual = {name: self._actions[name].shortcuts() for name in _IN_PRESENT}
        self._is_tabbing = self._came_by_tab = False
        listed = QMenu(window)  # never shown: the list of keys reads it
        listed.setObjectName("present-keys")
        listed.addActions([self._actions[name] for name in _IN_PRESENT])
        window.session.watch(self, lambda: (window.presenting, tutor.lesson is not None), self._assign)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._on_focus)

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        """A table or a 3-D view that was clicked must not keep the clicker's keys. One reached by Tab may."""
        if not (isinstance(event, QKeyEvent) and self._window.presenting):
            return False
        self._is_tabbing = event.key() in _TABS and event.type() != QEvent.Type.KeyRelease
        if event.type() != QEvent.Type.ShortcutOverride:
            return False
        if is_typed_in(control) and event.key() in _ENTERS:
            event.accept()
        if self._came_by_tab or is_typed_in(control) or Popover.over(self._window):
            return False
        keys = [key for name in ("slide-next", "slide-back") for key in self._actions[name].shortcuts()]
        if QKeySequence(event.keyCombination()) in keys:
            event.ignore()
            return True
        return False

    def _on_focus(self, _: QWidget | None, new: QWidget | None) -> None:
        self._came_by_tab, self._is_tabbing = self._is_tabbing, False
        if new and self._window.presenting and new.window() is self._window:
            new.installEventFilter(self)  # the last one installed is asked first

    def _assign(self, mode: tuple[bool, bool]) -> None:
        is_presenting, in_lesson = mode
        for name, keys in (_IN_A_LESSON if in_lesson else _IN_PRESENT).items():
            self._actions[name].setShortcuts(
                list(map(QKeySequence, keys)) if is_presenting else self._usual[name]
            )
        for name in ("slide-next", "slide-back"):
            self._actions[name].setAutoRepeat(not in_lesson)
