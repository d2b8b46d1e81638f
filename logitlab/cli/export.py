"""`logitlab export`: write a picture, an animation, a script, a table or an experiment."""

import argparse
import os
import re
import sys
from pathlib import Path

from logitlab.atomic import is_same_file, write_atomically
from logitlab.cli.data_options import source_path
from logitlab.cli.fit_table import add_step_option, with_typed_steps
from logitlab.cli.options import add_experiment_options, state_from
from logitlab.cli.parser import NUMBER, Parser
from logitlab.csv_style import PLAIN
from logitlab.errors import InputError, input_error
from logitlab.experiment.unsaved import is_source_of
from logitlab.export.formats import PICTURE_SUFFIXES, TABLE_FORMATS, TEXT_FORMATS
from logitlab.export.size import Size
from logitlab.export.snapshot import Snapshot
from logitlab.messages import tr

_SUFFIXES = " ".join([*PICTURE_SUFFIXES, *TEXT_FORMATS])


def main(arguments: list[str]) -> int:
    parser = Parser("export", tr("Write what the window would show, without opening it."))
    parser.add_source("?")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT", help=_SUFFIXES)
    parser.add_argument(
        "--table", action="store_true", help=tr("make a .csv the regression table, and not the points")
    )
    parser.add_csv_style()
    add_step_option(parser)
    lesson = parser.add_argument_group(tr("lessons")).add_argument
    lesson("--lesson", metavar="NAME|FILE", help=tr("in place of a source: a lesson as a PDF, a page a step"))
    lesson("--answers", action="store_true", help=tr("with each step’s answer"))
    picture = parser.add_argument_group(tr("pictures")).add_argument
    picture(
        "--figure-size", type=_sides, metavar="WxH", help=tr("of the layout (default 800x600 for one model)")
    )
    picture("--scale", **NUMBER, help=tr("multiplies the width and height in pixels (default 2; GIF 1)"))
    add_experiment_options(parser)
    options = parser.parse(arguments)
    path, suffix = options.output, options.output.suffix.lower()
    _check_output(path, source_path(options))
    if options.lesson is not None:
        return _export_lesson(options, parser)
    if options.source is None or options.answers:
        raise input_error("Give a source to export, or --lesson, which alone takes --answers.")
    if suffix in TEXT_FORMATS and (options.figure_size or options.scale is not None):
        raise input_error(
            "--figure-size and --scale are for pictures, and “{name}” is not one.", name=path.name
        )
    if options.table and suffix not in TABLE_FORMATS:
        raise input_error("With --table, “{name}” must end in .csv, .docx or .tex.", name=path.name)
    if options.csv_style != PLAIN and suffix != ".csv":
        raise input_error("With --decimal-comma, “{name}” must end in .csv.", name=path.name)
    experiment, playhead = state_from(options)
    experiment = with_typed_steps(experiment, options)
    if is_source_of(experiment, path):
        raise _over_the_source(path)
    snapshot = Snapshot(experiment, playhead.step)
    if suffix in TEXT_FORMATS:
        make = (TABLE_FORMATS if options.table else TEXT_FORMATS)[suffix]
        content = make(snapshot, options.csv_style) if suffix == ".csv" else make(snapshot)
    else:
        size = Size.usual(len(experiment.models), suffix)
        width, height = options.figure_size or (size.width, size.height)
        size = Size(width, height, size.scale if options.scale is None else options.scale)

        from logitlab.ui.exporting import canvas_page, page  # only pictures need Qt

        page.start_without_display()
        content = canvas_page.CanvasPage(snapshot, size).to_bytes(suffix)
    write_atomically(path, content)
    for _, note in experiment.source.shown_notes:
        print(tr("logitlab: note: {note}", note=note), file=sys.stderr)
    return 0


def _export_lesson(options: argparse.Namespace, parser: Parser) -> int:
    from logitlab.lessons.course import find_lesson
    from logitlab.lessons.file_format import load

    typed = {name for name, value in vars(options).items() if value != parser.get_default(name)}
    if typed - {"lesson", "answers", "output"} or options.output.suffix.lower() != ".pdf":
        raise input_error("A lesson is exported to a .pdf, as it is written: only --answers goes with it.")
    source = find_lesson(options.lesson)
    _check_output(options.output, source)
    lesson = load(source)
    if options.answers and lesson.is_homework:
        raise input_error("This is a students’ copy, so it holds no answers.")

    from logitlab.ui.exporting.page import start_without_display
    from logitlab.ui.handout.pages import lesson_pdf

    start_without_display()
    write_atomically(options.output, lesson_pdf(lesson, options.answers, lambda work: work()))
    return 0


def _sides(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", text)):
        raise input_error(
            "--figure-size needs a width and a height, such as 800x600, not “{text}”.", text=text
        )
    return int(match[1]), int(match[2])


def _check_output(path: Path, source: Path | None) -> None:
    """Before any long work."""
    suffix, name = path.suffix.lower(), path.name
    if suffix not in (*PICTURE_SUFFIXES, *TEXT_FORMATS):
        raise input_error("“{name}” must end in one of {suffixes}.", name=name, suffixes=_SUFFIXES)
    if not os.path.isdir(path.parent):  # noqa: PTH112 (`Path.is_dir` raises on a name that is too long)
        raise input_error(
            "There is no folder “{folder}” to write “{name}” in.", folder=path.parent, name=name
        )
    if source and is_same_file(source, path):
        raise _over_the_source(path)


def _over_the_source(path: Path) -> InputError:
    return input_error(
        "“{name}” is the source itself, so choose another name for the export.", name=path.name
    )
