"""What a class should be told about a fit, a descent or the data, each with its remedy."""

from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.data.cells import listed
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import edit
from logitlab.limits import MAX_SEED, MAX_STEPS
from logitlab.training.obstacles import Notice, Remedy
from logitlab.training.run import Run
from logitlab.wording import counted, number

_HUGE_OFFSET = 1_000  # mean over deviation
_UNEQUAL_UNITS = 100  # widest deviation over narrowest
_RESHUFFLES = 50


def fit_notices(run: Run) -> Iterator[Notice]:
    """Quick enough for every frame."""
    if run.obstacle:
        yield run.obstacle
        return
    if run.optimum and run.best and run.optimum.status == "no_optimum":
        text = (
            "These classes can be separated perfectly, so the weights grow for ever."
            if run.best.train_accuracy == 1
            else "Some of these points can be separated perfectly from the other classes, "
            "so some weights grow for ever."
        )
        yield Notice("separable", text, Remedy("Add a penalty", edits.change_settings(penalty="l2")))
    if run.optimum and run.optimum.status == "step_limit":
        text = "This model is too badly scaled to solve exactly, so the fit shown is only close to the best."
        tamed = edits.change_settings(standardize=True, penalty="l2", C=1.0)
        yield Notice("inexact", text, Remedy("Use the default scaling and penalty", tamed))
    if missing := run.untrained_classes:
        text = f"Every point of {listed(missing)} is in the test split, so the model never predicts it."
        yield Notice("class_missing", text, Remedy("Reshuffle", _reshuffle_to_train_every_class()))
    if not run.settings.has_weights and run.settings.k > (rows := len(run.split.train)):
        text = (
            f"There are only {counted(rows, 'training point')}, so k is {rows:,} and not {run.settings.k:,}."
        )
        yield Notice("k_limited", text, Remedy(f"Set k to {rows:,}", edits.change_settings(k=rows)))


@edit("Change test split")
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
    automatic = Remedy("Use the automatic rate", edits.change_settings(rate=None), resumes=True)
    typed_rate = settings.rate is not None and descent.rate is not None
    if descent.status == "diverged":
        cause = "The learning rate is too high" if typed_rate else "This model is too badly scaled"
        text = f"{cause}: the weights blew up after step {descent.last_step:,}."
        rescale = Remedy("Standardize", edits.change_settings(standardize=True, start="random"), resumes=True)
        yield Notice("diverged", text, automatic if typed_rate else None if settings.standardize else rescale)
    elif descent.status == "step_limit" and descent.rising and typed_rate:
        text = "The learning rate is too high: the steps overshoot, and the loss does not settle."
        yield Notice("overshooting", text, automatic)
    if descent.status == "step_limit" and at_end:
        text = f"Stopped at the limit of {counted(settings.steps, 'step')}"
        if run.optimum.status == "no_optimum":
            text += ". There is no best fit to reach."
        else:
            gap = descent.problem.value(descent.weights_at(descent.last_step))
            gap = max(gap - descent.problem.value(run.optimum.weights), 0)
            penalized = "" if settings.penalty == "none" else "penalized "
            text += f", with the {penalized}loss {number(gap, 2)} above the best fit’s."
        longer = edits.change_settings(steps=min(max(10 * settings.steps, 100), MAX_STEPS))
        more = Remedy("Continue", longer, resumes=True) if settings.steps < MAX_STEPS else None
        yield Notice("step_limit", text, more)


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
        text = (
            f"“{data.features[feature]}” is the same for every training point, so it tells the model nothing."
        )
        drop = Remedy("Drop it", edits.drop_feature(feature)) if len(data.features) > 1 else None
        yield Notice("constant_feature", text, drop, "remark" if len(data) < 10 else "trouble")

    standardize = Remedy("Standardize", edits.change_settings(standardize=True))
    offset = np.flatnonzero(~constant & (np.abs(columns.mean(axis=1)) > _HUGE_OFFSET * deviations))
    if len(offset) and settings.has_weights and (settings.degree > 1 or not settings.standardize):
        effect = "its powers are all but the same" if settings.degree > 1 else "a descent crawls"
        text = f"“{data.features[offset[0]]}” varies very little beside its size, so {effect}."
        centre = Remedy("Centre it", edits.centre_features(tuple(offset.tolist())))
        yield Notice("huge_offset", text, centre if settings.degree > 1 else standardize)

    varied = np.flatnonzero(deviations)
    if not settings.standardize and len(varied):
        narrow, wide = varied[deviations[varied].argmin()], varied[deviations[varied].argmax()]
        if deviations[wide] > _UNEQUAL_UNITS * deviations[narrow]:
            effect = "a descent crawls" if settings.has_weights else "it alone decides who is near"
            ratio = min(float(deviations[wide]) / float(deviations[narrow]), 1e300)
            text = (
                f"“{data.features[wide]}” spreads {number(ratio, 2)} times "
                f"as far as “{data.features[narrow]}”, so {effect}."
            )
            yield Notice("different_units", text, standardize)

    repeats, disputed = _repeats(data.points, data.labels)
    if len(repeats):
        text = f"{counted(len(repeats), 'point lies', 'points lie')} exactly on another. Each counts in full"
        text += ", and where their classes differ no model can get them all right." if disputed else "."
        yield Notice(
            "duplicates", text, Remedy("Keep one at each place", edits.remove_points(repeats)), "remark"
        )


def source_notices(notes: tuple[tuple[str, str], ...]) -> list[Notice]:
    return [Notice(code, text, level="hint") for code, text in notes]


def _repeats(points: Floats, labels: Ints) -> tuple[Ints, bool]:
    """The rows that repeat an earlier row's place, and whether any has another class than that row."""
    order = np.lexsort(points.T)
    same = (points[order[1:]] == points[order[:-1]]).all(axis=1)
    return order[1:][same], bool((labels[order[1:]] != labels[order[:-1]])[same].any())
