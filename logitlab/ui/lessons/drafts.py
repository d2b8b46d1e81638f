"""The autosaved copies of lessons that are being written."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from logitlab.atomic import write_atomically
from logitlab.errors import InputError, input_error
from logitlab.lessons.course import SUFFIX
from logitlab.lessons.lesson import Lesson
from logitlab.ui.backup import Copy, new_name
from logitlab.ui.folders import user_folder


class DraftFile(Copy[Lesson]):
    def _write(self, work: Lesson) -> None:
        from logitlab.lessons.file_format import encode

        write_atomically(self.path, encode(work))

    def _remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()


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


def newest_abandoned_draft() -> tuple[Lesson, Path]:
    from logitlab.lessons.file_format import load

    if (path := next(_abandoned(), None)) is None:
        raise input_error("There is no unsaved lesson to recover.")
    try:
        return load(path), path
    except InputError as error:
        with suppress(OSError):  # or it would stand before the older ones for ever
            path = path.replace(path.with_suffix(".unreadable"))
        raise input_error(
            "Unsaved work could not be recovered from “{path}”. {reason}", path=path, reason=error
        ) from error
