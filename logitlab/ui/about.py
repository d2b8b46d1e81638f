"""The commands that end the menus: Quit and About."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from logitlab import __version__
from logitlab.ui.commands import SEPARATOR, Command

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_ABOUT = (
    f"LogitLab {__version__}\n\nA tool for teaching logistic regression, under the MIT licence.\n"
    "It is built on Qt (LGPL), NumPy, SciPy, scikit-learn and pyqtgraph, and set in Inter (OFL)."
)


def install(window: "Window") -> None:
    def show_about() -> None:
        box = QMessageBox(QMessageBox.Icon.NoIcon, "About LogitLab", _ABOUT, parent=window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    window.commands.add("File", [SEPARATOR, Command("quit", "Quit", window.close, ("Ctrl+Q",))])
    window.commands.add("Help", [Command("about", "About LogitLab", show_about)])
