"""From the saved form to an experiment, checking all that the rest of the app takes for granted."""

from dataclasses import replace

import numpy as np
from msgspec.structs import asdict

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.data.catalogue import CATALOGUE, Generated
from logitlab.data.column import NO_TEXT, Column
from logitlab.data.dataset import PLACED, Dataset
from logitlab.data.source import Source, built_in
from logitlab.data.split import Split
from logitlab.data.table import Table
from logitlab.errors import InputError, input_error
from logitlab.experiment import schema
from logitlab.experiment.carrying_over import with_names_of
from logitlab.experiment.document import Experiment
from logitlab.experiment.name_marks import with_marks
from logitlab.experiment.open_view import OpenView
from logitlab.experiment.viewport import Viewport
from logitlab.limits import MAX_CASES, MAX_CELLS, MAX_LEVELS, MAX_MAGNITUDE, MAX_ROWS
from logitlab.predictors import Predictors

_LARGEST = 4 * MAX_MAGNITUDE  # centring can take a value a little past the limit on input


def from_saved(saved: schema.SavedExperiment) -> tuple[Experiment, int | None]:
    """The experiment and its playhead's step. Raises InputError if the parts do not fit together."""
    data, source = _data(saved.data), _source(saved.source)
    data = source.naming(with_marks(source, data, saved.data.built_in_names))
    if saved.active >= len(saved.models):
        raise input_error("The saved experiment is damaged: the model in use is not among its models.")
    viewport = Viewport(**asdict(saved.view), predictors=data.predictors)
    check_viewport(viewport, len(data.predictors))
    split = _split(saved.split, len(data))
    # Earlier formats have no lock. A lesson keeps no table, so its tasks can go on moving points.
    locked = saved.source.locked if saved.logitlab >= 3 else source.table is not None and not source.edited
    source = replace(source, locked=locked and source.is_own_table)
    if source.table is not None:
        rows = data.table_rows[data.table_rows != PLACED]
        if not (
            (rows < len(source.table)).all() and (data.cases is not None or (np.bincount(rows) <= 1).all())
        ):
            raise input_error(
                "The saved experiment is damaged: "
                "a point comes from a row that its table does not have, or that another point has."
            )
    view = OpenView(saved.open_view.name, dict(saved.open_view.choices), saved.open_view.marked)
    if not all(0 <= row < len(data) for row in view.marked):
        raise input_error("The saved experiment is damaged: a marked point is not in its data.")
    models = tuple(with_names_of(each, data.predictors) for each in saved.models)
    return Experiment(
        source, data, split, viewport, models, saved.active, view, saved.penalty_is_chosen
    ), saved.step


def _indices(numbers: list[int]) -> Ints:
    checkpoint()
    return np.array(numbers, dtype=np.int64)


def _check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise input_error("The saved experiment has more rows than the limit of {limit:,}.", limit=MAX_ROWS)
    if rows * columns > MAX_CELLS:
        raise input_error(
            "The saved experiment has more values than the limit of {limit:,}.", limit=MAX_CELLS
        )


def _data(saved: schema.SavedData) -> Dataset:
    rows = len(saved.labels)
    _check_size(rows, len(saved.features))
    if len(saved.values) != len(saved.features):
        raise input_error("The saved experiment is damaged: it needs one list of values for each feature.")
    if {
        *map(len, saved.values),
        len(saved.table_rows),
        rows if saved.cases is None else len(saved.cases),
    } != {rows}:
        raise input_error("The saved experiment is damaged: its lists of values and labels differ in length.")
    if len(set(saved.classes)) != len(saved.classes):
        raise input_error("The saved experiment is damaged: two classes have the same name.")
    points = np.empty((rows, len(saved.features)))
    for feature, values in enumerate(saved.values):
        checkpoint()
        points[:, feature] = values
    if not (np.abs(points) <= _LARGEST).all():
        raise input_error(
            "The saved experiment is damaged: a point is not within ±{limit:g}.", limit=MAX_MAGNITUDE
        )
    labels = _indices(saved.labels)
    if not ((labels >= 0) & (labels < len(saved.classes))).all():
        raise input_error("The saved experiment is damaged: a point's label is not one of its classes.")
    cases = None if saved.cases is None else _indices(saved.cases)
    if cases is not None and cases.sum(dtype=float) > 2 * MAX_CASES:  # placed points may have added some
        raise input_error("The saved experiment has more cases than the limit of {limit:,}.", limit=MAX_CASES)
    return Dataset(
        points, labels, _predictors(saved, points), saved.classes, _indices(saved.table_rows), cases
    )


