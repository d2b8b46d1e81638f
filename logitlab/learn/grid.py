"""A plane of places in feature space, and what a model says about each of them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Floats, Ints
from logitlab.learn.plane import Plane


@dataclass(frozen=True, eq=False)
class Grid:
    """Positions on a plane, in even steps, up or down. With one feature, `ys` is one unused value."""

    xs: Floats
    ys: Floats
    plane: Plane

    def places(self, x: Floats, y: Floats) -> Floats:
        return self.plane.places(x, y)

    def band_by_band(self, answer: Callable[[Floats], NDArray[Any]]) -> NDArray[Any]:
        """(…, ys, xs), from answers that are (…, places). Each place is asked about once."""
        (xs, columns), (ys, rows) = self.plane.distinct(0, self.xs), self.plane.distinct(1, self.ys)
        answers = answer(self.places(np.tile(xs, len(ys)), ys.repeat(len(xs))))
        return answers.reshape(*answers.shape[:-1], len(ys), len(xs)).take(rows, -2).take(columns, -1)


@dataclass(frozen=True, eq=False)
class Shading:
    """A model's verdict at each place of a grid, as small codes that a colour table can paint."""

    codes: Ints  # (ys, xs), uint8 or uint16
    favourite: Ints  # for each code, the most probable class
    lead: Floats  # for each code, that class's probability less the runner-up's, 0 to 1

    @staticmethod
    def encode(favourite: Ints, lead: Floats) -> Ints:
        """The class in the high byte, and its lead in the low one."""
        return (lead * 255 + 0.5).astype(np.uint8) + (favourite.astype(np.uint16) << 8)

    @classmethod
    def of_codes(cls, codes: Ints, class_count: int) -> "Shading":
        classes, leads = np.divmod(np.arange(256 * class_count), 256)
        return cls(codes, classes, leads / 255)
