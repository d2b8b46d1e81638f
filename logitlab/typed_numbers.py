"""The one grammar of numbers as people write them, in fields, options and tables."""

import re
import unicodedata
from math import isfinite

from logitlab.errors import input_error

POINT, COMMA = ".", ","
SPACING = " '’\u00a0\u202f\u2009"  # these only ever group thousands


def digits_pattern(mark: str) -> str:
    """A regular expression for digits with this decimal mark, and perhaps with grouped thousands."""
    grouping = (POINT if mark == COMMA else COMMA) + SPACING
    return rf"(?:(?:[1-9]\d{{0,2}}(?:[{grouping}]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"


_PLAIN = re.compile(r"[+-]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity)")
_NUMBER = {  # a number with an exponent never has its thousands grouped
    mark: re.compile(rf"[+-]?(?:{digits_pattern(mark)}|\d+(?:[{mark}]\d*)?[eE][+-]?\d+)")
    for mark in (POINT, COMMA)
}
_WITHOUT_GROUPING = {
    POINT: str.maketrans("", "", COMMA + SPACING),
    COMMA: str.maketrans(COMMA, POINT, POINT + SPACING),
}
_NEGATIVE = re.compile(r"\(([\d.,][^()]*)\)|([\d.,][^-]*)-|[−–](.+)")  # (2), 2- and −2
_NOT_A_DIGIT = "No"  # untranslated: Unicode's category for signs such as ² and ½
_LONGEST_NUMBER = 400
# What the keys of a number give while a Chinese or Korean input method is on.
_AS_KEYED = str.maketrans("０１２３４５６７８９。．，、；％＋－＿ｅＥ", "0123456789..,,;%+-_eE")


def plain_number(text: str) -> float | None:
    """The value of a number written with a decimal point. Unlike `float`, this refuses 1_000 and nan."""
    text = text.strip().lower().replace("−", "-")
    return float(text) if _PLAIN.fullmatch(text) else None


def read_number(text: str, mark: str = POINT) -> float | None:
    """The value of a stripped text, or None. The decimal `mark` only settles texts such as 1,234."""
    if len(text) > _LONGEST_NUMBER:
        return None
    if negative := _NEGATIVE.fullmatch(text):
        text = "-" + "".join(filter(None, negative.groups()))
    if not text.isascii() and _NOT_A_DIGIT not in map(unicodedata.category, text):
        text = unicodedata.normalize("NFKC", text).replace("−", "-")  # full-width digits, but not 10²
    for candidate in (mark, POINT if mark == COMMA else COMMA):
        if _NUMBER[candidate].fullmatch(text):
            return float(text.translate(_WITHOUT_GROUPING[candidate]))
    return plain_number(text)


def as_keyed(text: str) -> str:
    return text.translate(_AS_KEYED)


def _typed(text: str, mark: str = POINT) -> float | None:
    """Unlike a table's cell, it may be 10_000 or 25%, and may not be infinite."""
    value = read_number(re.sub(r"(?<=\d)_(?=\d{3}(?!\d))|\s*%$", "", as_keyed(text).strip()), mark)
    return value if value is not None and isfinite(value) else None


def parse_number(text: str) -> float:
    """0,5 is a half, while 10,000 is ten thousand, as the app itself writes it. 25% is 25."""
    if (value := _typed(text)) is None:
        raise input_error("“{text}” is not a number.", text=text)
    return value


def refuse_per_cent(text: str) -> None:
    """A feature's column may hold 25% as 0.25 or as 25, so a guess could be 100 times off."""
    if "%" in as_keyed(text):
        raise input_error(
            "Write “{text}” without %: 50% is 0.5 if the table has that sign, and otherwise 50.", text=text
        )


def parse_amount(text: str) -> float:
    """A value of a feature, or an increase in it."""
    refuse_per_cent(text)
    return parse_number(text)


def readings_of(text: str) -> set[float]:
    """All that it may mean: 1,386 is large or small, and 42% is 42 or 0.42."""
    values = {parse_number(text)}
    if COMMA in (keyed := as_keyed(text)) and (other := _typed(text, COMMA)) is not None:
        values.add(other)
    return values | {each / 100 for each in values if "%" in keyed}


def parse_whole(text: str) -> int:
    if not (value := parse_number(text)).is_integer():
        raise input_error("“{text}” is not a whole number.", text=text)
    return int(value)


def parse_numbers(text: str, count: int | None = None) -> tuple[float, ...]:
    """Commas separate the numbers, unless semicolons or bare spaces do: then they are decimal marks.

    Of two ways to read a text, one that gives `count` numbers wins. The caller still checks the count.
    """
    keyed = as_keyed(text)
    words = keyed.replace(";", " ").split()
    by_commas = [_typed(part) for word in words for part in word.split(COMMA) if part]
    by_gaps = [_typed(word.strip(COMMA), COMMA if COMMA in word.strip(COMMA) else POINT) for word in words]
    commas_are_decimal = (len(words) > 1 or ";" in keyed) and all(word == word.strip(COMMA) for word in words)
    readings = [by_gaps, by_commas] if commas_are_decimal else [by_commas, by_gaps]
    if count == 1:
        readings.insert(0, [_typed(text)])
    if not (usable := [reading for reading in readings if None not in reading]):
        raise input_error("“{text}” is not a list of numbers, such as 1, −0.5, 2.", text=text)
    best = next((reading for reading in usable if len(reading) == count), usable[0])
    return tuple(value for value in best if value is not None)
