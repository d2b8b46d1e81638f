"""The main window: layout only."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter, QWidget
from shiboken6 import delete

from logitlab.experiment.document import Experiment
from logitlab.training.playhead import Playhead
from logitlab.ui.scheduler import Background
from logitlab.ui.canvas.canvas import Canvas
from logitlab.ui.controls.canvas_card import CanvasCard
from logitlab.ui.commands import Command, Commands
from logitlab.ui.inputs import show_while
from logitlab.ui.controls.present_bar import PresentBar
from logitlab.ui.controls.sidebar import Sidebar
from logitlab.ui.controls.timeline import Timeline
from logitlab.ui.controls.toolbar import Toolbar
from logitlab.ui.features import FEATURES
from logitlab.ui.panels.host import PanelHost
from logitlab.ui.panels.panel import PanelEntry
from logitlab.ui.session import Session
from logitlab.ui.widgets import column, holding, row

_GAP = 8


class Window(QMainWindow):
    def __init__(self, experiment: Experiment, playhead: Playhead = Playhead()) -> None:  # noqa: B008 (it is frozen)
        super().__init__()
        self.setWindowTitle("LogitLab")
        self.session = Session(experiment, playhead, self)
        self.commands = Commands(self, self.session)
        self.presenting = False
        # Features fill these in.
        self.panels: dict[str, PanelEntry] = {}
        self.doors: list[QAction | QMenu] = []
        self.banners: list[Callable[[], QWidget]] = []  # each builds a card for above the canvas
        self.close_guards: list[Callable[[], bool]] = []  # each may veto closing
        for install in FEATURES:
            install(self)
        self.lay_out()
        self.setMinimumSize(900, 500)  # a 1920×1080 screen at 200% has 960×540
        self.resize(1280, 720)

    @property
    def canvas(self) -> Canvas:
        """The active model's."""
        return self.canvas_card.area.canvases[self.session.experiment.active]

    def add_panel(self, entry: PanelEntry, menu: str | QMenu, keys: tuple[str, ...] = ()) -> None:
        """With a command, `panel-<name>`, that opens it and closes it again."""
        self.panels[entry.name] = entry

        def is_open() -> bool:
            return self.session.desk.panel == entry.name

        def toggle() -> None:
            self.session.choose(panel=None if is_open() else entry.name)

        command = Command(f"panel-{entry.name}", entry.title, toggle, keys, entry.about, checked=is_open)
        self.commands.add(menu, [command])

    def lay_out(self) -> None:
        """Everything is drawn from the session, so this can be done again, as for another theme."""
        session, commands = self.session, self.commands
        self.canvas_card = CanvasCard(session, commands, self.presenting)
        self.panel_host = PanelHost(session, commands, self.panels)
        self.timeline = Timeline(session, commands)
        self.sidebar = PresentBar(session) if self.presenting else Sidebar(session)
        stage = QSplitter(childrenCollapsible=False, handleWidth=_GAP)
        stage.addWidget(self.canvas_card)
        stage.addWidget(self.panel_host)
        stage.setSizes([5300, 4700])
        banners = [build() for build in self.banners]
        left = column(*([] if self.presenting else banners), stage, self.timeline, spacing=_GAP)
        left.setStretchFactor(stage, 1)
        top = banners if self.presenting else [Toolbar(session, commands, self.doors)]
        margins = (10, 10 if self.presenting else 3, 10, 10)
        body = column(*top, row(left, self.sidebar, spacing=_GAP), spacing=_GAP, margins=margins)
        body.setStretch(len(top), 1)
        self.setCentralWidget(holding(body))
        self.menuBar().setVisible(not self.presenting)
        self.panel_host.follow_session()
        show_while(session, self.timeline, self._timeline_matters)
        if isinstance(self.sidebar, PresentBar):
            show_while(session, self.sidebar, self.sidebar.matters)
        self.canvas.setFocus()
        self.canvas.first_painted.connect(self.timeline.add_plot, Qt.ConnectionType.QueuedConnection)

    def clear(self) -> None:
        """Before it is laid out again."""
        self.panel_host.close_panel()
        if contents := self.takeCentralWidget():
            delete(contents)

    def _timeline_matters(self) -> bool:
        """A lesson needs its room, unless the step names it or a descent is under way."""
        named, playhead = self.session.desk.controls, self.session.player.playhead
        return named is None or "timeline" in named or bool(playhead.step or playhead.playing)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(may_close() for may_close in self.close_guards):
            event.ignore()
            return
        self.session.close()
        for background in self.findChildren(Background):
            background.close()
