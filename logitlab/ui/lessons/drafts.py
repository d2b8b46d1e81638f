"""The autosaved copies of lessons that are being written."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from logitlab.atomic import remove, write_atomically
from logitlab.errors import InputError, input_error
from logitlab.lessons.course import SUFFIX
from logitlab.lessons.lesson import Lesson
from logitlab.ui.backup import Copy, new_name
from logitlab.ui.folders import user_folder


class Draft(NamedTuple):
    lesson: Lesson
    file: tuple[Path, str | None] | None  # where it was last saved, and the digest of what was there


class DraftFile(Copy[Draft]):
    def _write(self, work: Draft) -> None:
        from logitlab.lessons.file_format import encode

        file = work.file and (str(work.file[0]), work.file[1])
        write_atomically(self.path.with_suffix(".json"), json.dumps(file).encode())
        write_atomically(self.path, encode(work.lesson))

    def _remove(self) -> None:
        for path in (self.path, self.path.with_suffix(".json")):
            remove(path)


def _file_of(draft: Path) -> tuple[Path, str | None] | None:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        path, digest = json.loads(draft.with_suffix(".json").read_bytes())
        return Path(path), digest
    return None


def new_draft_file() -> DraftFile:
    return DraftFile(user_folder("lesson-drafts") / f"{new_name()}{SUFFIX}")


def _abandoned() -> Iterator[Path]:
    """Those that a crash left behind, the newest first."""
    for path in sorted(user_folder("lesson-drafts").glob(f"*{SUFFIX}"), reverse=True):
        if (file := DraftFile(path)).claim():
            file.release()
            yield path


def has_abandoned_draft() -> bool:
    return any(_abandoned())


def newest_abandoned_draft() -> tuple[Draft, Path]:
    from logitlab.lessons.file_format import load

    if (path := next(_abandoned(), None)) is None:
        raise input_error("There is no unsaved lesson to recover.")
    try:
        return Draft(load(path, is_draft=True), _file_of(path)), path
    except InputError as error:
        with suppress(OSError):  # or it would stand before the older ones for ever
            path = path.replace(path.with_suffix(".unreadable"))
        raise input_error(
            "Unsaved work could not be recovered from “{path}”. {reason}", path=path, reason=error
        ) from error
