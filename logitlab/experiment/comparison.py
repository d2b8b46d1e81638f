"""Several models on the same data: adding and removing them, the ready-made sets, and their titles."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from logitlab.data.source import built_in
from logitlab.errors import input_error
from logitlab.experiment import edits
from logitlab.experiment.carrying_over import as_kind
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit, edit
from logitlab.experiment.settings import SETTINGS, Settings
from logitlab.learn.models.estimator import Training
from logitlab.learn.models.logistic import Logistic
from logitlab.learn.optimizers import safe_rate
from logitlab.learn.terms import term_count
from logitlab.limits import MAX_MODELS, MAX_ROWS_TIMES_TERMS
from logitlab.messages import tr, tr_later
from logitlab.wording import as_title, clauses, significant

_MOST_TERMS = 250  # in a ready-made model, so that it fits at once
_STRAIGHT = ("clouds", "imbalanced", "halfplane", "blobs")  # the built-in sets that a line suits
# The degree and C at which a curve follows a built-in shape.
_CURVES = {
    **dict.fromkeys(("circle", "parabola", "noisy-curve", "xor"), (2, 1.0)),
    "moons": (3, 100.0),
    "spirals": (7, 10_000.0),
}


@edit(tr_later("Add model"))
def add_model(experiment: Experiment) -> Experiment:
    """A copy of the active model, which the controls then edit."""
    if len(experiment.models) >= MAX_MODELS:
        raise input_error("The limit is {limit} models side by side.", limit=MAX_MODELS)
    models = (*experiment.models, experiment.settings)
    return replace(experiment, models=models, active=len(models) - 1)


@edit(tr_later("Remove model"))
def remove_model(experiment: Experiment, slot: int) -> Experiment:
    if len(experiment.models) == 1:
        raise input_error("At least one model is needed.")
    models = experiment.models[:slot] + experiment.models[slot + 1 :]
    active = min(experiment.active - (slot < experiment.active), len(models) - 1)
    return replace(experiment, models=models, active=active)


@edit(tr_later("Stop comparing"))
def keep_active(experiment: Experiment) -> Experiment:
    return replace(experiment, models=(experiment.settings,), active=0)


@edit(tr_later("Choose model"))
def choose_model(experiment: Experiment, slot: int) -> Experiment:
    return replace(experiment, active=slot)


@edit(tr_later("Compare models"))
def compare(experiment: Experiment, models: tuple[Settings, ...]) -> Experiment:
    """The controls edit the last one that has a descent, so that the timeline has one to show."""
    active = max(range(len(models)), key=lambda slot: (models[slot].has_descent, slot))
    return replace(experiment, models=models, active=active)


def _varied(base: Settings, field: str, *values: Any) -> tuple[Settings, ...]:
    return tuple(replace(base, **{field: value}) for value in values)


def _logistic(experiment: Experiment, **changes: Any) -> Settings:
    """The active model as a logistic one whose start suits any degree or scheme."""
    settings = experiment.settings
    start = "random" if isinstance(settings.start, tuple) else settings.start
    return replace(as_kind(settings, "logistic"), start=start, **changes)


def _affordable(experiment: Experiment, degree: int) -> int:
    """The degree, or the highest below it that stays quick on this data. Never below 2."""
    data = experiment.data
    most = min(_MOST_TERMS, MAX_ROWS_TIMES_TERMS // (10 * len(data)))
    return next((d for d in range(degree, 2, -1) if term_count(data.predictors, d) <= most), 2)


def _line_and_curve(experiment: Experiment) -> tuple[Settings, ...]:
    base = _logistic(experiment, terms=None)
    if base.degree > 1:
        return _varied(base, "degree", 1, base.degree)
    degree, C = _CURVES.get(experiment.source.built_in or "", (4, 10.0))
    return _varied(replace(base, C=max(base.C, C)), "degree", 1, _affordable(experiment, degree))


def _under_and_overfit(experiment: Experiment) -> tuple[Settings, ...]:
    base = _logistic(experiment, terms=None, penalty="l2", C=10_000.0, standardize=True)
    right = _affordable(experiment, _CURVES.get(experiment.source.built_in or "", (2, 1.0))[0])
    return _varied(base, "degree", *sorted({1, right, _affordable(experiment, right + 10)}))


def _l1_and_l2(experiment: Experiment) -> tuple[Settings, ...]:
    """Many terms, and a penalty under which L1 keeps only a few. Its strength is 1 / (C·rows)."""
    degree = _affordable(experiment, max(experiment.settings.degree, 10))
    C = significant(20 / experiment.data.case_count(experiment.split.train), 1)
    base = _logistic(experiment, degree=degree, terms=None, C=C, standardize=True, optimizer="gd", rate=None)
    return _varied(base, "penalty", "l1", "l2")


def _small_and_large_rate(experiment: Experiment) -> tuple[Settings, ...]:
    """In proportion to the rate that is safe on this data."""
    data, rows, base = experiment.data, experiment.split.train, _logistic(experiment, optimizer="gd")
    degree = min(base.degree, _affordable(experiment, base.degree))
    base = replace(base, degree=degree, standardize=True)
    estimator = base.estimator
    assert isinstance(estimator, Logistic)
    problem = estimator.problem(
        Training(
            data.points[rows], data.labels[rows], len(data.classes), data.cases_of(rows), data.predictors
        )
    )
    safe = min(map(safe_rate, problem.objectives))
    return _varied(base, "rate", significant(safe / 100, 1), significant(safe, 1))


def _optimizers(experiment: Experiment) -> tuple[Settings, ...]:
    base = _logistic(experiment, rate=None)
    base = replace(base, penalty="l2") if base.has_l1 else base  # Adam cannot take L1
    return _varied(base, "optimizer", "gd", "momentum", "adam", "newton")


class Need(NamedTuple):
    """What a comparison asks of the data, and what is said when other data has to be loaded."""

    message: str
    classes: int = 0
    rows: int = 0
    curved: bool = False

    def is_met(self, experiment: Experiment) -> bool:
        labels, source = experiment.data.labels[experiment.split.train], experiment.source
        if self.curved and source.built_in in _STRAIGHT and not source.edited:
            return False
        return len(labels) >= self.rows and len(np.unique(labels)) >= self.classes


_ALWAYS_NEEDED = (
    Need(tr_later("This needs points of two classes, so here is “{title}”. Undo goes back."), classes=2),
    Need(tr_later("This needs 4 training points, so here is “{title}”. Undo goes back."), rows=4),
)
_CURVED = Need(
    tr_later("This needs data that a line does not suit, so here is “{title}”. Undo goes back."), curved=True
)


@dataclass(frozen=True)
class Comparison:
    title: str
    about: str
    models: Callable[[Experiment], tuple[Settings, ...]]
    stand_in: str  # the built-in data that it loads when the present data cannot show it
    need: Need | None = None
    races: bool = False  # whether the models differ only on their way to the best fit

    def lacks(self, experiment: Experiment) -> str | None:
        """Why the data cannot show it: a message for `tr`, whose `{title}` is that of the stand-in."""
        needs = filter(None, (self.need, *_ALWAYS_NEEDED))
        return next((need.message for need in needs if not need.is_met(experiment)), None)

    def edit_for(self, experiment: Experiment) -> Edit:
        """Making the edit may load data or go through all of it. Applying it is instant."""
        if not self.lacks(experiment):
            return compare(self.models(experiment))
        change = edits.load(built_in(self.stand_in))
        if self.lacks(change.apply(experiment)):
            change = change.then(edits.resplit(share=0.25))
        comparing = compare(self.models(change.apply(experiment)))
        return replace(change.then(comparing), label=comparing.label)


COMPARISONS = {
    "line-curve": Comparison(
        tr_later("Line against curve"),
        tr_later("Degree 1 beside a higher degree."),
        _line_and_curve,
        "circle",
        _CURVED,
    ),
    "overfit": Comparison(
        tr_later("Too stiff, about right, too free"),
        tr_later("Three degrees with hardly any penalty, from underfitting to overfitting."),
        _under_and_overfit,
        "noisy-curve",
        _CURVED,
    ),
    "logistic-knn": Comparison(
        tr_later("Logistic against kNN"),
        tr_later("A formula beside a vote of the nearest points."),
        lambda experiment: (_logistic(experiment), as_kind(experiment.settings, "knn")),
        "moons",
        Need(tr_later("This needs 10 training points, so here is “{title}”. Undo goes back."), rows=10),
    ),
    "logistic-network": Comparison(
        tr_later("Logistic against a network"),
        tr_later("One logistic regression beside several that feed one more."),
        lambda experiment: (base := _logistic(experiment), as_kind(base, "network")),
        "xor",
        _CURVED,
    ),
    "k": Comparison(
        tr_later("k = 5 against k = 50"),
        tr_later("Few neighbours draw a ragged boundary, and many a smooth one."),
        lambda experiment: _varied(as_kind(experiment.settings, "knn"), "k", 5, 50),
        "iris",
        Need(tr_later("This needs 75 training points, so here is “{title}”. Undo goes back."), rows=75),
    ),
    "l1-l2": Comparison(
        tr_later("L1 against L2"),
        tr_later("At a high degree, L1 keeps a few terms while L2 shrinks them all."),
        _l1_and_l2,
        "parabola",
    ),
    "ovr-ovo": Comparison(
        tr_later("One-vs-rest against one-vs-one"),
        tr_later("Two ways to tell three or more classes apart with two-class models."),
        lambda experiment: _varied(_logistic(experiment), "multiclass", "ovr", "ovo"),
        "iris",
        Need(
            tr_later("This needs points of three classes, so here is “{title}”. Undo goes back."), classes=3
        ),
    ),
    "rates": Comparison(
        tr_later("Small rate against large"),
        tr_later("The same descent from the same start, with learning rates a hundred times apart."),
        _small_and_large_rate,
        "clouds",
        races=True,
    ),
    "optimizers": Comparison(
        tr_later("Four optimizers race"),
        tr_later("Gradient descent, momentum, Adam and Newton’s method, from the same start."),
        _optimizers,
        "clouds",
        races=True,
    ),
}


def slot_titles(experiment: Experiment) -> list[str]:
    """Each model, named by just what sets it apart from the others."""
    class_count = int(np.count_nonzero(experiment.data.counts))
    phrases = [settings.phrases(class_count) for settings in experiment.models]
    pairs = list(zip(experiment.models, phrases, strict=True))
    values = {name: {getattr(each, name) for each, used in pairs if name in used} for name in SETTINGS}
    differing = {name for name in SETTINGS if len(values[name]) > 1}
    if "model" in differing:  # each kind has its own defaults, which set nothing apart
        differing = {
            name
            for name in differing
            if name == "model"
            or any(getattr(each, name) != each.usual(name) for each, used in pairs if name in used)
        }
    if not differing or "model" in differing:  # then each gives its kind and its first main setting
        for used in phrases:
            differing.update([name for name in used if not SETTINGS[name].is_rare][:2])
    titles = []
    for settings, used in pairs:
        names = [name for name in used if name in differing]
        title = clauses(used[name] for name in names)
        titles.append(title if settings.terms and names[:1] == ["terms"] else as_title(title))  # users' names
    return [_as_copy(title, titles[:slot].count(title)) for slot, title in enumerate(titles)]


def _as_copy(title: str, earlier: int) -> str:
    if earlier > 1:
        return tr("{title} (copy {number})", title=title, number=earlier)
    return tr("{title} (copy)", title=title) if earlier else title
