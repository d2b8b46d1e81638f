"""This step's formulas, typeset. Pointing at a symbol lights up its place on the canvas."""

from logitlab.experiment import edits
from logitlab.explain.explanation import telling_row
from logitlab.explain.formula_numbers import Focus, sections
from logitlab.explain.update import Updates
from logitlab.learn.multiclass import OneVsOne, OneVsRest
from logitlab.messages import tr
from logitlab.ui.canvas.chart import is_about
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.session import Overlay, Session
from logitlab.ui.typeset import typeset
from logitlab.ui.views.content import Now, Plotted
from logitlab.ui.views.formula_layers import Board
from logitlab.ui.views.symbol_marks import SYMBOLS, Spotlight, meaning


def combining(now: Now) -> str:
    """How the classifier that is shown goes together with the others."""
    if isinstance(now.formula.scheme, OneVsRest):
        return tr("Each class k has such a model, against the rest.")
    if isinstance(now.formula.scheme, OneVsOne):
        return tr("Each pair of classes k and l has such a model, and they vote.")
    return ""


def formula_board(
    now: Now, row: int, term: int, updates: Updates | None, units: str
) -> tuple[Plotted, Overlay]:
    picture, run = now.picture, now.picture.run
    point = now.marked_row
    focus = Focus(
        row, term, now.remembered("point", run, lambda: telling_row(run)) if point is None else point
    )
    found = sections(run, picture.frame, focus, updates)
    formulas = [[typeset(latex) for latex in section.latex] for section in found]
    shown = {symbol.name for pieces in formulas for formula in pieces for symbol in formula.symbols}
    order = [None, *(name for name in SYMBOLS if name in shown)]
    kept, pointed = (now.view.one_of(name, order) for name in ("step-symbol", "step-pointed"))
    lit = pointed or kept
    board = Board(
        found,
        formulas,
        lit,
        units,
        meaning(lit) if lit else tr("The ring on the canvas marks point i. Point at any symbol."),
    )

    def point_at(session: Session, pick: Pick) -> None:
        symbol = board.symbol_at(pick.area, pick.pixel) if pick.is_inside else None
        session.apply(edits.choose("step-pointed", symbol))
        if pick.phase == "press":
            session.apply(edits.choose("step-symbol", None if symbol == kept else symbol))

    def keep_next(session: Session, step: int) -> None:
        symbol = order[(order.index(kept) + step) % len(order)]
        session.apply(edits.choose("step-pointed", None).then(edits.choose("step-symbol", symbol)))

    chart = Chart(
        Axis(0, 1, ticks={}), Axis(0, 1, ticks={}), [board], is_clipped=False, margins=(0, 2), indent=2
    )
    tip = tr("Point at a symbol to light up its place on the canvas, and click to keep it lit.")
    plot = Plotted("formulas", tr("The formulas"), tip, chart, point_at, keep_next, stretch=3)
    if not is_about(picture, now.experiment):
        return plot, Overlay()
    light = Spotlight(picture, now.formula, focus, updates)
    return plot, Overlay(over={now.experiment.active: [*(light.layers(lit) if lit else ()), *light.point()]})
