"""Keeps the open view's content up with the experiment and the pictures. It outlives the widgets."""

from dataclasses import replace
from functools import partial
from importlib import import_module
from time import perf_counter
from types import ModuleType
from typing import Any

from PySide6.QtCore import QObject

from logitlab.errors import InputError
from logitlab.messages import language
from logitlab.training.obstacles import Notice, stopped_notice
from logitlab.training.playhead import Playhead
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.session import Overlay, Session
from logitlab.ui.views.catalogue import VIEWS, ViewEntry
from logitlab.ui.views.content import Content, NotApplicable, Now

_BETWEEN_SCENES = 0.025  # seconds, which is every second frame
_SPARE_IN_A_FRAME = 0.004  # seconds, of a playback's 0.016


class LiveView(QObject):
    """For the UI thread."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._chooser = session, ColumnChooser.of(session)
        self.content: Content | None = None
        self.room = Now.room
        self._describer, self._analyser = Lane(self), Lane(self)
        self._analyser.refused.connect(self._on_refused)
        self._pieces: list[Any] = []
        self._refusal = ""
        self._rewound: Playhead | None = None  # where a view put it, unasked
        self._memory: dict[str, Any] = {}
        self._asked: tuple[object, float] = None, 0.0  # about which experiment, and when
        session.watch(self, lambda: (self.entry, session.store, language()), self._begin)
        session.watch(self, self._inputs, self._on_inputs)

    @property
    def entry(self) -> ViewEntry | None:
        return VIEWS.get(self._session.experiment.open_view.name or "")

    @property
    def is_analysing(self) -> bool:
        return self._analyser.busy

    def set_room(self, room: tuple[int, int]) -> None:
        self.room = room
        self._follow()

    def _inputs(self) -> object:
        if self.entry is None:
            return None
        session, pictures = self._session, self._session.pictures
        status = [model.descent and model.descent.status for model in session.models]
        return (
            session.store,
            language(),
            session.experiment,
            pictures,
            status,
            session.player.playhead.playing,
            id(self._chooser.unfinished),
            self._obstacle(),
        )

    def _obstacle(self) -> Notice | None:
        live = self._session.live
        return live.run.obstacle if live.run else stopped_notice() if live.stopped else None

    def _begin(self, _: object) -> None:
        self._describer.cancel()
        self._analyser.cancel()
        self._memory, self._pieces, self._refusal = {}, [], ""
        self._set_content(None)

    def _on_inputs(self, _: object) -> None:
        """Steps play faster than a picture that turns can be drawn, so some are not even described."""
        session, (experiment, when) = self._session, self._asked
        is_early = session.experiment is experiment and perf_counter() - when < _BETWEEN_SCENES
        if not (is_early and session.player.playhead.playing and self.content and self.content.turns):
            self._asked = session.experiment, perf_counter()
            self._follow()

    def _follow(self) -> None:
        if (entry := self.entry) is None:
            return
        session, module = self._session, import_module(f"{__package__}.{entry.module}")
        pictures = session.pictures
        now = Now(
            session.experiment,
            pictures,
            self.room,
            self._chooser.unfinished,
            obstacle=self._obstacle(),
            memory=self._memory,
        )
        if hasattr(module, "analysis"):
            self._analyse(module, now)
            now = replace(now, pieces=self._pieces, is_analysed=not self.is_analysing)
        picture = session.live.picture
        work = partial(_content, module, now, self._refusal)
        would_stutter = session.player.playhead.playing and self._describer.last_seconds > _SPARE_IN_A_FRAME
        # A repaint gains nothing by waiting for a picture that another worker has yet to draw, and it would
        # skip a glide's present picture by waiting for the next.
        is_later = self.content and (self.content.turns or self.content.is_moving)
        pace = Pace.SOON if would_stutter or is_later else Pace.BEFORE_PAINTING
        self._describer.request(work, self._on_content, pace, subject=picture and picture.run)

    def _analyse(self, module: ModuleType, now: Now) -> None:
        try:
            question, work, head_start = module.analysis(replace(now, pieces=self._pieces))
        except NotApplicable:  # the content will say why
            self._analyser.cancel()
            self._pieces, self._refusal = [], ""
            return
        if question != self._analyser.question:
            self._analyser.cancel()
            self._pieces, self._refusal = head_start, ""
            on_pieces = partial(self._on_pieces, head_start)
            self._analyser.stream(work, on_pieces, Pace.IN_A_PAUSE, question=question)

    def _on_pieces(self, head_start: list[Any], pieces: list[Any]) -> None:
        self._pieces = [*head_start, *pieces]
        self._follow()

    def _on_refused(self, reason: str) -> None:
        self._refusal = reason
        self._follow()

    def _on_content(self, content: Content) -> None:
        self._set_content(content)
        if content.on_arrival:
            content.on_arrival(self._session)
        if content.is_moving:
            self._follow()

    def _set_content(self, content: Content | None) -> None:
        showed_start, shows_start = (each and each.shows_start for each in (self.content, content))
        self.content, self._session.overlay = content, content.overlay if content else Overlay()
        player = self._session.player
        if shows_start and not showed_start and player.playhead.step is None:
            player.seek(0)
            self._rewound = player.playhead
        elif not shows_start and player.playhead is self._rewound:  # any move since has made another
            player.show_best()


def _content(module: ModuleType, now: Now, refusal: str) -> Content:
    try:
        if refusal:
            raise NotApplicable(refusal)
        content: Content = module.content(now)
    except NotApplicable as obstacle:
        return Content([], obstacle=obstacle.with_traceback(None))  # its frames would hold on to the run
    except InputError as error:
        return Content([], obstacle=NotApplicable(str(error)))
    return content
