"""A logistic model as a formula in the data's units."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.dataset import Dataset
from logitlab.explain.classifier_names import classifier_title
from logitlab.explain.shortlists import largest_first
from logitlab.explain.worksheet import term_title
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Classifier, Softmax, TwoClasses
from logitlab.messages import tr_count
from logitlab.wording import MINUS, isolated, number, steady

_LONGEST_OUTCOME, _CUT_OUTCOME = 18, 13  # letters. A column's name may be a whole question
_YES_OR_NO = re.compile(r"yes|no|y|n|true|false|ja|nein|是|否|有|无|예|네|아니[오요]|유|무", re.IGNORECASE)


class Equation(NamedTuple):
    """Joined by spaces, the pieces read as one formula. A line may break between any two."""

    classifier: Classifier
    pieces: list[str]


def class_phrase(data: Dataset, label: int) -> str:
    """A bare number would read as a quantity, and a bare yes would not say to what."""
    name, outcome = data.classes[label], data.outcome or "y"
    if not (name.lstrip("+-").replace(".", "", 1).isdigit() or (data.outcome and _YES_OR_NO.fullmatch(name))):
        return isolated(name)
    if len(outcome) > _LONGEST_OUTCOME:
        outcome = outcome[:_CUT_OUTCOME].rstrip() + "…"
    return f"{isolated(outcome)} = {name}"


def term_names(model: LogisticModel, data: Dataset) -> list[str]:
    return [model.terms.name(term, data.features) for term in range(1, len(model.terms))]


def equation(model: LogisticModel, data: Dataset, row: int, most_terms: int | None = None) -> Equation:
    """One row of weights. If it is too long, the terms that weigh most in training stay, in their order."""
    return next(ever_shorter(model, data, row, most_terms))


def ever_shorter(model: LogisticModel, data: Dataset, row: int, most_terms: int | None) -> Iterator[Equation]:
    """The equation, and then again with one term fewer each time, down to one."""
    classifier, weights = model.classifiers[row], model.data_weights[row]
    used, written = weights[1:].nonzero()[0] + 1, _writer(model, weights)
    heaviest = used[largest_first(model.weights[row, used])[:most_terms]]
    summands = {}
    for term, weight in zip(heaviest.tolist(), weights[heaviest].tolist(), strict=True):
        title = term_title(model.terms, term, data.features)
        summands[term] = f"{MINUS if weight < 0 else '+'} {written(abs(weight))} {title}"
    left, opening, closing = _around_the_sum(model, data, classifier)
    intercept = opening + written(weights[0])
    while True:
        pieces = [left, intercept, *map(summands.__getitem__, sorted(summands))]
        if (hidden := len(used) - len(summands)) and summands:
            pieces.append(tr_count("+ {count} smaller term", "+ {count} smaller terms", hidden))
        elif hidden:
            pieces.append(tr_count("+ {count} term", "+ {count} terms", hidden))
        pieces[-1] += closing
        yield Equation(classifier, pieces)
        if len(summands) <= 1:
            return
        summands.popitem()


def _around_the_sum(model: LogisticModel, data: Dataset, classifier: Classifier) -> tuple[str, str, str]:
    if isinstance(model.scheme, Softmax):
        return f"z({isolated(data.classes[classifier.positive])}) =", "", ""
    if isinstance(model.scheme, TwoClasses):
        return f"P({class_phrase(data, classifier.positive)}) =", "σ(", ")"
    return f"P({classifier_title(classifier, data.classes)}) =", "σ(", ")"


def _writer(model: LogisticModel, weights: Floats) -> Callable[[float], str]:
    """Where a feature's offset makes the terms cancel, a few digits would describe another boundary."""
    if model.terms.degree > 1:
        return steady
    linear = model.terms.linear
    offset = float(np.abs(model.scaling.mean[linear] * weights[linear]).max(initial=0)) or abs(weights[0])
    if not 100 < offset < 1e12:
        return steady
    return lambda weight: number(weight, 3 + int(np.log10(offset)))
