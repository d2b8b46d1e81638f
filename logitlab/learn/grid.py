"""A plane of places in feature space, and what a model says about each of them."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Grid:
    """Feature `axes[0]` runs through `xs` and `axes[1]` through `ys`; the others stay at `held`.

    Both run in even steps, up or down. With one feature there is one axis, and `ys` is one unused value.
    """

    xs: Floats
    ys: Floats
    axes: tuple[int, ...]
    held: tuple[float, ...]  # a value for every feature

    def places(self, x: Floats, y: Floats) -> Floats:
        """The full feature vectors, (places, features), at these coordinates of the plane."""
        places = np.tile(np.array(self.held, dtype=float), (len(x), 1))
        for axis, values in zip(self.axes, (x, y), strict=False):
            places[:, axis] = values
        return places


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
