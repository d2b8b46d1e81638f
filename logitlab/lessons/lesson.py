"""A lesson as the window plays it. Every scene is complete, so no step depends on the one before."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import SETTINGS
from logitlab.lessons.changed_points import points_changed
from logitlab.lessons.goals import Goal
from logitlab.lessons.quantities import OF_MARKED
from logitlab.lessons.quantity import Shown
from logitlab.training.playhead import Playhead
from logitlab.typed_numbers import readings_of

MAX_LESSON_STEPS = 100
MAX_TITLE, MAX_PROMPT, MAX_TEXT = 80, 300, 1_000  # characters
MAX_MARKED = 1_000
MAX_GOALS = MAX_OPTIONS = 5
_FEW_POINTS = 3  # room for a stray click or two
OTHER_CONTROLS = (  # besides the settings
    *("timeline", "tools", "classes", "split", "recipe", "numbers", "slice", "caption", "view-controls"),
    *("no-canvas", "small-canvas", "half-canvas", "no-view", "no-details"),
    *("space-lift", "space-mode", "sigmoid-curve", "sigmoid-squared", "weights-mode", "choose-for-me"),
)

CoursePath = Literal["machine-learning", "statistics"]
ReplyKind = Literal["choice", "number", "sentence", "picture"]
Reply = int | str  # an option's number, from 1, or what was typed
Show = Literal["best", "play"] | int  # the best fit, the descent playing from its start, or one of its steps


@dataclass(frozen=True)
class Scene:
    """What a step shows. Its open view and marked points are in the experiment."""

    experiment: Experiment
    show: Show = "best"
    controls: tuple[str, ...] = ()
    quiet: bool = False  # whether notices stay off the canvas, where they would repeat or spoil the text

    def playhead(self, speed: float = 1.0) -> Playhead:
        if isinstance(self.show, int):
            return Playhead(float(self.show), False, speed)
        return Playhead(0.0, True, speed) if self.show == "play" else Playhead(speed=speed)


@dataclass(frozen=True)
class Step:
    """A prompt is a task if it has goals, a question if it takes a reply, and otherwise a prediction."""

    title: str
    text: str
    scene: Scene
    prompt: str = ""
    goals: tuple[Goal, ...] = ()
    answer: str = ""
    answer_scene: Scene | None = None  # None: the same scene
    reply: ReplyKind | None = None  # "picture" is a task whose goals only the teacher has
    options: tuple[str, ...] = ()  # of a choice
    right: float | None = None  # the right number, or the right option's, from 1
    tolerance: float = 0.0
    may_change: tuple[str, ...] = ()  # means that the solution, if there is one, does not show
    most_points: int | None = None  # that a task lets students change. None: see `point_limit`

    @property
    def is_task(self) -> bool:
        return bool(self.goals) or self.reply == "picture"

    @property
    def texts(self) -> tuple[str, ...]:
        """All that may hold markup."""
        return self.text, self.prompt, self.answer, *self.options

    def scene_at(self, answered: bool) -> Scene:
        return self.answer_scene if answered and self.answer_scene else self.scene

    @cached_property
    def means(self) -> set[str]:
        """What a task leaves to the student: whatever its own solution changes, and what it names."""
        start, solution = self.scene, self.scene_at(True)
        means = differences(start.experiment, solution.experiment) | {*start.controls, *self.may_change}
        others = {
            "best_fit": not (isinstance(start.show, int) and isinstance(solution.show, int)),
            "marked": start.experiment.open_view.marked[:1] != solution.experiment.open_view.marked[:1],
        }
        others["points"] = "data" in means  # another data set has other points
        return means | {name for name, is_free in others.items() if is_free}

    @cached_property
    def point_limit(self) -> int | None:
        """Unless it is given, twice what the solution needs. Removing the hard points solves nothing."""
        if "points" not in self.means or "data" in self.means:
            return None
        if self.most_points or not (self.goals and self.answer_scene and len(self.scene.experiment.data)):
            return self.most_points
        return max(_FEW_POINTS, 2 * points_changed(self.scene.experiment, self.answer_scene.experiment))

    def has_too_many_points(self, experiment: Experiment) -> bool:
        given, limit = self.scene.experiment, self.point_limit
        return (
            limit is not None and given.data != experiment.data and points_changed(given, experiment) > limit
        )

    def on_script(self, answered: bool, experiment: Experiment, step: int | None) -> bool:
        """Whether the text still describes what is on screen. Zooming or opening a view changes nothing."""
        scene = self.scene_at(answered)
        changed = differences(scene.experiment, experiment)
        if self.is_task and not answered:
            return changed <= self.means and not self.has_too_many_points(experiment)
        moved = scene.show != "play" and step != scene.playhead().step
        return not (changed or moved)

    def is_tried_by(self, picture: Scene) -> bool:
        """Looking around is no try at a goal, though it may be the answer to a task without one."""
        start, now = self.scene.experiment, picture.experiment
        if differences(start, now) or self.scene.show not in ("play", picture.show):
            return True
        return start.open_view.marked != now.open_view.marked if self.goals else start != now

    def is_met(self, shown: Shown) -> bool:
        """Whether the first model meets the goals, and not by skipping a descent or marking another point."""
        run, marked = shown.run, self.scene.experiment.open_view.marked
        has_skipped = shown.frame.step is None and run.can_descend and "best_fit" not in self.means
        if has_skipped and not (run.descent and run.descent.ends_in_fit):
            return False
        has_remarked = shown.marked[:1] != marked[:1] and "marked" not in self.means
        if has_remarked and any(goal.of in OF_MARKED for goal in self.goals):
            return False
        return bool(self.goals) and all(goal.met(shown) for goal in self.goals)

    def is_right(self, reply: Reply) -> bool | None:
        """None where there is no right answer to compare with. Any reading of a number may be right."""
        if self.right is None or self.reply not in ("choice", "number"):
            return None
        if self.reply == "choice":
            return reply == self.right
        with suppress(InputError):
            slack = self.tolerance + 1e-12 * abs(self.right)
            return any(abs(each - self.right) <= slack for each in readings_of(str(reply)))
        return False


class Page(NamedTuple):
    """What one press of Page Down leads to."""

    step: int
    answered: bool = False


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    about: str = ""
    paths: tuple[CoursePath, ...] = ()  # of the course, that it lies on
    is_homework: bool = False  # a students' copy: it has nothing to reveal, and is handed in

    @cached_property
    def pages(self) -> list[Page]:
        reveals = [bool(step.prompt) and not self.is_homework for step in self.steps]
        pages = (Page(index, answered) for index in range(len(self.steps)) for answered in (False, True))
        return [page for page in pages if reveals[page.step] or not page.answered]


class Attempt(NamedTuple):
    """A student's picture for a task."""

    scene: Scene
    solved: bool = False  # as the student was told. Marking never reads it


