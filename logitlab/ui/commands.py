"""Menus, keys and buttons, all made from tables of commands."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Qt, SignalInstance
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QMainWindow,
    QMenu,
    QPushButton,
    QWidget,
)

from logitlab.messages import tr, tr_later
from logitlab.ui.input_methods import finish_composing
from logitlab.ui.session import Session
from logitlab.ui.widgets import button, title_of

MENUS = {
    "file": tr_later("&File"),
    "edit": tr_later("&Edit"),
    "data": tr_later("&Data"),
    "train": tr_later("&Train"),
    "view": tr_later("&View"),
    "help": tr_later("&Help"),
}

# macOS moves these into the application's menu. Qt would otherwise pick them by their English words.
_ROLES = {"about": QAction.MenuRole.AboutRole, "quit": QAction.MenuRole.QuitRole}

Keys = str | QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    """Its words are marked with `tr_later`, since it outlives a change of language."""

    name: str
    text: str | Callable[[], str]  # a function gives the finished text
    run: Callable[[], object]
    keys: tuple[Keys, ...] = ()
    tip: str = ""
    icon: str | None = None
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    repeats: bool = False  # whether a key that is held runs it again and again
    label: str = ""  # on a button and in the list of keys, where its text will not do


SEPARATOR = None


def _word(action: QAction, command: Command) -> None:
    if isinstance(command.text, str):
        action.setText(tr(command.text))
    action.setIconText(tr(command.label))
    action.setStatusTip(tr(command.tip))
    action.setToolTip(tr(command.tip))


class Commands(QObject):
    """One window's actions, by name. Their state follows the session."""

    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__(window)
        self._window, self._watch = window, session.unhurried_watches.add
        self.actions: dict[str, QAction] = {}
        self.menus = {name: window.menuBar().addMenu(tr(title)) for name, title in MENUS.items()}
        self._titles = {self.menus[name]: (title, "") for name, title in MENUS.items()}
        self._commands: dict[str, Command] = {}
        session.translating.connect(self._translate)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._on_focus)

    def add(self, menu: str | QMenu | None, commands: Iterable[Command | None]) -> None:
        """Without a menu, a command has only its keys."""
        target = self.menus[menu] if isinstance(menu, str) else menu
        for command in commands:
            if command is None:
                assert target is not None
                target.addSeparator()
                continue
            action = self._action(command)
            self._window.addAction(action)  # so that its keys work while the menu bar is hidden
            if target:
                target.addAction(action)

    def submenu(self, menu: str | None, name: str, title: str, tip: str = "") -> QMenu:
        """Within a menu, or in the menu bar before Help. On the toolbar, it has the icon of its name."""
        submenu = QMenu(tr(title), self._window, toolTipsVisible=True)
        self._titles[submenu] = title, tip
        submenu.setObjectName(name)
        submenu.menuAction().setStatusTip(tr(tip))
        submenu.menuAction().setData(name)
        if menu:
            self.menus[menu].addMenu(submenu)
        else:
            self._window.menuBar().insertMenu(self.menus["help"].menuAction(), submenu)
        return submenu

    def button(self, name: str, *, role: str | None = None, show_text: bool = False) -> QPushButton:
        command, action = self._commands[name], self.actions[name]
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        tip = tr("{tip} ({key})", tip=tr(command.tip), key=key) if key else tr(command.tip)
        widget = button(
            title_of(action), tip, action.trigger, icon_name=command.icon, role=role, show_text=show_text
        )
        widget.setObjectName(name)
        self._follow(widget, command, widget.clicked)
        return widget

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        """A control that was reached by Tab keeps the keys that work it."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            takes_space = not isinstance(control, QAbstractItemView)  # a click selects in a table
            takes_arrows = not isinstance(control, QAbstractButton)
            is_arrow = Qt.Key.Key_Home <= event.key() <= Qt.Key.Key_Down
            if (takes_space and event.key() == Qt.Key.Key_Space) or (takes_arrows and is_arrow):
                event.accept()
        return False

    def _translate(self) -> None:
        for menu, (title, tip) in self._titles.items():
            menu.setTitle(tr(title))
            menu.menuAction().setStatusTip(tr(tip))
        for name, command in self._commands.items():
            _word(self.actions[name], command)

    def _on_focus(self, _: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QAbstractButton | QAbstractSlider | QComboBox | QAbstractItemView):
            new.installEventFilter(self)

    def _action(self, command: Command) -> QAction:
        action = self.actions[command.name] = QAction(self._window)
        self._commands[command.name] = command
        action.setObjectName(command.name)
        action.setMenuRole(_ROLES.get(command.name, QAction.MenuRole.NoRole))
        _word(action, command)
        if callable(command.text):
            self._watch(action, command.text, action.setText)
        sequences = [
            sequence
            for keys in command.keys
            for sequence in (
                [QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys)
            )
        ]
        # A key that is listed twice counts as ambiguous, and does nothing.
        action.setShortcuts(list({sequence.toString(): sequence for sequence in sequences}.values()))
        action.setAutoRepeat(command.repeats)
        action.setData(command.icon)
        action.triggered.connect(finish_composing)
        action.triggered.connect(lambda: command.run())
        self._follow(action, command, action.triggered)
        return action

    def _follow(self, control: QAction | QPushButton, command: Command, used: SignalInstance) -> None:
        if command.enabled:
            self._watch(control, command.enabled, control.setEnabled)
        if checked := command.checked:
            control.setCheckable(True)
            self._watch(control, checked, control.setChecked)
            used.connect(lambda: control.setChecked(checked()))  # Qt toggles it even if nothing changed
