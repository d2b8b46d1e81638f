"""`logitlab`: open the window."""

from functools import partial

from logitlab import __version__
from logitlab.cli.options import SOURCE_HELP, Parser, add_experiment_options, source_path, state_from


def main(arguments: list[str]) -> int:
    parser = Parser(
        "logitlab",
        "Open the LogitLab window.",
        "`logitlab fit SOURCE` prints a fit without a window, and takes --help too.",
    )
    parser.add_argument("source", nargs="?", metavar="SOURCE", help=SOURCE_HELP)
    parser.add_argument("--version", action="version", version=f"LogitLab {__version__}")
    add_experiment_options(parser)
    options = parser.parse(arguments)
    experiment, playhead = state_from(options)

    from logitlab.ui.app import run_window  # the other commands must not load Qt
    from logitlab.ui.files.windows import begin

    return run_window(experiment, playhead, partial(begin, path=source_path(options), is_free=not arguments))
