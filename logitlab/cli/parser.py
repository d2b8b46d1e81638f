"""An argument parser whose errors are plain sentences, and which reads numbers as the window does."""

import argparse
import re
from collections.abc import Callable
from typing import Any, NoReturn

from logitlab.csv_style import DECIMAL_COMMA, PLAIN
from logitlab.data.catalogue import CATALOGUE
from logitlab.errors import InputError
from logitlab.experiment.saved_file import SUFFIX
from logitlab.languages import known_languages
from logitlab.line_breaks import lines_of
from logitlab.messages import tr, tr_later
from logitlab.typed_numbers import parse_number, parse_whole

_NEGATIVE = re.compile(r"-[\d.,]")
# argparse looks its words up in a catalogue that Python does not ship, so it is given ours.
vars(argparse)["_"] = tr
_WORDS_OF_ARGPARSE = (
    tr_later("usage: "),
    tr_later("positional arguments"),
    tr_later("options"),
    tr_later("show this help message and exit"),
    tr_later("argument %(argument_name)s: %(message)s"),
    tr_later("unrecognized arguments: %s"),
    tr_later("the following arguments are required: %s"),
    tr_later("expected one argument"),
    tr_later("not allowed with argument %s"),
    tr_later("ignored explicit argument %r"),
    tr_later("invalid choice: %(value)r (choose from %(choices)s)"),
)


class _Help(argparse.HelpFormatter):
    """argparse takes every character for one column, and ends lines only at spaces."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return lines_of(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in lines_of(text, width - len(indent)))


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, epilog: str | None = None) -> None:
        program = f"logitlab {command}".strip()  # untranslated
        super().__init__(
            program, description=description, epilog=epilog, formatter_class=_Help, allow_abbrev=False
        )
        text = tr("the language: {names} (default: the system’s)", names=", ".join(known_languages()))
        self.add_argument("--language", metavar="CODE", help=text)  # `main` has already taken it

    def add_source(self, nargs: str | None = None) -> None:
        text = tr_later("a table file, a saved {suffix} experiment, or a built-in data set: {names}")
        self.add_argument(
            "source", nargs=nargs, metavar="SOURCE", help=tr(text, suffix=SUFFIX, names=", ".join(CATALOGUE))
        )

    def add_csv_style(self) -> None:
        self.add_argument(
            "--decimal-comma",
            dest="csv_style",
            action="store_const",
            const=DECIMAL_COMMA,
            default=PLAIN,
            help=tr("write a .csv with semicolons and decimal commas, as Excel expects in many countries"),
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(message if message.endswith((".", "。")) else f"{message}.")

    def parse(self, arguments: list[str]) -> argparse.Namespace:
        """argparse would take the `-1,2` of `--at -1,2` for an option."""
        joined: list[str] = []
        for argument in arguments:
            option = joined[-1] if joined else ""
            is_list = option in ("--at", "--start", "--classes") and not argument.startswith("--")
            if is_list or (re.fullmatch(r"--[\w-]+", option) and _NEGATIVE.match(argument)):
                joined[-1] += f"={argument}"
            else:
                joined.append(argument)
        return self.parse_args(joined)


def read_with(parse: Callable[[str], float]) -> Callable[[str], float]:
    """So that an error names its option."""

    def read(text: str) -> float:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


NUMBER: dict[str, Any] = {"type": read_with(parse_number), "metavar": "X"}
WHOLE: dict[str, Any] = {"type": read_with(parse_whole), "metavar": "N"}
