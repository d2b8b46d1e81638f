"""The data view's rows: the table's, with each point as it is now, and then the placed points."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Bools, Ints
from logitlab.data.cells import number_text
from logitlab.data.column import NO_VALUE, Column
from logitlab.data.dataset import PLACED, Dataset
from logitlab.data.selection import Selection
from logitlab.data.source import Source
from logitlab.data.split import Split
from logitlab.messages import tr

NO_POINT = -1


class Heading(NamedTuple):
    name: str
    role: str  # "use", "feature", "label", or "" for a column that is not chosen
    column: Column | None = None  # the table's, if it has it
    feature: int = 0


class Listing:
    """Cells are made when asked for. Without `data` and `split`, it lists a table that is not in use yet."""

    def __init__(self, source: Source, data: Dataset | None = None, split: Split | None = None) -> None:
        self.table, self.data, self._split = source.table, data, split
        self._selection, self._edited = source.selection or Selection(), source.edited
        self._table_length = len(self.table) if self.table else 0
        columns = {column.name: column for column in self.table.columns} if self.table else {}
        features = data.predictors.names if data is not None else self._selection.features or ()
        self._label = columns.get(self._selection.label or "")
        self._chosen = [columns[name] for name in self._selection.features or () if name in columns]
        self._features = [Heading(name, "feature", columns.get(name), at) for at, name in enumerate(features)]
        self.headings = [Heading(tr("Use"), "use")] * (data is not None)
        if data is not None or self._label is not None:
            self.headings.append(Heading(self._selection.label or "class", "label", self._label))
        self.headings += self._features
        taken = {heading.column for heading in self.headings}
        self.headings += [Heading(each.name, "", each) for each in columns.values() if each not in taken]

    def __len__(self) -> int:
        return len(self._points)

    @cached_property
    def _rows(self) -> Ints:
        """Each point's row in the listing."""
        if self.data is None:
            return np.zeros(0, int)
        rows = self.data.table_rows.copy() if self.table else np.full(len(self.data), PLACED)
        extra = rows == PLACED
        rows[extra] = self._table_length + np.arange(np.count_nonzero(extra))
        return rows

    @cached_property
    def _points(self) -> Ints:
        points = np.full(max(self._table_length, int(self._rows.max(initial=-1)) + 1), NO_POINT)
        points[self._rows] = np.arange(len(self._rows))
        return points

    @cached_property
    def is_test(self) -> Bools:
        return self._split.is_test if self._split else np.zeros(0, bool)

    def point(self, row: int) -> int | None:
        return None if self._points[row] == NO_POINT else int(self._points[row])

    def row(self, point: int) -> int:
        return int(self._rows[point])

    def is_left_out(self, row: int) -> bool:
        return self.data is not None and self.point(row) is None

    def next_left_out(self, row: int) -> int:
        """The first left-out row after this one, starting again from the top if need be."""
        rows = np.flatnonzero(self._points == NO_POINT)
        return int(rows[np.searchsorted(rows, row, "right") % len(rows)])

    def line(self, row: int) -> str:
        """The row's number in its file, or + for a placed point."""
        if not self.table:
            return str(row + 1)
        return str(self.table.lines[row]) if row < self._table_length else "+"

    def text(self, row: int, column: int) -> str:
        heading, point = self.headings[column], self.point(row)
        if heading.role == "use":
            return self._why_left_out(row) if point is None else self._use(row, point)
        if self.data is not None and point is not None and heading.role:
            if heading.role == "label":
                return self.data.classes[int(self.data.labels[point])]
            if heading.column is None or row >= self._table_length or self._is_moved(row, point, heading):
                predictor, value = (
                    self.data.predictors[heading.feature],
                    self.data.values[point, heading.feature],
                )
                return predictor.text(value) if predictor.levels else number_text(value)
        return heading.column.cell_text(row) if heading.column and row < self._table_length else ""

    def _use(self, row: int, point: int) -> str:
        assert self.data is not None
        is_test = self.is_test[point]
        if self.data.table_rows[point] == PLACED:
            return tr("test, placed") if is_test else tr("train, placed")
        if self._edited and row < self._table_length:
            moved = any(self._is_moved(row, point, heading) for heading in self._features)
            if moved or self._is_relabelled(row, point):
                return tr("test, edited") if is_test else tr("train, edited")
        return tr("test") if is_test else tr("train")

    def _is_moved(self, row: int, point: int, heading: Heading) -> bool:
        column = heading.column
        if self.data is None or column is None or not self._edited:
            return False
        predictor, value = self.data.predictors[heading.feature], self.data.values[point, heading.feature]
        if predictor.levels:
            return predictor.text(value) != column.values.names[int(column.values.indices[row])]
        return bool(value != (column.numbers if column.is_numeric else column.values.indices)[row])

    def _is_relabelled(self, row: int, point: int) -> bool:
        assert self.data is not None
        written, classes, label = self._class_in_table(row), self.data.classes, int(self.data.labels[point])
        if written in classes:
            return written != classes[label]
        kept = self._selection.classes or ()  # its class was renamed, so only its place tells
        return written in kept and len(kept) <= len(classes) and kept.index(written) != label

    def _class_in_table(self, row: int) -> str | None:
        if self._label is None or (value := int(self._label.values.indices[row])) == NO_VALUE:
            return None
        return self._label.values.names[value]

    def _why_left_out(self, row: int) -> str:
        written = self._class_in_table(row)
        if written is None or any(column.missing[row] for column in self._chosen):
            return tr("missing value")
        return tr("removed") if written in (self._selection.classes or ()) else tr("class not kept")
