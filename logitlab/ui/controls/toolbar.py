"""The row above the canvas: data, tools, classes, undo, and buttons for the views, lessons and Present."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from logitlab.messages import tr
from logitlab.ui.canvas.tools import TOOLS
from logitlab.ui.commands import Commands
from logitlab.ui.controls.chips import Chips
from logitlab.ui.controls.data_options import open_data_options
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, button, describe, literal, row, title_of


class Toolbar(QWidget):
    def __init__(self, session: Session, commands: Commands, entries: list[QAction | QMenu]) -> None:
        super().__init__()
        self.data = button(tr("Data"), tr("Choose a data set."), icon_name="data")
        self.data.setObjectName("data")
        self.data.setProperty("opens", True)
        self.data.setMenu(commands.menus["data"])
        session.watch(self, lambda: session.experiment.source.shown_title, self._show_title)
        self.adjust = button(
            tr("Adjust"),
            tr("Change the data’s size, noise, features, classes and test split."),
            lambda: open_data_options(session, self.adjust),
            icon_name="adjust",
        )
        self.adjust.setObjectName("adjust")
        self.chips = Chips(session)
        at_right = dict(map(_entry_button, entries))
        self._words = {**at_right, self.adjust: tr("Adjust")}
        self._shrunk: set[QPushButton] = set()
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
            *at_right,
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
        """Before the class names are cut short, the buttons with words shrink to their icons, one by one."""
        widths = {each: each.fontMetrics().horizontalAdvance(text) + 4 for each, text in self._words.items()}
        needed = self._row.sizeHint().width() - sum(widths[each] for each in widths.keys() - self._shrunk)
        for each, width in widths.items():
            needed += width
            slack = 6 * (each in self._shrunk)  # keeps it from flickering at the threshold
            fits = needed + slack <= self.width()
            self._shrunk.discard(each) if fits else self._shrunk.add(each)
            each.setText(literal(self._words[each]) if fits else "")

    def _show_title(self, title: str) -> None:
        self.data.setText(
            literal(self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, theme().px(120)))
        )
        tip = tr("Choose another data set than “{title}”.", title=title)
        describe(self.data, tr("Data: {title}", title=title), tip)


def _entry_button(target: QAction | QMenu) -> tuple[QPushButton, str]:
    """With its text."""
    action = target.menuAction() if isinstance(target, QMenu) else target
    made = button(title_of(action), action.statusTip(), icon_name=action.data())
    if isinstance(target, QMenu):
        made.clicked.connect(lambda: target.popup(made.mapToGlobal(made.rect().bottomLeft())))
    else:
        made.clicked.connect(partial(QAction.trigger, action))
    made.setObjectName(f"toolbar-{target.objectName()}")
    return made, title_of(action)
