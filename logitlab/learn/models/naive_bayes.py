"""Gaussian naive Bayes."""

from logitlab.learn.models.estimator import ScikitCall, Training
from logitlab.learn.models.scikit import ScikitEstimator, ScikitModel
from logitlab.messages import tr, tr_later


class NaiveBayes(ScikitEstimator):
    title = tr_later("Naive Bayes")
    about = tr_later("Naive Bayes: a bell curve for each class and feature, taken as independent.")

    def scikit_call(self, training: Training) -> ScikitCall:
        return ScikitCall("sklearn.naive_bayes", "GaussianNB")

    def in_words(self, model: ScikitModel) -> str:
        return tr("Each class has its own bell curve along each feature, and their heights are multiplied.")
