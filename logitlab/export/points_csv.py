"""The points as CSV, in the layout that `data.guessing.exported_layout` knows again."""

import csv
import io
import re
from itertools import count

import numpy as np

from logitlab.cancel import chunks
from logitlab.data.cells import MISSING, number_text, quoted
from logitlab.errors import input_error
from logitlab.export.snapshot import Snapshot
from logitlab.typed_numbers import plain_number

_FORMULA = re.compile(r"'*[=+\-@]")  # a name's own apostrophes get one more, since reading takes one off
_CHUNK_ROWS = 2_000


def guarded(text: str) -> str:
    """So that a spreadsheet does not take it for a formula. A class such as -1 stays a number."""
    value = plain_number(text)
    is_number = value is not None and np.isfinite(value) and number_text(value) == text
    return f"'{text}" if _FORMULA.match(text) and not is_number else text


def table_bytes(snapshot: Snapshot) -> bytes:
    """Cells that the model has no value for, such as an SVM's probabilities, are empty."""
    experiment, data = snapshot.experiment, snapshot.experiment.data
    if not len(data):
        raise input_error("There are no points to export.")
    if lost := MISSING.intersection(data.classes):
        name = quoted(min(lost))
        raise input_error("A class named {name} would be read as a missing value, so rename it.", name=name)
    _, frame = snapshot.fit()
    label = experiment.source.selection.label if experiment.source.selection else None
    header = [*data.features, label or "class", "split", "prediction", *(f"P({c})" for c in data.classes)]
    names = np.array([guarded(name) for name in data.classes], dtype=object)
    parts = np.where(experiment.split.is_test, "test", "train")
    probabilities = frame.model.probabilities(data.points) if frame else None

    # Without a byte-order mark, Excel garbles what is not ASCII.
    text = io.TextIOWrapper(file := io.BytesIO(), "utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(map(guarded, _distinct(header)))
    for rows in chunks(len(data), _CHUNK_ROWS, with_progress=True):
        empty = [""] * len(parts[rows])
        columns = [
            *data.points[rows].T.tolist(),
            names[data.labels[rows]],
            parts[rows].tolist(),
            names[frame.predictions[rows]] if frame else empty,
            *([empty] * len(names) if probabilities is None else probabilities[rows].T.tolist()),
        ]
        writer.writerows(zip(*columns, strict=True))
    text.flush()
    return file.getvalue()


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        choices = (name if index == 1 else f"{name} ({index})" for index in count(1))
        taken[next(choice for choice in choices if choice not in taken)] = None
    return list(taken)
