"""The table of views. A new one is one module here, with a function `content`, and one entry in `VIEWS`."""

from dataclasses import dataclass
from functools import partial

from logitlab.experiment import edits
from logitlab.messages import tr, tr_later
from logitlab.ui.commands import Command
from logitlab.ui.session import Session

LOOK_INSIDE, ANALYSES, DATA_AND_CODE = "inside", "analyses", "data"


@dataclass(frozen=True)
class ViewEntry:
    group: str  # the views of a group are offered together
    title: str
    about: str
    module: str  # imported when it is first opened, so a closed view costs nothing


_inside, _analysis, _data = (partial(ViewEntry, group) for group in (LOOK_INSIDE, ANALYSES, DATA_AND_CODE))
VIEWS = {
    "sigmoid": _inside(tr_later("Sigmoid"), tr_later("Every point on the S-curve, at its score."), "sigmoid"),
    "explain": _inside(
        tr_later("Explain this point"),
        tr_later("From one point’s terms to its pull on the weights."),
        "explain_point",
    ),
    "step": _inside(
        tr_later("This step"), tr_later("The update rule, with this step’s numbers."), "this_step"
    ),
    "landscape": _inside(
        tr_later("Loss landscape"),
        tr_later("The descent’s trail over the contours of the loss."),
        "landscape",
    ),
    "space": _inside(
        tr_later("3-D"), tr_later("The probability, the score, the loss and the lift, as surfaces."), "space"
    ),
    "weights": _inside(
        tr_later("Weights"), tr_later("Each term’s weight, as bars or as a table."), "weights"
    ),
    "effects": _inside(
        tr_later("Effects"), tr_later("The probability against one feature, and a new case’s."), "effects"
    ),
    "threshold": _inside(
        tr_later("Threshold"), tr_later("The confusion matrix, precision, recall and ROC curve."), "threshold"
    ),
    "classes": _inside(
        tr_later("Classes, taken apart"),
        tr_later("Each one-vs-rest or one-vs-one classifier alone."),
        "classifiers",
    ),
    "beat": _inside(
        tr_later("Beat the machine"),
        tr_later("Place the line by hand, and compare your loss with the best."),
        "beat_the_machine",
    ),
    "complexity": _analysis(
        tr_later("Complexity curve"),
        tr_later("Scores against the degree, C, k or the depth."),
        "complexity_curve",
    ),
    "path": _analysis(
        tr_later("Regularization path"), tr_later("Every weight against C."), "regularization_path"
    ),
    "resample": _analysis(
        tr_later("Resample"), tr_later("The boundaries that 30 other samples would give."), "resample"
    ),
    "truth": _analysis(
        tr_later("Truth"), tr_later("The true boundary, and the accuracy on 20,000 fresh points."), "truth"
    ),
    "learning": _analysis(
        tr_later("Learning curve"),
        tr_later("Scores against the number of training points."),
        "learning_curve",
    ),
    "table": _data(
        tr_later("Data view"),
        tr_later("The rows of the data, with the choice of label, features and classes."),
        "data_table",
    ),
    "code": _data(
        tr_later("Show code"),
        tr_later("A scikit-learn script for this model, in step with the controls."),
        "code",
    ),
}


def view_command(session: Session, name: str, *keys: str) -> Command:
    """It opens the view, and closes it again."""

    def is_open() -> bool:
        return session.experiment.open_view.name == name

    def toggle() -> None:
        session.apply(edits.open_view(None if is_open() else name))

    entry = VIEWS[name]
    return Command(f"view-{name}", tr(entry.title), toggle, keys, tr(entry.about), checked=is_open)


def group_commands(session: Session, group: str) -> list[Command]:
    return [view_command(session, name) for name, entry in VIEWS.items() if entry.group == group]
