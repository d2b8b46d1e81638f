"""Turns the mouse and the keys on a canvas into strokes, zooms and the pointer's position."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QNativeGestureEvent, QWheelEvent

from logitlab.experiment import edits
from logitlab.experiment.comparison import choose_model
from logitlab.ui.canvas.tools import Pan, RemoveOne, Stroke, nearest_row, tool_in_hand
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.plot import Plot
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


class PointerInput(QObject):
    def __init__(self, canvas: Plot, session: Session, slot: int) -> None:
        super().__init__(canvas)
        self._canvas, self._session, self._slot = canvas, session, slot
        self._stroke: Stroke | None = None
        self._view_drag: Callable[[Pick], object] | None = None  # if the open view has taken the drag
        self._hovered: int | None = None
        self._last = Pick("leave", QPointF(), canvas.area)
        self._on_handle = self._by_keyboard = False
        self._repeat = timer(self, _REPEAT_MS, self._repeat_stroke, repeats=True)
        self._zoom_pause = timer(self, _ZOOM_PAUSE_MS, self._end_zoom)
        canvas.picked.connect(self._on_pick)
        canvas.installEventFilter(self)

    @property
    def is_busy(self) -> bool:
        """Whether it is dragging something, or about to."""
        return self._is_dragging or self._on_handle

    @property
    def shows_cursor(self) -> bool:
        """Whether the system's own cursor marks the pointer's position here."""
        return self._last.is_inside and not self._by_keyboard

    @property
    def row_in_hand(self) -> int | None:
        """The point that is being dragged, or that a press would pick up."""
        return self._stroke.held if self._stroke else self._hovered

    @property
    def _is_dragging(self) -> bool:
        return bool(self._stroke or self._view_drag)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):
            self._zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), event.position())
        elif (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self._zoom(1 + event.value(), event.position())
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and not self._is_dragging:
            return self._key(event)
        else:
            return False
        return True

    def _on_pick(self, pick: Pick, by_keyboard: bool = False) -> None:
        self._last, self._by_keyboard, stroke = pick, by_keyboard, self._stroke
        if pick.phase == "press":
            self._press(pick)
        elif pick.phase == "release":
            self._repeat.stop()
            self._stroke = self._view_drag = None
            self._session.end_gesture()
        elif pick.phase == "drag" and self._view_drag:
            self._view_drag(pick)
        elif (
            pick.phase == "drag"
            and stroke
            and not (stroke.repeats and (pick.pixel - stroke.last).manhattanLength() < 25)
        ):
            stroke.move(pick)
        if self._is_dragging and pick.phase == "drag":
            self._session.point_at(pick.position if pick.is_inside else None)
        else:
            self._show_pointer(pick)

    def _key(self, event: QKeyEvent) -> bool:
        """Without a mouse: Shift and the arrows move the pointer, Enter clicks and Delete right-clicks."""
        area, session, key = self._canvas.area, self._session, Qt.Key(event.key())
        pick = Pick(
            "release", area.to_point(*session.pointer) if session.pointer else area.rect.center(), area
        )
        if key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            pick = replace(pick, pixel=area.clamped(pick.pixel + _ARROWS[key] * _KEY_STEP, 1))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and session.pointer:
            tool_in_hand(session).stroke(session, pick)
        elif (
            key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
            and session.pointer
            and not session.desk.is_pointing
        ):
            RemoveOne(session, pick)
        else:
            return False
        self._on_pick(pick, by_keyboard=True)
        return True

    def _press(self, pick: Pick) -> None:
        session = self._session
        if self._slot != session.experiment.active:
            session.apply(choose_model(self._slot))
            if pick.is_held and nearest_row(session, pick) is None:
                return  # a click that chooses a model must not also add a point
        if not pick.is_inside:
            return
        if pick.button == Qt.MouseButton.RightButton:
            self._stroke = None if session.desk.is_pointing else RemoveOne(session, pick)
        elif not pick.is_held or pick.with_shift:
            self._stroke = Pan(session, pick)
        elif on_drag := session.overlay.take_drag(session, pick):
            self._view_drag = partial(on_drag, session)
        else:
            self._stroke = tool_in_hand(session).stroke(session, pick)
            if self._stroke.repeats:
                self._repeat.start()

    def _show_pointer(self, pick: Pick) -> None:
        session = self._session
        tool, is_locked = tool_in_hand(session), session.experiment.source.locked
        cursor = tool.locked_cursor if is_locked else tool.cursor
        cursor = cursor if pick.is_inside else Qt.CursorShape.ArrowCursor
        self._on_handle = (
            pick.is_inside and self._slot == session.experiment.active and session.overlay.has_handle(pick)
        )
        pointed = nearest_row(session, pick) if pick.is_inside and not self.is_busy else None
        self._hovered = pointed if session.desk.tool == "point" and not session.desk.is_pointing else None
        if is_locked and self.row_in_hand is not None:
            cursor = Qt.CursorShape.PointingHandCursor
        elif self._on_handle or self.row_in_hand is not None:
            cursor = Qt.CursorShape.ClosedHandCursor if self._is_dragging else Qt.CursorShape.OpenHandCursor
        if cursor != self._canvas.cursor().shape():
            self._canvas.setCursor(cursor)
        session.point_at(pick.position if pick.is_inside else None, pointed)

    def _zoom(self, factor: float, pixel: QPointF) -> None:
        if not self._is_dragging:
            self._hovered = None
            self._session.apply(edits.zoom(factor, self._canvas.area.to_data(pixel)), gesture="zoom")
            self._zoom_pause.start()

    def _end_zoom(self) -> None:
        if not self._is_dragging:
            self._session.end_gesture()

    def _repeat_stroke(self) -> None:
        if self._stroke:
            self._stroke.move(self._last)
