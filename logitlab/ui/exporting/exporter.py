"""From a command in the window to a written file or the clipboard."""

import re
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from logitlab.atomic import write_atomically
from logitlab.cancel import checkpoint
from logitlab.errors import InputError
from logitlab.export.formats import TEXT_FORMATS
from logitlab.export.gif import check_descent
from logitlab.export.script import script_text
from logitlab.export.size import Size
from logitlab.export.snapshot import Snapshot
from logitlab.ui.dialogs import ask_to_save
from logitlab.ui.exporting.light_twin import LightTwin, awaited
from logitlab.ui.exporting.panel_picture import SCALE, panel_image
from logitlab.ui.exporting.pictures import figure_image, picture_bytes, png_bytes
from logitlab.ui.exporting.size_dialog import SizeDialog
from logitlab.ui.panels.panel import Panel, PanelEntry
from logitlab.ui.session import Session
from logitlab.ui.theme import LIGHT, theme

_KINDS = {
    ".png": "PNG image",
    ".svg": "SVG drawing",
    ".pdf": "PDF document",
    ".gif": "GIF animation",
    ".py": "Python script",
    ".csv": "CSV table",
}


def snapshot_of(session: Session) -> Snapshot:
    runs = tuple(model.run for model in session.models if model.run)
    return Snapshot(session.experiment, session.shown_step, runs)


class Exporter:
    """Each export is of the moment of its command, though the window plays on behind the dialogs."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session
        self._sizes: dict[tuple[int, str], Size] = {}  # the last that was chosen

    def save_picture(self, suffix: str) -> None:
        snapshot, speed = snapshot_of(self._session), self._session.player.playhead.speed
        if suffix == ".gif" and all(model.current for model in self._session.models):
            try:
                check_descent(snapshot.known)
            except InputError as error:
                self._session.say(str(error))
                return

        def on_size(size: Size) -> None:
            self._sizes[len(snapshot.experiment.models), suffix] = size
            self._save(suffix, partial(picture_bytes, snapshot, size, suffix, speed))

        SizeDialog(self._parent, f"Export as {suffix[1:].upper()}", suffix, self._size(suffix), on_size)

    def save_text(self, suffix: str) -> None:
        self._save(suffix, partial(TEXT_FORMATS[suffix], snapshot_of(self._session)))

    def save_panel(self, panel: Panel, entry: PanelEntry) -> None:
        light = replace(LIGHT, text_scale=theme().text_scale, mark_scale=theme().mark_scale)
        if light == theme():
            image: Future[QImage] = Future()
            image.set_result(panel_image(panel, entry.title))
        else:
            image = LightTwin(panel, entry, light).image
        self._save(".png", lambda: png_bytes(awaited(image), SCALE), f"-{entry.name}")

    def copy_picture(self) -> None:
        def put(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._session.say("The picture is on the clipboard.", "hint")

        work = partial(figure_image, snapshot_of(self._session), self._size(".png"))
        self._session.start_task("Copying", work, put)

    def copy_script(self) -> None:
        def put(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._session.say("The script is on the clipboard, with its data.", "hint")

        self._session.start_task("Copying", partial(script_text, snapshot_of(self._session)), put)

    def _size(self, suffix: str) -> Size:
        count = len(self._session.experiment.models)
        return self._sizes.get((count, suffix)) or Size.usual(count, suffix)

    def _save(self, suffix: str, make: Callable[[], bytes], ending: str = "") -> None:
        session = self._session

        def write(path: Path) -> None:
            content = make()
            checkpoint()
            write_atomically(path, content)

        def start(path: Path) -> None:
            session.start_task(
                "Exporting", partial(write, path), lambda _: session.say(f"Exported “{path.name}”.", "hint")
            )

        # An ending keeps the suggestion from being the user's own table, or a module such as `random.py`.
        ending = ending or {".csv": "-points", ".py": "-model", ".gif": "-descent"}.get(suffix, "")
        stem = re.sub(r"\W+", "-", Path(session.experiment.source.title).stem).strip("-").lower()
        ask_to_save(self._parent, "Export", f"{stem or 'logitlab'}{ending}{suffix}", _KINDS[suffix], start)
