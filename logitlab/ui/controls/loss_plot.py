"""The loss curve, which is also the timeline: dragging on it moves the playhead."""

from math import expm1, log1p, log10
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from logitlab.training.descent import CurvePoint
from logitlab.ui.controls.readout import loss_name
from logitlab.ui.live_model import LiveModel
from logitlab.ui.plots import Plot, StepAxis, pen
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import describe

_GROWTH = 5  # points by which a curve grows at a time while it is computed
_RUNAWAY = 30  # times the first loss, above which the axis turns logarithmic


class _Curve(NamedTuple):
    points: tuple[CurvePoint, ...]
    total: int


class LossPlot(Plot):
    def __init__(self, session: Session) -> None:
        super().__init__(up="loss", bottom_axis=StepAxis("bottom"))
        self._session = session
        self._kept: dict[LiveModel, _Curve] = {}
        self._items: list[pg.PlotCurveItem] = []
        self.setObjectName("loss-plot")
        describe(
            self,
            "Loss at each step",
            "The loss at each step (thin: on the test points); drag to move through them.",
        )
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.left_axis.setWidth(theme().px(58))
        self.getPlotItem().setContentsMargins(0, 6, 0, 0)
        veil = QColor(theme().card)
        veil.setAlpha(170)
        # Both live in the plot's pixels, so that moving them repaints a sliver and no curve.
        self._unplayed, self._cursor = (QGraphicsRectItem(self.getViewBox()) for _ in range(2))
        for item, colour in ((self._unplayed, veil), (self._cursor, QColor(theme().text))):
            item.setBrush(colour)
            item.setPen(Qt.PenStyle.NoPen)
            item.setZValue(10)
        self.getViewBox().sigResized.connect(self._place_cursor)
        session.watch(self, self._curves, self._show_curves)
        session.watch(self, self._title, self.left_axis.set_title)
        session.watch(self, lambda: session.shown_step, self._place_cursor)

    def position_of(self, step: float) -> float:
        """In the plot area's pixels."""
        low, high = self.getViewBox().viewRange()[0]
        return float((log1p(step) - low) / (high - low) * self.getViewBox().width())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """pyqtgraph never saw the press."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self._session.player.can_play:
            place = self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
            self._session.player.seek(round(expm1(min(place.x(), 20))))

    def _title(self) -> str:
        """Where only some curves are one-vs-one's, the headers say which."""
        names = {loss_name(model.picture) for model in self._session.models if model.picture}
        return names.pop() if len(names) == 1 else "loss"

    def _curves(self) -> tuple[tuple[_Curve | None, ...], int]:
        """An old curve stays until the new one is whole, or is long in coming, so that nothing flickers."""
        kept = {}
        for model in self._session.models:
            descent, old = model.descent, self._kept.get(model)
            if model.run is None or not model.run.can_descend:
                continue
            if descent and (descent.status or model.activity or not model.working):
                total = descent.last_step if descent.status else descent.settings.steps
                growing = descent.status is None and model.working
                count = len(descent.curve) // _GROWTH * _GROWTH if growing else len(descent.curve)
                kept[model] = _Curve(tuple(descent.curve[:count]), total)
            elif old:
                kept[model] = old
        self._kept = kept
        return tuple(kept.get(model) for model in self._session.models), self._session.experiment.active

    def _show_curves(self, shown: tuple[tuple[_Curve | None, ...], int]) -> None:
        curves, active = shown
        style, lines = theme(), []
        wide = 2.4 * self.devicePixelRatio()  # these pens are measured in the screen's own pixels
        for slot, curve in enumerate(curves):
            if curve and curve.points:
                steps, losses, test_losses = np.array(curve.points, dtype=float).T
                colour = style.models[slot]
                if slot == active and np.isfinite(test_losses).all():
                    lines.append((steps, test_losses, pen(colour, 1, 0.6)))
                ragged = np.count_nonzero(np.diff(losses) > 0.01 * losses[1:]) > 8  # a wide pen would be slow
                lines.append((steps, losses, pen(colour, 1 if ragged else wide)))

        top = max((float(values.max()) for _, values, _ in lines), default=1.0)
        first = max((float(values[0]) for _, values, _ in lines), default=1.0)
        runaway = top > _RUNAWAY * max(first, 1)
        self.left_axis.setLogMode(False, runaway)
        while len(self._items) < len(lines):
            self._items.append(pg.PlotCurveItem())
            self._items[-1].setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
            self.getViewBox().addItem(self._items[-1])
        for item, (steps, values, line_pen) in zip(self._items, lines, strict=False):
            item.setData(np.log1p(steps), np.log10(values.clip(0.01)) if runaway else values, pen=line_pen)
        for index, item in enumerate(self._items):
            item.setVisible(index < len(lines))
        end = log1p(max([1, *(curve.total for curve in curves if curve)])) if any(curves) else log1p(10_000)
        up = (-2, 1.1 * log10(top)) if runaway else (0, 1.08 * max(top, 1e-6))
        self.getViewBox().setRange(xRange=(-0.004 * end, StepAxis.REACH * end), yRange=up, padding=0)
        self._place_cursor()

    def _place_cursor(self, *_: object) -> None:
        step, box = self._session.shown_step, self.getViewBox()
        for item in (self._unplayed, self._cursor):
            item.setVisible(step is not None)
        if step is not None:
            x = round(min(self.position_of(step), box.width() - 1))
            self._unplayed.setRect(QRectF(x, 0, box.width() - x, box.height() - 1))
            self._cursor.setRect(QRectF(x - 1, 0, 2, box.height()))
