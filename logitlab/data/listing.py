"""The data view's rows: the table's, with each point as it is now, and then the placed points.

A row with counts or trials is up to four points. One of those that was edited gets a row of its own.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.built_in_names import marked
from logitlab.data.cells import number_text
from logitlab.data.column import NO_VALUE, Column
from logitlab.data.dataset import PLACED, Dataset
from logitlab.data.selection import Selection
from logitlab.data.source import Source
from logitlab.data.split import Split
from logitlab.messages import tr

MOST_LISTED = 100  # columns


class Heading(NamedTuple):
    name: str
    role: str  # a column's role, or "use"
    column: Column | None = None  # the table's, if it has it
    feature: int = 0


def edited_points(source: Source, data: Dataset) -> Bools:
    """Which points were moved or relabelled since they came from the table's rows."""
    is_edited, table, selection = np.zeros(len(data), bool), source.table, source.selection
    if not (source.edited and table and selection):
        return is_edited
    points = np.flatnonzero(data.table_rows != PLACED)
    rows, columns = data.table_rows[points], dict(zip(table.names, table.columns, strict=True))
    for predictor, values in zip(data.predictors, data.values.T, strict=True):
        if (column := columns.get(predictor.name)) is None:
            continue
        written: Floats | Ints
        if predictor.levels:
            written = _places(column, predictor.levels)
        else:  # earlier versions read two-valued text as 0 and 1
            written = column.numbers if column.is_numeric else column.values.indices
        is_edited[points] |= values[points] != written[rows]
    if (label := columns.get(selection.label or "")) is not None and not selection.trials:
        written, kept = _places(label, data.classes), selection.classes or ()
        if len(kept) <= len(data.classes):  # a class that was renamed is known only by its place
            written = np.where(written == NO_VALUE, _places(label, kept), written)
        is_edited[points] |= (written[rows] != NO_VALUE) & (written[rows] != data.labels[points])
    return is_edited


def _places(column: Column, names: Sequence[str]) -> Ints:
    """Where each cell's value is among the names, or NO_VALUE."""
    places = {name: at for at, name in enumerate(names)}
    return np.array([*(places.get(name, NO_VALUE) for name in column.values.names), NO_VALUE])[
        column.values.indices
    ]


