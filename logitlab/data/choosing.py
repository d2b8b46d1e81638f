"""A choice of columns that is still being made, and so may not give a data set yet."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from logitlab.data.column import Column
from logitlab.data.guessing import guess_classes, guess_label
from logitlab.data.roles import Role
from logitlab.data.selection import Selection, choose_columns
from logitlab.data.source import Loaded, Source, reselected
from logitlab.data.table import Table
from logitlab.errors import InputError


@dataclass(frozen=True)
class Unfinished:
    source: Source  # with its table, and as much of a selection as there is
    problem: str


def changed(selection: Selection, **changes: Any) -> Selection:
    """Another label, or other trials, reset the classes. A new label is no longer a feature."""
    if changes.get("label", selection.label) != selection.label:
        features = tuple(name for name in selection.features or () if name != changes["label"])
        selection = replace(selection, features=features or None, classes=None)
    if (changes.get("trials", selection.trials) or "") != (selection.trials or ""):
        selection = replace(selection, classes=None)
    return replace(selection, **changes)


def settled(selection: Selection) -> Selection:
    """So that no column starts to count cases unless the user says so."""
    return replace(selection, counts=selection.counts or "", trials=selection.trials or "")


def with_role(selection: Selection, columns: Sequence[Column], role: Role) -> Selection:
    """They give up the roles that they had. Only features and unused columns come several at a time."""
    names = [each.name for each in columns if each.name != selection.label]
    if not names:
        return selection
    counts, trials = ("" if name in names else name for name in (selection.counts, selection.trials))
    if role == "class":
        trials = trials if columns[0].is_numeric else trials and ""
        return changed(selection, label=names[0], counts=counts, trials=trials)
    if role in ("counts", "trials"):
        counts, trials = (names[0], "") if role == "counts" else ("", names[0])
    old, leaving = selection.features or (), set(names)
    features = dict.fromkeys([*old, *names]) if role == "feature" else [n for n in old if n not in leaving]
    return settled(changed(selection, features=tuple(features), counts=counts, trials=trials))


def with_kind(
    selection: Selection, column: Column, is_categories: bool, reference: str | None = None
) -> Selection:
    """The column is a feature afterwards."""
    others = tuple(each for each in selection.categorical if each[0] != column.name)
    categorical = (*others, (column.name, reference)) if is_categories else others
    return with_role(replace(selection, categorical=categorical), [column], "feature")


def attempt(source: Source, selection: Selection) -> Loaded | Unfinished:
    assert source.table is not None
    try:
        return reselected(source, selection)
    except InputError as error:
        return Unfinished(replace(source, selection=_filled_in(source.table, selection)), str(error))


def _filled_in(table: Table, selection: Selection) -> Selection:
    """With those guesses that succeed, so that the user has only the rest to choose."""
    with suppress(InputError):
        roles = choose_columns(table, selection)
        counts, trials = ("" if each is None else each.name for each in (roles.counts, roles.trials))
        features = tuple(each.name for each in roles.features)
        selection = replace(
            selection, label=roles.label.name, features=features, counts=counts, trials=trials
        )
    with suppress(InputError):
        label = guess_label(table, (), ()) if selection.label is None else table.column(selection.label)
        selection = replace(selection, label=label.name)
        if selection.classes is None and label.can_be_label and not selection.trials:
            classes = tuple(label.values.names[value] for value in guess_classes(table, label))
            selection = replace(selection, classes=classes)
    return selection
