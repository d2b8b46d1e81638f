"""The Look inside menu, which holds the list of views for as long as it is open."""

from PySide6.QtCore import QPoint, QSize, QTimer
from PySide6.QtWidgets import QWidget, QWidgetAction

from logitlab.messages import tr_later
from logitlab.ui.commands import Command
from logitlab.ui.shell import Shell
from logitlab.ui.views.catalogue import VIEWS, view_command

_EDGE, _BARS = QSize(16, 16), QSize(0, 74)  # the menu's own, and those above it outside Present


def install(window: Shell) -> None:
    session, commands = window.session, window.commands
    tip = tr_later("Open a view of how the model predicts and learns, and of how good it is.")
    menu = commands.submenu(None, "inside", tr_later("&Look inside"), tip)
    menu.menuAction().setVisible(
        not window.menuBar().isNativeMenuBar()
    )  # a system's bar cannot work the list
    commands.add(
        None, [view_command(session, name) for name in VIEWS if f"view-{name}" not in commands.actions]
    )

    def fill() -> None:
        from logitlab.ui.menus.view_list import ViewList  # not on the way to the first frame

        screen = window.screen().availableSize()
        room = screen.boundedTo(window.size()) if window.presenting else screen - _BARS
        views = ViewList(session.experiment.open_view.name, room - _EDGE)
        views.chosen.connect(choose)
        empty()
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(views)
        menu.addAction(holder)
        QTimer.singleShot(0, views, views.setFocus)  # the menu bar takes the keyboard after it opens a menu

    def empty() -> None:
        for holder in menu.actions():
            holder.setVisible(False)
            holder.deleteLater()

    def choose(name: str) -> None:
        menu.close()
        if window.focusWidget() is window.menuBar() and (canvas := window.findChild(QWidget, "canvas")):
            canvas.setFocus()
        commands.actions[f"view-{name}"].trigger()

    menu.aboutToShow.connect(fill)
    menu.aboutToHide.connect(empty)
    window.toolbar_entries.append(menu)
    # In Present there is neither a menu bar nor a toolbar.
    show = Command(
        "views",
        tr_later("List the views"),
        lambda: menu.popup(window.mapToGlobal(QPoint(10, 60))),
        ("V",),
        tip,
    )
    commands.add("view", [show])
