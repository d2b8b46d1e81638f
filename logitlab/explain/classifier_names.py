"""What a row of weights is called."""

from collections.abc import Sequence

from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Classifier, Softmax
from logitlab.messages import tr
from logitlab.wording import isolated


def classifier_title(classifier: Classifier, classes: Sequence[str]) -> str:
    name = isolated(classes[classifier.positive])
    if classifier.negative is None:
        return tr("{name} vs rest", name=name)
    return tr("{name} vs {other}", name=name, other=isolated(classes[classifier.negative]))


def row_titles(model: LogisticModel, classes: Sequence[str]) -> list[str]:
    """Under softmax a row is one class's score, and no classifier by itself."""
    if isinstance(model.scheme, Softmax):
        return [isolated(classes[classifier.positive]) for classifier in model.classifiers]
    return [classifier_title(classifier, classes) for classifier in model.classifiers]
