"""The part of a script that plots a slice through data with categorical features."""

import numpy as np

from logitlab.data.dataset import Dataset
from logitlab.experiment.viewport import Viewport
from logitlab.export.literals import enclosed, indented, lines, numbers, vector
from logitlab.wording import significant


def slice_with_levels(data: Dataset, viewport: Viewport) -> str:
    """Defines `place`, from positions on the plot to rows like X's, and `position`, the other way."""
    axes, predictors = list(viewport.axes), data.predictors
    banded = [axis for axis in axes if predictors[axis].levels]
    place = lines(
        "values = np.tile(held, (len(positions), 1))",
        f"values[:, {axes}] = positions" + "[:, :1]" * (len(axes) == 1),
        *(
            f"values[:, {at}] = values[:, {at}].round().clip(0, {len(predictors[at].levels) - 1})"
            for at in banded
        ),
        "return encode(values)",
    )
    readings = [_reading(data, axis) for axis in axes] + ["lanes[y]"] * (len(axes) == 1)
    has_strips = len(axes) == 2 and len(banded) == 1
    if has_strips:
        readings[axes.index(banded[0])] += " + strips[y]"
    return lines(
        vector("held", [significant(value, 12) for value in viewport.held]) + ".astype(float)",
        has_strips
        and f"strips = np.array([{numbers(_strips(data, viewport, banded[0]))}])  # keep classes apart",
        "\n\ndef place(positions):  # a level fills the band around its number",
        indented(place),
        "\n\ndef position(X, y):  # where points are drawn",
        indented(enclosed("return np.column_stack([", readings, "])")),
        "\n",
    )


def level_ticks(data: Dataset, viewport: Viewport) -> list[str]:
    return [
        f"plt.{side}ticks(range({len(data.predictors[axis].levels)}), levels[{axis}])"
        for side, axis in zip("xy", viewport.axes, strict=False)
        if data.predictors[axis].levels
    ]


def _reading(data: Dataset, axis: int) -> str:
    """A feature's value, or the number of its level, from the columns of X."""
    predictor, columns = data.predictors[axis], data.predictors.columns[axis]
    if not predictor.levels:
        return f"X[:, {columns.start}]"
    steps = [level - predictor.reference for level in predictor.compared]
    start = f"{predictor.reference} + " if predictor.reference else ""
    return f"{start}X[:, {columns.start}:{columns.stop}] @ {steps}"


def _strips(data: Dataset, viewport: Viewport, axis: int) -> list[float]:
    """How far from the middle of its band the canvas draws each class."""
    strips = np.zeros(len(data.classes))
    strips[data.labels] = viewport.positions(data)[:, viewport.axes.index(axis)] - data.values[:, axis]
    return [round(each, 6) for each in strips.tolist()]
