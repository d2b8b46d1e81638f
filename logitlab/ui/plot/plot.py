"""The one plot widget. The canvas, the timeline and every chart are this, showing a `Chart`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QRegion, QResizeEvent
from PySide6.QtWidgets import QGraphicsItem, QSizePolicy, QWidget
from shiboken6 import delete

from logitlab.experiment.viewport import Bounds
from logitlab.ui.held_button import HeldButton
from logitlab.ui.plot.area import Area, Pick
from logitlab.ui.plot.axes import AxisDrawing, AxisItem
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Cached, Image, Layer, Shade, paint_layers, saved
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.theme import Theme, theme

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_NO_BUTTON = Qt.MouseButton.NoButton


def _paint_inside(painter: QPainter, chart: Chart, layers: Sequence[Layer], area: Area) -> None:
    with saved(painter):
        if chart.is_boxed:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(area.style.colour("outline"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(area.rect.adjusted(-0.5, -0.5, 0.5, 0.5))
        if chart.is_clipped:
            painter.setClipRect(area.rect.toRect(), Qt.ClipOperation.IntersectClip)
        paint_layers(painter, layers, area)


class _LayersItem(pg.GraphicsObject):
    """Paints in pixels. pyqtgraph's own image, scatter and curve items are slower, and export badly."""

    def __init__(self, plot: "Plot") -> None:
        self._plot, self.rect = plot, QRectF()
        super().__init__()

    def boundingRect(self) -> QRectF:
        return self.rect

    def paint(self, painter: QPainter, *_: object) -> None:
        self._plot.paint_layers(painter)


class _View(pg.GraphicsView):
    def __init__(self, plot: "Plot") -> None:
        self._plot = plot
        super().__init__(plot, background=None)

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        """Not where the shading will cover it: on a drag's frames, that is nearly all."""
        area, bare = self._plot.area, QRegion(rect.toAlignedRect())
        if any(
            isinstance(each, Shade) and area.rect_of(each.bounds) == area.rect
            for each in self._plot.chart.layers[:1]
        ):
            bare -= area.rect.toRect()
        paper = area.style.colour("card")
        for part in bare:  # type: ignore[attr-defined]
            painter.fillRect(part, paper)


