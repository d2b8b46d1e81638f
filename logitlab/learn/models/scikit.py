"""Kinds of model that scikit-learn fits. Each says only which of its estimators to make."""

from abc import abstractmethod
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ClassVar

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.model import Model
from logitlab.learn.models.estimator import Estimator, Fit, ScikitCall, Training

_FARTHEST = 1e150  # so that a squared distance stays finite


class FeatureScaler:
    """scikit-learn's StandardScaler, or no change at all."""

    def __init__(self, points: Floats, standardize: bool) -> None:
        from sklearn.preprocessing import StandardScaler

        self.mean: Floats = np.zeros(points.shape[1])
        self.scale: Floats = np.ones(points.shape[1])
        if standardize:
            scaler = StandardScaler().fit(points)
            self.mean, self.scale = scaler.mean_, scaler.scale_

    def __call__(self, places: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return ((places - self.mean) / self.scale).clip(-_FARTHEST, _FARTHEST)


class ScikitModel(Model):
    """A fitted classifier with `predict_proba`."""

    is_smooth = True

    def __init__(self, call: ScikitCall, training: Training, standardize: bool) -> None:
        points, labels, self.class_count = training
        self.scaled, self.trained_classes = FeatureScaler(points, standardize), np.unique(labels)
        targets = (labels[:, None] == self.trained_classes).astype(float) if call.on_indicators else labels
        self.fitted: Any = getattr(import_module(call.module), call.name)(**call.arguments)
        self.fitted.fit(self.scaled(points), targets)

    def predict(self, places: Floats) -> Ints:
        return np.asarray(self.fitted.predict(self.scaled(places)))

    def probabilities(self, places: Floats) -> Floats | None:
        return self.for_all_classes(self.fitted.predict_proba(self.scaled(places)))

    def for_all_classes(self, trained: Floats, otherwise: float = 0.0) -> Floats:
        """With a column for each class that had no training rows."""
        columns = np.full((len(trained), self.class_count), otherwise)
        columns[:, self.trained_classes] = trained
        return columns


@dataclass(frozen=True)
class ScikitEstimator(Estimator):
    fitted_as: ClassVar[type[ScikitModel]] = ScikitModel

    standardize: bool

    @abstractmethod
    def scikit_call(self, training: Training) -> ScikitCall: ...

    @abstractmethod
    def in_words(self, model: ScikitModel) -> str:
        """How the fitted model decides."""

    def fit(self, training: Training, earlier: Fit | None = None) -> Fit:
        model = self.fitted_as(self.scikit_call(training), training, self.standardize)
        return Fit(model, in_words=self.in_words(model))
