"""From a command in the window to a written file or the clipboard."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
from logitlab.messages import tr, tr_later
from logitlab.ui.dialogs import ask_to_save
from logitlab.ui.exporting.pictures import canvas_page, picture_work, sharpest_page
from logitlab.ui.exporting.size_dialog import SizeDialog
from logitlab.ui.exporting.view_page import ViewPage
from logitlab.ui.session import Session
from logitlab.ui.views.live_view import LiveView

_KINDS = {
    ".png": tr_later("PNG image"),
    ".svg": tr_later("SVG drawing"),
    ".pdf": tr_later("PDF document"),
    ".gif": tr_later("GIF animation"),
    ".py": tr_later("Python script"),
    ".csv": tr_later("CSV table"),
}


def snapshot_of(session: Session) -> Snapshot:
    return Snapshot(
        session.experiment, session.shown_step, tuple(model.run for model in session.models if model.run)
    )


class Exporter:
    """Each export is of the moment of its command, though the window plays on behind the dialogs."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session
        self._sizes: dict[tuple[int, str], Size] = {}  # the last that was chosen

    def save_picture(self, suffix: str) -> None:
        snapshot, speed = snapshot_of(self._session), self._session.player.playhead.speed

        def on_size(size: Size) -> None:
            self._sizes[len(snapshot.experiment.models), suffix] = size
            with self._refusals_said():
                self._save(suffix, picture_work(snapshot, size, suffix, speed))

        with self._refusals_said():
            if suffix == ".gif" and all(model.current for model in self._session.models):
                check_descent(snapshot.known)
            SizeDialog(
                self._parent,
                tr("Export as {format}", format=suffix[1:].upper()),
                suffix,
                self._size(suffix),
                on_size,
            )

    def save_text(self, suffix: str) -> None:
        self._save(suffix, partial(TEXT_FORMATS[suffix], snapshot_of(self._session)))

    def save_view(self, suffix: str) -> None:
        view = self._session.findChild(LiveView)
        assert view is not None and view.entry is not None
        with self._refusals_said():
            if view.content is None or view.is_analysing:
                raise InputError(tr("The view is still being worked out."))
            laid_out = ViewPage(view.content, tr(view.entry.title), view.room)
            page = sharpest_page(laid_out.sides, laid_out.paint, suffix)
            self._save(suffix, partial(page.to_bytes, suffix), f"-{self._session.experiment.open_view.name}")

    def copy_picture(self) -> None:
        def put(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._session.say(tr("The picture is on the clipboard."), "hint")

        with self._refusals_said():
            self._session.start_task(
                tr("Copying…"), canvas_page(snapshot_of(self._session), self._size(".png")).image, put
            )

    def copy_script(self) -> None:
        def put(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._session.say(tr("The script is on the clipboard, with its data."), "hint")

        self._session.start_task(tr("Copying…"), partial(script_text, snapshot_of(self._session)), put)

    @contextmanager
    def _refusals_said(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._session.say(str(error))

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
            done = tr("Exported “{name}”.", name=path.name)
            session.start_task(tr("Exporting…"), partial(write, path), lambda _: session.say(done, "hint"))

        # An ending keeps the suggestion from being the user's own table, or a module such as `random.py`.
        ending = ending or {".csv": "-points", ".py": "-model", ".gif": "-descent"}.get(suffix, "")
        stem = re.sub(r"\W+", "-", Path(session.experiment.source.title).stem).strip("-").lower()
        ask_to_save(
            self._parent, tr("Export"), f"{stem or 'logitlab'}{ending}{suffix}", tr(_KINDS[suffix]), start
        )
