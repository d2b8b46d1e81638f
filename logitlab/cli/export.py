"""`logitlab export`: write a picture, an animation, a script, a table or an experiment."""

import os
import re
import sys
from pathlib import Path

from logitlab.atomic import write_atomically
from logitlab.cli.options import SOURCE_HELP, Parser, add_experiment_options, source_path, state_from
from logitlab.errors import InputError
from logitlab.export.formats import PICTURE_SUFFIXES, TEXT_FORMATS
from logitlab.export.size import Size
from logitlab.export.snapshot import Snapshot

_SUFFIXES = " ".join([*PICTURE_SUFFIXES, *TEXT_FORMATS])


def main(arguments: list[str]) -> int:
    parser = Parser("logitlab export", "Write what the window would show, without opening it.")
    parser.add_argument("source", metavar="SOURCE", help=SOURCE_HELP)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT", help=_SUFFIXES)
    picture = parser.add_argument_group("pictures").add_argument
    picture("--figure-size", type=_sides, metavar="WxH", help="of the layout (default 800x600 for one model)")
    picture("--scale", type=float, metavar="X", help="pixels to each of the layout's (default 2; GIF 1)")
    add_experiment_options(parser)
    options = parser.parse(arguments)
    path, suffix = options.output, options.output.suffix.lower()
    _check_output(path, source_path(options))
    if suffix in TEXT_FORMATS and (options.figure_size or options.scale is not None):
        raise InputError(f"--figure-size and --scale are for pictures, and “{path.name}” is not one.")
    experiment, playhead = state_from(options)
    snapshot = Snapshot(experiment, playhead.step)
    if suffix in TEXT_FORMATS:
        content = TEXT_FORMATS[suffix](snapshot)
    else:
        size = Size.usual(len(experiment.models), suffix)
        width, height = options.figure_size or (size.width, size.height)
        size = Size(width, height, size.scale if options.scale is None else options.scale)

        from logitlab.ui.exporting import pictures  # only pictures need Qt

        pictures.start_without_display()
        content = pictures.picture_bytes(snapshot, size, suffix)
    write_atomically(path, content)
    for _, note in experiment.source.notes:
        print(f"logitlab: note: {note}", file=sys.stderr)
    return 0


def _sides(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", text)):
        raise InputError(f"--figure-size needs a width and a height, such as 800x600, not “{text}”.")
    return int(match[1]), int(match[2])


def _check_output(path: Path, source: Path | None) -> None:
    """Before any long work."""
    suffix = path.suffix.lower()
    if suffix not in (*PICTURE_SUFFIXES, *TEXT_FORMATS):
        raise InputError(f"“{path.name}” must end in one of {_SUFFIXES}.")
    if not os.path.isdir(path.parent):  # noqa: PTH112 (`Path.is_dir` raises on a name that is too long)
        raise InputError(f"There is no folder “{path.parent}” to write “{path.name}” in.")
    if source and suffix != ".logitlab" and source.resolve() == path.resolve():
        raise InputError(f"“{path.name}” is the source itself, so choose another name for the export.")
