"""The shape of a saved experiment. `docs/files.md` describes each key.

Settings, Recipe and Selection are saved as they are, so their new fields need only a default.
"""

import sys
from typing import Annotated

from msgspec import Meta, Struct

from logitlab.data.catalogue import Recipe
from logitlab.data.selection import Selection
from logitlab.experiment.settings import Settings
from logitlab.experiment.viewport import Bounds
from logitlab.limits import (
    MAX_CASES,
    MAX_CLASSES,
    MAX_COLUMNS,
    MAX_MODELS,
    MAX_ROWS,
    MAX_SEED,
    MAX_STEPS,
    MAX_TERMS,
)
from logitlab.predictors import Predictor

FORMAT = 3
MAX_CHOICES = 200

Index = Annotated[int, Meta(ge=-1, lt=2**31)]
Name = Annotated[str, Meta(max_length=200)]
Number = (
    Annotated[int, Meta(ge=-(2**53), le=2**53)]
    | Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
)
Numbers = Annotated[tuple[Number, ...], Meta(max_length=MAX_CLASSES * (MAX_TERMS + 1))]
Choices = Annotated[
    dict[Name, bool | Number | Annotated[str, Meta(max_length=1_000)] | Numbers], Meta(max_length=MAX_CHOICES)
]


class SavedColumn(Struct, omit_defaults=True):
    name: str
    numbers: list[float | None] | None = None  # left out if no cell is a number
    codes: list[Index] | None = None  # left out if no cell is text
    texts: tuple[str, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()
    doubt: str | None = None


class SavedTable(Struct, omit_defaults=True):
    columns: Annotated[list[SavedColumn], Meta(min_length=1, max_length=MAX_COLUMNS)]
    lines: list[Index]
    sheet: str | None = None
    notes: tuple[tuple[str, str], ...] = ()


class SavedSource(Struct, omit_defaults=True):
    title: str
    built_in: str | None = None
    recipe: Recipe | None = None
    selection: Selection | None = None
    guessed: tuple[str, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()
    edited: bool = False
    table: SavedTable | None = None
    locked: bool = False  # since format 3


class SavedData(Struct, omit_defaults=True):
    features: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_TERMS)]
    classes: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_CLASSES)]
    values: list[list[float]]  # a list for each feature
    labels: list[Index]
    table_rows: list[Index]
    predictors: tuple[Predictor, ...] | None = None  # since format 3. Left out: each feature is a number
    cases: list[Annotated[int, Meta(ge=1, le=MAX_CASES)]] | None = None  # since format 3
    built_in_names: tuple[bool, ...] | None = None  # since format 3. See `name_marks.py`


class SavedSplit(Struct):
    share: Annotated[float, Meta(ge=0, lt=1)]
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    train: list[Index]
    test: list[Index]


class SavedViewport(Struct):
    axes: tuple[int, ...]
    held: tuple[float, ...]
    bounds: Bounds
    ring_mistakes: bool = False
    show_disagreement: bool = False
    show_truth: bool = False
    equal_scales: bool = False  # since format 2
    on_plane: bool = False  # since format 2
    show_weights: bool = False  # since format 3
    show_contours: bool = False  # since format 3
    show_band: bool = True  # since format 3
    show_target: bool = True  # since format 3


class SavedOpenView(Struct, frozen=True, omit_defaults=True):
    name: Name | None = None
    choices: Choices = {}
    marked: Annotated[tuple[Index, ...], Meta(max_length=MAX_ROWS)] = ()


class SavedExperiment(Struct, kw_only=True):
    logitlab: Annotated[int, Meta(ge=1, le=FORMAT)]  # the format's number
    models: Annotated[tuple[Settings, ...], Meta(min_length=1, max_length=MAX_MODELS)]
    active: Annotated[int, Meta(ge=0)] = 0
    step: Annotated[int, Meta(ge=0, le=MAX_STEPS)] | None = None
    penalty_is_chosen: bool = False  # since format 3
    view: SavedViewport
    open_view: SavedOpenView = SavedOpenView()  # since format 2
    source: SavedSource
    data: SavedData
    split: SavedSplit
