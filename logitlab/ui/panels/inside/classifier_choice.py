"""Chooses which row of a model's weights a view shows."""

from collections.abc import Sequence

from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax
from logitlab.training.inside.contests import row_titles
from logitlab.ui.controls.inputs import Choice


class ClassifierChoice(Choice):
    """Call `follow` at each refresh and read `row`; `chosen` says when the user has picked another.

    It hides itself while the model has one row only.
    """

    def __init__(self) -> None:
        super().__init__("Classifier", "Choose whose weights are shown.", {})
        self.setObjectName("classifier-choice")
        self.row = 0
        self._offered: tuple[str, list[str]] | None = None
        self.chosen.connect(self.show_value)
        self.hide()

    def follow(self, model: LogisticModel, classes: Sequence[str]) -> int:
        """Offers this model's rows, and returns the chosen one."""
        titles = row_titles(model, classes)
        offered = "Class" if isinstance(model.scheme, Softmax) else "Classifier", titles
        if offered != self._offered:
            self._offered = offered
            self.title.setText(offered[0])
            self.offer(titles)
            self.show_value(self.row if self.row < len(titles) else 0)
            self.setVisible(len(titles) > 1)
        return self.row

    def show_value(self, value: int) -> None:
        self.row = value
        super().show_value(value)
