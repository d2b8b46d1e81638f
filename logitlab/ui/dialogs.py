"""Asking for a file, or before something is lost. The window goes on playing behind the dialog."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from logitlab.csv_style import PLAIN, CsvStyle
from logitlab.line_breaks import unbroken
from logitlab.messages import tr
from logitlab.ui.folders import preferences
from logitlab.ui.region import local_csv_style

Then = Callable[[Path], object]


class Answer(NamedTuple):
    text: str
    run: Callable[[], object]


def ask_to_open(parent: QWidget, title: str, filters: list[str], then: Then) -> QFileDialog:
    dialog = _dialog(parent, title, filters, lambda path, _: then(path))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()
    return dialog


def ask_to_save(parent: QWidget, title: str, name: str, kind: str, then: Then) -> QFileDialog:
    """`name` is the suggestion, with the suffix that a typed name gets too. `kind` is such as "PNG image"."""
    return _ask_to_save(parent, title, name, {kind: then})


def ask_to_save_csv(
    parent: QWidget, title: str, name: str, then: Callable[[Path, CsvStyle], object]
) -> QFileDialog:
    """Where a spreadsheet would not split a plain one, the region's style comes first."""
    styles = {tr("CSV table"): PLAIN}
    if (local := local_csv_style()) != PLAIN:
        styles = {tr("CSV table for Excel in your region"): local, tr("CSV table for R and Python"): PLAIN}
    kinds: dict[str, Then] = {kind: partial(_in_style, then, style) for kind, style in styles.items()}
    return _ask_to_save(parent, title, name, kinds)


def _in_style(then: Callable[[Path, CsvStyle], object], style: CsvStyle, path: Path) -> None:
    then(path, style)


def _ask_to_save(parent: QWidget, title: str, name: str, kinds: dict[str, Then]) -> QFileDialog:
    suffix = Path(name).suffix
    filters = {f"{kind} (*{suffix})": kind for kind in kinds}

    def with_suffix(typed: Path, chosen: str) -> None:
        kind = filters.get(chosen) or next(iter(kinds))
        if typed.suffix.lower() == suffix.lower():
            kinds[kind](typed)
        elif os.path.lexists(path := f"{typed}{suffix}"):  # Qt takes the end of "week 1.2" for a suffix
            _ask_to_save(
                parent, title, path, {kind: kinds[kind]}
            )  # it has not asked about replacing this one
        else:
            kinds[kind](Path(path))

    dialog = _dialog(parent, title, list(filters), with_suffix)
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
    question.setText(unbroken(text))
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


def _dialog(
    parent: QWidget, title: str, filters: list[str], then: Callable[[Path, str], object]
) -> QFileDialog:
    """`then` gets the path and the chosen filter."""
    dialog = QFileDialog(parent, title, str(preferences().value("folder", str(Path.home()))))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)

    def on_accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences().setValue("folder", str(path.parent))
        then(path, dialog.selectedNameFilter())

    dialog.accepted.connect(on_accepted)
    return dialog
