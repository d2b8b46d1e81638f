"""The main window, which puts the parts together. None of them imports it."""

from PySide6.QtWidgets import QSplitter

from logitlab.experiment.document import Experiment
from logitlab.training.playhead import Playhead
from logitlab.ui.canvas.canvas import Canvas
from logitlab.ui.controls.canvas_card import CanvasCard
from logitlab.ui.controls.present_bar import PresentBar
from logitlab.ui.controls.sidebar import Sidebar
from logitlab.ui.controls.timeline import Timeline
from logitlab.ui.controls.toolbar import Toolbar
from logitlab.ui.exporting import menu as exporting
from logitlab.ui.files import menu as files
from logitlab.ui.inputs import show_while
from logitlab.ui.lessons import menu as lessons
from logitlab.ui.menus import about, appearance, basic_commands, compare, key_list, look_inside
from logitlab.ui.shell import Shell
from logitlab.ui.views.card import ViewCard
from logitlab.ui.views.catalogue import is_wide
from logitlab.ui.views.live_view import LiveView
from logitlab.ui.widgets import column, holding, row

_GAP = 8
# Each adds its commands and toolbar buttons, in this order.
_FEATURES = (basic_commands, files, exporting, look_inside, compare, lessons, appearance, key_list, about)


class Window(Shell):
    def __init__(self, experiment: Experiment, playhead: Playhead = Playhead()) -> None:  # noqa: B008 (it is frozen)
        super().__init__(experiment, playhead)
        self.live_view = LiveView(self.session)
        for feature in _FEATURES:
            feature.install(self)
        self.lay_out()
        self.setMinimumSize(900, 500)  # a 1920×1080 screen at 200% has 960×540
        self.resize(1280, 720)

    @property
    def canvas(self) -> Canvas:
        """The active model's."""
        return self.canvas_card.grid.canvases[self.session.experiment.active]

    def lay_out(self) -> None:
        session, commands = self.session, self.commands
        self.canvas_card = CanvasCard(session, commands, self.presenting)
        self.view_card = ViewCard(session, commands, self.live_view)
        self.timeline = Timeline(session, commands)
        self.sidebar = PresentBar(session) if self.presenting else Sidebar(session)
        stage = QSplitter(childrenCollapsible=False, handleWidth=_GAP)
        stage.addWidget(self.canvas_card)
        stage.addWidget(self.view_card)
        session.watch(
            stage,
            lambda: is_wide(session.experiment.open_view),
            lambda wide: stage.setSizes([3800, 6200] if wide else [5300, 4700]),
        )
        banners = [build() for build in self.banners]
        left = column(*([] if self.presenting else banners), stage, self.timeline, spacing=_GAP)
        left.setStretchFactor(stage, 1)
        top = banners if self.presenting else [Toolbar(session, commands, self.toolbar_entries)]
        margins = (10, 10 if self.presenting else 3, 10, 10)
        body = column(*top, row(left, self.sidebar, spacing=_GAP), spacing=_GAP, margins=margins)
        body.setStretch(len(top), 1)
        self.setCentralWidget(holding(body))
        self.menuBar().setVisible(not self.presenting)
        show_while(session, self.view_card, lambda: self.live_view.entry is not None)
        show_while(session, self.timeline, self._timeline_matters)
        if isinstance(self.sidebar, PresentBar):
            show_while(session, self.sidebar, self.sidebar.matters)
        self.canvas.setFocus()

    def _timeline_matters(self) -> bool:
        """A lesson needs its room, unless the step names it or a descent is under way."""
        named, playhead = self.session.desk.controls, self.session.player.playhead
        return named is None or "timeline" in named or bool(playhead.step or playhead.playing)
