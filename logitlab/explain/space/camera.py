"""From where a box is seen, and where that puts things in the picture. Parallel lines stay parallel."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import cos, hypot, radians, sin
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats

Sides = tuple[float, float, float]  # of the box: across, away and up
_TURNS = (-15, 15, -30, 30, -60, 60, -120, 120, -155, 155)  # none is square on


class Camera(NamedTuple):
    """In degrees. At a turn of 0 and a tilt of 90, it sees the floor as the canvas shows it."""

    turn: float  # round the box, to the right
    tilt: float  # above the floor

    def moved(self, turn: float = 0, tilt: float = 0) -> "Camera":
        """It never goes under the floor, nor over the top."""
        turned = (self.turn + turn + 180) % 360 - 180
        return Camera(round(turned, 2), round(min(max(self.tilt + tilt, 0.0), 90.0), 2))

    @property
    def frame(self) -> Floats:
        """Three rows: the directions that are right, down and towards the eye."""
        turn, tilt = radians(self.turn), radians(self.tilt)
        away, up = np.array([-sin(turn), cos(turn), 0]), np.array([0, 0, 1])
        down, towards = -away * sin(tilt) - up * cos(tilt), up * sin(tilt) - away * cos(tilt)
        return np.array([(cos(turn), sin(turn), 0), down, towards])


def facing(uphill: Floats, tilt: float, aslant: float) -> Camera:
    """One that sees a slope from its foot, about so many degrees aslant, and is turned the least."""

    def awkwardness(turn: int) -> float:
        ahead = np.array([-sin(radians(turn)), cos(radians(turn))]) @ uphill / np.linalg.norm(uphill)
        return abs(float(np.degrees(np.arccos(ahead.clip(-1, 1)))) - aslant) + abs(turn) / 6

    return Camera(min(_TURNS, key=awkwardness), tilt)


@dataclass(frozen=True)
class Lens:
    """A place is three shares of the box's sides. It is seen at a pixel, with a nearness in pixels too."""

    camera: Camera
    sides: Sides
    centre: tuple[float, float]  # the pixel of the box's centre
    scale: float  # pixels for a side of 1

    @classmethod
    def fitted(
        cls, camera: Camera, sides: Sides, left: float, top: float, width: float, height: float
    ) -> "Lens":
        """With room for every turn, so that the box keeps its size as it goes round."""
        diagonal, tilt = hypot(*sides[:2]), radians(camera.tilt)
        scale = min(width / diagonal, height / (diagonal * sin(tilt) + sides[2] * cos(tilt)))
        return cls(camera, sides, (left + width / 2, top + height / 2), max(scale, 1))

    def see(self, places: Floats) -> Floats:
        """(places, 3): x, y and nearness."""
        seen: Floats = (places - 0.5) @ self.matrix.T + (*self.centre, 0)
        return seen

    @cached_property
    def matrix(self) -> Floats:
        """From a move in the box to one in the picture."""
        return np.asarray(self.camera.frame * self.sides * self.scale)

    def zoomed(self, corner: tuple[float, float], factor: float) -> "Lens":
        """For an image that starts at this corner, with so many pixels for each one here."""
        x, y = ((centre - edge) * factor for centre, edge in zip(self.centre, corner, strict=True))
        return replace(self, centre=(x, y), scale=self.scale * factor)