class Listing:
    """Made on a worker, and its cells when they are asked for.

    Without `data` and `split`, it lists a table that is not in use yet. `others` are the unused columns.
    """

    def __init__(
        self, source: Source, data: Dataset | None, split: Split | None, others: Sequence[Column]
    ) -> None:
        self.table, self.data = source.table, data
        self._selection = selection = source.selection or Selection()
        self._table_length = len(self.table) if self.table else 0
        columns = {column.name: column for column in self.table.columns} if self.table else {}
        features = data.predictors.names if data is not None else selection.features or ()
        self._label = columns.get(selection.label or "")
        self._counter = columns.get(selection.counts or selection.trials or "")
        self._chosen = [columns[name] for name in selection.features or () if name in columns]
        headings = [Heading(tr("Use"), "use")] * (data is not None)
        if data is not None or self._label is not None:
            headings.append(Heading(selection.label or marked("class"), "class", self._label))
        if self._counter is not None:
            self._chosen.append(self._counter)
            headings.append(
                Heading(self._counter.name, "trials" if selection.trials else "counts", self._counter)
            )
        headings += [Heading(name, "feature", columns.get(name), at) for at, name in enumerate(features)]
        self.unlisted = max(len(headings) + len(others) - MOST_LISTED, 0)  # columns
        headings += [Heading(each.name, "unused", each) for each in islice(others, MOST_LISTED)]
        self.headings = headings[:MOST_LISTED]

        self.is_test = split.is_test if split else np.zeros(0, bool)
        self._is_edited = np.zeros(0, bool) if data is None else edited_points(source, data)
        self._rows = self._rows_of_points()
        self._order = np.argsort(self._rows, kind="stable")
        sizes = np.bincount(self._rows, minlength=self._table_length)
        self._starts = np.append(0, np.cumsum(sizes))
        self.left_out: Ints = np.flatnonzero((sizes == 0) & (data is not None))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def _rows_of_points(self) -> Ints:
        if self.data is None:
            return np.zeros(0, int)
        rows = self.data.table_rows.copy() if self.table else np.full(len(self.data), PLACED)
        extra = (rows == PLACED) | (self._is_edited & (self.data.cases is not None))
        rows[extra] = self._table_length + np.arange(np.count_nonzero(extra))
        return rows

    def points(self, row: int) -> Ints:
        return self._order[self._starts[row] : self._starts[row + 1]]

    def row(self, point: int) -> int:
        return int(self._rows[point])

    def is_left_out(self, row: int) -> bool:
        return self.data is not None and not len(self.points(row))

    def next_left_out(self, row: int) -> int:
        """The first left-out row after this one, starting again from the top if need be."""
        return int(self.left_out[np.searchsorted(self.left_out, row, "right") % len(self.left_out)])

    def class_of(self, row: int) -> int | None:
        """None for a row that is left out, or that counts successes out of trials."""
        if (
            self.data is None
            or self.is_left_out(row)
            or (self._selection.trials and row < self._table_length)
        ):
            return None
        return int(self.data.labels[self.points(row)[0]])

    def line(self, row: int) -> str:
        """The row's number in its file, or + for a placed point."""
        if not self.table:
            return str(row + 1)
        if row >= self._table_length and self.data is not None:
            row = int(self.data.table_rows[self.points(row)[0]])
        return "+" if row == PLACED else str(self.table.lines[row])

    def text(self, row: int, column: int) -> str:
        heading, points, data = self.headings[column], self.points(row), self.data
        is_written = heading.column is not None and row < self._table_length
        if heading.role == "use":
            return self._use(row, points) if len(points) else self._why_left_out(row)
        if data is not None and len(points):
            if heading.role == "class":
                label = self.class_of(row)
                return str(self._successes(points)) if label is None else data.classes[label]
            if heading.role in ("counts", "trials"):
                return str(data.case_count(points))
            if heading.role == "feature" and (self._is_edited[points[0]] or not is_written):
                predictor, value = data.predictors[heading.feature], data.values[points[0], heading.feature]
                return predictor.text(value) if predictor.levels else number_text(value)
        return heading.column.cell_text(row) if heading.column is not None and is_written else ""

    def _successes(self, points: Ints) -> int:
        assert self.data is not None
        is_first = (self._selection.classes or ("",))[0] == self._selection.label
        return int(self.data.counts_among(points)[0 if is_first else 1])

    def _use(self, row: int, points: Ints) -> str:
        assert self.data is not None
        tested = self.data.case_count(points[self.is_test[points]])
        trained = self.data.case_count(points) - tested
        if tested and trained:
            use = tr("{train:,} train, {test:,} test", train=trained, test=tested)
        else:
            use = tr("test") if tested else tr("train")
        if self.data.table_rows[points[0]] == PLACED:
            return tr("{use}, placed", use=use)
        is_edited = self._is_edited[points[0]] or self._has_other_cases(row, points)
        return tr("{use}, edited", use=use) if is_edited else use

    def _has_other_cases(self, row: int, points: Ints) -> bool:
        if self.data is None or self._counter is None or self._label is None or row >= self._table_length:
            return False
        if self._selection.trials and self._successes(points) != self._label.numbers[row]:
            return True
        return bool(self.data.case_count(points) != self._counter.numbers[row])

    def _why_left_out(self, row: int) -> str:
        label = self._label
        if label is None or any(column.missing[row] for column in (label, *self._chosen)):
            return tr("missing value")
        if not self._selection.trials:
            name = label.values.names[int(label.values.indices[row])]
            if name not in (self._selection.classes or ()):
                return tr("class not kept")
        if self._counter is not None and self._counter.numbers[row] == 0:
            return tr("no cases")
        assert self.data is not None
        return tr("edited, see below") if (self.data.table_rows == row).any() else tr("removed")
