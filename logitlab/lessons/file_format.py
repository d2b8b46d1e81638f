"""Reading and writing lesson files: TOML as people write it, or the same keys in JSON as the app does."""

import codecs
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from logitlab.cancel import checkpoint
from logitlab.errors import input_error
from logitlab.experiment.open_view import OpenView
from logitlab.experiment.saving import plain, saved_open_view, saved_viewport, to_saved
from logitlab.experiment.schema import SavedExperiment
from logitlab.lessons.lesson import MAX_MARKED, Lesson, Scene, Step
from logitlab.lessons.scene_building import build_lesson, refusing
from logitlab.lessons.schema import FORMAT, Change, SavedLesson, SavedStep
from logitlab.messages import tr_later
from logitlab.wording import encodable

MAX_LESSON_BYTES = 50_000_000
# The TOML reader is plain Python, and its work grows with the square of a key's length.
MAX_TOML_BYTES, MAX_TOML_LINE = 200_000, 2_000

_Shape = TypeVar("_Shape")


class _Header(msgspec.Struct):
    logitlab_lesson: Any = None


def load(path: Path) -> Lesson:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_LESSON_BYTES + 1)
    except OSError as error:
        raise input_error(
            "“{name}” could not be read: {cause}.", name=path.name, cause=error.strerror or error
        ) from error
    return decode(content)


def decode(content: bytes) -> Lesson:
    """Raises InputError for a file that is damaged, newer, too large or not a lesson."""
    if len(content) > MAX_LESSON_BYTES:
        raise input_error(
            "The lesson is larger than the limit of {limit} MB.", limit=MAX_LESSON_BYTES // 1_000_000
        )
    content = content.removeprefix(codecs.BOM_UTF8)
    with refusing():
        table = None if content.lstrip().startswith(b"{") else _toml(content)

    def read_as(shape: type[_Shape]) -> _Shape:
        with refusing():
            if table is None:
                return msgspec.json.decode(content, type=shape)
            return msgspec.convert(table, shape)

    version = read_as(_Header).logitlab_lesson
    if not isinstance(version, int):
        raise input_error("The file is not a LogitLab lesson.")
    if version > FORMAT:
        raise input_error("The lesson was made by a newer LogitLab, so update LogitLab to open it.")
    return build_lesson(read_as(SavedLesson))


def _toml(content: bytes) -> dict[str, Any]:
    if b"logitlab_lesson" not in content:
        return {}
    if len(content) > MAX_TOML_BYTES or max(map(len, content.splitlines())) > MAX_TOML_LINE:
        message = tr_later("A lesson in TOML can have {limit:,} bytes, and {line_limit:,} a line.")
        raise input_error(message, limit=MAX_TOML_BYTES, line_limit=MAX_TOML_LINE)
    return tomllib.loads(content.decode())


def encode(lesson: Lesson) -> bytes:
    """With every point inside it, so that it is the same lesson on any computer."""
    keys: list[object] = []  # for each saved experiment, what scenes must have in common to share it
    saved: list[SavedExperiment] = []

    def change(scene: Scene) -> Change:
        checkpoint()
        experiment = scene.experiment
        # Students get the points that were shown, and not the other columns of the teacher's table.
        source = experiment.source if experiment.source.built_in else replace(experiment.source, table=None)
        if (key := (source, experiment.data, experiment.split)) not in keys:
            keys.append(key)
            saved.append(to_saved(replace(experiment, source=source, open_view=OpenView())))
        view = saved_open_view(experiment)
        return Change(
            data=keys.index(key),
            compare=msgspec.to_builtins(tuple(map(plain, experiment.models))),
            active=int(experiment.active),
            view=saved_viewport(experiment),
            show=scene.show,
            panel=view.name or "",
            choices=view.choices,
            controls=scene.controls,
            marked=view.marked[:MAX_MARKED],
            quiet=scene.quiet,
        )

    def written(step: Step) -> SavedStep:
        first, then = change(step.scene), change(step.answer_scene) if step.answer_scene else None
        title, text, prompt, answer = map(encodable, (step.title, step.text, step.prompt, step.answer))
        return SavedStep(title, text, first, prompt, step.goals, answer, then)

    steps = tuple(map(written, lesson.steps))
    whole = SavedLesson(FORMAT, encodable(lesson.title), steps, lesson.about, experiments=tuple(saved))
    content = msgspec.json.encode(whole) + b"\n"
    if len(content) > MAX_LESSON_BYTES:
        raise input_error(
            "The lesson would be larger than the limit of {limit} MB, so use fewer points or fewer steps.",
            limit=MAX_LESSON_BYTES // 1_000_000,
        )
    return content
