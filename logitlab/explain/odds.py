"""Steps along one feature, and what each does to the odds."""

from math import log10
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats
from logitlab.explain.scores import against_the_rest, log_odds
from logitlab.explain.shortlists import heaviest_terms
from logitlab.explain.single_classifiers import rows_seen
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Softmax
from logitlab.messages import tr, tr_later
from logitlab.training.run import Run
from logitlab.wording import isolated, number

_VISIBLE = 0.3, 4.0  # what a step should add to the log odds
_CHANGING = tr_later("Changing {name} from {first} to {second}")


class Walk(NamedTuple):
    """A few places that differ only in one feature. They are the same at every step of a descent."""

    places: Floats  # (places, features), in order
    size: float  # of a step, in the feature's units
    title: str  # of a step, such as "+1 age"
    phrase: str  # the same, to begin a sentence
    is_even: bool  # whether a step multiplies the odds alike wherever it starts


def odds_at(model: LogisticModel, row: int, places: Floats) -> Floats:
    """Their logarithms."""
    scores = model.scores(places)
    return against_the_rest(scores, row) if isinstance(model.scheme, Softmax) else np.asarray(scores[row])


def telling_feature(best: LogisticModel, row: int) -> int:
    return int(best.terms.powers[heaviest_terms(best.weights[row])[0]].argmax())


def undecided_row(run: Run, best: LogisticModel, row: int) -> int:
    """The training point whose odds are nearest to even, where a step is easiest to see."""
    seen = rows_seen(run, row)
    return int(seen[np.abs(log_odds(run, best, row)[seen]).argmin()])


def walk_through(run: Run, best: LogisticModel, row: int, feature: int, point: int) -> Walk:
    """A step up to the point, and one on from it. A feature with only two values has the one step."""
    data, owner = run.data, run.data.predictors.owners[feature]
    predictor, columns, column = (
        data.predictors[owner],
        data.predictors.columns[owner],
        data.points[:, feature],
    )
    name, place = isolated(predictor.name), data.points[point].copy()
    if predictor.levels:
        first, second = (
            predictor.levels[at] for at in (predictor.reference, predictor.compared[feature - columns.start])
        )
        place[columns.start : columns.stop] = 0
        values, title = np.array([0.0, 1.0]), f"{name}: {isolated(first)} → {isolated(second)}"
        phrase = tr(_CHANGING, name=name, first=isolated(first), second=isolated(second))
    elif predictor.has_two_values:
        values = np.array([column.min(), column.max()])
        title = f"{name}: {number(values[0], 5)} → {number(values[1], 5)}"
        phrase = tr(_CHANGING, name=name, first=number(values[0], 5), second=number(values[1], 5))
    else:
        size = _step_size(best, row, place, feature, float(column.std()))
        values, title = place[feature] + size * np.array([-1, 0, 1]), f"+{number(size)} {name}"
        phrase = tr("Raising {name} by {size}", name=name, size=number(size))
    places = np.tile(place, (len(values), 1))
    places[:, feature] = values
    powers = best.terms.powers
    is_straight = not powers[powers.sum(axis=1) > 1, feature].any()
    size = size if len(values) > 2 else float(values[1] - values[0])
    return Walk(places, size, title, phrase, is_straight and not isinstance(best.scheme, Softmax))


def _step_size(best: LogisticModel, row: int, place: Floats, feature: int, spread: float) -> float:
    """One unit, or another power of ten if that is too small or too large to see."""

    def effect(size: float) -> float:
        places = np.tile(place, (3, 1))
        places[:, feature] += size * np.array([-1, 0, 1])
        return float(np.abs(np.diff(odds_at(best, row, places))).max())

    power = round(log10(spread)) if spread > 1 and effect(1) < _VISIBLE[0] else 0
    while power > log10(spread or 1) - 4 and effect(10.0**power) > _VISIBLE[1]:
        power -= 1
    return 10.0**power
