"""The list of keys that `?` shows, read from the commands themselves."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QMenu, QWidget

from logitlab.messages import tr, tr_later
from logitlab.ui.commands import Command
from logitlab.ui.shell import Shell
from logitlab.ui.theme import SMALL, Theme, theme
from logitlab.ui.widgets import STRETCH, Scrolled, column, heading, holding, label, row, title_of

Section = tuple[str, list[tuple[str, str]]]

_COLUMNS, _WIDTH = 4, 1100  # and the pixels that they need, at the usual size of type
_NATIVE = QKeySequence.SequenceFormat.NativeText
_CANVAS_KEYS = (
    ("1 … 9, 0", tr_later("Choose a class")),
    (tr_later("Right-click"), tr_later("Remove a point")),
    (tr_later("Wheel"), tr_later("Zoom")),
    (tr_later("Two fingers"), tr_later("Zoom and pan")),
    (tr_later("Shift-drag"), tr_later("Pan")),
    (tr_later("Shift+arrows"), tr_later("Move the pointer")),
    (tr_later("Enter"), tr_later("Use the tool there")),
    (tr_later("Delete"), tr_later("Remove the point there")),
    (tr_later("Tab"), tr_later("Next control")),
)


def _actions_with_keys(menu: QMenu) -> Iterator[QAction]:
    for action in menu.actions():
        if isinstance(submenu := QMenu.menuInAction(action), QMenu):
            yield from _actions_with_keys(submenu)
        elif not action.shortcut().isEmpty():
            yield action


def _all_keys(action: QAction) -> str:
    """Three to a line. The keypad's Enter is the same key to a reader."""
    keys = [key.toString(_NATIVE) for key in action.shortcuts() if key != QKeySequence("return")]
    return "\n".join("  ".join(keys[first : first + 3]) for first in range(0, len(keys), 3))


def sections(window: Shell) -> list[Section]:
    moved = (
        {tr_later("Enter"): tr_later("Shift+Enter")} if window.presenting else {}
    )  # a clicker may send Enter
    listed = [(tr("Canvas"), [(tr(moved.get(key, key)), tr(meaning)) for key, meaning in _CANVAS_KEYS])]
    seen: set[QAction] = set()  # a command can be in two menus
    if window.presenting and (menu := window.findChild(QMenu, "present-keys")):
        actions = [*_actions_with_keys(menu), window.commands.actions["leave"]]
        seen.update(actions)
        listed.insert(0, (tr("Present"), [(_all_keys(each), title_of(each)) for each in actions]))
    for title in window.menuBar().actions():
        if new := [each for each in _actions_with_keys(QMenu.menuInAction(title)) if each not in seen]:
            seen.update(new)
            keys = [(each.shortcut().toString(_NATIVE), title_of(each)) for each in new]
            listed.append((title_of(title), keys))
    return listed


def _block(section: Section, style: Theme) -> QWidget:
    title, keys = section
    grid = QGridLayout()
    grid.setHorizontalSpacing(style.px(10))
    grid.setVerticalSpacing(style.px(3))
    for index, (key, meaning) in enumerate(keys):
        for place, text in enumerate((key, meaning)):
            cell = label(text)
            cell.setFont(style.font(SMALL, bold=not place))
            grid.addWidget(cell, index, place)
    grid.setColumnMinimumWidth(0, style.px(84))
    grid.setColumnStretch(1, 1)
    return holding(column(heading(title), grid))


class KeyList(QDialog):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self.setObjectName("keys")
        self.setWindowTitle(tr("Keys"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.addAction(window.commands.actions["keys"])  # it has the keyboard now, and the same key closes it
        columns: list[list[Section]] = [[] for _ in range(_COLUMNS)]
        for section in sections(window):
            min(columns, key=lambda stack: sum(len(keys) + 2 for _, keys in stack)).append(section)
        style = replace(theme(), text_scale=min(theme().text_scale, window.width() / _WIDTH))
        stacks = [column(*(_block(each, style) for each in stack), STRETCH, spacing=16) for stack in columns]
        self.setLayout(column(Scrolled(holding(row(*stacks, spacing=22))), margins=(20, 16)))
        self.resize(self.sizeHint().boundedTo(window.size()))


def install(window: Shell) -> None:
    def toggle() -> None:
        shown = window.findChild(KeyList)
        if shown and shown.isVisible():
            shown.close()
        else:
            KeyList(window).show()

    window.commands.add("help", [Command("keys", tr_later("Keys"), toggle, ("?", "F1"))])
