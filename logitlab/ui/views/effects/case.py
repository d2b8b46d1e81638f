"""A new case: the form that it is typed into, its answer, and its mark on the canvas."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout

from logitlab.arrays import Floats
from logitlab.experiment import edits
from logitlab.explain import inference
from logitlab.explain.effects import Estimate, estimate, typical_case
from logitlab.explain.equation import class_phrase
from logitlab.limits import MAX_MAGNITUDE, check_range
from logitlab.messages import tr
from logitlab.predictors import Predictor, Predictors
from logitlab.typed_numbers import parse_amount
from logitlab.ui.canvas.chart import is_about
from logitlab.ui.inputs import Choice, Field, Input
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.layers import Label, Layer, mark_at, paint_layers
from logitlab.ui.plot.marks import Dot, Mark
from logitlab.ui.session import Overlay, Session
from logitlab.ui.theme import BODY, Theme, text_width, theme
from logitlab.ui.views.content import Control, Now, Parts, Words
from logitlab.ui.views.controls import link
from logitlab.ui.widgets import Line, Scrolled, column, describe, heading, holding
from logitlab.wording import clauses, isolated, number

_CHOICE = "effects-case:"  # and a predictor's name
_DIGITS, _FIELD = 12, 78
_LIST_PADDING, _WIDEST_LIST = 56, 140
_ROW, _MOST_ROWS = 28, 2.5  # half a row shows that there are more
_WIDEST_NAME, _MOST_CLASSES = 110, 3


@dataclass(frozen=True)
class CaseMark(Mark):
    @property
    def extent(self) -> float:
        return 9

    def paint(self, painter: QPainter, at: QPointF, style: Theme, scale: float) -> None:
        for dot in (Dot("card", 6.5, "text", 2), Dot("text", 2.4, "text")):
            dot.paint(painter, at, style, scale)


@dataclass(frozen=True, eq=False)
class Case:
    values: Floats  # one a predictor. Those that were not typed are typical
    typed: list[int]

    @classmethod
    def of(cls, now: Now) -> "Case":
        run = now.picture.run
        values, typed = typical_case(run).copy(), []
        for at, each in enumerate(run.data.predictors):
            chosen = now.view.choices.get(_CHOICE + each.name)
            if isinstance(chosen, str) and chosen in each.levels:
                values[at] = each.levels.index(chosen)
            elif isinstance(chosen, int | float) and not each.levels and abs(chosen) <= MAX_MAGNITUDE:
                values[at] = chosen
            else:
                continue
            typed.append(at)
        return cls(values, typed)

    def phrases(self, predictors: Predictors, which: list[int]) -> str:
        return clauses(value_phrase(predictors[at], self.values[at]) for at in which)


def value_phrase(predictor: Predictor, value: float) -> str:
    return f"{isolated(predictor.name)} = {isolated(predictor.text(value, _DIGITS))}"


class CaseForm(Input):
    """A field for each number and a list for each set of levels. It gives a predictor's name and a value."""

    def __init__(self, predictors: Predictors, across: int) -> None:
        super().__init__()
        self._inputs = [self._input(each) for each in predictors]
        grid, px = QGridLayout(), theme().px
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(px(5))
        grid.setVerticalSpacing(0)
        if len(predictors) < across:
            grid.addWidget(heading(tr("New case")), 0, 0)
        for at, (name, control) in enumerate(zip(predictors.names, self._inputs, strict=True)):
            title = Line(align=Qt.AlignmentFlag.AlignRight)
            title.setText(isolated(name))
            describe(title, name, name)
            line, place = divmod(at, across)
            grid.addWidget(title, line, 2 * place + 1)
            grid.addWidget(control, line, 2 * place + 2, Qt.AlignmentFlag.AlignLeft)
            grid.setRowMinimumHeight(line, px(_ROW))
            grid.setColumnStretch(2 * place + 1, 1)
        self.setLayout(column(Scrolled(fields := holding(grid))))
        shown = _MOST_ROWS / grid.rowCount() if grid.rowCount() > _MOST_ROWS + 1 else 1
        self.setFixedHeight(round(fields.sizeHint().height() * shown))

    def show_value(self, value: tuple[str | float, ...]) -> None:
        for control, each in zip(self._inputs, value, strict=True):
            if not control.is_typed_in:
                control.show_value(each)

    def _input(self, predictor: Predictor) -> Input:
        name = predictor.name
        tip = tr("The new case’s value of {name}.", name=name)
        control: Choice | Field
        if predictor.levels:
            control = Choice(name, tip, {level: level for level in predictor.levels})
        else:
            control = Field(name, tip, partial(_parse, name), partial(number, digits=_DIGITS), _FIELD)
            control.first_row.setSpacing(0)
            control.note.hide()
        control.title.hide()  # it cannot shorten itself
        control.setFixedWidth(theme().px(_width(predictor)))
        control.setObjectName(_CHOICE + name)
        control.chosen.connect(lambda value: self.chosen.emit((name, value)))
        control.refused.connect(self.refused)
        return control


def _width(predictor: Predictor) -> int:
    """A list has room for its longest level, within reason."""
    longest = max((text_width(isolated(level), BODY) for level in predictor.levels), default=0)
    return int(np.clip(longest + _LIST_PADDING, _FIELD, _WIDEST_LIST))


