"""What only generated data can tell: the true boundary, and the accuracy on as many new points as we like."""

from dataclasses import replace
from functools import lru_cache
from itertools import combinations

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.catalogue import CATALOGUE, PLANE_FEATURES, Generated, Recipe
from logitlab.data.dataset import Dataset
from logitlab.data.source import Source, built_in
from logitlab.data.truth import TRUTHS
from logitlab.learn.boundary import Lines, simplified, zero_lines
from logitlab.learn.model import Model
from logitlab.limits import MAX_SEED
from logitlab.messages import tr

FRESH_ROWS = 20_000
_SIDE = 200  # of the grid on which a true boundary is traced


def why_no_fresh_points(source: Source) -> str | None:
    entry = CATALOGUE.get(source.built_in or "")
    if not (isinstance(entry, Generated) and source.recipe):
        return tr("Only generated data has a known truth. Nobody knows the rule behind these points.")
    if source.edited or not source.selection or source.selection.label != entry.selection.label:
        return tr("These points were edited, so they no longer follow the rule that generated them.")
    return None


def fresh_draw(source: Source, draw: int, size: int | None = None) -> Dataset:
    """Other points by the same recipe, with the same features and classes. No draw is the data's own."""
    assert source.built_in and source.recipe
    recipe = source.recipe
    seed = (recipe.seed + 1_000_003 * (draw + 1)) % (MAX_SEED + 1)
    return built_in(source.built_in, source.selection, Recipe(size or recipe.size, recipe.noise, seed)).data


@lru_cache(maxsize=2)
def fresh_points(source: Source) -> Dataset:
    """Of the chosen classes, FRESH_ROWS in all."""
    fresh = fresh_draw(source, 0, FRESH_ROWS)
    if len(fresh) < FRESH_ROWS:
        fresh = fresh_draw(source, 0, round(1.1 * FRESH_ROWS**2 / len(fresh)))
    return fresh.without(np.arange(FRESH_ROWS, len(fresh)))


def fresh_accuracy(model: Model, source: Source) -> float:
    fresh = fresh_points(source)
    return float(np.mean(model.predict(fresh.points) == fresh.labels))


def has_true_boundary(source: Source) -> bool:
    """With a feature left out, the best boundary is another one, which is not worked out."""
    if why_no_fresh_points(source) or source.built_in not in TRUTHS:
        return False
    assert source.selection is not None
    return sorted(source.selection.features or ()) == sorted(PLANE_FEATURES)


def _standings(source: Source, x: Floats, y: Floats) -> Floats:
    """Of the chosen classes, in the data's order."""
    assert source.built_in and source.recipe and source.selection and source.selection.classes
    entry = CATALOGUE[source.built_in]
    assert isinstance(entry, Generated)
    standings = TRUTHS[source.built_in].standings(x, y, source.recipe.noise)
    return np.array([standings[entry.class_names.index(name)] for name in source.selection.classes])


def _columns(source: Source) -> list[int]:
    """Where the data has x₁ and x₂. A swap is its own inverse, so this leads both ways."""
    assert source.selection and source.selection.features
    return [source.selection.features.index(name) for name in PLANE_FEATURES]


@lru_cache(maxsize=2)
def best_accuracy(source: Source) -> float:
    """Of the true boundary itself, on the fresh points."""
    fresh = fresh_points(source)
    standings = _standings(source, *fresh.points[:, _columns(source)].T)
    return float(np.mean(standings.argmax(axis=0) == fresh.labels))


def true_boundary(source: Source) -> Lines:
    """In the data's own units and order of features."""
    assert source.recipe is not None
    return _traced(replace(source, recipe=Recipe(FRESH_ROWS, source.recipe.noise, 0)))


@lru_cache(maxsize=4)
def _traced(source: Source) -> Lines:
    assert source.built_in and source.recipe
    left, right, bottom, top = TRUTHS[source.built_in].extent(source.recipe.noise)
    standings = _standings(source, np.linspace(left, right, _SIDE), np.linspace(bottom, top, _SIDE)[:, None])
    winners, lines = standings.argmax(axis=0), []
    for pair in combinations(range(len(standings)), 2):
        for line in zero_lines(standings[pair[0]] - standings[pair[1]]):
            columns, rows = line.round().astype(int).T
            leading = np.isin(winners[rows, columns], pair)  # elsewhere a third class beats both
            edges = np.flatnonzero(np.diff(leading, prepend=False, append=False))
            lines += [line[start:end] for start, end in edges.reshape(-1, 2)]
    step = np.array([right - left, top - bottom]) / (_SIDE - 1)
    # Simplified as if on a finer grid, since the canvas shows it enlarged.
    return [(simplified(line * 8) / 8 * step + (left, bottom))[:, _columns(source)] for line in lines]
