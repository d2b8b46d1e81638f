"""The Threshold view's parts: the confusion matrix, the ROC curves, and the numbers that they give."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from logitlab.experiment import edits
from logitlab.explain.confusion import BINS, Outcomes, Ratio
from logitlab.explain.equation import class_phrase
from logitlab.messages import tr
from logitlab.training.run import Run
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Bars, Label, Layer, Rule, Sticks, mark_at
from logitlab.ui.plot.marks import Dot, Marker, Pen
from logitlab.ui.session import Session
from logitlab.ui.table.cells import Cell, CellTable, TableRow, number_cell
from logitlab.ui.theme import BODY, HEADING, LARGE, SMALL
from logitlab.ui.views.content import Plotted, Tabulated
from logitlab.wording import number, percent

UNDEFINED = "—"
_CORNER = (2, 1)  # the rows and columns of headings before the counts
MOST_SIDE_BY_SIDE = 4  # classes; with more, the matrix and the curves take turns
_HALVES = {0.0: "0", 0.5: "0.5", 1.0: "1"}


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
    count, counts = len(outcomes.classes), outcomes.matrix
    side = max((width - 26) // count, 8)
    size = int(min(max(min(side / (0.62 * len(f"{counts.max():,}") + 1), side / 2.6), 8), LARGE))
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    kinds = [[tr("true negative"), tr("false positive")], [tr("false negative"), tr("true positive")]]
    title = tr("actual ↓, predicted → (test)") if is_test else tr("actual ↓, predicted → (training)")
    headings = [Cell(names[k], 0.5, SMALL, mark=Marker(k), whole=names[k]) for k in outcomes.classes]
    rows = [TableRow([Cell(title, 0.5, SMALL, span=count + 1), *[Cell()] * count], 15)]
    rows.append(TableRow([Cell(), *headings], 17))
    for down, label in enumerate(outcomes.classes):
        cells = [Cell(mark=Marker(label), whole=names[label])]
        for across, found in enumerate(counts[down].tolist()):
            text = f"{found:,}" if found or count <= MOST_SIDE_BY_SIDE else ""
            note = kinds[down][across] if count == 2 else ""
            tint = label if across == down else "mistake", 0.1 + 0.32 * shares[down, across]
            cell = number_cell(text, align=0.5, size=size, bold=True, note=note, whole=str(found))
            cells.append(cell._replace(fill=tint if found else ("hover", 1)))
        rows.append(TableRow(cells, min(0.7 * side, 250 / count)))
    return CellTable(rows, "fitted", [22, *[side] * count])


def roc_curves(outcomes: Outcomes) -> Plotted:
    rocs, classes = {place: roc for place, roc in outcomes.rocs.items() if roc}, outcomes.classes
    layers: list[Layer] = [Sticks(np.array([[0.0, 0, 1, 1]]), Pen("faint", dash="dashed"))]
    for place, roc in rocs.items():
        layers.append(Sticks.along(roc.curve, Pen(classes[place], 2.4 if len(rocs) < 5 else 1.6)))
    for place in rocs:
        rates = outcomes.false_positive_rate(place).share or 0, outcomes.recall(place).share or 0
        mark = Dot("text", 6, width=1.5) if len(classes) == 2 else Marker(classes[place], 13)
        layers.append(mark_at(rates, mark))
    if not rocs:
        layers = [Label((0.5, 0.5), tr("No curve: one class only"), "muted")]
    across, up = Axis(0, 1, tr("false positive rate"), _HALVES), Axis(0, 1, tr("true positive rate"), _HALVES)
    chart = Chart(across, up, layers, is_boxed=True, is_square=True, is_clipped=False, margins=(8, 8))
    tip = tr("Each curve is what every threshold would give for its class; the dot is what is predicted now.")
    return Plotted("roc", tr("ROC curve"), tip, chart, stretch=4)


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
    title = tr("probability of {name}", name=class_phrase(run.data.classes[outcomes.classes[1]]))
    across = Axis(-0.05, 1, title, {**_HALVES, 0.25: "0.25", 0.75: "0.75"})
    chart = Chart(across, Axis(-1.05, 1.05, tr("share"), {}), layers, margins=(2, 8))
    tip = tr("Each class’s points by probability: right of the line, the second class is predicted.")
    return Plotted("probabilities", tr("The points by their probability"), tip, chart)


def measures(outcomes: Outcomes, names: Sequence[str]) -> Tabulated:
    """For two classes a row of large numbers, and for more a line a class."""
    tip = tr(
        "Precision is the share of a class’s predictions that are right, recall the share of its points "
        "that are found, and AUC the area under its ROC curve."
    )
    table = _large(outcomes) if len(outcomes.classes) == 2 else _by_class(outcomes, names)
    return Tabulated("measures", tr("Precision, recall and AUC"), tip, table, stretch=3)


def _share(ratio: Ratio) -> str:
    return UNDEFINED if ratio.share is None else percent(ratio.share)


def _area(outcomes: Outcomes, place: int) -> str:
    if (roc := outcomes.rocs[place]) is None:
        return UNDEFINED
    return ">0.999" if 0.9995 <= roc.area < 1 - 1e-12 else f"{roc.area:.3f}"


def _large(outcomes: Outcomes) -> CellTable:
    ratios = {
        tr("precision"): outcomes.precision(1),
        tr("recall"): outcomes.recall(1),
        tr("false pos. rate"): outcomes.false_positive_rate(1),
    }
    columns = []
    for name, ratio in ratios.items():
        counted = tr("{part:,} of {whole:,}", part=ratio.part, whole=ratio.whole)
        columns.append((_share(ratio), name, counted if ratio.whole else tr("undefined")))
    scope = tr("any threshold") if outcomes.rocs[1] else tr("undefined")
    columns.append((_area(outcomes, 1), tr("AUC"), scope))
    values, titles, counts = zip(*columns, strict=True)
    rows = [
        TableRow([number_cell(text, align=0.5, size=LARGE - 4, bold=True) for text in values], 28),
        TableRow([Cell(text, 0.5, SMALL) for text in titles], 17),
        TableRow([Cell(text, 0.5, HEADING, colour="muted") for text in counts], 16),
    ]
    return CellTable(rows, widths=[1] * 4)


def _by_class(outcomes: Outcomes, names: Sequence[str]) -> CellTable:
    """Many classes stand in two halves, side by side."""
    is_halved = len(outcomes.classes) > MOST_SIDE_BY_SIDE
    titles = tr("precision"), tr("recall"), tr("AUC")
    heading = [Cell(), *(Cell(text, 1, HEADING, colour="muted") for text in titles)]
    size, lines = SMALL if is_halved else BODY + 3, []
    for at, label in enumerate(outcomes.classes):
        texts = _share(outcomes.precision(at)), _share(outcomes.recall(at)), _area(outcomes, at)
        name = Cell(names[label], size=size, mark=Marker(label), whole=names[label])
        lines.append([name, *(number_cell(text, size=size) for text in texts)])
    if not is_halved:
        rows = [TableRow(heading, 19, is_ruled=True), *(TableRow(line, 30) for line in lines)]
        return CellTable(rows, "fitted", [150, 85, 85, 85])
    depth = (len(lines) + 1) // 2
    pairs = [(heading, heading), *zip_longest(lines[:depth], lines[depth:], fillvalue=[Cell()] * 4)]
    rows = [TableRow([*left, Cell(), *right], 19) for left, right in pairs]
    return CellTable(rows, widths=[9, 12, 10, 10, 3, 9, 12, 10, 10])
