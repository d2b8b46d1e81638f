"""A sum worked out line by line, as on a blackboard."""

from collections.abc import Iterable
from math import floor, isfinite, log10
from typing import Literal, NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.learn.terms import Terms
from logitlab.messages import tr
from logitlab.wording import MINUS, isolated, number

RowKind = Literal["title", "rule", "header", "plain", "aside", "total", "result"]


class Row(NamedTuple):
    """Cells fill the last columns, and the title has the room that they leave."""

    title: str
    cells: tuple[str, ...] = ()
    note: str = ""  # how the cells were worked out
    kind: RowKind = "plain"
    label: int | None = None  # the class whose marker goes before the title
    hollow: bool = False


def term_title(terms: Terms, term: int, features: tuple[str, ...]) -> str:
    return terms.name(term, features, isolated) or tr("intercept")


def fixed(value: float, decimals: int = 3) -> str:
    """With the same decimals all down a column, so that it can be added up."""
    if not isfinite(value):
        return tr("too large")
    if abs(value) >= 1e5:
        return number(value, 4)
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", MINUS)


def factor(value: float, decimals: int = 3) -> str:
    """For a number that is multiplied, and so needs its digits however small it is."""
    return number(value, 3) if 0 < abs(value) < 10.0 ** (2 - decimals) / 2 else fixed(value, decimals)


def precise(value: float) -> str:
    """To four significant digits at least."""
    if 0 < abs(value) < 1:
        return number(value, 4) if abs(value) < 1e-3 else fixed(value, 3 - floor(log10(abs(value))))
    return fixed(value)


def cells(values: Iterable[float], decimals: int) -> tuple[str, ...]:
    return tuple(fixed(float(value), decimals) for value in values)


def decimals_for(values: Floats) -> int:
    """Enough to show three digits of the largest."""
    largest = float(np.abs(values).max())
    return min(max(2 - floor(log10(largest)), 4), 8) if 0 < largest < np.inf else 4
