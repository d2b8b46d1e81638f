"""From a command in the window to a written file or the clipboard."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QClipboard, QGuiApplication

from logitlab.atomic import KnownFile
from logitlab.csv_style import CsvStyle
from logitlab.errors import InputError, input_error
from logitlab.experiment.comparison import slot_titles
from logitlab.experiment.unsaved import is_source_of
from logitlab.export.formats import TABLE_FORMATS, TEXT_FORMATS
from logitlab.export.gif import check_descent
from logitlab.export.script import script_text
from logitlab.export.size import Size
from logitlab.export.snapshot import Snapshot
from logitlab.export.table_report import report_of
from logitlab.export.table_text import html_text, tabbed_text
from logitlab.messages import tr, tr_later
from logitlab.ui.dialogs import ask_to_save, ask_to_save_csv
from logitlab.ui.exporting.canvas_page import CanvasPage
from logitlab.ui.exporting.page import edit_note
from logitlab.ui.exporting.size_dialog import SizeDialog
from logitlab.ui.exporting.view_page import ViewPage
from logitlab.ui.saving import Writer, is_in_use
from logitlab.ui.shell import Shell
from logitlab.ui.views.live_view import LiveView
from logitlab.wording import joined

_KINDS = {
    ".png": tr_later("PNG image"),
    ".svg": tr_later("SVG drawing"),
    ".pdf": tr_later("PDF document"),
    ".gif": tr_later("GIF animation"),
    ".py": tr_later("Python script"),
    ".docx": tr_later("Word document"),
    ".tex": tr_later("LaTeX table"),
}


class Exporter:
    """Each export is of the moment of its command, though the window plays on behind the dialogs."""

    def __init__(self, window: Shell) -> None:
        self._window, self._session = window, window.session
        self._sizes: dict[tuple[int, str], Size] = {}  # the last that was chosen

    def save_picture(self, suffix: str) -> None:
        snapshot, speed = self._snapshot(), self._session.player.playhead.speed

        def on_size(size: Size) -> None:
            self._sizes[len(snapshot.experiment.models), suffix] = size
            with self._refusals_said():
                self._save(suffix, partial(CanvasPage(snapshot, size, speed).to_bytes, suffix))

        with self._refusals_said():
            if suffix == ".gif" and all(model.current for model in self._session.models):
                check_descent(snapshot.known)
            SizeDialog(self._window, suffix, self._size(suffix), on_size)

    def save_text(self, suffix: str) -> None:
        self._save(suffix, partial(TEXT_FORMATS[suffix], self._snapshot()))

    def save_table(self, suffix: str) -> None:
        self._save(suffix, partial(TABLE_FORMATS[suffix], self._snapshot()), "-regression")

    def save_view(self, suffix: str) -> None:
        view = self._session.findChild(LiveView)
        assert view is not None and view.entry is not None
        with self._refusals_said():
            if view.content is None or view.is_analysing:
                raise input_error("The view is still being worked out.")
            if view.content.obstacle:
                raise InputError(view.content.obstacle.reason)
            experiment, title = self._session.experiment, tr(view.entry.title)
            if len(experiment.models) > 1 and not view.entry.is_of_all_models:
                title = f"{title}  ·  {slot_titles(experiment)[experiment.active]}"
            caption = joined([view.content.caption, edit_note(experiment.source)])
            page = ViewPage(replace(view.content, caption=caption), title, view.room)
            self._save(suffix, partial(page.to_bytes, suffix), f"-{experiment.open_view.name}")

    def copy_picture(self) -> None:
        with self._refusals_said():
            page = CanvasPage(self._snapshot(), self._size(".png"))
            self._copy(page.image, QClipboard.setImage, tr("The picture is on the clipboard."))

    def copy_script(self) -> None:
        done = tr("The script is on the clipboard, with its data.")
        self._copy(partial(script_text, self._snapshot()), QClipboard.setText, done)

    def copy_table(self) -> None:
        snapshot = self._snapshot()

        def make() -> tuple[str, str]:
            report = report_of(snapshot)
            return html_text(report), tabbed_text(report)

        def put(clipboard: QClipboard, texts: tuple[str, str]) -> None:
            content = QMimeData()
            content.setHtml(texts[0])
            content.setText(texts[1])
            clipboard.setMimeData(content)

        self._copy(make, put, tr("The table is on the clipboard."))

    def _copy(self, make: Callable[[], object], put: Callable[..., None], done: str) -> None:
        def finish(content: object) -> None:
            put(QGuiApplication.clipboard(), content)
            self._session.say(done, "hint")

        self._session.start_task(tr("Copying…"), make, finish)

    @contextmanager
    def _refusals_said(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._session.say(str(error))

    def _snapshot(self) -> Snapshot:
        session, stored = self._session, self._session.store.experiment
        shown = session.experiment if session.glider.has_plane_for(stored) else stored
        return Snapshot(shown, session.shown_step, tuple(model.run for model in session.models if model.run))

    def _size(self, suffix: str) -> Size:
        count = len(self._session.experiment.models)
        return self._sizes.get((count, suffix)) or Size.usual(count, suffix)

    def _save(self, suffix: str, make: Callable[..., bytes], ending: str = "") -> None:
        session = self._session

        def start(path: Path, *style: CsvStyle) -> None:
            if is_in_use(path) or is_source_of(session.experiment, path):
                text = tr(
                    "“{name}” is a file that you opened, so choose another name for the export.",
                    name=path.name,
                )
                session.say(text)
                return
            done = partial(session.say, tr("Exported “{name}”.", name=path.name), "hint")
            Writer.of(self._window).write(tr("Exporting…"), KnownFile(path), partial(make, *style), done)

        # An ending keeps the suggestion from being the user's own table, or a module such as `random.py`.
        ending = ending or {".csv": "-points", ".py": "-model", ".gif": "-descent"}.get(suffix, "")
        stem = re.sub(r"\W+", "-", Path(session.experiment.source.title).stem).strip("-").lower()
        ending = "-edited" * session.experiment.source.is_altered + ending
        name = f"{stem or 'logitlab'}{ending}{suffix}"
        if suffix == ".csv":
            ask_to_save_csv(self._window, tr("Export"), name, start)
        else:
            ask_to_save(self._window, tr("Export"), name, tr(_KINDS[suffix]), start)
