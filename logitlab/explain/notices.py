"""What a class should be told about a fit, a descent or the data, with remedies that delete nothing."""

from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.data.cells import listed
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import edit
from logitlab.limits import MAX_SEED, MAX_STEPS
from logitlab.messages import tr, tr_count, tr_later
from logitlab.training.obstacles import Notice, Remedy, notice_of
from logitlab.training.run import Run
from logitlab.wording import number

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
    data = experiment.data
    for offset in range(1, _RESHUFFLES + 1):
        shuffled = edits.resplit(seed=(experiment.split.seed + offset) % MAX_SEED).apply(experiment)
        if np.count_nonzero(np.bincount(data.labels[shuffled.split.train])) == np.count_nonzero(data.counts):
            return shuffled
    return edits.resplit(share=0.0).apply(experiment)


def descent_notices(run: Run, at_end: bool) -> Iterator[Notice]:
    """The step limit is news only once the playhead gets there."""
    descent, settings = run.descent, run.settings
    if run.descent_obstacle:
        yield run.descent_obstacle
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
        stopped = tr_count(
            "Stopped at the limit of {count} step.", "Stopped at the limit of {count} steps.", settings.steps
        )
        longer = edits.change_settings(steps=min(max(10 * settings.steps, 100), MAX_STEPS))
        more = Remedy(tr("Continue"), longer, resumes=True) if settings.steps < MAX_STEPS else None
        yield Notice("step_limit", f"{stopped} {how_far}", more)
    elif run.found_optimum:  # or the fit's own notice says why
        stopped = tr("Progress was so slow that the stop rule ended the descent early.")
        yield Notice("stalled", f"{stopped} {how_far}", automatic if typed_rate else None)


def data_notices(run: Run) -> Iterator[Notice]:
    """These look at every row, so they wait for a pause in the editing."""
    if run.obstacle:
        return
    data, settings = run.data, run.settings
    columns = np.ascontiguousarray(data.points[run.split.train].T)
    spans = np.ptp(columns, axis=1)
    constant = spans == 0
    deviations = spans * (columns / np.where(constant, 1, spans)[:, None]).std(axis=1)  # tiny squares vanish
    if constant.any():
        feature = int(constant.argmax())
        name = data.features[feature]
        text = tr("“{name}” is the same for every training point, so it tells the model nothing.", name=name)
        yield Notice("constant_feature", text, level="remark" if len(data) < 10 else "hint")

    standardize = Remedy(tr("Standardize"), edits.change_settings(standardize=True))
    offset = np.flatnonzero(~constant & (np.abs(columns.mean(axis=1)) > _HUGE_OFFSET * deviations))
    if len(offset) and run.problem:
        name = data.features[offset[0]]
        if run.problem.terms.degree > 1:
            text = tr(
                "“{name}” varies very little beside its size, so its powers are all but the same.", name=name
            )
            centre = Remedy(tr("Centre it"), edits.centre_features(tuple(offset.tolist())))
            yield Notice("huge_offset", text, centre)
        elif not settings.standardize:
            text = tr("“{name}” varies very little beside its size, so a descent crawls.", name=name)
            yield Notice("huge_offset", text, standardize)

    varied = np.flatnonzero(deviations)
    if not settings.standardize and len(varied) and (run.problem or settings.estimator.uses_distances):
        narrow, wide = varied[deviations[varied].argmin()], varied[deviations[varied].argmax()]
        if (ratio := min(float(deviations[wide]) / float(deviations[narrow]), 1e300)) > _UNEQUAL_UNITS:
            if run.problem:
                text = tr_later("“{wide}” spreads {ratio} times as far as “{narrow}”, so a descent crawls.")
            else:
                text = tr_later(
                    "“{wide}” spreads {ratio} times as far as “{narrow}”, so it alone decides who is near."
                )
            text = tr(text, wide=data.features[wide], ratio=number(ratio, 2), narrow=data.features[narrow])
            yield Notice("different_units", text, standardize)

    repeats, disputed = _repeats(data.points, data.labels)
    if len(repeats):
        found = tr_count(
            "{count} point lies exactly on another.", "{count} points lie exactly on another.", len(repeats)
        )
        if disputed:
            effect = tr(
                "Each counts in full, and where their classes differ no model can get them all right."
            )
        else:
            effect = tr("Each counts in full.")
        yield Notice("duplicates", f"{found} {effect}", level="remark")


def source_notices(notes: tuple[tuple[str, str], ...]) -> list[Notice]:
    return [Notice(code, text, level="hint") for code, text in notes]


def _repeats(points: Floats, labels: Ints) -> tuple[Ints, bool]:
    """The rows that repeat an earlier row's place, and whether any has another class than that row."""
    order = np.lexsort(points.T)
    same = (points[order[1:]] == points[order[:-1]]).all(axis=1)
    return order[1:][same], bool((labels[order[1:]] != labels[order[:-1]])[same].any())
