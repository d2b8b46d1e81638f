"""The `logitlab` command: a thin second door to the code behind the window."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from logitlab.errors import InputError, input_error
from logitlab.languages import ENGLISH, first_known, known_languages, system_languages
from logitlab.messages import speak

COMMANDS = ("fit", "export", "mark")  # each is a module here, which only its own command imports


def _take_language(arguments: list[str]) -> str | None:
    """Before the other options are read, since their help and their errors are in that language."""
    code = None
    while found := next((each for each in arguments if each.partition("=")[0] == "--language"), None):
        place, (_, is_joined, name) = arguments.index(found), found.partition("=")
        del arguments[place]
        name = name if is_joined or place == len(arguments) else arguments.pop(place)
        if not (code := first_known([name])):
            raise input_error("--language takes one of: {names}.", names=", ".join(known_languages()))
    return code


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # names and formulas are not ASCII
    try:
        return run(arguments)
    except InputError as error:
        print(f"logitlab: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # As into `head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


def run(arguments: list[str]) -> int:
    """As `main`, but a refusal is raised and not printed."""
    speak(first_known(system_languages()) or ENGLISH)
    if asked := _take_language(arguments):
        speak(asked)
    try:
        if arguments and arguments[0] in COMMANDS:
            return int(import_module(f"{__name__}.{arguments[0]}").main(arguments[1:]))
        return int(import_module(f"{__name__}.launch").main(arguments, asked))
    finally:
        if sys.stdout:  # a windowed app has none
            sys.stdout.flush()  # so that a closed pipe shows here


def _is_closed_pipe(error: OSError) -> bool:
    is_nameless = error.filename is None  # Windows says only "Invalid argument"
    return error.errno == errno.EPIPE or (
        sys.platform == "win32" and error.errno == errno.EINVAL and is_nameless
    )
