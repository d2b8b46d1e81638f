"""Fingers on a canvas. One is the mouse; two zoom and pan, and leave the points alone."""

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QEventPoint, QInputDevice, QMouseEvent, QTouchEvent

from logitlab.experiment import edits
from logitlab.experiment.viewport import Bounds
from logitlab.ui.plot.area import Area, Pick
from logitlab.ui.plot.plot import Plot
from logitlab.ui.session import Session

_SLIP = 12  # pixels that a finger may move before it drags


class _Pinch:
    """What was between the fingers at first stays between them."""

    def __init__(self, session: Session, area: Area, fingers: QLineF) -> None:
        self._session, self._area, self._last = session, area, fingers
        self._anchor, self._bounds = area.to_data(fingers.center()), session.store.experiment.viewport.bounds

    def move(self, fingers: QLineF) -> None:
        session, last, self._last = self._session, self._last, fingers
        factor = max(fingers.length(), _SLIP) / max(last.length(), _SLIP)
        viewport = edits.zoom(factor, self._anchor).apply(session.store.experiment).viewport
        left, right, bottom, top = viewport.bounds
        scale = (right - left) / (self._bounds.right - self._bounds.left)
        (x0, y0), (x1, y1) = self._area.to_data(last.center()), self._area.to_data(fingers.center())
        dx, dy = (x0 - x1) * scale, (y0 - y1) * scale * (len(viewport.axes) > 1)
        session.apply(
            edits.change_viewport(bounds=Bounds(left + dx, right + dx, bottom + dy, top + dy)), self
        )


class Touch(QObject):
    """A finger presses only once it moves or lifts, since a second one may be on its way."""

    def __init__(self, canvas: Plot, session: Session) -> None:
        super().__init__(canvas)
        self._canvas, self._session = canvas, session
        self._start, self._data = QPointF(), session.store.experiment.data
        self._is_pressed = self._had_two = False
        self._pinch: _Pinch | None = None
        canvas.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        canvas.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if not isinstance(event, QTouchEvent | QMouseEvent):
            return False
        if event.deviceType() != QInputDevice.DeviceType.TouchScreen:
            return False  # a touchpad moves the mouse, and has gestures of its own
        if isinstance(event, QTouchEvent):  # some systems send a touch as a click as well
            self._on_touch(event)
        event.accept()
        return True

    def _on_touch(self, event: QTouchEvent) -> None:
        points, kind = event.points(), event.type()
        down = [each.position() for each in points if each.state() != QEventPoint.State.Released]
        if kind == QEvent.Type.TouchBegin:
            self._start, self._data = points[0].position(), self._session.store.experiment.data
            self._had_two = False
        if kind == QEvent.Type.TouchCancel or len(points) > 1:
            self._had_two = True
            self._take_back()
        if len(down) == 2 and kind != QEvent.Type.TouchCancel:
            self._pinch = self._pinch or _Pinch(self._session, self._canvas.area, QLineF(*down))
            self._pinch.move(QLineF(*down))
        elif self._pinch:
            self._pinch = None
            self._session.end_gesture()
        elif not self._had_two:
            self._as_mouse(points[0].position(), is_lifted=not down)

    def _as_mouse(self, pixel: QPointF, is_lifted: bool) -> None:
        area, picked = self._canvas.area, self._canvas.picked
        if self._is_pressed or (pixel - self._start).manhattanLength() > _SLIP:
            if not self._is_pressed:
                picked.emit(Pick("press", self._start, area))
            self._is_pressed = True
            picked.emit(Pick("drag", pixel, area))
        elif is_lifted:
            picked.emit(Pick("press", self._start, area))
        if is_lifted:
            self._lift(pixel)

    def _lift(self, pixel: QPointF) -> None:
        self._is_pressed = False
        self._canvas.picked.emit(Pick("release", pixel, self._canvas.area))
        self._canvas.picked.emit(Pick("leave", pixel, self._canvas.area))

    def _take_back(self) -> None:
        """What the first finger did before the second came."""
        if self._is_pressed:
            self._lift(self._start)
            if self._session.store.experiment.data != self._data:
                self._session.undo()
