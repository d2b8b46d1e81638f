"""Everything about a model and its training that a user can set.

A new setting is one field here, and a field of the same name in each kind of model that takes it.
Its control, its option, its words in titles and its place in a saved file all come from this one entry.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from logitlab.errors import InputError, input_error
from logitlab.learn.descent import Start as Start
from logitlab.learn.models import MODELS
from logitlab.learn.models.estimator import Estimator
from logitlab.learn.models.network import MAX_UNITS
from logitlab.learn.optimizers import OPTIMIZERS, Optimizer
from logitlab.learn.terms import NamedTerm, term_text
from logitlab.limits import MAX_DEGREE, MAX_MAGNITUDE, MAX_ROWS, MAX_SEED, MAX_STEPS, MAX_TERMS, check_range
from logitlab.messages import tr, tr_later
from logitlab.typed_numbers import as_keyed, parse_numbers
from logitlab.wording import clauses, isolated, number

_Value = TypeVar("_Value")


class Option(NamedTuple):
    title: str
    about: str
    phrase: str = ""  # in a model's title, if that is not the same


class Sweep(NamedTuple):
    """How a setting governs a model's complexity."""

    values: Sequence[float]  # in rising order
    axis_title: str
    logarithmic: bool = True
    rising_is_freer: bool = True


@dataclass(frozen=True)
class Setting:
    """A number has `limits`, a choice has `options`, and a switch has neither."""

    title: str
    about: str
    template: str = ""  # its phrase in a model's title, with a blank for the value
    value_phrases: Mapping[Any, str] | None = None  # for the values that have a phrase of their own
    write: Callable[[Any], str] | None = None  # for the others, where they are no numbers
    limits: tuple[float, float] | None = None
    slider: tuple[float, float] | None = None  # its ends. Without one, a number is only typed
    options: Mapping[str, Option] | None = None
    sweep: Sweep | None = None
    is_rare: bool = False  # whether it waits under More, and stays out of a model's summary at its default
    of_descent: Callable[["Settings"], bool] | None = None  # for one of the descent's: when it has an effect

    def field(self, default: _Value) -> _Value:
        """This setting as a field of `Settings`."""
        return field(default=default, metadata={"setting": self})

    def check(self, value: Any) -> None:
        if self.options and value not in self.options:
            message = tr_later("{setting} must be one of {options}, not “{value}”.")
            raise input_error(message, setting=tr(self.title), options=", ".join(self.options), value=value)
        if self.limits and value is not None:
            check_range(tr(self.title), value, self.limits)

    def phrase(self, value: Any) -> str:
        """Such as "degree 2"."""
        if self.options:
            return tr(self.options[value].phrase or self.options[value].title)
        if self.value_phrases and value in self.value_phrases:
            return tr(self.value_phrases[value])
        if self.write:
            return self.write(value)
        written = ", ".join(map(number, value)) if isinstance(value, tuple) else number(value, 10)
        return tr(self.template, value=written)


def _always(_: "Settings") -> bool:
    return True


