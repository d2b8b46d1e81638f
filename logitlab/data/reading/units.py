"""Numbers that are written with a unit, such as 12 kg, 25% and ($5)."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from logitlab.arrays import Ints
from logitlab.cancel import checkpoint
from logitlab.data.cells import folded, number_text, quoted
from logitlab.data.column import NO_TEXT, Column
from logitlab.limits import MAX_CLASSES
from logitlab.messages import tr
from logitlab.typed_numbers import read_number

KNOWN_UNIT = re.compile(
    r"[%€£¥₩₹]|\w*\$|°[cf]?|[kcdmμun]?[gml](/\w+)?|m?s|lbs?|oz|ft|in|iu|ppm|mmhg|eur|usd|h|"
    r"(sec|min|hr|hour|day|week|month|yr|year)s?|[岁元天年세원]|小时|分钟|公斤|毫克|시간|개월"
)
_SIGNS = "%$€£¥₩₹"
_CURRENCY_FIRST = re.compile(r"([-+−(]?) *((?:[A-Z]{1,2})?\$|[€£¥₩₹]|USD|EUR|GBP|CHF|RMB|CNY|KRW) *(.+)")
_UNIT_LAST = re.compile(r"(.{0,40}\d)\s?([%％$€£¥₩₹℃]|°[CF]?|[^\W\d_]{1,8}(?:/[^\W\d_]{1,4}[23]?)?)(\)?)")
_MULTIPLIER = re.compile(r"\d ?([kKM]|bn|[千万亿천만억].*)$")


def split_unit(cell: str) -> tuple[str, str] | None:
    """The number and the unit of a cell such as "$5" or "12 kg"."""
    if match := _CURRENCY_FIRST.fullmatch(cell):
        number, unit = "0" if match[3] == "-" else match[1] + match[3], match[2]  # accountants' zero is $ -
    elif match := _UNIT_LAST.fullmatch(cell):
        number, unit = match[1] + match[3], match[2]
    else:
        return None
    return None if read_number(number) is None else (number, unit)


def _key(unit: str) -> str:
    """Equal for kg and Kg, and for hour, hours and hr."""
    key = folded(unit).removesuffix("s") if len(unit) > 2 else folded(unit)
    return {"yr": "year", "hr": "hour", "h": "hour", "minute": "min", "second": "sec"}.get(key, key)


def without_unit(column: Column, mark: str, lines: Ints) -> Column:
    """Cells with the column's usual unit become numbers. The others stay text, so a refusal can name them."""
    if not any(map(split_unit, column.texts[:MAX_CLASSES])):
        return column
    uses = np.bincount(column.codes[column.codes != NO_TEXT], minlength=len(column.texts))
    amounts, units, tally = np.full(len(uses), np.nan), [""] * len(uses), Counter[str]()
    for code, text in enumerate(column.texts):
        checkpoint()
        if parts := split_unit(text):
            amounts[code], units[code] = read_number(parts[0], mark), _key(parts[1])
            tally[units[code]] += uses[code]
    unit = tally.most_common(1)[0][0]
    fits, is_word = np.array(units) == unit, np.isnan(amounts)
    first = column.texts[int(fits.argmax())]
    bare = ~np.isnan(column.numbers)
    is_unit = KNOWN_UNIT.fullmatch(unit) or (" " in first and len(tally) == 1)
    are_names = not is_unit or np.any(uses[is_word] > 1)  # as are 1st and 2nd, or placebo, 5 mg and 10 mg
    if (are_names and len(uses) <= min(MAX_CLASSES, uses.sum() // 2)) or not (is_unit or fits.mean() > 0.8):
        return column
    if tally[unit] + bare.sum() < uses[~fits].sum() or (tally.total() < bare.sum() and unit not in _SIGNS):
        return column  # codes such as 12G and 3A, or a typo such as 1O

    scale = 100 if unit == "%" else 1
    is_read = (column.codes != NO_TEXT) & fits[column.codes]
    numbers = np.where(is_read, amounts[column.codes], column.numbers) / scale
    sentence = tr(
        "Column {column} was read without its unit, so {cell} is {value}.",
        column=quoted(column.name),
        cell=quoted(first),
        value=number_text(amounts[fits][0] / scale),
    )
    read = replace(column.without_texts(fits), numbers=numbers, notes=(("units", sentence),))
    odd = (column.codes != NO_TEXT) & ~(fits | is_word)[column.codes]
    if unit == "%" or _MULTIPLIER.search(first):  # is 0.5 a half, or 0.5%?
        odd |= bare & (column.numbers != 0) & ((np.abs(column.numbers) <= 1) | (unit != "%"))
    if not odd.any():
        return read
    doubt = tr(
        "Row {row} of column {column} holds {cell}, but others are like {other}, so use one unit.",
        row=lines[odd.argmax()],
        column=quoted(column.name),
        cell=quoted(column.cell_text(int(odd.argmax()))),
        other=quoted(first),
    )
    return replace(read, doubt=doubt)