def _parse(name: str, text: str) -> float:
    check_range(name, value := parse_amount(text), (-MAX_MAGNITUDE, MAX_MAGNITUDE))
    return value


def case_parts(now: Now, case: Case, shown: list[int], labels: list[int]) -> list[Parts]:
    """The answer names the predictors that the chart shows, since the view says where the others are held."""
    predictors = now.picture.run.data.predictors

    def choose(session: Session, chosen: tuple[str, str | float]) -> None:
        session.apply(edits.choose(_CHOICE + chosen[0], chosen[1]))

    def clear(session: Session) -> None:
        for name in [each for each in session.experiment.open_view.choices if each.startswith(_CHOICE)]:
            session.apply(edits.choose(name, None))

    values = tuple(
        each.levels[int(value)] if each.levels else float(value)
        for each, value in zip(predictors, case.values, strict=True)
    )
    widest = max(
        min(text_width(isolated(each.name), BODY), _WIDEST_NAME) + _width(each) for each in predictors
    )
    across = int(np.clip(now.room[0] // (widest + 12), 1, 2 if len(predictors) == 4 else 3))
    shape = predictors, across
    form = Control("effects-form", lambda _: CaseForm(*shape), shape, values, choose, stretch=1)
    if not case.typed:
        return [form]
    answer = _answer(now, case, case.phrases(predictors, shown), labels)
    clearer = link("effects-clear", tr("Clear"), tr("Forget the new case."), clear)
    return [form, [Words("effects-answer", answer), clearer], _warning(now, case)]


def likeliest_first(now: Now, case: Case, labels: list[int]) -> list[tuple[int, Estimate]]:
    run, frame = now.picture.run, now.picture.frame
    estimates = [(label, estimate(run, frame, case.values[None], label)) for label in labels]
    return sorted(estimates, key=lambda each: -each[1].p[0])


def _answer(now: Now, case: Case, values: str, labels: list[int]) -> str:
    data, estimates = now.picture.run.data, likeliest_first(now, case, labels)[:_MOST_CLASSES]
    answer = clauses(_statement(class_phrase(data, label), each.p[0]) for label, each in estimates)
    if (interval := estimates[0][1].interval) is None:
        return tr("New case, at {values}: {answer}.", values=values, answer=answer)
    (low,), (high,) = interval
    decimals = 2 if high - low > 0.2 else 3 if high - low > 0.01 else 4
    return tr(
        "New case, at {values}: {answer}, with a 95% interval from {low} to {high}.",
        values=values,
        answer=answer,
        low=_end_text(low, decimals),
        high=_end_text(high, decimals),
    )


def _statement(name: str, p: float) -> str:
    """With the digits that tell the probability from 0 and 1."""
    written = number(p, 2) if p < 0.01 else f"{p:.3f}" if p < 0.999 else f"{p:.4f}"
    return f"P({name}) " + (f"= {written}" if p < 0.9999 or p == 1 else "> 0.9999")


def _end_text(p: float, decimals: int) -> str:
    return number(p, 2) if p < 0.01 else f"{p:.{decimals}f}"


def _warning(now: Now, case: Case) -> Words | None:
    run = now.picture.run
    if not (outside := inference.outside_the_data(run, case.values)):
        return None
    first, predictors = outside[0], run.data.predictors
    if len(outside) > 1 or predictors[first].levels:
        values = case.phrases(predictors, outside)
        text = tr("⚠ Outside the data: no training case is like {values}.", values=values)
    else:
        low, high = (number(ends[first], 6) for ends in inference.training_ranges(run))
        text = tr(
            "⚠ Outside the data: {name} runs only from {low} to {high}.",
            name=isolated(predictors[first].name),
            low=low,
            high=high,
        )
    return Words("effects-warning", text)


def case_overlay(now: Now, case: Case, label: int) -> Overlay:
    picture = now.picture
    if not (case.typed and is_about(picture, now.experiment)):
        return Overlay()
    data, viewport = picture.run.data, picture.viewport
    (p,), _ = estimate(picture.run, picture.frame, case.values[None], label)
    if viewport.plane:
        x, y = viewport.plane.position_of(data.predictors.points_of(case.values[None])[0])
    else:
        x, y = [*case.values[list(viewport.axes)], p][:2]
    return Overlay(
        over={now.experiment.active: [CaseOnCanvas((x, y), _statement(class_phrase(data, label), p))]}
    )


@dataclass(frozen=True, eq=False)
class CaseOnCanvas(Layer):
    """Beyond the canvas it waits at the edge, and says so."""

    position: tuple[float, float]
    answer: str

    def paint(self, painter: QPainter, area: Area) -> None:
        pixel = area.to_point(*self.position)
        is_inside = area.rect.contains(pixel)
        at = self.position if is_inside else area.to_data(area.clamped(pixel, area.style.px(10)))
        text = tr("new case: {answer}", answer=self.answer)
        if not is_inside:
            away = pixel - area.clamped(pixel)
            arrow = "→↘↓↙←↖↑↗"[round(np.arctan2(away.y(), away.x()) / (np.pi / 4)) % 8]
            text = tr("{arrow} new case, beyond the edge", arrow=arrow)
        below = 20 if area.to_point(*at).y() < area.rect.center().y() else -20
        marks = [mark_at(at, CaseMark())] * is_inside
        tag = Label(at, text, bold=True, offset=(0, below), ground="card")
        paint_layers(painter, [*marks, tag], area)
