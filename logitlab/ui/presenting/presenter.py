"""What the teacher has in hand in Present. It outlives the slide, which is rebuilt with the window."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QObject, QPointF

from logitlab.messages import tr_later
from logitlab.ui.commands import Command
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.presenting.clicker import Clicker
from logitlab.ui.presenting.plan import Plan, plan_for
from logitlab.ui.shell import Shell
from logitlab.ui.timers import timer

Aid = Literal["spotlight", "pen"] | None
_SPOT_MS = 2500  # for which the ring of a click stays


class Presenter(QObject):
    @classmethod
    def of(cls, window: Shell) -> "Presenter":
        return window.findChild(cls) or cls(window)

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        tutor = Tutor.of(window)
        self._window, self.session, self.tutor = window, window.session, tutor
        self.aid: Aid = None
        self.strokes: list[list[QPointF]] = []  # the pen's, in shares of the slide's width and height
        self.is_blank = self.shows_dock = False
        self._all_controls: bool | None = None
        self._view_alone: bool | None = None
        self._planned: tuple[object, Plan] | None = None
        session, watch = self.session, partial(window.session.watch, self)
        self._spot_time = timer(self, _SPOT_MS, lambda: session.choose(spot=None))
        window.commands.add(None, [*self._turning(), *self._aids()])
        window.escapes.append(self._put_down)
        Clicker(window, tutor)
        watch(lambda: (window.presenting, tutor.lesson and id(tutor.step)), self._begin_step)
        watch(lambda: (window.presenting, session.store), self._begin_page)
        watch(lambda: session.desk.spot, lambda spot: spot and self._spot_time.start())
        watch(lambda: session.desk.is_pointing, self._on_tool)

    @property
    def plan(self) -> Plan:
        """Many watches read it, so it is kept for as long as it holds."""
        experiment, playhead, tutor = self.session.store.experiment, self.session.player.playhead, self.tutor
        step, choices = tutor.step if tutor.lesson else None, (self._all_controls, self._view_alone)
        key = experiment.open_view.name, len(experiment.models), playhead, step, tutor.page, choices
        if self._planned is None or self._planned[0] != key:
            plan = plan_for(experiment, playhead, step, tutor.page.answered, *choices)
            self._planned = key, plan
        return self._planned[1]

    def show_dock(self, is_shown: bool) -> None:
        self.shows_dock = is_shown
        self.session.announce()

    def toggle_blank(self) -> None:
        self.is_blank, self.shows_dock = not self.is_blank, False
        self.session.announce()

    def _turning(self) -> list[Command]:
        tutor, player = self.tutor, self.session.player

        def turn(in_lesson: Callable[[], None], steps: int) -> None:
            """From a blank screen it only brings the slide back, so that the class misses nothing."""
            if self.is_blank:
                self.toggle_blank()
            elif tutor.lesson:
                in_lesson()
            elif player.can_play:
                player.step_by(steps)

        return [
            Command(
                "slide-next",
                tr_later("Next"),
                partial(turn, tutor.next, 1),
                tip=tr_later("Go on."),
                icon="forward",
            ),
            Command(
                "slide-back",
                tr_later("Back"),
                partial(turn, tutor.previous, -1),
                tip=tr_later("Go back."),
                icon="back",
            ),
        ]

    def _aids(self) -> list[Command]:
        session = self.session

        def aid(name: Aid, title: str, tip: str) -> Command:
            def is_in_hand() -> bool:
                return self.aid == name and session.desk.is_pointing

            key = name or "pointer"
            return Command(key, title, partial(self._take, name), (), tip, key, checked=is_in_hand)

        return [
            aid(None, tr_later("Pointer"), tr_later("Let a click point at the canvas, and change nothing.")),
            aid("spotlight", tr_later("Spotlight"), tr_later("Dim all but the place under the pointer.")),
            aid("pen", tr_later("Pen"), tr_later("Draw on the slide. The marks go with the page.")),
            Command(
                "wipe",
                tr_later("Clear the pen’s marks"),
                self._wipe,
                tip=tr_later("Clear the pen’s marks."),
                icon="wipe",
                enabled=lambda: bool(self.strokes),
            ),
            Command(
                "ghost",
                tr_later("Pin the boundary"),
                lambda: session.choose(ghost=None if session.desk.ghost else session.live.picture),
                tip=tr_later("Keep a ghost of this boundary, to compare with after a change."),
                icon="pin",
                enabled=lambda: bool(session.desk.ghost or session.live.picture),
                checked=lambda: session.desk.ghost is not None,
            ),
            Command(
                "blank-screen",
                tr_later("Blank screen"),
                self.toggle_blank,
                (),
                tr_later("Blank the screen."),
                "blank",
            ),
            Command(
                "all-controls",
                tr_later("Scores and settings"),
                self._toggle_controls,
                tip=tr_later("Show the scores, the model’s settings and the view’s controls."),
                icon="adjust",
                checked=self._has_all_controls,
            ),
            Command(
                "view-alone",
                tr_later("The view alone"),
                self._toggle_canvas,
                tip=tr_later("Give the canvas’s room to the view."),
                enabled=lambda: session.experiment.open_view.name is not None,
                checked=lambda: not self.plan.canvas_share,
            ),
            Command("dock", tr_later("The teacher’s bar"), lambda: self.show_dock(not self.shows_dock)),
        ]

    def _has_all_controls(self) -> bool:
        return {"numbers", "slice", "view-controls"} <= set(self.plan.names)

    def _toggle_controls(self) -> None:
        self._all_controls = not self._has_all_controls()
        self.session.announce()

    def _toggle_canvas(self) -> None:
        self._view_alone = bool(self.plan.canvas_share)
        self.session.announce()

    def _take(self, aid: Aid) -> None:
        """Taking it again puts it down, and gives back the tool that the step asks for."""
        self.aid = None if aid == self.aid else aid
        is_put_down = aid is not None and self.aid is None
        self.session.choose(is_pointing=not (is_put_down and self._step_needs_tool()))

    def _step_needs_tool(self) -> bool:
        return not {"tools", "points"}.isdisjoint(self.plan.names)

    def _on_tool(self, is_pointing: bool) -> None:
        if not is_pointing:
            self.aid = None

    def _wipe(self) -> None:
        self.strokes = []
        self.session.announce()

    def _put_down(self) -> bool:
        """Whether Esc had something to end."""
        had_something = bool(self.is_blank or self.aid or self.shows_dock)
        self.is_blank = self.shows_dock = False
        self._take(self.aid) if self.aid else self.session.announce()
        return had_something

    def _begin_step(self, _: object) -> None:
        """A ghost stays from a question to its answer."""
        self._all_controls = self._view_alone = None
        self.session.choose(ghost=None)

    def _begin_page(self, _: object) -> None:
        is_presenting, self.strokes, self.is_blank = self._window.presenting, [], False
        if not is_presenting:
            self.aid, self.shows_dock = None, False
        self.session.choose(is_pointing=is_presenting and not self._step_needs_tool(), spot=None)
