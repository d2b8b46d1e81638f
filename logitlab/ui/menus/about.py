"""The commands that end the menus: Quit, the manual, the glossary and About."""

import sys
from functools import partial

from PySide6.QtCore import Qt, QUrl, qVersion
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QMessageBox

from logitlab import __version__
from logitlab.line_breaks import unbroken
from logitlab.messages import tr, tr_later
from logitlab.resources import resource
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.shell import Shell
from logitlab.ui.theme import theme

_ABOUT = tr_later(
    "A tool for teaching logistic regression, under the MIT licence. It is built on Qt {version} (LGPL), "
    "NumPy, SciPy, scikit-learn and pyqtgraph, and set in Inter (OFL)."
)


def install(window: Shell) -> None:
    def show_about() -> None:
        box = QMessageBox(
            QMessageBox.Icon.NoIcon, tr("About LogitLab"), f"LogitLab {__version__}", parent=window
        )
        box.setInformativeText(unbroken(tr(_ABOUT, version=qVersion())))
        box.setIconPixmap(window.windowIcon().pixmap(theme().px(72)))
        box.addButton(tr("Close"), QMessageBox.ButtonRole.RejectRole)
        if getattr(sys, "frozen", False):  # only the bundle includes others' code
            licences = QUrl.fromLocalFile(resource().parent / "LICENCES.txt")
            show = box.addButton(tr("Licences"), QMessageBox.ButtonRole.HelpRole)
            show.clicked.connect(lambda: QDesktopServices.openUrl(licences))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    window.commands.add(
        "file", [SEPARATOR, Command("quit", tr_later("Quit"), QApplication.closeAllWindows, ("Ctrl+Q",))]
    )
    window.commands.add(
        "help",
        [
            Command("manual", tr_later("Manual"), partial(_show_help, window, "using")),
            Command("glossary", tr_later("Glossary"), partial(_show_help, window, "glossary")),
            SEPARATOR,
            Command("about", tr_later("About LogitLab"), show_about),
        ],
    )


def _show_help(window: Shell, page: str) -> None:
    from logitlab.ui.menus.help_window import HelpWindow

    shown = window.findChild(HelpWindow)
    shown = shown if shown and shown.isVisible() else HelpWindow(window)
    shown.show()
    shown.open_page(page)
    shown.activateWindow()
