"""The Weights view: signed bars, the regression table, or two models side by side."""

from dataclasses import replace

from logitlab.explain.side_by_side import MODE, SIDE_BY_SIDE, partners
from logitlab.messages import tr
from logitlab.ui.views.content import Analysis, Content, Control, NotApplicable, Now
from logitlab.ui.views.controls import classifier_choice, segments
from logitlab.ui.views.weight_bars import bars_content
from logitlab.ui.views.weight_table import side_by_side_content, table_content, tests_analysis


def _mode(now: Now) -> Control:
    options = {
        "bars": (tr("Bars"), tr("Show each weight as a bar.")),
        "table": (tr("Table"), tr("List the weights with their standard errors, odds ratios and tests.")),
    }
    if partners(now.experiment):
        options[SIDE_BY_SIDE] = tr("Side by side"), tr("Put two of the compared models in one table.")
    mode = segments(now, MODE, options)
    is_left_alone = now.view.choices.get(MODE) == SIDE_BY_SIDE and SIDE_BY_SIDE not in options
    return replace(mode, value="table") if is_left_alone else mode


def analysis(now: Now) -> Analysis:
    if _mode(now).value != "table":
        raise NotApplicable("")
    return tests_analysis(now)


def content(now: Now) -> Content:
    mode, (row, chooser) = _mode(now), classifier_choice(now, "weights")
    if mode.value == SIDE_BY_SIDE:
        return side_by_side_content(now, mode)
    return (bars_content if mode.value == "bars" else table_content)(now, row, mode, chooser)
