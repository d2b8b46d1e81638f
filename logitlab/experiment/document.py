"""The experiment: the only state that the app has."""

from dataclasses import dataclass, field
from typing import Self

from logitlab.data.dataset import Dataset
from logitlab.data.source import Loaded, Source, built_in
from logitlab.data.split import Split
from logitlab.experiment.settings import Settings
from logitlab.experiment.view import View


@dataclass(frozen=True)
class Experiment:
    source: Source
    data: Dataset
    split: Split
    view: View
    models: tuple[Settings, ...] = field(default=(Settings(),))  # one, or those that are compared
    active: int = 0  # the model that the controls edit

    @classmethod
    def of(cls, loaded: Loaded) -> Self:
        return cls(loaded.source, loaded.data, Split.draw(len(loaded.data)), View.of(loaded.data))

    @classmethod
    def opening(cls) -> Self:
        return cls.of(built_in("clouds"))

    @property
    def settings(self) -> Settings:
        return self.models[self.active]
