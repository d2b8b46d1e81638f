"""Recipes for points in the plane. Each takes a size, a noise level and numpy's seeded `RandomState`."""

import numpy as np
from numpy.random import RandomState

from logitlab.arrays import Bools, Floats, Ints

Sample = tuple[Floats, Ints | Bools]


def _blurred(points: Floats, noise: float, random: RandomState) -> Floats:
    return points + random.normal(0, noise, points.shape)


def clouds(size: int, noise: float, random: RandomState) -> Sample:
    labels = np.arange(size) % 2
    centres = np.array([[-1.0, -0.55], [1.0, 0.55]])
    return _blurred(centres[labels], noise, random), labels


def imbalanced(size: int, noise: float, random: RandomState) -> Sample:
    labels = (np.arange(size) % 10 == 1).astype(int)
    centres = np.array([[0.0, 0.0], [1.5, 1.0]])
    return _blurred(centres[labels], noise, random), labels


def circle(size: int, noise: float, random: RandomState) -> Sample:
    points = random.normal(0, 1, (size, 2))
    return _blurred(points, noise, random), (points**2).sum(axis=1) < 1.5


def parabola(size: int, noise: float, random: RandomState) -> Sample:
    points = random.normal(0, 1, (size, 2))
    labels = points[:, 0] ** 2 + points[:, 1] < 1.5
    labels[random.randint(size, size=round(noise * size))] = True
    return points, labels


def halfplane(size: int, noise: float, random: RandomState) -> Sample:
    points = random.rand(size, 2)
    return _blurred(points, noise / 4, random), 0.75 * points[:, 0] + points[:, 1] - 0.8 <= 0


def noisy_curve(size: int, noise: float, random: RandomState) -> Sample:
    points = random.uniform(-2, 2, (size, 2))
    chance = random.rand(size)
    # chance < σ(score / noise), written so that it also holds without noise
    return points, noise * np.log(chance / (1 - chance)) < 1 - points[:, 0] ** 2 - points[:, 1]


def xor(size: int, noise: float, random: RandomState) -> Sample:
    points = random.uniform(-2, 2, (size, 2))
    return _blurred(points, noise, random), points[:, 0] * points[:, 1] < 0


def spirals(size: int, noise: float, random: RandomState) -> Sample:
    labels = np.arange(size) % 2
    radius = 3 * np.sqrt(random.uniform(0.01, 1, size))
    angle = np.pi * (radius + labels)
    return _blurred(radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), noise, random), labels


def blobs(size: int, noise: float, random: RandomState) -> Sample:
    """The same points as scikit-learn's `make_blobs`, without the wait for its import."""
    labels = np.sort(np.arange(size) % 3)
    points = _blurred(np.array([[-1.6, -0.9], [1.6, -0.9], [0, 1.5]])[labels], noise, random)
    order = random.permutation(size)
    return points[order], labels[order]


def moons(size: int, noise: float, random: RandomState) -> Sample:
    """Likewise as `make_moons`."""
    counts = size // 2, size - size // 2
    labels = np.repeat([0, 1], counts)
    angle = np.concatenate([np.linspace(0, np.pi, count) for count in counts])
    points = np.column_stack([np.cos(angle), np.sin(angle)])
    points[counts[0] :] = 1 - points[counts[0] :] - [0, 0.5]
    order = random.permutation(size)
    return _blurred(points[order], noise, random), labels[order]
