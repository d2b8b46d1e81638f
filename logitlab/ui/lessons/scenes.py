"""Showing a lesson's scene in the window, taking one from it, and going back to the user's own work."""

from dataclasses import replace

from logitlab.experiment.store import Store
from logitlab.lessons.lesson import Scene, Show
from logitlab.ui.session import Session


class Bookmark:
    """What the window was showing before a lesson, its editor or a preview took it over."""

    def __init__(self, session: Session) -> None:
        self._session, self._store, self._desk = session, session.store, session.desk
        self._playhead = replace(session.player.playhead, playing=False)

    def restore(self) -> None:
        session, desk = self._session, self._desk
        session.use_store(self._store, self._playhead)
        session.choose(tool=desk.tool, label=desk.label, controls=desk.controls, quiet=desk.quiet)


def show_scene(session: Session, scene: Scene, store: Store) -> None:
    """`store` holds the scene's experiment."""
    session.use_store(store, scene.playhead(session.player.playhead.speed))
    session.choose(tool="point", label=0)


def current_scene(session: Session, controls: tuple[str, ...]) -> Scene:
    playhead = session.player.playhead
    show: Show = "play" if playhead.playing else "best" if playhead.step is None else playhead.step
    return Scene(session.store.experiment, show, controls)
