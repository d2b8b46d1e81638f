"""What every kind of model is: its settings, what it offers, and how it is fitted."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import ClassVar, Literal, NamedTuple

from logitlab.arrays import Floats, Ints
from logitlab.learn.best_fit import Optimum
from logitlab.learn.descent import End, Trainable
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.model import Model
from logitlab.predictors import Predictors

CurveKind = Literal["probability", "duels", "value", "none"]


class Training(NamedTuple):
    points: Floats
    labels: Ints
    class_count: int  # of the data, which may have classes that these rows lack
    cases: Ints | None = None  # how many each row stands for. None: one each
    predictors: Predictors | None = None  # None: each feature is a number


class Caveat(NamedTuple):
    """A sentence about a model, and the changes of settings that would mend it."""

    code: str
    text: str
    remedy: str = ""
    changes: Mapping[str, object] = {}


@dataclass(frozen=True, eq=False)
class Fit:
    model: Model
    problem: LogisticProblem | None = None  # with weights: their terms and objectives
    optimum: Optimum | None = None  # with weights: how the search for the best ones ended
    in_words: str = ""  # without weights: how it decides, in place of a formula
    caveats: tuple[Caveat, ...] = ()
    trainable: Trainable | None = None  # with a descent: what it goes down
    end: End | None = None  # with a descent and no optimum: where it ended, which is then the model

    @property
    def separable(self) -> bool:
        """Then there is no best fit, and the model is one of many."""
        return self.optimum is not None and self.optimum.status == "no_optimum"


class ScikitCall(NamedTuple):
    """The scikit-learn estimator that gives the same model, as an exported script makes it."""

    module: str
    name: str
    arguments: Mapping[str, object] = {}
    on_indicators: bool = False  # whether it is a regression on one 0/1 column a class
    has_margin: bool = False  # whether it has SVC's `support_` and one `decision_function` a duel
    remark: str = ""  # a comment for the script


@dataclass(frozen=True)
class Estimator(ABC):
    """As in scikit-learn, its fields are all that a fit depends on. Each is named after a setting."""

    title: ClassVar[str]
    about: ClassVar[str]
    has_weights: ClassVar[bool] = False  # on terms, which make a formula and have an exact optimum
    has_descent: ClassVar[bool] = False  # whether an optimizer can train it step by step
    usual: ClassVar[Mapping[str, object]] = {}  # the settings whose defaults are different for this kind
    uses_distances: ClassVar[bool] = False  # so that a feature in larger units counts for more
    is_common: ClassVar[bool] = False  # whether it has a button of its own, or is listed under Other

    def uses(self, setting: str, class_count: int | None = None) -> bool:
        """Whether the setting has an effect, given the others and perhaps the number of classes."""
        return any(field.name == setting for field in fields(self))

    def curve_kind(self, class_count: int) -> CurveKind:
        return "probability"

    def fewest_rows(self, class_count: int) -> int:
        """That a fit needs, to be the model that the settings ask for."""
        return class_count

    def refusal(self, data: Training) -> Caveat | None:
        """Why it will not be fitted to this data, or to any part of it. It must be quick."""
        return None

    def scikit_call(self, training: Training) -> ScikitCall | None:
        """None for a model that has no script, or whose script is written from its weights."""
        return None

    @abstractmethod
    def fit(self, training: Training, earlier: Fit | None = None) -> Fit:
        """An earlier fit only saves work. Raises InputError if these rows allow no such model."""
