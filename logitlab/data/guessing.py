"""Which columns a table's author probably meant as the label and as the features."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

import numpy as np

from logitlab.data.cells import folded, listed, value_key
from logitlab.data.column import Column, Note
from logitlab.data.exported import exported_layout
from logitlab.data.grouping import (
    cell_columns,
    check_successes_are_counted,
    guess_counts,
    guess_trials,
    is_named_counts,
    is_named_successes,
    is_named_trials,
    restates,
)
from logitlab.data.identifiers import is_identifier, is_named_measurement
from logitlab.data.positive import positive_last
from logitlab.data.table import Table
from logitlab.errors import input_error
from logitlab.limits import MAX_CLASSES, MAX_LEVELS
from logitlab.messages import tr_count

SURE_LABEL_NAME = re.compile(r"(class[ _.]?)?labels?|class(es)?|targets?|类别|标签|레이블|클래스")
_OUTCOME_NAME = re.compile(r"outcome|diagnosis|survived|admit(ted)?|passed|default|churn")
_LIKELY_LABEL_NAME = re.compile(
    rf"y|response|species|category|klasse|classe|结果|결과|{_OUTCOME_NAME.pattern}"
)
_EXPOSURE_NAME = re.compile(
    r"sex|gender|group|arm|smok(er|es|ing)|expos(ed|ure)|treat(ed|ment)|vaccin(e|ated)|性别|吸烟|组别|성별|흡연"
)
_TRIED = 8  # grouped tables are narrow, and trying a column reads all the others
_NUMBERS_A_REMARK = 5  # at least, in a label column of numbers


def guess_label(table: Table, features: Sequence[Column], classes: Sequence[str]) -> Column:
    """A column named like a label, else the last one with few values. Chosen classes narrow the search.

    `features` are all the columns that have another role.
    """
    if (exported := exported_layout(table)) and exported.label not in features:
        return exported.label
    free = [column for column in reversed(table.columns) if column not in features]
    if not free:
        raise input_error("Every column is a feature, so none is left to be the label.")
    few = [column for column in free if column.has_few_values and len(column.values) > 0]
    if wanted := {value_key(name) for name in classes}:
        many = (column for column in free if not column.is_numeric or column.is_whole)
        few = _with_classes(few, wanted) or _with_classes(many, wanted) or few
    varied = [column for column in few if len(column.values) >= 2]
    # In a table of ten rows every column has few values, so look for what else marks classes.
    discrete = [column for column in varied if column.is_whole or not column.is_numeric]
    repeating = [column for column in discrete if max(column.values.counts) > 1]
    binary = [column for column in repeating if len(column.values) == 2]
    named = [column for column in few if SURE_LABEL_NAME.fullmatch(folded(column.name))]
    named = [column for column in named if classes or not _names_groups(table, column, free[:_TRIED])]
    if outcomes := [column for column in binary if _OUTCOME_NAME.fullmatch(folded(column.name))]:
        # Beside "survived", a "class" of several values is that of a ticket or a school.
        named = [each for each in named if folded(each.name) != "class" or each in binary] or outcomes
    for candidates in (
        [column for column in few if column.name == table.stated_label],
        named,
        [column for column in discrete if _is_likely_label(column, discrete)],
        () if classes else _grouped_labels(table, free, repeating, binary),
        repeating,
        # It may be no use as a label, but then the refusal is about the right column.
        [column for column in free if SURE_LABEL_NAME.fullmatch(folded(column.name))],
    ):
        for column in candidates:
            return column
    for column in (*(each for each in few if not each.is_numeric), *discrete, *varied, *few):
        if not classes and _is_no_outcome(column, free[0]):
            raise input_error(
                "No column repeats its values as classes do, so if this is a two-way table or is turned "
                "sideways, give it a row for each case, or for each combination with its count."
            )
        return column
    raise input_error(
        "No column can be the label, since none has between 2 and {limit} classes.", limit=MAX_CLASSES
    )


def _names_groups(table: Table, column: Column, last_first: Sequence[Column]) -> bool:
    """Whether a "class" is that of a ticket or a school, before a column of successes out of trials."""
    is_ticket = folded(column.name) == "class" and any(map(is_named_trials, last_first))
    if not is_ticket and max(column.values.counts) > 1:
        return False
    after = takewhile(lambda each: each is not column, last_first)
    return any(
        len(each.name) > 1 and is_named_successes(each) and guess_trials(table, each) for each in after
    )


def _is_no_outcome(column: Column, last: Column) -> bool:
    """One row a class makes sense only for a few points, with a word or a digit at the end of each."""
    are_codes = all(len(name) == 1 or not name[0].isdecimal() for name in column.values.names)
    return len(column.values) > 1 and max(column.values.counts) == 1 and not (column is last and are_codes)


def _grouped_labels(
    table: Table, free: Sequence[Column], repeating: Sequence[Column], binary: Sequence[Column]
) -> Iterator[Column]:
    """The label of a frequency table, or the successes of a table of trials. Columns come last first."""
    causes = [column for column in repeating if _EXPOSURE_NAME.fullmatch(folded(column.name))]
    binary = [column for column in binary if column not in causes]
    if any(is_named_counts(table, column) for column in table.columns):
        # Of several columns of two values, the one that is worded like an outcome, such as ill and well.
        worded = [
            each
            for each in binary
            if positive_last(each.values.names) != positive_last(each.values.names[::-1])
        ]
        likeliest = sorted(dict.fromkeys([*worded, *binary, *repeating]), key=causes.__contains__)
        yield from (column for column in likeliest[:_TRIED] if guess_counts(table, column))
    binary = [column for column in binary if not is_named_trials(column)]
    # Whatever repeats its values may be the label, so only a name can speak for a column before it.
    classes = [each for each in repeating if not (is_named_trials(each) or is_named_measurement(each))]
    last = [free[0], *takewhile(lambda column: column not in classes, free[:_TRIED])]
    named = [column for column in free[:_TRIED] if is_named_successes(column)]
    if free[0] not in binary or free[0] in named:
        yield from (column for column in (*named, *last) if guess_trials(table, column))
    if free[0] not in (*binary, *causes):
        check_successes_are_counted(table)


def _with_classes(columns: Iterable[Column], keys: set[str]) -> list[Column]:
    return [column for column in columns if keys <= set(map(value_key, column.values.names))]


def _is_likely_label(column: Column, last_first: Sequence[Column]) -> bool:
    name = folded(column.name)
    if name == "y" and max(column.values.counts) == 1:
        return False  # a coordinate, in a table so short that every column has few values
    if name == "y" and column is not last_first[0]:
        # Beside x, and before another column of classes, y is a coordinate.
        return len(column.values) < len(last_first[0].values)
    return _LIKELY_LABEL_NAME.fullmatch(name) is not None


def guess_features(table: Table, label: Column, taken: Sequence[Column] = ()) -> tuple[Column, ...]:
    """The first two number columns, else text columns of few levels, else IDs. All, in a frequency table.

    `taken` are the columns of counts or trials.
    """
    if (exported := exported_layout(table)) and exported.label is label:
        return tuple(column for column in exported.features if column not in taken)
    for counts in taken:
        cells = [column for column in cell_columns(table, label, counts) if len(column.values) > 1]
        if usable := [column for column in cells if column.is_numeric or len(column.values) <= MAX_LEVELS]:
            return tuple(usable)
    others = [
        column
        for column in table.columns
        if column is not label
        and column not in taken
        and not any(restates(column, label, trials) for trials in taken)
    ]
    measured = (column for column in others if column.is_numeric and not is_identifier(table, column))
    levelled = (column for column in others if _has_levels(column) and not is_identifier(table, column))
    found = (
        list(islice(measured, 2))
        or list(islice(levelled, 2))
        or [column for column in others if column.is_numeric]
        or [column for column in others if taken and 2 <= len(column.texts) <= MAX_LEVELS]
    )
    if not found:
        raise input_error(
            "No column besides the label holds numbers or categories, so none can be a feature."
        )
    return tuple(found[:2])


def _has_levels(column: Column) -> bool:
    """Whether it is text of a few values that repeat, unlike names or free text."""
    if column.is_numeric or len(column.texts) > 4 * MAX_LEVELS:  # a level may have several spellings
        return False
    return 2 <= len(column.values) <= min(MAX_LEVELS, max(2, sum(column.values.counts) // 2))


def guess_classes(table: Table, label: Column) -> list[int]:
    """The classes to keep when none are chosen, as indices into the label's values, the positive one last.

    Remarks are not among them: tell of those with `remark_notes`.
    """
    names = label.values.names
    if (exported := exported_layout(table)) and exported.label is label and exported.classes:
        # Its probability columns remember the order, and so which class was the positive one.
        return list(map(names.index, exported.classes))
    remarks = _remarks(label)
    kept = [value for value in range(len(names)) if value not in remarks]
    return [kept[at] for at in positive_last([names[value] for value in kept])] if len(kept) == 2 else kept


def _remarks(label: Column) -> list[int]:
    """Texts that each come once, among classes that are numbers."""
    if not label.is_numeric or not label.texts or not label.has_few_values:
        return []
    values = label.values
    words = [value for value, name in enumerate(values.names) if name in label.texts]
    are_rare = all(values.counts[value] == 1 for value in words)
    are_few = len(words) * _NUMBERS_A_REMARK <= sum(values.counts) - len(words)
    return words if are_rare and are_few and len(values) - len(words) >= 2 else []


def remark_notes(table: Table, label: Column, classes: Sequence[str]) -> Iterator[Note]:
    """What to say of the remarks in the label column that are not among the kept classes."""
    if remarks := [value for value in _remarks(label) if label.values.names[value] not in classes]:
        sentence = tr_count(
            "Row {rows} was left out, since its label {cells} is a remark and not a class.",
            "Rows {rows} were left out, since their labels {cells} are remarks and not classes.",
            len(remarks),
            rows=listed([str(table.lines[np.argmax(label.values.indices == each)]) for each in remarks], str),
            cells=listed([label.values.names[value] for value in remarks]),
        )
        yield "rows_dropped", sentence
