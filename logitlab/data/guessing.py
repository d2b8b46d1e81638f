"""Which columns a table's author probably meant as the label and as the features."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from logitlab.data.cells import folded, value_key
from logitlab.data.column import Column
from logitlab.data.table import Table
from logitlab.errors import input_error
from logitlab.limits import MAX_CLASSES

SURE_LABEL_NAME = re.compile(r"(class[ _.]?)?labels?|class(es)?|targets?|类别|标签|레이블|클래스")
_LIKELY_LABEL_NAME = re.compile(
    r"y|outcome|response|species|category|diagnosis|survived|admit(ted)?|passed|default|churn|klasse|classe"
)
_ID_NAME = re.compile(r"(.*[ _.-])?id|id[ _.-].*|#|unnamed: 0|row[ _.]?(names?|number)|编号|序号|学号|번호")
_CAMEL_CASE_ID = re.compile(r".*[a-z]I[dD]")
# These can also name a measurement, so they mark an ID only if no value comes twice.
_COUNTER_NAME = re.compile(
    r"(.*[ _.])?(no|nr|number)\.?|index|idx|row|obs|case|sample|subject|student|patient|participant"
)
_COORDINATE_NAME = re.compile(r"[xyz][ _]?[0-9]*")
_RESULT_NAMES = re.compile(r"split( \(\d+\))?\nprediction( \(\d+\))?")
_PROBABILITY_NAME = re.compile(r"P\((.*)\)", re.DOTALL)
_SURE_RUN = 10  # a column that counts 1, 2, 3… for this many rows is an ID, wherever it stands


class ExportedLayout(NamedTuple):
    """LogitLab's own CSV: the features, the label, split, prediction, and P(class) for each class."""

    features: tuple[Column, ...]
    label: Column
    classes: tuple[str, ...]


def exported_layout(table: Table) -> ExportedLayout | None:
    end = len(table.columns)
    classes: list[str] = []
    while end and (match := _PROBABILITY_NAME.fullmatch(table.names[end - 1])):
        classes.insert(0, match[1])
        end -= 1
    if end < 4 or not _RESULT_NAMES.fullmatch("\n".join(table.names[end - 2 : end])):
        return None
    return ExportedLayout(table.columns[: end - 3], table.columns[end - 3], tuple(classes))


def guess_label(table: Table, features: Sequence[Column], classes: Sequence[str]) -> Column:
    """A column named like a label, else the last one with few values. Chosen classes narrow the search."""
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
    for candidates in (
        [column for column in few if SURE_LABEL_NAME.fullmatch(folded(column.name))],
        [column for column in discrete if _is_likely_label(column, discrete)],
        [column for column in discrete if max(column.values.counts) > 1],
        # The next two may be no use as labels, but then the refusal is about the right column.
        [column for column in free if SURE_LABEL_NAME.fullmatch(folded(column.name))],
        [column for column in few if not column.is_numeric],
        discrete,
        varied,
        few,
    ):
        if candidates:
            return candidates[0]
    raise input_error(
        "No column can be the label, since none has between 2 and {limit} classes.", limit=MAX_CLASSES
    )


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


def guess_features(table: Table, label: Column) -> tuple[Column, ...]:
    """The first two number columns, passing over row numbers and IDs unless nothing else is there."""
    if (exported := exported_layout(table)) and exported.label is label:
        return exported.features
    others = [column for column in table.columns if column is not label]
    numeric = (column for column in others if column.is_numeric)
    measured = (column for column in numeric if not _is_identifier(column, column is table.columns[0]))
    found = (
        list(islice(measured, 2))
        or [column for column in others if column.is_two_valued_text]
        or [column for column in others if column.is_numeric]
    )
    if not found:
        raise input_error(
            "No column besides the label holds numbers, so there is nothing to use as a feature."
        )
    return tuple(found[:2])


def _is_identifier(column: Column, is_first: bool) -> bool:
    name = folded(column.name)
    if not column.is_whole or _COORDINATE_NAME.fullmatch(name):
        return False
    if _ID_NAME.fullmatch(name) or _CAMEL_CASE_ID.fullmatch(column.name):
        return True
    numbers = column.numbers[~np.isnan(column.numbers)]
    if _COUNTER_NAME.fullmatch(name):
        ordered = np.sort(numbers)
        return bool(np.all(ordered[1:] != ordered[:-1]))
    if len(numbers) >= _SURE_RUN and is_first:
        numbers = np.sort(numbers)  # the rows may have been shuffled since they were numbered
    counts_up = numbers[0] in (0, 1) and np.array_equal(numbers, numbers[0] + np.arange(len(numbers)))
    return counts_up and (is_first or len(numbers) >= _SURE_RUN)
