"""Kinds of model that scikit-learn fits. Each says only which of its estimators to make."""

from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ClassVar

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import chunks
from logitlab.errors import input_error
from logitlab.learn.model import Model, one_a_class
from logitlab.learn.models.estimator import Caveat, Estimator, Fit, ScikitCall, Training
from logitlab.messages import tr, tr_later
from logitlab.wording import number

_FARTHEST = 1e150  # so that a squared distance stays finite
_LARGEST_FITTED = 1e15  # trees and libsvm work in single precision, and libsvm squares its values
NO_SPREAD = 1e-40  # points that are closer than this have no variance to divide by


class FeatureScaler:
    """scikit-learn's StandardScaler, or no change at all."""

    def __init__(self, points: Floats, standardize: bool, cases: Ints | None = None) -> None:
        from sklearn.preprocessing import StandardScaler

        self.mean: Floats = np.zeros(points.shape[1])
        self.scale: Floats = np.ones(points.shape[1])
        if standardize:
            # Given huge weights, it would take a small spread for rounding.
            scaler = StandardScaler().fit(
                points, sample_weight=None if cases is None else cases / cases.mean()
            )
            self.mean, self.scale = scaler.mean_, scaler.scale_

    def __call__(self, places: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return ((places - self.mean) / self.scale).clip(-_FARTHEST, _FARTHEST)


class ScikitModel(Model):
    """A fitted classifier. It has probabilities if scikit-learn's has."""

    is_smooth = True
    places_a_call = 20_000  # bounds the wait for a cancel
    farthest = 1e100  # a place that is further out, after scaling, counts as being here

    def __init__(self, fitted: Any, scaled: FeatureScaler, training: Training) -> None:
        self.fitted, self.scaled = fitted, scaled
        self.class_count, self.trained_classes = training.class_count, np.unique(training.labels)

    def ask(self, method: str, places: Floats) -> Any:
        """The answer of one of the classifier's own methods."""
        scaled, answer = self.scaled(places).clip(-self.farthest, self.farthest), getattr(self.fitted, method)
        with np.errstate(all="ignore"):
            if not len(places):  # which scikit-learn refuses
                return answer(np.zeros((1, places.shape[1])))[:0]
            return np.concatenate([answer(scaled[some]) for some in chunks(len(places), self.places_a_call)])

    def predict(self, places: Floats) -> Ints:
        return np.asarray(self.ask("predict", places))

    def straight_weights(self) -> Floats | None:
        weights = getattr(self.fitted, "coef_", None)
        return None if weights is None else one_a_class(weights / self.scaled.scale)

    def probabilities(self, places: Floats) -> Floats | None:
        if not hasattr(self.fitted, "predict_proba"):
            return None
        found = self.ask("predict_proba", places)
        totals = found.sum(axis=1, keepdims=True)  # far out, rounding takes them away from 1
        return self.for_all_classes(found / totals)


@dataclass(frozen=True)
class ScikitEstimator(Estimator):
    fitted_as: ClassVar[type[ScikitModel]] = ScikitModel

    standardize: bool

    @abstractmethod
    def scikit_call(self, training: Training) -> ScikitCall: ...

    @abstractmethod
    def in_words(self, model: ScikitModel) -> str:
        """How the fitted model decides."""

    def check(self, points: Floats, labels: Ints) -> None:
        """Raises InputError if these scaled rows allow no such model."""

    def scaled_points(self, training: Training) -> Floats:
        return FeatureScaler(training.points, self.standardize, training.cases)(training.points)

    def refusal(self, data: Training) -> Caveat | None:
        if self.standardize or (largest := float(np.abs(data.points).max())) <= _LARGEST_FITTED:
            return None
        message = tr_later("Values as large as {value} are too large for this model, unless standardized.")
        text = tr(message, value=number(largest))
        return Caveat("too_large", text, tr("Standardize"), {"standardize": True})

    def fit(self, training: Training, earlier: Fit | None = None) -> Fit:
        call, scaled = (
            self.scikit_call(training),
            FeatureScaler(training.points, self.standardize, training.cases),
        )
        points, labels = scaled(training.points), training.labels
        self.check(points, labels)
        fitted = getattr(import_module(call.module), call.name)(**call.arguments)
        model = self.fitted_as(fitted, scaled, training)
        targets = 1.0 * (labels[:, None] == model.trained_classes) if call.on_indicators else labels
        # scikit-learn fails on extreme values in several ways: with an error, or with answers that are NaN.
        with np.errstate(all="ignore"), suppress(ValueError, IndexError):
            fitted.fit(
                points, targets, **({} if training.cases is None else {"sample_weight": training.cases})
            )
            far = np.outer([-1e300, 1e300], np.ones(points.shape[1]))
            if np.isfinite(model.ranking(np.vstack([training.points[:1], far]))).all():
                return Fit(model, in_words=self.in_words(model))
        raise input_error("These values are too large, or too close together, for this model to compute.")
