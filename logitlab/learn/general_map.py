"""The map of any model that can be asked about a list of places."""

from collections.abc import Callable

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import chunks
from logitlab.learn.grid import Grid, Shading

Verdicts = Callable[[Floats], tuple[Ints, Floats]]  # the favourite class at each place, and its lead

_STRIDE = 6  # pixels between the samples of a smooth model
_STEEP = 0.15  # a change of lead within one cell of samples, past which interpolating would show
_VALUES_A_CALL = 100_000


def general_shading(verdicts: Verdicts, grid: Grid, class_count: int, is_smooth: bool) -> Shading:
    """A smooth model is sampled, and asked about every pixel only where its samples differ."""
    if not grid.plane.is_flat:
        return Shading.of_codes(grid.band_by_band(lambda at: Shading.encode(*verdicts(at))), class_count)
    shape = len(grid.ys), len(grid.xs)

    def codes_at(rows: Ints, columns: Ints) -> Ints:
        codes = np.empty(len(rows), np.uint16)
        for some in chunks(len(rows), 1 + _VALUES_A_CALL // len(grid.plane.origin)):
            codes[some] = Shading.encode(*verdicts(grid.places(grid.xs[columns[some]], grid.ys[rows[some]])))
        return codes

    if not is_smooth or min(shape) < 2:
        return Shading.of_codes(codes_at(*np.indices(shape).reshape(2, -1)).reshape(shape), class_count)

    rows, columns = (np.append(np.arange(0, side - 1, _STRIDE), side - 1) for side in shape)
    samples = codes_at(rows.repeat(len(columns)), np.tile(columns, len(rows))).reshape(len(rows), -1)
    codes = (_interpolated(_interpolated(samples.T, columns).T, rows) + 0.5).astype(np.uint16)
    corners = np.array([samples[:-1, :-1], samples[:-1, 1:], samples[1:, :-1], samples[1:, 1:]])
    differs = (np.ptp(corners >> 8, axis=0) > 0) | (np.ptp(corners, axis=0) > 255 * _STEEP)
    asked = np.nonzero(differs[_cells(rows)][:, _cells(columns)])
    codes[asked] = codes_at(*asked)
    return Shading.of_codes(codes, class_count)


def _cells(sampled: Ints) -> Ints:
    """For each pixel, the last sample at or before it that has another after it."""
    return (np.arange(sampled[-1] + 1) // _STRIDE).clip(max=len(sampled) - 2)


def _interpolated(samples: Floats | Ints, sampled: Ints) -> Floats:
    """Down axis 0, to every pixel."""
    cells, values = _cells(sampled), samples.astype(np.float32)
    shares = (np.arange(len(cells)) - sampled[cells]) / np.diff(sampled)[cells]
    return np.asarray(values[cells] + np.diff(values, axis=0)[cells] * shares[:, None].astype(np.float32))
