"""The table of views. A new one is one module here, with a function `content`, and one entry in `VIEWS`."""

from collections.abc import Mapping
from dataclasses import dataclass

from logitlab.experiment import edits
from logitlab.experiment.open_view import OpenView
from logitlab.messages import tr_later
from logitlab.ui.commands import Command
from logitlab.ui.session import Session

QUESTIONS = {
    "predict": tr_later("How does it predict?"),
    "features": tr_later("What does each feature do?"),
    "learn": tr_later("How does it learn?"),
    "judge": tr_later("How good is it?"),
    "overfit": tr_later("Does it overfit?"),
    "source": tr_later("What is it made from?"),
}


@dataclass(frozen=True)
class ViewEntry:
    group: str  # the question that it answers
    module: str  # imported when it is first opened, so a closed view costs nothing
    title: str
    about: str  # a line that names what one may be looking for
    sketch: Mapping[str, str]  # SVG path data, 64 across and 48 down, for some of the pens in `sketch.py`
    is_of_all_models: bool = False  # in a comparison; the others are of the framed one


VIEWS = {
    "sigmoid": ViewEntry(
        "predict",
        "sigmoid",
        tr_later("Sigmoid"),
        tr_later("Points on the S-curve; odds and log odds; the loss and the likelihood."),
        {
            "guide": "M6 24H58M32 6V42",
            "line": "M6 39C42 39 22 9 58 9",
            "first": "M11 39h0M20 38h0M28 32h0",
            "second": "M36 16h0M44 10h0M53 9h0",
        },
    ),
    "explain": ViewEntry(
        "predict",
        "explain_point",
        tr_later("Explain this point"),
        tr_later("One point’s terms, score, probability and pull on the weights."),
        {
            "guide": "M34 11H57M34 19H52M34 27H55",
            "accent": "M34 38H57",
            "line": "M7 24a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
            "second": "M15 24h0",
        },
    ),
    "space": ViewEntry(
        "predict",
        "space",
        tr_later("3-D"),
        tr_later("The probability surface, the score’s plane, the loss bowl and the lift."),
        {
            "tint": "M5 34C26 34 18 7 42 7L59 15C35 15 43 42 22 42Z",
            "accent": "M5 34C26 34 18 7 42 7L59 15C35 15 43 42 22 42Z",
            "guide": "M13 38C34 38 26 11 50 11M23 21L40 29",
        },
    ),
    "classes": ViewEntry(
        "predict",
        "classifiers",
        tr_later("Classes, taken apart"),
        tr_later("Each one-vs-rest or one-vs-one classifier alone, or a network’s units."),
        {
            "guide": "M8 5H30V22H8ZM34 5H56V22H34ZM8 26H30V43H8ZM34 26H56V43H34Z",
            "line": "M16 21L24 6M40 6L48 21M9 32H29M45 35V27M45 35L36 42M45 35L54 42",
            "first": "M13 11h0",
            "second": "M51 11h0",
            "third": "M19 38h0",
        },
    ),
    "effects": ViewEntry(
        "features",
        "effects",
        tr_later("Effects"),
        tr_later("Probability against one feature, by group, with bands. Predict a new case."),
        {
            "tint": "M6 34C26 32 22 5 58 4V13C30 14 36 42 6 42Z",
            "accent": "M6 38C31 37 26 9 58 8",
            "line": "M6 41C42 41 40 26 58 22",
            "second": "M31 22h0",
        },
    ),
    "weights": ViewEntry(
        "features",
        "weights",
        tr_later("Weights"),
        tr_later("Bars, or the table: odds ratios, standard errors, p values and intervals."),
        {"guide": "M28 5V43", "second": "M31 11H55M31 29H42", "first": "M25 20H11M25 38H19"},
    ),
    "step": ViewEntry(
        "learn",
        "this_step",
        tr_later("This step"),
        tr_later("The formulas, the gradient and the update, with this step’s numbers."),
        {
            "line": "M7 7Q32 72 57 7",
            "trail": "M13 21L21 33M21 33L20 27M21 33L15 31",
            "accent": "M26 9H40L33 22Z",
            "second": "M12 19h0",
        },
    ),
    "landscape": ViewEntry(
        "learn",
        "landscape",
        tr_later("Loss landscape"),
        tr_later("The descent over the contours, and L1’s diamond and L2’s circle."),
        {
            "guide": "M6 26a27 17 0 1 0 54 0a27 17 0 1 0-54 0",
            "tint": "M19 27a17 10 0 1 0 34 0a17 10 0 1 0-34 0",
            "accent": "M30 28a8 5 0 1 0 16 0a8 5 0 1 0-16 0",
            "trail": "M8 8L16 32L23 19L29 30L33 25L38 28",
        },
    ),
    "beat": ViewEntry(
        "learn",
        "beat_the_machine",
        tr_later("Beat the machine"),
        tr_later("Place the line by hand, and compare your loss with the best."),
        {
            "line": "M18 6L29 20M35 28L46 42",
            "accent": "M27 24a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
            "first": "M11 22h0M19 35h0M30 39h0",
            "second": "M36 9h0M47 15h0M53 28h0",
        },
    ),
    "threshold": ViewEntry(
        "judge",
        "threshold",
        tr_later("Threshold"),
        tr_later("Confusion matrix, sensitivity, ROC, precision–recall and calibration."),
        {
            "guide": "M12 6V42H54M12 42L54 6",
            "tint": "M12 42C13 12 20 7 54 6Z",
            "accent": "M12 42C13 12 20 7 54 6",
            "second": "M21 13h0",
        },
    ),
    "truth": ViewEntry(
        "judge",
        "truth",
        tr_later("Truth"),
        tr_later("The true boundary, and the accuracy on 20,000 fresh points."),
        {
            "line": "M6 33L58 15",
            "dotted": "M6 39C26-8 38 56 58 9",
            "first": "M34 39h0M52 35h0",
            "second": "M12 11h0M33 10h0",
        },
        is_of_all_models=True,
    ),
    "learning": ViewEntry(
        "judge",
        "learning_curve",
        tr_later("Learning curve"),
        tr_later("Would more data help? Scores against the number of training points."),
        {"guide": "M7 6V42H58", "line": "M11 8C20 16 32 17 57 17", "accent": "M11 38C20 24 32 22 57 22"},
    ),
    "complexity": ViewEntry(
        "overfit",
        "complexity_curve",
        tr_later("Complexity curve"),
        tr_later("Training and cross-validation scores against the degree, C, k or depth."),
        {
            "guide": "M7 6V42H58",
            "line": "M11 32C20 12 34 8 57 7",
            "accent": "M11 37C24 13 36 15 57 34",
            "second": "M31 20h0",
        },
    ),
    "path": ViewEntry(
        "overfit",
        "regularization_path",
        tr_later("Regularization path"),
        tr_later("Every weight against C, as the penalty shrinks it."),
        {
            "guide": "M6 26H58",
            "accent": "M6 26H12C26 24 30 8 58 7",
            "line": "M26 26C36 24 42 18 58 17",
            "trail": "M19 26C32 29 36 40 58 41",
        },
    ),
    "resample": ViewEntry(
        "overfit",
        "resample",
        tr_later("Resample"),
        tr_later("The boundaries that 30 other samples would give."),
        {
            "guide": "M12 6L52 42M17 6L50 42M27 6L37 42M32 6L34 42M14 6L42 42M28 6L48 42",
            "line": "M22 6L43 42",
            "first": "M11 28h0M21 38h0",
            "second": "M44 10h0M53 22h0",
        },
        is_of_all_models=True,
    ),
    "table": ViewEntry(
        "source",
        "data_table",
        tr_later("Data view"),
        tr_later("Each column’s role and kind, and the rows of the data."),
        {
            "tint": "M7 7H57V15H7Z",
            "guide": "M7 7H57V41H7ZM7 15H57M7 24H57M7 33H57M24 7V41M41 7V41",
            "first": "M49 19.5h0M49 37h0",
            "second": "M49 28.5h0",
        },
    ),
    "code": ViewEntry(
        "source",
        "code",
        tr_later("Show code"),
        tr_later("A Python script for this model, in step with the controls."),
        {"line": "M21 14L10 24L21 34M43 14L54 24L43 34", "accent": "M36 10L28 38"},
    ),
}


def is_wide(view: OpenView) -> bool:
    """Whether it needs more room than the canvas. The regression table has up to eight columns."""
    return view.name == "weights" and view.choices.get("weights-mode") in ("table", "models")


def view_command(session: Session, name: str, *keys: str) -> Command:
    """It opens the view, and closes it again."""

    def is_open() -> bool:
        return session.experiment.open_view.name == name

    def toggle() -> None:
        session.apply(edits.open_view(None if is_open() else name))

    entry = VIEWS[name]
    return Command(f"view-{name}", entry.title, toggle, keys, entry.about, checked=is_open)
