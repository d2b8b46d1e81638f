"""How a view draws on the canvas, and takes the pointer there."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from logitlab.experiment.document import Experiment
from logitlab.training.picture import Picture
from logitlab.ui.canvas.plane import Plane
from logitlab.ui.theme import Theme


@dataclass(frozen=True)
class Stage:
    """What one canvas is showing."""

    experiment: Experiment
    slot: int  # which of the experiment's models
    picture: Picture | None  # in a drag it may be an edit behind; `picture.run.data` are its own rows
    plane: Plane
    theme: Theme


class Overlay:
    """Shown with `Session.show_overlay`. Showing it again repaints the canvas."""

    def paint_under(self, painter: QPainter, stage: Stage) -> None:
        """Above the shading, below the boundary and the points."""

    def paint_over(self, painter: QPainter, stage: Stage) -> None:
        """Above the points."""

    def press(self, pixel: QPointF, stage: Stage) -> bool:
        """True takes this left click, and its drag, from the tool."""
        return False

    def drag(self, pixel: QPointF, stage: Stage) -> None:
        pass

    def release(self) -> None:
        pass
