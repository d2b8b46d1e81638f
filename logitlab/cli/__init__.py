"""The `logitlab` command: a thin second door to the code behind the window."""

import io
import os
import sys
from collections.abc import Sequence

from logitlab.cli import fit, launch
from logitlab.errors import InputError


def _export(arguments: list[str]) -> int:
    from logitlab.cli import export  # not on the way to the first window

    return export.main(arguments)


def _mark(arguments: list[str]) -> int:
    from logitlab.cli import mark

    return mark.main(arguments)


COMMANDS = {"fit": fit.main, "export": _export, "mark": _mark}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # names and formulas are not ASCII
    try:
        if arguments and arguments[0] in COMMANDS:
            return COMMANDS[arguments[0]](arguments[1:])
        return launch.main(arguments)
    except InputError as error:
        print(f"logitlab: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as into `head`. Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
