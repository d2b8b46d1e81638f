"""The regularization path: every weight against C, which can be dragged along it."""

from dataclasses import dataclass
from functools import partial
from math import asinh, log10

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from logitlab.arrays import Floats
from logitlab.data.cells import listed
from logitlab.experiment import edits
from logitlab.explain.analyses.path import PATH_VALUES, next_to_drop, path_values, regularization_path
from logitlab.explain.analyses.study import Study
from logitlab.explain.shortlists import heaviest_terms
from logitlab.learn.logistic import LogisticModel
from logitlab.messages import tr, tr_count
from logitlab.ui.plot.area import Area, Pick
from logitlab.ui.plot.chart import Axis, Chart, log_ticks
from logitlab.ui.plot.layers import Cached, Curves, Label, Layer, Sticks, mark_at, paint_layers
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, SMALL, text_width
from logitlab.ui.views.analysis_parts import setting_marker, study_of
from logitlab.ui.views.content import Analysis, Content, NotApplicable, Now, Plotted
from logitlab.ui.views.controls import classifier_choice
from logitlab.wording import joined, number, significant

_IGNORED = ("C", "threshold")
_MOST_NAMED = 7
_MOST_LINES = 250  # with more terms, only those that grow largest are drawn
_KEY_STEP = 0.1  # of a decade


def analysis(now: Now) -> Analysis:
    study = study_of(now, _IGNORED)
    if not study.settings.has_weights:
        raise NotApplicable.without_weights(study.settings)
    if not study.settings.uses("C"):
        raise NotApplicable(tr("Without a penalty, C has no effect. Choose L1, L2 or Elastic net."))
    return Analysis(study, partial(regularization_path, study))


def content(now: Now) -> Content:
    analysis(now)  # raises where there is none
    study, run = study_of(now, _IGNORED), now.picture.run
    values, best = path_values(study), run.best.formula if run.best else None
    row, chooser = classifier_choice(now, "path") if best else (0, None)

    def set_c(session: Session, x: float, gesture: str | None = None) -> None:
        C = significant(10 ** np.clip(x, log10(values[0]), log10(values[-1])), 2)
        session.apply(edits.change_setting("C", C), gesture)

    def drag(session: Session, pick: Pick) -> None:
        if pick.is_held:
            set_c(session, pick.position[0], "path")

    def step(session: Session, direction: int) -> None:
        set_c(session, log10(session.experiment.settings.C) + direction * _KEY_STEP)

    chart, caption = None, tr("Fitting… {done} of {all}", done=len(now.pieces), all=PATH_VALUES)
    # In a drag the canvas's fit may be a C behind, but it must lie on this path.
    if best and now.pieces and Study.trimmed(run.data, run.split, run.settings, _IGNORED) == study:
        chart = _chart(now, study, best, row)
        caption = _verdict(now, best, row) if now.is_analysed else caption
    tip = tr("Each line is one term’s weight as the penalty weakens; drag to set C.")
    plot = Plotted("path-plot", tr("Regularization path"), tip, chart, drag, step)
    return Content([chooser, plot], caption)


