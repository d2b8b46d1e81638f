"""A network over every pixel at once.

On a plane a unit's score is a part that depends on the row plus a part that depends on the column. So
σ(score) = 1 / (1 + e^−row · e^−column), and no pixel needs an exponential of its own.
"""

from collections.abc import Callable, Iterator

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import chunks
from logitlab.learn.boundary import Lines, zero_lines
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.logistic_map import code_table
from logitlab.learn.multiclass import TwoClasses
from logitlab.learn.objective import quiet_overflow

_BAND_ENTRIES = 100_000  # of the units' outputs
_SINGLE_PRECISION_PART, _DOUBLE_PRECISION_PART = 80, 700  # of a score, up to which e to its power is finite
_SINGLE_PRECISION_SUM = 2_000  # of the output weights' sizes; up to here a score is right to 0.0005


def _bands(grid: Grid, hidden: LogisticModel, V: Floats) -> Iterator[tuple[slice, Floats]]:
    """Some rows of the grid at a time, and their scores by the output weights V, (outputs, rows, xs)."""
    xs, ys = grid.xs, grid.ys
    middle_x, middle_y = xs[len(xs) // 2], ys[len(ys) // 2]
    by_column = hidden.scores(grid.places(xs, np.full(len(xs), middle_y)))
    by_row = hidden.scores(grid.places(np.full(len(ys), middle_x), ys))
    by_row -= by_column[:, len(xs) // 2, None]
    largest = max(np.abs(by_row).max(), np.abs(by_column).max())
    if is_factored := largest < _DOUBLE_PRECISION_PART:
        by_row, by_column = np.exp(-by_row), np.exp(-by_column)
    if largest < _SINGLE_PRECISION_PART and np.abs(V).sum(axis=1).max() < _SINGLE_PRECISION_SUM:
        by_row, by_column, V = (each.astype(np.float32) for each in (by_row, by_column, V))
    height = 1 + _BAND_ENTRIES // by_column.size
    room = np.empty(
        height * by_column.size, V.dtype
    )  # a new array for each band would cost more than filling it
    for rows in chunks(len(ys), height):
        down, across = by_row[:, rows, None], by_column[:, None]
        H = room[: down.size * len(xs)].reshape(len(down), -1, len(xs))
        if is_factored:
            np.multiply(down, across, out=H)
        else:
            np.exp(-(down + across), out=H)
        H += 1
        np.divide(1, H, out=H)
        scores = V[:, 1:] @ H.reshape(len(H), -1)
        scores += V[:, :1]
        yield rows, scores.reshape(len(V), -1, len(xs))


def scores_over(grid: Grid, hidden: LogisticModel, output: LogisticModel) -> Floats:
    with quiet_overflow():
        return np.hstack([scores for _, scores in _bands(grid, hidden, output.weights)], dtype=float)


def shading_over(grid: Grid, hidden: LogisticModel, output: LogisticModel) -> Shading:
    scheme, is_binary = output.scheme, isinstance(output.scheme, TwoClasses)
    codes = np.empty((len(grid.ys), len(grid.xs)), np.uint8 if is_binary else np.uint16)
    with quiet_overflow():
        if isinstance(scheme, TwoClasses):
            step, favourite, lead = code_table(scheme)
            for rows, scores in _bands(grid, hidden, output.weights):
                scores *= 1 / step
                scores += 128 - scheme.cut / step
                codes[rows] = scores[0].clip(0, 255, out=scores[0])
            return Shading(codes, output.trained_classes[favourite], lead)
        for rows, scores in _bands(grid, hidden, output.weights):
            codes[rows] = Shading.encode(*scheme.lead(scores))
    shading = Shading.of_codes(codes, scheme.class_count)
    return Shading(codes, output.trained_classes[shading.favourite], shading.lead)


def straight_zero_lines(scores_at: Callable[[Floats], Floats], grid: Grid) -> Lines:
    """Where straight-line scores are 0, which the grid's four corners tell. One feature has rows 0 and 1."""
    x, y = np.meshgrid(grid.xs[[0, -1]], grid.ys[[0, -1]])
    span = len(grid.xs) - 1, max(len(grid.ys) - 1, 1)
    fields = scores_at(grid.places(x.ravel(), y.ravel())).reshape(-1, 2, 2)
    return [line * span for field in fields for line in zero_lines(field)]
