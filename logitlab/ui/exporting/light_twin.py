"""A light picture of a view that is open in another theme."""

from concurrent.futures import Future, wait
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QScrollBar, QWidget

from logitlab.cancel import checkpoint
from logitlab.training.playhead import Playhead
from logitlab.ui.exporting.panel_picture import panel_image
from logitlab.ui.panels.panel import Panel, PanelEntry
from logitlab.ui.session import Session
from logitlab.ui.theme import Theme, dress, themed
from logitlab.ui.timers import timer
from logitlab.ui.widgets import column

_POLL_MS = 20


class LightTwin(QWidget):
    """The view built again, off the screen and on a session of its own, so that the window is left alone.

    Widgets take their colours when they are built, so the open one cannot be painted in another theme.
    The twin takes its picture once it has settled, and then deletes itself.
    """

    def __init__(self, panel: Panel, entry: PanelEntry, style: Theme) -> None:
        super().__init__(panel.window(), Qt.WindowType.Tool)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.image: Future[QImage] = Future()
        self._title, self._style, original = entry.title, style, panel.session
        self._scrolled = [bar.value() for bar in panel.findChildren(QScrollBar) if bar.isVisible()]
        self._session = Session(original.experiment, Playhead(original.shown_step), self)
        self._session.desk = replace(original.desk, overlays=())
        for model, shown in zip(self._session.models, original.models, strict=True):
            if shown.picture:
                model.set_size(shown.picture.size)
        dress(self, style)
        # Under a style sheet, children take their palette from the application.
        selection = f"* {{ selection-background-color: {style.accent_soft}; selection-color: {style.text}; }}"
        self.setStyleSheet(selection + self.styleSheet())
        with themed(style):
            self._panel = entry.build(self._session)
            self._panel.resume(panel.state)
            self._panel.setFixedSize(panel.size())
            self.setLayout(column(self._panel))
            self.show()
        self._poll = timer(self, _POLL_MS, self._check, repeats=True)
        self._poll.start()

    def _check(self) -> None:
        if self.image.cancelled():
            self._end()
        elif self._session.settled and self._panel.settled and self.image.set_running_or_notify_cancel():
            with themed(self._style):
                bars = [bar for bar in self._panel.findChildren(QScrollBar) if bar.isVisible()]
                for bar, value in zip(bars, self._scrolled, strict=False):
                    bar.setValue(value)
                try:
                    self.image.set_result(panel_image(self._panel, self._title))
                except Exception as error:  # or the export would wait for ever
                    self.image.set_exception(error)
            self._end()

    def _end(self) -> None:
        self._poll.stop()
        self._panel.leave()
        self._session.close()
        self.deleteLater()


def awaited(image: Future[QImage]) -> QImage:
    """For a worker. Stopping it stops the twin."""
    try:
        while not wait([image], _POLL_MS / 1000).done:
            checkpoint()
        return image.result()
    finally:
        image.cancel()