def _chart(now: Now, study: Study, best: LogisticModel, row: int) -> Chart:
    """Heights are asinh(weight / unit): even near zero, where terms drop out, and logarithmic far from it."""
    run, weights = now.picture.run, np.array([stop.weights[row] for stop in now.pieces])
    values, largest = path_values(study), np.abs(weights).max(axis=0)
    unit = min(10.0 ** np.floor(np.log10(largest[1:].max() or 1)), 1.0) / 5
    heights, xs, x = np.arcsinh(weights / unit), np.log10(values), log10(run.settings.C)
    drawn, named = _heaviest(largest, _MOST_LINES), _heaviest(best.weights[row], _MOST_NAMED)

    def paths(terms: list[int], pen: Pen) -> Layer:
        return Curves([np.column_stack([xs[: len(heights)], heights[:, term]]) for term in terms], pen)

    low, high = min(heights[:, 1:].min(), -0.3), max(heights[:, 1:].max(), 0.3)
    steps = 5 * unit * (np.array([0.3, 1, 3, 10, 30]) if high - low < 10 else 10.0 ** np.arange(9))
    ticks = {asinh(mark / unit): number(mark) for mark in sorted([0, *steps.tolist(), *(-steps).tolist()])}
    title = tr("standardized weight") if run.settings.standardize else tr("weight")
    up = Axis(low - 0.04 * (high - low), high + 0.1 * (high - low), title, ticks)
    across = Axis(xs[0], xs[-1], tr("C (a weaker penalty →)"), log_ticks(values[0], values[-1]))
    faint = paths(drawn, Pen("muted", opacity=0.6 if len(largest) <= 30 else 0.3))
    layers = [Cached("paths", (study, len(weights), row), [faint]), paths(named, Pen("accent", 1.7))]
    layers += setting_marker(x, up.high, tr("C = {value}", value=number(run.settings.C)))
    if named and across.low <= x <= across.high:
        layers.append(TermTags(x, {now.term_names[t]: asinh(best.weights[row, t] / unit) for t in named}))
    return Chart(across, up, layers)


def _heaviest(weights: Floats, most: int) -> list[int]:
    return [term for term in heaviest_terms(weights)[:most].tolist() if weights[term]]


@dataclass(frozen=True, eq=False)
class TermTags(Layer):
    """Names beside the marker, moved apart until none covers another."""

    x: float
    heights: dict[str, float]

    def paint(self, painter: QPainter, area: Area) -> None:
        px, rect, at = area.style.px, area.rect, area.to_point(self.x, 0).x()
        names = sorted(self.heights, key=self.heights.__getitem__, reverse=True)
        size = BODY + 1 if max(map(len, names)) < 12 else SMALL
        # The names leave the side of the strong penalty clear, where terms drop out, if they can.
        needed = max(text_width(name, px(size)) for name in names) + px(38)
        left, right = at - rect.left(), rect.right() - at
        side, room = (1, right) if right > min(needed, left) else (-1, left)
        gaps, widest = px(21) * np.arange(len(names)), (room - px(28)) / rect.width()
        level = np.array([area.to_point(0, self.heights[name]).y() for name in names]) - gaps
        level = (np.maximum.accumulate(level) + np.minimum.accumulate(level[::-1])[::-1]) / 2
        ys = level.clip(rect.top() + px(32), rect.bottom() - px(10) - gaps[-1]) + gaps
        for name, y in zip(names, ys, strict=True):
            dot, tag = (self.x, self.heights[name]), area.to_data(QPointF(at + side * px(28), y))
            label = Label(tag, name, size=size, side=side, ground="accent_soft", widest=widest)
            leader = Sticks(np.array([[*dot, *tag]]), Pen("text"))
            paint_layers(painter, [leader, label, mark_at(dot, Dot("accent"))], area)


def _verdict(now: Now, best: LogisticModel, row: int) -> str:
    run, weights = now.picture.run, best.weights[row]
    used, n = int(np.count_nonzero(weights[1:])), len(weights) - 1
    in_use = tr_count("{count} of {n:,} terms is in use.", "{count} of {n:,} terms are in use.", used, n=n)
    shrinks = tr("L2 shrinks every weight as C falls, but sets none to zero. L1 does.")
    sentences = [in_use if run.settings.has_l1 else shrinks]
    if used > _MOST_NAMED:
        sentences.append(tr("The {count} largest are named.", count=_MOST_NAMED))
    if run.settings.has_l1 and (dropping := next_to_drop(now.pieces, row, run.settings.C, weights)):
        names, C = listed([now.term_names[term] for term in dropping[0]], str, 2), number(dropping[1], 2)
        sentences.append(tr("Next to drop out, by C = {value}: {terms}.", value=C, terms=names))
    return joined(sentences)
