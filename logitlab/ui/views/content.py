"""What a view is given, and what it gives back.

A view is a module with a function `content(now)`. It runs on a worker, and describes what is to be shown:
rows of parts, a caption, and what goes on the canvas. It has no widgets, so it keeps no state, and an export
paints the same description. A view that needs long work also has `analysis(now)`, which gives an `Analysis`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from PySide6.QtWidgets import QWidget

from logitlab.data.choosing import Unfinished
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.open_view import OpenView
from logitlab.experiment.settings import Settings
from logitlab.explain.picture import Picture
from logitlab.explain.worksheet import term_title
from logitlab.learn.logistic import LogisticModel
from logitlab.messages import tr
from logitlab.training.obstacles import Notice, Remedy
from logitlab.ui.plot.chart import Chart
from logitlab.ui.plot.legend import Entry
from logitlab.ui.session import OnPick, Overlay, Session
from logitlab.ui.table.cells import CellTable

_Value = TypeVar("_Value")
Act = Callable[[Session, Any], object]
_NO_OVERLAY = Overlay()  # always the same one, or the canvas would be redrawn for each new content


class NotApplicable(Exception):
    """Raised by a view, with the reason and the edits that would make it apply."""

    def __init__(self, reason: str, *remedies: Remedy) -> None:
        self.reason, self.remedies = reason, remedies

    @classmethod
    def because_of(cls, obstacle: Notice) -> "NotApplicable":
        """For when there is no fit."""
        if obstacle.code in ("no_points", "one_class"):
            return cls(tr("There is no model yet. Add points of two classes."))
        return cls(obstacle.text, *filter(None, [obstacle.remedy]))

    @classmethod
    def without_weights(cls, settings: Settings) -> "NotApplicable":
        model = tr(settings.estimator.title)
        reason = tr("This view looks inside logistic regression, and the model now is “{name}”.", name=model)
        return cls(reason, use_logistic())


def use_logistic() -> Remedy:
    return Remedy(tr("Use logistic regression"), edits.change_settings(model="logistic"))


class Analysis(NamedTuple):
    question: object  # an equal one keeps its answer
    work: Callable[[], Iterator[Any]]
    head_start: Sequence[Any] = ()  # pieces of the last answer that still hold


@dataclass(frozen=True)
class Now:
    experiment: Experiment
    pictures: Sequence[Picture | None]  # one a model. In a drag they may be an edit behind
    room: tuple[int, int] = (430, 470)  # in pixels, at the usual size of type
    unfinished: Unfinished | None = None  # a choice of columns that gives no data set yet
    pieces: Sequence[Any] = field(default=(), compare=False)  # of its analysis, so far
    is_analysed: bool = False
    obstacle: Notice | None = None  # to the active model's fit
    memory: dict[str, Any] = field(default_factory=dict, compare=False)  # only saves work, while it is open

    @property
    def view(self) -> OpenView:
        return self.experiment.open_view

    @property
    def picture(self) -> Picture:
        """The active model's."""
        if picture := self.pictures[self.experiment.active]:
            return picture
        raise NotApplicable.because_of(self.obstacle) if self.obstacle else NotApplicable(tr("Fitting…"))

    @property
    def formula(self) -> LogisticModel:
        if formula := self.picture.frame.formula:
            return formula
        raise NotApplicable.without_weights(self.picture.run.settings)

    @property
    def marked_row(self) -> int | None:
        """The first that is marked, if the picture's data has it."""
        return next((row for row in self.view.marked[:1] if row < len(self.picture.run.data)), None)

    @property
    def term_names(self) -> list[str]:
        terms, predictors = self.formula.terms, self.picture.run.data.predictors
        names = (term_title(terms, term, predictors.features) for term in range(len(terms)))
        return self.remembered("term-names", (terms, predictors), lambda: list(names))

    def remembered(self, name: str, key: object, compute: Callable[[], _Value]) -> _Value:
        if name not in self.memory or self.memory[name][0] != (key,):
            self.memory[name] = (key,), compute()
        value: _Value = self.memory[name][1]
        return value


@dataclass(frozen=True)
class Part:
    name: str  # of its widget, which lives on for as long as a part of this name and shape is shown


@dataclass(frozen=True)
class Plotted(Part):
    title: str
    tip: str
    chart: Chart | None  # None keeps the last one, faintly, while the next is worked out
    on_pick: OnPick | None = None
    on_step: Act | None = None  # by the arrow keys
    stretch: int = 2
    on_turn: Act | None = None  # with the pixels, right and down, of a drag or an arrow key


@dataclass(frozen=True)
class Tabulated(Part):
    title: str
    tip: str
    table: CellTable
    on_select: Act | None = None  # with a row and a column, or None
    selected: tuple[int, int] | None = None
    stretch: int = 2


@dataclass(frozen=True)
class Key(Part):
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Words(Part):
    text: str
    role: str | None = None  # in the style sheet


@dataclass(frozen=True)
class Code(Part):
    text: str
    subject: object  # it scrolls to a change only when this has changed too
    stretch: int = 2


@dataclass(frozen=True)
class Control(Part):
    """Exports leave it out. `views/controls.py` makes the usual ones."""

    build: Callable[[Session], QWidget]
    shape: object = None
    value: Any = None
    act: Act | None = None  # with the value that the user picks. None: it is the view's choice of this name
    enabled: bool = True
    stretch: int = 0


GAP = Part("gap")  # takes the spare room in a row
Parts = Part | Sequence[Part | None] | None  # None is left out


def row_stretch(parts: Sequence[Part]) -> int:
    """Its share of the spare height."""
    grown = (part for part in parts if not (isinstance(part, Tabulated) and part.table.fit == "fixed"))
    return max((part.stretch for part in grown if isinstance(part, Plotted | Tabulated | Code)), default=0)


@dataclass(frozen=True, eq=False)
class Content:
    parts: Sequence[Parts]
    caption: str = ""
    overlay: Overlay = _NO_OVERLAY
    on_arrival: Callable[[Session], object] | None = None
    obstacle: NotApplicable | None = None
    hint: str = ""  # what the user can do here. It follows the caption, but not in an export
    is_moving: bool = False  # then the view is asked again as soon as this has arrived
    shows_start: bool = False  # then step 0 stands in for the best fit, for as long as this is shown

    @property
    def rows(self) -> list[list[Part]]:
        rows = ([row] if isinstance(row, Part) else list(filter(None, row or ())) for row in self.parts)
        return [row for row in rows if any(part is not GAP for part in row)]

    @property
    def turns(self) -> bool:
        return any(isinstance(part, Plotted) and part.on_turn for row in self.rows for part in row)

    def part(self, name: str) -> Any:
        return next(part for row in self.rows for part in row if part.name == name)
