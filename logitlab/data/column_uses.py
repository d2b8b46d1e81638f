"""Each column's kind and role as the data view lists them, and why one is unused."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from logitlab.cancel import checkpoint
from logitlab.data.categories import rare_levels, value_count
from logitlab.data.column import Column
from logitlab.data.dataset import Dataset
from logitlab.data.identifiers import is_identifier
from logitlab.data.roles import Role
from logitlab.data.selection import Selection
from logitlab.data.table import Table
from logitlab.limits import MAX_LEVELS
from logitlab.messages import tr, tr_later

_FIRST_ROWS = 400  # nearly always enough to show that a column varies
# A wide table takes a while to look through, so work that is interrupted is not done again.
_REASONS: WeakKeyDictionary[Column, str] = WeakKeyDictionary()


class ColumnUse(NamedTuple):
    column: Column
    role: Role
    is_categories: bool
    levels: tuple[str, ...] = ()  # of a categorical feature
    reference: str = ""
    rare: tuple[str, ...] = ()
    reason: str = ""  # why it is unused


def column_uses(table: Table, selection: Selection, data: Dataset | None) -> list[ColumnUse]:
    """For a worker. `data` is what the selection gave, if it gave any."""
    roles: dict[str | None, Role] = dict.fromkeys(selection.features or (), "feature")
    roles |= {selection.counts: "counts", selection.trials: "trials", selection.label: "class"}
    references, uses = dict(selection.categorical), []
    for column in table.columns:
        checkpoint()
        role = roles.get(column.name, "unused")
        is_categories = column.name in references or not column.is_numeric
        if role == "feature" and is_categories:
            uses.append(_categorical(column, references.get(column.name), data))
        elif role == "unused":
            uses.append(ColumnUse(column, role, is_categories, reason=why_unused(table, column)))
        else:
            uses.append(ColumnUse(column, role, role == "class" and not selection.trials))
    return uses


def _categorical(column: Column, reference: str | None, data: Dataset | None) -> ColumnUse:
    if data is not None and column.name in data.predictors.names:
        at = data.predictors.names.index(column.name)
        if levels := data.predictors[at].levels:
            rare = tuple(levels[level] for level in rare_levels(data.values[:, at], data.cases))
            return ColumnUse(column, "feature", True, levels, levels[data.predictors[at].reference], rare)
    levels = column.values.names if value_count(column) <= MAX_LEVELS else ()
    return ColumnUse(column, "feature", True, levels, reference or next(iter(levels), ""))


def why_unused(table: Table, column: Column) -> str:
    if column not in _REASONS:
        _REASONS[column] = _reason(table, column)
    return tr(_REASONS[column])


def _reason(table: Table, column: Column) -> str:
    if column.missing.all():
        return tr_later("empty")
    if value_count(column, slice(_FIRST_ROWS)) < 2 and value_count(column) < 2:
        return tr_later("constant")
    if is_identifier(table, column):
        return tr_later("an ID")
    if column.is_numeric:
        return tr_later("text among numbers") if column.texts else tr_later("not chosen")
    return tr_later("too many values") if value_count(column) > MAX_LEVELS else tr_later("not chosen")
