"""The names by which the Compare views import the toolkit in `ui/figures`."""

from logitlab.ui.figures.figure import Figure
from logitlab.ui.figures.ink import LEFT, RIGHT, Ink, faded, text_width

__all__ = ["LEFT", "RIGHT", "Figure", "Ink", "faded", "text_width"]
