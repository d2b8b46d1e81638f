"""A move of a descent in words and numbers, for a few weights at a time."""

import numpy as np

from logitlab.explain.classifier_names import row_titles
from logitlab.explain.readings import cost_name
from logitlab.explain.shortlists import heaviest_terms
from logitlab.explain.update import Role, Updates, at_rest
from logitlab.explain.worksheet import Row, RowKind, cells, decimals_for, precise, term_title
from logitlab.messages import tr, tr_later
from logitlab.training.descent import Descent
from logitlab.training.run import Frame, Run
from logitlab.wording import clauses, number, steady

_COLUMNS = 3
_ROW_KINDS: dict[Role, RowKind] = {"weight": "total", "gradient": "total", "result": "result"}
_ENDINGS = {
    "converged": tr_later("It has converged. This move would have come next."),
    "stalled": tr_later("It has stalled. This move would have come next."),
    "step_limit": tr_later("It is at its step limit. This move would have come next."),
    "diverged": tr_later("It has diverged. This move would have come next."),
}


def term_pages(run: Run, classifier: int) -> list[tuple[int, ...]]:
    """The terms, a few to a page. Of many, those that the best fit weighs most come first."""
    assert run.optimum is not None
    weights = run.optimum.weights[classifier]
    order = list(range(len(weights)))
    if len(order) > 2 * _COLUMNS:
        order[1:] = heaviest_terms(weights).tolist()
    return [tuple(sorted(order[start : start + _COLUMNS])) for start in range(0, len(order), _COLUMNS)]


def rest_in_words(run: Run) -> tuple[str, str]:
    """What is shown when no step is, and why it does not move."""
    if run.found_optimum:
        return tr("Best fit"), tr("The gradient is zero, so no step moves it.")
    if run.has_optimum:
        return tr("Best fit not reached"), tr("The search ended before the gradient was zero.")
    return tr("No best fit"), tr("The gradient fades, but never reaches zero.")


def update_sheet(
    run: Run, frame: Frame, classifier: int, terms: tuple[int, ...], updates: Updates | None
) -> list[Row]:
    """`updates` are those of the classifier's objective. Without them a step is taken afresh."""
    problem, model = run.problem, frame.formula
    assert problem is not None and model is not None
    block, part = divmod(classifier, len(problem.objectives))
    w, shown = problem.parts(model.weights)[part], block * len(model.terms) + np.array(terms)
    rule = []
    if frame.step is None:
        lines, decimals = at_rest(problem.objectives[part], w), 4
        title, note = rest_in_words(run)
    else:
        updates = updates or Updates(Descent(problem, run.settings), part)
        lines, descent = updates.at(frame.step, w), updates.descent
        new, optimizer = lines[-1].values, descent.optimizer
        rule = [Row(tr(optimizer.rule), kind="rule")] if optimizer.rule else []
        decimals, facts = decimals_for(new[shown] - w[shown]), [tr(optimizer.title)]
        if descent.rate:
            facts.append(tr("rate η = {rate}", rate=number(descent.rate, 7)))
        if len(problem.objectives) == 1 and frame.cost and np.abs(new).max() < 1e100:
            before, after = steady(frame.cost.total, 4), steady(problem.cost(new).total, 4)
            facts.append(tr("{cost} {old} → {new}", cost=cost_name(run), old=before, new=after))
        title, note = (
            tr("Step {step:,} → {next:,}", step=frame.step, next=frame.step + 1),
            clauses(facts),
        )
        if descent.status and frame.step >= descent.last_step:
            title, note = tr("Step {step:,}, the last", step=frame.step), tr(_ENDINGS[descent.status])

    slopes = [each.values[shown] for each in lines if each.role == "gradient"]
    slope_decimals = decimals_for(slopes[0]) if slopes else decimals
    names = tuple(term_title(model.terms, term, run.data.features) for term in terms)
    whose = row_titles(model, run.data.classes)[classifier] * (len(model.weights) > 1)
    sheet = [Row(title, note=note, kind="title"), *rule, Row(whose, names, kind="header")]
    for title, note, values, role, _ in lines:
        if role == "factor":
            written = tuple(map(precise, values[shown].tolist()))
        else:
            written = cells(values[shown], slope_decimals if role in ("slope", "gradient") else decimals)
        sheet.append(Row(title, written, note, _ROW_KINDS.get(role, "plain")))
    return sheet
