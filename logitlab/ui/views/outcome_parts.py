"""The Threshold view's counts: the confusion matrix, and the cases by their probability."""

from collections.abc import Sequence

import numpy as np

from logitlab.built_in_names import shown
from logitlab.experiment import edits
from logitlab.explain.amounts import short_count
from logitlab.explain.confusion import BINS, Outcomes
from logitlab.explain.equation import class_phrase
from logitlab.messages import tr
from logitlab.training.run import Run
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Bars, Label, Layer, Rule, mark_at
from logitlab.ui.plot.marks import Marker, Pen
from logitlab.ui.session import Session
from logitlab.ui.table.cells import Cell, CellTable, TableRow, number_cell
from logitlab.ui.theme import LARGE, SMALL
from logitlab.ui.views.content import Plotted, Tabulated
from logitlab.wording import number

_CORNER = (2, 1)  # the rows and columns of headings before the counts
MOST_SIDE_BY_SIDE = 4  # classes; with more, the matrix and the curves take turns
HALVES = {0.0: "0", 0.5: "0.5", 1.0: "1"}
QUARTERS = {0.0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1.0: "1"}


def matrix(outcomes: Outcomes, names: Sequence[str], is_test: bool, cell: list[int], width: int) -> Tabulated:
    """`cell` is empty, or the places of the chosen cell's actual and predicted classes."""
    top, left = _CORNER

    def choose(session: Session, place: tuple[int, int] | None) -> None:
        labels = None
        if place and place[0] >= top and place[1] >= left:
            labels = outcomes.classes[place[0] - top], outcomes.classes[place[1] - left]
        session.apply(edits.choose("threshold-cell", labels))

    table = _matrix_table(outcomes, names, is_test, width)
    selected = (cell[0] + top, cell[1] + left) if cell else None
    tip = tr("How many points of each class get each prediction; click a cell to mark its points.")
    return Tabulated("confusion-matrix", tr("Confusion matrix"), tip, table, choose, selected, stretch=3)


def _matrix_table(outcomes: Outcomes, names: Sequence[str], is_test: bool, width: int) -> CellTable:
    count, counts, names = len(outcomes.classes), outcomes.matrix, list(map(shown, names))
    side = max((width - 26) // count, 8)
    longest = max(len(short_count(found)) for found in counts.ravel().tolist())
    size = int(min(max(min(side / (0.62 * longest + 1), side / 2.6), 8), LARGE))
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    kinds = [[tr("true negative"), tr("false positive")], [tr("false negative"), tr("true positive")]]
    title = tr("actual ↓, predicted → (test)") if is_test else tr("actual ↓, predicted → (training)")
    headings = [Cell(names[k], 0.5, SMALL, mark=Marker(k), whole=names[k]) for k in outcomes.classes]
    rows = [TableRow([Cell(title, 0.5, SMALL, span=count + 1), *[Cell()] * count], 15)]
    rows.append(TableRow([Cell(), *headings], 17))
    for down, label in enumerate(outcomes.classes):
        cells = [Cell(mark=Marker(label), whole=names[label])]
        for across, found in enumerate(counts[down].tolist()):
            text = short_count(found) if found or count <= MOST_SIDE_BY_SIDE else ""
            note = kinds[down][across] if count == 2 else ""
            tint = label if across == down else "mistake", 0.1 + 0.32 * shares[down, across]
            cell = number_cell(text, align=0.5, size=size, bold=True, note=note, whole=str(found))
            cells.append(cell._replace(fill=tint if found else ("hover", 1)))
        rows.append(TableRow(cells, min(0.7 * side, 250 / count)))
    return CellTable(rows, "fitted", [22, *[side] * count])


def histograms(outcomes: Outcomes, run: Run) -> Plotted | None:
    if (counts := outcomes.histograms) is None:
        return None
    threshold = run.settings.threshold if run.settings.uses("threshold") else 0.5
    layers: list[Layer] = [Rule(Pen("outline"), y=0)]
    for sign, label, own in zip((1, -1), outcomes.classes, counts, strict=True):
        # Each class has its own scale, or a rare one would vanish.
        layers.append(Bars.upright(np.linspace(0, 1, BINS + 1), sign * own / max(own.max(), 1), 0, label))
        layers.append(mark_at((-0.025, sign / 2), Marker(label)))
    layers.append(Rule(Pen("text", 2), x=threshold))
    layers.append(Label((threshold, 1), number(threshold), bold=True, side=1 if threshold < 0.85 else -1))
    title = tr("probability of {name}", name=class_phrase(run.data, outcomes.classes[1]))
    across = Axis(-0.05, 1, title, QUARTERS)
    chart = Chart(across, Axis(-1.05, 1.05, tr("share"), {}), layers, margins=(2, 8))
    tip = tr("Each class’s points by probability: right of the line, the second class is predicted.")
    return Plotted("probabilities", tr("The points by their probability"), tip, chart)
