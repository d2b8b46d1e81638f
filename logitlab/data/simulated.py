"""Two medical tables that are made up, so that the true weights are known. No row is a real person."""

from functools import cache

import numpy as np

from logitlab.arrays import Bools, Floats
from logitlab.data.table import Table


def _happens(scores: Floats, random: np.random.RandomState) -> Bools:
    """Each with the probability σ(score)."""
    return random.logistic(size=len(scores)) < scores


@cache
def screening() -> Table:
    size, random = 500, np.random.RandomState(118)  # a draw in which just one in ten is ill
    age = random.uniform(40, 80, size).round(1)
    marker = random.normal(5, 1.2, size).round(2)
    is_ill = _happens(-14.3 + 0.06 * age + 1.5 * marker, random)
    columns = {"age": age, "marker": marker, "diagnosis": np.where(is_ill, "ill", "healthy")}
    return Table.from_columns(columns).as_built_in()


@cache
def treatment() -> Table:
    """Surgery lowers the risk, but goes mostly to severe cases. The hospital makes no difference."""
    size, random = 600, np.random.RandomState(3)
    severity = random.uniform(0, 10, size).round(2)
    age = random.uniform(40, 80, size).round(1)
    hospital = np.array(["A", "B", "C"])[random.randint(3, size=size)]
    has_surgery = _happens(0.6 * (severity - 5), random)
    relapses = _happens(-4.4 + 0.6 * severity + 0.02 * age - has_surgery, random)
    columns = {
        "treatment": np.where(has_surgery, "surgery", "medicine"),
        "severity": severity,
        "age": age,
        "hospital": hospital,
        "outcome": np.where(relapses, "relapse", "cure"),
    }
    return Table.from_columns(columns).as_built_in()
