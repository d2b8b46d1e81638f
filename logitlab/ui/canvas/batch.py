"""Marks the points that a step of mini-batch descent looks at."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from logitlab.arrays import Ints
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.training.picture import Picture
from logitlab.ui.canvas.overlay import Overlay, Stage
from logitlab.ui.canvas.painting import line_pen, paint_rings
from logitlab.ui.theme import SMALL
from logitlab.wording import counted

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_MOST_RINGS = 300  # more would hide the points, and slow the playback


def _uses_batches(picture: Picture | None) -> bool:
    if picture is None or picture.frame.step is None:
        return False
    return OPTIMIZERS[picture.run.settings.optimizer].uses_batches


def batch_on(stage: Stage) -> Ints | None:
    """The rows that the move from the step on this canvas is taken on."""
    picture = stage.picture
    if picture is None or len(picture.run.data) != len(stage.experiment.data):
        return None
    descent, step = picture.run.descent, picture.frame.step
    return None if descent is None or step is None else descent.batch_rows(step)


class BatchOverlay(Overlay):
    def paint_over(self, painter: QPainter, stage: Stage) -> None:
        if (rows := batch_on(stage)) is None:
            return
        theme, text = stage.theme, f"batch of {counted(len(rows), 'point')}"
        paint_rings(painter, stage, rows[:: -(-len(rows) // _MOST_RINGS)], theme.text, 1.8)
        text += ", some of them ringed" * (len(rows) > _MOST_RINGS)
        painter.setFont(theme.font(SMALL, even_digits=True))
        tag = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + theme.px(32), theme.px(22))
        tag.moveBottomLeft(stage.plane.rect.bottomLeft() + QPointF(6, -6))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.card))
        painter.drawRoundedRect(tag, 5, 5)
        painter.setPen(line_pen(theme.text, 1.8))
        painter.drawEllipse(QPointF(tag.left() + theme.px(12), tag.center().y()), theme.px(5), theme.px(5))
        painter.drawText(tag.adjusted(theme.px(24), 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)


def install(window: "Window") -> None:
    session, overlay = window.session, BatchOverlay()
    session.watch(
        window,
        lambda: any(_uses_batches(model.picture) for model in session.models),
        lambda shown: session.show_overlay(overlay, shown),
    )
