"""The table of views. A new one is one module here, with a function `content`, and one entry in `VIEWS`."""

from dataclasses import dataclass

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


VIEWS = {
    "sigmoid": ViewEntry(
        LOOK_INSIDE, tr_later("Sigmoid"), tr_later("Every point on the S-curve, at its score."), "sigmoid"
    ),
    "explain": ViewEntry(
        LOOK_INSIDE,
        tr_later("Explain this point"),
        tr_later("From one point’s terms to its pull on the weights."),
        "explain_point",
    ),
    "step": ViewEntry(
        LOOK_INSIDE,
        tr_later("This step"),
        tr_later("The update rule, with this step’s numbers."),
        "this_step",
    ),
    "landscape": ViewEntry(
        LOOK_INSIDE,
        tr_later("Loss landscape"),
        tr_later("The descent’s trail over the contours of the loss."),
        "landscape",
    ),
    "weights": ViewEntry(
        LOOK_INSIDE, tr_later("Weights"), tr_later("Each term’s weight, as bars or as a table."), "weights"
    ),
    "threshold": ViewEntry(
        LOOK_INSIDE,
        tr_later("Threshold"),
        tr_later("The confusion matrix, precision, recall and ROC curve."),
        "threshold",
    ),
    "classes": ViewEntry(
        LOOK_INSIDE,
        tr_later("Classes, taken apart"),
        tr_later("Each one-vs-rest or one-vs-one classifier alone."),
        "classifiers",
    ),
    "beat": ViewEntry(
        LOOK_INSIDE,
        tr_later("Beat the machine"),
        tr_later("Place the line by hand, and compare your loss with the best."),
        "beat_the_machine",
    ),
    "complexity": ViewEntry(
        ANALYSES,
        tr_later("Complexity curve"),
        tr_later("Scores against the degree, C, k or the depth."),
        "complexity_curve",
    ),
    "path": ViewEntry(
        ANALYSES, tr_later("Regularization path"), tr_later("Every weight against C."), "regularization_path"
    ),
    "resample": ViewEntry(
        ANALYSES,
        tr_later("Resample"),
        tr_later("The boundaries that 30 other samples would give."),
        "resample",
    ),
    "truth": ViewEntry(
        ANALYSES,
        tr_later("Truth"),
        tr_later("The true boundary, and the accuracy on 20,000 fresh points."),
        "truth",
    ),
    "learning": ViewEntry(
        ANALYSES,
        tr_later("Learning curve"),
        tr_later("Scores against the number of training points."),
        "learning_curve",
    ),
    "table": ViewEntry(
        DATA_AND_CODE,
        tr_later("Data view"),
        tr_later("The rows of the data, with the choice of label, features and classes."),
        "data_table",
    ),
    "code": ViewEntry(
        DATA_AND_CODE,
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

    return Command(
        f"view-{name}", tr(VIEWS[name].title), toggle, keys, tr(VIEWS[name].about), checked=is_open
    )


def group_commands(session: Session, group: str) -> list[Command]:
    return [view_command(session, name) for name, entry in VIEWS.items() if entry.group == group]
