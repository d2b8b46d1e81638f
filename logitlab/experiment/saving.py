"""From an experiment to its saved form."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from logitlab.data.column import Column
from logitlab.data.source import Source
from logitlab.data.table import Table
from logitlab.experiment import schema
from logitlab.experiment.document import Experiment
from logitlab.experiment.name_marks import marks_to_save
from logitlab.limits import MAX_KEPT_CELLS, MAX_STEPS
from logitlab.predictors import Predictors
from logitlab.wording import encodable

_Part = TypeVar("_Part")
Pack = Callable[[NDArray[Any]], Any]
# Its hook is for built-in names and numpy's numbers.
_ENCODER = msgspec.json.Encoder(enc_hook=lambda each: str(each) if isinstance(each, str) else each.item())


def keeps_table(source: Source) -> bool:
    """Whether the source's whole table is saved. A built-in one is made again instead."""
    table = source.table
    return table is not None and not source.built_in and len(table) * len(table.columns) <= MAX_KEPT_CELLS


def to_saved(
    experiment: Experiment, step: int | None = None, pack: Pack = np.ndarray.tolist
) -> schema.SavedExperiment:
    """`pack` turns each array into what stands for its list."""
    source, data, split = experiment.source, experiment.data, experiment.split
    classes, values = tuple(map(encodable, data.classes)), list(map(pack, data.points.T))
    are_numbers = data.predictors == Predictors.numbers(data.features)
    return schema.SavedExperiment(
        logitlab=schema.FORMAT,
        models=tuple(map(plain, experiment.models)),
        active=int(experiment.active),
        step=None if step is None else min(int(step), MAX_STEPS),
        penalty_is_chosen=experiment.penalty_is_chosen,
        view=saved_viewport(experiment),
        open_view=saved_open_view(experiment),
        source=schema.SavedSource(
            encodable(source.title),
            source.built_in,
            source.recipe and plain(source.recipe),
            source.selection and plain(source.selection),
            source.guessed,
            source.notes,
            source.edited,
            _table(source.table, pack) if source.table and keeps_table(source) else None,
            source.locked,
        ),
        data=schema.SavedData(
            tuple(map(str, data.features)),
            classes,
            values,
            pack(data.labels),
            pack(data.table_rows),
            None if are_numbers else tuple(map(plain, data.predictors)),
            None if data.cases is None else pack(data.cases),
            marks_to_save(source, data),
        ),
        split=schema.SavedSplit(float(split.share), int(split.seed), pack(split.train), pack(split.test)),
    )


def saved_viewport(experiment: Experiment) -> schema.SavedViewport:
    fields = vars(experiment.viewport)
    return plain(schema.SavedViewport(*(fields[name] for name in schema.SavedViewport.__struct_fields__)))


def saved_open_view(experiment: Experiment) -> schema.SavedOpenView:
    """Without any choice or mark that a file may not hold, since that is no reason to refuse a save."""
    view = experiment.open_view
    choices: schema.Choices = {}
    for control, choice in list(view.choices.items())[: schema.MAX_CHOICES]:
        with suppress(ValueError):
            choices |= msgspec.json.decode(_ENCODER.encode({control: choice}), type=schema.Choices)
    rows = len(experiment.data)
    return schema.SavedOpenView(view.name, choices, tuple(int(row) for row in view.marked if 0 <= row < rows))


def plain(part: _Part) -> _Part:
    """With each field of exactly its declared type, where a control gave a numpy number or 5.0 for 5."""
    fields = msgspec.to_builtins(part, enc_hook=_ENCODER.enc_hook)
    return msgspec.convert(fields, type(part), strict=False)


def _table(table: Table, pack: Pack) -> schema.SavedTable:
    columns = [_column(column, pack) for column in table.columns]
    return schema.SavedTable(columns, pack(table.lines), table.sheet, table.notes)


def _column(column: Column, pack: Pack) -> schema.SavedColumn:
    # JSON has no infinity, so the largest float stands for it. NaN is written as null.
    numbers = None if np.isnan(column.numbers).all() else pack(np.nan_to_num(column.numbers, nan=np.nan))
    codes = pack(column.codes) if column.texts else None
    return schema.SavedColumn(column.name, numbers, codes, column.texts, column.notes, column.doubt)
