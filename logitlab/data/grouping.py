"""Tables whose rows stand for many cases: frequency tables, and successes out of trials."""

import re
from collections.abc import Sequence

import numpy as np

from logitlab.cancel import checkpoint
from logitlab.data.cells import folded, listed
from logitlab.data.column import Column
from logitlab.data.identifiers import is_identifier
from logitlab.data.table import Table
from logitlab.errors import input_error

_NUMBER_OF = r"((n|no|num|number)[ _.]*(of[ _.])?)?"
_COUNTS_NAME = re.compile(
    r"(.*[ _.])?(counts?|freq|frequency)|frequencies|n|number|cnt|anzahl|häufigkeit|"
    rf"{_NUMBER_OF}(cases|people|persons|patients|subjects|obs)|"
    r"频数|频次|頻數|人数|例数|个数|数量|计数|빈도수?|도수|인원수?|명수|건수|개수"
)
_TRIALS_NAME = re.compile(
    rf"(.*[ _.])?(trials?|totals?|attempts)([ _.].*)?|n|m|number|(sample|group|batch)[ _.]?size|"
    rf"{_NUMBER_OF}(tot|total|trials|tested|exposed|treated|at[ _.]?risk|subjects|patients|applicants)|"
    r"总.*数|.*总数|合计|试验次数|样本量|(受试|观察|调查)?[人例]数|시행.*|전체.*|총.*|합계|표본 ?수"
)
_SUCCESSES_NAME = re.compile(
    rf"{_NUMBER_OF}(success(es)?|events?|deaths?|dead|died|killed|cases|positives?|yes|pass(ed|es)|hits|made|"
    r"respon(ses|ders|ded)|admitted|surviv(ed|ors)|damaged?|affected|infected|cured|germinated)|[rkys]|"
    r"(死亡|成功|阳性|发病|患病|有效).*|(사망|성공|양성|발생|합격).*"
)
_FAILURES_NAME = re.compile(
    rf"{_NUMBER_OF}(fail(ures?|ed|s)?|alive|negatives?|no|miss(es|ed)|rejected)|失败.*|실패.*"
)
_SHARE_NAME = re.compile(r"(.*[ _.])?(%|percent(age)?|pct|prop(ortion)?|share)|百分比|比例|비율|백분율")
_ROWS_A_PATTERN = 1.25  # a full table of two classes has 2, but cells without a case are often left out


def guess_counts(table: Table, label: Column) -> Column | None:
    """The column that says how many cases each row of a frequency table stands for."""
    named = (column for column in reversed(table.columns) if is_named_counts(column))
    return next((column for column in named if cell_columns(table, label, column)), None)


def is_named_counts(column: Column) -> bool:
    return _COUNTS_NAME.fullmatch(folded(column.name)) is not None


def cell_columns(table: Table, label: Column, counts: Column) -> list[Column]:
    """The columns that, with the label, define the cells of a frequency table. None if it is not one.

    There, no cell comes twice, and the same values come again with another class.
    """
    if counts is label or not _holds_counts(counts):
        return []
    others = [
        column
        for column in table.columns
        if column not in (label, counts)
        and not (column.missing.all() or is_identifier(table, column))
        and not (column.is_numeric and _SHARE_NAME.fullmatch(folded(column.name)))
    ]
    most = len(table) / _ROWS_A_PATTERN
    if not others or _distinct_rows(others, most) > most:
        return []
    return others if _distinct_rows([*others, label], len(table)) == len(table) else []


def _distinct_rows(columns: Sequence[Column], most: float) -> int:
    """Counting stops once there are more than `most`."""
    patterns = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        checkpoint()
        for part in (column.numbers, column.codes):
            values = np.unique(part, return_inverse=True)[1]
            patterns = np.unique(patterns * len(patterns) + values, return_inverse=True)[1]
        if patterns.max() >= most:
            break
    return int(patterns.max()) + 1


def guess_trials(table: Table, label: Column) -> Column | None:
    """The column of trials that the label seems to count successes out of."""
    if not _holds_counts(label) or np.nanmax(label.numbers) < 2:
        return None
    distinct = len(np.unique(label.numbers[~label.missing]))
    if distinct < min(3, len(table)):
        return None  # two codes, such as 1 and 2
    are_codes = np.nanmax(label.numbers) <= distinct <= len(table) / 2  # y may just as well be 0, 1 or 2
    is_named_so = is_named_successes(label) and not (are_codes and len(label.name) == 1)
    looks_counted = is_named_so or distinct > max(4, len(table) / 2)
    best: tuple[int, Column | None] = (1, None)
    for column in table.columns:
        is_named = is_named_trials(column)
        if column is label or not (is_named or looks_counted) or not _holds_counts(column):
            continue
        least, most = np.nanmin(column.numbers), np.nanmax(column.numbers)
        is_constant = least == most and (is_named or most <= 4 * np.nanmax(label.numbers))
        signs = is_named + bool(is_constant) + looks_counted
        if signs > best[0] and not np.any(label.numbers > column.numbers):
            best = signs, column
    return best[1]


def is_named_trials(column: Column) -> bool:
    return _TRIALS_NAME.fullmatch(folded(column.name)) is not None


def is_named_successes(column: Column) -> bool:
    return _SUCCESSES_NAME.fullmatch(folded(column.name)) is not None


def check_not_in_two_columns(table: Table) -> None:
    """Successes beside failures need their total, or each count of them would become a class."""
    counted = [each for each in table.columns if _holds_counts(each) and np.nanmax(each.numbers) > 2]
    successes = [each for each in counted if is_named_successes(each) and len(each.name) > 1]
    failures = [each for each in counted if _FAILURES_NAME.fullmatch(folded(each.name))]
    failures = [each for each in failures if not is_identifier(table, each)]
    if successes and failures:
        raise input_error(
            "Columns {names} seem to count successes and failures, so add a column “trials” of their sum.",
            names=listed([successes[0].name, failures[0].name]),
        )


def restates(column: Column, successes: Column, trials: Column) -> bool:
    """Whether a column is the failures, or the successes as a share, and so would give the label away."""
    with np.errstate(all="ignore"):
        share = successes.numbers / trials.numbers
        forms = ((trials.numbers - successes.numbers, 0.0), (share, 0.0051), (100 * share, 0.51))
        return any(np.allclose(column.numbers, form, 0, slack, equal_nan=True) for form, slack in forms)


def _holds_counts(column: Column) -> bool:
    return column.is_numeric and not column.texts and column.is_whole and not np.any(column.numbers < 0)
