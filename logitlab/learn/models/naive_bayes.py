"""Gaussian naive Bayes."""

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.errors import input_error
from logitlab.learn.models.estimator import ScikitCall, Training
from logitlab.learn.models.scikit import NO_SPREAD, ScikitEstimator, ScikitModel
from logitlab.messages import tr, tr_later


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
        return ScikitCall("sklearn.naive_bayes", "GaussianNB")

    def in_words(self, model: ScikitModel) -> str:
        return tr("Each class has its own bell curve along each feature, and their heights are multiplied.")
