"""The Weights view: signed bars, or a table."""

from logitlab.messages import tr
from logitlab.ui.views.content import Content, Now
from logitlab.ui.views.controls import classifier_choice, segments
from logitlab.ui.views.weight_bars import bars_content
from logitlab.ui.views.weight_table import table_content


def content(now: Now) -> Content:
    options = {
        "bars": (tr("Bars"), tr("Show each weight as a bar.")),
        "table": (tr("Table"), tr("List the weights with their odds ratios and standard errors.")),
    }
    mode, (row, chooser) = segments(now, "weights-mode", options), classifier_choice(now, "weights")
    return (bars_content if mode.value == "bars" else table_content)(now, row, mode, chooser)
