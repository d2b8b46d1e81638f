"""What is on the slide: only what the step uses, and what the teacher has asked for."""

from dataclasses import dataclass

from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import SETTINGS
from logitlab.lessons.lesson import Step
from logitlab.training.playhead import Playhead

_MAIN_SETTINGS = (*(name for name, each in SETTINGS.items() if not (each.is_rare or each.of_descent)), "rate")
_ALL_CONTROLS = (*_MAIN_SETTINGS, "numbers", "slice", "view-controls")
# The canvas's share of the width, beside a view.
_SMALL, _HALF = 0.36, 0.48
_DRAW_ON_THE_CANVAS = ("sigmoid", "explain", "classes", "beat", "resample", "truth")
_OWN_LINE = ("beat-direction", "beat-position", "beat-steepness", "beat-swap")
_OF_ITS_OWN_VIEW = ("no-canvas", "no-view", "no-details")
_NEED_HEIGHT, _NEED_WIDTH = ("space", "landscape", "step", "threshold"), ("weights", "table", "code")


@dataclass(frozen=True)
class Plan:
    names: tuple[str, ...]  # as in a step's `controls`
    canvas_share: float  # 0 without a canvas, and 1 without a view
    is_wide: bool  # whether the pictures need the whole width
    is_tall: bool  # whether the view should have the whole height, and the canvas go under the words


def named_by(step: Step, answered: bool) -> tuple[str, ...]:
    """A task also gets the means to solve it."""
    scene = step.scene_at(answered)
    names = [*scene.controls, *["timeline"] * (scene.show == "play")]
    if step.is_task and scene.experiment.open_view.name == "beat":
        is_by_hand = any(goal.goal == "by_hand" for goal in step.goals)
        names += _OWN_LINE if is_by_hand else ["view-controls"]
    elif step.is_task:
        names += [name for name in (*SETTINGS, "split", "points") if name in step.means]
    return tuple(dict.fromkeys(names))


def plan_for(
    experiment: Experiment,
    playhead: Playhead,
    step: Step | None = None,
    answered: bool = False,
    all_controls: bool | None = None,
    view_alone: bool | None = None,
) -> Plan:
    """The last two are the teacher's choices, which None leaves to the step."""
    scene, view = step.scene_at(answered) if step else None, experiment.open_view.name
    names = named_by(step, answered) if step else ("slice", *["half-canvas"] * (view not in _NEED_WIDTH))
    if view and (scene is None or view != scene.experiment.open_view.name):  # the teacher opened it
        names = (*(name for name in names if name not in _OF_ITS_OWN_VIEW), "view-controls", "caption")
    if playhead.playing or playhead.step != (scene.playhead().step if scene else None):
        names += ("timeline",)
    if all_controls:
        names = tuple(name for name in names if name not in ("no-view", "no-details"))
    share = _canvas_share(view, names, view_alone)
    is_wide, is_tall = _is_wide(experiment, share), _is_tall(experiment, share)
    if step and view_alone is None:  # the words stay in their place when the answer brings another picture
        other = step.scene_at(not answered)
        pictures = other.experiment, _canvas_share(other.experiment.open_view.name, other.controls)
        is_wide |= _is_wide(*pictures) and not _is_tall(*pictures)
    if all_controls or (all_controls is None and not (step or view or len(experiment.models) > 1)):
        names += _ALL_CONTROLS
    return Plan(tuple(dict.fromkeys(names)), share, is_wide, is_tall)


def _canvas_share(view: str | None, names: tuple[str, ...], view_alone: bool | None = None) -> float:
    if view is None or ("no-view" in names and view_alone is None):
        return 1
    if "no-canvas" in names if view_alone is None else view_alone:
        return 0
    is_half = "half-canvas" in names or (view in _DRAW_ON_THE_CANVAS and "small-canvas" not in names)
    return _HALF if is_half else _SMALL


def _is_wide(experiment: Experiment, canvas_share: float) -> bool:
    """Four models make a square."""
    if canvas_share == 0:
        return experiment.open_view.name in _NEED_WIDTH
    return canvas_share < 1 or len(experiment.models) in (2, 3)


def _is_tall(experiment: Experiment, canvas_share: float) -> bool:
    return (
        canvas_share == _SMALL and experiment.open_view.name in _NEED_HEIGHT and len(experiment.models) == 1
    )
