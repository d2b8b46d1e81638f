"""A lesson as the window plays it. Every scene is complete, so no step depends on the one before."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import SETTINGS
from logitlab.lessons.goals import Goal
from logitlab.training.playhead import Playhead

MAX_LESSON_STEPS = 100
MAX_TITLE, MAX_PROMPT, MAX_TEXT = 80, 300, 1_000  # characters
MAX_MARKED = 1_000
OTHER_CONTROLS = ("timeline", "tools", "classes", "split", "recipe", "numbers")  # besides the settings

CoursePath = Literal["machine-learning", "statistics"]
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
    """A prompt is a task if it has goals, and otherwise a question. Either has an answer."""

    title: str
    text: str
    scene: Scene
    prompt: str = ""
    goals: tuple[Goal, ...] = ()
    answer: str = ""
    answer_scene: Scene | None = None  # None: the same scene

    def scene_at(self, answered: bool) -> Scene:
        return self.answer_scene if answered and self.answer_scene else self.scene

    @cached_property
    def _may_change(self) -> set[str]:
        """What a task leaves to the student: whatever its own solution changes, and the controls it names."""
        return differences(self.scene.experiment, self.scene_at(True).experiment) | set(self.scene.controls)

    def on_script(self, answered: bool, experiment: Experiment, step: int | None) -> bool:
        """Whether the text still describes what is on screen. Zooming or opening a view changes nothing."""
        scene = self.scene_at(answered)
        changed = differences(scene.experiment, experiment)
        if self.goals and not answered:
            return changed <= self._may_change
        moved = scene.show != "play" and step != scene.playhead().step
        return not (changed or moved)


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

    @cached_property
    def pages(self) -> list[Page]:
        pages = (Page(index, answered) for index in range(len(self.steps)) for answered in (False, True))
        return [page for page in pages if self.steps[page.step].prompt or not page.answered]


def _origin(of: Experiment) -> object:
    return of.source.title, of.source.recipe, of.data.features, len(of.data.classes)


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
    return found | {name for name, differs in parts.items() if differs}
