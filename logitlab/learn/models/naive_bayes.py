"""Gaussian naive Bayes."""

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.errors import input_error
from logitlab.learn.models.estimator import ScikitCall, Training
from logitlab.learn.models.scikit import NO_SPREAD, ScikitEstimator, ScikitModel
from logitlab.messages import tr, tr_later

_SMOOTHING = 1e-9  # GaussianNB's default


class _BellCurves(ScikitModel):
    is_smooth = False  # a class without spread is a spike, thinner than the gap between two samples


class NaiveBayes(ScikitEstimator):
    title = tr_later("Naive Bayes")
    about = tr_later("Naive Bayes: a bell curve for each class and feature, taken as independent.")
    fitted_as = _BellCurves

    def check(self, points: Floats, labels: Ints) -> None:
        if np.ptp(points, axis=0).max() < NO_SPREAD:
            raise input_error("Naive Bayes needs two different points, to give its bell curves a width.")

    def scikit_call(self, training: Training) -> ScikitCall:
        call = ScikitCall("sklearn.naive_bayes", "GaussianNB")
        if training.cases is None:
            return call
        # GaussianNB widens each curve by a share of the rows' variance, where it should be the cases'.
        points = self.scaled_points(training)
        offsets = points - np.average(points, 0, training.cases)
        of_cases, of_rows = np.average(offsets**2, 0, training.cases).max(), points.var(axis=0).max()
        return call._replace(arguments={"var_smoothing": float(_SMOOTHING * of_cases / (of_rows or 1))})

    def in_words(self, model: ScikitModel) -> str:
        return tr("Each class has its own bell curve along each feature, and their heights are multiplied.")
