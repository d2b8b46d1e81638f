"""A live number in a lesson: how it is read from the model on screen, and written."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite
from typing import Any, NamedTuple

import numpy as np

from logitlab.data.source import Source
from logitlab.learn.logistic import LogisticModel
from logitlab.training.run import Frame, Run
from logitlab.wording import percent, steady

Value = float | str | None  # None where the model has no such number


class Shown(NamedTuple):
    """One model as it is on screen."""

    run: Run
    frame: Frame
    source: Source
    marked: tuple[int, ...] = ()


@dataclass(frozen=True)
class Quantity:
    title: str
    read: Callable[[Shown], Value]
    write: Callable[[Any], str] = "{:,}".format
    widest: str = ""  # a sample of its longest text, so that a sentence does not reflow during a descent
    slow: bool = False  # whether only a worker may read it

    def value(self, shown: Shown) -> Value:
        with np.errstate(all="ignore"):
            value = self.read(shown)
        return value if value is None or isinstance(value, str) or isfinite(value) else None


def of_weights(read: Callable[[LogisticModel, Shown], Value]) -> Callable[[Shown], Value]:
    return lambda shown: read(shown.frame.formula, shown) if shown.frame.formula else None


def percentage(title: str, read: Callable[[Shown], Value]) -> Quantity:
    return Quantity(title, read, percent, "00.0%")


def loss_quantity(title: str, read: Callable[[Shown], Value]) -> Quantity:
    return Quantity(title, read, lambda value: steady(value, 3), "0.000")


def decimal(title: str, read: Callable[[Shown], Value]) -> Quantity:
    return Quantity(title, read, steady, "−00.00")
