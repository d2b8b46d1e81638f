"""The Weights view: signed bars, or a table."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedLayout

from logitlab.experiment import edits
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.terms import Terms
from logitlab.training.equation import class_phrase
from logitlab.training.inside.coefficients import (
    errors_obstacle,
    log_odds_ratios,
    rival_of,
    standard_errors,
)
from logitlab.training.inside.worksheet import term_title
from logitlab.training.obstacles import Notice, Remedy
from logitlab.training.picture import Picture, has_target
from logitlab.training.run import Run
from logitlab.ui.controls.inputs import Check, Segments
from logitlab.ui.panels.inside.classifier_choice import ClassifierChoice
from logitlab.ui.panels.inside.offering import Obstacle, OfferingPanel
from logitlab.ui.panels.inside.weight_bars import Bars, WeightBars
from logitlab.ui.panels.inside.weight_table import Table, WeightTable
from logitlab.ui.session import Session
from logitlab.ui.widgets import STRETCH, button, column, label, row

_COLLINEAR = Notice(
    "no_errors",
    "No standard errors: some terms are collinear (constant, or a mix of the others), so the data cannot "
    "tell their weights apart.",
)


@lru_cache(maxsize=2)
def _names(terms: Terms, features: tuple[str, ...]) -> list[str]:
    return [term_title(terms, term, features) for term in range(len(terms))]


class _Listed(NamedTuple):
    run: Run
    table: Table
    notice: Notice | None  # why it has no standard errors
    caption: str


def _bars(picture: Picture, chosen: int, raw: bool) -> Bars:
    run, model, descending = picture.run, picture.frame.model, picture.frame.step is not None
    assert isinstance(model, LogisticModel) and run.optimum is not None
    stops = [model.weights, run.optimum.weights, *([run.descent.start] if descending and run.descent else [])]
    weights = np.array([each[chosen] for each in stops])
    weights = model.scaling.to_data_units(weights) if raw else weights
    target = weights[1] if descending and has_target(run) else None
    # Without an optimum, the best fit's weights are only some huge ones, which would dwarf a descent's.
    sizes = np.abs(weights if has_target(run) else np.delete(weights, 1, axis=0)).max(axis=0)
    if not raw:  # with a scale that followed them down, shrinking weights would look the same as ever
        sizes[0] = max(sizes[0], 1)
    positive, negative = model.contests[chosen]
    against = "the rest" if negative is None else class_phrase(run.data.classes[negative])
    sides = (
        (negative, f"favours {against}"),
        (positive, f"favours {class_phrase(run.data.classes[positive])}"),
    )
    return Bars(_names(model.terms, run.data.features), weights[0], target, sizes, sides, raw)


def _listed(picture: Picture, chosen: int, last: object) -> _Listed:
    run, model = picture.run, picture.frame.model
    assert isinstance(model, LogisticModel)
    errors, notice = None, errors_obstacle(run, picture.frame)
    if notice is None:
        known = last.table.errors if isinstance(last, _Listed) and last.run is run else None
        errors = known or standard_errors(run)
        notice = None if errors else _COLLINEAR
    standardized = model.weights[chosen] if run.settings.standardize else None
    names = _names(model.terms, run.data.features)
    table = Table(names, model.data_weights[chosen], standardized, log_odds_ratios(model, chosen), errors)
    odds = class_phrase(run.data.classes[model.contests[chosen].positive])
    if model.scheme.class_count > 2 and (rival := rival_of(model, chosen)) is not None:
        odds += f" against {class_phrase(run.data.classes[rival])}"
    return _Listed(run, table, notice, f"One unit more multiplies the odds of {odds} by the odds ratio.")


class WeightsPanel(OfferingPanel[Bars | _Listed]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._notice: Notice | None = None
        self.bars, self.table, self._classifier = WeightBars(), WeightTable(), ClassifierChoice()
        self._figures = QStackedLayout()
        self._figures.addWidget(self.bars)
        self._figures.addWidget(self.table)
        self._mode = Segments(
            {
                "bars": ("Bars", "Show each weight as a bar."),
                "table": ("Table", "List the weights with their odds ratios and standard errors."),
            }
        )
        self._raw = Check("In the data’s units", "Show the equation’s weights, not the standardized ones.")
        self._copy = button(
            "Copy", "Copy the table, to paste into a spreadsheet.", self._on_copy, role="link"
        )
        self._mend = button("", "Change this, to get standard errors.", self._on_mend, role="link")
        self.note = label(wrap=True)
        named = {"mode": self._mode, "units": self._raw, "copy": self._copy, "mend": self._mend}
        for name, widget in named.items():
            widget.setObjectName(f"weights-{name}")
        self._mode.show_value("bars")
        self._mode.chosen.connect(self._mode.show_value)
        for control in (self._mode, self._raw, self._classifier):
            control.chosen.connect(lambda _: self.invalidate())
        top = row(self._mode, STRETCH, self._raw, self._copy)
        foot = row(self.note, self._mend)
        foot.setStretch(0, 1)
        body = column(top, self._classifier, self._figures, foot)
        body.setStretch(2, 1)
        self.set_body(body)

    def choices(self) -> tuple[bool, bool, int]:
        return self._mode.buttons["table"].isChecked(), self._raw.box.isChecked(), self._classifier.row

    def obstacle(self, picture: Picture) -> Obstacle | None:
        if picture.run.problem:
            return None
        logistic = Remedy("Use logistic regression", edits.change_settings(model="logistic"))
        return "kNN has no weights: it keeps the training points, and lets the nearest vote.", [logistic]

    def prepare(self, picture: Picture) -> Callable[[], Bars | _Listed]:
        model, standardized = picture.frame.model, picture.run.settings.standardize
        assert isinstance(model, LogisticModel)
        self._classifier.follow(model, picture.run.data.classes)
        tabled, raw, chosen = self.choices()
        self._raw.setVisible(standardized and not tabled)
        self._copy.setVisible(tabled)
        if tabled:
            return partial(_listed, picture, chosen, self.result)
        return partial(_bars, picture, chosen, raw or not standardized)

    def present(self, result: Bars | _Listed) -> None:
        self.result, self._notice = result, None
        if isinstance(result, Bars):
            self.bars.show_bars(result)
            unit = "unit" if result.raw else "deviation"
            caption = f"A bar is what one {unit} more of its term adds to the score."
            moving = "The bars move with the descent; the ticks are the best fit."
            self.caption.setText(caption if result.target is None else moving)
        else:
            self._notice = result.notice
            self.table.show_table(result.table)
            self.caption.setText(result.caption)
        self._figures.setCurrentWidget(self.bars if isinstance(result, Bars) else self.table)
        self.note.setText(self._notice.text if self._notice else "")
        self.note.setVisible(self._notice is not None)
        remedy = self._notice.remedy if self._notice else None
        self._mend.setText(remedy.label if remedy else "")
        self._mend.setAccessibleName(self._mend.text())
        self._mend.setVisible(remedy is not None)

    def _on_mend(self) -> None:
        if self._notice and self._notice.remedy:
            self.session.use_remedy(self._notice.remedy)

    def _on_copy(self) -> None:
        if self.table.table:
            QGuiApplication.clipboard().setText(self.table.table.as_text())
            self.session.say("The table of weights is on the clipboard.", "hint")
