"""What a table's rows say happened: a class each, perhaps with a count, or successes out of trials."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Bools, Ints
from logitlab.built_in_names import FAILURE, BuiltInName, meant
from logitlab.data.cells import listed, quoted, value_key
from logitlab.data.column import Column
from logitlab.data.guessing import guess_classes
from logitlab.data.retelling import retold
from logitlab.data.table import Table
from logitlab.errors import InputError, input_error
from logitlab.limits import MAX_CASES, MAX_CLASSES, MAX_ROWS
from logitlab.messages import tr_later


class Outcomes(NamedTuple):
    """One entry a point."""

    rows: Ints  # of the table
    labels: Ints
    classes: tuple[str, ...]
    cases: Ints | None = None

    def counted(self, cases: Ints) -> "Outcomes":
        """A point without cases is no point."""
        kept = cases > 0
        return Outcomes(self.rows[kept], self.labels[kept], self.classes, cases[kept])

    def without_empty_classes(self) -> "Outcomes":
        is_present = np.bincount(self.labels, minlength=len(self.classes)) > 0
        classes = tuple(self.classes[k] for k in np.flatnonzero(is_present))
        return self._replace(labels=(np.cumsum(is_present) - 1)[self.labels], classes=classes)


def by_class(table: Table, label: Column, entries: Sequence[str] | None, is_whole: Bools) -> Outcomes:
    """Of the rows that are whole, and of a class that is kept."""
    classes = _choose_classes(table, label, entries)
    class_of_value = np.full(len(label.values), -1)
    class_of_value[classes] = np.arange(len(classes))
    labels = class_of_value[label.values.indices]
    rows = np.flatnonzero(is_whole & (labels >= 0))
    return Outcomes(rows, labels[rows], tuple(label.values.names[value] for value in classes))


def out_of_trials(
    table: Table, label: Column, trials: Column, rows: Ints, entries: Sequence[str] | None
) -> Outcomes:
    """Each row is two points: its failures and its successes. `entries` can only turn the classes round."""
    failure = BuiltInName(FAILURE + label.name)
    keys, success = list(map(value_key, entries or ())), value_key(label.name)
    if entries is not None and (len(keys) != 2 or keys.count(success) != 1):
        message = tr_later("With trials, the classes are {names}.")
        raise input_error(message, names=listed([failure, label.name]))
    successes, tried = counts_in(table, label, rows), counts_in(table, trials, rows)
    if len(over := rows[successes > tried]):
        raise input_error(
            "Row {row} has {successes} in {label}, which is more than its {trials} trials in {column}.",
            row=table.lines[over[0]],
            successes=label.cell_text(over[0]),
            label=quoted(label.name),
            trials=trials.cell_text(over[0]),
            column=quoted(trials.name),
        )
    order = slice(None, None, -1 if keys[:1] == [success] else 1)
    classes = tuple([failure, label.name][order])
    cases = np.column_stack([tried - successes, successes])[:, order].ravel()
    if np.count_nonzero(cases) > MAX_ROWS:
        message = tr_later(
            "Successes and failures are a point each, and these are more than {limit:,} points."
        )
        raise input_error(message, limit=MAX_ROWS)
    return Outcomes(rows.repeat(2), np.tile([0, 1], len(rows)), classes).counted(cases)


def counts_in(table: Table, column: Column, rows: Ints) -> Ints:
    if column.doubt:
        raise InputError(retold(column.doubt))
    numbers = column.numbers[rows]
    if len(bad := rows[~((numbers >= 0) & (numbers == np.floor(numbers)))]):
        raise input_error(
            "Row {row} of column {column} holds {cell}, but a count must be a whole number, 0 or more.",
            row=table.lines[bad[0]],
            column=quoted(column.name),
            cell=quoted(column.cell_text(bad[0])),
        )
    if numbers.clip(max=2 * MAX_CASES).sum() > MAX_CASES:
        message = tr_later("Column {column} counts more than the limit of {limit:,} cases.")
        raise input_error(message, column=quoted(column.name), limit=MAX_CASES)
    return numbers.astype(np.int64)


def _choose_classes(table: Table, label: Column, entries: Sequence[str] | None) -> list[int]:
    """The classes to keep, as indices into the label's values."""
    names, column = label.values.names, quoted(label.name)
    if not names:
        raise input_error("The label column {column} is empty, so there are no classes.", column=column)
    if len(names) == 1:
        raise input_error(
            "The label column {column} has only one class, {name}, and at least two are needed.",
            column=column,
            name=quoted(names[0]),
        )
    if entries is None:
        if len(names) > MAX_CLASSES:
            message = tr_later(
                "The label column {column} has {values:,} different values "
                "and the limit is {limit} classes, "
                "so choose another label or the classes to keep."
            )
            raise input_error(message, column=column, values=len(names), limit=MAX_CLASSES)
        return guess_classes(table, label)

    if len(entries) < 2:
        raise input_error(
            "At least two classes must be kept; {column} has {names}.", column=column, names=listed(names)
        )
    if len(entries) > MAX_CLASSES:
        raise input_error(
            "{classes:,} classes are more than the limit of {limit}.", classes=len(entries), limit=MAX_CLASSES
        )
    value_of_key = {value_key(name): value for value, name in enumerate(names)}
    classes: list[int] = []
    for entry in entries:
        value = names.index(entry) if entry in names else value_of_key.get(value_key(meant(entry, names)))
        if value is None:
            message = tr_later("The label column {column} has no class {name}; it has {names}.")
            raise input_error(message, column=column, name=quoted(entry), names=listed(names))
        if value in classes:
            raise input_error("The class {name} is named twice.", name=quoted(names[value]))
        classes.append(value)
    return classes
