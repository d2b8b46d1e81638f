"""Asking for a file, or before something is lost. The window goes on playing behind the dialog."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from logitlab.messages import tr
from logitlab.ui.folders import preferences

Then = Callable[[Path], object]


class Answer(NamedTuple):
    text: str
    run: Callable[[], object]


def ask_to_open(parent: QWidget, title: str, filters: list[str], then: Then) -> QFileDialog:
    dialog = _dialog(parent, title, filters, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()
    return dialog


def ask_to_save(parent: QWidget, title: str, name: str, kind: str, then: Then) -> QFileDialog:
    """`name` is the suggestion, with the suffix that a typed name gets too. `kind` is such as "PNG image"."""
    suffix = Path(name).suffix

    def with_suffix(typed: Path) -> None:
        if typed.suffix.lower() == suffix.lower():
            then(typed)
        elif os.path.lexists(path := f"{typed}{suffix}"):  # Qt takes the end of "week 1.2" for a suffix
            ask_to_save(parent, title, path, kind, then)  # it has not asked about replacing this one
        else:
            then(Path(path))

    dialog = _dialog(parent, title, [f"{kind} (*{suffix})"], with_suffix)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()
    return dialog


def ask_about_unsaved(
    parent: QWidget, title: str, text: str, save: Callable[[], object], discard: Callable[[], object]
) -> None:
    ask(parent, title, text, Answer(tr("Save"), save), Answer(tr("Don’t save"), discard))


def ask(parent: QWidget, title: str, text: str, keep: Answer | None, lose: Answer) -> None:
    """Enter never gives the answer that loses something. It replaces a question that is still open."""
    for earlier in parent.findChildren(QMessageBox, "question"):
        earlier.close()
    buttons = QMessageBox.StandardButton
    question = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    question.setObjectName("question")
    question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    question.setWindowTitle(title)
    question.setText(text)
    answers = {buttons.Save: keep, buttons.Discard: lose, buttons.Cancel: Answer(tr("Cancel"), lambda: None)}
    actions = {}
    for kind, answer in answers.items():
        if answer:
            question.addButton(kind).setText(answer.text)
            actions[kind.value] = answer.run
    question.setDefaultButton(buttons.Save if keep else buttons.Cancel)
    question.defaultButton().setProperty("role", "primary")
    for each in question.buttons():
        each.setIcon(QIcon())
        each.style().polish(each)
    # `finished` comes once the question is off the screen, so that it blocks nothing that follows.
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
