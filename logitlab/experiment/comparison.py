"""Several models on the same data: adding and removing them, the ready-made sets, and their titles."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logitlab.data.source import built_in
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit, edit
from logitlab.experiment.settings import PENALTY_TITLES, SCHEME_TITLES, Settings
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.optimizers import OPTIMIZERS, safe_rate
from logitlab.learn.terms import term_count
from logitlab.limits import MAX_MODELS, MAX_ROWS_TIMES_TERMS
from logitlab.wording import counted, number

_MOST_TERMS = 250  # in a ready-made model, so that it fits at once
_STRAIGHT = ("clouds", "imbalanced", "halfplane", "blobs")
# The degree and C at which a curve follows a built-in shape.
_CURVES = {
    **dict.fromkeys(("circle", "parabola", "noisy-curve", "xor"), (2, 1.0)),
    "moons": (3, 100.0),
    "spirals": (7, 10_000.0),
}


@edit("Add model")
def add_model(experiment: Experiment) -> Experiment:
    """A copy of the active model, which the controls then edit."""
    if len(experiment.models) >= MAX_MODELS:
        raise InputError(f"The limit is {MAX_MODELS} models side by side.")
    models = (*experiment.models, experiment.settings)
    return replace(experiment, models=models, active=len(models) - 1)


@edit("Remove model")
def remove_model(experiment: Experiment, slot: int) -> Experiment:
    if len(experiment.models) == 1:
        raise InputError("At least one model is needed.")
    models = experiment.models[:slot] + experiment.models[slot + 1 :]
    active = min(experiment.active - (slot < experiment.active), len(models) - 1)
    return replace(experiment, models=models, active=active)


@edit("Stop comparing")
def keep_active(experiment: Experiment) -> Experiment:
    return replace(experiment, models=(experiment.settings,), active=0)


@edit("Choose model")
def choose_model(experiment: Experiment, slot: int) -> Experiment:
    return replace(experiment, active=slot)


@edit("Compare models")
def compare(experiment: Experiment, models: tuple[Settings, ...]) -> Experiment:
    """The controls edit the last one that has weights, so that the timeline has a descent to show."""
    active = max(range(len(models)), key=lambda slot: (models[slot].has_weights, slot))
    return replace(experiment, models=models, active=active)


def _varied(base: Settings, field: str, *values: Any) -> tuple[Settings, ...]:
    return tuple(replace(base, **{field: value}) for value in values)


def _logistic(experiment: Experiment, **changes: Any) -> Settings:
    """The active model as a logistic one whose start suits any degree or scheme."""
    settings = experiment.settings
    start = "random" if isinstance(settings.start, tuple) else settings.start
    return replace(settings, model="logistic", start=start, **changes)


def _affordable(experiment: Experiment, degree: int) -> int:
    """The degree, or the highest below it that stays quick on this data. Never below 2."""
    data = experiment.data
    most = min(_MOST_TERMS, MAX_ROWS_TIMES_TERMS // (10 * len(data)))
    return next((d for d in range(degree, 2, -1) if term_count(len(data.features), d) <= most), 2)


def _rounded(value: float) -> float:
    return float(f"{value:.1g}")


def _line_and_curve(experiment: Experiment) -> tuple[Settings, ...]:
    base = _logistic(experiment)
    if base.degree > 1:
        return _varied(base, "degree", 1, base.degree)
    degree, C = _CURVES.get(experiment.source.built_in or "", (4, 10.0))
    return _varied(replace(base, C=max(base.C, C)), "degree", 1, _affordable(experiment, degree))


def _under_and_overfit(experiment: Experiment) -> tuple[Settings, ...]:
    base = _logistic(experiment, penalty="l2", C=10_000.0, standardize=True)
    right = _affordable(experiment, _CURVES.get(experiment.source.built_in or "", (2, 1.0))[0])
    return _varied(base, "degree", *sorted({1, right, _affordable(experiment, right + 10)}))


def _l1_and_l2(experiment: Experiment) -> tuple[Settings, ...]:
    """Many terms, and a penalty under which L1 keeps only a few. Its strength is 1 / (C·rows)."""
    degree = _affordable(experiment, max(experiment.settings.degree, 10))
    C = _rounded(20 / len(experiment.split.train))
    base = _logistic(experiment, degree=degree, C=C, standardize=True, optimizer="gd", rate=None)
    return _varied(base, "penalty", "l1", "l2")


def _small_and_large_rate(experiment: Experiment) -> tuple[Settings, ...]:
    """In proportion to the rate that is safe on this data."""
    data, rows, base = experiment.data, experiment.split.train, _logistic(experiment, optimizer="gd")
    degree = min(base.degree, _affordable(experiment, base.degree))
    base = replace(base, degree=degree, standardize=True)
    problem = LogisticProblem(
        data.points[rows],
        data.labels[rows],
        len(data.classes),
        degree=degree,
        penalty=base.full_penalty,
        multiclass=base.multiclass,
        balanced=base.balanced,
    )
    safe = min(map(safe_rate, problem.objectives))
    return _varied(base, "rate", _rounded(safe / 100), _rounded(safe))


def _optimizers(experiment: Experiment) -> tuple[Settings, ...]:
    base = _logistic(experiment, rate=None)
    base = replace(base, penalty="l2") if base.full_penalty.l1_ratio else base  # Adam cannot take L1
    return _varied(base, "optimizer", "gd", "momentum", "adam", "newton")


@dataclass(frozen=True)
class Comparison:
    title: str
    about: str
    models: Callable[[Experiment], tuple[Settings, ...]]
    stand_in: str  # the built-in data that it loads when the present data cannot show it
    fewest_classes: int = 2
    fewest_rows: int = 4
    bends: bool = False  # whether it needs classes that a line does not suit
    races: bool = False  # whether the models differ only on their way to the best fit

    def lacks(self, experiment: Experiment) -> str | None:
        """What the present data would need to show this comparison."""
        labels, source = experiment.data.labels[experiment.split.train], experiment.source
        if len(np.unique(labels)) < self.fewest_classes:
            return f"points of {self.fewest_classes} classes"
        if len(labels) < self.fewest_rows:
            return f"{self.fewest_rows} training points"
        is_straight = source.built_in in _STRAIGHT and not source.edited
        return "data that a line does not suit" if self.bends and is_straight else None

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
        "Line against curve", "Degree 1 beside a higher degree.", _line_and_curve, "circle", bends=True
    ),
    "overfit": Comparison(
        "Too stiff, about right, too free",
        "Three degrees with hardly any penalty, from underfitting to overfitting.",
        _under_and_overfit,
        "noisy-curve",
        bends=True,
    ),
    "logistic-knn": Comparison(
        "Logistic against kNN",
        "A formula beside a vote of the nearest points.",
        lambda experiment: (_logistic(experiment), replace(experiment.settings, model="knn")),
        "moons",
        fewest_rows=10,
    ),
    "k": Comparison(
        "k = 5 against k = 50",
        "Few neighbours draw a ragged boundary, and many a smooth one.",
        lambda experiment: _varied(replace(experiment.settings, model="knn"), "k", 5, 50),
        "iris",
        fewest_rows=75,
    ),
    "l1-l2": Comparison(
        "L1 against L2",
        "At a high degree, L1 keeps a few terms while L2 shrinks them all.",
        _l1_and_l2,
        "parabola",
    ),
    "ovr-ovo": Comparison(
        "One-vs-rest against one-vs-one",
        "Two ways to tell three or more classes apart with two-class models.",
        lambda experiment: _varied(_logistic(experiment), "multiclass", "ovr", "ovo"),
        "iris",
        fewest_classes=3,
    ),
    "rates": Comparison(
        "Small rate against large",
        "The same descent from the same start, with learning rates a hundred times apart.",
        _small_and_large_rate,
        "clouds",
        races=True,
    ),
    "optimizers": Comparison(
        "Four optimizers race",
        "Gradient descent, momentum, Adam and Newton’s method, from the same start.",
        _optimizers,
        "clouds",
        races=True,
    ),
}


def _traits(settings: Settings, class_count: int) -> dict[str, str]:
    """In words, each setting that has an effect."""
    scaling = {"standardize": "standardized" if settings.standardize else "not standardized"}
    if not settings.has_weights:
        return {"model": "kNN", "k": f"k = {settings.k:,}", **scaling}
    optimizer, penalized, start = OPTIMIZERS[settings.optimizer], settings.penalty != "none", settings.start
    typed = "" if isinstance(start, str) else f"start at ({', '.join(map(number, start))})"
    traits = {
        "model": "logistic",
        "degree": f"degree {settings.degree}",
        "penalty": PENALTY_TITLES[settings.penalty],
        "C": penalized and f"C = {number(settings.C, 6)}",
        "l1_ratio": settings.penalty == "elasticnet" and f"L1 share {number(settings.l1_ratio)}",
        "multiclass": class_count > 2 and SCHEME_TITLES[settings.multiclass],
        **scaling,
        "intercept": penalized and f"intercept {'penalized' if settings.penalize_intercept else 'free'}",
        "balanced": "balanced" if settings.balanced else "not balanced",
        "threshold": class_count == 2 and f"threshold {number(settings.threshold)}",
        "optimizer": optimizer.title,
        "rate": optimizer.automatic_rate is not None
        and ("automatic rate" if settings.rate is None else f"rate {number(settings.rate, 6)}"),
        "batch_size": optimizer.uses_batches and f"batches of {settings.batch_size:,}",
        "steps": counted(settings.steps, "step"),
        "stop_rule": f"stops by the {settings.stop_rule}",
        "start": typed or ("random start" if start == "random" else "start at zero"),
        "seed": (start == "random" or optimizer.uses_batches) and f"seed {settings.seed}",
    }
    return {name: words for name, words in traits.items() if isinstance(words, str)}


def slot_titles(experiment: Experiment) -> list[str]:
    """Each model, named by just what sets it apart from the others."""
    class_count = np.count_nonzero(experiment.data.counts)
    traits = [_traits(settings, int(class_count)) for settings in experiment.models]
    differing = {
        name for own in traits for name in own if any(t.get(name, own[name]) != own[name] for t in traits)
    }
    if not differing or "model" in differing:
        differing |= {"model", "degree", "k"}
    titles = [", ".join(words for name, words in own.items() if name in differing) for own in traits]
    titles = [title if title.startswith("k") else title[0].upper() + title[1:] for title in titles]
    copies = [titles[:slot].count(title) for slot, title in enumerate(titles)]
    marks = ["", " (copy)", *(f" (copy {count})" for count in range(2, len(titles)))]
    return [title + marks[count] for title, count in zip(titles, copies, strict=True)]
