"""Saved experiments on disk. The format is imported on first use, since the first frame does not need it."""

from pathlib import Path

from logitlab.atomic import read_whole, write_atomically
from logitlab.experiment.document import Experiment

SUFFIX = ".logitlab"


def is_saved(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def read_saved(path: Path) -> tuple[Experiment, int | None]:
    from logitlab.experiment.file_format import decode

    return decode(read_whole(path))


def saved_bytes(experiment: Experiment, step: int | None) -> bytes:
    from logitlab.experiment.file_format import encode

    return encode(experiment, step)


def write_saved(path: Path, experiment: Experiment, step: int | None) -> None:
    write_atomically(path, saved_bytes(experiment, step))
