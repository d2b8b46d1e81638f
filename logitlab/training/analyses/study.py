"""What every analysis starts from: a model on some data, fitted and scored on chosen rows."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.data.dataset import Dataset
from logitlab.data.split import Split
from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import Settings
from logitlab.learn.knn import KnnModel
from logitlab.learn.logistic import LogisticModel
from logitlab.training.analyses.refit import refit
from logitlab.training.run import Model, logistic_problem
from logitlab.wording import counted

FOLDS = 5
_OF_EVERY_FIT = ("model", "standardize")
_OF_A_LOGISTIC_FIT = ("degree", "penalty", "balanced", "multiclass", "threshold")


class Fold(NamedTuple):
    """Rows of the data, all of them training rows."""

    train: Ints
    held_out: Ints


class Score(NamedTuple):
    accuracy: float
    loss: float | None


class Fit(NamedTuple):
    model: Model
    separable: bool  # then there is no best fit, and the model is one of many

    @property
    def weights(self) -> Floats | None:
        return self.model.weights if isinstance(self.model, LogisticModel) else None

    def scores(self, data: Dataset, *parts: Ints) -> list[Score]:
        """On each set of rows. A loss needs just the trained classes, or it would not compare."""
        rows, cuts = np.concatenate(parts), np.cumsum([0, *map(len, parts)]).tolist()
        model, points, labels = self.model, data.points.take(rows, axis=0), data.labels[rows]
        spans = list(map(slice, cuts, cuts[1:]))
        if not isinstance(model, LogisticModel):
            right = model.predict(points) == labels
            return [Score(float(right[span].mean()), None) for span in spans]
        scores, classes = model.scores(points), model.trained_classes
        right, y = model.decide(scores) == labels, classes.searchsorted(labels)
        return [
            Score(
                np.count_nonzero(right[span]) / len(right[span]),
                model.scheme.loss(scores[:, span], y[span])
                if np.bincount(labels[span]).nonzero()[0].tolist() == classes.tolist()
                else None,
            )
            for span in spans
        ]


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
        fields = [*_OF_EVERY_FIT, *(_OF_A_LOGISTIC_FIT if settings.has_weights else ["k"])]
        if settings.has_weights and settings.penalty != "none":
            fields += ["C", "penalize_intercept", *["l1_ratio"] * (settings.penalty == "elasticnet")]
        kept = {field: getattr(settings, field) for field in fields if field not in ignoring}
        return cls(data, split, Settings(**kept))

    def at(self, field: str, value: float) -> Self:
        return replace(self, settings=replace(self.settings, **{field: value}))  # type: ignore[arg-type]

    def fit(self, rows: Ints, earlier: Fit | None = None) -> Fit:
        """Terms are scaled on these rows alone. An earlier fit, even of a lower degree, saves steps."""
        settings, data = self.settings, self.data
        training = data.points.take(rows, axis=0), data.labels[rows], len(data.classes)
        if not settings.has_weights:
            return Fit(KnnModel(*training, min(settings.k, len(rows)), settings.standardize), False)
        problem, hint = logistic_problem(*training, settings), None
        if earlier and not earlier.separable and (weights := earlier.weights) is not None:
            hint = np.zeros((len(weights), problem.shape[1]))
            hint[:, : weights.shape[1]] = weights
        optimum = refit(problem, hint)
        return Fit(problem.model(optimum.weights), optimum.status == "no_optimum")

    @property
    def rarest_class(self) -> tuple[str, int]:
        """Among those with training rows: its name, and how many it has."""
        counts = np.bincount(self.data.labels[self.split.train])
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
        return (
            f"Cross-validation needs at least 2 training points of each class, and “{name}” has "
            f"{counted(count, 'point')}. Add another, or remove that one."
        )

    def folds(self) -> list[Fold]:
        from sklearn.model_selection import StratifiedKFold

        if reason := self.why_no_folds():
            raise InputError(reason)
        rows = self.split.train
        parts = StratifiedKFold(self.fold_count, shuffle=True, random_state=0).split(
            rows, self.data.labels[rows]
        )
        return [Fold(rows[train], rows[held_out]) for train, held_out in parts]