def _predictors(saved: schema.SavedData, points: Floats) -> Predictors:
    predictors = Predictors(saved.predictors) if saved.predictors else Predictors.numbers(saved.features)
    are_usable = all(
        len(each.levels) in (0, *range(2, MAX_LEVELS + 1)) and 0 <= each.reference < max(len(each.levels), 1)
        for each in predictors
    )
    if not (
        are_usable and predictors.features == saved.features and (predictors.snapped(points) == points).all()
    ):
        raise input_error("The saved experiment is damaged: its categories do not fit its features.")
    return predictors


def _split(saved: schema.SavedSplit, rows: int) -> Split:
    train, test = _indices(saved.train), _indices(saved.test)
    if not np.array_equal(np.sort(np.concatenate([train, test])), np.arange(rows)):
        raise input_error("The saved experiment is damaged: its split does not hold each point exactly once.")
    return Split(saved.share, saved.seed, train, test)


def check_viewport(viewport: Viewport, features: int) -> None:
    axes, held = viewport.axes, viewport.held
    if not len(axes) == len(set(axes)) == min(features, 2) or not all(0 <= axis < features for axis in axes):
        raise input_error("The saved experiment is damaged: its axes are not among its features.")
    if len(held) != features or not all(abs(value) <= 100 * MAX_MAGNITUDE for value in held):
        raise input_error(
            "The saved experiment is damaged: its slice needs one usable value for each feature."
        )
    if viewport.on_plane and features <= 2:
        raise input_error("The saved experiment is damaged: the model’s plane needs more than two features.")
    if not viewport.bounds.drawable:
        raise input_error("The saved experiment is damaged: the bounds of its view cannot be drawn.")


def _source(saved: schema.SavedSource) -> Source:
    source = Source(saved.title, None, None, saved.selection, saved.guessed, saved.notes, saved.edited)
    # A data set that this version does not have is no damage: the points are all there.
    if saved.built_in and (entry := CATALOGUE.get(saved.built_in)):
        if isinstance(entry, Generated) != bool(saved.recipe):
            raise input_error("The saved experiment is damaged: its recipe does not fit its data set.")
        try:
            fresh = built_in(saved.built_in, saved.selection, saved.recipe).source
        except InputError as error:
            raise input_error(
                "The saved experiment is damaged: its choice of columns does not fit its data set."
            ) from error
        table = fresh.table if saved.selection else None
        if fresh.selection == saved.selection:  # but its names are marked as built in
            source = replace(source, selection=fresh.selection)
        source = replace(source, built_in=saved.built_in, recipe=saved.recipe, table=table)
    elif saved.table:
        source = replace(source, table=_table(saved.table))
    if source.table is not None:
        chosen = saved.selection
        names = set(source.table.names)
        if not (
            chosen
            and chosen.features
            and {chosen.label, *chosen.features, *filter(None, [chosen.counts, chosen.trials])} <= names
        ):
            raise input_error("The saved experiment is damaged: its chosen columns are not in its table.")
    return source


def _table(saved: schema.SavedTable) -> Table:
    rows = len(saved.lines)
    _check_size(rows, len(saved.columns))
    if not rows:
        raise input_error("The saved experiment is damaged: its table has no rows.")
    if len({each.name for each in saved.columns}) != len(saved.columns):
        raise input_error("The saved experiment is damaged: two columns share a name.")
    columns = tuple(_column(each, rows) for each in saved.columns)
    return Table(columns, _indices(saved.lines), saved.sheet, notes=saved.notes)


def _column(saved: schema.SavedColumn, rows: int) -> Column:
    checkpoint()
    numbers = np.full(rows, np.nan) if saved.numbers is None else np.array(saved.numbers, dtype=float)
    codes = np.full(rows, NO_TEXT, np.int32) if saved.codes is None else np.array(saved.codes, np.int32)
    if not (len(numbers) == len(codes) == rows):
        raise input_error("The saved experiment is damaged: the columns of its table differ in length.")
    if not ((codes < len(saved.texts)).all() and np.isnan(numbers[codes != NO_TEXT]).all()):
        raise input_error(
            "The saved experiment is damaged: a cell of its table is not one number or one text."
        )
    infinite = np.abs(numbers) == np.finfo(float).max
    numbers[infinite] *= np.inf
    return Column(saved.name, numbers, codes, saved.texts, saved.notes, saved.doubt)
