"""Where a data set came from, so that its recipe or its choice of columns can be changed later."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from logitlab.data.catalogue import CATALOGUE, LETTERS, PLANE_FEATURES, Generated, Recipe
from logitlab.data.dataset import PLACED, Dataset
from logitlab.data.retelling import retold
from logitlab.data.selection import Selection, select
from logitlab.data.table import Table
from logitlab.messages import tr, tr_later
from logitlab.predictors import Predictors

PASTED, _OWN_POINTS = tr_later("Pasted table"), tr_later("Own points")
_TITLES = {PASTED, _OWN_POINTS, *(entry.title for entry in CATALOGUE.values())}
_PLANE = Predictors.numbers(PLANE_FEATURES)


def title_in_words(title: str) -> str:
    """The app's own titles are translated, and the name of a user's file is not."""
    return tr(title) if title in _TITLES else title


@dataclass(frozen=True)
class Source:
    title: str  # as it is saved
    built_in: str | None = None  # a key of the catalogue
    recipe: Recipe | None = None
    selection: Selection | None = None
    guessed: tuple[str, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()  # (code, sentence): what reading left out or assumed
    edited: bool = False  # whether the points are no longer just what the source gave
    locked: bool = False  # whether they may not be changed
    table: Table | None = field(default=None, compare=False)

    @property
    def is_own_table(self) -> bool:
        """Whether it was opened or pasted, and is neither built in nor placed by hand."""
        return not self.built_in and bool(self.table or self.selection)

    def naming(self, data: Dataset) -> Dataset:
        """The data, with the name of its outcome if this source has one."""
        chosen = self.selection
        return replace(
            data, outcome=chosen.label if self.is_own_table and chosen and not chosen.trials else None
        )

    @property
    def has_one_unit(self) -> bool:
        """Whether all its features are known to be in the same unit."""
        return CATALOGUE[self.built_in].has_one_unit if self.built_in else not self.is_own_table

    @property
    def shown_title(self) -> str:
        return self.title if self.is_own_table and self.title != PASTED else title_in_words(self.title)

    @property
    def shown_notes(self) -> tuple[tuple[str, str], ...]:
        return tuple((code, retold(text, bool(self.built_in))) for code, text in self.notes)

    def line_of(self, data: Dataset, point: int) -> int | None:
        """Where a point stands in the user's own file, if it came from one."""
        row = data.table_rows[point]
        return int(self.table.lines[row]) if self.table and self.is_own_table and row != PLACED else None

    @property
    def is_altered(self) -> bool:
        """Whether its title names data that its points no longer are. Exports must say so."""
        return self.edited and bool(self.built_in or self.is_own_table)


class Loaded(NamedTuple):
    source: Source
    data: Dataset


def blank() -> Loaded:
    no_rows = np.zeros(0, dtype=int)
    data = Dataset(np.zeros((0, 2)), no_rows, _PLANE, tuple(LETTERS[:2]), no_rows)
    return Loaded(Source(_OWN_POINTS), data)


def from_table(title: str, table: Table, selection: Selection | None = None) -> Loaded:
    selected = select(table, selection or Selection())
    source = Source(title, None, None, selected.selection, selected.guessed, selected.notes, table=table)
    return Loaded(replace(source, locked=True), source.naming(selected.dataset))


def built_in(name: str, selection: Selection | None = None, recipe: Recipe | None = None) -> Loaded:
    """Whatever the selection leaves open is the data set's usual choice."""
    entry, selection = CATALOGUE[name], selection or Selection()
    if selection.label is None:
        features = selection.features or entry.selection.features
        selection = replace(selection, label=entry.selection.label, features=features)
    if isinstance(entry, Generated):
        recipe = recipe or entry.recipe
        source, data = _generated(entry, recipe, selection)
    else:
        source, data = from_table(entry.title, entry.table(), selection)
    source = replace(source, built_in=name, recipe=recipe, locked=False)
    return Loaded(source, source.naming(data))


def _generated(entry: Generated, recipe: Recipe, selection: Selection) -> Loaded:
    points, labels = entry.sample(recipe)
    if labels.min() == labels.max():  # a small draw can miss a class; that is a state to show, not an error
        classes, rows = tuple(entry.class_names[:2]), np.arange(len(labels))
        return Loaded(Source(entry.title), Dataset(points, labels.astype(int), _PLANE, classes, rows))
    return from_table(entry.title, entry.table(points, labels), selection)


def reselected(source: Source, selection: Selection) -> Loaded:
    """The same source with other columns or classes."""
    if source.built_in:
        return built_in(source.built_in, selection, source.recipe)
    assert source.table is not None
    new, data = from_table(source.title, source.table, selection)
    return Loaded(replace(new, locked=source.locked), data)
