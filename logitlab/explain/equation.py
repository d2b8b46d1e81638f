"""A logistic model as a formula in the data's units."""

from collections.abc import Callable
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

_LONGEST_OUTCOME = 14  # letters. A column's name may be a whole question


class Equation(NamedTuple):
    """Joined by spaces, the pieces read as one formula. A line may break between any two."""

    classifier: Classifier
    pieces: list[str]


def class_phrase(data: Dataset, label: int) -> str:
    """A bare number would read as a quantity."""
    name, outcome = data.classes[label], data.outcome or "y"
    if not name.lstrip("+-").replace(".", "", 1).isdigit():
        return isolated(name)
    if len(outcome) > _LONGEST_OUTCOME:
        outcome = outcome[: _LONGEST_OUTCOME - 1].rstrip() + "…"
    return f"{isolated(outcome)} = {name}"


def term_names(model: LogisticModel, data: Dataset) -> list[str]:
    return [model.terms.name(term, data.features) for term in range(1, len(model.terms))]


def equation(model: LogisticModel, data: Dataset, row: int, most_terms: int | None = None) -> Equation:
    """One row of weights. If it is too long, the terms that weigh most in training stay, in their order."""
    classifier, weights = model.classifiers[row], model.data_weights[row]
    used = np.flatnonzero(weights[1:]) + 1
    shown = used
    if most_terms is not None and len(used) > most_terms:
        shown = np.sort(used[largest_first(model.weights[row, used])[:most_terms]])
    written = _writer(model, weights)
    pieces = [written(weights[0])]
    for term in shown.tolist():
        sign = MINUS if weights[term] < 0 else "+"
        pieces.append(f"{sign} {written(abs(weights[term]))} {term_title(model.terms, term, data.features)}")
    if (hidden := len(used) - len(shown)) and len(shown):
        pieces.append(tr_count("+ {count} smaller term", "+ {count} smaller terms", hidden))
    elif hidden:
        pieces.append(tr_count("+ {count} term", "+ {count} terms", hidden))

    name = data.classes[classifier.positive]
    if isinstance(model.scheme, Softmax):
        return Equation(classifier, [f"z({isolated(name)}) =", *pieces])
    is_binary = isinstance(model.scheme, TwoClasses)
    event = (
        class_phrase(data, classifier.positive) if is_binary else classifier_title(classifier, data.classes)
    )
    pieces[0] = f"σ({pieces[0]}"
    pieces[-1] += ")"
    return Equation(classifier, [f"P({event}) =", *pieces])


def _writer(model: LogisticModel, weights: Floats) -> Callable[[float], str]:
    """Where a feature's offset makes the terms cancel, a few digits would describe another boundary."""
    linear = model.terms.linear
    offset = float(np.abs(model.scaling.mean[linear] * weights[linear]).max(initial=0)) or abs(weights[0])
    if model.terms.degree > 1 or not 100 < offset < 1e12:
        return steady
    return lambda weight: number(weight, 3 + int(np.log10(offset)))
