"""From a lesson file's changes to complete scenes, checking all that the window takes for granted."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

import msgspec

from logitlab.cancel import checkpoint
from logitlab.data.catalogue import CATALOGUE, Generated
from logitlab.data.selection import Selection
from logitlab.data.source import built_in
from logitlab.errors import InputError, cause_of, input_error
from logitlab.experiment import edits
from logitlab.experiment.carrying_over import as_kind, with_names_of
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import given
from logitlab.experiment.lock import set_lock
from logitlab.experiment.restoring import check_viewport, from_saved
from logitlab.experiment.schema import SavedExperiment
from logitlab.experiment.settings import SETTINGS, Settings
from logitlab.experiment.viewport import Bounds, Viewport
from logitlab.lessons.lesson import Lesson, Scene, Step
from logitlab.lessons.schema import BuiltIn, Change, SavedLesson, SavedStep
from logitlab.lessons.text import from_plain
from logitlab.messages import tr, tr_later

MAX_LESSON_VALUES = 10_000_000  # over all the points and starting weights that a lesson holds or has made


@contextmanager
def refusing(step: int | None = None) -> Iterator[None]:
    """Turns whatever is wrong with a lesson file into one sentence."""
    try:
        yield
    except (ValueError, RecursionError, InputError) as error:
        if step is None:
            raise input_error("The lesson cannot be used: {cause}", cause=cause_of(error)) from error
        message = tr_later("The lesson cannot be used at step {step}: {cause}")
        raise input_error(message, step=step, cause=cause_of(error)) from error


def build_lesson(saved: SavedLesson, is_draft: bool = False) -> Lesson:
    """A draft's questions and tasks may be unfinished."""
    builder, steps = SceneBuilder(saved.experiments), []
    with refusing():
        start = builder.changed(Scene(Experiment.opening()), saved.start)
    for place, step in enumerate(saved.steps, 1):
        with refusing(place):
            if saved.logitlab_lesson >= 3:
                steps.append(builder.step(start, step))
            else:
                older = builder.step(start, _without_markup(step))
                answer_scene = older.answer_scene and _as_it_was_presented(older.answer_scene)
                steps.append(
                    replace(older, scene=_as_it_was_presented(older.scene), answer_scene=answer_scene)
                )
            if (saved.homework or not is_draft) and (lack := what_is_missing(steps[-1], saved.homework)):
                raise InputError(lack)
    return Lesson(saved.title, tuple(steps), saved.about, saved.paths, saved.homework)


def first_unfinished(lesson: Lesson) -> tuple[int, str] | None:
    """A step, from 0, and what it lacks."""
    lacks = (what_is_missing(step, lesson.is_homework) for step in lesson.steps)
    return next(((index, lack) for index, lack in enumerate(lacks) if lack), None)


def what_is_missing(step: Step, is_homework: bool = False) -> str | None:
    if step.goals and not (step.prompt and (step.answer_scene or is_homework)):
        return tr("A task needs a prompt, and its solution.")
    if step.reply and not step.prompt:
        return tr("A question needs a prompt.")
    if step.reply and step.goals:
        return tr("A step can have goals or take a reply, but not both.")
    if step.reply == "choice" and (len(step.options) < 2 or not all(map(str.strip, step.options))):
        return tr("A choice needs at least two options, and none may be empty.")
    if step.reply == "choice" and not (is_homework or step.right in range(1, len(step.options) + 1)):
        return tr("A choice needs its right option.")
    if step.reply == "number" and step.right is None and not is_homework:
        return tr("The question needs its right number.")
    if unknown := set(step.may_change) - {
        *SETTINGS,
        "data",
        "points",
        "split",
        "models",
        "best_fit",
        "marked",
    }:
        return tr("There is no setting “{name}”.", name=min(unknown))
    return None


def _without_markup(step: SavedStep) -> SavedStep:
    texts = {name: from_plain(getattr(step, name)) for name in ("text", "prompt", "answer")}
    return msgspec.structs.replace(step, **texts)


def _as_it_was_presented(scene: Scene) -> Scene:
    """Names what Present showed unasked in the days of formats 1 and 2, since the text may speak of it."""
    experiment, has_view = scene.experiment, scene.experiment.open_view.name is not None
    has_column = not {*SETTINGS, "split", "recipe"}.isdisjoint(scene.controls)
    shown = {
        "numbers": has_column or not (has_view or len(experiment.models) > 1),
        "timeline": isinstance(scene.show, int) and scene.show > 0,
        "classes": True,
        "slice": len(experiment.data.predictors) > 2,
        "view-controls": has_view,
        "caption": True,
    }
    unasked = (name for name, was_shown in shown.items() if was_shown and name not in scene.controls)
    return replace(scene, controls=(*scene.controls, *unasked))


