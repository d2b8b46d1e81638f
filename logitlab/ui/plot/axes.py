"""The frame, ticks and titles around the canvas."""

from math import ceil, floor, log10

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from logitlab.experiment.document import Experiment
from logitlab.explain.equation import class_phrase
from logitlab.ui.canvas.plane import Plane
from logitlab.ui.theme import BODY, SMALL, Theme
from logitlab.wording import MINUS, number

_CENTRED = Qt.AlignmentFlag.AlignCenter
_TICK = 4


def ticks(low: float, high: float, most: int) -> list[tuple[float, str]]:
    """Round values between two bounds, each with just the digits that tell it from the next."""
    rough = (high - low) / max(most, 2)
    power = floor(log10(rough))
    step = next(factor * 10.0**power for factor in (1, 2, 5, 10) if factor * 10.0**power >= rough)
    values = [index * step for index in range(ceil(low / step), floor(high / step) + 1)]
    if len(values) < 2 and most < 5:  # one value alone gives no scale; five steps always hold two
        finer = ticks(low, high, most + 1)
        return finer[::2] if len(finer) > max(most, 2) + 1 else finer
    last_digit, size = floor(log10(step) + 1e-9), max(abs(low), abs(high))
    if 1e-4 < size < 1e7:
        return [(v, f"{v + 0.0:,.{max(-last_digit, 0)}f}".replace("-", MINUS)) for v in values]
    return [(v, number(v, max(floor(log10(size)) - last_digit + 1, 1))) for v in values]


def axis_titles(experiment: Experiment) -> tuple[str, str]:
    names = [experiment.data.features[axis] for axis in experiment.viewport.axes]
    if len(names) == 1:
        classes, settings = experiment.data.classes, experiment.settings
        by_votes = settings.has_weights and settings.multiclass == "ovo"
        several = "share of duels won" if by_votes else "probability"
        names.append(f"probability of {class_phrase(classes[1])}" if len(classes) == 2 else several)
    return names[0], names[1]


def _has_titles(outer: QRectF, theme: Theme) -> bool:
    return min(outer.width(), outer.height()) >= theme.px(270)


def plane_within(rect: QRectF, experiment: Experiment, theme: Theme) -> Plane:
    """The plot's place, leaving room for the axes."""
    bounds, metrics = experiment.viewport.bounds, QFontMetricsF(theme.font(SMALL))
    widest = max((metrics.horizontalAdvance(text) for _, text in ticks(*bounds[2:], 8)), default=0)
    left = max(theme.px(26), 10 * ceil(widest / 10))  # in steps, so that a pan does not shake it
    for_titles = theme.px(20) * _has_titles(rect, theme)
    inner = rect.marginsRemoved(QMarginsF(left + for_titles + 6, 2, 2, theme.px(20) + for_titles))
    return Plane(QRectF(inner.x(), inner.y(), max(inner.width(), 2), max(inner.height(), 2)), bounds)


def paint_axes(painter: QPainter, outer: QRectF, plane: Plane, experiment: Experiment, theme: Theme) -> None:
    rect, (left, right, bottom, top) = plane.rect, plane.bounds
    painter.setFont(theme.font(SMALL))
    metrics, line = QFontMetricsF(painter.font()), theme.px(16)
    across = ticks(left, right, int(rect.width() / theme.px(64)))
    widest = max((metrics.horizontalAdvance(text) for _, text in across), default=0)
    most = min(max(rect.width() / theme.px(84), 5), rect.width() / (1.5 * widest + theme.px(12)))
    across = ticks(left, right, int(most))
    up = ticks(bottom, top, min(max(int(rect.height() / theme.px(40)), 4), 8))
    if len(experiment.viewport.axes) == 1:
        up = [(value, text) for value, text in up if -1e-9 <= value <= 1 + 1e-9]

    marks = []
    painter.setPen(QColor(theme.muted))
    for value, text in across:
        x, width = plane.to_point(value, top).x(), metrics.horizontalAdvance(text)
        marks.append(QLineF(round(x) + 0.5, rect.bottom() + 1, round(x) + 0.5, rect.bottom() + _TICK))
        if x + width / 2 <= outer.right():
            painter.drawText(QRectF(x - width, rect.bottom() + _TICK + 1, 2 * width, line), _CENTRED, text)
    for value, text in up:
        y, width = plane.to_point(left, value).y(), metrics.horizontalAdvance(text)
        marks.append(QLineF(rect.left() - _TICK, round(y) + 0.5, rect.left() - 1, round(y) + 0.5))
        baseline = max(y + metrics.capHeight() / 2, outer.top() + metrics.capHeight() + 1)
        painter.drawText(QPointF(rect.left() - _TICK - 4 - width, baseline), text)

    painter.setPen(QPen(QColor(theme.faint), 1))
    painter.drawLines(marks)
    painter.setPen(QPen(QColor(theme.outline), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect.adjusted(-0.5, -0.5, 0.5, 0.5))
    if _has_titles(outer, theme):
        _paint_titles(painter, outer, rect, experiment, theme)


def _paint_titles(
    painter: QPainter, outer: QRectF, rect: QRectF, experiment: Experiment, theme: Theme
) -> None:
    painter.setFont(theme.font(BODY))
    metrics, line = QFontMetricsF(painter.font()), theme.px(20)
    titles = [
        metrics.elidedText(title, Qt.TextElideMode.ElideRight, room)
        for title, room in zip(axis_titles(experiment), (rect.width(), rect.height()), strict=True)
    ]
    painter.setPen(QColor(theme.text))
    painter.drawText(QRectF(rect.left(), outer.bottom() - line, rect.width(), line), _CENTRED, titles[0])
    painter.save()
    painter.translate(outer.left() + line / 2, rect.center().y())
    painter.rotate(-90 if len(titles[1]) > 2 else 0)
    painter.drawText(QRectF(-rect.height() / 2, -line / 2, rect.height(), line), _CENTRED, titles[1])
    painter.restore()
