"""Paints the S-curve or the cost curves, with the points on them."""

from math import log
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QTransform

from logitlab.arrays import Bools, Floats, Ints
from logitlab.experiment.view import Bounds
from logitlab.learn.objective import log_sigmoid, sigmoid
from logitlab.training.inside.scores import Spread
from logitlab.ui.canvas.markers import marker_size, paint_markers
from logitlab.ui.canvas.painting import line_pen, paint_lines
from logitlab.ui.canvas.plane import Plane
from logitlab.ui.figures.chart import Chart
from logitlab.ui.figures.ink import Ink, faded
from logitlab.ui.theme import BODY, theme
from logitlab.wording import MINUS, number, steady

_GAP, _BAR = 0.04, 0.17  # above 1 and below 0, in probability
_MOST_RINGS, _PICK_RADIUS = 100, 12


class Side(NamedTuple):
    name: str
    label: int | None  # None for several classes together

    @property
    def colour(self) -> str:
        return theme().muted if self.label is None else theme().classes[self.label]


class Scene(NamedTuple):
    spread: Spread
    costs: bool
    sides: tuple[Side | None, Side]  # the negative and the positive one
    across: str


class SigmoidChart(Chart):
    picked = Signal(object)  # rows of the data

    def __init__(self) -> None:
        super().__init__(
            "Points by their score", "Each point at its score; click one to find it on the canvas."
        )
        self.scene: Scene | None = None
        self._marked: tuple[int, ...] = ()

    def show_scene(self, scene: Scene) -> None:
        self.scene, reach = scene, scene.spread.reach
        edge = _GAP + _BAR + 0.015
        up = (-0.04 * reach, 1.04 * reach) if scene.costs else (-edge, 1 + edge)
        title = "loss" if scene.costs else f"probability p of {scene.sides[1].name}"
        bounds = Bounds(-1.05 * reach, 1.05 * reach, *up)
        self.set_scene(bounds, (scene.across, title), (scene.sides, scene.spread.threshold))

    def mark(self, rows: tuple[int, ...]) -> None:
        self._marked = rows[:_MOST_RINGS]
        self.update()

    def pixels(self, among: Ints) -> Floats:
        """A point that is off the axis waits at its end."""
        assert self.scene is not None
        spread = self.scene.spread
        return self._on_curve(spread.z[among].clip(-spread.reach, spread.reach), spread.positive[among])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.scene:
            spread = self.scene.spread
            distances = np.linalg.norm(self.pixels(spread.drawn) - event.position().toTuple(), axis=1)
            row = int(spread.rows[spread.drawn[distances.argmin()]])
            self.picked.emit((row,) if distances.min() <= _PICK_RADIUS else ())

    def up_ticks(self, plane: Plane) -> list[tuple[float, str]]:
        if self.scene and self.scene.costs:
            return super().up_ticks(plane)
        return [(0, "0"), (0.5, "0.5"), (1, "1")]

    def draw_still(self, ink: Ink, plane: Plane) -> None:
        assert self.scene is not None
        painter, style = ink.painter, ink.style
        (spread, costs, sides, _), (left, right, bottom, top) = self.scene, plane.bounds
        painter.setPen(line_pen(style.border, 1))
        for height in (0,) if costs else (0, 1):
            painter.drawLine(plane.to_point(left, height), plane.to_point(right, height))
        threshold = spread.threshold or 0.5
        cut = log(threshold / (1 - threshold))
        painter.setPen(line_pen(style.faint, 1.2, dashed=True))
        painter.drawLine(plane.to_point(cut, bottom), plane.to_point(cut, top))
        if not costs:
            painter.drawLine(plane.to_point(left, threshold), plane.to_point(right, threshold))
        if spread.threshold and not costs:
            ink.use(style.muted)
            at = plane.to_point(right, threshold) + QPointF(-2, style.px(10))
            ink.write_at(at, f"threshold {number(threshold)}", -1)

        z = np.linspace(left, right, 120)
        if not costs:
            curve = self._on_curve(z, z > 0)
            paint_lines(painter, [curve], line_pen(style.text, 2 * style.mark_scale), QTransform())
            ink.use(style.text, BODY + 2, bold=True)
            ink.write_at(plane.to_point(0.55 * left, 0.75), "p = σ(z)")
        for positive, side in enumerate(sides):
            if side and costs:
                curve = self._on_curve(z, np.full(len(z), bool(positive)))
                paint_lines(painter, [curve], line_pen(side.colour, 2 * style.mark_scale), QTransform())
                at, inward = (
                    plane.to_point(0.78 * (left if positive else right), 0.93 * top),
                    2 * positive - 1,
                )
                ink.use(side.colour, BODY + 2, bold=True)
                ink.write_at(at, f"{MINUS}log p" if positive else f"{MINUS}log(1 {MINUS} p)", inward)
                if side.name:
                    at += QPointF(inward * style.px(18), style.px(19))
                    self._name(ink, at, f"for {side.name}", inward, 0.29 * plane.rect.width())

    def draw_moving(self, ink: Ink, plane: Plane) -> None:
        assert self.scene is not None
        painter, style = ink.painter, ink.style
        spread, (left, right, _, top) = self.scene.spread, plane.bounds
        if self.scene.costs:
            height = min(spread.mean_loss, 0.78 * top)
            painter.setPen(line_pen(style.text, 1, dashed=True))
            if height == spread.mean_loss:
                painter.drawLine(plane.to_point(left, height), plane.to_point(right, height))
            at = plane.to_point(right, max(height, 0.03 * top)) - QPointF(2, style.px(11))
            ink.use(style.text)
            ink.write_at(at, f"mean loss {steady(spread.mean_loss, 3)}", -1, backed=True)
        else:
            self._draw_bars(ink, plane, spread)
        drawn, size = spread.drawn, marker_size(len(spread.drawn), style)
        paint_markers(painter, self.pixels(drawn), spread.labels[drawn], spread.is_test[drawn], size, style)
        if self._marked:
            painter.setPen(line_pen(style.accent, 2 * style.mark_scale))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for x, y in self.pixels(np.flatnonzero(np.isin(spread.rows, self._marked))).tolist():
                painter.drawEllipse(QPointF(x, y), 0.9 * size, 0.9 * size)
        ink.use(style.muted)
        heights = (0.45 * top,) * 2 if self.scene.costs else (0.08, 0.92)
        for count, x, y, inward in zip(spread.beyond, (left, right), heights, (1, -1), strict=True):
            if count:
                text = f"← {count:,} further" if inward > 0 else f"{count:,} further →"
                ink.write_at(plane.to_point(x, y), text, inward)

    def _draw_bars(self, ink: Ink, plane: Plane, spread: Spread) -> None:
        """Each class stands at its own y: the positive one on 1, and the other under 0."""
        assert self.scene is not None
        tallest = max(spread.bars.max(), len(spread.rows) / 20)
        for positive, (side, counts) in enumerate(zip(self.scene.sides, spread.bars, strict=True)):
            assert side is not None
            outward = 2 * positive - 1
            foot = positive + outward * _GAP
            start, end = (
                plane.to_point(-spread.reach, foot),
                plane.to_point(spread.reach, foot + outward * _BAR),
            )
            width, full = (end.x() - start.x()) / len(counts), end.y() - start.y()
            colour = faded(side.colour, 0.59)
            for index in np.flatnonzero(counts).tolist():
                height = full * max(counts[index] / tallest, 0.03)
                bar = QRectF(start.x() + index * width, start.y(), width - 1, height)
                ink.painter.fillRect(bar.normalized().toRect(), colour)
            at = QPointF(start.x() if positive else end.x(), start.y() + 0.75 * full)
            self._name(ink, at, side.name, outward, 0.4 * plane.rect.width())

    def _name(self, ink: Ink, at: QPointF, name: str, side: int, room: float) -> None:
        ink.use(ink.style.text, BODY)
        ink.write_at(at, ink.fitted(name, room), side)

    def _on_curve(self, z: Floats, positive: Bools) -> Floats:
        assert self.scene is not None
        heights = -log_sigmoid(np.where(positive, z, -z)) if self.scene.costs else sigmoid(z)
        return self.plane.to_pixels(np.column_stack([z, heights]))
