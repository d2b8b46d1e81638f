"""The widget that shows one model over the points."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from logitlab.ui.canvas.axes import axis_titles, paint_axes, plane_within
from logitlab.ui.canvas.crowd import MOST_DIRECT, CrowdLayer
from logitlab.ui.plot.marks import paint_marker
from logitlab.ui.canvas.overlay import Stage
from logitlab.ui.canvas.painting import paint_plot, paint_points, paint_rings
from logitlab.ui.canvas.pointer_input import PointerInput
from logitlab.ui.canvas.pointer_tag import paint_pointer_tag
from logitlab.ui.canvas.tools import TOOLS
from logitlab.ui.session import Session
from logitlab.ui.theme import theme


class Canvas(QWidget):
    first_painted = Signal()  # with the model on it, if there is one

    def __init__(self, session: Session, slot: int = 0) -> None:
        super().__init__()
        self.session, self.slot, self.live = session, slot, session.models[slot]
        self.plane = plane_within(QRectF(self.rect()), session.experiment, theme())
        self._painted, self._pixel_ratio = False, 1.0
        self.setObjectName("canvas")
        self.setAccessibleName("Canvas: the points and the decision boundary")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(150, 90)
        self.input = PointerInput(self, session, self.stage)
        self._crowd = CrowdLayer(self)
        self._crowd.changed.connect(self._repaint_plot)
        session.pointer_moved.connect(self._repaint_plot)
        session.watch(
            self, lambda: (session.experiment.viewport.bounds, axis_titles(session.experiment)), self._lay_out
        )
        session.watch(self, self._contents, self._repaint_plot)

    @property
    def settled(self) -> bool:
        """Whether the points are drawn as they now are."""
        if len(self.session.experiment.data) <= MOST_DIRECT or not self.isVisible():
            return True
        return self._crowd.is_of(self.stage(), self.devicePixelRatioF())

    def stage(self) -> Stage:
        experiment, picture = self.session.experiment, self.live.picture
        if picture and (picture.viewport.axes, picture.run.data.features) != (
            experiment.viewport.axes,
            experiment.data.features,
        ):
            picture = None  # it is of another plane, and says nothing about this one
        return Stage(experiment, self.slot, picture, self.plane, theme())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        stage, overlays = self.stage(), self.session.desk.overlays
        if self._pixel_ratio != self.devicePixelRatioF():  # the window went to another screen
            QTimer.singleShot(0, self, self._lay_out)
        with QPainter(self) as painter:
            if not self.plane.rect.contains(QRectF(event.rect())):
                painter.fillRect(self.rect(), QColor(stage.theme.card))
                paint_axes(painter, QRectF(self.rect()), self.plane, stage.experiment, stage.theme)
            paint_plot(painter, stage, self.live.image, overlays, self._paint_points)
            if self.session.desk.marked:
                paint_rings(painter, stage, np.array(self.session.desk.marked), stage.theme.accent, 2)
            self._paint_pointer(painter, stage)
        if not self._painted and (stage.picture or not self.live.working):
            self._painted = True
            self.first_painted.emit()

    def _paint_points(self, painter: QPainter, stage: Stage) -> None:
        if len(stage.experiment.data) <= MOST_DIRECT:
            self._crowd.forget()
            paint_points(painter, stage)
        else:
            self._crowd.paint(painter, stage)

    def _paint_pointer(self, painter: QPainter, stage: Stage) -> None:
        position, data = self.session.pointer, stage.experiment.data
        row = self.input.row_in_hand
        if row is not None and row < len(data):
            at = self.plane.to_point(*stage.experiment.viewport.positions(data)[row])
            hollow = bool((stage.experiment.split.test == row).any())
            paint_marker(painter, at, int(data.labels[row]), 15 * stage.theme.mark_scale, stage.theme, hollow)
        if position is None:
            return
        at, radius = self.plane.to_point(*position), TOOLS[self.session.desk.tool].radius
        painter.setPen(QPen(QColor(stage.theme.muted), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if not self.input.shows_cursor:
            for arm in (QPointF(7, 0), QPointF(0, 7)):
                painter.drawLine(at - arm, at + arm)
        elif radius:
            painter.drawEllipse(at, radius, radius)
        if stage.picture and not (radius or self.input.pressed or self.input.on_handle):
            paint_pointer_tag(painter, stage, position)

    def _contents(self) -> tuple[object, ...]:
        experiment, desk = self.session.experiment, self.session.desk
        waiting = not self._painted and self.live.working
        # Any new desk counts, even an equal one: that is how an overlay asks to be painted again.
        return experiment.data, experiment.split, experiment.viewport, self.live.picture, desk, id(desk), waiting

    def _lay_out(self, *_: object) -> None:
        self.plane = plane_within(QRectF(self.rect()), self.session.experiment, theme())
        self._pixel_ratio = self.devicePixelRatioF()
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            size = (self.plane.rect.size() * self._pixel_ratio).toSize()
            self.live.set_size((size.width(), size.height()))
        self.update()

    def _repaint_plot(self, *_: object) -> None:
        self.update(self.plane.rect.toRect())
