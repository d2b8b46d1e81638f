"""A control for each setting, and when it matters. Whoever shows settings builds from this table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import Start, parse_start
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.learn.terms import term_count
from logitlab.limits import MAX_DEGREE
from logitlab.ui.inputs import (
    Check,
    Choice,
    Field,
    Input,
    Scale,
    Segments,
    Slider,
    bind,
    parse_number,
    show_while,
)
from logitlab.ui.session import Session
from logitlab.ui.widgets import button, describe
from logitlab.wording import counted, number

_MOST_SLID_K = 200


def _model(_: Session) -> Input:
    return Segments(
        {
            "logistic": ("Logistic", "Logistic regression: a weighted sum, squeezed into a probability."),
            "knn": ("kNN", "k nearest neighbours: the nearest training points vote."),
        }
    )


def _degree(session: Session) -> Input:
    tip = "The highest power of the features: 1 draws a line, 2 a conic, more a freer curve."
    slider = Slider("Degree", tip, Scale(1, MAX_DEGREE, MAX_DEGREE - 1, whole=True), width=36)
    session.watch(
        slider,
        lambda: (len(session.experiment.data.features), session.experiment.settings.degree),
        lambda shape: slider.note.setText(counted(term_count(*shape), "term")),
    )
    return slider


def _k(session: Session) -> Input:
    slider = Slider(
        "Neighbours, k", "How many of the nearest training points vote.", Scale(1, 2, 1, whole=True), width=48
    )

    def limit(rows: int) -> None:
        most = min(max(rows, 1), _MOST_SLID_K)
        slider.set_scale(Scale(1, most, most - 1, whole=True))
        slider.note.setText(f"at most {rows:,}")

    session.watch(slider, lambda: len(session.experiment.split.train), limit)
    return slider


def _penalty(_: Session) -> Input:
    choices = {
        "none": ("None", "Fit the training points as closely as possible."),
        "l1": ("L1", "Penalize the weights’ sizes, which sets some to exactly zero."),
        "l2": ("L2", "Penalize the weights’ squares, which shrinks them all."),
        "elasticnet": ("Mix", "Elastic net: a mix of L1 and L2."),
    }
    return Segments(choices, "Penalty")


def _multiclass(_: Session) -> Input:
    return Segments(
        {
            "softmax": ("Softmax", "One model that gives all classes’ probabilities together."),
            "ovr": ("One-vs-rest", "One model a class, against all the others."),
            "ovo": ("One-vs-one", "One model for each pair of classes, and a vote."),
        }
    )


def _optimizer(session: Session) -> Input:
    titles = {name: optimizer.title for name, optimizer in OPTIMIZERS.items()}
    choice = Choice("Optimizer", "", titles, show_title=False)
    session.watch(
        choice,
        lambda: OPTIMIZERS[session.experiment.settings.optimizer].about,
        lambda about: describe(choice.box, "Optimizer", about),
    )
    return choice


class _Rate(Slider):
    """Where the rate is automatic, it shows the one in use."""

    def __init__(self, session: Session) -> None:
        super().__init__(
            "Learning rate",
            "How far each step goes: too low crawls, and too high overshoots.",
            Scale(1e-4, 100, 120, logarithmic=True),
            parse=lambda text: None if text.strip().lower() in ("", "auto") else parse_number(text),
            write=lambda rate: "" if rate is None else number(rate, 6),
        )
        self._session = session
        self._automatic: float | None = None
        self.reset = button(
            "Reset", "Go back to the automatic rate.", lambda: self.chosen.emit(None), role="link"
        )
        self.first_row.insertWidget(2, self.reset)
        self.note.setText("auto")
        session.watch(self, self._rate_in_use, lambda _: self.show_value(session.experiment.settings.rate))

    def show_value(self, value: Any) -> None:
        self.reset.setHidden(value is None)
        self.note.setHidden(value is not None)
        super().show_value(self._automatic if value is None else value)

    def _rate_in_use(self) -> float | None:
        if (descent := self._session.live.descent) and descent.settings.rate is None:
            self._automatic = descent.rate
        return self._automatic


def _write_start(start: Start) -> str:
    return start if isinstance(start, str) else ", ".join(number(w, 6).replace(",", "") for w in start)


def _start(_: Session) -> Input:
    tip = "Where the descent starts: random, zeros, or your own weights with the intercept first."
    field = Field("Start", tip, parse_start, _write_start, width=112)
    for place, (text, start) in enumerate((("Random", "random"), ("Zeros", "zeros")), start=2):
        link = button(text, f"Start from {start}.", partial(field.chosen.emit, start), role="link")
        field.first_row.insertWidget(place, link)
    return field


def _weighted(experiment: Experiment) -> bool:
    return experiment.settings.has_weights


def _penalized(experiment: Experiment) -> bool:
    return _weighted(experiment) and experiment.settings.penalty != "none"


@dataclass(frozen=True)
class SettingControl:
    name: str  # as in "Undo Change <name>"
    build: Callable[[Session], Input]
    matters: Callable[[Experiment], bool] = _weighted


# By the field of `Settings` that each one sets.
CONTROLS = {
    "model": SettingControl("model", _model, lambda _: True),
    "k": SettingControl("k", _k, lambda experiment: not _weighted(experiment)),
    "degree": SettingControl("degree", _degree),
    "penalty": SettingControl("penalty", _penalty),
    "C": SettingControl(
        "C",
        lambda _: Slider(
            "C",
            "The inverse of the penalty’s strength: a small C gives small weights.",
            Scale(1e-4, 1e4, 160, True),
        ),
        _penalized,
    ),
    "l1_ratio": SettingControl(
        "L1 share",
        lambda _: Slider("L1 share", "The mix: 0 is all L2, and 1 is all L1.", Scale(0, 1, 100)),
        lambda experiment: _weighted(experiment) and experiment.settings.penalty == "elasticnet",
    ),
    "multiclass": SettingControl(
        "multiclass scheme",
        _multiclass,
        lambda experiment: _weighted(experiment) and sum(map(bool, experiment.data.counts)) > 2,
    ),
    "threshold": SettingControl(
        "threshold",
        lambda _: Slider(
            "Threshold", "The probability from which the second class is predicted.", Scale(0.01, 0.99, 98)
        ),
        lambda experiment: _weighted(experiment) and sum(map(bool, experiment.data.counts)) == 2,
    ),
    "standardize": SettingControl(
        "standardizing",
        lambda _: Check("Standardize", "Give every term mean 0 and deviation 1 before training."),
        lambda _: True,
    ),
    "penalize_intercept": SettingControl(
        "intercept penalty",
        lambda _: Check(
            "Penalize the intercept", "Treat the intercept as one more weight, as liblinear does."
        ),
        _penalized,
    ),
    "balanced": SettingControl(
        "class weights",
        lambda _: Check("Balance the classes", "Weigh the points so that each class counts the same in all."),
    ),
    "optimizer": SettingControl("optimizer", _optimizer),
    "rate": SettingControl(
        "learning rate",
        _Rate,
        lambda experiment: (
            _weighted(experiment) and bool(OPTIMIZERS[experiment.settings.optimizer].automatic_rate)
        ),
    ),
    "batch_size": SettingControl(
        "batch size",
        lambda _: Slider(
            "Batch size", "How many training points each step looks at.", Scale(1, 128, 127, whole=True)
        ),
        lambda experiment: _weighted(experiment) and OPTIMIZERS[experiment.settings.optimizer].uses_batches,
    ),
    "steps": SettingControl(
        "step limit", lambda _: Field("Step limit", "The most steps that a descent takes, up to 1,000,000.")
    ),
    "stop_rule": SettingControl(
        "stop rule",
        lambda _: Choice(
            "Stop when",
            "Stop when the largest gradient entry is under 1e−6, or when the loss with its penalty "
            "changes by less than 1e−8.",
            {"gradient": "the gradient vanishes", "loss": "the loss stops changing"},
        ),
    ),
    "start": SettingControl("starting weights", _start),
    "seed": SettingControl(
        "seed",
        lambda _: Field("Seed", "Another seed gives another random start, and other batches."),
        lambda experiment: (
            _weighted(experiment)
            and (
                experiment.settings.start == "random"
                or OPTIMIZERS[experiment.settings.optimizer].uses_batches
            )
        ),
    ),
}


def setting_control(session: Session, field: str) -> Input:
    """Bound to the active model's setting, and hidden whenever that does not matter."""
    entry = CONTROLS[field]
    control = entry.build(session)
    control.setObjectName(field)
    bind(
        session,
        control,
        lambda: getattr(session.experiment.settings, field),
        lambda value: replace(edits.change_settings(**{field: value}), label=f"Change {entry.name}"),
    )
    show_while(session, control, lambda: entry.matters(session.experiment))
    return control
