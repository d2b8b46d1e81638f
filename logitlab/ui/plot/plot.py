"""pyqtgraph plots in the app's style. Importing this takes a while, so the first frame does without it."""

from html import escape
from math import expm1, log1p
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt

from logitlab.ui.canvas.axes import ticks
from logitlab.ui.figures.ink import faded
from logitlab.ui.theme import SMALL, theme
from logitlab.wording import number

pg.setConfigOptions(antialias=True, imageAxisOrder="row-major")


class Axis(pg.AxisItem):
    """Ticks with a true minus sign, and few enough to read from the back of a room."""

    def __init__(self, orientation: str) -> None:
        super().__init__(orientation, pen=theme().outline, textPen=theme().muted, maxTickLength=4)
        self.setStyle(
            tickFont=theme().font(SMALL), maxTickLevel=0, tickTextOffset=6, hideOverlappingLabels=False
        )
        self.setTickPen(theme().faint)
        self.enableAutoSIPrefix(False)
        self.label.setFont(theme().font(SMALL))

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        room = theme().px(70 if self.orientation == "bottom" else 26 if size < 120 else 42)
        values = [value for value, _ in ticks(low, high, int(size / room))] if high > low else []
        if self.logMode and high - low >= 2:
            values = [value for value in values if value == round(value)]
        return [(values[1] - values[0] if len(values) > 1 else 1.0, values)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [number(10**value, 2) if self.logMode else number(value, 8) for value in values]

    def set_title(self, text: str) -> None:
        """As plain text: pyqtgraph reads its labels as HTML."""
        self.setLabel(escape(text), color=theme().text)
        self.resizeEvent()  # which centres it


class StepAxis(Axis):
    """Positions are log(1 + step), which has room for step 0."""

    REACH = 1.05  # of the last step's position, which leaves room for its label

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        last = expm1(high / self.REACH) + 0.5
        steps = [0, 1, 2, 5, 10, 20] if last < 30 else [0, 1, *(10**power for power in range(1, 7))]
        return [(1.0, [log1p(step) for step in steps if step <= last])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [f"{round(expm1(value)):,}" for value in values]


class Plot(pg.PlotWidget):
    """Still unless its owner moves it, and without pyqtgraph's own menu, whose SVG export fails."""

    def __init__(self, across: str = "", up: str = "", bottom_axis: Axis | None = None) -> None:
        self.bottom_axis, self.left_axis = bottom_axis or Axis("bottom"), Axis("left")
        super().__init__(
            background=theme().card,
            enableMenu=False,
            axisItems={"bottom": self.bottom_axis, "left": self.left_axis},
        )
        self.getPlotItem().ctrlMenu.setParent(self, Qt.WindowType.Popup)  # unused, and would outlive the plot
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.disableAutoRange()
        self.set_titles(across, up)

    def set_titles(self, across: str, up: str) -> None:
        self.bottom_axis.set_title(across)
        self.left_axis.set_title(up)


def pen(colour: str, width: float = 1.0, alpha: float = 1.0, **options: Any) -> Any:
    return pg.mkPen(faded(colour, alpha), width=width * theme().mark_scale, **options)
