"""The numbers under the formulas: the model at one point, the cost, and one weight's gradient and update."""

from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.explain.classifier_names import row_titles
from logitlab.explain.equation import class_phrase
from logitlab.explain.formulas import Notation
from logitlab.explain.readings import written_sum
from logitlab.explain.single_classifiers import rows_seen
from logitlab.explain.update import UpdateLine, Updates, at_rest
from logitlab.explain.update_sheet import rest_in_words
from logitlab.explain.worksheet import decimals_for, factor, fixed, precise, term_title
from logitlab.learn.logistic import Cost, LogisticModel
from logitlab.learn.multiclass import Softmax
from logitlab.learn.objective import quiet_overflow, sigmoid, softmax
from logitlab.learn.optimizers import adam
from logitlab.messages import tr
from logitlab.training.descent import Descent
from logitlab.training.run import Frame, Run
from logitlab.wording import MINUS, number

_MOST_PRODUCTS = 2


class Section(NamedTuple):
    title: str
    note: str  # what the letters stand for now
    latex: list[str]
    numbers: str


class Focus(NamedTuple):
    """The formulas' k, j and i."""

    classifier: int
    term: int
    point: int


def sections(run: Run, frame: Frame, focus: Focus, updates: Updates | None) -> list[Section]:
    """`updates` are those of the classifier's objective. Without them a step is taken afresh."""
    problem, model = run.problem, frame.formula
    assert problem is not None and model is not None
    block, part = divmod(focus.classifier, len(problem.objectives))
    objective, w = problem.objectives[part], problem.parts(model.weights)[part]
    at, notation = block * len(model.terms) + focus.term, Notation.of(run, focus.term, frame.step)
    with quiet_overflow():
        cost = Cost(objective.loss(w), objective.penalty(w))
        if frame.step is None:
            lines = at_rest(objective, w)
            slopes = [line for line in lines if line.role == "slope"][: 1 + objective.has_l2] or lines[-1:]
            when, moved = rest_in_words(run)
            if notation.has_l1 and run.found_optimum:
                moved = tr("L1’s shrinking undoes the move, so the weight stays.")
        else:
            updates = updates or Updates(Descent(problem, run.settings), part)
            lines = updates.at(frame.step, w)
            slopes = [line for line in lines if line.role == "slope"] or lines[1:2]
            when, moved = _step_in_words(updates.descent, frame.step), _move(lines, at, updates.descent.rate)
        at_point = _at_point(model, run.data.points[focus.point], focus)
    total, loss, penalty = written_sum(cost)
    summed = f"J = {loss} + {penalty} = {total}" if notation.has_l1 or notation.has_l2 else f"J = {total}"
    name = term_title(model.terms, focus.term, run.data.features)
    gradient = _gradient([float(line.values[at]) for line in slopes])
    return [
        Section(tr("Model"), _whose(run, model, focus), notation.model(), at_point),
        Section(tr("Cost"), _sizes(run, notation, part), notation.cost(), summed),
        Section(tr("Gradient"), tr("j: {name}", name=name), notation.gradient(), gradient),
        Section(tr("Update"), f"{tr(notation.optimizer.title)} · {when}", notation.update(), moved),
    ]


def _whose(run: Run, model: LogisticModel, focus: Focus) -> str:
    name, point = row_titles(model, run.data.classes)[focus.classifier], focus.point + 1
    if isinstance(model.scheme, Softmax):
        return tr("i: point {point:,} · k: {name}", point=point, name=name)
    if len(model.weights) > 1:
        return tr("i: point {point:,} · the classifier {name}", point=point, name=name)
    name = class_phrase(run.data, model.classifiers[0].positive)
    return tr("i: point {point:,} · p is the probability of {name}", point=point, name=name)


def _sizes(run: Run, notation: Notation, part: int) -> str:
    problem = run.problem
    assert problem is not None
    seen = rows_seen(run, part)
    facts = [f"n = {'Σ cᵢ = ' * notation.has_counts}{run.data.case_count(seen):,}"]
    if notation.has_l1 or notation.has_l2:
        facts.append(f"λ = 1/C = {number(1 / problem.penalty.C, 4)}")
    if notation.has_l1 and notation.has_l2:
        facts.append(f"r = {number(problem.penalty.l1_ratio)}")
    if notation.is_balanced:
        facts.append(tr("s balances the classes"))
    return " · ".join(facts)


def _step_in_words(descent: Descent, step: int) -> str:
    facts = [tr("Step {step:,} → {next:,}", step=step, next=step + 1)]
    if descent.status and step >= descent.last_step:
        facts = [tr("Step {step:,}, the last", step=step)]
    facts.append(f"η = {number(descent.rate, 4)}" if descent.rate else tr("t by line search"))
    return " · ".join(facts + [f"t = {step + 1:,}"] * (descent.optimizer.steps is adam))


def _added(text: str) -> str:
    """A number, as a further part of a sum."""
    return f"{MINUS} {text[1:]}" if text.startswith(MINUS) else f"+ {text}"


def _times(text: str) -> str:
    return f"× ({text})" if text.startswith(MINUS) else f"× {text}"


def _at_point(model: LogisticModel, place: Floats, focus: Focus) -> str:
    """Of many products, only the chosen weight's is written."""
    x = (model.terms.expand(place[None])[0] - model.scaling.mean) / model.scaling.scale
    scores, w = model.scores(place[None])[:, 0], model.weights[focus.classifier]
    is_short = len(w) <= 1 + _MOST_PRODUCTS
    terms = range(1, len(w)) if is_short else [focus.term or 1]
    products = [f"{_added(factor(w[j], 2))} {_times(factor(x[j], 2))}" for j in terms] + ["+ …"] * (
        not is_short
    )
    p = (softmax(scores) if isinstance(model.scheme, Softmax) else sigmoid(scores))[focus.classifier]
    return (
        f"z = {fixed(w[0], 2)} {' '.join(products)} = {fixed(scores[focus.classifier], 2)},  p = {factor(p)}"
    )


def _gradient(slopes: list[float]) -> str:
    """The loss's slope, and L2's if it has any."""
    decimals = min(decimals_for(np.array(slopes)), 6)
    total, (loss, *others) = fixed(sum(slopes), decimals), (fixed(each, decimals) for each in slopes)
    return f"g = {loss} {_added(others[0])} = {total}" if any(slopes[1:]) else f"g = {total}"


def _move(lines: list[UpdateLine], at: int, rate: float | None) -> str:
    old, new = float(lines[0].values[at]), float(lines[-1].values[at])
    decimals, g = decimals_for(np.array([new - old])), next(each for each in lines if each.role == "gradient")
    parts = [fixed(old, decimals)]
    for line in (each for each in lines if each.role == "move"):
        if line.symbol == "ηg" and rate:
            parts.append(
                f"{MINUS} {number(rate, 4)} {_times(fixed(g.values[at], decimals_for(g.values[[at]])))}"
            )
        elif line.values[at] or len(parts) == 1:
            parts.append(_added(fixed(line.values[at], decimals)))
    factors = (each for each in lines if each.role == "factor" and each.symbol)
    known = "".join(f"{each.symbol} = {precise(float(each.values[at]))},  " for each in factors)
    return f"{known}w ← {' '.join(parts)} = {fixed(new, decimals)}"
