"""The depth map, against rays that are followed through the box in small steps."""

import numpy as np
import pytest

from logitlab.explain.space.camera import Camera, Lens, facing
from logitlab.explain.space.depth import DepthMap, Relief

SIDES, SIZE = (2.0, 1.5, 1.6), 90
SURFACES = (
    lambda x, y: 0.5 + 0.35 * np.sin(7 * x) * np.cos(4 * y),
    lambda x, y: 0.05 + 0.9 / (1 + np.exp(12 * (y - x))),
    lambda x, y: 5 * ((x - 0.5) ** 2 + (y - 0.4) ** 2) - 0.1,  # it leaves the box, above and below
)
CAMERAS = [(-30, 24), (0, 90), (90, 40), (140, 0), (180, 65), (-100, 5)]


def mapped(camera):
    lens, nodes = Lens.fitted(Camera(*camera), SIDES, 0, 0, SIZE, SIZE), np.linspace(0, 1, 129)
    return DepthMap([Relief(each(*np.meshgrid(nodes, nodes))) for each in SURFACES], lens, SIZE, SIZE)


def rays(camera, scale, pixels):
    """(pixels, steps, 3), from the eye onwards."""
    turn, tilt = np.radians(camera)
    eye = np.array([np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
    right = np.array([np.cos(turn), np.sin(turn), 0])
    down, across = (np.array(np.divmod(pixels, SIZE)) + 0.5 - SIZE / 2) / scale
    starts = np.outer(across, right) + np.outer(down, np.cross(right, eye))
    return (starts[:, None] + np.outer(np.linspace(1.6, -1.6, 1200), eye)) / SIDES + 0.5


@pytest.mark.parametrize("camera", CAMERAS)
def test_each_pixel_shows_the_first_surface_on_its_ray(camera):
    seen, pixels = mapped(camera), np.arange(0, SIZE**2, 7)
    places = rays(camera, seen.lens.scale, pixels)
    is_inside = (np.abs(places - 0.5) <= 0.5).all(axis=2)
    above = np.array([places[..., 2] > each(places[..., 0], places[..., 1]) for each in SURFACES])
    crosses = (above[..., 1:] != above[..., :-1]) & is_inside[:, 1:]
    first = crosses.any(axis=0).argmax(axis=1)
    every = np.arange(len(pixels))
    expected = np.where(crosses.any(axis=(0, 2)), crosses[:, every, first].argmax(axis=0), -1)
    owners, heights = np.full(SIZE**2, -1), np.zeros(SIZE**2)
    owners[seen.pixels], heights[seen.pixels] = seen.owners, seen.heights
    agrees = owners[pixels] == expected
    assert set(expected) >= {0, 1, 2} and agrees.mean() > 0.99  # a ray may graze an edge
    errors = np.abs(heights[pixels] - places[every, first, 2])[agrees & (expected >= 0)]
    assert np.quantile(errors, 0.99) < 0.005


@pytest.mark.parametrize("camera", CAMERAS)
def test_a_surface_hides_what_is_behind_it_and_nothing_on_it_or_before_it(camera):
    seen = mapped(camera)
    rows, columns = np.divmod(seen.pixels, SIZE)
    places = rays(camera, seen.lens.scale, seen.pixels[::9])
    x, y, z = np.moveaxis(places, 2, 0)
    is_inside = (np.abs(places - 0.5) <= 0.5).all(axis=2)[:, 1:]
    crosses = np.any([np.diff(z > each(x, y)) for each in SURFACES], axis=0) & is_inside
    is_met = crosses.any(axis=1)
    on_it = seen.lens.see(places[np.arange(len(places)), crosses.argmax(axis=1)][is_met])
    assert np.allclose(on_it[:, :2], np.column_stack([columns, rows])[::9][is_met] + 0.5)
    assert seen.hides(on_it, 1).mean() < 0.01 and not seen.hides(on_it + np.array([0, 0, 20]), 1).any()
    assert seen.hides(on_it - np.array([0, 0, 200]), 1).mean() > 0.8  # all but those at an outline


def test_the_first_angle_looks_up_the_slope():
    for angle in np.radians(range(0, 360, 10)):
        uphill = np.array([np.cos(angle), np.sin(angle)])
        assert facing(uphill, 24, 55).frame[2, :2] @ uphill < 0


def test_the_camera_goes_round_but_neither_under_nor_over():
    assert Camera(170, 80).moved(30, 30) == (-160, 90) and Camera(0, 10).moved(-720, -30) == (0, 0)
