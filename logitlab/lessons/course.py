"""Finding lessons: those of the course by name, and any other by its path."""

import os
from pathlib import Path
from typing import NamedTuple

from logitlab.errors import input_error
from logitlab.messages import tr_later
from logitlab.resources import resource

SUFFIX = ".logitlesson"


class CourseEntry(NamedTuple):
    name: str
    title: str
    about: str


def course() -> dict[str, Path]:
    """By name, in teaching order. The file `03-descent.toml` is the third lesson, named `descent`."""
    return {path.stem.partition("-")[2]: path for path in sorted(resource("lessons").glob("*.toml"))}


def listings() -> list[CourseEntry]:
    import tomllib

    contents = {name: tomllib.loads(path.read_text("utf-8")) for name, path in course().items()}
    return [CourseEntry(name, each["title"], each["about"]) for name, each in contents.items()]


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
