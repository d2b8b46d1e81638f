"""Why a model predicts what it does at one place, in words and numbers."""

from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.data.dataset import Dataset
from logitlab.explain.amounts import amount, short_count
from logitlab.explain.classifier_names import row_titles
from logitlab.explain.coefficients import LARGEST_LOG
from logitlab.explain.equation import class_phrase
from logitlab.explain.explanation import Explanation, explain
from logitlab.explain.line_by_hand import feature_scaling
from logitlab.explain.shortlists import largest_first, largest_terms
from logitlab.explain.worksheet import Row, factor, fixed, precise, term_title
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.model import Model
from logitlab.learn.multiclass import Softmax
from logitlab.learn.objective import quiet_overflow
from logitlab.messages import tr, tr_count, tr_later
from logitlab.training.run import Run
from logitlab.wording import isolated, number, percent

_MOST_TERMS, _MOST_PULLS, _MOST_SCORES, _MOST_LINES = 6, 3, 4, 11


def _heading(run: Run, model: Model, place: Floats, row: int | None) -> Row:
    predicted = int(model.predict(place[None])[0])
    guess = class_phrase(run.data, predicted)
    if row is None:
        title = tr("The place ({values})", values=", ".join(_values(run.data, place)))
        return Row(title, note=tr("predicted: {name}", name=guess), kind="title")
    label, is_test = int(run.data.labels[row]), row in run.split.test
    title = tr_later("Test point {row:,}: {name}") if is_test else tr_later("Point {row:,}: {name}")
    if predicted == label:
        verdict = tr("predicted: {name}, which is right", name=guess)
    else:
        verdict = tr("predicted: {name}, which is wrong", name=guess)
    title = tr(title, row=row + 1, name=class_phrase(run.data, label))
    if run.data.cases is not None:
        title = tr("{point}, {cases}", point=title, cases=amount(run.data, int(run.data.cases[row])))
    return Row(title, (), verdict, "title", label, is_test)


def _values(data: Dataset, place: Floats) -> list[str]:
    """With the names of its levels, unless it lies between them, as it may on the model's plane."""
    predictors = data.predictors
    if not np.array_equal(predictors.snapped(place[None])[0], place):
        return list(map(number, place.tolist()))
    values = predictors.values_of(place[None])[0].tolist()
    return [isolated(each.text(value, 3)) for each, value in zip(predictors, values, strict=True)]


def verdict_sheet(run: Run, model: Model, place: Floats, row: int | None) -> list[Row]:
    """For a model that has neither weights nor neighbours to show."""
    assert run.fit is not None
    sheet = [_heading(run, model, place, row)]
    if (probabilities := model.probabilities(place[None])) is not None:
        sheet.append(Row(tr("class"), (tr("probability"),), kind="header"))
        for rank, label in enumerate(largest_first(probabilities[0]).tolist()):
            if run.data.counts[label]:
                name, p = class_phrase(run.data, label), percent(probabilities[0, label])
                sheet.append(Row(name, (p,), kind="plain" if rank else "result", label=label))
    if row is not None and (support := model.support_rows()) is not None:
        if row in run.split.train[support]:
            sheet.append(Row(tr("It is a support vector: the boundary rests on it."), kind="aside"))
        else:
            sheet.append(Row(tr("It is not a support vector: the boundary ignores it."), kind="aside"))
    return [*sheet, Row(run.fit.in_words, kind="aside")] if run.fit.in_words else sheet


def logistic_sheet(
    run: Run, model: LogisticModel, classifier: int, place: Floats, row: int | None
) -> list[Row]:
    found, classes = explain(run, model, classifier, place, row), run.data.classes
    z, name = float(found.scores[classifier]), class_phrase(run.data, model.classifiers[classifier].positive)
    is_softmax, whose = isinstance(model.scheme, Softmax), row_titles(model, classes)[classifier]
    summed = tr("the sum, for {name}", name=whose) if len(model.weights) > 1 else tr("the sum")
    squeezed = _softmax_note(found.scores) if is_softmax else tr("σ(z), the chance of {name}", name=name)
    sheet = [
        _heading(run, model, place, row),
        *_products(run, model, found, z),
        Row(tr("score z"), (fixed(z),), summed, "total"),
        Row(tr("probability p"), (factor(found.p),), squeezed),
    ]
    if row is None:
        return [*sheet, Row(tr("A place has no class, so it has no loss and no pull."), kind="aside")]
    if found.loss is None or found.own_p is None:
        why = tr("This classifier never sees its class, so it has no loss and no pull.")
        return [*sheet, Row(why, kind="aside")]
    formula = "−log p" if found.y else "−log (1 − p)"
    if is_softmax and not found.y:
        formula = tr("−log {p}, its own class’s p", p=factor(found.own_p))
    cases = run.data.case_count(np.array([row]))
    loss = Row(tr("loss") if cases == 1 else tr("loss of each"), (factor(found.loss),), formula)
    return [*sheet, loss, *_pulls(run, model, found, cases)]


