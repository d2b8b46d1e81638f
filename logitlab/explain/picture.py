"""Everything that the canvas draws for one frame, as plain geometry. The window and the exports share it."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.experiment.viewport import Viewport
from logitlab.explain.contours import Contour, contours_of, has_contours
from logitlab.explain.piles import Piles, piles_of
from logitlab.learn.boundary import Lines, simplified
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.model import Model
from logitlab.training.run import Frame, Run

Pixels = tuple[int, int]  # width and height


@dataclass(frozen=True, eq=False)
class Picture:
    """Lines are in the data's units."""

    run: Run
    frame: Frame
    viewport: Viewport
    size: Pixels
    grid: Grid
    shading: Shading  # with one feature, a single row
    boundary: Lines
    margins: Lines
    unit_lines: Lines  # where each hidden unit gives ½
    curves: dict[int, Floats]  # with one feature, by class
    target: Lines  # during a descent, the best fit's boundary and curves
    strays: Ints  # the rows whose prediction is not that of the ground under them
    piles: Piles | None
    contours: list[Contour]
    band: Floats | None  # (3, places): along one feature, and the ends of the curve's 95% interval


def picture_of(
    run: Run, frame: Frame, viewport: Viewport, size: Pixels, last: Picture | None = None
) -> Picture:
    """`last` only saves work: the grid stays through a drag, and the best fit's lines through a descent."""
    same_view = last if last and (last.viewport, last.size) == (viewport, size) else None
    model, grid = frame.model, same_view.grid if same_view else viewport.grid(*size)
    shading, target = model.shading(grid), []
    if frame.step is not None and run.best and run.found_optimum:
        if same_view and same_view.run is run and same_view.frame.step is not None:
            target = same_view.target
        else:
            best = run.best.model
            target = [*boundary_of(best, viewport, size), *curves_of(best, viewport, size).values()]
    boundary = _in_data_units(model.boundary(grid, shading), viewport, size)
    margins = _in_data_units(model.margins(grid), viewport, size)
    curves = curves_of(model, viewport, size)
    traced = contours_of(model, grid) if viewport.show_contours and has_contours(model, viewport) else []
    contours = [each._replace(lines=_in_data_units(each.lines, viewport, size)) for each in traced]
    data, positions = run.data, viewport.positions(run.data)
    strays = _strays(frame, viewport, shading, positions)
    has_same_points = last and last.run.data is data and last.viewport.projection == viewport.projection
    piles = last.piles if last and has_same_points else piles_of(positions, data)
    return Picture(
        run,
        frame,
        viewport,
        size,
        grid,
        shading,
        boundary,
        margins,
        _in_data_units(model.unit_lines(grid), viewport, size),
        curves,
        target,
        strays,
        piles,
        contours,
        _band(run, frame, viewport, grid),
    )


def _band(run: Run, frame: Frame, viewport: Viewport, grid: Grid) -> Floats | None:
    if len(viewport.axes) > 1 or len(run.data.classes) != 2 or not viewport.show_band:
        return None
    from logitlab.explain import inference  # which the first screen does without

    if inference.obstacle(run, frame):
        return None
    return np.array([grid.xs, *inference.probability_interval(run, grid.places(grid.xs, 0 * grid.xs))])


def _strays(frame: Frame, viewport: Viewport, shading: Shading, positions: Floats) -> Ints:
    """Of the points in sight. The model is asked only about those whose pixel has another colour."""
    if len(viewport.held) <= 2:
        return np.zeros(0, int)
    size = shading.codes.shape[1], shading.codes.shape[0]
    corner, pixel = _pixel_frame(viewport, size)
    x, y = ((positions[:, axis] - corner[axis]) / pixel[axis] for axis in (0, 1))
    rows = np.flatnonzero((x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1]))
    ground = shading.favourite[shading.codes[y[rows].astype(int), x[rows].astype(int)]]
    rows = rows[ground != frame.predictions[rows]]
    if len(rows):
        rows = rows[frame.model.predict(viewport.places(positions[rows])) != frame.predictions[rows]]
    return np.asarray(rows)


def boundary_of(model: Model, viewport: Viewport, size: Pixels) -> Lines:
    return _in_data_units(model.boundary(viewport.grid(*size)), viewport, size)


def curves_of(model: Model, viewport: Viewport, size: Pixels) -> dict[int, Floats]:
    """Of two classes only the second's, since the first's is its mirror image."""
    if len(viewport.axes) > 1:
        return {}
    grid = viewport.grid(*size)
    if (heights := model.curves(grid.places(grid.xs, 0 * grid.xs))) is None:
        return {}
    corner, pixel = _pixel_frame(viewport, size)
    columns, rows = np.arange(size[0]) + 0.5, (heights - corner[1]) / pixel[1]
    drawn = [1] if model.class_count == 2 else range(model.class_count)
    return {k: corner + pixel * simplified(np.column_stack([columns, rows[:, k]])) for k in drawn}


def _pixel_frame(viewport: Viewport, size: Pixels) -> tuple[Floats, Floats]:
    """The top left corner, and the step of one pixel across and down."""
    left, right, bottom, top = viewport.bounds
    return np.array([left, top]), np.array([right - left, bottom - top]) / size


def _in_data_units(lines: Lines, viewport: Viewport, size: Pixels) -> Lines:
    """With one feature the grid has a single row, and its lines run from row 0 to row 1."""
    corner, pixel = _pixel_frame(viewport, size)
    if len(viewport.axes) == 1:
        return [corner + pixel * (line * (1, size[1]) + (0.5, 0)) for line in lines]
    return [corner + pixel * (line + 0.5) for line in lines]
