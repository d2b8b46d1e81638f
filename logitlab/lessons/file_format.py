"""Reading and writing lesson files: TOML as people write it, or the same keys in JSON as the app does."""

import codecs
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from logitlab.cancel import checkpoint
from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.file_format import SavedExperiment, to_saved
from logitlab.lessons.lesson import Lesson, Scene, Step
from logitlab.lessons.schema import FORMAT, Change, SavedLesson, SavedStep
from logitlab.lessons.scene_building import staged, without_points
from logitlab.wording import encodable

MAX_LESSON_BYTES = 50_000_000
# The TOML reader is plain Python, and its work grows with the square of a key's length.
MAX_TOML_BYTES, MAX_TOML_LINE = 200_000, 2_000
_TOO_LARGE = f"larger than the limit of {MAX_LESSON_BYTES // 1_000_000} MB"


class _Header(msgspec.Struct):
    logitlab_lesson: Any = None


def load(path: Path) -> Lesson:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_LESSON_BYTES + 1)
    except OSError as error:
        raise InputError(f"“{path.name}” could not be read: {error.strerror or error}.") from error
    return decode(content)


def decode(content: bytes) -> Lesson:
    """Raises InputError for a file that is damaged, newer, too large or not a lesson."""
    if len(content) > MAX_LESSON_BYTES:
        raise InputError(f"The lesson is {_TOO_LARGE}.")
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        table = None if content.lstrip().startswith(b"{") else _toml(content)
        header = (
            msgspec.json.decode(content, type=_Header) if table is None else msgspec.convert(table, _Header)
        )
    except (ValueError, RecursionError) as error:
        raise _unusable(error) from error
    version = header.logitlab_lesson
    if not isinstance(version, int):
        raise InputError("The file is not a LogitLab lesson.")
    if version > FORMAT:
        raise InputError("The lesson was made by a newer LogitLab, so update LogitLab to open it.")
    try:
        if table is None:
            return staged(msgspec.json.decode(content, type=SavedLesson))
        return staged(msgspec.convert(table, SavedLesson))
    except (ValueError, RecursionError, InputError) as error:
        raise _unusable(error) from error


def _toml(content: bytes) -> dict[str, Any]:
    if b"logitlab_lesson" not in content:
        return {}
    if len(content) > MAX_TOML_BYTES or max(map(len, content.splitlines())) > MAX_TOML_LINE:
        raise InputError(f"A lesson in TOML can have {MAX_TOML_BYTES:,} bytes, and {MAX_TOML_LINE:,} a line.")
    return tomllib.loads(content.decode())


def _unusable(error: Exception) -> InputError:
    reason = " ".join(str(error).replace("`", "").replace(" - at $.", ", at ").split()).rstrip(".")
    return InputError(f"The lesson cannot be used ({reason[:240]}).")


def encode(lesson: Lesson) -> bytes:
    """With every point inside it, so that it is the same lesson on any computer."""
    held: list[Experiment] = []
    saved: list[SavedExperiment] = []

    def change(scene: Scene) -> Change:
        checkpoint()
        experiment = scene.experiment
        # Students get the points that were shown, and not the other columns of the teacher's table.
        source = experiment.source if experiment.source.built_in else replace(experiment.source, table=None)
        keys = [(each.source, each.data, each.split) for each in held]
        if (key := (source, experiment.data, experiment.split)) not in keys:
            keys.append(key)
            held.append(replace(experiment, source=source))
            saved.append(to_saved(held[-1]))
        plain = without_points(experiment)
        return Change(
            data=keys.index(key),
            compare=msgspec.to_builtins(plain.models),
            active=plain.active,
            view=plain.view,
            show=scene.show,
            panel=scene.panel or "",
            controls=scene.controls,
            marked=scene.marked,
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
        raise InputError(f"The lesson would be {_TOO_LARGE}, so use fewer points or fewer steps.")
    return content
