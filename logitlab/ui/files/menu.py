"""The File menu, and the ways to the user's own data in the Data menu."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.files import recent
from logitlab.ui.controls.column_chooser import PANEL
from logitlab.ui.files.document import Document
from logitlab.ui.files.opening import Opener
from logitlab.ui.files.windows import new_window
from logitlab.ui.panels.panel import PanelEntry

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_Standard = QKeySequence.StandardKey
_DATA_VIEW = PanelEntry(
    PANEL,
    "Data view",
    "Data and code",
    "The rows of the data, with the choice of label, features and classes.",
    "logitlab.ui.panels.table:TablePanel",
)


def install(window: "Window") -> None:
    session, commands = window.session, window.commands
    document = Document(window, session)
    opener = Opener(window, session, document)
    window.close_guards.append(document.may_close)

    def is_own() -> bool:
        return not document.is_borrowed

    commands.add(
        "File",
        [
            Command("new", "New", opener.new, (_Standard.New,), "Start on an empty canvas.", enabled=is_own),
            Command(
                "new-window",
                "New window",
                partial(new_window, window),
                ("Ctrl+Shift+N",),
                "Open another window.",
            ),
            Command("open", "Open…", opener.ask, (_Standard.Open,), "Open a table or a saved experiment."),
        ],
    )
    recent_menu = commands.submenu("File", "Open recent")
    recent_menu.setObjectName("recent")
    recent_menu.setToolTipsVisible(False)
    recent_menu.aboutToShow.connect(lambda: recent.fill(recent_menu, opener.open_recent))
    commands.add(
        "File",
        [
            Command(
                "paste", "Paste table", opener.paste, (_Standard.Paste,), "Use the rows that you copied."
            ),
            SEPARATOR,
            Command("save", "Save", document.save, (_Standard.Save,), "Save the experiment.", enabled=is_own),
            Command(
                "save-as",
                "Save as…",
                document.save_as,
                ("Ctrl+Shift+S",),
                "Save the experiment under another name.",
                enabled=is_own,
            ),
        ],
    )
    commands.menus["Data"].addSeparator()
    window.add_panel(_DATA_VIEW, "Data", ("D",))
    commands.menus["Data"].addActions([commands.actions["open"], commands.actions["paste"]])
