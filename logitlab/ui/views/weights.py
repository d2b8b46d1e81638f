"""The Weights view: signed bars, or a table."""

from logitlab.explain.worksheet import term_title
from logitlab.messages import tr
from logitlab.ui.views.content import Content, Now
from logitlab.ui.views.controls import classifier_choice, segments
from logitlab.ui.views.weight_bars import bars_content
from logitlab.ui.views.weight_table import table_content


def content(now: Now) -> Content:
    terms, features = now.formula.terms, now.picture.run.data.features
    modes = {
        "bars": (tr("Bars"), tr("Show each weight as a bar.")),
        "table": (tr("Table"), tr("List the weights with their odds ratios and standard errors.")),
    }
    mode, (row, chooser) = now.view.one_of("weights-mode", modes), classifier_choice(now, "weights")
    names = now.remembered(
        "names", (terms, features), lambda: [term_title(terms, at, features) for at in range(len(terms))]
    )
    describe = bars_content if mode == "bars" else table_content
    return describe(now, row, names, segments("weights-mode", modes, mode), chooser)
