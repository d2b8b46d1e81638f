"""Tables whose rows stand for many cases: frequency tables, and successes out of trials."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from logitlab.cancel import checkpoint
from logitlab.data.cells import folded, listed, quoted
from logitlab.data.column import Column, Note
from logitlab.data.identifiers import are_row_numbers, is_identifier, is_named_measurement
from logitlab.data.roles import Roles
from logitlab.data.table import Table
from logitlab.errors import input_error
from logitlab.limits import MAX_CLASSES
from logitlab.messages import tr, tr_later

_NUMBER_OF = r"((n|no|num|number)[ _.]*(of[ _.])?)?"
_UNITS = r"cases|people|persons|patients|subjects|students|respondents|individuals|obs(ervations)?"
_COUNTS_NAME = re.compile(
    rf"counts?([ _.]of[ _.].*)?|freq(uency|uencies|s)?|n(\(\))?|f|num(ber)?|cnt|tally|{_NUMBER_OF}({_UNITS})|"
    r"anzahl|häufigkeit|effectifs?|frecuencia|fréquence|"
    r"频数|频次|頻數|人数|人次|例数|个数|数量|计数|빈도수?|도수|인원수?|명수|건수|개수|사례 ?수"
)
# Before the label these are more often measured, like "platelet count".
_LAST_COUNTS_NAME = re.compile(r".*[ _.](counts?|freq|frequency)|total")
_TRIALS_NAME = re.compile(
    rf"(.*[ _.])?(trials?|totals?|attempts)([ _.].*)?|n|m|number|(sample|group|batch)[ _.]?size|gesamt|"
    rf"{_NUMBER_OF}(tot|total|trials|tested|exposed|treated|at[ _.]?risk|subjects|patients|applicants)|"
    rf"{_NUMBER_OF}(applied|sent|shown|invited|sown|planted|impressions)|"
    r"总.*数|.*总数|合计|试验次数|样本量|(受试|观察|调查)?[人例]数|시행.*|전체.*|총.*|합계|표본 ?수"
)
_SUCCESSES_NAME = re.compile(
    rf"{_NUMBER_OF}(success(es)?|events?|deaths?|dead|died|killed|cases|positives?|yes|pass(ed|es)|hits|made|"
    r"respon(ses|ders|ded)|admitted|surviv(ed|ors)|damaged?|affected|infected|cured|germinated|ill|sick|diseased|wins|won|"
    r"clicks|clicked|conversions)|[rkys]|"
    r"(死亡|成功|阳性|发病|患病|有效).*|(사망|성공|양성|발생|합격).*"
)
_FAILURES_NAME = re.compile(
    rf"{_NUMBER_OF}(fail(ures?|ed|s)?|alive|negatives?|no|miss(es|ed)|rejected|controls|healthy|well|loss(es)?|"
    r"lost|surviv(ed|ors))|(失败|存活|阴性).*|(실패|생존|음성).*"
)
_SHARE_NAME = re.compile(r"(.*[ _.])?(%|percent(age)?|pct|prop(ortion)?|share)|百分比|比例|비율|백분율")
_OUT_OF = re.compile(r"(\d{1,15}) ?(?:/|(?:out )?of) ?(\d{1,15})(?: ?\(.*\))?")
# The share of a table's cells that have a row. Those without a case are often left out,
# but in a few rows, a pair or two with the same values may be chance.
_SPARSE, _WELL_FILLED, _FEW_ROWS = 0.625, 0.75, 30
_MOST_DOUBTED = 10, 5_000  # columns and rows: a table of cells is small


def guess_counts(table: Table, label: Column) -> Column | None:
    """The column that says how many cases each row of a frequency table stands for.

    A negative count does not rule it out, so that the refusal can name that row.
    """
    named = (column for column in reversed(table.columns) if is_named_counts(table, column))
    whole = (column for column in named if column.is_whole and np.mean(column.numbers < 0) < 0.25)
    filled = _WELL_FILLED if len(table) < _FEW_ROWS else _SPARSE
    return next((column for column in whole if cell_columns(table, label, column, filled)), None)


def is_named_counts(table: Table, column: Column) -> bool:
    name = folded(column.name)
    is_last = column is table.columns[-1]
    return bool(_COUNTS_NAME.fullmatch(name) or (is_last and _LAST_COUNTS_NAME.fullmatch(name)))


def cell_columns(
    table: Table, label: Column, counts: Column, filled: float = _SPARSE, repeats: float = 0
) -> list[Column]:
    """The columns that, with the label, define the cells of a frequency table. Empty if it is not one.

    There, the same values come again with another class, and no cell comes twice, or this share at most.
    """
    if counts is label or not counts.is_numeric or counts.texts or are_row_numbers(counts.numbers):
        return []
    others = [
        column
        for column in table.columns
        if column not in (label, counts)
        and not (column.missing.all() or is_identifier(table, column))
        and not _is_share(column)
    ]
    most = len(table) / (filled * max(2, len(label.values) if label.has_few_values else MAX_CLASSES))
    if not others or _distinct_rows(others, most) > most:
        return []
    return others if _distinct_rows([*others, label], len(table)) >= (1 - repeats) * len(table) else []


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
    """The column of trials that the label seems to count successes out of.

    Where all signs agree, one row may have too many successes, so that the refusal can name that row.
    """
    signs_in_label = _signs_of_successes(label)
    if signs_in_label is None or len(table.columns) < 3:
        return None
    best: tuple[int, Column | None] = (1, None)
    for column in table.columns:
        is_named = is_named_trials(column)
        if column is label or not (is_named or signs_in_label) or not holds_counts(column):
            continue
        if not is_named and (is_named_measurement(column) or is_identifier(table, column)):
            continue
        least, most = np.nanmin(column.numbers), np.nanmax(column.numbers)
        is_near = most <= 4 * np.nanmax(label.numbers)
        is_constant = least == most and (is_named or is_near)
        is_plain = not (is_named or is_near) or _is_named_failures(column)
        signs = 2 * is_named + bool(is_constant) + min(signs_in_label, 2 - is_plain)
        signs -= is_named and signs == 2  # a name alone is not enough
        typos = int(is_named and signs > 3 and len(table) > 3)
        if signs > best[0] and np.count_nonzero(label.numbers > column.numbers) <= typos:
            best = signs, column
    return best[1]


def _signs_of_successes(label: Column) -> int | None:
    """One for a name such as `deaths`, and one for values too varied to be classes. None: it cannot be."""
    if not holds_counts(label) or (most := np.nanmax(label.numbers)) < 2:
        return None
    distinct, is_named = len(np.unique(label.numbers[~label.missing])), is_named_successes(label)
    if distinct < min(3, len(label)) and not (is_named and most > 9 and len(label) < 5):
        return None  # two codes, such as 1 and 2
    if is_named_measurement(label) and not is_named:
        return None  # a dose that happens to be less than the trials
    is_varied = distinct > max(4, len(label) / 2)
    if len(label.name) == 1 or np.nanmin(label.numbers) == 1:  # y may be 0, 1 or 2, and a grade 1 to 5
        is_named = is_named and not most <= distinct <= len(label) / 2
    return is_named + is_varied if len(label.name) > 1 else int(is_named or is_varied)


def is_named_trials(column: Column) -> bool:
    return _TRIALS_NAME.fullmatch(folded(column.name)) is not None


def is_named_successes(column: Column) -> bool:
    return _SUCCESSES_NAME.fullmatch(folded(column.name)) is not None


def _is_named_failures(column: Column) -> bool:
    return _FAILURES_NAME.fullmatch(folded(column.name)) is not None


def guess_successes(free: Sequence[Column], trials: Column) -> Column | None:
    """The label, once the trials are known. Columns come last first."""
    counted = [column for column in free if holds_counts(column)]
    return max(
        counted,
        key=lambda each: (
            is_named_successes(each) and len(each.name) > 1,
            not is_named_measurement(each) or is_named_successes(each),
            not _is_named_failures(each),
            not np.any(each.numbers > trials.numbers),
        ),
        default=None,
    )


def check_successes_are_counted(table: Table) -> None:
    """Successes beside failures, as a share or as 6/50, would otherwise each become a class."""
    for column in (each for each in table.columns if _is_out_of(table, each)):
        message = tr_later(
            "Column {column} seems to hold successes out of trials, such as {cell}, "
            "so give each of the two a column of its own."
        )
        raise input_error(message, column=quoted(column.name), cell=quoted(column.texts[0]))
    counted = [each for each in table.columns if holds_counts(each) and np.nanmax(each.numbers) > 2]
    successes = [each for each in counted if is_named_successes(each) and len(each.name) > 1]
    failures = [each for each in counted if _is_named_failures(each) and not are_row_numbers(each.numbers)]
    for pair in ([one.name, other.name] for one in successes for other in failures if one is not other):
        raise input_error(
            "Columns {names} seem to count successes and failures, so add a column “trials” of their sum.",
            names=listed(pair),
        )
    trials = next(filter(is_named_trials, counted), None)
    if trials is not None and (share := next(filter(_is_share, table.columns), None)) is not None:
        message = tr_later(
            "Column {share} seems to be a share of the trials in {trials}, "
            "so add a column with the number of successes."
        )
        raise input_error(message, share=quoted(share.name), trials=quoted(trials.name))


def _is_out_of(table: Table, column: Column) -> bool:
    """Cells such as 3/4 may also be dates, or grades that come again and again."""
    is_outcome = len(table.columns) == 2 or _SUCCESSES_NAME.fullmatch(
        folded(column.name).split("/")[0].strip()
    )
    if not is_outcome or 2 * len(column.texts) <= len(column) or column is table.columns[0]:
        return False
    return all(pair and int(pair[1]) <= int(pair[2]) for pair in map(_OUT_OF.fullmatch, column.texts))


def _is_share(column: Column) -> bool:
    return column.is_numeric and _SHARE_NAME.fullmatch(folded(column.name)) is not None


def doubt_notes(table: Table, roles: Roles) -> Iterator[Note]:
    """For a table that is fitted one row a case, though its rows may stand for more."""
    if len(table.columns) > _MOST_DOUBTED[0] or len(table) > _MOST_DOUBTED[1]:
        return
    label = roles.label
    if _signs_of_successes(label) and is_named_successes(label) and len(label.values) > len(table) / 2:
        text = tr_later(
            "Column {label} looks like a count of successes, but each of its values is now a class. "
            "If so, the column of their total needs the role of trials."
        )
        yield "grouped", tr(text, label=quoted(label.name))
        return
    for column in reversed(table.columns):
        is_named = is_named_counts(table, column)
        if not (is_named or (holds_counts(column) and not is_named_measurement(column))):
            continue
        if cell_columns(table, label, column, *((_WELL_FILLED, 0.2) if is_named else (1, 0))):
            text = tr_later(
                "This looks like a frequency table, but each row is now one case. "
                "If {column} says how many cases a row stands for, give it the role of counts."
            )
            yield "maybe_counts", tr(text, column=quoted(column.name))
            return


def restates(column: Column, successes: Column, trials: Column) -> bool:
    """Whether a column is the failures, or the successes as a share, and so would give the label away."""
    with np.errstate(all="ignore"):
        share = successes.numbers / trials.numbers
        forms = ((trials.numbers - successes.numbers, 0.0), (share, 0.0051), (100 * share, 0.51))
        return any(np.allclose(column.numbers, form, 0, slack, equal_nan=True) for form, slack in forms)


def holds_counts(column: Column) -> bool:
    return column.is_numeric and not column.texts and column.is_whole and not np.any(column.numbers < 0)
