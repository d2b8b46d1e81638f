"""Least squares on 0/1 labels: one linear regression a class, and the highest value wins."""

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.models.estimator import CurveKind, ScikitCall, Training
from logitlab.learn.models.scikit import ScikitEstimator, ScikitModel
from logitlab.messages import tr, tr_later


class _FittedValues(ScikitModel):
    """They leave the range from 0 to 1, so they are no probabilities."""

    def curves(self, places: Floats) -> Floats:
        return self.for_all_classes(self.ask("predict", places))

    def ranking(self, places: Floats) -> Floats:
        return self.curves(places)

    def predict(self, places: Floats) -> Ints:
        return np.asarray(self.trained_classes[self.ask("predict", places).argmax(axis=1)])


class LeastSquares(ScikitEstimator):
    title = tr_later("Least squares")
    about = tr_later("Least squares: a straight line through labels of 0 and 1, as in linear regression.")
    fitted_as = _FittedValues

    def curve_kind(self, class_count: int) -> CurveKind:
        return "value"

    def scikit_call(self, training: Training) -> ScikitCall:
        return ScikitCall("sklearn.linear_model", "LinearRegression", on_indicators=True)

    def in_words(self, model: ScikitModel) -> str:
        return tr(
            "A line is fitted to each class’s 0s and 1s, and the highest wins. It gives no probabilities."
        )