def _softmax_note(scores: Floats) -> str:
    if len(scores) <= _MOST_SCORES:
        return f"exp z ÷ Σ exp({', '.join(fixed(score, 2) for score in scores.tolist())})"
    if np.abs(scores).max() < LARGEST_LOG:
        return tr("exp z ÷ {total}, all classes’ sum", total=number(np.exp(scores).sum(), 4))
    return tr("exp z ÷ all classes’ sum")


def _products(run: Run, model: LogisticModel, found: Explanation, z: float) -> Iterator[Row]:
    with quiet_overflow():
        products = found.values * found.weights
    shown = list(range(len(products)))
    if len(shown) > _MOST_TERMS:
        largest = largest_terms(products, _MOST_TERMS - 1).tolist()
        shown = [term for term in largest if term == 0 or found.weights[term]]
    yield Row(tr("term"), (tr("value"), tr("× weight"), tr("= product")), kind="header")
    for term in shown:
        numbers = factor(found.values[term]), precise(found.weights[term]), fixed(products[term])
        yield Row(term_title(model.terms, term, run.data.features), numbers)
    if hidden := len(products) - len(shown):
        title = tr_count("{count} other term", "{count} other terms", hidden)
        yield Row(title, (fixed(z - sum(products[shown].tolist())),))


def _pulls(run: Run, model: LogisticModel, found: Explanation, cases: int) -> Iterator[Row]:
    pull = found.pull
    if pull is None or found.share is None or found.y is None:
        yield Row(tr("A test point has no pull: training never sees it."), kind="aside")
        return
    shown = sorted(largest_first(pull)[:_MOST_PULLS].tolist())
    names = tuple(term_title(model.terms, term, run.data.features) for term in shown)
    yield Row(tr("error"), (factor(found.p - found.y),), tr("p − y, with y = {y}", y=found.y))
    yield Row(tr("term") if len(shown) == len(pull) else tr("terms pulled most"), names, kind="header")
    values = tuple(map(factor, found.trained_values[shown].tolist()))
    yield Row(tr("standardized") if run.settings.standardize else tr("value"), values)
    # Under balanced weights a case counts as one of this many.
    among = number(cases / found.share, 7 if not run.settings.balanced else 4)
    pulls = tuple(factor(value, 5) for value in pull[shown].tolist())
    if cases > 1:
        one = tuple(factor(value / cases, 5) for value in pull[shown].tolist())
        yield Row(tr("× error ÷ {rows}", rows=among), one)
        yield Row(tr("pull: × {cases}", cases=amount(run.data, cases)), pulls, kind="result")
    else:
        yield Row(tr("pull: × error ÷ {rows}", rows=among), pulls, kind="result")


def neighbour_rows(run: Run, model: Model, place: Floats) -> tuple[Ints, Floats] | None:
    """The rows of the data that vote, nearest first, and their votes. None if the model has no neighbours."""
    ballots = model.ballots(place)
    return ballots and (run.split.train[ballots[0]], ballots[1])


def vote_sheet(
    run: Run, model: Model, place: Floats, row: int | None, voters: Ints, ballots: Floats
) -> list[Row]:
    data, standardized, is_counted = run.data, run.settings.standardize, run.data.cases is not None
    votes, k = np.bincount(data.labels[voters], ballots, len(data.classes)).round(9), round(ballots.sum())
    voted = [label for label in largest_first(votes).tolist() if votes[label]]
    listed = voters[: max(_MOST_LINES - len(voted), 3) - 1].tolist()
    spread = feature_scaling(run).scale[1:] if standardized else 1
    distances = np.linalg.norm((data.points[listed] - place) / spread, axis=1)
    unit = tr("standardized distance") if standardized else tr("distance")
    short_unit = tr("std. distance") if standardized else unit
    heads = (short_unit, tr("cases"), tr("votes")) if is_counted else (unit,)
    sheet = [_heading(run, model, place, row), Row(tr("neighbour"), heads, kind="header")]
    for voter, distance, own in zip(listed, distances.tolist(), ballots.tolist(), strict=False):
        counts = (short_count(data.case_count(np.array([voter]))), number(own)) * is_counted
        title = tr_later("point {row:,} (itself)") if voter == row else tr_later("point {row:,}")
        sheet.append(
            Row(tr(title, row=voter + 1), (factor(distance), *counts), label=int(data.labels[voter]))
        )
    if len(voters) > len(listed):
        sheet.append(Row(tr("and {count:,} more", count=len(voters) - len(listed)), kind="aside"))
    sheet.append(Row(tr("their vote"), (tr("votes"), tr("share")), kind="header"))
    for label in voted:
        tally = tr("{part} of {whole:,}", part=number(votes[label], max(len(str(k)), 3)), whole=k)
        name, share = class_phrase(data, label), percent(votes[label] / k)
        sheet.append(Row(name, (tally, share), kind="result" if label == voted[0] else "plain", label=label))
    if (votes == votes.max()).sum() > 1:
        sheet.append(Row(tr("A tie goes to the first of the tied classes."), kind="aside"))
    return sheet
