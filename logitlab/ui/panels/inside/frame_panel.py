"""A panel whose contents are worked out from the frame on the canvas, off the UI thread."""

from collections.abc import Callable
from typing import Generic, TypeVar

from logitlab.training.picture import Picture
from logitlab.training.run import Run
from logitlab.ui.background import Background
from logitlab.ui.panels.panel import Panel
from logitlab.ui.session import Session
from logitlab.ui.theme import themed

_Result = TypeVar("_Result")
_WAIT = 0.003  # seconds; work this quick is painted together with the canvas
_PATIENCE = 0.25  # work for an earlier edit may finish if it is this young, or a drag would freeze the view


class FramePanel(Panel, Generic[_Result]):
    """Work is not cancelled by the next frame: the view skips frames instead, so that it keeps moving."""

    without_weights: str | None = None  # why it does not apply to kNN

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._background = Background(self, "view")
        self._asked: tuple[object, ...] | None = None
        self._run: Run | None = None
        self._left = False

    def choices(self) -> object:
        """Whatever it depends on besides the frame. Call `invalidate` when a control changes it."""
        return None

    def prepare(self, picture: Picture) -> Callable[[], _Result]:
        """Brings the controls up to date, and returns the work for the worker."""
        raise NotImplementedError

    def present(self, result: _Result) -> None:
        raise NotImplementedError

    def inputs(self) -> object:
        return self.session.live.frame, self.choices()

    def why_not(self) -> str | None:
        picture = self.session.live.picture
        return self.without_weights if picture and picture.run.problem is None else super().why_not()

    @property
    def settled(self) -> bool:
        return super().settled and not self._background.busy

    def invalidate(self) -> None:
        if not self._left:
            super().invalidate()
            if self._asked and not self.why_not():
                self.refresh()

    def refresh(self) -> None:
        picture, background = self.session.live.picture, self._background
        if picture is None or self._asked == (self.inputs(),):
            return
        if background.busy and (picture.run is self._run or background.age < _PATIENCE):
            return
        with themed(self.own_theme):
            work = self.prepare(picture)
        self._asked, self._run = (self.inputs(),), picture.run
        background.run(work, self._on_done, _WAIT)

    def leave(self) -> None:
        self._left = True
        self._background.cancel()
        super().leave()

    def _on_done(self, result: _Result) -> None:
        with themed(self.own_theme):
            self.present(result)
        if self._asked != (self.inputs(),):
            Panel.invalidate(self)
