"""The files that were opened or saved last."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from logitlab.messages import tr
from logitlab.ui.folders import preferences
from logitlab.ui.theme import theme
from logitlab.ui.widgets import literal

_MOST = 10


def paths() -> list[Path]:
    stored = preferences().value("recent", [], list)
    return [Path(each) for each in stored if isinstance(each, str)] if isinstance(stored, list) else []


def remember(path: Path) -> None:
    _store(list(dict.fromkeys([path.absolute(), *paths()]))[:_MOST])


def forget(path: Path) -> None:
    _store([each for each in paths() if each != path])


def _store(files: list[Path]) -> None:
    if files:
        preferences().setValue("recent", list(map(str, files)))
    else:
        preferences().remove("recent")


def fill(menu: QMenu, open_file: Callable[[Path], object]) -> None:
    files = paths()
    names = [path.name for path in files]
    for path in files:
        text = path.name if names.count(path.name) == 1 else f"{path.name}  ({path.parent})"
        menu.addAction(fitted(menu, text), partial(open_file, path))
    if files:
        menu.addAction(tr("Clear the list of files"), partial(_store, []))
    else:
        menu.addAction(tr("No recent files")).setEnabled(False)


def fitted(menu: QMenu, name: str) -> str:
    return literal(menu.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, theme().px(420)))
