"""Columns that only name or number the rows, and so say nothing about the label."""

import re

import numpy as np

from logitlab.data.cells import folded
from logitlab.data.column import Column
from logitlab.data.table import Table

_ROW_NAME = re.compile(r"row[ _.]?(names?|number)|unnamed: 0|\.\.\.1")
_ID_NAME = re.compile(r"(.*[ _.-])?(id|uid|uuid)|id[ _.-].*|#|.*(编号|序号|学号|번호)|학번")
# These can also name a measurement (lipid, order number), so they mark an ID only if no value comes twice.
_COUNTER_NAME = re.compile(
    r"(.*[ _.])?(no|nr|num|number|code|key)\.?|.*(id|number)|id(no|nr|num|code)|index|idx|row|obs|seqn?|"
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
    if _ROW_NAME.fullmatch(name):  # R calls a second copy of row 3 "3.1"
        whole = np.count_nonzero(column.numbers == np.floor(column.numbers))
        return len(column.texts) == len(column) or 3 * int(whole) >= len(column)
    if not column.is_numeric:
        return len(column.texts) == int(np.count_nonzero(~column.missing)) >= _SURE_RUN
    if not column.is_whole or _MEASURED_NAME.fullmatch(name):
        return False
    numbers = column.numbers[~np.isnan(column.numbers)]
    if _COUNTER_NAME.fullmatch(name):
        return len(np.unique(numbers)) == len(numbers)
    is_first, is_long = column is table.columns[0], len(numbers) >= _SURE_RUN
    if is_first and is_long:
        numbers = np.sort(numbers)  # the rows may have been shuffled since they were numbered
    counts_up = numbers[0] in (0, 1) and np.array_equal(numbers, numbers[0] + np.arange(len(numbers)))
    return counts_up and (is_long or (is_first and _NO_NAME.fullmatch(name) is not None))
