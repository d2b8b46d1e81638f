"""Everything that the canvas draws for one frame, as plain geometry. The window and the exports share it."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats
from logitlab.experiment.view import View
from logitlab.learn.boundary import Lines, model_boundary, shading_boundary, simplified
from logitlab.learn.grid import Grid, Shading
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import OneVsOne
from logitlab.training.run import Frame, Model, Run


@dataclass(frozen=True, eq=False)
class Picture:
    """Lines are in pixels from the top left of a `size` image of the view."""

    run: Run
    frame: Frame
    view: View
    size: tuple[int, int]
    shading: Shading  # with one feature, a single row
    boundary: Lines
    target: Lines  # the best fit's boundary, during a descent
    curves: dict[int, Floats]  # with one feature: a class's probability along it
    target_curves: dict[int, Floats]


def picture_of(
    run: Run, frame: Frame, view: View, size: tuple[int, int], last: Picture | None = None
) -> Picture:
    """`last` only saves work: the best fit's lines do not change from one step to the next."""
    grid = view.grid(*size)
    shading = frame.model.shading(grid)
    if isinstance(frame.model, LogisticModel):
        boundary = boundary_of(frame.model, view, size)
    else:
        boundary = _in_pixels(shading_boundary(shading), grid, size)
    target: Lines = []
    target_curves: dict[int, Floats] = {}
    if frame.step is not None and has_target(run):
        assert run.best is not None and isinstance(run.best.model, LogisticModel)
        if last and last.frame.step is not None and (last.run, last.view, last.size) == (run, view, size):
            target, target_curves = last.target, last.target_curves
        else:
            target, target_curves = (
                boundary_of(run.best.model, view, size),
                _curves(run.best.model, view, size),
            )
    curves = _curves(frame.model, view, size)
    return Picture(run, frame, view, size, shading, boundary, target, curves, target_curves)


def has_target(run: Run) -> bool:
    return run.optimum is not None and run.optimum.status != "no_optimum"


def boundary_of(model: LogisticModel, view: View, size: tuple[int, int]) -> Lines:
    grid = view.grid(*size)
    return _in_pixels(model_boundary(model, grid), grid, size)


def _in_pixels(lines: Lines, grid: Grid, size: tuple[int, int]) -> Lines:
    if len(grid.ys) == 1:
        return [line * (1, size[1]) + (0.5, 0) for line in lines]
    return [line + 0.5 for line in lines]


def shares(model: Model, places: Floats) -> Floats:
    """(places, classes): the probabilities, or for one-vs-one the share of its duels that each class wins."""
    if (probabilities := model.probabilities(places)) is not None:
        return probabilities
    assert isinstance(model, LogisticModel) and isinstance(model.scheme, OneVsOne)
    won = np.zeros((len(places), model.class_count))
    won[:, model.trained_classes] = model.scheme.votes(model.scores(places)).T
    return won / (model.scheme.class_count - 1)


def _curves(model: Model, view: View, size: tuple[int, int]) -> dict[int, Floats]:
    if len(view.axes) > 1:
        return {}
    width, height = size
    heights = (view.bounds.top - shares(model, view.grid(*size).xs[:, None])) / (
        view.bounds.top - view.bounds.bottom
    )
    drawn = [1] if model.class_count == 2 else range(model.class_count)
    return {k: simplified(np.column_stack([np.arange(width) + 0.5, heights[:, k] * height])) for k in drawn}
