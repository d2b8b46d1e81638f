"""Finding lessons: those of the course by name, and any other by its path."""

import os
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from logitlab.errors import input_error
from logitlab.lessons.lesson import Lesson
from logitlab.messages import tr, tr_later
from logitlab.resources import resource

SUFFIX, HAND_IN_SUFFIX = ".logitlesson", ".logitwork"
WORDS = ("title", "about", "text", "prompt", "answer")  # the keys that the catalogues translate
PATHS = {"machine-learning": tr_later("Machine learning"), "statistics": tr_later("Statistics")}
_LONGEST_NAME = 100  # letters, since Windows allows a whole path only 260
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)  # Windows keeps these names


class CourseEntry(NamedTuple):
    name: str
    title: str  # in English, as is the next
    about: str
    paths: tuple[str, ...]


class Place(NamedTuple):
    """Where a lesson lies on one path through the course."""

    path: str | None = None
    before: Path | None = None
    after: Path | None = None


def course() -> dict[str, Path]:
    """By name, in teaching order. The file `03-descent.toml` is the third lesson, named `descent`."""
    return {path.stem.partition("-")[2]: path for path in sorted(resource("lessons").glob("*.toml"))}


def _written(file: Path) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(file.read_text("utf-8"))


def translated(lesson: Lesson, file: Path) -> Lesson:
    """A lesson of the course, with its words in the present language. A teacher's own stays as it is."""
    if file not in course().values():
        return lesson

    def words(of: dict[str, Any]) -> dict[str, Any]:
        return {key: tr(of[key]) for key in WORDS if key in of}

    written = _written(file)
    steps = (replace(step, **words(own)) for step, own in zip(lesson.steps, written["steps"], strict=True))
    return replace(lesson, steps=tuple(steps), **words(written))


@cache
def listings() -> list[CourseEntry]:
    """A lesson that names no path lies on all."""
    contents = {name: _written(path) for name, path in course().items()}
    return [
        CourseEntry(name, each["title"], each["about"], tuple(each.get("paths", PATHS)))
        for name, each in contents.items()
    ]


def place_of(file: Path, path: str | None) -> Place:
    """On that path if the lesson lies on it, and otherwise on its own first."""
    files = course()
    if file not in files.values():
        return Place()
    own = next(each.paths for each in listings() if files[each.name] == file)
    path = path if path in own else own[0]
    row = [None, *(files[each.name] for each in listings() if path in each.paths), None]
    return Place(path, row[row.index(file) - 1], row[row.index(file) + 1])


def file_name(title: str) -> str:
    """A suggestion that every system accepts, without its suffix."""
    words = "".join(letter if letter.isalnum() else " " for letter in title).split()
    name = " ".join(words)[:_LONGEST_NAME].encode()[:200].decode(errors="ignore").strip()
    return f"{name}_" if _DEVICE.fullmatch(name) else name or tr("Lesson")


def find_lesson(wanted: str | Path) -> Path:
    """A Path is a file. A text is a name or a number in the course, or else a file."""
    lessons = course()
    if isinstance(wanted, str):
        for place, (name, path) in enumerate(lessons.items(), 1):
            if wanted.strip().lower() in (name, str(place)):
                return path
    if os.path.isfile(wanted):  # noqa: PTH113 (`Path.is_file` raises on a name that is too long)
        return Path(wanted)
    message = tr_later("There is no lesson “{name}”: give a {suffix} file, or one of {names}.")
    raise input_error(message, name=wanted, suffix=SUFFIX, names=", ".join(lessons))
