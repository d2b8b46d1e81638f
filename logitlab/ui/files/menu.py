"""The File menu, and the Data menu's commands for the user's own tables."""

from functools import partial

from PySide6.QtGui import QKeySequence

from logitlab.messages import tr
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.controls.column_chooser import DATA_VIEW
from logitlab.ui.files import recent
from logitlab.ui.files.document import Document
from logitlab.ui.files.opener import Opener
from logitlab.ui.files.windows import new_window
from logitlab.ui.shell import Shell
from logitlab.ui.views.catalogue import view_command

_Standard = QKeySequence.StandardKey


def install(window: Shell) -> None:
    session, commands = window.session, window.commands
    document = Document(window, session)
    opener = Opener(window, document)
    window.close_guards.append(document.may_close)

    def is_own() -> bool:
        return not document.in_lesson

    commands.add(
        "file",
        [
            Command(
                "new",
                tr("New"),
                opener.new,
                (_Standard.New,),
                tr("Start on an empty canvas."),
                enabled=is_own,
            ),
            Command(
                "new-window",
                tr("New window"),
                partial(new_window, window),
                ("Ctrl+Shift+N",),
                tr("Open another window."),
            ),
            Command(
                "open", tr("Open…"), opener.ask, (_Standard.Open,), tr("Open a table or a saved experiment.")
            ),
        ],
    )
    recent_menu = commands.submenu("file", "recent", tr("Open recent"))
    recent_menu.setToolTipsVisible(False)
    recent_menu.aboutToShow.connect(lambda: recent.fill(recent_menu, opener.open_recent))
    commands.add(
        "file",
        [
            Command(
                "paste",
                tr("Paste table"),
                opener.paste,
                (_Standard.Paste,),
                tr("Use the rows that you copied."),
            ),
            SEPARATOR,
            Command(
                "save",
                tr("Save"),
                document.save,
                (_Standard.Save,),
                tr("Save the experiment."),
                enabled=is_own,
            ),
            Command(
                "save-as",
                tr("Save as…"),
                document.save_as,
                ("Ctrl+Shift+S",),
                tr("Save the experiment under another name."),
                enabled=is_own,
            ),
        ],
    )
    commands.add("data", [SEPARATOR, view_command(session, DATA_VIEW, "D")])
    commands.menus["data"].addActions([commands.actions["open"], commands.actions["paste"]])
