"""The slide's pictures: the canvas, the view and the timeline, without what the step does not use."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QProgressBar, QPushButton, QSizePolicy, QWidget

from logitlab.explain.equation import class_phrase
from logitlab.messages import tr
from logitlab.ui.canvas.chart import legend_entries
from logitlab.ui.canvas.ghost import ghost_entries
from logitlab.ui.canvas.tools import TOOLS
from logitlab.ui.commands import Commands
from logitlab.ui.controls.canvas_grid import CanvasGrid
from logitlab.ui.controls.chips import Chips
from logitlab.ui.controls.notice_strip import NoticeStrip
from logitlab.ui.controls.slice_bar import SliceBar
from logitlab.ui.controls.table_lock import lock_button
from logitlab.ui.controls.timeline import Timeline
from logitlab.ui.inputs import show_while
from logitlab.ui.plot.legend import LEGEND_LINE, Entry, legend_places, paint_legend
from logitlab.ui.plot.marks import Marker
from logitlab.ui.presenting.plan import Plan
from logitlab.ui.presenting.view_parts import as_named
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, theme
from logitlab.ui.views.card import ViewCard
from logitlab.ui.views.catalogue import ViewEntry
from logitlab.ui.views.content import Content, Part, Words
from logitlab.ui.views.live_view import LiveView
from logitlab.ui.views.part_widgets import PartWidget
from logitlab.ui.widgets import STRETCH, column, holding, row

_Planned = Callable[[], Plan]
_TIMELINE_SHARE, _TIMELINE_HEIGHTS = 0.26, (84, 120)
_LONE_TYPE = BODY + 4  # of the sentences of a view that has the stage to itself
_PLAY_WIDTH, _STANDING_WIDTH = 42, 104


class WholeLegend(QWidget):
    """It takes as many lines as its entries need."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = ()
        self.setObjectName("legend")

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.setAccessibleName(tr("Legend: {entries}", entries=tr(", ").join(text for _, text in entries)))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        places = legend_places(self.entries, self.width(), theme())
        spare = self.width() - max((place.right() for place in places), default=0)
        with QPainter(self) as painter:
            paint_legend(painter, QRectF(self.rect()).translated(spare // 2, 0), self.entries, theme())

    def fit(self) -> None:
        places = legend_places(self.entries, self.width(), theme())
        self.setFixedHeight(round(places[-1].bottom()) if places else theme().px(LEGEND_LINE))


class SlideCanvas(QWidget):
    def __init__(self, session: Session, commands: Commands, plan: _Planned, stage: QWidget) -> None:
        super().__init__(stage)
        self._session, self._plan = session, plan
        self.grid, self.legend = CanvasGrid(session), WholeLegend()
        self.strip = NoticeStrip(session, stage)
        slice_bar, chips = SliceBar(session), Chips(session, can_add=False)
        lock = lock_button(session)
        tools = holding(row(*(commands.button(f"tool-{name}") for name in TOOLS), lock, spacing=4))
        layout = column(slice_bar, self.grid, row(STRETCH, tools, chips, STRETCH), self.legend, spacing=2)
        layout.setStretch(1, 1)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        show_while(
            session,
            slice_bar,
            lambda: len(session.experiment.data.predictors) > 2 and "slice" in plan().names,
        )
        show_while(session, lock, lambda: session.experiment.source.is_own_table)
        show_while(session, tools, self._has_tools)
        show_while(session, chips, self._has_chips)
        session.watch(self, self._entries, self.legend.show_entries)
        # The canvas must not move in a drag.
        session.unhurried_watches.add(self, lambda: self.legend.entries, lambda _: self.legend.fit())
        session.watch(self, lambda: len(session.models), self._hide_close_buttons)
        keeps_its_room = self.strip.dismiss.sizePolicy()
        keeps_its_room.setRetainSizeWhenHidden(True)
        self.strip.dismiss.setSizePolicy(keeps_its_room)
        self.strip.dismiss.hide()
        self.strip.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        """A notice gets its close button when the pointer comes."""
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self.strip.dismiss.setVisible(event.type() == QEvent.Type.Enter)
        return False

    def _has_tools(self) -> bool:
        """A task that only moves points needs none."""
        names = self._plan().names
        return "tools" in names or not (self._session.desk.is_pointing or "points" in names)

    def _has_chips(self) -> bool:
        return self._has_tools() or "classes" in self._plan().names

    def _entries(self) -> list[Entry]:
        session, data = self._session, self._session.experiment.data
        named = [] if self._has_chips() else [label for label, count in enumerate(data.counts) if count]
        return [
            *((Marker(label, 10), class_phrase(data, label)) for label in named),
            *legend_entries(session.experiment, session.pictures, session.overlay),
            *ghost_entries(session),
        ]

    def _hide_close_buttons(self, _: object) -> None:
        for each in self.grid.findChildren(QPushButton):
            each.hide()


class SlideView(ViewCard):
    def __init__(self, session: Session, commands: Commands, live: LiveView, plan: _Planned) -> None:
        self._plan = plan
        super().__init__(session, commands, live)
        self._header.hide()
        self._rows.setContentsMargins(0, 0, 0, 0)
        self.setMinimumWidth(1)
        session.watch(self, plan, lambda _: self._show(live.content))

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = theme().text_scale
        self._live.set_room((round(self.width() / scale), round(self.height() / scale)))

    def _show_header(self, entry: ViewEntry | None) -> None:
        self.caption.setFixedHeight(0)

    def _show(self, content: Content | None) -> None:
        self._size_sentences()
        super()._show(content and as_named(content, self._plan().names))

    def _row(self, parts: list[Part], old: dict[str, PartWidget]) -> QLayout:
        layout = super()._row(parts, old)
        self._size_sentences()
        return layout

    def _size_sentences(self) -> None:
        plan = self._plan()
        is_alone = not plan.canvas_share and "view-controls" not in plan.names
        for each in self._shown.values():
            if isinstance(each.part, Words) and not each.part.role:
                each.widget.setFont(theme().font(_LONE_TYPE if is_alone else BODY))


class SlideTimeline(Timeline):
    """Stepping, the speed and the best fit are left to their keys, and to the teacher's bar."""

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        for each in self.findChildren(QPushButton):
            each.setVisible(each is self.play)
        for part, width in ((self.play, _PLAY_WIDTH), (self.step, _STANDING_WIDTH)):
            if holder := part.parentWidget():
                holder.setFixedWidth(theme().px(width))

    def _show_play(self, state: tuple[str, str]) -> None:
        """Only its icon, so that the curve has the room."""
        super()._show_play(("", state[1]))


class Stage(QWidget):
    def __init__(self, session: Session, commands: Commands, live: LiveView, plan: _Planned) -> None:
        super().__init__()
        self._session, self._plan = session, plan
        self.canvas = SlideCanvas(session, commands, plan, self)
        self.view, self.timeline = SlideView(session, commands, live, plan), SlideTimeline(session, commands)
        for each in (self.canvas, self.view):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pictures = row(self.canvas, self.view, spacing=theme().px(14))
        layout = column(self._pictures, self.timeline, spacing=theme().px(4))
        layout.setStretch(0, 1)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self._progress = QProgressBar(self, textVisible=False)
        self._progress.setObjectName("progress")
        self._progress.setAccessibleName(tr("Progress"))
        show_while(session, self.timeline, lambda: "timeline" in plan().names)
        session.watch(self, lambda: plan().canvas_share, self._share_width)
        session.watch(self, lambda: session.activity, self._show_progress)

    def place_canvas(self, inset: QRect | None) -> None:
        """Puts the canvas in that place of the slide, or back beside the view."""
        was_apart = self.canvas.parentWidget() is not self
        if inset and not was_apart:
            self.canvas.setParent(self.parentWidget())
        elif was_apart and not inset:
            self._pictures.insertWidget(0, self.canvas)
        if inset:
            self.canvas.setGeometry(inset)
        if was_apart != bool(inset):
            self.canvas.lower()
            self._share_width(self._plan().canvas_share)

    def resizeEvent(self, event: QResizeEvent) -> None:
        least, most = map(theme().px, _TIMELINE_HEIGHTS)
        self.timeline.setFixedHeight(min(max(round(_TIMELINE_SHARE * self.height()), least), most))

    def _share_width(self, share: float) -> None:
        for picture, part in ((self.canvas, share), (self.view, 1 - share)):
            self._pictures.setStretchFactor(picture, round(100 * part))
            picture.setVisible(part > 0)
        self.canvas.grid.set_unseen(not share)

    def _show_progress(self, _: object) -> None:
        activity, bar = self._session.activity, self._progress
        share = activity[1] if activity else None
        bar.setRange(0, 0 if activity and share is None else 100)
        bar.setValue(round(100 * (share or 0)))
        bar.setGeometry(0, self.height() - 4, self.width(), 4)
        bar.setVisible(activity is not None)
        bar.raise_()
