"""Asking for a file. The window goes on playing behind the dialog."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from logitlab.ui.folders import preferences

Then = Callable[[Path], object]


def ask_to_open(parent: QWidget, title: str, filters: list[str], then: Then) -> QFileDialog:
    dialog = _dialog(parent, title, filters, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()
    return dialog


def ask_to_save(parent: QWidget, title: str, name: str, kind: str, then: Then) -> QFileDialog:
    """`name` is the suggestion, with the suffix that a typed name gets too. `kind` is such as "PNG image"."""
    suffix = Path(name).suffix
    dialog = _dialog(parent, title, [f"{kind} (*{suffix})"], then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()
    return dialog


def _dialog(parent: QWidget, title: str, filters: list[str], then: Then) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(preferences().value("folder", str(Path.home()))))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)

    def on_accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences().setValue("folder", str(path.parent))
        then(path)

    dialog.accepted.connect(on_accepted)
    return dialog
