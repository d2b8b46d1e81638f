"""The curve of the cost, which is also the timeline: dragging on it moves the playhead."""

from dataclasses import replace
from math import expm1, log1p, log10
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt

from logitlab.explain.readings import cost_formula, has_penalty, loss_name
from logitlab.messages import tr
from logitlab.training.descent import CurvePoint
from logitlab.ui.live_model import LiveModel
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.chart import Axis, Chart, log_ticks
from logitlab.ui.plot.layers import Bars, Cached, Curves, Layer, Rule
from logitlab.ui.plot.legend import Entry, Legend
from logitlab.ui.plot.marks import Pen
from logitlab.ui.plot.plot import Plot
from logitlab.ui.session import Session
from logitlab.ui.widgets import describe

_GROWTH = 5  # points by which a curve grows at a time while it is computed
_RUNAWAY = 30  # times the first cost, above which the axis turns logarithmic


class _Curve(NamedTuple):
    points: tuple[CurvePoint, ...]
    total: int


class _Names(NamedTuple):
    axis: str
    curve: str  # in the key, where the axis does not say enough
    test_curve: str


class LossPlot(Plot):
    """A step stands at log(1 + step), which has room for step 0."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._kept: dict[LiveModel, _Curve] = {}
        self.setObjectName("loss-plot")
        self.key = Legend()  # the timeline places it
        tip = tr("What training minimizes, at each step; drag to move through the steps.")
        describe(self, tr("Cost at each step"), tip)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.picked.connect(self._seek)
        session.watch(
            self, lambda: (self._curves(), session.experiment.active, self._names()), self._show_curves
        )
        session.watch(self, lambda: session.shown_step, lambda _: self._show_playhead(self.chart))

    def _seek(self, pick: Pick) -> None:
        if pick.is_held and self._session.player.can_play:
            self._session.player.seek(round(expm1(min(pick.position[0], 20))))

    def _names(self) -> _Names:
        """Models that minimize different things cannot be ranked by the heights of their curves."""
        session = self._session
        runs = [model.run for model in session.models if model.run and model.run.trainable]
        if not runs:
            return _Names(tr("loss"), "", "")
        run = session.live.run if session.live.run in runs and session.live.run else runs[0]
        test = tr("test loss, no penalty") if has_penalty(run) else tr("test loss")
        axis = tr("cost") if any(map(has_penalty, runs)) else tr("loss")
        costs = {
            (loss_name(each), each.trainable.penalty, each.settings.standardize, each.settings.model)
            if has_penalty(each)
            else loss_name(each)
            for each in runs
            if each.trainable
        }
        if len(costs) > 1:
            return _Names(axis, tr("each minimizes its own cost"), test)
        return _Names(axis, "" if cost_formula(run) == axis else cost_formula(run), test)

    def _curves(self) -> list[_Curve | None]:
        """An old curve stays until the new one is whole, or is long in coming, so that nothing flickers."""
        kept = {}
        for model in self._session.models:
            descent, old = model.trained_run.descent if model.trained_run else None, self._kept.get(model)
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
        return [kept.get(model) for model in self._session.models]

    def _show_curves(self, shown: tuple[list[_Curve | None], int, _Names]) -> None:
        (curves, active, (title, name, test_name)), lines = shown, []
        pen = Pen("muted" if len(curves) > 1 else "model-0", 2.4)
        entries: list[Entry] = [(pen, name)] if name and any(curves) else []
        for slot, curve in enumerate(curves):
            if curve and curve.points:
                steps, losses, test_losses = np.array(curve.points, dtype=float).T
                if slot == active and np.isfinite(test_losses).all():
                    lines.append((steps, test_losses, Pen(f"model-{slot}", opacity=0.6)))
                    entries.append((lines[-1][2], test_name))
                ragged = np.count_nonzero(np.diff(losses) > 0.01 * losses[1:]) > 8  # a wide pen would be slow
                lines.append((steps, losses, Pen(f"model-{slot}", 1 if ragged else 2.4)))
        top = max((float(values.max()) for _, values, _ in lines), default=1.0)
        up = Axis(0, 1.08 * max(top, 1e-6), title)
        if top > _RUNAWAY * max([1, *(float(values[0]) for _, values, _ in lines)]):
            up = Axis(-2, 1.1 * log10(top), title, log_ticks(0.01, top))
            lines = [(steps, np.log10(values.clip(0.01)), pen) for steps, values, pen in lines]
        last = max([1, *(curve.total for curve in curves if curve)]) if any(curves) else 10_000
        marked = [0, 1, 2, 5, 10, 20] if last < 30 else [0, 1, *(10**power for power in range(1, 7))]
        ticks = {log1p(step): f"{step:,}" for step in marked if step <= last}
        layers = [Curves([np.column_stack([np.log1p(steps), values])], pen) for steps, values, pen in lines]
        across = Axis(-0.004 * log1p(last), 1.05 * log1p(last), ticks=ticks)
        self.key.show_entries(entries if len(lines) > 1 else [])  # the numbers name a lone curve
        self._show_playhead(Chart(across, up, [Cached("curves", shown, layers)], margins=(7, 4)))

    def _show_playhead(self, chart: Chart) -> None:
        layers: list[Layer] = list(chart.layers[:1])
        if (step := self._session.shown_step) is not None:
            unplayed = np.array([[log1p(step), chart.up.low, chart.across.high, chart.up.high]])
            layers += [Bars(unplayed, "card", 0.67), Rule(Pen("text", 2), x=log1p(step))]
        self.show_chart(replace(chart, layers=layers))
