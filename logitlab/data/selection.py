"""From a table and a choice of label, features and classes to a data set."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.data.cells import listed, quoted, value_key
from logitlab.data.column import NO_TEXT, Column, Note
from logitlab.data.dataset import Dataset
from logitlab.data.guessing import exported_layout, guess_features, guess_label
from logitlab.data.table import Table
from logitlab.errors import InputError, input_error
from logitlab.limits import MAX_CLASSES, MAX_MAGNITUDE, MAX_TERMS
from logitlab.messages import tr, tr_count, tr_later


@dataclass(frozen=True)
class Selection:
    """Columns by name or by number from 1. None means a guess, or all the classes."""

    label: str | None = None
    features: tuple[str, ...] | None = None
    classes: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Selected:
    dataset: Dataset  # its `table_rows` count the table's rows from 0
    selection: Selection  # with every field filled in, by exact names
    guessed: tuple[str, ...]  # which of "label" and "features"
    notes: tuple[Note, ...]  # no code comes twice


def select(table: Table, selection: Selection) -> Selected:
    """Raises InputError if the choice makes no usable data set."""
    label, features = _choose_columns(table, selection)
    classes = _choose_classes(table, label, selection.classes)

    wanted = np.isin(label.values.indices, classes) | label.missing
    gaps = np.zeros(len(table), bool)
    for column in (*features, label):
        gaps |= column.missing
    rows, dropped = np.flatnonzero(wanted & ~gaps), np.flatnonzero(wanted & gaps)
    points = np.empty((len(rows), len(features)))
    for position, column in enumerate(features):
        checkpoint()
        points[:, position] = _feature_values(table, column, rows)

    row_values = label.values.indices[rows]
    rows_left = np.bincount(row_values, minlength=len(label.values))
    if np.count_nonzero(rows_left) < 2:
        text = tr_count(
            "Fewer than two classes are left without the {count} row with a missing value in {columns}.",
            "Fewer than two classes are left without the {count} rows with a missing value in {columns}.",
            len(dropped),
            columns=_columns_with_gaps((*features, label), dropped),
        )
        raise InputError(text)
    if selection.classes is None:
        classes = [value for value in classes if rows_left[value]]
    class_of_value = np.zeros(len(label.values), np.int64)
    class_of_value[classes] = np.arange(len(classes))

    names = tuple(column.name for column in features)
    class_names = tuple(label.values.names[value] for value in classes)
    return Selected(
        Dataset(points, class_of_value[row_values], names, class_names, rows),
        Selection(label.name, names, class_names),
        tuple(field for field in ("label", "features") if getattr(selection, field) is None),
        _merged_by_code(_notes(table, label, features, class_names, dropped)),
    )


def _choose_columns(table: Table, selection: Selection) -> tuple[Column, tuple[Column, ...]]:
    if len(table.columns) == 1:
        raise input_error(
            "The table has only one column, but needs a label and a feature, "
            "each in its own cell or with a comma, semicolon or tab between them."
        )
    features = tuple(table.column(entry) for entry in selection.features or ())
    if selection.label is None:
        label = guess_label(table, features, selection.classes or ())
    else:
        label = table.column(selection.label)
    if selection.features is None:
        features = guess_features(table, label)

    if not features:
        raise input_error("At least one feature is needed.")
    if len(features) > MAX_TERMS:
        message = tr_later("{features:,} features are more than the limit of {limit:,} terms.")
        raise input_error(message, features=len(features), limit=MAX_TERMS)
    if label in features:
        raise input_error(
            "Column {column} is the label, so it cannot also be a feature.", column=quoted(label.name)
        )
    for position, column in enumerate(features):
        if column in features[:position]:
            raise input_error("Column {column} is named twice as a feature.", column=quoted(column.name))
    return label, features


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
        return _default_order(table, label)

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
        value = names.index(entry) if entry in names else value_of_key.get(value_key(entry))
        if value is None:
            message = tr_later("The label column {column} has no class {name}; it has {names}.")
            raise input_error(message, column=column, name=quoted(entry), names=listed(names))
        if value in classes:
            raise input_error("The class {name} is named twice.", name=quoted(names[value]))
        classes.append(value)
    return classes


def _default_order(table: Table, label: Column) -> list[int]:
    keys = [value_key(name) for name in label.values.names]
    if (exported := exported_layout(table)) and exported.label is label:
        # Its probability columns remember the order, and so which class was the positive one.
        order = [keys.index(key) for key in map(value_key, exported.classes) if key in keys]
        if sorted(order) == list(range(len(keys))):
            return order
    return list(range(len(keys)))


def _feature_values(table: Table, column: Column, rows: Ints) -> Floats:
    if column.doubt:
        raise InputError(column.doubt)
    if column.is_two_valued_text:
        return column.values.indices[rows].astype(float)

    def where(row: int) -> dict[str, object]:
        return {"row": table.lines[row], "column": quoted(column.name), "cell": quoted(column.cell_text(row))}

    words, numbers = rows[column.codes[rows] != NO_TEXT], column.numbers[rows]
    if len(words) and column.is_numeric:
        raise input_error(
            "Row {row} of column {column} holds {cell}, which is not a number.", **where(words[0])
        )
    if len(words):
        raise input_error(
            "Row {row} of column {column} holds {cell}, which is not a number, "
            "and text can be a feature only if it has exactly two values.",
            **where(words[0]),
        )
    if len(huge := rows[np.abs(numbers) > MAX_MAGNITUDE]):
        raise input_error(
            "Row {row} of column {column} holds {cell}, but a number must be finite and within ±{limit:g}.",
            limit=MAX_MAGNITUDE,
            **where(huge[0]),
        )
    return numbers


def _columns_with_gaps(columns: Iterable[Column], rows: Ints) -> str:
    return listed([column.name for column in columns if column.missing[rows].any()])


def _notes(
    table: Table, label: Column, features: Sequence[Column], classes: Sequence[str], dropped: Ints
) -> Iterable[Note]:
    yield from table.notes
    if len(dropped):
        sentence = tr_count(
            "{count} row was left out for a missing value in {columns} (row {row}).",
            "{count} rows were left out for a missing value in {columns} (the first is row {row}).",
            len(dropped),
            columns=_columns_with_gaps((*features, label), dropped),
            row=table.lines[dropped[0]],
        )
        yield "rows_dropped", sentence
    coded = [column for column in features if column.is_two_valued_text]
    for column in coded:
        zero, one = map(quoted, column.values.names)
        message = tr_later("In column {column}, {zero} counts as 0 and {one} as 1.")
        sentence = tr(message, column=quoted(column.name), zero=zero, one=one)
        yield "text_coded", sentence
    for column in (label, *coded):
        if respelled := column.values.respelled:
            sentence = tr(
                "In column {column}, spellings that differ only in case or spaces "
                "are one value, such as {rarer} and {usual}.",
                column=quoted(column.name),
                rarer=quoted(respelled[0][0]),
                usual=quoted(respelled[0][1]),
            )
            yield "spellings_merged", sentence
    for column in features:
        yield from column.notes
    for name in classes:
        bare = value_key(name.rstrip(".,;:!"))
        if twin := next((other for other in classes if other != name and value_key(other) == bare), None):
            sentence = tr("{names} count as two different classes.", names=listed([name, twin]))
            yield "similar_classes", sentence
    if label.is_numeric and (words := [name for name in classes if name in label.texts]):
        message = tr_later("The label column {column} has text among its numbers: {names}.")
        sentence = tr(message, column=quoted(label.name), names=listed(words))
        yield "mixed_labels", sentence


def _merged_by_code(notes: Iterable[Note]) -> tuple[Note, ...]:
    sentences: dict[str, list[str]] = {}
    for code, sentence in notes:
        sentences.setdefault(code, []).append(sentence)
    return tuple((code, " ".join(group)) for code, group in sentences.items())
