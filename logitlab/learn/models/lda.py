"""Linear discriminant analysis."""

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.errors import input_error
from logitlab.learn.models.estimator import ScikitCall, Training
from logitlab.learn.models.scikit import NO_SPREAD, FeatureScaler, ScikitEstimator, ScikitModel
from logitlab.messages import tr, tr_later

_LEAST_SPREAD = 1e-8  # a variance, beside the largest squared value
_OLDER = "Before scikit-learn 1.9, the bell curves come out a little wider than LogitLab's."  # untranslated


class Lda(ScikitEstimator):
    title = tr_later("LDA")
    about = tr_later("Linear discriminant analysis: a bell curve for each class, all of one shape.")

    def fewest_rows(self, class_count: int) -> int:
        return class_count + 1

    def check(self, points: Floats, labels: Ints) -> None:
        if all(np.ptp(points[labels == label], axis=0).max() < NO_SPREAD for label in np.unique(labels)):
            raise input_error("LDA needs a class with two different points, to give its bell curves a width.")

    def scikit_call(self, training: Training) -> ScikitCall:
        """Both solvers give one model, but only lsqr gives it on every version, and only svd on any rows."""
        call = ScikitCall("sklearn.discriminant_analysis", "LinearDiscriminantAnalysis")
        if _suits_lsqr(FeatureScaler(training.points, self.standardize)(training.points), training.labels):
            return call._replace(arguments={"solver": "lsqr"})
        return call._replace(remark=_OLDER)

    def in_words(self, model: ScikitModel) -> str:
        return tr("Each class is a bell curve. They share one shape, so the boundary is straight.")


def _suits_lsqr(points: Floats, labels: Ints) -> bool:
    """It warns at a class of one row, and needs the classes to spread in every direction."""
    groups = [points[labels == label] for label in np.unique(labels)]
    if min(map(len, groups)) < 2 or len(points) <= points.shape[1]:
        return False
    offsets = np.vstack([group - group.mean(axis=0) for group in groups])
    narrowest = np.linalg.eigvalsh(offsets.T @ offsets / len(points))[0]
    return bool(narrowest > _LEAST_SPREAD * np.abs(points).max() ** 2)
