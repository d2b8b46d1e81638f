"""An analysis that runs beside the window, and never in the way of the canvas."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from logitlab.ui.background import Background
from logitlab.ui.session import Session
from logitlab.ui.timers import timer

_Piece = TypeVar("_Piece")

_PAUSE_MS = 120  # without an edit, after which the work may go on
_TURN = 0.06  # seconds of work between two reports


class Stream(QObject, Generic[_Piece]):
    """Collects the pieces of the answer to the latest question.

    It works in short turns, and takes none while the user is editing or a canvas waits for its fit.
    """

    grew = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.pieces: list[_Piece] = []
        self._session = session
        self._question: object = None
        self._rest: Iterator[_Piece] | None = None
        self._background = Background(self, "analysis")
        self._background.refused.connect(self._on_refused)
        self._pause = timer(self, _PAUSE_MS, self._take_turn)
        session.watch(self, lambda: session.experiment, lambda _: self._give_way())

    @property
    def done(self) -> bool:
        return self._rest is None

    def ask(self, question: object, answer: Callable[[], Iterator[_Piece]]) -> None:
        """An equal question keeps its answer. `answer` gives a generator, which runs on the worker."""
        if question != self._question:
            self.forget()
            self._question, self._rest = question, answer()
            self._give_way()

    def forget(self) -> None:
        self._background.cancel()
        self._pause.stop()
        self._question, self._rest, self.pieces = None, None, []

    def _give_way(self) -> None:
        if not self.done:
            self._pause.start()

    def _take_turn(self) -> None:
        if self._rest is None or self._background.busy or self._pause.isActive():
            return
        if any(model.working and not model.current for model in self._session.models):
            self._pause.start()
        else:
            self._background.run(partial(_some_of, self._rest), self._on_turn)

    def _on_refused(self, reason: str) -> None:
        self._session.say(reason)
        self._on_turn(([], True))

    def _on_turn(self, result: tuple[list[_Piece], bool]) -> None:
        pieces, ended = result
        self.pieces = self.pieces + pieces
        if ended:
            self._rest = None
        self.grew.emit()
        self._take_turn()


def _some_of(rest: Iterator[_Piece]) -> tuple[list[_Piece], bool]:
    pieces, until = [], time.perf_counter() + _TURN
    for piece in rest:
        pieces.append(piece)
        if time.perf_counter() > until:
            return pieces, False
    return pieces, True
