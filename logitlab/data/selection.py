"""From a table and a choice of label, features and classes to a data set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.data.categories import as_categories
from logitlab.data.cells import quoted
from logitlab.data.column import NO_TEXT, Column, Note
from logitlab.data.dataset import Dataset
from logitlab.data.exported import exported_layout
from logitlab.data.grouping import doubt_notes, guess_counts, guess_successes, guess_trials
from logitlab.data.guessing import guess_features, guess_label
from logitlab.data.outcomes import Outcomes, by_class, counts_in, out_of_trials
from logitlab.data.retelling import retold
from logitlab.data.roles import Roles
from logitlab.data.selection_notes import columns_with_gaps, selection_notes
from logitlab.data.table import Table
from logitlab.errors import InputError, input_error
from logitlab.limits import MAX_CELLS, MAX_MAGNITUDE, MAX_TERMS
from logitlab.messages import in_english, tr_count, tr_later
from logitlab.predictors import Predictor, Predictors


@dataclass(frozen=True)
class Selection:
    """Columns by name or by number from 1. None means a guess, or all the classes."""

    label: str | None = None
    features: tuple[str, ...] | None = None
    classes: tuple[str, ...] | None = None
    categorical: tuple[tuple[str, str | None], ...] = ()  # a column, and its reference if not the first level
    counts: str | None = None  # how many cases each row stands for. "": no column does
    trials: str | None = None  # what the label counts successes out of. "": no column is


@dataclass(frozen=True)
class Selected:
    dataset: Dataset  # its `table_rows` count the table's rows from 0
    selection: Selection  # with the guesses filled in, by exact names
    guessed: tuple[str, ...]  # which of "label" and "features"
    notes: tuple[Note, ...]  # no code comes twice


def select(table: Table, selection: Selection) -> Selected:
    """Raises InputError if the choice makes no usable data set."""
    guessed = tuple(field for field in ("label", "features") if getattr(selection, field) is None)
    selection = _as_exported(table, selection)
    roles = choose_columns(table, selection)
    outcomes, dropped = _outcomes(table, roles, selection.classes)
    references = {table.column(entry).name: level for entry, level in selection.categorical}
    found = [_predictor(table, column, outcomes.rows, references) for column in roles.features]
    predictors = Predictors(tuple(predictor for predictor, _ in found))
    _check_size(len(outcomes.rows), len(predictors.features))
    points = predictors.points_of(np.column_stack([values for _, values in found]))
    data = Dataset(points, outcomes.labels, predictors, outcomes.classes, outcomes.rows, outcomes.cases)
    counts = selection.counts if roles.counts is None else roles.counts.name
    trials = selection.trials if roles.trials is None else roles.trials.name
    with in_english():
        doubts = doubt_notes(table, roles) if counts is None and trials is None else ()
        notes = (*doubts, *selection_notes(table, roles, data, dropped))
    return Selected(
        data,
        Selection(
            roles.label.name, predictors.names, data.classes, tuple(references.items()), counts, trials
        ),
        guessed,
        notes,
    )


def _as_exported(table: Table, selection: Selection) -> Selection:
    """LogitLab's own CSV names its counts and its categories, which hold wherever the selection is silent."""
    if (layout := exported_layout(table)) is None:
        return selection
    taken = [table.column(each) for each in (*(selection.features or ()), selection.label) if each]
    is_open = selection.counts is None and not selection.trials
    if is_open and layout.counts is not None and layout.counts not in taken:
        selection = replace(selection, counts=layout.counts.name)
    if selection.label is None or selection.features is None:  # or a kind could not be taken back
        selection = replace(selection, categorical=(*layout.categorical, *selection.categorical))
    return selection


def _outcomes(table: Table, roles: Roles, classes: Sequence[str] | None) -> tuple[Outcomes, Ints]:
    """And the rows that are left out for a missing value."""
    label, gaps = roles.label, np.zeros(len(table), bool)
    for column in roles.columns:
        gaps |= column.missing
    if roles.trials is not None:
        outcomes = out_of_trials(table, label, roles.trials, np.flatnonzero(~gaps), classes)
        dropped = np.flatnonzero(gaps)
    else:
        outcomes = by_class(table, label, classes, ~gaps)
        dropped = np.union1d(by_class(table, label, classes, gaps).rows, np.flatnonzero(label.missing))
        if roles.counts is not None:
            outcomes = outcomes.counted(counts_in(table, roles.counts, outcomes.rows))
    present = outcomes.without_empty_classes()
    if len(present.classes) < 2 and len(dropped):
        text = tr_count(
            "Fewer than two classes are left without the {count} row with a missing value in {columns}.",
            "Fewer than two classes are left without the {count} rows with a missing value in {columns}.",
            len(dropped),
            columns=columns_with_gaps(roles.columns, dropped),
        )
        raise InputError(text)
    if len(present.classes) < 2:
        raise input_error("Fewer than two classes of {column} have any cases.", column=quoted(label.name))
    return present if classes is None else outcomes, dropped


