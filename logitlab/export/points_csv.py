"""The points as CSV, in the layout that `data.exported` knows again."""

import io
import re
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.cancel import chunks
from logitlab.csv_style import PLAIN, CsvStyle
from logitlab.data.cells import MISSING, folded, number_text, quoted
from logitlab.data.dataset import PLACED
from logitlab.data.exported import reference_heading
from logitlab.data.listing import edited_points
from logitlab.errors import input_error
from logitlab.experiment.document import Experiment
from logitlab.export.snapshot import Snapshot
from logitlab.predictors import Predictor
from logitlab.typed_numbers import plain_number

_FORMULA = re.compile(r"'*[=+\-@]")  # a name's own apostrophes get one more, since reading takes one off
_CHUNK_ROWS = 2_000


def guarded(text: str) -> str:
    """So that a spreadsheet does not take it for a formula. A class such as -1 stays a number."""
    value = plain_number(text)
    is_number = value is not None and np.isfinite(value) and number_text(value) == text
    return f"'{text}" if _FORMULA.match(text) and not is_number else text


def points_bytes(snapshot: Snapshot, style: CsvStyle = PLAIN) -> bytes:
    """Cells that the model has no value for, such as an SVM's probabilities, are empty."""
    experiment, data = snapshot.experiment, snapshot.experiment.data
    if not len(data):
        raise input_error("There are no points to export.")
    if lost := MISSING.intersection(data.classes):
        name = quoted(min(lost))
        raise input_error("A class named {name} would be read as a missing value, so rename it.", name=name)
    _, frame = snapshot.fit()
    label = experiment.source.selection.label if experiment.source.selection else None
    extras = _extras(experiment)
    header = [
        *data.predictors.names,
        label or "class",
        "split",
        "prediction",
        *(f"P({c!s})" for c in data.classes),
    ]
    names = _cells(data.classes)
    levels = [_cells(each.levels) if each.levels else None for each in data.predictors]
    parts = np.where(experiment.split.is_test, "test", "train")
    probabilities = frame.model.probabilities(data.points) if frame else None

    # Without a byte-order mark, Excel garbles what is not ASCII.
    text = io.TextIOWrapper(file := io.BytesIO(), "utf-8-sig", newline="")
    writer = style.writer(text)
    writer.writerow(map(guarded, _distinct([*header, *(name for name, _ in extras)])))
    for rows in chunks(len(data), _CHUNK_ROWS, with_progress=True):
        empty = [""] * len(parts[rows])
        columns = [
            *(
                style.numbers(values.tolist()) if each is None else each[values.astype(int)]
                for each, values in zip(levels, data.values[rows].T, strict=True)
            ),
            names[data.labels[rows]],
            parts[rows].tolist(),
            names[frame.predictions[rows]] if frame else empty,
            *(
                [empty] * len(names)
                if probabilities is None
                else map(style.numbers, probabilities[rows].T.tolist())
            ),
            *(style.numbers(cells[rows].tolist()) for _, cells in extras),
        ]
        writer.writerows(zip(*columns, strict=True))
    text.flush()
    return file.getvalue()


def _cells(names: Sequence[str]) -> NDArray[Any]:
    return np.array([guarded(name) for name in names], dtype=object)


def _extras(experiment: Experiment) -> list[tuple[str, NDArray[Any]]]:
    """The columns that it takes to get the same fit again, and the one that tells of edits."""
    data, source = experiment.data, experiment.source
    extras: list[tuple[str, NDArray[Any]]] = [] if data.cases is None else [("cases", data.cases)]
    for each, values in zip(data.predictors, data.values.T, strict=True):
        is_reference = values == each.reference
        if each.levels and not _is_plain(each) and is_reference.any():
            extras.append(
                (reference_heading(each.name, each.levels[each.reference]), is_reference.astype(int))
            )
    if source.is_altered:
        edits = np.where(edited_points(source, data), "changed", "no" if source.table else "unknown")
        extras.append(("edited", np.where(data.table_rows == PLACED, "placed", edits)))
    return extras


def _is_plain(predictor: Predictor) -> bool:
    """Whether its cells alone are read as categories with this reference."""
    is_first = predictor.levels[predictor.reference] == min(predictor.levels, key=folded)
    return is_first and not any(letter.isdigit() for level in predictor.levels for letter in level)


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        choices = (name if index == 1 else f"{name!s} ({index})" for index in count(1))
        taken[next(choice for choice in choices if choice not in taken)] = None
    return list(taken)
