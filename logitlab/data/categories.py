"""A column as categories: its levels, its reference, and what should be said of them."""

import re
from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.built_in_names import meant
from logitlab.data.cells import folded, listed, quoted, value_key
from logitlab.data.column import NO_TEXT, Column, Note
from logitlab.errors import input_error
from logitlab.limits import MAX_LEVELS
from logitlab.messages import tr_count, tr_later
from logitlab.predictors import Predictor

_RARE_CASES, _RARE_SHARE = 5, 0.05
_AMOUNT = re.compile(r"([\d.]+) ?[^\W\d][\w/]*")  # the file has "10 mg", which was read as 10
_MOST_SPELLINGS = 20 * MAX_LEVELS


def value_count(column: Column, rows: Ints | slice = slice(None)) -> int:
    """Quick even for a long column of measurements. Past the limit on levels, each spelling may count."""
    numbers, codes = column.numbers[rows], column.codes[rows]
    used = np.unique(codes[codes != NO_TEXT])
    texts = (
        len(used) if len(used) > _MOST_SPELLINGS else len({folded(column.texts[at]) for at in used.tolist()})
    )
    return len(np.unique(numbers[~np.isnan(numbers)])) + texts


def as_categories(column: Column, rows: Ints, reference: str | None) -> tuple[Predictor, Floats]:
    """Its levels are those that these rows have. Without a `reference`, it is the first."""
    name = quoted(column.name)
    if (count := value_count(column, rows)) > MAX_LEVELS:
        message = tr_later(
            "Column {column} has {count:,} different values, and categories can have {limit}: "
            "each level needs a weight of its own, and enough rows to estimate it."
        )
        raise input_error(message, column=name, count=count, limit=MAX_LEVELS)
    indices = column.values.indices[rows]
    is_present = np.bincount(indices, minlength=len(column.values)) > 0
    levels = tuple(column.values.names[value] for value in np.flatnonzero(is_present))
    if count < 2:
        message = tr_later(
            "Column {column} is {level} in every row that is used, so it has nothing to compare."
        )
        raise input_error(message, column=name, level=quoted(levels[0]))
    first = 0 if reference is None else level_number(column.name, levels, reference)
    return Predictor(column.name, levels, first), (np.cumsum(is_present) - 1.0)[indices]


def level_number(name: str, levels: tuple[str, ...], entry: str) -> int:
    """The exact spelling wins, and then any spelling of the same value."""
    entry, keys = meant(entry, levels), list(map(value_key, levels))
    if entry not in levels and value_key(entry) not in keys:
        if (amount := _AMOUNT.fullmatch(entry)) and value_key(amount[1]) in keys:
            return keys.index(value_key(amount[1]))
        message = tr_later("{column} has no level {level}; it has {levels}.")
        raise input_error(message, column=quoted(name), level=quoted(entry), levels=listed(levels))
    return levels.index(entry) if entry in levels else keys.index(value_key(entry))


def rare_levels(values: Floats, cases: Ints | None) -> dict[int, int]:
    """With how many cases each has."""
    sizes = np.bincount(values.astype(int), cases)
    is_rare = (sizes == 1) | ((sizes <= _RARE_CASES) & (sizes < _RARE_SHARE * sizes.sum()))
    return {level: int(sizes[level]) for level in np.flatnonzero(is_rare).tolist()}


def level_notes(predictor: Predictor, values: Floats, cases: Ints | None) -> Iterator[Note]:
    column = quoted(predictor.name)
    if rare := rare_levels(values, cases):
        sentence = tr_count(
            "In column {column}, the level {levels} is very rare (n = {sizes}), "
            "so its weight is very uncertain.",
            "In column {column}, the levels {levels} are very rare (n = {sizes}), "
            "so their weights are very uncertain.",
            len(rare),
            column=column,
            levels=listed([predictor.levels[level] for level in rare], most=4),
            sizes=listed(list(map(str, rare.values())), str, most=4),
        )
        yield "rare_level", sentence
