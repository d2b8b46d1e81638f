"""Keeps Chinese and Korean input methods and the window's keys out of each other's way."""

from unicodedata import normalize

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

# What a key gives in the usual Korean layout, or as Chinese punctuation, and what it is marked with.
_MARKED = str.maketrans(
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ。【】、",
    "QWERTYUIOPASDFGHJKLZXCVBNMQWERTOP.[]\\",
)
_ENDING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
_COMPOSING = "composing"


def is_typed_in(control: QObject | None) -> bool:
    return isinstance(control, QLineEdit | QPlainTextEdit | QTextEdit) and not control.isReadOnly()


def is_composing(field: QWidget) -> bool:
    """Whether it shows characters that are not yet part of its text."""
    return bool(field.property(_COMPOSING))


def finish_composing() -> None:
    """The last Korean syllable is not in a field's text until this, and buttons do not take the keyboard."""
    if (field := QApplication.focusWidget()) and is_composing(field):
        QApplication.inputMethod().commit()


class InputMethods(QObject):
    """Follows whatever has the keyboard."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        application.focusObjectChanged.connect(self._on_focus)

    def _on_focus(self, new: QObject | None) -> None:
        if isinstance(new, QWidget):
            new.installEventFilter(self)
            if not is_typed_in(new):  # or it would take the letters that are shortcuts
                new.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QInputMethodEvent):
            control.setProperty(_COMPOSING, bool(event.preeditString()))
        elif kind == QEvent.Type.FocusOut:
            control.setProperty(_COMPOSING, False)
            control.removeEventFilter(self)
        elif isinstance(event, QKeyEvent) and kind != QEvent.Type.KeyRelease and isinstance(control, QWidget):
            if is_composing(control) and event.key() in _ENDING:  # it is meant for the input method
                event.accept()
                return True
            if kind == QEvent.Type.KeyPress and not is_typed_in(control):
                return _press_as_marked(control, event)
        return False


def _press_as_marked(control: QWidget, event: QKeyEvent) -> bool:
    """Whether the key stood for another, such as ㅂ for Q or １ for 1."""
    typed = chr(event.key()) if 0x3000 <= event.key() <= 0xFFFF else event.text()
    marked = normalize("NFKC", typed.translate(_MARKED))
    if len(marked) != 1 or not marked.isascii() or typed < "\u3000":
        return False
    key, modifiers = ord(marked.upper()), event.modifiers()
    QApplication.sendEvent(
        control, QKeyEvent(event.type(), key, modifiers, marked.lower(), event.isAutoRepeat())
    )
    return True
