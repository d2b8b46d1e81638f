"""What is said when a table has been opened: the positive class, and what was guessed."""

from logitlab.data.cells import listed, quoted
from logitlab.data.source import Source
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.messages import tr, tr_count
from logitlab.training.obstacles import Notice, Remedy
from logitlab.ui.controls.notice_strip import Introduction
from logitlab.wording import joined

_CASE_NOTES = "counts", "grouped", "maybe_counts"
TOLD_NOTES = frozenset({*_CASE_NOTES, "rows_dropped", "text_coded"})  # the others follow it, one by one
_MOST_NAMED = 3


def opening_notice(experiment: Experiment, also: str = "") -> Notice:
    source, classes = experiment.source, experiment.data.classes
    assert source.selection is not None
    label, notes, swap = quoted(source.selection.label or ""), dict(source.shown_notes), None
    if len(classes) == 2:
        swap = Remedy(tr("Swap"), edits.swap_classes())
        outcome = tr("The positive class is {name}, in {label}.", name=quoted(classes[1]), label=label)
        if source.selection.trials:  # its note names the column
            outcome = tr("The positive class is {name}.", name=quoted(classes[1]))
    else:
        outcome = tr("The {count} classes are those of {label}.", count=len(classes), label=label)
    left_out = len(source.table) - experiment.data.row_count if source.table else 0
    rows = tr_count("{count} row was left out.", "{count} rows were left out.", left_out) if left_out else ""
    features = "" if experiment.open_view.name == "table" else _features_sentence(source)  # it shows them
    sentences = outcome, *map(notes.get, _CASE_NOTES), rows, features, also
    return Introduction("message", joined(sentences), swap, "hint")


def _features_sentence(source: Source) -> str:
    if not source.guessed or source.selection is None or source.table is None:
        return ""
    chosen = source.selection
    features = chosen.features or ()
    unused = len(source.table.columns) - len(features) - 1 - bool(chosen.counts or chosen.trials)
    named = tr_count(
        "Guessed the feature {features}.",
        "Guessed the features {features}.",
        len(features),
        features=listed(features, most=_MOST_NAMED),
    )
    rest = tr_count(
        "{count} column is unused: see the data view (D).",
        "{count} columns are unused: see the data view (D).",
        unused,
    )
    pointer = rest if unused else tr("The data view (D) has each column’s role.")
    return joined([named, pointer]) if "features" in source.guessed else pointer
