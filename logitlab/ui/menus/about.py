"""The commands that end the menus: Quit and About."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QUrl, qVersion
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QMessageBox

from logitlab import __version__
from logitlab.resources import resource
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.theme import theme

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_ABOUT = (
    f"A tool for teaching logistic regression, under the MIT licence. It is built on Qt {qVersion()} (LGPL), "
    "NumPy, SciPy, scikit-learn and pyqtgraph, and set in Inter (OFL)."
)


def install(window: "Window") -> None:
    def show_about() -> None:
        box = QMessageBox(QMessageBox.Icon.NoIcon, "About LogitLab", f"LogitLab {__version__}", parent=window)
        box.setInformativeText(_ABOUT)
        box.setIconPixmap(window.windowIcon().pixmap(theme().px(72)))
        box.addButton("Close", QMessageBox.ButtonRole.RejectRole)
        if getattr(sys, "frozen", False):  # only the bundle includes others' code
            licences = QUrl.fromLocalFile(resource().parent / "LICENCES.txt")
            show = box.addButton("Licences", QMessageBox.ButtonRole.HelpRole)
            show.clicked.connect(lambda: QDesktopServices.openUrl(licences))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    window.commands.add(
        "File", [SEPARATOR, Command("quit", "Quit", QApplication.closeAllWindows, ("Ctrl+Q",))]
    )
    window.commands.add("Help", [Command("about", "About LogitLab", show_about)])
