"""The parts of a view that a step uses, for a slide or a page of a PDF."""

from dataclasses import replace

from logitlab.ui.table.report_cells import first_block
from logitlab.ui.views.content import GAP, Content, Control, Part, Plotted, Tabulated
from logitlab.ui.views.formula_layers import Board

# What `no-details` keeps of a view that has the first of these. Of any other, it keeps the charts.
_MAIN_PARTS = (
    ("confusion-matrix",),
    ("sigmoid-log-loss", "sigmoid-squared-error"),
    ("weight-table", "weights-note", "weights-reading"),
)


def as_named(content: Content, names: tuple[str, ...]) -> Content:
    """`names` are as in a step's `controls`."""
    main = _main_parts(content) if "no-details" in names else ()

    def is_used(part: Part) -> bool:
        if isinstance(part, Control):
            return part.enabled and ("view-controls" in names or part.name in names)
        return part is GAP or not main or part.name in main

    rows = [[_for_a_class(part, bool(main)) for part in parts if is_used(part)] for parts in content.rows]
    if "sigmoid-log-loss" in main:  # side by side they would be tall, and no shelf would look flat
        rows = [[part] for parts in rows for part in parts]
    return replace(content, parts=rows, caption=content.caption * ("caption" in names), hint="")


def _main_parts(content: Content) -> tuple[str, ...]:
    parts = {part.name: part for row in content.rows for part in row}
    charts = tuple(name for name, part in parts.items() if isinstance(part, Plotted))
    return next((main for main in _MAIN_PARTS if main[0] in parts), charts)


def _for_a_class(part: Part, is_brief: bool) -> Part:
    """Large, and with no word to whoever holds the mouse."""
    if isinstance(part, Tabulated) and part.table.shrinks:
        table = first_block(part.table) if is_brief else part.table
        return replace(part, table=replace(table, grows=True))
    if isinstance(part, Plotted) and part.name == "formulas" and part.chart:
        layers = [
            replace(each, hint="") if isinstance(each, Board) and not each.lit else each
            for each in part.chart.layers
        ]
        return replace(part, chart=replace(part.chart, layers=layers))
    return part