def _check_size(rows: int, features: int) -> None:
    if features > MAX_TERMS:
        message = tr_later("{features:,} features are more than the limit of {limit:,} terms.")
        raise input_error(message, features=features, limit=MAX_TERMS)
    if rows * features > MAX_CELLS:
        message = tr_later("{rows:,} rows × {terms:,} terms are more than the limit of {limit:,}.")
        raise input_error(message, rows=rows, terms=features, limit=MAX_CELLS)


def choose_columns(table: Table, selection: Selection) -> Roles:
    if len(table.columns) == 1:
        raise input_error(
            "The table has only one column, but needs a label and a feature, "
            "each in its own cell or with a comma, semicolon or tab between them."
        )
    features = tuple(table.column(entry) for entry in selection.features or ())
    counts, trials = (
        table.column(entry) if entry else None for entry in (selection.counts, selection.trials)
    )
    taken = [each for each in (counts, trials) if each is not None]
    if len(taken) > 1:
        raise input_error("A table has a column of counts or a column of trials, and not both.")
    if selection.label is None:
        free = [column for column in reversed(table.columns) if column not in (*features, *taken)]
        label = None if trials is None else guess_successes(free, trials)
        if label is None:
            label = guess_label(table, [*features, *taken], selection.classes or ())
    else:
        label = table.column(selection.label)
    named = [table.column(entry) for entry, _ in selection.categorical]
    if not taken:
        # Whoever names classes of the label, or calls it categories, does not take it for successes.
        has_classes = label in named or (selection.classes and label.name not in selection.classes)
        trials = guess_trials(table, label) if selection.trials is None and not has_classes else None
        counts = guess_counts(table, label) if selection.counts is None and trials is None else None
        counts, trials = (None if each in (*features, *named) else each for each in (counts, trials))
        taken = [each for each in (counts, trials) if each is not None]
    if selection.features is None:
        try:
            wanted = [*guess_features(table, label, taken), *named]
        except InputError:
            if not (wanted := named):
                raise
        features = tuple(dict.fromkeys(each for each in wanted if each not in (label, *taken)))

    if not features:
        raise input_error("At least one feature is needed.")
    _check_size(0, len(features))
    if label in features:
        raise input_error(
            "Column {column} is the label, so it cannot also be a feature.", column=quoted(label.name)
        )
    if taken and taken[0] in (label, *features):
        message = tr_later("Column {column} counts the cases, so it cannot also be the label or a feature.")
        raise input_error(message, column=quoted(taken[0].name))
    for position, column in enumerate(features):
        if column in features[:position]:
            raise input_error("Column {column} is named twice as a feature.", column=quoted(column.name))
    return Roles(label, features, counts, trials)


def _predictor(
    table: Table, column: Column, rows: Ints, references: Mapping[str, str | None]
) -> tuple[Predictor, Floats]:
    checkpoint()
    if column.name in references or not column.is_numeric:
        return as_categories(column, rows, references.get(column.name))
    numbers = _numbers(table, column, rows)
    low, high = numbers.min(), numbers.max()
    has_two_values = bool(low < high and ((numbers == low) | (numbers == high)).all())
    return Predictor(column.name, has_two_values=has_two_values), numbers


def _numbers(table: Table, column: Column, rows: Ints) -> Floats:
    if column.doubt:
        raise InputError(retold(column.doubt))

    def where(row: int) -> dict[str, object]:
        return {"row": table.lines[row], "column": quoted(column.name), "cell": quoted(column.cell_text(row))}

    numbers = column.numbers[rows]
    if len(words := rows[column.codes[rows] != NO_TEXT]):
        if len(words) > len(column.texts) and column.has_few_values:  # such as 1, 2 and 3+
            message = tr_later(
                "Row {row} of column {column} holds {cell}, which is not a number, "
                "so use the column as categories, or correct such cells."
            )
            raise input_error(message, **where(words[0]))
        raise input_error(
            "Row {row} of column {column} holds {cell}, which is not a number.", **where(words[0])
        )
    if len(huge := rows[np.abs(numbers) > MAX_MAGNITUDE]):
        raise input_error(
            "Row {row} of column {column} holds {cell}, but a number must be finite and within ±{limit:g}.",
            limit=MAX_MAGNITUDE,
            **where(huge[0]),
        )
    return numbers
