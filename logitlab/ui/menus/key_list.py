"""The list of keys that `?` shows, read from the commands themselves."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QMenu, QWidget

from logitlab.ui.commands import Command
from logitlab.ui.theme import SMALL, Theme, theme
from logitlab.ui.widgets import STRETCH, Scrolled, column, heading, holding, label, row

if TYPE_CHECKING:
    from logitlab.ui.window import Window

Section = tuple[str, list[tuple[str, str]]]

_COLUMNS = 4
_CANVAS: Section = (
    "Canvas",
    [
        ("1 … 9, 0", "Choose a class"),
        ("Right-click", "Remove a point"),
        ("Wheel", "Zoom"),
        ("Shift-drag", "Pan"),
        ("Shift+arrows", "Move the pointer"),
        ("Enter", "Use the tool there"),
        ("Delete", "Remove the point there"),
        ("Tab", "Next control"),
        ("Esc", "Leave Present"),
    ],
)


def _keys_in(menu: QMenu) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        if isinstance(submenu := QMenu.menuInAction(action), QMenu):
            yield from _keys_in(submenu)
        elif key := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            yield (
                key,
                action.iconText().split(" ")[0] if action.data() in ("undo", "redo") else action.iconText(),
            )


def sections(window: "Window") -> list[Section]:
    menus = [QMenu.menuInAction(action) for action in window.menuBar().actions()]
    listed = [_CANVAS]
    for menu in menus:
        known = {key for _, keys in listed for key in keys}  # a command can be in two menus
        if new := [key for key in _keys_in(menu) if key not in known]:
            listed.append((menu.menuAction().iconText(), new))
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
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.setObjectName("keys")
        self.setWindowTitle("Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.addAction(window.commands.actions["keys"])  # it has the keyboard now, and the same key closes it
        columns: list[list[Section]] = [[] for _ in range(_COLUMNS)]
        for section in sections(window):
            min(columns, key=lambda stack: sum(len(keys) + 2 for _, keys in stack)).append(section)
        stacks = [
            column(*(_block(each, theme()) for each in stack), STRETCH, spacing=16) for stack in columns
        ]
        self.setLayout(column(Scrolled(holding(row(*stacks, spacing=22))), margins=(20, 16)))
        self.resize(self.sizeHint().boundedTo(window.size()))


def install(window: "Window") -> None:
    def toggle() -> None:
        shown = window.findChild(KeyList)
        if shown and shown.isVisible():
            shown.close()
        else:
            KeyList(window).show()

    window.commands.add("Help", [Command("keys", "Keys", toggle, ("?", "F1"))])
