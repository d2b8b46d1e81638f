"""A decision tree."""

from dataclasses import dataclass

from logitlab.learn.models.estimator import ScikitCall, Training
from logitlab.learn.models.scikit import ScikitEstimator, ScikitModel
from logitlab.messages import tr_count, tr_later


class _Leaves(ScikitModel):
    is_smooth = False  # a leaf can be thinner than the gap between two samples
    farthest = 1e38  # it compares in single precision


@dataclass(frozen=True)
class Tree(ScikitEstimator):
    title = tr_later("Decision tree")
    about = tr_later("A decision tree: yes-or-no questions about one feature at a time.")
    fitted_as = _Leaves

    depth: int

    def scikit_call(self, training: Training) -> ScikitCall:
        arguments = {"max_depth": self.depth, "random_state": 0}
        return ScikitCall("sklearn.tree", "DecisionTreeClassifier", arguments)

    def in_words(self, model: ScikitModel) -> str:
        return tr_count(
            "{count} leaf. Its probabilities are its training points’ shares.",
            "{count} leaves. Each one’s probabilities are its training points’ shares.",
            int(model.fitted.get_n_leaves()),
        )
