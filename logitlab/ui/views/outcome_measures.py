"""The Threshold view's numbers: for one class a row of large ones, and for more a line a class."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from logitlab.built_in_names import shown
from logitlab.explain.amounts import short_count
from logitlab.explain.confusion import Curve, Outcomes, Ratio
from logitlab.messages import tr
from logitlab.ui.plot.marks import Marker
from logitlab.ui.table.cells import Cell, CellTable, TableRow, number_cell
from logitlab.ui.theme import BODY, HEADING, LARGE, SMALL, text_width
from logitlab.ui.views.content import Tabulated
from logitlab.ui.views.outcome_parts import MOST_SIDE_BY_SIDE
from logitlab.wording import percent

UNDEFINED = "—"


class Measure(NamedTuple):
    title: str
    value: str
    basis: str  # what it was counted from


def share(title: str, ratio: Ratio) -> Measure:
    if ratio.share is None:
        return Measure(title, UNDEFINED, tr("undefined"))
    counted = tr("{part} of {whole}", part=short_count(ratio.part), whole=short_count(ratio.whole))
    return Measure(title, percent(ratio.share), counted)


def area(title: str, curve: Curve | None) -> Measure:
    if curve is None:
        return Measure(title, UNDEFINED, tr("undefined"))
    value = ">0.999" if 0.9995 <= curve.area < 1 - 1e-12 else f"{curve.area:.3f}"
    return Measure(title, value, tr("any threshold"))


def measures(
    outcomes: Outcomes, names: Sequence[str], of_class: Callable[[int], list[Measure]], tip: str
) -> Tabulated:
    """Of two classes, the second's."""
    if len(outcomes.classes) == 2:
        return large_measures(of_class(1), tip)
    found = {label: of_class(at) for at, label in enumerate(outcomes.classes)}
    return Tabulated("measures", tr("Measures"), tip, _by_class(found, list(map(shown, names))), stretch=3)


def large_measures(found: list[Measure], tip: str) -> Tabulated:
    titles, values, bases = zip(*found, strict=True)
    rows = [
        TableRow([number_cell(text, align=0.5, size=LARGE - 4, bold=True) for text in values], 28),
        TableRow([Cell(text, 0.5, SMALL) for text in titles], 17),
        TableRow([Cell(text, 0.5, HEADING, colour="muted") for text in bases], 16),
    ]
    table = CellTable(
        rows, widths=[_width(each.title, SMALL, max(text_width(each.basis, HEADING), 70)) for each in found]
    )
    return Tabulated("measures", tr("Measures"), tip, table, stretch=3)


def _width(title: str, size: int, least: float) -> float:
    return max(text_width(title, size), least) + 6


def _by_class(found: dict[int, list[Measure]], names: Sequence[str]) -> CellTable:
    """Many classes stand in two halves, side by side."""
    is_halved, titles = len(found) > MOST_SIDE_BY_SIDE, [each.title for each in next(iter(found.values()))]
    heading = [Cell(), *(Cell(text, 1, HEADING, colour="muted") for text in titles)]
    size, lines = SMALL if is_halved else BODY + 1, []
    for label, own in found.items():
        name = Cell(names[label], size=size, mark=Marker(label), whole=names[label])
        lines.append([name, *(number_cell(each.value, size=size) for each in own)])
    widths = [_width(title, HEADING, 44 if is_halved else 56) for title in titles]
    if not is_halved:
        rows = [TableRow(heading, 19, is_ruled=True), *(TableRow(line, 23) for line in lines)]
        return CellTable(rows, widths=[100, *widths])
    depth = (len(lines) + 1) // 2
    pairs = [
        (heading, heading),
        *zip_longest(lines[:depth], lines[depth:], fillvalue=[Cell()] * len(heading)),
    ]
    rows = [TableRow([*left, Cell(), *right], 19) for left, right in pairs]
    return CellTable(rows, widths=[40, *widths, 4, 40, *widths])
