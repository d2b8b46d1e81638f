"""Turns the mouse on a canvas into strokes, zooms and the pointer's position."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from logitlab.experiment import edits
from logitlab.experiment.edit import Edit
from logitlab.ui.canvas.overlay import Overlay, Stage
from logitlab.ui.canvas.tools import TOOLS, Pan, RemoveOne, Stroke, nearest_row
from logitlab.ui.session import Session
from logitlab.ui.timers import timer

_REPEAT_MS = 45
_KEY_STEP = 12  # pixels
_ARROWS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
_ZOOM_PER_NOTCH = 1.2
_ZOOM_PAUSE_MS = 400  # a longer pause in the scrolling starts a new undo entry
_MOST_HOVERED = 50_000  # points; among more, finding the one under the pointer would slow the pointer


class PointerInput(QObject):
    def __init__(self, canvas: QWidget, session: Session, stage: Callable[[], Stage]) -> None:
        super().__init__(canvas)
        self._canvas, self._session, self._stage = canvas, session, stage
        self._stroke: Stroke | None = None
        self._overlay: Overlay | None = None
        self._button = Qt.MouseButton.NoButton
        self._hovered: int | None = None
        self._pixel = QPointF()
        self.has_pointer = self.on_handle = self._by_keyboard = False
        self._repeat = timer(self, _REPEAT_MS, self._repeat_stroke, repeats=True)
        self._zoom_pause = timer(self, _ZOOM_PAUSE_MS, self._end_zoom)
        canvas.installEventFilter(self)

    @property
    def pressed(self) -> bool:
        return self._button != Qt.MouseButton.NoButton

    @property
    def shows_cursor(self) -> bool:
        """Whether the system's own cursor marks the pointer's position here."""
        return self.has_pointer and not self._by_keyboard

    @property
    def row_in_hand(self) -> int | None:
        """The point that is being dragged, or that a press would pick up."""
        return self._stroke.held if self._stroke else self._hovered

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            if kind == QEvent.Type.MouseMove:
                self._move(event.position())
            elif kind == QEvent.Type.MouseButtonRelease:
                if event.button() == self._button:
                    self._release(event.position())
            elif not self.pressed:  # the second press of a double click is a press too
                self._press(event)
            return True
        if isinstance(event, QWheelEvent):
            self._zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), event.position())
            return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self._zoom(1 + event.value(), event.position())
            return True
        if kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and not self.pressed:
            return self._key(event)
        if kind == QEvent.Type.Leave:
            self._hovered, self.has_pointer = None, False
            self._session.point_at(None)
        return False

    def _key(self, event: QKeyEvent) -> bool:
        """Without a mouse: Shift and the arrows move the pointer, Enter clicks and Delete right-clicks."""
        plane, session, key = self._stage().plane, self._session, Qt.Key(event.key())
        pixel = plane.to_point(*session.pointer) if session.pointer else plane.rect.center()
        if key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            moved = pixel + _ARROWS[key] * _KEY_STEP
            pixel = moved if plane.rect.contains(moved) else pixel
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and session.pointer:
            TOOLS[session.desk.tool].stroke(session, plane, pixel)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and session.pointer:
            RemoveOne(session, plane, pixel)
        else:
            return False
        self._release(pixel)
        self._by_keyboard = True
        return True

    def _press(self, event: QMouseEvent) -> None:
        stage, pixel, session = self._stage(), event.position(), self._session
        if stage.slot != session.experiment.active:
            session.apply(Edit("Choose model", lambda experiment: replace(experiment, active=stage.slot)))
            if (
                event.button() == Qt.MouseButton.LeftButton
                and nearest_row(session, stage.plane, pixel) is None
            ):
                return  # a click that chooses a model must not also add a point
        if not stage.plane.rect.contains(pixel):
            return
        self._button, self._pixel, self._hovered = event.button(), pixel, None
        if event.button() == Qt.MouseButton.RightButton:
            self._stroke = RemoveOne(session, stage.plane, pixel)
        elif (
            event.button() != Qt.MouseButton.LeftButton
            or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            self._stroke = Pan(session, stage.plane, pixel)
        else:
            self._overlay = next((o for o in reversed(session.desk.overlays) if o.press(pixel, stage)), None)
            if self._overlay is None:
                self._stroke = TOOLS[session.desk.tool].stroke(session, stage.plane, pixel)
        if self._stroke and self._stroke.repeats:
            self._repeat.start()
        self._show_pointer(pixel)

    def _move(self, pixel: QPointF) -> None:
        self._pixel, self._by_keyboard = pixel, False
        if self._overlay:
            self._overlay.drag(pixel, self._stage())
        elif self._stroke and (
            not self._stroke.repeats or (pixel - self._stroke.last).manhattanLength() > 24
        ):
            self._stroke.move(pixel)
        self._show_pointer(pixel)

    def _repeat_stroke(self) -> None:
        if self._stroke:
            self._stroke.move(self._pixel)

    def _release(self, pixel: QPointF) -> None:
        self._repeat.stop()
        if self._overlay:
            self._overlay.release()
        self._stroke, self._overlay, self._button = None, None, Qt.MouseButton.NoButton
        self._session.end_gesture()
        self._show_pointer(pixel)

    def _show_pointer(self, pixel: QPointF) -> None:
        plane, session = self._stage().plane, self._session
        self.has_pointer = plane.rect.contains(pixel)
        cursor = TOOLS[session.desk.tool].cursor if self.has_pointer else Qt.CursorShape.ArrowCursor
        can_pick = session.desk.tool == "point" and len(session.experiment.data) <= _MOST_HOVERED
        self._hovered = nearest_row(session, plane, pixel) if can_pick and not self.pressed else None
        self.on_handle = any(each.has_handle_at(pixel, self._stage()) for each in session.desk.overlays)
        if self.on_handle:
            self._hovered = None
        if self.on_handle or self.row_in_hand is not None:
            cursor = Qt.CursorShape.ClosedHandCursor if self.pressed else Qt.CursorShape.OpenHandCursor
        if cursor != self._canvas.cursor().shape():
            self._canvas.setCursor(cursor)
        session.point_at(plane.to_data(pixel) if self.has_pointer else None)

    def _zoom(self, factor: float, pixel: QPointF) -> None:
        if not self.pressed:
            self._hovered = None
            self._session.apply(edits.zoom(factor, self._stage().plane.to_data(pixel)), gesture="zoom")
            self._zoom_pause.start()

    def _end_zoom(self) -> None:
        if not self.pressed:
            self._session.end_gesture()
