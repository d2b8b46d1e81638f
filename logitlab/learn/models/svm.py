"""A support vector machine, with its margin and its support vectors."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.models.estimator import CurveKind, ScikitCall, Training
from logitlab.learn.models.scikit import ScikitEstimator, ScikitModel
from logitlab.messages import tr_count, tr_later


class _Machine(ScikitModel):
    def probabilities(self, places: Floats) -> None:
        return None

    def ranking(self, places: Floats) -> Floats:
        scores = self.fitted.decision_function(self.scaled(places))
        return self.for_all_classes(np.column_stack([-scores, scores]) if scores.ndim == 1 else scores)

    def support_rows(self) -> Ints:
        return np.asarray(self.fitted.support_)


@dataclass(frozen=True)
class Svm(ScikitEstimator):
    title = tr_later("SVM")
    about = tr_later("A support vector machine: the boundary with the widest margin around it.")
    uses_distances = True
    fitted_as = _Machine

    kernel: str
    C: float

    def curve_kind(self, class_count: int) -> CurveKind:
        return "none"

    def scikit_call(self, training: Training) -> ScikitCall:
        return ScikitCall("sklearn.svm", "SVC", {"kernel": self.kernel, "C": self.C})

    def in_words(self, model: ScikitModel) -> str:
        return tr_count(
            "{count} support vector decides the boundary. An SVM gives no probabilities.",
            "{count} support vectors decide the boundary. An SVM gives no probabilities.",
            len(model.fitted.support_),
        )
