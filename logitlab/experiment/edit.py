"""An edit is a named, pure function from one experiment to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec

from logitlab.experiment.document import Experiment
from logitlab.messages import tr

_Arguments = ParamSpec("_Arguments")
_Change = Callable[Concatenate[Experiment, _Arguments], Experiment]


class Label(NamedTuple):
    """Translated when it is read, since the history outlasts a change of language."""

    message: str
    setting: str = ""  # a message too, for the blank of that name

    @property
    def text(self) -> str:
        return tr(self.message, setting=tr(self.setting))


@dataclass(frozen=True)
class Edit:
    label: Label  # as in "Undo: <label>"
    apply: Callable[[Experiment], Experiment]
    starts_anew: bool = False  # whether it leaves the present work behind, however alike the next is

    def then(self, other: "Edit") -> "Edit":
        """Both as one, under this one's label."""
        return Edit(self.label, lambda experiment: other.apply(self.apply(experiment)))


def given(**values: Any) -> dict[str, Any]:
    """Without those that are None, which stands for leaving a value as it is."""
    return {name: value for name, value in values.items() if value is not None}


def edit(label: str) -> Callable[[_Change[_Arguments]], Callable[_Arguments, Edit]]:
    """Turns `change(experiment, *arguments)` into `change(*arguments)`, which gives an Edit for later.

    Its label is marked with `tr_later`.
    """

    def decorate(change: _Change[_Arguments]) -> Callable[_Arguments, Edit]:
        @wraps(change)
        def bind(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> Edit:
            return Edit(Label(label), lambda experiment: change(experiment, *arguments, **options))

        return bind

    return decorate
