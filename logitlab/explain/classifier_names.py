"""What a row of weights is called."""

from collections.abc import Sequence

from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Classifier, Softmax


def classifier_title(classifier: Classifier, classes: Sequence[str]) -> str:
    against = "rest" if classifier.negative is None else classes[classifier.negative]
    return f"{classes[classifier.positive]} vs {against}"


def row_titles(model: LogisticModel, classes: Sequence[str]) -> list[str]:
    """Under softmax a row is one class's score, and no classifier by itself."""
    if isinstance(model.scheme, Softmax):
        return [classes[classifier.positive] for classifier in model.classifiers]
    return [classifier_title(classifier, classes) for classifier in model.classifiers]
