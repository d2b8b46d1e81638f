"""The regression table, with a sentence that reads the selected row, for one model or for two."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from logitlab.experiment import edits
from logitlab.experiment.comparison import slot_titles
from logitlab.explain import side_by_side
from logitlab.explain.coefficients import Estimates
from logitlab.explain.inference import plain_obstacle
from logitlab.explain.model_terms import terms_where
from logitlab.explain.odds_steps import choose_step, steps_of
from logitlab.explain.picture import Picture
from logitlab.explain.regression_table import fit_sentence, outcome_sentence, tests_block, weights_block
from logitlab.explain.report import Block, Line
from logitlab.explain.significance import (
    FeatureTests,
    feature_tests,
    terms_by_predictor,
    tests_so_far,
    working_out_tests,
)
from logitlab.explain.table_reading import reading
from logitlab.messages import tr
from logitlab.training.obstacles import fit_obstacle
from logitlab.training.run import Run
from logitlab.typed_numbers import parse_amount
from logitlab.ui.inputs import Field
from logitlab.ui.session import Session
from logitlab.ui.shell import Shell
from logitlab.ui.table.report_cells import cell_table, places_of
from logitlab.ui.theme import BODY, shortened, text_width
from logitlab.ui.views.content import (
    GAP,
    Analysis,
    Content,
    Control,
    NotApplicable,
    Now,
    Part,
    Parts,
    Tabulated,
    Words,
)
from logitlab.ui.views.controls import command, drop_down, link, remedy_button
from logitlab.ui.widgets import button
from logitlab.wording import joined, number

_SELECTED = "weights-cell"
_AT_ONCE = 100_000  # rows × terms × features. Up to here, the tests keep up with a drag
_LONGEST_NAME, _BESIDE_TEXTS = 75, 110  # pixels: of a name in a link, and of the step's entry and the gaps


def _is_quick(run: Run) -> bool:
    assert run.problem is not None
    return (len(run.split.train) + 200) * len(run.problem.terms) * len(run.data.predictors) <= _AT_ONCE


def tests_analysis(now: Now) -> Analysis:
    """The tests are kept with their run, so the pieces only say that there is news."""
    run = now.picture.run
    if plain_obstacle(run, now.picture.frame) or _is_quick(run):
        raise NotApplicable("")
    return Analysis(run, partial(working_out_tests, run))


def _estimates(now: Now, picture: Picture, row: int = 0) -> Estimates:
    steps = steps_of(now.view, picture.run.data.predictors)
    return Estimates(picture.run, picture.frame, steps, row)


def table_content(now: Now, row: int, mode: Control, chooser: Control | None) -> Content:
    estimates = _estimates(now, now.picture, row)
    run, blocks, tests = estimates.run, [weights_block(estimates)], FeatureTests()
    summary = [outcome_sentence(estimates)]
    if not estimates.obstacle:
        tests = feature_tests(run) if _is_quick(run) else tests_so_far(run)
        blocks.append(tests_block(estimates, tests))
        summary.append(fit_sentence(estimates))
    table, line = _table(now, blocks)
    if line:
        sentences = reading(estimates, line, tests)
    else:
        sentences = [tr("Each test refits the model without one feature, and asks whether it fits worse.")]
    field, links = _step_field(estimates, line), _comparisons(now, line)
    note = Words("weights-note", estimates.obstacle.text, "muted") if estimates.obstacle else None
    parts: list[Parts] = [
        [mode, GAP, *_handing_in()],
        chooser,
        _summary(summary),
        table,
        [note, _remedy(estimates)],
        Words("weights-reading", joined(sentences)),
        *([[field, GAP, *links]] if _links_fit(now.room[0]) else [[field, GAP], [*links, GAP]]),
    ]
    return Content(parts, hint=tr("Click a row to read it."))


def side_by_side_content(now: Now, mode: Control) -> Content:
    experiment, own = now.experiment, now.picture
    partner = side_by_side.chosen_partner(experiment)
    assert partner is not None
    other = now.pictures[partner]
    titles = {slot: slot_titles(experiment)[slot] for slot in side_by_side.partners(experiment)}
    tip = tr("Choose the model to put beside the active one.")
    chooser = drop_down(side_by_side.PARTNER, tr("Beside"), tip, titles, partner) if len(titles) > 1 else None
    if not (
        other and other.frame.formula and (other.run.data, other.run.split) == (own.run.data, own.run.split)
    ):
        if obstacle := fit_obstacle(experiment.data, experiment.split, experiment.models[partner]):
            return Content([[mode, GAP], chooser], obstacle=NotApplicable(obstacle.text))
        if "side-by-side" not in now.memory:
            return Content([[mode, GAP], chooser], obstacle=NotApplicable(tr("Fitting…")))
        pair = now.memory["side-by-side"]  # one fit is an edit ahead of the other, so the table waits
    else:
        in_order = (own, other) if experiment.active < partner else (other, own)
        pair = side_by_side.SideBySide.of(*(_estimates(now, each) for each in in_order))
        now.memory["side-by-side"] = pair
    table, line = _table(now, [pair.block()], first_row=1)
    assert line is not None
    parts: list[Parts] = [
        [mode, GAP, *_handing_in()],
        chooser,
        _summary([outcome_sentence(pair.first), *pair.fits()]),
        table,
        [Words("weights-test", pair.test()), _remedy(_estimates(now, own))],
        Words("weights-reading", "\n".join(pair.reading(line))),
        [_step_field(pair.first, line), GAP],
    ]
    return Content(parts, tr("OR is the odds ratio."), hint=tr("Click a row to read it."))


def _table(now: Now, blocks: list[Block], first_row: int = 0) -> tuple[Tabulated, Line | None]:
    """And its selected line. Rows count from the intercept, so both tables select the same term."""
    places = places_of(blocks)
    row, column = map(int, now.view.numbers(_SELECTED, 2) or (-1, 0))
    if not 0 <= (row := row - first_row) < len(places):
        row = next(at for at, (_, line) in enumerate(places) if line and line.monomial)
    column = column if 0 <= column < len(blocks[0].header) else 0

    def select(session: Session, place: tuple[int, int] | None) -> None:
        if place:
            session.apply(edits.choose(_SELECTED, (float(place[0] + first_row), float(place[1]))))

    title, tip = tr("The weights as a table"), tr("Click a row, and the sentence below says what it means.")
    table = Tabulated("weight-table", title, tip, cell_table(places, row), select, (row, column))
    return table, places[row][1]


def _links_fit(room: int) -> bool:
    """Beside the step's field. It goes by the longest names, so that choosing a row moves nothing."""
    texts = tr("Odds ratio per"), tr("Compare with {name} alone", name=""), tr("Without {name}", name="")
    return sum(text_width(text, BODY) for text in texts) + 2 * _LONGEST_NAME + _BESIDE_TEXTS <= room


