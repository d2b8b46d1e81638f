"""Columns that only name or number the rows, and so say nothing about the label."""

import re

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.cells import folded
from logitlab.data.column import Column
from logitlab.data.table import Table

_ROW_NAME = re.compile(r"row[ _.]?(names?|number)|unnamed: 0|\.\.\.1")
_ID_NAME = re.compile(r"(.*[ _.-])?(id|uid|uuid)|id[ _.-].*|#|.*(编号|序号|学号|번호)|학번")
# These can also name a measurement (lipid, order number), so they mark an ID only if no value comes twice.
_COUNTER_NAME = re.compile(
    r"(.*[ _.])?(no|nr|num|number|code|key|#)\.?|.*(id|number|nummer)|id(no|nr|num|code)|index|idx|row|obs|"
    r"seqn?|record|mrn|emp(no|nr)|"
    r"(case|sample|subj(ect)?|student|patient|participant|respondent|cust(omer)?|user|account|serial)"
    r"(no|nr|num)?|(tele)?phone|ssn"
)
_MEASURED_NAME = re.compile(
    r"[xyz][ _]?[0-9]*|.*(acid|lipid|paid|fluid|solid|liquid|humid|\bbid|oid)|"
    r".*(时间|小时|年龄|剂量|시간|나이|용량)|"
    r"(.*[ _.])?(hour|minute|day|week|month|year|age|time|dose|dosage|score|level|temp|temperature)s?"
    r"([ _.(].*)?"
)
_NO_NAME = re.compile(r"column 1|v1|[0in]")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SURE_RUN = 10  # a column that counts 1, 2, 3… for this many rows is an ID, unless named as a measurement


def is_identifier(table: Table, column: Column) -> bool:
    """By its name, by numbers that count the rows, or by text that is different in every row."""
    name = folded(_WORD_START.sub(" ", column.name))
    if column.is_whole and _ID_NAME.fullmatch(name):
        return True
    whole = int(np.count_nonzero(column.numbers == np.floor(column.numbers)))
    if _ROW_NAME.fullmatch(name):
        return len(column.texts) == len(column) or 3 * whole >= len(column) or _are_resampled(column.numbers)
    if not column.is_numeric:
        return len(column.texts) == int(np.count_nonzero(~column.missing)) >= _SURE_RUN
    if column is table.columns[0] and column.name == "X" and len(column) / 2 < whole < len(column):
        return _are_resampled(column.numbers)  # as R's read.csv calls them
    if not column.is_whole or is_named_measurement(column):
        return False
    numbers = column.numbers[~np.isnan(column.numbers)]
    if _COUNTER_NAME.fullmatch(name):
        return len(np.unique(numbers)) == len(numbers)
    is_first, is_long = column is table.columns[0], len(numbers) >= _SURE_RUN
    if is_first and is_long:
        numbers = np.sort(numbers)  # the rows may have been shuffled since they were numbered
    return are_row_numbers(numbers) and (is_long or (is_first and _NO_NAME.fullmatch(name) is not None))


def is_named_measurement(column: Column) -> bool:
    return _MEASURED_NAME.fullmatch(folded(_WORD_START.sub(" ", column.name))) is not None


def are_row_numbers(numbers: Floats) -> bool:
    return numbers[0] in (0, 1) and np.array_equal(numbers, numbers[0] + np.arange(len(numbers)))


def _are_resampled(numbers: Floats) -> bool:
    """R calls further copies of row 3 "3.1" and "3.2"."""
    copies = numbers[numbers != np.floor(numbers)]
    return len(np.unique(numbers)) == len(numbers) and bool(np.isin(np.round(copies - 0.1, 1), numbers).all())
