"""A move of a descent in words and numbers, for a few weights at a time."""

import numpy as np

from logitlab.explain.classifier_names import row_titles
from logitlab.explain.shortlists import heaviest_terms
from logitlab.explain.update import Updates, at_rest
from logitlab.explain.worksheet import Row, cells, decimals_for, precise, term_title
from logitlab.learn.logistic import LogisticModel
from logitlab.training.run import Frame, Run
from logitlab.wording import number, steady

_COLUMNS = 3
_ENDINGS = {
    "converged": "It has converged. This move would have come next.",
    "step_limit": "It is at its step limit. This move would have come next.",
    "diverged": "It has diverged. This move would have come next.",
}


def term_pages(run: Run, classifier: int) -> list[tuple[int, ...]]:
    """The terms, a few to a page. Of many, those that the best fit weighs most come first."""
    assert run.optimum is not None
    weights = run.optimum.weights[classifier]
    order = list(range(len(weights)))
    if len(order) > 2 * _COLUMNS:
        order[1:] = heaviest_terms(weights).tolist()
    return [tuple(sorted(order[start : start + _COLUMNS])) for start in range(0, len(order), _COLUMNS)]


def update_sheet(
    run: Run, frame: Frame, classifier: int, terms: tuple[int, ...], updates: Updates | None
) -> list[Row]:
    """`updates` are those of the classifier's objective. A best fit has none."""
    problem, model = run.problem, frame.model
    assert problem is not None and isinstance(model, LogisticModel)
    block, part = divmod(classifier, len(problem.objectives))
    w, shown = problem.parts(model.weights)[part], block * len(model.terms) + np.array(terms)
    rule = []
    if frame.step is None or updates is None:
        quantities, decimals = at_rest(problem.objectives[part], w), 4
        if run.has_optimum:
            heading = Row("Best fit", note="The gradient is zero, so no step moves it.", kind="title")
        else:
            heading = Row("No best fit", note="The gradient fades, but never reaches zero.", kind="title")
    else:
        quantities, descent = updates.at(frame.step, w), updates.descent
        new = quantities[-1].values
        rule = [Row(descent.optimizer.rule.replace("∇J", "g").replace("J", "the loss"), kind="rule")]
        decimals = decimals_for(new[shown] - w[shown])
        facts = [descent.optimizer.title] + [f"rate η = {number(descent.rate or 0, 7)}"] * bool(descent.rate)
        if len(problem.objectives) == 1 and frame.loss is not None and np.abs(new).max() < 1e100:
            facts.append(f"loss {steady(frame.loss, 4)} → {steady(problem.loss(new), 4)}")
        if descent.status and frame.step >= descent.last_step:
            heading = Row(f"Step {frame.step:,}, the last", note=_ENDINGS[descent.status], kind="title")
        else:
            heading = Row(f"Step {frame.step:,} → {frame.step + 1:,}", note=", ".join(facts), kind="title")

    slopes = [each.values[shown] for each in quantities if each.role == "gradient"]
    slope_decimals = decimals_for(slopes[0]) if slopes else decimals
    names = tuple(term_title(model.terms, term, run.data.features) for term in terms)
    whose = row_titles(model, run.data.classes)[classifier] * (len(model.weights) > 1)
    sheet = [heading, *rule, Row(whose, names, kind="header")]
    for title, note, values, role in quantities:
        if role == "factor":
            written = tuple(map(precise, values[shown].tolist()))
        else:
            written = cells(values[shown], slope_decimals if role in ("slope", "gradient") else decimals)
        strong = role in ("weight", "gradient")
        sheet.append(
            Row(title, written, note, "result" if role == "result" else "total" if strong else "plain")
        )
    return sheet
