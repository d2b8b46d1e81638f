"""A lesson borrows the window, and gives the user's own work back."""

from dataclasses import replace
from typing import TYPE_CHECKING

from logitlab.experiment.store import Store
from logitlab.lessons.lesson import MAX_MARKED, OTHER_CONTROLS, Scene, Show
from logitlab.ui.controls.settings import CONTROLS

if TYPE_CHECKING:
    from logitlab.ui.window import Window


class Loan:
    """Remembers what the window is showing. One loan can lie within another, as a preview does."""

    def __init__(self, window: "Window") -> None:
        self._session = session = window.session
        self._store, self._desk = session.store, session.desk
        self._playhead = replace(session.player.playhead, playing=False)

    def give_back(self) -> None:
        session, desk = self._session, self._desk
        session.choose(panel=None, marked=())
        session.use_store(self._store, self._playhead)
        label = min(desk.label, len(session.experiment.data.classes) - 1)
        session.choose(
            tool=desk.tool,
            label=label,
            panel=desk.panel,
            controls=desk.controls,
            quiet=desk.quiet,
            marked=desk.marked,
        )


def show_scene(window: "Window", scene: Scene, store: Store) -> None:
    """The view is opened afresh, so that nothing done in it before carries over."""
    session = window.session
    session.choose(panel=None, marked=())
    session.use_store(store, scene.playhead(session.player.playhead.speed))
    panel = scene.panel if scene.panel in window.panels else None
    session.choose(panel=panel, marked=scene.marked, tool="point", label=0)


def known_controls(scene: Scene) -> tuple[str, ...]:
    return tuple(name for name in scene.controls if name in CONTROLS or name in OTHER_CONTROLS)


def present_scene(window: "Window", controls: tuple[str, ...]) -> Scene:
    session = window.session
    playhead, desk = session.player.playhead, session.desk
    show: Show = "play" if playhead.playing else "best" if playhead.step is None else playhead.step
    return Scene(session.experiment, show, desk.panel, controls, tuple(map(int, desk.marked[:MAX_MARKED])))
