"""The lines where a model changes its mind, traced over a grid."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.multiclass import OneVsOne, Scheme, TwoClasses, top_two

Lines = list[Floats]  # each (vertices, 2), as (column, row) positions on the grid
_Box = tuple[slice, slice]  # of rows and columns

_SPACING = 4  # grid places between the samples of a smooth score
_DENSE_FROM = 2_000  # places across; such a canvas is on a screen that has two for each usual pixel


def score_boundary(
    scheme: Scheme, scores_over: Callable[[Grid], Floats], scores_at: Callable[[Floats], Floats], grid: Grid
) -> Lines:
    """Traced on every few places, then placed between them where the scores cross."""
    coarse, stretch = _coarse(grid)
    xs, ys = coarse.xs, coarse.ys
    scores = scores_over(coarse)
    if isinstance(scheme, TwoClasses):
        lines = zero_lines(scores[0] - scheme.cut)
    else:
        standings = scheme.standings(scores)
        winners, top, second = top_two(standings)

        def predict(at: Floats) -> Ints:
            x, y = xs[0] + at[:, 0] * (xs[1] - xs[0]), ys[0] + at[:, 1] * (ys[1] - ys[0])
            return np.asarray(scheme.standings(scores_at(coarse.places(x, y))).argmax(axis=0))

        lines = _region_borders(
            winners,
            lambda k, box: standings[k][box] - np.where(winners[box] == k, second[box], top[box]),
            # Votes jump, so there is no crossing to interpolate.
            predict if isinstance(scheme, OneVsOne) else None,
        )
    return [simplified(line * stretch) for line in lines]


def smooth_zero_lines(fields_at: Callable[[Floats], Floats], grid: Grid) -> Lines:
    """Where any of some smooth functions is 0. `fields_at` gives them as (functions, places)."""
    return [line for lines in zero_lines_of_each(fields_at, grid) for line in lines]


def zero_lines_of_each(fields_at: Callable[[Floats], Floats], grid: Grid) -> list[Lines]:
    coarse, stretch = _coarse(grid, 2 * _SPACING)  # these functions are costly
    x, y = np.meshgrid(coarse.xs, coarse.ys)
    fields = fields_at(coarse.places(x.ravel(), y.ravel())).reshape(-1, *x.shape)
    return [[simplified(line * stretch) for line in zero_lines(field)] for field in fields]


def shading_boundary(shading: Shading) -> Lines:
    """For a model known only pixel by pixel: the edges between the pixels, with the stairs smoothed."""
    favourite, codes = shading.favourite.astype(np.uint8), shading.codes
    if len(codes) == 1:
        changes = np.flatnonzero(np.diff(favourite[codes[0]]))
        return [np.array([[x + 0.5, 0], [x + 0.5, 1]]) for x in changes]
    if min(codes.shape) < 3:
        return []

    def look_up(at: Floats) -> Ints:
        columns, rows = np.rint(2 * at).astype(int).T
        return favourite.take(codes[rows, columns])

    # Traced on every second pixel; the pixel between two then says which half the edge is in.
    winners = favourite.take(codes[::2, ::2])
    lines = _region_borders(winners, lambda k, box: (winners[box] == k) - 0.5, look_up, halvings=1)
    return [simplified(_smoothed(2 * line)) for line in lines]


def zero_lines(field: Floats) -> Lines:
    box = _box_of_changes(field > 0)
    return _traced(field[box], box)


def _box_of_changes(above: Bools) -> _Box:
    """Tracing is costly, so it gets only the box in which the sign changes."""
    down, across = above[1:] != above[:-1], above[:, 1:] != above[:, :-1]
    return _span(down.any(axis=1), across.any(axis=1)), _span(across.any(axis=0), down.any(axis=0))


def _traced(field: Floats, box: _Box) -> Lines:
    """Where it is 0. It is only the part within the box."""
    if min(field.shape) < 2:
        return []
    rows, columns = np.empty((2, *field.shape))
    rows.T[:], columns[:] = (np.arange(side.start, side.stop) for side in box)
    # `contour_generator` would spend longer on checking the field than this does on tracing it.
    lines = SerialContourGenerator(
        columns,
        rows,
        np.ascontiguousarray(field, dtype=float),
        np.zeros((), dtype=bool),  # no mask
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    ).lines(0)
    return [np.asarray(line) for line in lines]


def _span(changes_after: Bools, changes_at: Bools) -> slice:
    """Along one axis, the places that have a change of sign between or beside them."""
    (found,) = (changes_after | changes_at[1:] | changes_at[:-1]).nonzero()
    return slice(found[0], found[-1] + 2) if len(found) else slice(0, 0)


@lru_cache(maxsize=16)
def _coarse(grid: Grid, spacing: int = _SPACING) -> tuple[Grid, Floats]:
    """Every few places, and how many one step spans. With one feature there are two like rows, 0 and 1."""
    fine = grid.xs, grid.ys if len(grid.ys) > 1 else np.array([0.0, 1.0])
    spacing *= 1 + (len(grid.xs) >= _DENSE_FROM)
    xs, ys = (np.linspace(values[0], values[-1], max(2, len(values) // spacing + 1)) for values in fine)
    stretch = (np.array([len(values) for values in fine]) - 1) / (len(xs) - 1, len(ys) - 1)
    return Grid(xs, ys, grid.plane), stretch


def _region_borders(
    winners: Ints,
    advantage: Callable[[int, _Box], Floats],
    predict: Callable[[Floats], Ints] | None,
    halvings: int = 5,
) -> Lines:
    """Each border once, so that dashes stay dashes: a class draws only its borders with later classes."""
    owners, outlines = [], []
    for k in range(int(winners.min()), int(winners.max())):
        checkpoint()
        box = _box_of_changes(winners == k)
        found = _traced(advantage(k, box), box)
        owners += [k] * len(found)
        outlines += found
    if not outlines:
        return []
    lengths = [len(outline) for outline in outlines]
    vertices, owner = np.concatenate(outlines), np.repeat(owners, lengths)
    # A vertex lies on the edge between two grid places, of which one is its owner's.
    low, high = np.floor(vertices + 1e-9), np.ceil(vertices - 1e-9)
    at_low, at_high = (winners[end[:, 1].astype(int), end[:, 0].astype(int)] for end in (low, high))
    if predict:
        vertices = _bisected(low, high, at_low == owner, lambda at: predict(at) == owner, halvings)
    lines, cuts, ours = [], np.cumsum(lengths)[:-1], np.minimum(at_low, at_high) >= owner
    for outline, keep in zip(np.split(vertices, cuts), np.split(ours, cuts), strict=True):
        padded = np.concatenate([[False], keep, [False]])
        (edges,) = (padded[1:] != padded[:-1]).nonzero()
        # One vertex further at each end closes the gap where three classes meet.
        lines += [outline[max(start - 1, 0) : end + 1] for start, end in edges.reshape(-1, 2)]
    return lines


def _bisected(
    low: Floats, high: Floats, inside_at_low: Floats, inside: Callable[[Floats], Floats], halvings: int
) -> Floats:
    for _ in range(halvings):
        middle = (low + high) / 2
        like_low = (inside(middle) == inside_at_low)[:, None]
        low, high = np.where(like_low, middle, low), np.where(like_low, high, middle)
    return (low + high) / 2


def _smoothed(line: Floats) -> Floats:
    line = line.copy()
    for _ in range(2):
        line[1:-1] = (line[:-2] + line[1:-1] + line[2:]) / 3
    return line


def simplified(line: Floats) -> Floats:
    """Drop the vertices that move the line by less than about a tenth of a place. Wide pens are slow."""
    if len(line) < 8:
        return line
    places = line[:, 0] + 1j * line[:, 1]
    moves = places[1:] - places[:-1]
    lengths, turns = np.abs(moves[:-1]), np.abs(np.angle(moves[1:] * moves[:-1].conj()))
    # A chord across a length L that turns by θ strays L·θ/8 from it. The second part limits L.
    strain = np.floor((np.sqrt(lengths * turns) / 0.9 + lengths / 40).cumsum())
    keep = np.concatenate([[True, strain[0] > 0], strain[1:] > strain[:-1], [True]])
    kept: Floats = line[keep]
    return kept