class SceneBuilder:
    """Scenes with the same data share it, and all that is made counts against one limit."""

    def __init__(
        self, experiments: tuple[SavedExperiment, ...], most_values: int = MAX_LESSON_VALUES
    ) -> None:
        self._saved, self._most_values = experiments, most_values
        self._made: dict[BuiltIn | int, Experiment] = {}
        self._values = 0

    def step(self, start: Scene, saved: SavedStep) -> Step:
        scene = self.changed(start, saved.set)
        answer_scene = self.changed(scene, saved.then) if saved.then else None
        return Step(
            saved.title,
            saved.text,
            scene,
            saved.prompt,
            saved.goals,
            saved.answer,
            answer_scene,
            saved.reply,
            saved.options,
            saved.right,
            saved.tolerance or 0.0,
            saved.may_change,
            saved.most_points,
        )

    def changed(self, scene: Scene, change: Change) -> Scene:
        checkpoint()
        experiment = _with_models(self._with_data(scene.experiment, change), change)
        experiment = with_viewport(experiment, change)
        self._count_values(sum(len(model.start) for model in experiment.models))
        view = scene.experiment.open_view
        if change.data is not None:
            view = replace(view, marked=())
        view = replace(view, **given(name=change.panel, choices=change.choices, marked=change.marked))
        if any(row >= len(experiment.data) for row in view.marked):
            raise input_error("A marked point is not in the data.")
        experiment = replace(experiment, open_view=replace(view, name=view.name or None))
        changes = given(show=change.show, controls=change.controls, quiet=change.quiet)
        return replace(scene, experiment=experiment, **changes)

    def _with_data(self, experiment: Experiment, change: Change) -> Experiment:
        if change.data is not None:
            if change.data not in self._made:
                self._made[change.data] = self._make(change.data)
            experiment = replace(self._made[change.data], models=experiment.models, active=experiment.active)
        if change.split:
            self._count_values(len(experiment.data))
            experiment = edits.resplit(change.split.share, change.split.seed).apply(experiment)
        for move in change.move:
            if move.row >= len(experiment.data):
                raise input_error("A moved point is not in the data.")
            self._count_values(experiment.data.points.size)
            experiment = set_lock(False).then(edits.move_point(move.row, move.to)).apply(experiment)
        return experiment

    def _make(self, data: BuiltIn | int) -> Experiment:
        if isinstance(data, BuiltIn):
            experiment = _built_in(data)
        elif data < len(self._saved):
            self._count_values(recipe.size if (recipe := self._saved[data].source.recipe) else 0)
            experiment = from_saved(self._saved[data])[0]
        else:
            raise input_error("Its data is not among the lesson’s experiments.")
        self._count_values(experiment.data.points.size)
        return experiment

    def _count_values(self, values: int) -> None:
        self._values += values
        if self._values > self._most_values:
            raise input_error(
                "The lesson’s data comes to more than the limit of {limit:,} values.", limit=self._most_values
            )


def _built_in(data: BuiltIn) -> Experiment:
    if data.name not in CATALOGUE:
        raise input_error("The data must be one of {names}.", names=", ".join(CATALOGUE))
    entry, recipe = CATALOGUE[data.name], None
    asked = given(size=data.size, noise=data.noise, seed=data.seed)
    if isinstance(entry, Generated):
        recipe = replace(entry.recipe, **asked)
    elif asked:
        raise input_error("{name} is a fixed table, so it has no size, noise or seed.", name=data.name)
    return Experiment.of(
        built_in(data.name, Selection(data.label, data.features, data.classes, data.categorical), recipe)
    )


def _patched(settings: Settings, patch: dict[str, Any]) -> Settings:
    values = asdict(settings)
    if unknown := patch.keys() - values.keys():
        raise input_error("There is no setting “{name}”.", name=min(unknown))
    model = msgspec.convert(values | patch, Settings).model
    return msgspec.convert(asdict(as_kind(settings, model)) | patch, Settings)


def _with_models(experiment: Experiment, change: Change) -> Experiment:
    models = tuple(_patched(each, change.model or {}) for each in experiment.models)
    active = experiment.active
    if change.compare:
        models, active = tuple(_patched(models[0], patch) for patch in change.compare), 0
    active = active if change.active is None else change.active
    if active >= len(models):
        raise input_error("The model in use is not among its models.")
    models = tuple(with_names_of(each, experiment.data.predictors) for each in models)
    return replace(experiment, models=models, active=active)


def with_viewport(experiment: Experiment, change: Change) -> Experiment:
    viewport = (
        Viewport(**msgspec.structs.asdict(change.view), predictors=experiment.data.predictors)
        if change.view
        else experiment.viewport
    )
    if change.axes:
        if max(change.axes) >= len(experiment.data.predictors):
            raise input_error("Its axes are not among its features.")
        viewport = replace(viewport, axes=change.axes, on_plane=False).at_home(experiment.data)
    if change.bounds:  # they are in the features' units
        viewport = replace(viewport, bounds=Bounds(*change.bounds), on_plane=False)
    switches = given(
        ring_mistakes=change.rings,
        show_truth=change.truth,
        show_disagreement=change.disagreement,
        show_weights=change.weights,
        show_contours=change.contours,
        show_band=change.band,
        show_target=change.target,
    )
    viewport = replace(viewport, **switches)
    check_viewport(viewport, len(experiment.data.predictors))
    return replace(experiment, viewport=viewport)