@dataclass(frozen=True)
class Settings:
    """In the order of their controls."""

    model: str = Setting(
        tr_later("Model"),
        tr_later("The kind of model."),
        options={name: Option(kind.title, kind.about) for name, kind in MODELS.items()},
    ).field("logistic")
    k: int = Setting(
        tr_later("Neighbours, k"),
        tr_later("How many of the nearest training points vote."),
        tr_later("k = {value}"),
        limits=(1, MAX_ROWS),
        slider=(1, 200),
        sweep=Sweep(
            (1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200),
            tr_later("k (a smoother boundary →)"),
            rising_is_freer=False,
        ),
    ).field(5)
    depth: int = Setting(
        tr_later("Depth"),
        tr_later("The most questions that the tree asks about one point."),
        tr_later("depth {value}"),
        limits=(1, 100),
        slider=(1, 20),
        sweep=Sweep(range(1, 21), tr_later("depth"), logarithmic=False),
    ).field(3)
    hidden: int = Setting(
        tr_later("Hidden units"),
        tr_later("How many logistic regressions the network’s hidden layer has."),
        tr_later("{value} units"),
        value_phrases={1: tr_later("1 unit")},
        limits=(1, MAX_UNITS),
        slider=(1, MAX_UNITS),
        sweep=Sweep((1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 32), tr_later("hidden units"), logarithmic=False),
    ).field(6)
    kernel: str = Setting(
        tr_later("Kernel"),
        tr_later("How the SVM measures the likeness of two points."),
        options={
            "linear": Option(tr_later("Linear"), tr_later("A straight boundary."), tr_later("linear")),
            "rbf": Option(tr_later("RBF"), tr_later("A curved boundary, from a bump on each point.")),
        },
    ).field("linear")
    degree: int = Setting(
        tr_later("Degree"),
        tr_later("The highest power of the features: 1 draws a line, 2 a conic, more a freer curve."),
        tr_later("degree {value}"),
        limits=(1, MAX_DEGREE),
        slider=(1, MAX_DEGREE),
        sweep=Sweep(range(1, MAX_DEGREE + 1), tr_later("degree"), logarithmic=False),
    ).field(1)
    terms: tuple[NamedTerm, ...] | None = Setting(
        tr_later("Terms"),
        tr_later("Switch the model’s terms on and off one by one."),
        value_phrases={None: tr_later("all terms")},
        write=lambda terms: " + ".join(term_text(tuple(map(isolated, term))) for term in terms),
        is_rare=True,
    ).field(None)  # None: all up to the degree
    penalty: str = Setting(
        tr_later("Penalty"),
        tr_later("Regularization: what large weights cost."),
        options={
            "none": Option(
                tr_later("None"),
                tr_later("Fit the training points as closely as possible."),
                tr_later("no penalty"),
            ),
            "l1": Option("L1", tr_later("Penalize the weights’ sizes, which sets some to exactly zero.")),
            "l2": Option("L2", tr_later("Penalize the weights’ squares, which shrinks them all.")),
            "elasticnet": Option(
                tr_later("Elastic net"),
                tr_later("A mix of the L1 and L2 penalties."),
                tr_later("elastic net"),
            ),
        },
    ).field("l2")
    C: float = Setting(
        "C",
        tr_later("The inverse of the penalty’s strength λ: a small C gives small weights."),
        tr_later("C = {value}"),
        limits=(1e-12, 1e12),
        slider=(1e-4, 1e4),
        sweep=Sweep(
            [float(f"{digit}e{power}") for power in range(-4, 5) for digit in (1, 2, 5)][:-2],
            tr_later("C (a weaker penalty →)"),
        ),
    ).field(1.0)
    l1_ratio: float = Setting(
        tr_later("L1 share"),
        tr_later("The elastic net’s mix: 0 is all L2, and 1 is all L1."),
        tr_later("L1 share {value}"),
        limits=(0, 1),
        slider=(0, 1),
    ).field(0.5)
    multiclass: str = Setting(
        tr_later("Multiclass scheme"),
        tr_later("How three or more classes are told apart."),
        options={
            "softmax": Option(
                tr_later("Softmax"),
                tr_later("One model that gives all classes’ probabilities together."),
                tr_later("softmax"),
            ),
            "ovr": Option(
                tr_later("One-vs-rest"),
                tr_later("One model a class, against all the others."),
                tr_later("one-vs-rest"),
            ),
            "ovo": Option(
                tr_later("One-vs-one"),
                tr_later("One model for each pair of classes, and a vote."),
                tr_later("one-vs-one"),
            ),
        },
    ).field("softmax")
    standardize: bool = Setting(
        tr_later("Standardize"),
        tr_later("Give every term mean 0 and deviation 1 before training."),
        value_phrases={True: tr_later("standardized"), False: tr_later("not standardized")},
        is_rare=True,
    ).field(True)
    penalize_intercept: bool = Setting(
        tr_later("Penalize the intercept"),
        tr_later("Treat the intercept as one more weight, as liblinear does."),
        value_phrases={True: tr_later("intercept penalized"), False: tr_later("intercept free")},
        is_rare=True,
    ).field(False)
    balanced: bool = Setting(
        tr_later("Balance the classes"),
        tr_later("Weigh the points so that each class counts the same in all."),
        value_phrases={True: tr_later("balanced"), False: tr_later("not balanced")},
        is_rare=True,
    ).field(False)
    threshold: float = Setting(
        tr_later("Threshold"),
        tr_later("Of two classes, the probability from which the second is predicted."),
        tr_later("threshold {value}"),
        limits=(0.001, 0.999),
        slider=(0.01, 0.99),
        is_rare=True,
    ).field(0.5)
    optimizer: str = Setting(
        tr_later("Optimizer"),
        tr_later("The rule by which a descent takes its steps."),
        options={name: Option(each.title, each.about) for name, each in OPTIMIZERS.items()},
        of_descent=_always,
    ).field("gd")
    rate: float | None = Setting(
        tr_later("Learning rate"),
        tr_later("How far each step goes: too low crawls, and too high overshoots."),
        tr_later("rate {value}"),
        value_phrases={None: tr_later("automatic rate")},
        limits=(1e-300, 1e12),
        slider=(1e-4, 100),
        of_descent=lambda settings: settings.descent_rule.automatic_rate is not None,
    ).field(None)  # None: automatic
    batch_size: int = Setting(
        tr_later("Batch size"),
        tr_later("How many training points each step looks at."),
        tr_later("batches of {value}"),
        limits=(1, MAX_ROWS),
        slider=(1, 128),
        of_descent=lambda settings: settings.descent_rule.uses_batches,
    ).field(16)
    steps: int = Setting(
        tr_later("Step limit"),
        tr_later("The most steps that a descent takes, up to 1,000,000."),
        tr_later("step limit {value}"),
        limits=(0, MAX_STEPS),
        is_rare=True,
        of_descent=_always,
    ).field(10_000)
    stop_rule: str = Setting(
        tr_later("Stop rule"),
        tr_later("What ends a descent before its step limit."),
        options={
            "gradient": Option(
                tr_later("Flat gradient"),
                tr_later("Stop when the largest gradient entry is under 1e−6."),
                tr_later("stops by the gradient"),
            ),
            "loss": Option(
                tr_later("Steady cost"),
                tr_later("Stop when the cost (loss + penalty) changes by less than 1e−8."),
                tr_later("stops by the cost"),
            ),
        },
        is_rare=True,
        of_descent=_always,
    ).field("gradient")
    start: Start = Setting(  # noqa: RUF009 (it is immutable, which ruff cannot see through the alias)
        tr_later("Start"),
        tr_later("Where the descent starts: random, zeros, or your own weights with the intercept first."),
        tr_later("start at ({value})"),
        value_phrases={"random": tr_later("random start"), "zeros": tr_later("start at zero")},
        is_rare=True,
        of_descent=_always,
    ).field("random")
    seed: int = Setting(
        tr_later("Seed"),
        tr_later("Another seed gives another random start, and other batches."),
        tr_later("seed {value}"),
        limits=(0, MAX_SEED),
        is_rare=True,
        of_descent=lambda settings: settings.start == "random" or settings.descent_rule.uses_batches,
    ).field(0)

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            setting.check(getattr(self, name))
        if self.terms is not None:
            _check_terms(self.terms)
        if isinstance(self.start, tuple) and not all(abs(weight) < MAX_MAGNITUDE for weight in self.start):
            raise input_error(
                "Starting weights must be numbers within ±{limit}.", limit=number(MAX_MAGNITUDE)
            )

    @cached_property
    def estimator(self) -> Estimator:
        """The chosen kind of model, with the settings that it takes."""
        kind = MODELS[self.model]
        return kind(**{each.name: getattr(self, each.name) for each in fields(kind)})

    @property
    def has_weights(self) -> bool:
        return MODELS[self.model].has_weights

    @property
    def has_descent(self) -> bool:
        return MODELS[self.model].has_descent

    @property
    def ends_in_fit(self) -> bool:
        """Whether the fit is just where the descent ends, for want of an exact optimum."""
        return self.has_descent and not self.has_weights

    def usual(self, name: str) -> Any:
        """A setting's default for this kind of model."""
        return MODELS[self.model].usual.get(name, getattr(Settings, name))

    @property
    def has_l1(self) -> bool:
        """Whether the penalty can set weights to exactly zero."""
        is_sparse = self.penalty == "l1" or (self.penalty == "elasticnet" and self.l1_ratio > 0)
        return self.has_weights and is_sparse

    @property
    def descent_rule(self) -> Optimizer:
        return OPTIMIZERS[self.optimizer]

    def uses(self, name: str, class_count: int | None = None) -> bool:
        """Whether a setting has an effect, given the others and perhaps the number of classes."""
        if of_descent := SETTINGS[name].of_descent:
            return self.has_descent and of_descent(self)
        return name == "model" or self.estimator.uses(name, class_count)

    def phrases(self, class_count: int) -> dict[str, str]:
        """In words, each setting that has an effect."""
        used = (name for name in SETTINGS if self.uses(name, class_count))
        return {name: SETTINGS[name].phrase(getattr(self, name)) for name in used}

    def summary(self, class_count: int) -> str:
        """Of the fit, such as "Logistic, degree 2, L2, C = 1". The end of a descent names its seed too."""

        def is_named(name: str) -> bool:
            setting = SETTINGS[name]
            if setting.of_descent and not self.ends_in_fit:
                return False
            return not setting.is_rare or name in ("steps", "seed") or getattr(self, name) != self.usual(name)

        return clauses(text for name, text in self.phrases(class_count).items() if is_named(name))


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}


def _check_terms(terms: tuple[NamedTerm, ...]) -> None:
    if not 0 < len(terms) <= MAX_TERMS:
        raise input_error("A model needs from 1 to {limit:,} terms.", limit=MAX_TERMS)
    seen = set()
    for term in terms:
        check_range(tr("A term’s degree"), len(term), (1, MAX_DEGREE))
        if (key := tuple(sorted(term))) in seen:
            raise input_error("The term {term} is named twice.", term=term_text(term))
        seen.add(key)


def parse_start(text: str) -> Start:
    word = as_keyed(text).strip().lower()
    if word == "random":
        return "random"
    if word in ("zero", "zeros"):
        return "zeros"
    if re.fullmatch(r"[-−+]?0,\d*[1-9]\d*", word):  # nearly always a decimal comma, unlike -1,1
        message = tr_later("“{text}” could be one number or two, so write {one} or {two}.")
        raise input_error(message, text=word, one=word.replace(",", "."), two=word.replace(",", "; "))
    try:
        return parse_numbers(text)
    except InputError:
        raise input_error(
            "The start must be zeros, random or a list of numbers, such as 1, −0.5, 2, not “{text}”.",
            text=text,
        ) from None
