"""What each generator really does: which class is the most likely at each place. No model can do better.

A rule takes x₁ and x₂ (any two shapes that broadcast) and the noise. It gives each class a score
there (its standing), and the class with the highest is the most likely.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats

_STEPS = 150  # of a numerical integral
_LEAST_BLUR = 0.1  # for arcs: a sharper one underflows between them, and hardly moves the boundary


@dataclass(frozen=True)
class Truth:
    standings: Callable[[Floats, Floats, float], list[Floats]]
    box: tuple[float, float, float, float]  # left, right, bottom, top of where points fall without noise
    blur: float = 1.0  # how far a unit of noise moves a point

    def extent(self, noise: float) -> Floats:
        """The box, widened to hold the noise too."""
        extent: Floats = self.box + 4 * self.blur * noise * np.array([-1, 1, -1, 1])
        return extent


def _second_where_positive(score: Floats) -> list[Floats]:
    return [np.zeros_like(score), score]


def _round_clouds(
    centres: list[tuple[float, float]], shares: list[float]
) -> Callable[[Floats, Floats, float], list[Floats]]:
    """The log of share × normal density, times the variance, so that it holds without noise too."""
    return lambda x, y, noise: [
        noise**2 * np.log(share) - ((x - across) ** 2 + (y - up) ** 2) / 2
        for (across, up), share in zip(centres, shares, strict=True)
    ]


def _circle(x: Floats, y: Floats, noise: float) -> list[Floats]:
    """Given a blurred point, the unblurred one is normal, so its squared length is a noncentral χ²."""
    if noise < 0.05:
        return _second_where_positive(1.5 * (1 + noise**2) - x**2 - y**2)
    from scipy.special import chndtrinc

    variance = noise**2 / (1 + noise**2)
    even_odds = chndtrinc(1.5 / variance, 2, 0.5) * variance * (1 + noise**2) ** 2
    return _second_where_positive(even_odds - x**2 - y**2)


def _parabola(x: Floats, y: Floats, noise: float) -> list[Floats]:
    """The noise turns a share 1 − exp(−noise) of the points into class 1. Past half, it wins everywhere."""
    score = 1.5 - x**2 - y
    return _second_where_positive(score if noise < np.log(2) else np.ones_like(score))


def _bell(values: Floats, centres: Floats, blur: float) -> Floats:
    return np.exp(-(((values[..., None] - centres) / blur) ** 2) / 2)


def _log_sum(across: Floats, up: Floats) -> Floats:
    total: Floats = np.log(np.einsum("...c,...c->...", across, up) + 1e-300)
    return total


def _halfplane(x: Floats, y: Floats, noise: float) -> list[Floats]:
    """Blurred, the line bends where it leaves the square. Each upright strip of the square adds its part."""
    if (blur := noise / 4) < 0.02:
        return _second_where_positive(0.8 - 0.75 * x - y)
    from scipy.special import ndtr

    strips = (np.arange(_STEPS) + 0.5) / _STEPS
    cuts, across = 0.8 - 0.75 * strips, _bell(x, strips, blur)

    def between(low: Floats | float, high: Floats | float) -> Floats:
        """Taken in the lower tail, where the difference keeps its digits."""
        middle, half = -np.abs(y[..., None] - (low + high) / 2), (high - low) / 2
        share: Floats = ndtr((middle + half) / blur) - ndtr((middle - half) / blur)
        return share

    return [_log_sum(across, between(cuts, 1)), _log_sum(across, between(0, cuts))]


def _arcs(x: Floats, y: Floats, noise: float, *arcs: tuple[Floats, Floats]) -> list[Floats]:
    blur = max(noise, _LEAST_BLUR)
    return [_log_sum(_bell(x, across, blur), _bell(y, up, blur)) for across, up in arcs]


def _moons(x: Floats, y: Floats, noise: float) -> list[Floats]:
    angle = np.pi * (np.arange(_STEPS // 3) + 0.5) / (_STEPS // 3)
    across, up = np.cos(angle), np.sin(angle)
    return _arcs(x, y, noise, (across, up), (1 - across, 0.5 - up))


def _spirals(x: Floats, y: Floats, noise: float) -> list[Floats]:
    radius = 3 * np.sqrt(0.01 + 0.99 * (np.arange(_STEPS) + 0.5) / _STEPS)
    across, up = radius * np.cos(np.pi * radius), radius * np.sin(np.pi * radius)
    return _arcs(x, y, noise, (across, up), (-across, -up))


_WIDE = (-6.0, 6.0, -6.0, 6.0)
# By the data set's key in the catalogue.
TRUTHS = {
    "clouds": Truth(_round_clouds([(-1, -0.55), (1, 0.55)], [0.5, 0.5]), _WIDE),
    "imbalanced": Truth(_round_clouds([(0, 0), (1.5, 1)], [0.9, 0.1]), _WIDE),
    "blobs": Truth(_round_clouds([(-1.6, -0.9), (1.6, -0.9), (0, 1.5)], [1 / 3] * 3), _WIDE),
    "halfplane": Truth(_halfplane, (-0.2, 1.2, -0.2, 1.2), blur=0.25),
    "circle": Truth(_circle, (-2, 2, -2, 2)),
    "parabola": Truth(_parabola, _WIDE, blur=0),
    "noisy-curve": Truth(lambda x, y, _: _second_where_positive(1 - x**2 - y), (-4, 4, -4, 4), blur=0),
    "xor": Truth(lambda x, y, _: _second_where_positive(-x * y), (-3, 3, -3, 3)),
    "moons": Truth(_moons, (-1.6, 2.6, -1.1, 1.6)),
    "spirals": Truth(_spirals, (-3.6, 3.6, -3.6, 3.6)),
}
