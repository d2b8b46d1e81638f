"""What each of a table's columns does in a data set."""

from typing import Literal, NamedTuple

from logitlab.data.column import Column

Role = Literal["class", "feature", "counts", "trials", "unused"]


class Roles(NamedTuple):
    label: Column
    features: tuple[Column, ...]
    counts: Column | None
    trials: Column | None

    @property
    def columns(self) -> list[Column]:
        return [each for each in (*self.features, self.label, self.counts, self.trials) if each is not None]
