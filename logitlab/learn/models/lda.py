"""Linear discriminant analysis."""

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.errors import input_error
from logitlab.learn.models.estimator import ScikitCall, Training
from logitlab.learn.models.scikit import NO_SPREAD, ScikitEstimator, ScikitModel
from logitlab.learn.objective import softmax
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
        if training.cases is not None:
            return ScikitCall(__name__, CountedLda.__name__)
        call = ScikitCall("sklearn.discriminant_analysis", "LinearDiscriminantAnalysis")
        if _suits_lsqr(self.scaled_points(training), training.labels):
            return call._replace(arguments={"solver": "lsqr"})
        return call._replace(remark=_OLDER)

    def in_words(self, model: ScikitModel) -> str:
        return tr("Each class is a bell curve. They share one shape, so the boundary is straight.")


class CountedLda:
    """`LinearDiscriminantAnalysis` of the repeated rows, for it takes no weights."""

    def fit(self, points: Floats, labels: Ints, sample_weight: Ints) -> None:
        self._classes, shares = np.unique(labels), sample_weight / sample_weight.sum()
        own = labels[:, None] == self._classes
        priors, centre = shares @ own, shares @ points
        # Measured from one of its own rows, a class without spread has exactly none.
        firsts = points[own.argmax(axis=0)]
        means = firsts + (own.T * shares) @ (points - own @ firsts) / priors[:, None]
        offsets = points - own @ means
        spread = np.sqrt(shares @ offsets**2)
        spread[spread == 0] = 1
        correlation = (offsets.T * shares) @ offsets / np.outer(spread, spread)
        self.coef_ = (means - centre) / spread @ np.linalg.pinv(correlation, _LEAST_SPREAD) / spread
        self._intercepts = np.log(priors) - (self.coef_ * (means + centre)).sum(axis=1) / 2

    def predict_proba(self, places: Floats) -> Floats:
        return softmax((places @ self.coef_.T + self._intercepts).T).T

    def predict(self, places: Floats) -> Ints:
        return np.asarray(self._classes[self.predict_proba(places).argmax(axis=1)])


def _suits_lsqr(points: Floats, labels: Ints) -> bool:
    """It warns at a class of one row, and needs the classes to spread in every direction."""
    groups = [points[labels == label] for label in np.unique(labels)]
    if min(map(len, groups)) < 2 or len(points) <= points.shape[1]:
        return False
    offsets = np.vstack([group - group.mean(axis=0) for group in groups])
    narrowest = np.linalg.eigvalsh(offsets.T @ offsets / len(points))[0]
    return bool(narrowest > _LEAST_SPREAD * np.abs(points).max() ** 2)
