"""The table of Look inside views, and their menu."""

from typing import TYPE_CHECKING

from logitlab.ui.panels.panel import PanelEntry

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_GROUP = "Look inside"
# name, title, class in the module of that name, what it shows
_VIEWS = (
    ("sigmoid", "Sigmoid", "SigmoidPanel", "Every point on the S-curve, at its score."),
    ("explain", "Explain this point", "ExplainPanel", "From one point’s terms to its pull on the weights."),
    ("step", "This step", "StepPanel", "The update rule, with this step’s numbers."),
    ("landscape", "Loss landscape", "LandscapePanel", "The descent’s trail over the contours of the loss."),
    ("weights", "Weights", "WeightsPanel", "Each term’s weight, as bars or as a table."),
    ("threshold", "Threshold", "ThresholdPanel", "The confusion matrix, precision, recall and ROC curve."),
    ("classes", "Classes, taken apart", "ClassesPanel", "Each one-vs-rest or one-vs-one classifier alone."),
    ("beat", "Beat the machine", "BeatPanel", "Place the line by hand, and compare your loss with the best."),
)


def install(window: "Window") -> None:
    menu = window.commands.submenu(None, "&Look inside", "Open a view of what the model is doing.", "inside")
    for name, title, panel, about in _VIEWS:
        window.add_panel(PanelEntry(name, title, _GROUP, about, f"{__package__}.{name}:{panel}"), menu)
    window.doors.append(menu)
