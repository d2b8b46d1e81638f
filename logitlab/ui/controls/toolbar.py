"""The row above the canvas: data, tools, classes, undo, and the doors to the other views."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from logitlab.ui.canvas.tools import TOOLS
from logitlab.ui.commands import Commands
from logitlab.ui.controls.chips import Chips
from logitlab.ui.controls.data_options import open_data_options
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, button, describe, literal, row


class Toolbar(QWidget):
    def __init__(self, session: Session, commands: Commands, doors: list[QAction | QMenu]) -> None:
        super().__init__()
        self.data = button("Data", "Choose a data set.", icon_name="data")
        self.data.setObjectName("data")
        self.data.setProperty("opens", True)
        self.data.setMenu(commands.menus["Data"])
        session.watch(self, lambda: session.experiment.source.title, self._show_title)
        self.adjust = button(
            "Adjust",
            "Change the data’s size, noise, features, classes and test split.",
            lambda: open_data_options(session, self.adjust),
            icon_name="adjust",
        )
        self.adjust.setObjectName("adjust")
        self.chips = Chips(session)
        self._doors = [_door(door) for door in doors]
        self._row = row(
            self.data,
            self.adjust,
            10,
            *(commands.button(f"tool-{name}") for name in TOOLS),
            10,
            self.chips,
            6,
            *(commands.button(name, role="quiet") for name in ("undo", "redo")),
            STRETCH,
            *self._doors,
            spacing=4,
        )
        self.setLayout(self._row)
        self._row.setSizeConstraint(self._row.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._share_room()
        return super().event(event)

    def _share_room(self) -> None:
        """Before the class names are cut short, the wordy buttons shrink to their icons, one by one."""
        wordy = [*self._doors, self.adjust]
        words = [each.fontMetrics().horizontalAdvance(each.accessibleName()) + 4 for each in wordy]
        needed = self._row.sizeHint().width() - sum(
            w for each, w in zip(wordy, words, strict=True) if each.text()
        )
        for each, width in zip(wordy, words, strict=True):
            needed += width
            slack = 0 if each.text() else 6  # keeps it from flickering at the threshold
            each.setText(each.accessibleName() if needed + slack <= self.width() else "")

    def _show_title(self, title: str) -> None:
        self.data.setText(
            literal(self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, theme().px(120)))
        )
        describe(self.data, f"Data: {title}", f"Choose another data set than “{title}”.")


def _door(target: QAction | QMenu) -> QPushButton:
    action = target.menuAction() if isinstance(target, QMenu) else target
    door = button(action.iconText(), action.statusTip(), icon_name=action.data())
    if isinstance(target, QMenu):
        door.clicked.connect(lambda: target.popup(door.mapToGlobal(door.rect().bottomLeft())))
    else:
        door.clicked.connect(partial(QAction.trigger, action))
    door.setObjectName(f"door:{action.iconText()}")
    return door
