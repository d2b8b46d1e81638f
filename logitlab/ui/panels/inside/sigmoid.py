"""Every point on the S-curve, or on its cost curve."""

from collections.abc import Callable

from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax
from logitlab.training.equation import class_phrase
from logitlab.training.inside.scores import spread_of
from logitlab.training.picture import Picture
from logitlab.ui.controls.inputs import Segments
from logitlab.ui.panels.inside.classifier_choice import ClassifierChoice
from logitlab.ui.panels.inside.frame_panel import FramePanel
from logitlab.ui.panels.inside.sigmoid_chart import Scene, Side, SigmoidChart
from logitlab.ui.session import Session
from logitlab.ui.widgets import column

_CURVES = {
    "probability": ("Probability", "Show each point on the S-curve that turns its score into a probability."),
    "loss": ("Loss", "Show each point on the cost curve of its class, at its loss."),
}


class SigmoidPanel(FramePanel[tuple[Scene, str]]):
    without_weights = "kNN has no score and no sigmoid: it counts votes. Choose Logistic to see this view."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._costs = False
        self.curve, self.classifier, self.chart = Segments(_CURVES), ClassifierChoice(), SigmoidChart()
        self.curve.setObjectName("sigmoid-curve")
        self.curve.show_value("probability")
        self.curve.chosen.connect(self._choose_curve)
        self.classifier.chosen.connect(self.invalidate)
        self.chart.picked.connect(lambda rows: session.choose(marked=rows))
        session.watch(self, lambda: session.desk.marked, self.chart.mark)
        self.set_body(column(self.curve, self.classifier, self.chart))

    def choices(self) -> object:
        return self._costs, self.classifier.row

    def prepare(self, picture: Picture) -> Callable[[], tuple[Scene, str]]:
        run, model, costs = picture.run, picture.frame.model, self._costs
        assert isinstance(model, LogisticModel)
        row, softmax = self.classifier.follow(model, run.data.classes), isinstance(model.scheme, Softmax)
        self.classifier.setEnabled(not (softmax and costs))
        positive, negative = (
            Side("the rest" if label is None else class_phrase(run.data.classes[label]), label)
            for label in model.contests[row]
        )
        sides, across = (negative, positive), "score z"
        if softmax and costs:
            return lambda: (
                Scene(spread_of(run, model, None), True, (None, Side("", None)), "log odds of its own class"),
                "Under softmax each point pays for the p of its own class.",
            )
        if softmax:
            across = f"log odds z of {positive.name}"
            caption = "Softmax is a sigmoid too: z = its score − log Σ exp(other scores)."
        elif costs:
            caption = "A point pays little when right, and dearly when sure but wrong."
        else:
            caption = "Training slides the classes apart. The bars count the points."
        return lambda: (Scene(spread_of(run, model, row), costs, sides, across), caption)

    def present(self, result: tuple[Scene, str]) -> None:
        self.chart.show_scene(result[0])
        self.caption.setText(result[1])

    def _choose_curve(self, curve: str) -> None:
        self._costs = curve == "loss"
        self.curve.show_value(curve)
        self.invalidate()
