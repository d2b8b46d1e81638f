"""The Look inside menu."""

from logitlab.messages import tr
from logitlab.ui.shell import Shell
from logitlab.ui.views.catalogue import LOOK_INSIDE, group_commands


def install(window: Shell) -> None:
    tip = tr("Open a view of what the model is doing.")
    menu = window.commands.submenu(None, "inside", tr("&Look inside"), tip)
    window.commands.add(menu, group_commands(window.session, LOOK_INSIDE))
    window.toolbar_entries.append(menu)