def _summary(sentences: list[str]) -> Words:
    return Words("weights-summary", "\n".join(sentences), "muted")


def _remedy(estimates: Estimates) -> Control | None:
    tip = tr("Change this, to get standard errors.")
    if estimates.obstacle and estimates.obstacle.remedy:
        return remedy_button("weights-mend", estimates.obstacle.remedy, tip, "link")
    if estimates.frame.step is not None and not plain_obstacle(estimates.run):
        return command("weights-mend", tr("Show the best fit"), tip, "best", "link")
    return None


def _handing_in() -> list[Part]:
    def export_link(session: Session) -> QWidget:
        window = session.parent()
        assert isinstance(window, Shell)
        widget = button(tr("Export…"), tr("Save the table for Word, as CSV or as LaTeX."), role="link")
        menu = QMenu(widget)
        menu.addActions([window.commands.actions[f"export-table-{kind}"] for kind in ("docx", "csv", "tex")])
        widget.clicked.connect(lambda: menu.popup(widget.mapToGlobal(widget.rect().bottomLeft())))
        return widget

    tip = tr("Copy the table, to paste into a document or a spreadsheet.")
    copy = command("weights-copy", tr("Copy"), tip, "copy-table", "link")
    return [copy, Control("weights-export", export_link, act=lambda *_: None)]


def _step_field(estimates: Estimates, line: Line | None) -> Control | None:
    if not (line and line.kind == "term" and line.predictor is not None):
        return None
    name = estimates.run.data.predictors.names[line.predictor]
    tip = tr("The increase in {name} that its odds ratio is for, such as 100.", name=name)
    field = partial(Field, tr("Odds ratio per"), tip, parse_amount, lambda step: number(step, 7), 64)
    step = estimates.steps[line.predictor]
    return Control(
        "weights-step", lambda _: field(), name, step, lambda s, new: s.apply(choose_step(name, new))
    )


def _comparisons(now: Now, line: Line | None) -> list[Part]:
    """Links that add a model with the selected feature alone, or without it."""
    run = now.picture.run
    if (
        not line
        or line.predictor is None
        or len(terms_by_predictor(run)) < 2
        or run.settings.penalty != "none"
    ):
        return []
    if sum(map(bool, run.data.counts)) != 2:
        return []
    name = run.data.predictors.names[line.predictor]
    short = shortened(name, _LONGEST_NAME, BODY)
    offers = [
        (
            "weights-alone",
            tr("Compare with {name} alone", name=short),
            tr("Add the crude model, which has only {name}, and put the two side by side.", name=name),
            terms_where(run, lambda term: set(term) == {name}),
        ),
        (
            "weights-without",
            tr("Without {name}", name=short),
            tr("Add a model without {name}, and put the two side by side.", name=name),
            terms_where(run, lambda term: name not in term),
        ),
    ]

    def compare(terms: tuple[tuple[str, ...], ...], session: Session) -> None:
        session.apply(side_by_side.compare_with_terms(terms))

    links = (link(part, text, tip, partial(compare, terms)) for part, text, tip, terms in offers if terms)
    return [replace(each, shape=(each.shape, name)) for each in links]
