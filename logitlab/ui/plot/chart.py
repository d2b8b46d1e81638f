"""What a plot shows: two axes and some layers. It is frozen, so a worker can make it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from logitlab.messages import tr
from logitlab.ui.plot.layers import Layer
from logitlab.wording import MINUS, number, percent

Ticks = Mapping[float, str]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    title: str = ""
    ticks: Ticks | None = None  # None: round values, as many as there is room for
    has_names: bool = False  # whether the ticks name rows, and are no scale
    has_grid: bool = False


@dataclass(frozen=True, eq=False)
class Chart:
    across: Axis
    up: Axis
    layers: Sequence[Layer] = ()
    is_boxed: bool = False  # whether a frame goes all round it
    is_square: bool = False
    has_equal_scales: bool = False  # then the view box widens a range as it must
    is_clipped: bool = True  # or layers may hang over into the margins
    margins: tuple[int, int] = (4, 12)  # above, and at the right
    indent: int = 8  # at the left, where the axis needs less
    smallest_titled: int = 0  # pixels; a smaller plot leaves its axes' titles out


def round_ticks(low: float, high: float, most: int) -> dict[float, str]:
    """Round values between two bounds, each with just the digits that tell it from the next."""
    rough = (high - low) / max(most, 2)
    power = floor(log10(rough))
    step = next(factor * 10.0**power for factor in (1, 2, 5, 10) if factor * 10.0**power >= rough)
    values = [index * step for index in range(ceil(low / step), floor(high / step) + 1)]
    if len(values) < 2 and most < 5:  # one value alone gives no scale; five steps always hold two
        finer = round_ticks(low, high, most + 1)
        return dict(list(finer.items())[::2]) if len(finer) > max(most, 2) + 1 else finer
    last_digit, size = floor(log10(step) + 1e-9), max(abs(low), abs(high))
    if 1e-4 < size < 1e7:
        return {v: f"{v + 0.0:,.{max(-last_digit, 0)}f}".replace("-", MINUS) for v in values}
    return {v: number(v, max(floor(log10(size)) - last_digit + 1, 1)) for v in values}


def log_ticks(low: float, high: float, write: Callable[[float], str] = number) -> dict[float, str]:
    """At the logarithms of round values, and about six of them."""
    decades = log10(high / low)
    powers = range(floor(log10(low)), ceil(log10(high)) + 1, ceil(max(decades, 1) / 6.5))
    values = [digit * 10.0**power for power in powers for digit in ((1, 2, 5) if decades < 2.5 else (1,))]
    ticks = {log10(value): write(value) for value in values if 0.999 * low <= value <= 1.001 * high}
    return ticks if len(ticks) > 1 else {log10(value): write(value) for value in (low, high)}


def accuracy_axis(lowest: float, room_above: float = 0.03, *, has_grid: bool = False) -> Axis:
    """Up to 100%, from a round value below this accuracy."""
    step = 5 if lowest > 0.76 else 10 if lowest > 0.41 else 20
    start = max(min(int((100 * lowest - 1) // step) * step, 90), 0)
    ticks, span = {value / 100: percent(value / 100) for value in range(start, 101, step)}, 1 - start / 100
    return Axis(start / 100 - 0.02 * span, 1 + room_above * span, tr("accuracy"), ticks, has_grid=has_grid)
