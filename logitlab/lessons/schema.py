"""The shape of a lesson file. `docs/teaching.md` describes each key. No key can name a file or hold code."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from logitlab.experiment.schema import Choices, SavedExperiment, SavedViewport
from logitlab.lessons.goals import Goal
from logitlab.lessons.lesson import (
    MAX_GOALS,
    MAX_LESSON_STEPS,
    MAX_MARKED,
    MAX_OPTIONS,
    MAX_PROMPT,
    MAX_TEXT,
    MAX_TITLE,
    CoursePath,
    ReplyKind,
)
from logitlab.limits import MAX_CLASSES, MAX_MAGNITUDE, MAX_MODELS, MAX_ROWS, MAX_STEPS

FORMAT = 3

Name = Annotated[str, Meta(max_length=MAX_TITLE)]
Names = Annotated[tuple[Name, ...], Meta(max_length=50)]
Prompt = Annotated[str, Meta(max_length=MAX_PROMPT)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Index = Annotated[int, Meta(ge=0, lt=2**31)]
Place = Annotated[float, Meta(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]


class _Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class BuiltIn(_Part, frozen=True):
    name: Name
    features: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=50)] | None = None
    classes: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=MAX_CLASSES)] | None = None
    size: Annotated[int, Meta(le=100_000)] | None = None
    noise: float | None = None
    seed: int | None = None
    label: Name | None = None  # since format 3
    categorical: Annotated[tuple[tuple[Name, Name | None], ...], Meta(max_length=50)] = ()  # since format 3


class TestSplit(_Part, frozen=True):
    share: float
    seed: int = 0


class Move(_Part, frozen=True):
    row: Index
    to: tuple[Place, Place]


class Change(_Part, frozen=True):
    """What is left out stays as it was."""

    data: BuiltIn | Index | None = None  # a number counts the lesson's own `experiments` from 0
    split: TestSplit | None = None
    move: Annotated[tuple[Move, ...], Meta(max_length=20)] = ()
    model: dict[str, Any] | None = None  # settings, for every model
    compare: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1, max_length=MAX_MODELS)] | None = None
    active: Index | None = None
    view: SavedViewport | None = None
    axes: tuple[Index, Index] | None = None
    bounds: tuple[Place, Place, Place, Place] | None = None
    rings: bool | None = None
    truth: bool | None = None
    disagreement: bool | None = None
    weights: bool | None = None  # since format 3
    contours: bool | None = None  # since format 3
    band: bool | None = None  # since format 3
    target: bool | None = None  # since format 3
    show: Literal["best", "play"] | Annotated[int, Meta(ge=0, le=MAX_STEPS)] | None = None
    panel: Name | None = None  # the open view, or "" for none
    choices: Choices | None = None  # since format 2
    controls: Names | None = None
    quiet: bool | None = None
    marked: Annotated[tuple[Index, ...], Meta(max_length=MAX_MARKED)] | None = None


class SavedStep(_Part, frozen=True):
    """In the order in which they are written: the words first."""

    title: Name = ""
    text: Text = ""
    prompt: Prompt = ""
    reply: ReplyKind | None = None  # since format 3, as are the next three
    options: Annotated[tuple[Name, ...], Meta(max_length=MAX_OPTIONS)] = ()
    right: Place | None = None
    tolerance: Annotated[float, Meta(ge=0, le=MAX_MAGNITUDE)] | None = None
    answer: Text = ""
    goals: Annotated[tuple[Goal, ...], Meta(max_length=MAX_GOALS)] = ()
    may_change: Names = ()  # since format 3
    most_points: Annotated[int, Meta(ge=1, le=MAX_ROWS)] | None = None  # since format 3
    set: Change = Change()
    then: Change | None = None


class SavedLesson(_Part, frozen=True, kw_only=True):
    logitlab_lesson: Annotated[int, Meta(ge=1, le=FORMAT)]
    title: Name
    about: Prompt = ""
    paths: tuple[CoursePath, ...] = ()  # since format 3
    homework: bool = False  # since format 3
    steps: Annotated[tuple[SavedStep, ...], Meta(min_length=1, max_length=MAX_LESSON_STEPS)]
    start: Change = Change()
    experiments: Annotated[tuple[SavedExperiment, ...], Meta(max_length=2 * MAX_LESSON_STEPS)] = ()
