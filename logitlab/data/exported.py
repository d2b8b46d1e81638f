"""LogitLab's own CSV of points, known again by its header.

Its columns are the features, the label, split, prediction and P(class) for each class. Where they are needed,
`cases`, `reference(feature = level)` and `edited` follow.
"""

import re
from itertools import takewhile
from typing import NamedTuple

from logitlab.data.cells import value_key
from logitlab.data.column import Column
from logitlab.data.table import Table

_PROBABILITY = re.compile(r"P\((.*)\)", re.DOTALL)
_REFERENCE = re.compile(r"reference\((.* = .*)\)", re.DOTALL)


class ExportedLayout(NamedTuple):
    features: tuple[Column, ...]
    label: Column
    classes: tuple[str, ...] | None  # in their order, unless the label has others now
    counts: Column | None
    categorical: tuple[tuple[str, str], ...]


def reference_heading(feature: str, level: str) -> str:
    return f"reference({feature!s} = {level!s})"  # untranslated


def _is_named(name: str, word: str) -> bool:
    """A name that a feature has taken gets a number."""
    return re.fullmatch(rf"{word}( \(\d+\))?", name) is not None


def exported_layout(table: Table) -> ExportedLayout | None:
    names, end = table.names, len(table.names)
    end -= bool(end) and _is_named(names[end - 1], "edited")
    references = [
        found[1] for found in takewhile(bool, map(_REFERENCE.fullmatch, names[:end][::-1])) if found
    ]
    end -= len(references)
    counts = table.columns[end - 1] if end and _is_named(names[end - 1], "cases") else None
    end -= counts is not None
    classes = [found[1] for found in takewhile(bool, map(_PROBABILITY.fullmatch, names[:end][::-1])) if found]
    end -= len(classes)
    if end < 4 or not (_is_named(names[end - 2], "split") and _is_named(names[end - 1], "prediction")):
        return None
    features, label = table.columns[: end - 3], table.columns[end - 3]
    categorical = tuple(
        (each.name, text.removeprefix(f"{each.name} = "))
        for each in features
        for text in references
        if text.startswith(f"{each.name} = ")
    )
    return ExportedLayout(features, label, _in_order(label, classes[::-1]), counts, categorical)


def _in_order(label: Column, classes: list[str]) -> tuple[str, ...] | None:
    if not label.can_be_label:
        return None
    names = {value_key(name): name for name in label.values.names}
    ordered = tuple(names[key] for key in map(value_key, classes) if key in names)
    return ordered if sorted(ordered) == sorted(label.values.names) else None
