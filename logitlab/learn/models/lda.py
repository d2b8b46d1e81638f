"""Linear discriminant analysis."""

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.errors import input_error
from logitlab.learn.models.estimator import ScikitCall, Training
from logitlab.learn.models.scikit import NO_SPREAD, ScikitEstimator, ScikitModel
from logitlab.messages import tr, tr_later


class Lda(ScikitEstimator):
    title = tr_later("LDA")
    about = tr_later("Linear discriminant analysis: a bell curve for each class, all of one shape.")

    def fewest_rows(self, class_count: int) -> int:
        return class_count + 1

    def check(self, points: Floats, labels: Ints) -> None:
        if all(np.ptp(points[labels == label], axis=0).max() < NO_SPREAD for label in np.unique(labels)):
            raise input_error("LDA needs a class with two different points, to give its bell curves a width.")

    def scikit_call(self, training: Training) -> ScikitCall:
        return ScikitCall("sklearn.discriminant_analysis", "LinearDiscriminantAnalysis")

    def in_words(self, model: ScikitModel) -> str:
        return tr("Each class is a bell curve. They share one shape, so the boundary is straight.")
