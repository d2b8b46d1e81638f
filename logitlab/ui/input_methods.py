"""Keeps Chinese and Korean input methods and the window's keys out of each other's way."""

import os
from unicodedata import normalize

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from logitlab.wording import script_of

# What a key gives in the usual Korean layout, or as Chinese punctuation, and what it is marked with.
_MARKED = str.maketrans(
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ。【】、",
    "QWERTYUIOPASDFGHJKLZXCVBNMQWERTOP.[]\\",
)
_ENDING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
_COMMANDING = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)
_COMPOSING, _DROPPED = "composing", "dropped"  # properties of a field, each a text


def route_fcitx_through_ibus() -> None:
    """Before Qt starts. It comes with no plugin for Fcitx, but Fcitx 5 also answers at IBus's portal."""
    wanted = os.environ.get("QT_IM_MODULES") or os.environ.get("QT_IM_MODULE", "")
    if "fcitx" in wanted:
        os.environ.update(QT_IM_MODULES=f"{wanted};ibus", IBUS_USE_PORTAL="1")


def is_typed_in(control: QObject | None) -> bool:
    return isinstance(control, QLineEdit | QPlainTextEdit | QTextEdit) and not control.isReadOnly()


def is_composing(field: QWidget) -> bool:
    """Whether it shows characters that are not yet part of its text."""
    return bool(field.property(_COMPOSING))


def finish_composing() -> None:
    """The last Korean syllable is not in a field's text until this, and buttons do not take the keyboard."""
    if (field := QApplication.focusWidget()) and is_composing(field):
        QApplication.inputMethod().commit()
        _put_back(field)


def _put_back(field: QObject) -> None:
    """Asked to finish a Korean syllable, Qt drops one that came from Fcitx."""
    if syllable := field.property(_DROPPED):
        event = QInputMethodEvent()
        event.setCommitString(syllable)
        QApplication.sendEvent(field, event)


def _has_syllable(field: QObject) -> bool:
    return script_of(field.property(_COMPOSING) or "") == "ko"


def _ends_a_syllable(event: QKeyEvent) -> bool:
    return event.key() != Qt.Key.Key_Shift and not event.modifiers() & _COMMANDING


class InputMethods(QObject):
    """Follows whatever has the keyboard."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._early: list[QKeyEvent] = []  # from Fcitx, a key overtakes the syllable that it ends
        application.focusObjectChanged.connect(self._on_focus)

    def _on_focus(self, new: QObject | None) -> None:
        if isinstance(new, QWidget):
            new.installEventFilter(self)  # for good, since the keyboard returns from a menu unannounced
            if not is_typed_in(new):  # or it would take the letters that are shortcuts
                new.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QInputMethodEvent):
            self._on_composed(control, event)
        elif kind == QEvent.Type.FocusOut:
            _put_back(control)
            control.setProperty(_COMPOSING, "")
            self._early.clear()
        elif isinstance(event, QKeyEvent) and kind != QEvent.Type.KeyRelease and isinstance(control, QWidget):
            is_early = _has_syllable(control) and _ends_a_syllable(event)
            if is_early and kind == QEvent.Type.KeyPress:
                self._early.append(event.clone())
            if is_early or (is_composing(control) and event.key() in _ENDING):  # those are the input method's
                event.accept()
                return True
            if kind == QEvent.Type.KeyPress and not is_typed_in(control):
                return _press_as_marked(control, event)
        return False

    def _on_composed(self, field: QObject, event: QInputMethodEvent) -> None:
        vanishes = _has_syllable(field) and not (event.preeditString() or event.commitString())
        field.setProperty(_DROPPED, field.property(_COMPOSING) if vanishes else "")
        field.setProperty(_COMPOSING, event.preeditString())
        if vanishes:  # unless the keyboard leaves at once, the user has deleted it
            QTimer.singleShot(0, field, lambda: field.setProperty(_DROPPED, ""))
        while self._early and not event.preeditString():
            QApplication.postEvent(field, self._early.pop(0))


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
