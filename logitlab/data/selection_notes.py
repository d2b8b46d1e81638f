"""What the user is told of how a table became a data set."""

from collections.abc import Iterable

from logitlab.arrays import Ints
from logitlab.data.categories import level_notes
from logitlab.data.cells import listed, quoted, value_key
from logitlab.data.column import Column, Note
from logitlab.data.dataset import Dataset
from logitlab.data.guessing import remark_notes
from logitlab.data.roles import Roles
from logitlab.data.table import Table
from logitlab.messages import tr, tr_count, tr_later
from logitlab.wording import joined


def selection_notes(table: Table, roles: Roles, data: Dataset, dropped: Ints) -> tuple[Note, ...]:
    """`dropped` are the rows with a missing value. No code comes twice."""
    return _merged_by_code([*_case_notes(roles, data), *_notes(table, roles, data, dropped)])


def columns_with_gaps(columns: Iterable[Column], rows: Ints) -> str:
    return listed([column.name for column in columns if column.missing[rows].any()])


def _case_notes(roles: Roles, data: Dataset) -> Iterable[Note]:
    if roles.counts is not None:
        text = tr_later("Column {column} counts the cases: {cases:,} in all.")
        yield "counts", tr(text, column=quoted(roles.counts.name), cases=sum(data.counts))
    if roles.trials is not None:
        text = tr_later(
            "Column {label} counts successes out of the trials in {column}: {cases:,} trials in all."
        )
        names = {"label": quoted(roles.label.name), "column": quoted(roles.trials.name)}
        yield "grouped", tr(text, **names, cases=sum(data.counts))


def _notes(table: Table, roles: Roles, data: Dataset, dropped: Ints) -> Iterable[Note]:
    label, features, classes = roles.label, roles.features, data.classes
    yield from table.notes
    if len(dropped):
        sentence = tr_count(
            "{count} row was left out for a missing value in {columns} (row {row}).",
            "{count} rows were left out for a missing value in {columns} (the first is row {row}).",
            len(dropped),
            columns=columns_with_gaps(roles.columns, dropped),
            row=table.lines[dropped[0]],
        )
        yield "rows_dropped", sentence
    coded = []
    if roles.trials is None:
        coded.append(label)
        yield from remark_notes(table, label, classes)
    for column, predictor, values in zip(features, data.predictors, data.values.T, strict=True):
        if predictor.levels:
            coded.append(column)
            if not column.is_numeric:  # numbers are categories only because the user said so
                text = tr_later("Column {column} holds categories, and each is compared with {reference}.")
                reference = quoted(predictor.levels[predictor.reference])
                yield "text_coded", tr(text, column=quoted(column.name), reference=reference)
            yield from level_notes(predictor, values, data.cases)
    for column in coded:
        if respelled := column.values.respelled:
            sentence = tr(
                "In column {column}, spellings that differ only in case or spaces "
                "are one value, such as {rarer} and {usual}.",
                column=quoted(column.name),
                rarer=quoted(respelled[0][0]),
                usual=quoted(respelled[0][1]),
            )
            yield "spellings_merged", sentence
    for column in roles.columns:
        if column is not label or roles.trials is not None:
            yield from column.notes
    for name in classes:
        if twin := next((other for other in classes if other != name and _may_mean(name, other)), None):
            sentence = tr("{names} count as two different classes.", names=listed([name, twin]))
            yield "similar_classes", sentence
    if label.is_numeric and (words := [name for name in classes if name in label.texts]):
        message = tr_later("The label column {column} has text among its numbers: {names}.")
        sentence = tr(message, column=quoted(label.name), names=listed(words))
        yield "mixed_labels", sentence


def _may_mean(name: str, other: str) -> bool:
    """As "yes." and "Y" may mean "yes"."""
    bare, key = value_key(name.rstrip(".,;:!")), value_key(other)
    return bare == key or (bare == key[:1] and key.isascii() and key.isalpha() and not other.isupper())


def _merged_by_code(notes: Iterable[Note]) -> tuple[Note, ...]:
    sentences: dict[str, list[str]] = {}
    for code, sentence in notes:
        sentences.setdefault(code, []).append(sentence)
    return tuple((code, joined(group)) for code, group in sentences.items())
