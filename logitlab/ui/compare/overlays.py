"""The overlays that belong to the experiment, and so are undone, saved and exported with it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from logitlab.experiment.document import Experiment
from logitlab.training.analyses.disagreement import disagreement, hatching
from logitlab.training.analyses.truth import has_true_boundary, true_boundary
from logitlab.training.picture import Picture
from logitlab.ui.canvas.overlay import Overlay, Stage
from logitlab.ui.canvas.painting import line_pen, paint_lines
from logitlab.ui.figures.ink import faded
from logitlab.ui.theme import Theme

Pictures = Sequence[Picture | None]  # one a slot

_CELL, _GAP = 2, 4  # pixels a cell, and cells from one stroke of the hatching to the next


def saved_overlays(experiment: Experiment, pictures: Pictures) -> list[Overlay]:
    """The same list serves every slot's canvas."""
    overlays: list[Overlay] = []
    if shows_disagreement(experiment):
        overlays.append(Disagreement(pictures))
    if shows_truth(experiment):
        overlays.append(TrueBoundary())
    return overlays


def shows_disagreement(experiment: Experiment) -> bool:
    return experiment.view.show_disagreement and len(experiment.models) > 1


def shows_truth(experiment: Experiment) -> bool:
    return experiment.view.show_truth and has_true_boundary(experiment.source)


def hatch_pen(theme: Theme) -> QPen:
    return line_pen(faded(theme.mistake, 0.65), theme.mark_scale)


def truth_pen(theme: Theme) -> QPen:
    """Round dots, which no fitted boundary has."""
    pen = QPen(QColor(theme.mistake), 3 * theme.mark_scale, c=Qt.PenCapStyle.RoundCap)
    pen.setDashPattern([0.01, 2])
    return pen


class Disagreement(Overlay):
    """Hatches where a model differs from the active one, and on the active one where any other does."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures

    def paint_under(self, painter: QPainter, stage: Stage) -> None:
        picture, active = stage.picture, stage.experiment.active
        if picture is None:
            return
        others = [
            other
            for slot, other in enumerate(self._pictures)
            if other
            and slot != stage.slot
            and active in (slot, stage.slot)
            and (other.view.axes, other.run.data.features) == (picture.view.axes, picture.run.data.features)
        ]
        rect, cell = stage.plane.rect, _CELL * stage.theme.mark_scale
        size = max(round(rect.width() / cell), 1), max(round(rect.height() / cell), 1)
        strokes = hatching(disagreement(picture, others, size), _GAP)
        place = stage.plane.rect_of(picture.view.bounds)
        scale, shift = (place.width() / size[0], place.height() / size[1]), (place.left(), place.top())
        painter.setPen(hatch_pen(stage.theme))
        painter.drawLines([QLineF(*stroke) for stroke in (strokes * (scale * 2) + shift * 2).tolist()])


class TrueBoundary(Overlay):
    def paint_under(self, painter: QPainter, stage: Stage) -> None:
        axes = list(stage.experiment.view.axes)
        lines = [stage.plane.to_pixels(line[:, axes]) for line in true_boundary(stage.experiment.source)]
        paint_lines(painter, lines, truth_pen(stage.theme), QTransform())


class Following(Overlay):
    """For the window: the saved overlays as they are whenever a canvas is painted."""

    def __init__(self, pictures: Callable[[], Pictures]) -> None:
        self._pictures = pictures

    def paint_under(self, painter: QPainter, stage: Stage) -> None:
        for overlay in saved_overlays(stage.experiment, self._pictures()):
            overlay.paint_under(painter, stage)
