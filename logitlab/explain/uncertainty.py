"""How far an accuracy that was measured on a few rows can be trusted."""

from math import ceil, floor, sqrt

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


def accuracy_interval(share: float, rows: int) -> tuple[float, float]:
    """Wilson's 95% interval. Unlike share ± 2 deviations, it stays honest at 0% and 100%."""
    if not rows:
        return 0.0, 1.0
    correction = _Z**2 / rows
    centre = (share + correction / 2) / (1 + correction)
    half_width = sqrt(correction * share * (1 - share) + correction**2 / 4) / (1 + correction)
    return (0.0 if share == 0 else centre - half_width), (1.0 if share == 1 else centre + half_width)


def interval_in_words(share: float, rows: int) -> str:
    """Such as "81–97%", rounded outwards, with tenths only where whole percents would say too little."""
    low, high = accuracy_interval(share, rows)
    parts = 10 if high - low < 0.04 else 1
    return f"{floor(100 * parts * low) / parts:g}–{ceil(100 * parts * high) / parts:g}%"