@dataclass(frozen=True)
class Progress:
    """One student's work on a lesson, by step."""

    name: str = ""
    replies: dict[int, Reply] = field(default_factory=dict)
    attempts: dict[int, Attempt] = field(default_factory=dict)
    step: int = 0  # where they are

    def has_solved(self, step: int) -> bool:
        return step in self.attempts and self.attempts[step].solved


def _origin(of: Experiment) -> object:
    return of.source.title, of.source.built_in, of.source.recipe, of.data.features, len(of.data.classes)


def differences(one: Experiment, other: Experiment) -> set[str]:
    """By the names of settings, and "data", "points", "split" and "models"."""
    pairs = [pair for pair in zip(one.models, other.models, strict=False) if pair[0] != pair[1]]
    found = {name for a, b in pairs for name in SETTINGS if getattr(a, name) != getattr(b, name)}
    parts = {
        "data": _origin(one) != _origin(other),
        "points": one.data != other.data,
        "split": (one.split.share, one.split.seed) != (other.split.share, other.split.seed),
        "models": len(one.models) != len(other.models),
    }
    if parts["points"] and parts["split"] and one.data.cases is not None and not parts["data"]:
        parts["points"] = bool(points_changed(one, other))  # a split deals the same cases into other points
    return found | {name for name, differs in parts.items() if differs}
