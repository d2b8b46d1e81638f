"""A boundary that was pinned, drawn again for whatever the canvas shows now."""

from PySide6.QtCore import QObject, Signal

from logitlab.explain.picture import Picture, boundary_of, curves_of
from logitlab.learn.boundary import Lines
from logitlab.messages import tr
from logitlab.ui.live_model import LiveModel
from logitlab.ui.plot.layers import Curves, Layer
from logitlab.ui.plot.legend import Entry
from logitlab.ui.plot.marks import Pen
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.session import Session

_PEN = Pen("text", 5, opacity=0.3)


def _fits(ghost: Picture | None, picture: Picture | None) -> bool:
    return bool(ghost and picture and ghost.run.data.predictors == picture.run.data.predictors)


def ghost_entries(session: Session) -> list[Entry]:
    return [(_PEN, tr("pinned"))] * _fits(session.desk.ghost, session.live.picture)


class Ghost(QObject):
    changed = Signal()

    def __init__(self, session: Session, live: LiveModel, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._live, self._lane = session, live, Lane(self)
        self.layers: list[Layer] = []
        session.watch(self, self._wanted, self._trace)

    def _wanted(self) -> object:
        ghost, picture = self._session.desk.ghost, self._live.picture
        return (ghost, picture.viewport, picture.size) if picture and _fits(ghost, picture) else None

    def _trace(self, wanted: object) -> None:
        ghost, picture = self._session.desk.ghost, self._live.picture
        if wanted is None or ghost is None or picture is None:
            self._lane.cancel()
            self._take([])
            return
        where = ghost.frame.model, picture.viewport, picture.size

        def trace() -> Lines:
            return list(curves_of(*where).values()) or boundary_of(*where)

        self._lane.request(trace, self._take, Pace.BEFORE_PAINTING)

    def _take(self, lines: Lines) -> None:
        self.layers = [Curves(lines, _PEN)] if lines else []
        self.changed.emit()
