"""The axis that glides from probability (stage 0) through odds (1) to log odds (2)."""

from dataclasses import dataclass
from math import ceil, log, sqrt
from time import monotonic, sleep

import numpy as np

from logitlab.arrays import Floats
from logitlab.messages import tr
from logitlab.ui.plot.chart import Axis, round_ticks
from logitlab.ui.views.content import Now

STAGES = {"probability": 0, "odds": 1, "log-odds": 2}
EDGE = 0.225  # above a probability of 1 and below 0, where the bars are
INDENT = 54  # pixels that any of its ticks fit into, so that the plot does not shake
_FLOOR = 0.09  # the room under odds of 0, as a share of the highest
_SECONDS, _FRAME = 0.9, 1 / 75  # for one stage, and for one picture of it


def glide(now: Now, goal: int | None) -> tuple[float, bool]:
    """The stage to show at this moment, and whether it is still on its way. A view opens at its goal."""
    start, heading, began, last = now.memory.get("glide", (0.0, None, 0.0, 0.0))
    if goal is None or heading is None:
        start = last = goal or 0
    elif goal != heading:
        start, began = last, monotonic()
    elif last != goal:
        sleep(_FRAME)  # this is a worker, and it is asked again as soon as it answers
    stage = float(goal or 0)
    if start != stage and (share := (monotonic() - began) / (_SECONDS * sqrt(abs(stage - start)))) < 1:
        stage = start + (stage - start) * share * share * (3 - 2 * share)
    now.memory["glide"] = start, goal, began, stage
    return stage, goal is not None and stage != goal


@dataclass(frozen=True)
class OddsScale:
    """At every stage the height rises with the score, so ticks and points move together and stay true."""

    stage: float
    end: float  # of the scores, on either side of 0
    top: float  # the highest odds that stage 1 shows

    def heights(self, z: Floats) -> Floats:
        """p / (1 − stage·p) up to the odds, and from there Box and Cox's powers, whose limit is the log."""
        z, power = z.clip(-200, 200), 2 - self.stage
        if self.stage <= 1:
            return 1 / (np.exp(-z) + (1 - self.stage))
        return np.expm1(power * z) / power + power if power else z

    def at(self, z: float) -> float:
        return float(self.heights(np.array(z)))

    @property
    def bounds(self) -> tuple[float, float]:
        stage, edge = self.stage, 1.05 * self.end
        if stage <= 1:
            high = self.at(log(self.top)) * (stage + (1 - stage) * (1 + EDGE) * (1 + 1 / self.top))
            return -high * (stage * _FLOOR + (1 - stage) * EDGE / (1 + EDGE)), high
        low, high = self.at(-edge), self.at((2 - stage) * log(self.top) + (stage - 1) * edge)
        return low - (2 - stage) * (_FLOOR * (high - low) + np.exp(-edge)), high

    @property
    def nearest(self) -> int:
        """The stage whose ticks it has. Odds crowd together unless they are nearly even."""
        return 0 if self.stage < 0.6 else ceil(self.stage - 0.4)

    def axis(self, name: str) -> Axis:
        if self.nearest == 0:
            title, ticks = tr("probability p of {name}", name=name), {-200: "0", 0: "0.5", 200.0: "1"}
        elif self.nearest == 1:
            marks = round_ticks(0, self.top, 6)
            title, ticks = (
                tr("odds of {name}", name=name),
                {log(odds) if odds else -200: text for odds, text in marks.items()},
            )
        else:
            title, ticks = tr("log odds of {name}", name=name), round_ticks(-self.end, self.end, 7)
        return Axis(*self.bounds, title, {self.at(z): text for z, text in ticks.items()})
