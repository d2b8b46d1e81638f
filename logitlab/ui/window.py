"""The main window, which puts the parts together. None of them imports it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSplitter

from logitlab.experiment.document import Experiment
from logitlab.training.playhead import Playhead
from logitlab.ui.canvas.canvas import Canvas
from logitlab.ui.commands import Commands
from logitlab.ui.controls.canvas_card import CanvasCard
from logitlab.ui.controls.sidebar import Sidebar
from logitlab.ui.controls.timeline import Timeline
from logitlab.ui.controls.toolbar import Toolbar
from logitlab.ui.exporting import menu as exporting
from logitlab.ui.files import menu as files
from logitlab.ui.handout import menu as handout
from logitlab.ui.inputs import show_while
from logitlab.ui.lessons import menu as lessons
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.menus import about, appearance, basic_commands, compare, key_list, look_inside
from logitlab.ui.session import Session
from logitlab.ui.shell import Shell
from logitlab.ui.views.card import ViewCard
from logitlab.ui.views.catalogue import is_wide
from logitlab.ui.views.content import Content
from logitlab.ui.views.live_view import LiveView
from logitlab.ui.widgets import column, holding, row

if TYPE_CHECKING:
    from logitlab.ui.presenting.stage import SlideCanvas

_GAP = 8
_LEAST, _FRAME = QSize(900, 500), QSize(16, 40)  # but no larger than a scaled screen, with its title bar
# Each adds its commands and toolbar buttons, in this order.
_FEATURES = (
    basic_commands,
    files,
    exporting,
    look_inside,
    compare,
    lessons,
    handout,
    appearance,
    key_list,
    about,
)


class _DeskView(ViewCard):
    """Its caption waits for a lesson's answer."""

    def __init__(
        self, session: Session, commands: Commands, live: LiveView, withholds: Callable[[], bool]
    ) -> None:
        self._withholds = withholds
        super().__init__(session, commands, live)
        session.watch(self, withholds, lambda _: self._show(live.content))

    def _show(self, content: Content | None) -> None:
        super()._show(replace(content, caption="") if content and self._withholds() else content)


class Window(Shell):
    canvas_card: "CanvasCard | SlideCanvas"
    view_card: ViewCard
    timeline: Timeline

    def __init__(self, experiment: Experiment, playhead: Playhead = Playhead()) -> None:  # noqa: B008 (it is frozen)
        super().__init__(experiment, playhead)
        self.live_view = LiveView(self.session)
        for feature in _FEATURES:
            feature.install(self)
        self.lay_out()
        self.resize(1280, 720)

    @property
    def canvas(self) -> Canvas:
        """The active model's."""
        return self.canvas_card.grid.canvases[self.session.experiment.active]

    def lay_out(self) -> None:
        self.menuBar().setVisible(not self.presenting)
        least = _LEAST / 2 if self.presenting else _LEAST
        self.setMinimumSize(least.boundedTo(self.screen().availableSize() - _FRAME))
        self._lay_out_slide() if self.presenting else self._lay_out_desk()

    def _lay_out_slide(self) -> None:
        from logitlab.ui.presenting.slide import Slide

        slide = Slide(self, self.live_view)
        self.canvas_card, self.view_card = slide.stage.canvas, slide.stage.view
        self.timeline = slide.stage.timeline
        self.setCentralWidget(slide)
        slide.take_keyboard()

    def _lay_out_desk(self) -> None:
        session, commands, tutor = self.session, self.commands, Tutor.of(self)
        self.canvas_card = CanvasCard(session, commands)
        self.view_card = _DeskView(session, commands, self.live_view, lambda: tutor.withholds_caption)
        self.timeline, self.sidebar = (
            Timeline(session, commands),
            Sidebar(session, lambda: tutor.withholds_numbers),
        )
        stage = QSplitter(childrenCollapsible=False, handleWidth=_GAP)
        stage.addWidget(self.canvas_card)
        stage.addWidget(self.view_card)
        session.watch(
            stage,
            lambda: is_wide(session.experiment.open_view),
            lambda wide: stage.setSizes([3800, 6200] if wide else [5300, 4700]),
        )
        left = column(*(build() for build in self.banners), stage, self.timeline, spacing=_GAP)
        left.setStretchFactor(stage, 1)
        toolbar = Toolbar(session, commands, self.toolbar_entries)
        body = column(toolbar, row(left, self.sidebar, spacing=_GAP), spacing=_GAP, margins=(10, 3, 10, 10))
        body.setStretch(1, 1)
        self.setCentralWidget(holding(body))
        show_while(session, self.view_card, lambda: self.live_view.entry is not None)
        show_while(session, self.timeline, partial(self._timeline_matters, tutor))
        self.canvas.setFocus()
        # Messages are shown on the canvas, so one brings it back.
        session.watch(
            stage, lambda: tutor.hides_canvas and not session.desk.message, partial(self._hide_canvas, stage)
        )

    def _hide_canvas(self, stage: QSplitter, is_hidden: bool) -> None:
        """Qt would pass its keyboard to some button, which Space would then press."""
        card, focus = self.canvas_card, self.focusWidget()
        if is_hidden and focus and card.isAncestorOf(focus):
            stage.setFocus()
        card.setHidden(is_hidden)
        card.grid.set_unseen(is_hidden)
        if focus is stage and not is_hidden:
            card.grid.setFocus()

    def _timeline_matters(self, tutor: Tutor) -> bool:
        """A lesson needs its room, unless the step names it or a descent is under way."""
        named, playhead = self.session.desk.controls, self.session.player.playhead
        still = tutor.step.scene_at(tutor.page.answered).playhead().step if tutor.lesson else None
        return (
            named is None or "timeline" in named or playhead.playing or playhead.step not in (None, 0, still)
        )
