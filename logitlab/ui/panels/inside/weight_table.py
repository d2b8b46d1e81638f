"""The weights in both units, with their odds ratios and, where there are any, their standard errors."""

from dataclasses import dataclass

from PySide6.QtCore import QCoreApplication, QLineF, QRectF, Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from logitlab.arrays import Floats
from logitlab.training.inside.coefficients import Z_95, Errors, exp_text
from logitlab.ui.figures.figure import Figure
from logitlab.ui.figures.ink import LEFT, RIGHT, Ink, text_width
from logitlab.ui.theme import BODY, SMALL, theme
from logitlab.ui.widgets import STRETCH, describe, row
from logitlab.wording import MINUS, number

_HEAD, _TERM, _DETAIL = 26, 28, 20


@dataclass(frozen=True, eq=False)
class Table:
    """The intercept comes first in each."""

    names: list[str]
    weights: Floats  # in the data's units
    standardized: Floats | None
    log_odds: Floats
    errors: Errors | None

    @property
    def headings(self) -> list[str]:
        return ["term", "weight", *["standardized"] * (self.standardized is not None), "odds ratio"]

    def lines(self, term: int) -> list[list[str]]:
        """A term's own line, then those of its standard error and its interval."""
        weights = [each[term] for each in (self.weights, self.standardized) if each is not None]
        written = [number(weight, 4) if weight else "exactly 0" for weight in weights]
        lines = [[self.names[term], *written, exp_text(self.log_odds[term])]]
        if self.errors:
            errors = [each[term] for each in self.errors][: len(weights)]
            ends = [(w - Z_95 * e, w + Z_95 * e) for w, e in zip(weights, errors, strict=True)]
            intervals = [" to ".join(map(number, pair)) for pair in ends]
            lines.append(["standard error", *map(number, errors), ""])
            lines.append(["95% interval", *intervals, " to ".join(map(exp_text, ends[0]))])
        return lines

    def as_text(self) -> str:
        """For a spreadsheet, with every digit."""
        columns = {"weight": self.weights, "standardized weight": self.standardized}
        if self.errors:
            margin = Z_95 * self.errors.in_data_units
            columns["standard error"] = self.errors.in_data_units
            columns |= {"95% from": self.weights - margin, "95% to": self.weights + margin}
        texts = {title: map(repr, each.tolist()) for title, each in columns.items() if each is not None}
        texts["odds ratio"] = map(_plain_exp, self.log_odds.tolist())
        # A spreadsheet would run a name that looks like a formula.
        names = ["'" * name.startswith(tuple('=+-@"')) + " ".join(name.split()) for name in self.names]
        return "\n".join(map("\t".join, [("term", *texts), *zip(names, *texts.values(), strict=True)]))


def _plain_exp(logarithm: float) -> str:
    return exp_text(logarithm).replace(MINUS, "-").replace(",", "")


class WeightTable(Figure):
    """Only the terms in sight are written, so 2,000 cost no more than ten."""

    def __init__(self) -> None:
        tip = "An odds ratio, exp(weight), multiplies the odds when its term grows by 1 and the others stay."
        super().__init__("weight-table", "The weights as a table", tip)
        self.table: Table | None = None
        self.bar = QScrollBar(Qt.Orientation.Vertical)
        self.bar.setObjectName("weight-scroll")
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self.bar, "Terms", "Scroll through the terms.")
        self.bar.valueChanged.connect(lambda _: self.update())
        self.setLayout(row(STRETCH, self.bar))

    def show_table(self, table: Table) -> None:
        self.table = table
        self._fit_bar()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bar()

    def wheelEvent(self, event: QWheelEvent) -> None:
        QCoreApplication.sendEvent(self.bar, event)

    def draw(self, ink: Ink) -> None:
        if (table := self.table) is None:
            return
        px, first = ink.style.px, self.bar.value()
        terms = range(first, min(first + self.bar.pageStep(), len(table.names)))
        blocks = [table.lines(term) for term in terms]
        width = self.width() - (self.bar.width() + px(4)) * self.bar.isVisible()
        edges, shrink = self._columns(table, blocks, width)
        ink.use(ink.style.muted, SMALL * shrink, bold=True)
        self._draw_line(ink, table.headings, edges, 0, px(_HEAD))
        tops = [px(_HEAD) + index * self._block_height for index in range(len(blocks))]
        ink.use(ink.style.text, (BODY + 1) * shrink)
        for top, block in zip(tops, blocks, strict=True):
            self._draw_line(ink, block[0], edges, top, px(_TERM))
        ink.use(ink.style.muted, SMALL * shrink)
        for top, block in zip(tops, blocks, strict=True):
            for index, line in enumerate(block[1:]):
                self._draw_line(ink, line, edges, top + px(_TERM - 3) + index * px(_DETAIL), px(_DETAIL))
        ink.lines([QLineF(0, top, width, top) for top in tops], ink.style.border)

    def _columns(
        self, table: Table, blocks: list[list[list[str]]], width: float
    ) -> tuple[list[float], float]:
        """Each column's right edge, and by how much the type must shrink for the numbers to fit."""
        px = theme().px
        intervals = [block[-1] for block in blocks if table.errors]
        needs = [
            max(px(78), *(text_width(line[index]) for line in (table.headings, *intervals))) + px(12)
            for index in range(1, len(table.headings))
        ]
        shrink = min(width / (sum(needs) + px(88)), 1)
        return [width - shrink * sum(needs[index:]) for index in range(len(needs) + 1)], round(shrink, 2)

    def _draw_line(self, ink: Ink, cells: list[str], edges: list[float], top: float, height: float) -> None:
        ink.write(QRectF(0, top, edges[0], height), cells[0], LEFT)
        for text, edge in zip(cells[1:], edges[1:], strict=True):
            ink.figures(QRectF(0, top, edge, height), text, RIGHT)

    @property
    def _block_height(self) -> int:
        return theme().px(_TERM + 2 * _DETAIL * bool(self.table and self.table.errors))

    def _fit_bar(self) -> None:
        page = max((self.height() - theme().px(_HEAD)) // self._block_height, 1)
        self.bar.setPageStep(page)
        self.bar.setMaximum(max(len(self.table.names) - page, 0) if self.table else 0)
        self.bar.setVisible(self.bar.maximum() > 0)
