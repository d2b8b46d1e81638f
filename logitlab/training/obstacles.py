"""What stands in the way of a fit or a descent, said in plain words before any work is done."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from logitlab.data.dataset import Dataset
from logitlab.data.split import Split
from logitlab.experiment import edits
from logitlab.experiment.edit import Edit
from logitlab.experiment.settings import Settings
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.learn.terms import term_count
from logitlab.limits import MAX_ROWS_TIMES_TERMS, MAX_TERMS
from logitlab.wording import number


class Remedy(NamedTuple):
    label: str
    edit: Edit
    resumes: bool = False  # whether the descent plays on afterwards


@dataclass(frozen=True)
class Notice:
    """Trouble is shown at once. A hint is a normal state. A remark waits until it is asked for."""

    code: str
    text: str
    remedy: Remedy | None = None
    level: Literal["trouble", "hint", "remark"] = "trouble"


def fit_obstacle(data: Dataset, split: Split, settings: Settings) -> Notice | None:
    if not len(data):
        return Notice("no_points", "Click to add points, or choose a data set at the top left.", level="hint")
    if np.count_nonzero(data.counts) < 2:
        text = "A boundary needs two classes. Choose another class above, and add its points."
        return Notice("one_class", text, level="hint")
    if np.count_nonzero(np.bincount(data.labels[split.train])) < 2:
        text = "The test split leaves fewer than two classes to train on."
        return Notice("class_missing", text, Remedy("Train on all points", edits.resplit(share=0.0)))
    return _size_obstacle(data, settings) if settings.has_weights else None


def _size_obstacle(data: Dataset, settings: Settings) -> Notice | None:
    largest = float(max(data.points.max(), -data.points.min()))

    def complaint(degree: int) -> str | None:
        terms = term_count(len(data.features), degree)
        if terms > MAX_TERMS:
            return f"Degree {degree} makes {terms:,} terms, and the limit is {MAX_TERMS:,}."
        if terms * len(data) > MAX_ROWS_TIMES_TERMS:
            return (
                f"{len(data):,} rows × {terms:,} terms are more than the limit of {MAX_ROWS_TIMES_TERMS:,}."
            )
        # Unscaled terms are squared on the way to a fit.
        if largest > 10 ** ((280 if settings.standardize else 140) / degree):
            return (
                f"At degree {degree}, values as large as {number(largest)} make terms too large to compute."
            )
        return None

    if not (text := complaint(settings.degree)):
        return None
    usable = next((degree for degree in range(settings.degree, 0, -1) if not complaint(degree)), None)
    remedy = Remedy(f"Use degree {usable}", edits.change_settings(degree=usable)) if usable else None
    return Notice("too_large", text, remedy)


def descent_obstacle(problem: LogisticProblem, settings: Settings) -> Notice | None:
    optimizer = OPTIMIZERS[settings.optimizer]
    if problem.objectives[0].has_l1 and not optimizer.takes_l1:
        text = f"{optimizer.title} needs a smooth loss, so it cannot take an L1 penalty."
        return Notice(
            "needs_smooth", text, Remedy("Use gradient descent", edits.change_settings(optimizer="gd"))
        )
    models, width = problem.shape
    if isinstance(settings.start, tuple) and len(settings.start) not in (width, models * width):
        either = f", or {models * width:,} for all {models} rows of weights" if models > 1 else ""
        text = (
            f"This model needs {width:,} starting weights (the intercept, then one a term){either}, "
            f"not {len(settings.start):,}."
        )
        return Notice("start_length", text, Remedy("Start at random", edits.change_settings(start="random")))
    return None
