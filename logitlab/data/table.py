"""An immutable table of named columns, before any is chosen as the label or as a feature."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Ints, frozen
from logitlab.built_in_names import marked, meant
from logitlab.data.cells import folded, listed, quoted
from logitlab.data.column import Column, Note
from logitlab.errors import input_error
from logitlab.messages import tr_later


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]  # no two share a name
    lines: Ints  # (rows,), each row's line in its file or row on its sheet, from 1
    sheet: str | None = None
    sheets: tuple[str, ...] = ()  # all those of the workbook
    notes: tuple[Note, ...] = ()  # what reading left out or assumed
    path: Path | None = None  # the file that it was read from, where its other sheets are
    header_row: int = 0  # the line that holds the names, or 0 if none does
    text: str | None = None  # what was pasted, for reading it again
    has_own_names: bool = False  # its format names the columns, so there is no header row to choose
    stated_label: str | None = None  # the column that the file itself marks as the class

    def __post_init__(self) -> None:
        frozen(self.lines)

    @classmethod
    def from_columns(cls, columns: Mapping[str, NDArray[Any]]) -> Self:
        """A table of equally long arrays, each of numbers or of text. NaN and "" are missing values."""
        built = tuple(Column.from_array(name, cells) for name, cells in columns.items())
        return cls(built, np.arange(1, len(built[0]) + 1))

    def as_built_in(self) -> Self:
        """With names and texts that are shown in the user's language. It has no file to read again."""
        columns = (
            replace(each, name=marked(each.name), texts=tuple(map(marked, each.texts)))
            for each in self.columns
        )
        return replace(self, columns=tuple(columns), path=None)

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def can_choose_header(self) -> bool:
        """Whether `reading.reread` can read it again with another header row."""
        return not self.has_own_names and (self.path is not None or self.text is not None)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def column(self, entry: str) -> Column:
        """The column with this exact name, else this name in any case or padding, else this number from 1."""
        if entry in self.names or (entry := meant(entry, self.names)) in self.names:
            return self.columns[self.names.index(entry)]
        key = folded(entry)
        alike = [column for column in self.columns if folded(column.name) == key]
        if len(alike) > 1:
            names = listed([column.name for column in alike])
            raise input_error(
                "{name} fits the columns {names}, so spell it exactly.", name=quoted(entry), names=names
            )
        if alike:
            return alike[0]
        for number, column in enumerate(self.columns, 1):
            if key == str(number):
                return column
        if "lines_skipped" in dict(self.notes) and self.header_row > 1:
            message = tr_later("There is no column {name}; row {row}, taken as the header, has {names}.")
            raise input_error(message, name=quoted(entry), row=self.header_row, names=listed(self.names))
        raise input_error(
            "There is no column {name}; the table has {names}.", name=quoted(entry), names=listed(self.names)
        )
