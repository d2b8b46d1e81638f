"""An explanation, or a vote of neighbours, in words and numbers."""

from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.explain.classifier_names import row_titles
from logitlab.explain.equation import class_phrase
from logitlab.explain.explanation import Explanation, explain
from logitlab.explain.shortlists import largest_first, largest_terms
from logitlab.explain.worksheet import Row, factor, fixed, precise, term_title
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.models.knn import KnnModel
from logitlab.learn.multiclass import Softmax
from logitlab.learn.objective import quiet_overflow
from logitlab.training.run import Model, Run
from logitlab.wording import MINUS, counted, number, percent

_MOST_TERMS, _MOST_PULLS, _MOST_SCORES, _MOST_LINES = 6, 3, 4, 11
_LARGEST_EXPONENT = 700


def _heading(run: Run, model: Model, place: Floats, row: int | None) -> Row:
    classes, predicted = run.data.classes, int(model.predict(place[None])[0])
    verdict = f"predicted: {class_phrase(classes[predicted])}"
    if row is None:
        where = ", ".join(number(value) for value in place.tolist())
        return Row(f"The place ({where})", note=verdict, kind="title")
    label, is_test = int(run.data.labels[row]), row in run.split.test
    title = f"{'Test point' if is_test else 'Point'} {row + 1:,}: {class_phrase(classes[label])}"
    verdict += ", which is right" if predicted == label else ", which is wrong"
    return Row(title, note=verdict, kind="title", label=label, hollow=is_test)


def logistic_sheet(
    run: Run, model: LogisticModel, classifier: int, place: Floats, row: int | None
) -> list[Row]:
    found, classes = explain(run, model, classifier, place, row), run.data.classes
    z, name = float(found.scores[classifier]), class_phrase(classes[model.classifiers[classifier].positive])
    sheet = [_heading(run, model, place, row), *_products(run, model, found, z)]
    whose = f", for {row_titles(model, classes)[classifier]}" * (len(model.weights) > 1)
    sheet.append(Row("score z", (fixed(z),), f"the sum{whose}", "total"))
    how = _softmax_note(found.scores) if isinstance(model.scheme, Softmax) else f"σ(z), the chance of {name}"
    sheet.append(Row("probability p", (factor(found.p),), how))
    if found.y is None or found.loss is None or found.own_p is None:
        why = "A place has no class" if row is None else "This classifier never sees its class"
        return [*sheet, Row(f"{why}, so it has no loss and no pull.", kind="aside")]
    if found.y:
        formula = "p"
    elif isinstance(model.scheme, Softmax):
        formula = f"{factor(found.own_p)}, its own class’s p"
    else:
        formula = f"(1 {MINUS} p)"
    sheet.append(Row("loss", (factor(found.loss),), f"{MINUS}log {formula}"))
    return [*sheet, *_pulls(run, model, found)]


def _softmax_note(scores: Floats) -> str:
    if len(scores) <= _MOST_SCORES:
        return f"exp z ÷ Σ exp({', '.join(fixed(score, 2) for score in scores.tolist())})"
    if np.abs(scores).max() < _LARGEST_EXPONENT:
        return f"exp z ÷ {number(np.exp(scores).sum(), 4)}, all classes’ sum"
    return "exp z ÷ all classes’ sum"


def _products(run: Run, model: LogisticModel, found: Explanation, z: float) -> Iterator[Row]:
    with quiet_overflow():
        products = found.values * found.weights
    shown = list(range(len(products)))
    if len(shown) > _MOST_TERMS:
        largest = largest_terms(products, _MOST_TERMS - 1).tolist()
        shown = [term for term in largest if term == 0 or found.weights[term]]
    yield Row("term", ("value", "× weight", "= product"), kind="header")
    for term in shown:
        numbers = factor(found.values[term]), precise(found.weights[term]), fixed(products[term])
        yield Row(term_title(model.terms, term, run.data.features), numbers)
    if hidden := len(products) - len(shown):
        yield Row(counted(hidden, "other term"), (fixed(z - sum(products[shown].tolist())),))


def _pulls(run: Run, model: LogisticModel, found: Explanation) -> Iterator[Row]:
    pull = found.pull
    if pull is None or found.share is None or found.y is None:
        yield Row("A test point has no pull: training never sees it.", kind="aside")
        return
    shown = sorted(largest_first(pull)[:_MOST_PULLS].tolist())
    names = tuple(term_title(model.terms, term, run.data.features) for term in shown)
    yield Row("error", (factor(found.p - found.y),), f"p {MINUS} y, with y = {found.y}")
    yield Row("term" if len(shown) == len(pull) else "terms pulled most", names, kind="header")
    values = tuple(map(factor, found.trained_values[shown].tolist()))
    yield Row("standardized" if run.settings.standardize else "value", values)
    # Under balanced weights a point counts as one of this many.
    among = number(1 / found.share, 7 if not run.settings.balanced else 4)
    pulls = tuple(factor(value, 5) for value in pull[shown].tolist())
    yield Row(f"pull: × error ÷ {among}", pulls, kind="result")


def neighbour_rows(run: Run, model: KnnModel, place: Floats) -> Ints:
    """The rows of the data that vote, nearest first."""
    return np.asarray(run.split.train[model.neighbours(place[None])[0]])


def vote_sheet(run: Run, model: KnnModel, place: Floats, row: int | None, voters: Ints) -> list[Row]:
    data, standardized = run.data, run.settings.standardize
    votes = np.bincount(data.labels[voters], minlength=len(data.classes))
    voted = [label for label in largest_first(votes).tolist() if votes[label]]
    listed = voters[: max(_MOST_LINES - len(voted), 3) - 1].tolist()
    spread = data.points[run.split.train].std(axis=0) if standardized else np.ones(len(place))
    distances = np.linalg.norm((data.points[listed] - place) / np.where(spread > 0, spread, 1), axis=1)
    unit = "standardized distance" if standardized else "distance"
    sheet = [_heading(run, model, place, row), Row("neighbour", (unit,), kind="header")]
    for voter, distance in zip(listed, distances.tolist(), strict=True):
        title = f"point {voter + 1:,}" + " (itself)" * (voter == row)
        sheet.append(Row(title, (factor(distance),), label=int(data.labels[voter])))
    if len(voters) > len(listed):
        sheet.append(Row(f"and {len(voters) - len(listed):,} more", kind="aside"))
    sheet.append(Row("their vote", ("votes", "share"), kind="header"))
    for label in voted:
        tally = f"{votes[label]:,} of {model.k:,}", percent(votes[label] / model.k)
        name = class_phrase(data.classes[label])
        sheet.append(Row(name, tally, kind="result" if label == voted[0] else "plain", label=label))
    if (votes == votes.max()).sum() > 1:
        sheet.append(Row("A tie goes to the first of the tied classes.", kind="aside"))
    return sheet
