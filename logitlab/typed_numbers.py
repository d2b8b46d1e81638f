"""Numbers that a user types into a field or an option."""

from math import isfinite

from logitlab.data.reading.numbers import read_number
from logitlab.errors import InputError
from logitlab.messages import tr


def parse_number(text: str) -> float:
    value = read_number(text.strip().removesuffix("%").strip())
    if value is None or not isfinite(value):
        raise InputError(tr("“{text}” is not a number.", text=text))
    return value


def parse_whole(text: str) -> int:
    if not (value := parse_number(text)).is_integer():
        raise InputError(tr("“{text}” is not a whole number.", text=text))
    return int(value)


def parse_numbers(text: str) -> tuple[float, ...]:
    return tuple(map(parse_number, text.replace(",", " ").replace(";", " ").split()))
