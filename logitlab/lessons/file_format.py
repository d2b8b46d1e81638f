"""Reading and writing lesson files: TOML as people write it, or the same keys in JSON as the app does."""

import codecs
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from logitlab.errors import input_error
from logitlab.experiment.document import Experiment
from logitlab.held_files import cause, open_to_read
from logitlab.lessons.course import translated
from logitlab.lessons.lesson import Lesson, Scene, Step
from logitlab.lessons.scene_building import build_lesson, refusing
from logitlab.lessons.scene_writing import SceneWriter, readable
from logitlab.lessons.schema import FORMAT, SavedLesson, SavedStep
from logitlab.messages import tr_later
from logitlab.wording import encodable

MAX_LESSON_BYTES = 50_000_000
# The TOML reader is plain Python, and its work grows with the square of a key's length.
MAX_TOML_BYTES, MAX_TOML_LINE = 200_000, 2_000

_Shape = TypeVar("_Shape")


class _Header(msgspec.Struct):
    logitlab_lesson: Any = None


def load(path: Path, is_draft: bool = False) -> Lesson:
    try:
        with open_to_read(path) as file:
            content = file.read(MAX_LESSON_BYTES + 1)
    except OSError as error:
        raise input_error(
            "“{name}” could not be read: {cause}.", name=path.name, cause=cause(error, path)
        ) from error
    return translated(decode(content, is_draft), path)


def decode(content: bytes, is_draft: bool = False) -> Lesson:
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
    return build_lesson(read_as(SavedLesson), is_draft)


def _toml(content: bytes) -> dict[str, Any]:
    if b"logitlab_lesson" not in content:
        return {}
    if len(content) > MAX_TOML_BYTES or max(map(len, content.splitlines())) > MAX_TOML_LINE:
        message = tr_later("A lesson in TOML can have {limit:,} bytes, and {line_limit:,} a line.")
        raise input_error(message, limit=MAX_TOML_BYTES, line_limit=MAX_TOML_LINE)
    return tomllib.loads(content.decode())


def encode(lesson: Lesson) -> bytes:
    """With every point inside it, so that it is the same lesson on any computer."""
    writer, first_screen = SceneWriter(), Scene(Experiment.opening())

    def written(step: Step) -> SavedStep:
        is_choice, is_number = step.reply == "choice", step.reply == "number"
        return SavedStep(
            title=encodable(step.title),
            text=encodable(step.text),
            prompt=encodable(step.prompt),
            reply=step.reply,
            options=tuple(map(encodable, step.options)) if is_choice else (),
            right=int(step.right) if is_choice and step.right else step.right,
            tolerance=step.tolerance if is_number and step.tolerance else None,
            answer=encodable(step.answer),
            goals=step.goals,
            may_change=step.may_change,
            most_points=step.most_points,
            set=writer.change(first_screen, step.scene, with_data=True),
            then=writer.change(step.scene, step.answer_scene) if step.answer_scene else None,
        )

    whole = SavedLesson(
        logitlab_lesson=FORMAT,
        title=encodable(lesson.title),
        about=encodable(lesson.about),
        paths=lesson.paths,
        homework=lesson.is_homework,
        steps=tuple(map(written, lesson.steps)),
        experiments=tuple(writer.experiments),
    )
    content = readable(whole)
    if len(content) > MAX_LESSON_BYTES:
        raise input_error(
            "The lesson would be larger than the limit of {limit} MB, so use fewer points or fewer steps.",
            limit=MAX_LESSON_BYTES // 1_000_000,
        )
    return content
