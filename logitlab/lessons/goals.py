"""The closed table of goals that a task can set. They are all about the first model."""

from collections.abc import Callable
from dataclasses import dataclass

from logitlab.errors import input_error
from logitlab.lessons.quantities import QUANTITIES
from logitlab.lessons.quantity import Shown


@dataclass(frozen=True)
class Goal:
    goal: str
    of: str = ""  # the quantity that is compared
    value: float = 0.0

    def __post_init__(self) -> None:
        if self.goal not in GOALS:
            raise input_error("A goal must be one of {names}.", names=", ".join(GOALS))
        if self.goal in ("at_least", "at_most") and self.of not in QUANTITIES:
            raise input_error(
                "The goal {goal} needs the name of a live number, such as loss.", goal=self.goal
            )

    def met(self, shown: Shown) -> bool:
        return GOALS[self.goal](self, shown)


def _compares(holds: Callable[[float, float], bool]) -> Callable[[Goal, Shown], bool]:
    def met(goal: Goal, shown: Shown) -> bool:
        value = QUANTITIES[goal.of].value(shown)
        return isinstance(value, int | float) and holds(value, goal.value)

    return met


def _inseparable(_: Goal, shown: Shown) -> bool:
    """Without a penalty, there is a best fit just when no boundary separates the classes."""
    run = shown.run
    return run.settings.penalty == "none" and run.optimum is not None and run.optimum.status == "converged"


GOALS: dict[str, Callable[[Goal, Shown], bool]] = {
    "at_least": _compares(lambda value, bound: value >= bound),
    "at_most": _compares(lambda value, bound: value <= bound),
    "inseparable": _inseparable,
    "converges": lambda _, shown: shown.run.descent is not None and shown.run.descent.status == "converged",
    "by_hand": lambda _, shown: shown.frame.step == 0,  # the starting weights, before any descent
}
