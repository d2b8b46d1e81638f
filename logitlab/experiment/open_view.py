"""Which view is open beside the canvas, and what has been chosen in the views."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

Choice = bool | int | float | str | tuple[float, ...]

_Option = TypeVar("_Option")


@dataclass(frozen=True)
class OpenView:
    """A choice may come from a file, or outlive the data that it was made for, so each reader checks it."""

    name: str | None = None
    choices: dict[str, Choice] = field(default_factory=dict)  # by control, and kept while its view is closed
    marked: tuple[int, ...] = ()  # rows of the data that stand out

    def one_of(self, control: str, options: Iterable[_Option], default: _Option | None = None) -> _Option:
        """The chosen option. Otherwise the default, or the first."""
        offered, chosen = list(options), self.choices.get(control)
        return next((each for each in offered if each == chosen), offered[0] if default is None else default)

    def is_on(self, control: str, default: bool = False) -> bool:
        return self.one_of(control, (False, True), default)

    def numbers(self, control: str, count: int) -> tuple[float, ...] | None:
        chosen = self.choices.get(control)
        return chosen if isinstance(chosen, tuple) and len(chosen) == count else None
