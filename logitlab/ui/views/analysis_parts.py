"""What the views of the analyses have in common."""

from collections.abc import Sequence

from logitlab.explain.analyses.study import Study
from logitlab.messages import tr
from logitlab.training.obstacles import fit_obstacle
from logitlab.ui.plot.layers import Label, Layer, Rule
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.table.cells import Cell, CellTable, TableRow
from logitlab.ui.theme import BODY, Colour
from logitlab.ui.views.content import NotApplicable, Now, Tabulated


def study_of(now: Now, ignoring: tuple[str, ...] = ()) -> Study:
    experiment = now.experiment
    if obstacle := fit_obstacle(experiment.data, experiment.split, experiment.settings):
        raise NotApplicable.because_of(obstacle)
    return Study.of(experiment, ignoring=ignoring)


def score_cell(name: str, value: str, colour: Colour, mark: Dot | None, beside: str = "") -> Cell:
    return Cell(value, 0, BODY + 4, True, colour, beside, note=name, mark=mark)


def scores_row(cells: Sequence[Cell], widths: Sequence[float]) -> Tabulated:
    """Large numbers above a chart, which double as its legend."""
    tip = tr("Mean scores; ± is one deviation over the folds, and a range is a 95% interval.")
    return Tabulated("scores", tr("Scores"), tip, CellTable([TableRow(cells, 42)], widths=widths))


def setting_marker(x: float, top: float, text: str) -> list[Layer]:
    return [Rule(Pen("text", 1.5), x=x), Label((x, top), text, "card", bold=True, ground="text")]
