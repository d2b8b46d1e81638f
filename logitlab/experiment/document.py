"""The experiment: the only state that the app has."""

from dataclasses import dataclass, field
from typing import Self

from logitlab.data.dataset import Dataset
from logitlab.data.source import Loaded, Source, built_in
from logitlab.data.split import Split
from logitlab.experiment.open_view import OpenView
from logitlab.experiment.settings import Settings
from logitlab.experiment.viewport import Viewport

_USUAL, _UNPENALIZED = Settings(), Settings(penalty="none")


def usual_settings(source: Source) -> Settings:
    """A table has no penalty, so that its numbers are the textbook's. Other points are often separable."""
    return _UNPENALIZED if source.is_own_table else _USUAL


@dataclass(frozen=True)
class Experiment:
    source: Source
    data: Dataset
    split: Split
    viewport: Viewport
    models: tuple[Settings, ...] = (_USUAL,)  # one, or those that are compared
    active: int = 0  # the model that the controls edit
    open_view: OpenView = field(default_factory=OpenView)
    penalty_is_chosen: bool = field(default=False, compare=False)  # then it stays, whatever the data

    @classmethod
    def of(cls, loaded: Loaded) -> Self:
        viewport = Viewport.of(loaded.data, loaded.source.has_one_unit)
        return cls(
            loaded.source,
            loaded.data,
            Split.draw(len(loaded.data)),
            viewport,
            (usual_settings(loaded.source),),
        )

    @classmethod
    def opening(cls) -> Self:
        return cls.of(built_in("clouds"))

    @property
    def settings(self) -> Settings:
        return self.models[self.active]
