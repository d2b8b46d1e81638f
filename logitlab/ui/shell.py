"""The window as its parts see it: the session, the commands, and the places that they can fill."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget
from shiboken6 import delete

from logitlab.experiment.document import Experiment
from logitlab.training.playhead import Playhead
from logitlab.ui.commands import Commands
from logitlab.ui.scheduler import Lane
from logitlab.ui.session import Session


class Shell(QMainWindow):
    closed = Signal()  # for good, with every guard's consent

    def __init__(self, experiment: Experiment, playhead: Playhead = Playhead()) -> None:  # noqa: B008 (it is frozen)
        super().__init__()
        self.session = Session(experiment, playhead, self)
        self.commands = Commands(self, self.session)
        self.presenting = False
        self.toolbar_entries: list[QAction | QMenu] = []  # each gets a button at the toolbar's right
        self.banners: list[Callable[[], QWidget]] = []  # each builds a card for above the canvas
        self.close_guards: list[Callable[[], bool]] = []  # each may veto closing
        self.escapes: list[Callable[[], bool]] = []  # each may end something, for Esc to stay in Present
        self.files_in_use: list[Callable[[], Iterable[Path]]] = []  # which no export may replace

    @property
    def settled(self) -> bool:
        """Whether nothing more will happen without the user."""
        return not (
            self.session.player.playhead.playing
            or self.session.glider.is_gliding
            or any(lane.busy for lane in self.findChildren(Lane))
        )

    def lay_out(self) -> None:
        """Builds the widgets. They are all drawn from the session, so it can be done again after `clear`."""
        raise NotImplementedError

    def clear(self) -> None:
        self.session.end_gesture()  # a widget that goes in mid-drag gets no release
        if contents := self.takeCentralWidget():
            delete(contents)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(may_close() for may_close in self.close_guards):
            event.ignore()
            return
        self.session.close()
        for lane in self.findChildren(Lane):
            lane.close()
        self.closed.emit()
