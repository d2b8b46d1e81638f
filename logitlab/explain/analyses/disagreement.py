"""Where two models predict different classes, as the strokes of a hatching."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.explain.picture import Picture
from logitlab.learn.multiclass import OneVsOne

_MOST_CELLS = 300  # along a side of the map of decisions
_known: WeakKeyDictionary[Picture, Ints] = WeakKeyDictionary()


def decisions(picture: Picture) -> Ints:
    """(rows, columns): the class that is predicted in each cell of the picture."""
    if (known := _known.get(picture)) is not None:
        return known
    model, shading = picture.frame.formula, picture.shading
    height, width = shading.codes.shape
    shape = min(height, _MOST_CELLS), min(width, _MOST_CELLS)
    rows = ((np.arange(shape[0]) + 0.5) * (height / shape[0])).astype(int)
    columns = ((np.arange(shape[1]) + 0.5) * (width / shape[1])).astype(int)
    codes, grid = shading.codes[rows][:, columns], picture.viewport.grid(*shape[::-1])
    decided: Ints = shading.favourite[codes]
    # The shading's favourite does not know how a tie of votes is broken.
    if model is not None and isinstance(model.scheme, OneVsOne):
        rows, columns = np.nonzero(shading.lead[codes] == 0)
        decided[rows, columns] = model.predict(grid.places(grid.xs[columns], grid.ys[rows]))
    _known[picture] = decided
    return decided


def _decided_at(picture: Picture, xs: Floats, ys: Floats) -> Ints:
    """In a zoom, one model's picture may still be of an earlier viewport than another's."""
    decided, (left, right, bottom, top) = decisions(picture), picture.viewport.bounds
    height, width = decided.shape
    rows = ((top - ys) / (top - bottom) * height).clip(0, height - 1).astype(int)
    columns = ((xs - left) / (right - left) * width).clip(0, width - 1).astype(int)
    return np.asarray(decided[rows][:, columns])


def disagreement(picture: Picture, others: Sequence[Picture], size: tuple[int, int]) -> Bools:
    """(height, width) cells over the picture: whether any of the others predicts another class."""
    grid = picture.viewport.grid(*size)
    own = _decided_at(picture, grid.xs, grid.ys)
    differs = np.zeros(size[::-1], dtype=bool)
    for other in others:
        differs |= own != _decided_at(other, grid.xs, grid.ys)
    return differs


def hatching(cells: Bools, gap: int) -> Floats:
    """(strokes, 4): x₁, y₁, x₂, y₂ of rising strokes across the marked cells, on every `gap`-th diagonal."""
    height, width = cells.shape
    diagonals, rows = np.arange(0, height + width, gap), np.arange(height)
    columns = diagonals[:, None] - rows
    marked = cells[rows, columns.clip(0, width - 1)] & (columns >= 0) & (columns < width)
    which, edges = np.nonzero(np.diff(marked, prepend=False, append=False))
    return np.column_stack([diagonals[which] + 1.0 - edges, edges]).reshape(-1, 4)
