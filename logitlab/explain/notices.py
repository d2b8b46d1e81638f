"""What a class should be told about a fit, a descent or the data, with remedies that delete nothing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.data.cells import listed
from logitlab.data.dataset import PLACED, Dataset
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import edit
from logitlab.explain.collinearity import collinear_notices
from logitlab.explain.inference import outside_the_data
from logitlab.limits import MAX_SEED, MAX_STEPS
from logitlab.messages import tr, tr_count, tr_later
from logitlab.training.obstacles import Notice, Remedy, notice_of
from logitlab.training.run import Run
from logitlab.wording import joined, number

_HUGE_OFFSET = 1_000  # mean over deviation
_UNEQUAL_UNITS = 100  # widest deviation over narrowest
_RESHUFFLES = 50


def fit_notices(run: Run) -> Iterator[Notice]:
    """Quick enough for every frame."""
    if run.obstacle:
        yield run.obstacle
        return
    if run.optimum and run.best and run.optimum.status == "no_optimum":
        if run.best.train_accuracy == 1:
            text = tr("These classes can be separated perfectly, so the weights grow for ever.")
        else:
            text = tr(
                "Some of these points can be separated perfectly from the other classes, "
                "so some weights grow for ever."
            )
        yield Notice("separable", text, Remedy(tr("Add a penalty"), edits.change_settings(penalty="l2")))
    if run.optimum and run.has_optimum and not run.found_optimum:
        text = tr("This model is too badly scaled to solve exactly, so the fit shown may not be the best.")
        tamed = edits.change_settings(standardize=True, penalty="l2", C=1.0)
        yield Notice("inexact", text, Remedy(tr("Use the default scaling and penalty"), tamed))
    if missing := run.untrained_classes:
        names = listed(missing)
        text = tr("Every point of {names} is in the test split, so the model never predicts it.", names=names)
        yield Notice("class_missing", text, Remedy(tr("Reshuffle"), _reshuffle_to_train_every_class()))
    yield from map(notice_of, run.fit.caveats if run.fit else ())


@edit(tr_later("Change test split"))
def _reshuffle_to_train_every_class(experiment: Experiment) -> Experiment:
    """The next seed that does. If none is found, the test split is too large for this data, and goes."""
    class_count = np.count_nonzero(experiment.data.counts)
    for offset in range(1, _RESHUFFLES + 1):
        shuffled = edits.resplit(seed=(experiment.split.seed + offset) % MAX_SEED).apply(experiment)
        if np.count_nonzero(shuffled.split.train_counts(shuffled.data)) == class_count:
            return shuffled
    return edits.resplit(share=0.0).apply(experiment)


def descent_notices(run: Run, at_end: bool) -> Iterator[Notice]:
    """The step limit is news only once the playhead gets there."""
    descent, settings = run.descent, run.settings
    if run.descent_obstacle:
        yield run.descent_obstacle
    if at_end:
        yield from end_notices(run)
    if descent is None or run.optimum is None:
        return
    automatic = Remedy(tr("Use the automatic rate"), edits.change_settings(rate=None), resumes=True)
    typed_rate = settings.rate is not None and descent.rate is not None
    if descent.status == "diverged":
        if typed_rate:
            text = tr_later("The learning rate is too high: the weights blew up after step {step:,}.")
            remedy: Remedy | None = automatic
        else:
            text = tr_later("This model is too badly scaled: the weights blew up after step {step:,}.")
            rescale = edits.change_settings(standardize=True, start="random")
            remedy = None if settings.standardize else Remedy(tr("Standardize"), rescale, resumes=True)
        yield Notice("diverged", tr(text, step=descent.last_step), remedy)
    elif descent.status == "step_limit" and descent.rising and typed_rate:
        text = tr("The learning rate is too high: the steps overshoot, and the loss does not settle.")
        yield Notice("overshooting", text, automatic)
    if not at_end or descent.status not in ("step_limit", "stalled"):
        return
    last, best = map(descent.problem.value, (descent.weights_at(descent.last_step), run.optimum.weights))
    if not run.has_optimum:
        how_far = tr_later("There is no best fit to reach.")
    elif not run.found_optimum:
        how_far = tr_later("The best fit is not known.")
    elif settings.penalty == "none":
        how_far = tr_later("The loss is {gap} above the best fit’s.")
    else:
        how_far = tr_later("The cost is {gap} above the best fit’s.")
    how_far = tr(how_far, gap=number(max(last - best, 0), 2))
    if descent.status == "step_limit":
        yield _step_limit_notice(settings.steps, how_far)
    elif run.found_optimum:  # or the fit's own notice says why
        stopped = tr("Progress was so slow that the stop rule ended the descent early.")
        yield Notice("stalled", joined([stopped, how_far]), automatic if typed_rate else None)


def _step_limit_notice(steps: int, how_far: str) -> Notice:
    stopped = tr_count(
        "Stopped at the limit of {count} step.", "Stopped at the limit of {count} steps.", steps
    )
    longer = edits.change_settings(steps=min(max(10 * steps, 100), MAX_STEPS))
    more = Remedy(tr("Continue"), longer, resumes=True) if steps < MAX_STEPS else None
    return Notice("step_limit", joined([stopped, how_far]), more)


def end_notices(run: Run) -> Iterator[Notice]:
    """For a model that is just where its descent ends. The step limit is its usual end, and so no trouble."""
    if run.end is None or run.fit is None:
        return
    if run.end.status == "step_limit":
        how_far = tr("More steps may lower the loss further.")
        yield replace(_step_limit_notice(run.settings.steps, how_far), level="remark")
    elif run.end.status == "diverged" and all(caveat.code != "diverged" for caveat in run.fit.caveats):
        yield Notice("diverged", tr("The weights blew up after step {step:,}.", step=run.end.steps))


def extrapolation_notices(run: Run, cases: Floats) -> Iterator[Notice]:
    """`cases` is (cases, predictors)."""
    outside = sorted({at for values in cases for at in outside_the_data(run, values)})
    if outside:
        names = listed([run.data.predictors.names[at] for at in outside])
        text = tr_later("A prediction lies outside the training data in {names}, so it is an extrapolation.")
        yield Notice("extrapolated", tr(text, names=names))


def data_notices(run: Run) -> Iterator[Notice]:
    """These look at every row, so they wait for a pause in the editing."""
    if run.obstacle:
        return
    data, train = run.data, run.split.train
    columns = np.ascontiguousarray(data.points[train].T)
    spans = np.ptp(columns, axis=1)
    used = np.flatnonzero(run.problem.terms.powers.any(axis=0)) if run.problem else np.arange(len(spans))
    if len(constant := used[spans[used] == 0]):
        text = _constant_text(run, int(constant[0]))
        yield Notice("constant_feature", text, level="remark" if len(data) < 10 else "hint")
    yield from collinear_notices(run)
    is_number = np.array([not data.predictors[owner].levels for owner in data.predictors.owners])
    if len(numbers := used[is_number[used] & (spans[used] > 0)]):
        cases, columns = data.cases_of(train), columns[numbers]
        means = np.average(columns, axis=1, weights=cases)
        scaled = (columns - means[:, None]) / spans[numbers, None]  # or tiny squares would vanish
        deviations = spans[numbers] * np.sqrt(np.average(scaled**2, axis=1, weights=cases))
        yield from _offset_notices(run, numbers[np.abs(means) > _HUGE_OFFSET * deviations])
        yield from _unit_notices(run, numbers[deviations > 0], deviations[deviations > 0])
    yield from _duplicate_notices(data)


def _constant_text(run: Run, feature: int) -> str:
    predictors = run.data.predictors
    owner = predictors.owners[feature]
    predictor = predictors[owner]
    if np.ptp(run.data.values[run.split.train, owner]) == 0:
        text = tr_later("“{name}” is the same for every training point, so it tells the model nothing.")
        return tr(text, name=predictor.name)
    level = predictor.levels[predictor.compared[predictors.columns[owner].index(feature)]]
    text = tr_later(
        "No training point has the level “{level}” of “{name}”, so the model learns nothing of it."
    )
    return tr(text, level=level, name=predictor.name)


def _standardizing() -> Remedy:
    return Remedy(tr("Standardize"), edits.change_settings(standardize=True))


def _offset_notices(run: Run, offset: Ints) -> Iterator[Notice]:
    if not (len(offset) and run.problem):
        return
    powers, names = run.problem.terms.powers, run.data.features
    if len(raised := offset[powers[powers.sum(axis=1) > 1][:, offset].any(axis=0)]):
        name = names[raised[0]]
        text = tr(
            "“{name}” varies very little beside its size, so its powers are all but the same.", name=name
        )
        yield Notice(
            "huge_offset", text, Remedy(tr("Centre it"), edits.centre_features(tuple(raised.tolist())))
        )
    elif not run.settings.standardize:
        text = tr("“{name}” varies very little beside its size, so a descent crawls.", name=names[offset[0]])
        yield Notice("huge_offset", text, _standardizing())


def _unit_notices(run: Run, features: Ints, deviations: Floats) -> Iterator[Notice]:
    if run.settings.standardize or not len(features):
        return
    if run.can_descend or run.problem:
        text = tr_later("“{wide}” spreads {ratio} times as far as “{narrow}”, so a descent crawls.")
    elif run.settings.estimator.uses_distances:
        text = tr_later(
            "“{wide}” spreads {ratio} times as far as “{narrow}”, so it alone decides who is near."
        )
    else:
        return
    if (ratio := min(float(deviations.max()) / float(deviations.min()), 1e300)) > _UNEQUAL_UNITS:
        narrow, wide = (run.data.features[features[at]] for at in (deviations.argmin(), deviations.argmax()))
        yield Notice(
            "different_units", tr(text, wide=wide, ratio=number(ratio, 2), narrow=narrow), _standardizing()
        )


def _duplicate_notices(data: Dataset) -> Iterator[Notice]:
    """The points of a table of counts or trials are meant to share their places, and are no duplicates."""
    is_own = (data.table_rows == PLACED) | (data.cases is None)
    rows = np.where(is_own, np.arange(len(data)), -1)
    order = np.lexsort([rows, *data.points.T])
    same = (data.points[order[1:]] == data.points[order[:-1]]).all(axis=1)
    if not (repeats := int(np.count_nonzero(same & (np.diff(rows[order]) != 0)))):
        return
    found = tr_count(
        "{count} point lies exactly on another.", "{count} points lie exactly on another.", repeats
    )
    if np.diff(data.labels[order])[same].any():
        effect = tr("Each counts in full, and where their classes differ no model can get them all right.")
    else:
        effect = tr("Each counts in full.")
    yield Notice("duplicates", joined([found, effect]), level="remark")


def source_notices(notes: tuple[tuple[str, str], ...]) -> list[Notice]:
    return [Notice(code, text, level="hint") for code, text in notes]
