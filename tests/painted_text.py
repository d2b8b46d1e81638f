"""The text that a widget or an exported page really paints, and where."""

from typing import NamedTuple
from unittest.mock import patch

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPaintDevice, QPaintEngine, QPainter, QPolygonF, QRegion
from PySide6.QtWidgets import QGraphicsView, QWidget

from logitlab.line_breaks import without_marks
from logitlab.ui.plot.layers import saved
from logitlab.ui.plot.plot import Plot
from logitlab.wording import without_isolates

_UNCLIPPED = int(Qt.TextFlag.TextDontClip)


class Run(NamedTuple):
    """Text on one line, which may slant."""

    text: str
    outline: QPolygonF
    clip: QRectF

    @property
    def ink(self):
        return self.outline.boundingRect()


class _Engine(QPaintEngine):
    """Qt hands it each line in pieces, one for each font."""

    def __init__(self, whole):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.runs, self._whole, self._end, self._ink = [], whole, None, QRectF()

    def drawTextItem(self, start, item):
        painter, text = self.painter(), without_marks(without_isolates(item.text()))
        place, metrics = painter.deviceTransform(), QFontMetricsF(item.font())
        ink = metrics.tightBoundingRect(text) & QRectF(0, -item.ascent(), item.width(), metrics.height())
        ink.translate(start)
        is_gap = text.isspace() and item.width() > metrics.height() / 3  # for a number or a formula
        if self._end is not None and (place.map(start) - self._end).manhattanLength() < 1:
            text, ink = self.runs.pop().text + text, self._ink | ink if text.strip() else self._ink
        clip = place.mapRect(painter.clipBoundingRect()) if painter.hasClipping() else self._whole
        self.runs.append(Run(text, place.map(QPolygonF(ink)), clip & self._whole))
        start.setX(start.x() + item.width())
        self._end, self._ink = None if is_gap else place.map(start), ink

    def type(self):
        return QPaintEngine.Type.User

    def begin(self, *_):
        return True

    def updateState(self, *_):
        pass

    end = begin
    drawEllipse = drawImage = drawLines = drawPath = drawPixmap = drawPoints = updateState
    drawPolygon = drawRects = drawTiledPixmap = updateState


class _Recorder(QPaintDevice):
    def __init__(self, width, height):
        super().__init__()
        self.engine = _Engine(QRectF(0, 0, width, height))
        self._like = QImage(max(width, 1), max(height, 1), QImage.Format.Format_Mono)

    def paintEngine(self):
        return self.engine

    def metric(self, which):
        return self._like.metric(which)


def _draw_every_line(painter, *arguments, draw=QPainter.drawText):
    """Qt would not lay out the lines that fall below the box."""
    if len(arguments) != 3 or isinstance(arguments[0], int | float) or int(arguments[1]) & _UNCLIPPED:
        return draw(painter, *arguments)
    box, flags, text = arguments
    with saved(painter):
        painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        return draw(painter, box, int(flags) | _UNCLIPPED, text)


def _recorded(width, height, paint):
    """Text that is painted in parts, such as a cell across several columns, is one run."""
    recorder, runs = _Recorder(width, height), {}
    with QPainter(recorder) as painter, patch.object(QPainter, "drawText", _draw_every_line):
        paint(painter)
    for run in recorder.engine.runs:
        key = run.text, run.ink.getRect()
        runs[key] = run._replace(clip=run.clip | runs.get(key, run).clip)
    return [run for run in runs.values() if run.text.strip()]


def runs_of_page(page):
    return _recorded(page.width, page.height, page.paint)


def runs_of(widget):
    """Without its children's. A plot keeps its text in images, so it is asked to paint afresh."""

    def paint(painter):
        if isinstance(widget, Plot):
            for axis in widget.axis_drawings():
                axis.paint(painter)
            with patch.object(widget, "_image_of", lambda layer: layer):
                widget.paint_layers(painter)
        elif not any(isinstance(each, QGraphicsView) for each in (widget, widget.parentWidget())):
            widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))

    runs = _recorded(widget.width(), widget.height(), paint)
    # A plot does not show what lies wholly outside its ranges.
    return [run for run in runs if not isinstance(widget, Plot) or run.ink.intersects(run.clip)]
