"""Asking for a file, or about unsaved work. The window goes on playing behind the dialog."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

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


def ask_about_unsaved(
    parent: QWidget, title: str, text: str, save: Callable[[], object], discard: Callable[[], object]
) -> None:
    """It replaces an earlier question that is still open."""
    for earlier in parent.findChildren(QMessageBox, "unsaved"):
        earlier.close()
    answers = QMessageBox.StandardButton
    question = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    question.setObjectName("unsaved")
    question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    question.setWindowTitle(title)
    question.setText(text)
    question.setStandardButtons(answers.Save | answers.Discard | answers.Cancel)
    question.setDefaultButton(answers.Save)
    question.button(answers.Discard).setText("Don’t save")
    question.button(answers.Save).setProperty("role", "primary")
    for each in question.buttons():
        each.setIcon(QIcon())
        each.style().polish(each)
    # `finished` comes once the question is off the screen, so that it blocks nothing that follows.
    actions = {answers.Save.value: save, answers.Discard.value: discard}
    question.finished.connect(lambda answer: actions[answer]() if answer in actions else None)
    question.open()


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
