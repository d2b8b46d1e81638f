"""From the saved form to an experiment, checking all that the rest of the app takes for granted."""

from dataclasses import replace

import numpy as np

from logitlab.arrays import Ints
from logitlab.cancel import checkpoint
from logitlab.data.catalogue import CATALOGUE, Generated
from logitlab.data.column import NO_TEXT, Column
from logitlab.data.dataset import PLACED, Dataset
from logitlab.data.source import Source, built_in
from logitlab.data.split import Split
from logitlab.data.table import Table
from logitlab.errors import InputError
from logitlab.experiment import schema
from logitlab.experiment.document import Experiment
from logitlab.experiment.viewport import Viewport
from logitlab.limits import MAX_CELLS, MAX_MAGNITUDE, MAX_ROWS

_LARGEST = 4 * MAX_MAGNITUDE  # centring can take a value a little past the limit on input


def damaged(reason: str) -> InputError:
    return InputError(f"The saved experiment is damaged: {reason}.")


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise damaged(otherwise)


def from_saved(saved: schema.SavedExperiment) -> tuple[Experiment, int | None]:
    """The experiment and its playhead's step. Raises InputError if the parts do not fit together."""
    data = _data(saved.data)
    _require(saved.active < len(saved.models), "the model in use is not among its models")
    _check_view(saved.view, len(data.features))
    split, source = _split(saved.split, len(data)), _source(saved.source)
    if source.table is not None:
        rows = data.table_rows[data.table_rows != PLACED]
        _require(
            (rows < len(source.table)).all() and (np.bincount(rows) <= 1).all(),
            "a point comes from a row that its table does not have, or that another point has",
        )
    return Experiment(source, data, split, saved.view, saved.models, saved.active), saved.step


def _indices(numbers: list[int]) -> Ints:
    checkpoint()
    return np.array(numbers, dtype=np.int64)


def _check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The saved experiment has more rows than the limit of {MAX_ROWS:,}.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"The saved experiment has more values than the limit of {MAX_CELLS:,}.")


def _data(saved: schema.SavedData) -> Dataset:
    rows = len(saved.labels)
    _check_size(rows, len(saved.features))
    _require(len(saved.values) == len(saved.features), "it needs one list of values for each feature")
    _require(
        {*map(len, saved.values), len(saved.table_rows)} == {rows},
        "its lists of values and labels differ in length",
    )
    _require(len(set(saved.classes)) == len(saved.classes), "two classes have the same name")
    points = np.empty((rows, len(saved.features)))
    for feature, values in enumerate(saved.values):
        checkpoint()
        points[:, feature] = values
    _require((np.abs(points) <= _LARGEST).all(), f"a point is not within ±{MAX_MAGNITUDE:g}")
    labels = _indices(saved.labels)
    _require(
        ((labels >= 0) & (labels < len(saved.classes))).all(), "a point's label is not one of its classes"
    )
    return Dataset(points, labels, saved.features, saved.classes, _indices(saved.table_rows))


def _split(saved: schema.SavedSplit, rows: int) -> Split:
    train, test = _indices(saved.train), _indices(saved.test)
    _require(
        np.array_equal(np.sort(np.concatenate([train, test])), np.arange(rows)),
        "its split does not hold each point exactly once",
    )
    return Split(saved.share, saved.seed, train, test)


def _check_view(viewport: Viewport, features: int) -> None:
    _require(
        len(viewport.axes) == len(set(viewport.axes)) == min(features, 2)
        and all(0 <= axis < features for axis in viewport.axes),
        "its axes are not among its features",
    )
    _require(
        len(viewport.held) == features and all(abs(value) <= 100 * MAX_MAGNITUDE for value in viewport.held),
        "its slice needs one usable value for each feature",
    )
    _require(viewport.bounds.drawable, "the bounds of its view cannot be drawn")


def _source(saved: schema.SavedSource) -> Source:
    source = Source(saved.title, None, None, saved.selection, saved.guessed, saved.notes, saved.edited)
    # A data set that this version does not have is no damage: the points are all there.
    if saved.built_in and (entry := CATALOGUE.get(saved.built_in)):
        _require(isinstance(entry, Generated) == bool(saved.recipe), "its recipe does not fit its data set")
        try:
            table = built_in(saved.built_in, saved.selection, saved.recipe).source.table
        except InputError as error:
            raise damaged("its choice of columns does not fit its data set") from error
        table = table if saved.selection else None
        source = replace(source, built_in=saved.built_in, recipe=saved.recipe, table=table)
    elif saved.table:
        source = replace(source, table=_table(saved.table))
    if source.table is not None:
        chosen = saved.selection
        _require(
            chosen and chosen.features and {chosen.label, *chosen.features} <= set(source.table.names),
            "its chosen columns are not in its table",
        )
    return source


def _table(saved: schema.SavedTable) -> Table:
    rows = len(saved.lines)
    _check_size(rows, len(saved.columns))
    _require(rows, "its table has no rows")
    _require(len({each.name for each in saved.columns}) == len(saved.columns), "two columns share a name")
    columns = tuple(_column(each, rows) for each in saved.columns)
    return Table(columns, _indices(saved.lines), saved.sheet, notes=saved.notes)


def _column(saved: schema.SavedColumn, rows: int) -> Column:
    checkpoint()
    numbers = np.full(rows, np.nan) if saved.numbers is None else np.array(saved.numbers, dtype=float)
    codes = np.full(rows, NO_TEXT, np.int32) if saved.codes is None else np.array(saved.codes, np.int32)
    _require(len(numbers) == len(codes) == rows, "the columns of its table differ in length")
    _require(
        (codes < len(saved.texts)).all() and np.isnan(numbers[codes != NO_TEXT]).all(),
        "a cell of its table is not one number or one text",
    )
    infinite = np.abs(numbers) == np.finfo(float).max
    numbers[infinite] *= np.inf
    return Column(saved.name, numbers, codes, saved.texts, saved.notes, saved.doubt)
