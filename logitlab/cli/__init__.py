"""The `logitlab` command: a thin second door to the code behind the window."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from logitlab.errors import InputError

COMMANDS = ("fit", "export", "mark")  # each is a module here, which only its own command imports


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # names and formulas are not ASCII
    try:
        name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "launch"
        return int(import_module(f"{__name__}.{name}").main(arguments))
    except InputError as error:
        print(f"logitlab: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as into `head`. Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
