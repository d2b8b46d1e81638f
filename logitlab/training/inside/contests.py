"""What a row of weights is called."""

from collections.abc import Sequence

from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Contest, Softmax


def contest_title(contest: Contest, classes: Sequence[str]) -> str:
    against = "rest" if contest.negative is None else classes[contest.negative]
    return f"{classes[contest.positive]} vs {against}"


def row_titles(model: LogisticModel, classes: Sequence[str]) -> list[str]:
    """Under softmax a row is one class's score, and no classifier by itself."""
    if isinstance(model.scheme, Softmax):
        return [classes[contest.positive] for contest in model.contests]
    return [contest_title(contest, classes) for contest in model.contests]
