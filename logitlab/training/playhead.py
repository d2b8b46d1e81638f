"""Where in a descent the window is, and how that moves with time."""

from dataclasses import dataclass, replace
from math import expm1, log1p
from typing import Self

RUN_SECONDS = 6.0
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)
# Steps play on a log scale that turns linear below this many, or the first few would each hang on screen.
_EVEN_STEPS = 20


@dataclass(frozen=True)
class Playhead:
    position: float | None = None  # a step, with the fraction played towards the next; None for the best fit
    playing: bool = False
    speed: float = 1.0

    @property
    def step(self) -> int | None:
        return None if self.position is None else int(self.position)

    def advanced(self, seconds: float, total: int, ready: int) -> Self:
        """A run of `total` steps plays in RUN_SECONDS, but never ahead of the steps that are `ready`."""
        position = self.position or 0.0
        played = seconds * self.speed / RUN_SECONDS * log1p(total / _EVEN_STEPS)
        moved = _EVEN_STEPS * expm1(log1p(position / _EVEN_STEPS) + played)
        return replace(self, position=max(position, min(moved, ready)))
