"""How a view draws on the canvas, and takes the pointer there."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from logitlab.experiment.document import Experiment
from logitlab.explain.picture import Picture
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


def shows_target(picture: Picture | None, overlays: "Iterable[Overlay]") -> bool:
    """Whether the best fit is dashed beside the descent."""
    if picture is None or picture.frame.step is None or not picture.run.has_optimum:
        return False
    return picture.frame.step > 0 or not any(overlay.hides_answer for overlay in overlays)


class Overlay:
    """Shown with `Session.show_overlay`. Showing it again repaints the canvas."""

    hint = ""  # what a click does now, where that is not what the point tool says
    hides_answer = False  # whether the dashed best fit would spoil a task at step 0

    def paint_under(self, painter: QPainter, stage: Stage) -> None:
        """Above the shading, below the boundary and the points."""

    def paint_over(self, painter: QPainter, stage: Stage) -> None:
        """Above the points."""

    def has_handle_at(self, pixel: QPointF, stage: Stage) -> bool:
        return False

    def press(self, pixel: QPointF, stage: Stage) -> bool:
        """True takes this left click, and its drag, from the tool."""
        return False

    def drag(self, pixel: QPointF, stage: Stage) -> None:
        pass

    def release(self) -> None:
        pass
