"""A canvas for each of the experiment's models."""

from PySide6.QtWidgets import QGridLayout, QWidget

from logitlab.ui.canvas.canvas import Canvas
from logitlab.ui.live import LiveModel
from logitlab.ui.session import Session


class CanvasArea(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.canvases: list[Canvas] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        session.watch(self, lambda: tuple(session.models), self._rebuild)

    def _rebuild(self, models: tuple[LiveModel, ...]) -> None:
        while len(self.canvases) > len(models):
            self.canvases[-1].hide()
            self.canvases.pop().deleteLater()
        for slot in range(len(self.canvases), len(models)):
            self.canvases.append(Canvas(self._session, slot))
            self._grid.addWidget(self.canvases[-1], *divmod(slot, 2))
            self.canvases[-1].lower()
        self.setFocusProxy(self.canvases[0])
