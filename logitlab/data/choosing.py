"""A choice of columns that is still being made, and so may not give a data set yet."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from logitlab.cancel import checkpoint
from logitlab.data.guessing import guess_features, guess_label
from logitlab.data.selection import Selection
from logitlab.data.source import Loaded, Source, reselected
from logitlab.data.table import Table
from logitlab.errors import InputError


@dataclass(frozen=True)
class Unfinished:
    source: Source  # with its table, and as much of a selection as there is
    problem: str


def changed(selection: Selection, **changes: Any) -> Selection:
    """Choosing another label resets the classes, and takes that column out of the features."""
    if changes.get("label", selection.label) != selection.label:
        features = tuple(name for name in selection.features or () if name != changes["label"])
        selection = replace(selection, features=features or None, classes=None)
    return replace(selection, **changes)


def attempt(source: Source, selection: Selection) -> Loaded | Unfinished:
    assert source.table is not None
    try:
        return reselected(source, selection)
    except InputError as error:
        return Unfinished(replace(source, selection=_filled_in(source.table, selection)), str(error))


def _filled_in(table: Table, selection: Selection) -> Selection:
    """With those guesses that succeed, so that the user has only the rest to choose."""
    with suppress(InputError):
        label = guess_label(table, (), ()) if selection.label is None else table.column(selection.label)
        selection = replace(selection, label=label.name)
        if selection.classes is None and label.has_few_values:
            selection = replace(selection, classes=label.values.names)
        if selection.features is None:
            selection = replace(selection, features=tuple(each.name for each in guess_features(table, label)))
    return selection


def label_names(table: Table) -> list[str]:
    """The columns that may hold classes. Slow, since it looks at every one."""
    names = []
    for column in table.columns:
        checkpoint()
        is_measured = column.is_numeric and not column.is_whole
        if column.can_be_label or not (is_measured or column.has_few_values):
            names.append(column.name)
    return names
