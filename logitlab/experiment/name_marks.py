"""Which of a saved data set's names are the app's own: a flag for each predictor, then for each class.

Its source nearly always tells. A file has the flags only where it does not, as after Clear points.
"""

from dataclasses import replace

from logitlab.built_in_names import FAILURE, BuiltInName, marked
from logitlab.data.dataset import Dataset
from logitlab.data.source import Source
from logitlab.errors import input_error
from logitlab.predictors import Predictors


def _usual(source: Source, data: Dataset) -> tuple[bool, ...]:
    chosen = source.selection
    offered = (chosen and chosen.classes) or ()
    failure = FAILURE + (chosen.label or "") if chosen and chosen.trials else None

    def is_built_in(name: str) -> bool:
        return bool(source.built_in) and isinstance(marked(name), BuiltInName)

    classes = (name == failure or (name in offered and is_built_in(name)) for name in data.classes)
    return (*map(is_built_in, data.predictors.names), *classes)


def marks_to_save(source: Source, data: Dataset) -> tuple[bool, ...] | None:
    marks = tuple(isinstance(name, BuiltInName) for name in (*data.predictors.names, *data.classes))
    return None if marks == _usual(source, data) else marks


def with_marks(source: Source, data: Dataset, saved: tuple[bool, ...] | None) -> Dataset:
    marks, count = saved or _usual(source, data), len(data.predictors)
    if len(marks) != count + len(data.classes):
        raise input_error("The saved experiment is damaged: its lists of values and labels differ in length.")
    predictors = (
        replace(each, name=BuiltInName(each.name), levels=tuple(map(marked, each.levels))) if mark else each
        for each, mark in zip(data.predictors, marks, strict=False)
    )
    classes = (BuiltInName(name) if marks[at] else name for at, name in enumerate(data.classes, count))
    return replace(data, predictors=Predictors(tuple(predictors)), classes=tuple(classes))
