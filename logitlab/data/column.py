"""One column of a table, and what it can be used for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Bools, Floats, Ints, frozen
from logitlab.cancel import checkpoint
from logitlab.data.cells import MISSING, folded, listed, number_text, quoted
from logitlab.limits import MAX_CLASSES
from logitlab.messages import in_english, tr
from logitlab.typed_numbers import plain_number

Note = tuple[str, str]  # a code, and a sentence in English, since it is saved. `retold` translates it

NO_TEXT = -1
NO_VALUE = -1
_OWN_ORDER = "own_order"  # a note with this code says that `texts` are in order. Notes are saved
_SAMPLE_ROWS = 200  # nearly always enough to show that a column has too many values to be a label


@dataclass(frozen=True, eq=False)
class Values:
    """A column's distinct values in class order: numbers by size, then text, usually by the alphabet."""

    names: tuple[str, ...]
    counts: tuple[int, ...]
    indices: Ints  # (rows,), into `names`, or NO_VALUE where the cell is missing
    respelled: tuple[tuple[str, str], ...]  # a rarer spelling, and the name that it counts as

    def __len__(self) -> int:
        return len(self.names)


@dataclass(frozen=True, eq=False)
class Column:
    """Each cell is a number, a text or missing, so that one stray word does not retype the rest."""

    name: str
    numbers: Floats  # (rows,), NaN where the cell is not a number
    codes: Ints  # (rows,), indices into `texts`, or NO_TEXT
    texts: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()  # how the cells were read; told when the column is a feature
    doubt: str | None = None  # why its numbers cannot be trusted; raised when the column is a feature

    def __post_init__(self) -> None:
        frozen(self.numbers)
        frozen(self.codes)

    @classmethod
    def from_array(cls, name: str, cells: NDArray[Any]) -> Self:
        if cells.dtype.kind in "fiub":
            return cls(name, cells.astype(float), np.full(len(cells), NO_TEXT, np.int32))
        numbers = np.full(len(cells), np.nan)
        codes = np.full(len(cells), NO_TEXT, np.int32)
        texts: dict[str, int] = {}
        for row, cell in enumerate(str(cell).strip() for cell in cells.tolist()):
            if (number := plain_number(cell)) is not None:
                numbers[row] = number
            elif cell not in MISSING:
                codes[row] = texts.setdefault(cell, len(texts))
        return cls(name, numbers, codes, tuple(texts))

    def without_texts(self, gone: Bools) -> Self:
        """With gaps in place of some of its texts. `gone` has an entry for each text."""
        return self._with_texts(np.flatnonzero(~gone).tolist())

    def on_rows(self, kept: Bools) -> Self:
        column = replace(self, numbers=self.numbers[kept], codes=self.codes[kept])
        return column._with_texts(np.unique(column.codes[column.codes != NO_TEXT]).tolist())

    @in_english()
    def in_order(self, texts: Sequence[str]) -> Self:
        """With its texts in this order and not the alphabet's. Any that are not listed come last."""
        place = {folded(text): at for at, text in enumerate(texts)}
        keys = [folded(text) for text in self.texts]
        order = sorted(range(len(keys)), key=lambda code: (place.get(keys[code], len(texts)), keys[code]))
        if [keys[code] for code in order] == sorted(keys):
            return self
        column = self._with_texts(order)
        names = listed(column.texts, most=5)
        note = tr("The values of {column} are in the order {names}.", column=quoted(self.name), names=names)
        return replace(column, notes=(*self.notes, (_OWN_ORDER, note)))

    def _with_texts(self, kept: list[int]) -> Self:
        recoded = np.full(len(self.texts) + 1, NO_TEXT, np.int32)  # NO_TEXT picks the last
        recoded[kept] = np.arange(len(kept))
        return replace(self, codes=recoded[self.codes], texts=tuple(self.texts[code] for code in kept))

    def __len__(self) -> int:
        return len(self.numbers)

    def cell_text(self, row: int) -> str:
        """A number in its shortest form, a text as written, or "" for a missing value."""
        if self.codes[row] != NO_TEXT:
            return self.texts[int(self.codes[row])]
        return "" if np.isnan(self.numbers[row]) else number_text(self.numbers[row])

    @cached_property
    def missing(self) -> Bools:
        missing: Bools = np.isnan(self.numbers) & (self.codes == NO_TEXT)
        return frozen(missing)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether this is a number column, though perhaps with some stray text in it."""
        numbers = np.count_nonzero(~np.isnan(self.numbers))
        return bool(numbers > 0 and numbers >= np.count_nonzero(self.codes != NO_TEXT))

    @cached_property
    def is_whole(self) -> bool:
        """Whether none of its numbers has a fraction."""
        return np.array_equal(self.numbers, np.floor(self.numbers), equal_nan=True)

    @cached_property
    def has_few_values(self) -> bool:
        """Whether there are no more distinct values than there may be classes."""
        first_numbers = self.numbers[:_SAMPLE_ROWS]
        if len(set(first_numbers[~np.isnan(first_numbers)].tolist())) > MAX_CLASSES:
            return False
        if len({folded(text) for text in self.texts[:_SAMPLE_ROWS]}) > MAX_CLASSES:
            return False
        return len(self.values) <= MAX_CLASSES

    @property
    def can_be_label(self) -> bool:
        """Whether all its values can be classes. A column with more needs a choice of classes."""
        return self.has_few_values and len(self.values) >= 2

    @cached_property
    def values(self) -> Values:
        """Slow for a long column of measurements: ask `has_few_values` first."""
        is_number, is_text = ~np.isnan(self.numbers), self.codes != NO_TEXT
        numbers = np.unique(self.numbers[is_number])
        names = [number_text(number) for number in numbers.tolist()]
        indices = np.full(len(self), NO_VALUE, np.int32)
        indices[is_number] = np.searchsorted(numbers, self.numbers[is_number])

        uses = np.bincount(self.codes[is_text], minlength=len(self.texts))
        spellings: dict[str, list[int]] = {}  # the commonest first, since it names the value
        for code in np.argsort(-uses, kind="stable").tolist():
            checkpoint()
            spellings.setdefault(folded(self.texts[code]), []).append(code)
        index_of_code = np.empty(len(self.texts), np.int32)
        respelled: list[tuple[str, str]] = []
        has_order = _OWN_ORDER in dict(self.notes)
        for key in sorted(spellings, key=lambda key: min(spellings[key]) if has_order else key):
            commonest, *rarer = spellings[key]
            index_of_code[spellings[key]] = len(names)
            names.append(self.texts[commonest])
            respelled += [(self.texts[code], names[-1]) for code in rarer]
        indices[is_text] = index_of_code[self.codes[is_text]]

        counts = np.bincount(indices[indices != NO_VALUE], minlength=len(names))
        return Values(tuple(names), tuple(counts.tolist()), frozen(indices), tuple(respelled))