class Plot(QWidget):
    """It takes the mouse itself, since pyqtgraph's scene loses a click that slips by a few pixels."""

    picked = Signal(object)  # a Pick
    stepped = Signal(int)  # by the arrow keys, if it takes the focus by Tab
    drawn = Signal()  # a worker has made the slow layers' images
    area_changed = Signal()

    def __init__(self, style: Theme | None = None) -> None:
        super().__init__()
        self.chart, self._style = Chart(Axis(0, 1, ticks={}), Axis(0, 1, ticks={})), style or theme()
        self.area = Area(QRectF(0, 0, 2, 2), Bounds(0, 1, 0, 1), self._style)
        self.button = _NO_BUTTON  # the one that began the present drag
        self.pace = Pace.BEFORE_PAINTING  # of the work on slow layers
        self._laid_out: object = None
        self._pixel_ratio = 1.0
        self._images: dict[Hashable, tuple[object, Image]] = {}
        self._lane = Lane(self)
        self._view = view = _View(self)
        view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        view.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        view.viewport().setAutoFillBackground(False)
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setCacheMode(view.CacheModeFlag.CacheNone)
        view.setAcceptDrops(False)
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        for unused in (self.box.background, self.box.borderRect):
            unused.hide()
        self._axes = [AxisItem(side, self.box, self._style) for side in ("bottom", "left")]
        self._item = _LayersItem(self)
        for item in (self.box, *self._axes, self._item):
            view.addItem(item)
        self.setMouseTracking(True)
        HeldButton(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        self._lay_out()

    @property
    def is_drawing(self) -> bool:
        return self._lane.busy

    def paint_layers(self, painter: QPainter) -> None:
        if self._pixel_ratio != self.devicePixelRatioF():  # the window went to another screen
            QTimer.singleShot(0, self, self._lay_out)
        shown = (self._image_of(layer) if isinstance(layer, Cached) else layer for layer in self.chart.layers)
        _paint_inside(painter, self.chart, [layer for layer in shown if layer], self.area)

    def axis_drawings(self) -> list[AxisDrawing]:
        return [axis.drawing() for axis in self._axes]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def event(self, event: Any) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            self._on_mouse(event)
        elif kind == QEvent.Type.Leave:
            self.picked.emit(Pick("leave", QPointF(), self.area))
        elif (
            isinstance(event, QKeyEvent)
            and self.focusPolicy() == Qt.FocusPolicy.TabFocus
            and event.key() in _STEPS
        ):
            event.accept()  # as a shortcut, the arrow would step through the descent
            if kind == QEvent.Type.KeyPress:
                self.stepped.emit(_STEPS[Qt.Key(event.key())])
        else:
            return super().event(event)
        return True

    def _on_mouse(self, event: QMouseEvent) -> None:
        """One button at a time. The second press of a double click is a press too."""
        with_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        pick = Pick("hover", event.position(), self.area, self.button, with_shift)
        if event.type() == QEvent.Type.MouseMove:
            self.picked.emit(pick if self.button == _NO_BUTTON else replace(pick, phase="drag"))
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if event.button() == self.button:
                self.button = _NO_BUTTON
                self.picked.emit(replace(pick, phase="release"))
        elif self.button == _NO_BUTTON:
            self.button = event.button()
            self.picked.emit(replace(pick, phase="press", button=self.button))

    def _lay_out(self) -> None:
        chart, ratio = self.chart, self.devicePixelRatioF()
        wanted = (vars(chart) | {"layers": None}, self.size(), ratio)
        if wanted != self._laid_out:
            self._laid_out, self._pixel_ratio = wanted, ratio
            self._place_items()
            self.area_changed.emit()
        cached = [layer for layer in self.chart.layers if isinstance(layer, Cached)]
        self._images = {each.name: self._images[each.name] for each in cached if each.name in self._images}
        if stale := [
            (each, self._key_of(each)) for each in cached if each.is_slow and not self._has_image(each)
        ]:
            area = self.area
            self._lane.request(
                lambda: {each.name: (key, each.image(area, ratio)) for each, key in stale},
                self._on_images,
                self.pace,
                question=[key for _, key in stale],
                subject=True,
            )
        else:
            self._lane.cancel()
        if not stale or len(stale) < len(
            self.chart.layers
        ):  # otherwise nothing changes until the images come
            self._item.update()

    def _place_items(self) -> None:
        chart, px, outer = self.chart, self._style.px, QRectF(self.rect())
        axes = [chart.across, chart.up]
        if min(outer.width(), outer.height()) < px(chart.smallest_titled):
            axes = [replace(axis, title="") for axis in axes]
        self._view.setGeometry(self.rect())
        self._item.prepareGeometryChange()
        below, left = (item.take(axis, outer) for item, axis in zip(self._axes, axes, strict=True))
        rect = outer.marginsRemoved(
            QMarginsF(max(left, px(chart.indent)), px(chart.margins[0]), px(chart.margins[1]), below)
        )
        rect.setSize(rect.size().expandedTo(QSize(2, 2)))
        if chart.is_square:
            side = min(rect.width(), rect.height())
            rect = QRectF(rect.left() + (rect.width() - side) // 2, rect.top(), side, side)
        self._axes[0].setHeight(below)
        self._axes[1].setWidth(left)
        self._axes[0].setGeometry(QRectF(rect.left(), rect.bottom(), rect.width(), below))
        self._axes[1].setGeometry(QRectF(rect.left() - left, rect.top(), left, rect.height()))
        self.box.setGeometry(rect)
        self.box.setAspectLocked(chart.has_equal_scales)
        self.box.setRange(xRange=(axes[0].low, axes[0].high), yRange=(axes[1].low, axes[1].high), padding=0)
        across, up = self.box.viewRange()
        self.area = Area(rect, Bounds(*across, *up), self._style)
        self._item.rect = rect.adjusted(-1, -1, 1, 1) if chart.is_clipped else outer
        for item in self._axes:
            item.linkedViewChanged(self.box)
        self._view.viewport().update()

    def _key_of(self, layer: Cached) -> object:
        return layer.name, layer.key, self.area, self._pixel_ratio

    def _has_image(self, layer: Cached) -> bool:
        return layer.name in self._images and self._images[layer.name][0] == self._key_of(layer)

    def _image_of(self, layer: Cached) -> Image | None:
        if not (layer.is_slow or self._has_image(layer)):
            self._images[layer.name] = self._key_of(layer), layer.image(self.area, self._pixel_ratio)
        return self._images[layer.name][1] if layer.name in self._images else None

    def _on_images(self, images: dict[Hashable, tuple[object, Image]]) -> None:
        self._images |= images
        self._item.update()
        self.drawn.emit()


@dataclass(frozen=True)
class PlacedChart:
    """A chart as a plot lays it out, for a worker to paint into an export."""

    chart: Chart
    place: QRectF
    area: Area  # within the place
    axes: list[AxisDrawing]

    @classmethod
    def of(cls, chart: Chart, place: QRectF, style: Theme) -> "PlacedChart":
        """For the UI thread."""
        plot = Plot(style)
        plot.resize(place.size().toSize())
        plot.show_chart(replace(chart, layers=()))
        placed = cls(chart, place, replace(plot.area, is_export=True), plot.axis_drawings())
        delete(plot)
        return placed

    def paint(self, painter: QPainter, layers: Sequence[Layer] | None = None) -> None:
        with saved(painter):
            painter.translate(self.place.topLeft())
            for axis in self.axes:
                axis.paint(painter)
            _paint_inside(painter, self.chart, self.chart.layers if layers is None else layers, self.area)
