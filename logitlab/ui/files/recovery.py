"""Unsaved experiments in the user's folder: one folder for each, with what is known of its file."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from logitlab.atomic import KnownFile, remove, write_atomically
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import SUFFIX, read_saved, write_saved
from logitlab.held_files import patiently
from logitlab.ui.backup import Copy, new_name
from logitlab.ui.folders import user_folder


class About(NamedTuple):
    """What can be said of the work without reading it."""

    name: str = ""
    points: int = 0
    path: str = ""  # the file that it belongs to, if it has one
    digest: str = ""

    @property
    def file(self) -> KnownFile | None:
        return KnownFile(Path(self.path), self.digest) if self.path else None


class Work(NamedTuple):
    experiment: Experiment
    step: int | None
    about: About

    @classmethod
    def of(cls, experiment: Experiment, step: int | None = None, file: KnownFile | None = None) -> "Work":
        about = About(experiment.source.title, len(experiment.data))
        if file:
            about = About(file.path.name, about.points, str(file.path), file.digest or "")
        return cls(experiment, step, about)


class WorkFolder(Copy[Work]):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.file, self._about = path / f"work{SUFFIX}", path / "about.json"
        self._origin = path / "origin"  # version 0.1 kept only the file's path, here

    def about(self) -> About:
        with suppress(OSError, ValueError, TypeError, RecursionError):
            about = About(**json.loads(self._about.read_bytes()))
            if list(map(type, about)) == list(map(type, About())):
                return about
        with suppress(OSError):
            return About(path=os.fsdecode(self._origin.read_bytes()))
        return About()

    def read(self) -> Work:
        return Work(*read_saved(self.file), self.about())

    def move_out(self) -> Path:
        """For an unreadable file, so that later starts do not try it again."""
        kept = self.path.with_suffix(SUFFIX)
        try:
            self.file.replace(kept)
        except OSError:
            return self.file
        self.clear()
        return kept

    def _write(self, work: Work) -> None:
        self.path.mkdir(mode=0o700, exist_ok=True)
        if work.about.path != self.about().path:  # a crash must not pair this work with another's file
            for stale in (self._origin, self._about):
                patiently(partial(stale.unlink, missing_ok=True))
        write_saved(self.file, work.experiment, work.step)
        if work.about != self.about():
            write_atomically(self._about, json.dumps(work.about._asdict()).encode())

    def _remove(self) -> None:
        remove(self.file)  # even if it is held for a moment, or the next start would recover it
        shutil.rmtree(self.path, ignore_errors=True)


def new_folder() -> WorkFolder:
    return WorkFolder(user_folder("recovery") / new_name())


def abandoned_folders() -> Iterator[WorkFolder]:
    """The newest first, each now locked by this process."""
    for path in sorted(user_folder("recovery").glob("*-*"), reverse=True):
        if path.is_dir() and (folder := WorkFolder(path)).claim():
            if folder.file.exists():
                yield folder
            else:
                folder.clear()
