"""`logitlab`: open the window."""

import gc
from functools import partial

from logitlab import __version__
from logitlab.atomic import KnownFile
from logitlab.cli.data_options import source_path
from logitlab.cli.options import add_experiment_options, state_from
from logitlab.cli.parser import Parser
from logitlab.experiment.saved_file import is_saved
from logitlab.lessons.course import HAND_IN_SUFFIX, course, find_lesson
from logitlab.lessons.course import SUFFIX as LESSON_SUFFIX
from logitlab.messages import speak, tr


def main(arguments: list[str], language: str | None = None) -> int:
    parser = Parser(
        "",
        tr("Open the LogitLab window."),
        tr(
            "Without a window, `logitlab fit` prints a fit, `logitlab export` writes a file, "
            "and `logitlab mark` marks homework."
        ),
    )
    parser.add_source(nargs="?")
    lessons = tr("a lesson file, or one of: {names}", names=", ".join(course()))
    parser.add_argument("--lesson", metavar="NAME", help=lessons)
    about = tr("show the version and exit")
    parser.add_argument("--version", action="version", version=f"LogitLab {__version__}", help=about)
    add_experiment_options(parser)
    options = parser.parse(arguments)

    gc.disable()  # the window collects on its own timer, and loading Qt leaves little garbage
    from logitlab.ui.language import chosen_language, language_for  # the other commands must not load Qt

    speak(language or language_for(chosen_language()))
    if options.source and options.source.lower().endswith(
        (LESSON_SUFFIX, HAND_IN_SUFFIX)
    ):  # as by a double click
        options.lesson, options.source = options.source, None
    lesson = None if options.lesson is None else find_lesson(options.lesson)
    path = source_path(options)
    file = None if path is None else KnownFile.at(path) if is_saved(path) else KnownFile(path)
    experiment, playhead = state_from(options)

    from logitlab.ui.app import run_window
    from logitlab.ui.files.windows import begin

    start = partial(begin, file=file, is_free=not arguments, lesson=lesson)
    return run_window(experiment, playhead, start)
