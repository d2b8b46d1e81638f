"""What stands in the way of a fit or a descent, said in plain words before any work is done."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from logitlab.data.dataset import Dataset
from logitlab.data.split import Split
from logitlab.experiment import edits
from logitlab.experiment.edit import Edit, Label
from logitlab.experiment.settings import Settings
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.models.estimator import Caveat, Training
from logitlab.messages import tr, tr_later

_NO_CHANGE = Edit(Label(""), lambda same: same)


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


def notice_of(caveat: Caveat) -> Notice:
    remedy = Remedy(caveat.remedy, edits.change_settings(**caveat.changes)) if caveat.changes else None
    return Notice(caveat.code, caveat.text, remedy)


def all_rows(data: Dataset) -> Training:
    return Training(data.points, data.labels, len(data.classes), data.cases, data.predictors)


def stopped_notice() -> Notice:
    return Notice("stopped", tr("The fit was stopped."), Remedy(tr("Fit again"), _NO_CHANGE), "hint")


def fit_obstacle(data: Dataset, split: Split, settings: Settings) -> Notice | None:
    if not len(data):
        text = tr("Click to add points, or choose a data set at the top left.")
        return Notice("no_points", text, level="hint")
    if np.count_nonzero(data.counts) < 2:
        text = tr("A boundary needs two classes. Choose another class above, and add its points.")
        return Notice("one_class", text, level="hint")
    if np.count_nonzero(split.train_counts(data)) < 2:
        text = tr("The test split leaves fewer than two classes to train on.")
        return Notice("class_missing", text, Remedy(tr("Train on all points"), edits.resplit(share=0.0)))
    refusal = settings.estimator.refusal(all_rows(data))
    return notice_of(refusal) if refusal else None


def descent_obstacle(problem: LogisticProblem, settings: Settings) -> Notice | None:
    optimizer = settings.descent_rule
    if problem.objectives[0].has_l1 and not optimizer.takes_l1:
        text = tr("{name} needs a smooth loss, so it cannot take an L1 penalty.", name=tr(optimizer.title))
        return notice_of(Caveat("needs_smooth", text, tr("Use gradient descent"), {"optimizer": "gd"}))
    models, width = problem.shape
    if isinstance(settings.start, tuple) and len(settings.start) not in (width, models * width):
        text = tr_later(
            "This model needs {width:,} starting weights (the intercept, then one a term), not {given:,}."
        )
        if models > 1:
            text = tr_later(
                "This model needs {width:,} starting weights (the intercept, then one a term), "
                "or {total:,} for all {rows} rows of weights, not {given:,}."
            )
        text = tr(text, width=width, total=models * width, rows=models, given=len(settings.start))
        return notice_of(Caveat("start_length", text, tr("Start at random"), {"start": "random"}))
    return None
