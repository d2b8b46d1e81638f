"""What a row of weights is called."""

from collections.abc import Sequence

from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Classifier, Softmax
from logitlab.messages import tr


def classifier_title(classifier: Classifier, classes: Sequence[str]) -> str:
    name = classes[classifier.positive]
    if classifier.negative is None:
        return tr("{name} vs rest", name=name)
    return tr("{name} vs {other}", name=name, other=classes[classifier.negative])


def row_titles(model: LogisticModel, classes: Sequence[str]) -> list[str]:
    """Under softmax a row is one class's score, and no classifier by itself."""
    if isinstance(model.scheme, Softmax):
        return [classes[classifier.positive] for classifier in model.classifiers]
    return [classifier_title(classifier, classes) for classifier in model.classifiers]
