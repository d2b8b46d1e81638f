"""What every analysis starts from: a model on some data, fitted and scored on chosen rows."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from logitlab.arrays import mean_over
from logitlab.data.dataset import Dataset
from logitlab.data.split import Split
from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import SETTINGS, Settings
from logitlab.explain.analyses.dealing import Counted, Rows, dealt_folds
from logitlab.learn.model import Model
from logitlab.learn.models.estimator import Fit, Training
from logitlab.messages import tr
from logitlab.training.run import training_rows

FOLDS = 5


class Fold(NamedTuple):
    """Rows of the data, all of them training rows."""

    train: Rows
    held_out: Rows


class Score(NamedTuple):
    accuracy: float
    loss: float | None


@dataclass(frozen=True)
class Study:
    """Two studies are equal when no best fit can tell them apart, so an answer can be kept."""

    data: Dataset
    split: Split
    settings: Settings

    @classmethod
    def of(cls, experiment: Experiment, slot: int | None = None, ignoring: tuple[str, ...] = ()) -> Self:
        settings = experiment.settings if slot is None else experiment.models[slot]
        return cls.trimmed(experiment.data, experiment.split, settings, ignoring)

    @classmethod
    def trimmed(cls, data: Dataset, split: Split, settings: Settings, ignoring: tuple[str, ...] = ()) -> Self:
        """Settings that do not shape the best fit, and those that it is told to ignore, become defaults."""
        names = set(filter(settings.estimator.uses, SETTINGS)).difference(ignoring)
        kept = {name: getattr(settings, name) for name in names}
        return cls(data, split, Settings(model=settings.model, **kept))

    def at(self, field: str, value: float) -> Self:
        return replace(self, settings=replace(self.settings, **{field: value}))  # type: ignore[arg-type]

    def taken(self, rows: Rows) -> Training:
        if isinstance(rows, Counted):
            return training_rows(self.data, rows.rows)._replace(cases=rows.cases)
        return training_rows(self.data, rows)

    @property
    def counted(self) -> Counted | None:
        """The training rows, if they have counts."""
        cases = self.data.cases_of(self.split.train)
        return None if cases is None else Counted(self.split.train, cases)

    def fit(self, rows: Rows, earlier: Fit | None = None) -> Fit:
        """Features and terms are scaled on these rows alone."""
        return self.settings.estimator.fit(self.taken(rows), earlier)

    def score(self, model: Model, rows: Rows) -> Score:
        points, labels, _, cases, _ = self.taken(rows)
        predictions, loss = model.predict_with_loss(points, labels, cases)
        return Score(mean_over(predictions == labels, cases), loss)

    def training_score(self, fit: Fit, rows: Rows) -> Score:
        """On the rows that it was fitted to. A problem already holds their terms."""
        if not (fit.problem and fit.optimum):
            return self.score(fit.model, rows)
        scheme, y, cases = fit.problem.scheme, fit.problem.y, fit.problem.cases
        scores = fit.problem.training_scores(fit.optimum.weights)
        return Score(
            mean_over(scheme.standings(scores).argmax(axis=0) == y, cases), scheme.loss(scores, y, cases)
        )

    @property
    def trained_class_count(self) -> int:
        return int(np.count_nonzero(np.bincount(self.data.labels[self.split.train])))

    @property
    def smallest_fold(self) -> int:
        """How many training cases every fold has."""
        return self.data.case_count(self.split.train) * (self.fold_count - 1) // self.fold_count

    @property
    def rarest_class(self) -> tuple[str, int]:
        """Among those with training rows: its name, and how many it has."""
        counts = self.data.counts_among(self.split.train)
        label = min(np.flatnonzero(counts), key=counts.__getitem__)
        return self.data.classes[label], int(counts[label])

    @property
    def fold_count(self) -> int:
        """Every fold holds out some of every class, so a tiny class makes for fewer."""
        return min(FOLDS, self.rarest_class[1])

    def why_no_folds(self) -> str | None:
        name, count = self.rarest_class
        if count > 1:
            return None
        return tr(
            "Cross-validation needs at least 2 training points of each class, and “{name}” has 1 point. "
            "Add another, or remove that one.",
            name=name,
        )

    def folds(self) -> list[Fold]:
        from sklearn.model_selection import StratifiedKFold

        if reason := self.why_no_folds():
            raise InputError(reason)
        if counted := self.counted:
            return [Fold(*parts) for parts in dealt_folds(counted, self.data.labels, self.fold_count)]
        rows, folder = self.split.train, StratifiedKFold(self.fold_count, shuffle=True, random_state=0)
        parts = folder.split(rows, self.data.labels[rows])
        return [Fold(rows[train], rows[held_out]) for train, held_out in parts]
