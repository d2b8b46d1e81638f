"""Everything about a model and its training that a user can set."""

import math
from dataclasses import dataclass
from typing import Literal

from logitlab.errors import InputError
from logitlab.learn.logistic import Penalty
from logitlab.learn.multiclass import SCHEMES
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.limits import MAX_DEGREE, MAX_MAGNITUDE, MAX_ROWS, MAX_SEED, MAX_STEPS
from logitlab.wording import MINUS, number

Start = Literal["random", "zeros"] | tuple[float, ...]

PENALTY_TITLES = {"none": "no penalty", "l1": "L1", "l2": "L2", "elasticnet": "elastic net"}
SCHEME_TITLES = {"softmax": "softmax", "ovr": "one-vs-rest", "ovo": "one-vs-one"}
CHOICES = {
    "model": ("logistic", "knn"),
    "penalty": tuple(PENALTY_TITLES),
    "multiclass": tuple(SCHEMES),
    "optimizer": tuple(OPTIMIZERS),
    "stop_rule": ("gradient", "loss"),
}
# field: (its name in a sentence, lowest, highest)
RANGES: dict[str, tuple[str, float, float]] = {
    "degree": ("The degree", 1, MAX_DEGREE),
    "C": ("C", 1e-12, 1e12),
    "l1_ratio": ("The L1 ratio", 0, 1),
    "k": ("k", 1, MAX_ROWS),
    "threshold": ("The threshold", 0.001, 0.999),
    "rate": ("The learning rate", 1e-300, 1e12),
    "steps": ("The step limit", 0, MAX_STEPS),
    "seed": ("The seed", 0, MAX_SEED),
    "batch_size": ("The batch size", 1, MAX_ROWS),
}


@dataclass(frozen=True)
class Settings:
    model: str = "logistic"
    k: int = 5
    degree: int = 1
    penalty: str = "l2"
    C: float = 1.0
    l1_ratio: float = 0.5  # for the elastic net
    standardize: bool = True
    penalize_intercept: bool = False
    balanced: bool = False
    multiclass: str = "softmax"
    threshold: float = 0.5  # for two classes

    optimizer: str = "gd"
    rate: float | None = None  # None: automatic
    steps: int = 10_000
    stop_rule: str = "gradient"
    start: Start = "random"  # typed weights have the intercept first
    seed: int = 0
    batch_size: int = 16

    def __post_init__(self) -> None:
        for field, choices in CHOICES.items():
            if (value := getattr(self, field)) not in choices:
                raise InputError(f"The {field} must be one of {', '.join(choices)}, not “{value}”.")
        for field, (name, low, high) in RANGES.items():
            if (value := getattr(self, field)) is not None and not low <= value <= high:
                raise InputError(f"{name} must be from {number(low, 10)} to {number(high, 10)}, not {value}.")
        if isinstance(self.start, tuple) and not all(abs(weight) < MAX_MAGNITUDE for weight in self.start):
            raise InputError(f"Starting weights must be numbers within ±{number(MAX_MAGNITUDE)}.")

    @property
    def has_weights(self) -> bool:
        """Whether there are terms, a loss and a descent."""
        return self.model == "logistic"

    @property
    def full_penalty(self) -> Penalty:
        l1_ratio = {"l1": 1.0, "elasticnet": self.l1_ratio}.get(self.penalty, 0.0)
        return Penalty(math.inf if self.penalty == "none" else self.C, l1_ratio, self.penalize_intercept)

    def summary(self, class_count: int) -> str:
        if not self.has_weights:
            parts = [f"kNN, k = {self.k:,}"]
        else:
            parts = [f"Logistic, degree {self.degree}", PENALTY_TITLES[self.penalty]]
            parts += [f"C = {number(self.C)}"] * (self.penalty != "none")
            parts += [SCHEME_TITLES[self.multiclass]] * (class_count > 2)
        return ", ".join(parts + ["not standardized"] * (not self.standardize))


def parse_numbers(text: str) -> tuple[float, ...]:
    """Numbers between commas, semicolons or spaces."""
    words = text.replace(MINUS, "-").replace(",", " ").replace(";", " ").split()
    try:
        return tuple(map(float, words))
    except ValueError:
        raise InputError(f"“{text}” is not a list of numbers, such as 1, −0.5, 2.") from None


def parse_start(text: str) -> Start:
    word = text.strip().lower()
    if word == "random":
        return "random"
    if word in ("zero", "zeros"):
        return "zeros"
    try:
        return parse_numbers(text)
    except InputError:
        raise InputError(
            f"The start must be zeros, random or a list of numbers, such as 1, −0.5, 2, not “{text}”."
        ) from None
