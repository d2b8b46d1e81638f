"""The weights in both units, with their odds ratios and, where there are any, their standard errors."""

from dataclasses import dataclass

from PySide6.QtGui import QGuiApplication

from logitlab.arrays import Floats
from logitlab.explain import coefficients
from logitlab.explain.coefficients import Z_95, Errors, exp_text
from logitlab.explain.equation import class_phrase
from logitlab.messages import tr
from logitlab.ui.session import Session
from logitlab.ui.table.cells import Cell, CellTable, LazyRows, TableRow, number_cell
from logitlab.ui.table.table_view import spreadsheet_text
from logitlab.ui.theme import HEADING, SMALL
from logitlab.ui.views.content import GAP, Content, Control, Now, Part, Tabulated, Words
from logitlab.ui.views.controls import link, remedy_button
from logitlab.wording import MINUS, number


@dataclass(frozen=True, eq=False)
class _Weights:
    """The intercept comes first in each."""

    names: list[str]
    in_units: list[Floats]  # the data's, and then the standardized ones if there are any
    log_odds: Floats
    errors: Errors | None

    def table(self) -> CellTable:
        titles = [*[tr("weight"), tr("standardized")][: len(self.in_units)], tr("odds ratio")]
        header = [Cell(tr("term"), 0, SMALL, True), *(Cell(each, 1, SMALL, True) for each in titles)]
        rows = LazyRows(len(self.names) * (3 if self.errors else 1), self._row)
        return CellTable(rows, "scrolls", header=TableRow(header))

    def _row(self, index: int) -> TableRow:
        """A term's own line, then those of its standard error and its interval."""
        term, line = divmod(index, 3 if self.errors else 1)
        weights = [float(each[term]) for each in self.in_units]
        if self.errors is None or line == 0:
            cells = [number_cell(number(w, 4) if w else tr("exactly 0"), whole=repr(w)) for w in weights]
            name, odds = self.names[term], number_cell(exp_text(self.log_odds[term]))
            return TableRow([Cell(name, whole=name), *cells, odds], is_ruled=self.errors is None)
        errors = [each[term] for each in self.errors][: len(weights)]
        ends = [(w - Z_95 * e, w + Z_95 * e) for w, e in zip(weights, errors, strict=True)]
        title, texts = tr("standard error"), [*map(number, errors), ""]
        if line == 2:
            pairs = [*(map(number, pair) for pair in ends), map(exp_text, ends[0])]
            title, texts = tr("95% interval"), [tr("{low} to {high}", low=a, high=b) for a, b in pairs]
        cells = [number_cell(text, size=HEADING, colour="muted", is_number=line == 1) for text in texts]
        return TableRow([Cell(title, size=HEADING, colour="muted"), *cells], is_ruled=line == 2)

    def as_text(self) -> str:
        """For a spreadsheet, with every digit. Each interval stands beside the number that it is of."""
        columns = {tr("weight"): self.in_units[0]}
        if self.errors:
            margin = Z_95 * self.errors.in_data_units
            columns[tr("standard error")] = self.errors.in_data_units
            columns[tr("weight, 95% from")] = self.in_units[0] - margin
            columns[tr("weight, 95% to")] = self.in_units[0] + margin
        columns |= dict(zip([tr("standardized weight")], self.in_units[1:], strict=False))
        texts = {title: map(repr, each.tolist()) for title, each in columns.items()}
        texts[tr("odds ratio")] = map(_plain_exp, self.log_odds.tolist())
        lines = zip(map(spreadsheet_text, self.names), *texts.values(), strict=True)
        return "\n".join(map("\t".join, [(tr("term"), *texts), *lines]))


def _plain_exp(logarithm: float) -> str:
    return exp_text(logarithm).replace(MINUS, "-").replace(",", "")


def table_content(now: Now, row: int, mode: Control, chooser: Control | None) -> Content:
    formula, run = now.formula, now.picture.run
    notice = coefficients.errors_obstacle(run, now.picture.frame)
    errors = None if notice else now.remembered("errors", run, lambda: coefficients.standard_errors(run))
    in_units = [formula.data_weights[row], *[formula.weights[row]] * run.settings.standardize]
    weights = _Weights(now.term_names, in_units, coefficients.log_odds_ratios(formula, row), errors)

    def copy(session: Session) -> None:
        QGuiApplication.clipboard().setText(weights.as_text())
        session.say(tr("The table of weights is on the clipboard."), "hint")

    collinear = tr(
        "No standard errors: some terms are collinear (constant, or a mix of the others), so the data cannot "
        "tell their weights apart."
    )
    footer: list[Part] = [] if errors else [Words("weights-note", notice.text if notice else collinear)]
    if notice and notice.remedy:
        tip = tr("Change this, to get standard errors.")
        footer.append(remedy_button("weights-mend", notice.remedy, tip, "link"))
    copier = link("weights-copy", tr("Copy"), tr("Copy the table, to paste into a spreadsheet."), copy)
    tip = tr("An odds ratio, exp(weight), multiplies the odds when its term grows by 1 and the others stay.")
    table = Tabulated("weight-table", tr("The weights as a table"), tip, weights.table())
    return Content([[mode, GAP, copier], chooser, table, footer], _caption(now, row))


def _caption(now: Now, row: int) -> str:
    formula, classes = now.formula, now.picture.run.data.classes
    a = class_phrase(classes[formula.classifiers[row].positive])
    if formula.scheme.class_count > 2 and (rival := coefficients.rival_of(formula, row)) is not None:
        b = class_phrase(classes[rival])
        return tr("One unit more multiplies the odds of {a} against {b} by the odds ratio.", a=a, b=b)
    return tr("One unit more multiplies the odds of {name} by the odds ratio.", name=a)
