"""The options that every command shares, and the experiment that they describe."""

import argparse
import csv
import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from logitlab.data.catalogue import CATALOGUE, Generated
from logitlab.data.choosing import changed
from logitlab.data.selection import Selection
from logitlab.data.source import Loaded, built_in, from_table, reselected
from logitlab.errors import InputError, input_error
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import given
from logitlab.experiment.saved_file import SUFFIX, is_saved, read_saved
from logitlab.experiment.settings import SETTINGS, Setting, Settings, parse_start
from logitlab.limits import MAX_STEPS
from logitlab.messages import tr, tr_later
from logitlab.training.playhead import Playhead
from logitlab.typed_numbers import parse_number, parse_numbers, parse_whole, plain_number
from logitlab.wording import number

_NEGATIVE = re.compile(r"-[\d.]")


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, epilog: str | None = None) -> None:
        program = f"logitlab {command}".strip()  # untranslated
        super().__init__(program, description=description, epilog=epilog, allow_abbrev=False)

    def add_source(self, nargs: str | None = None) -> None:
        text = tr_later("a table file, a saved {suffix} experiment, or a built-in data set: {names}")
        self.add_argument(
            "source", nargs=nargs, metavar="SOURCE", help=tr(text, suffix=SUFFIX, names=", ".join(CATALOGUE))
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(message.removesuffix(".") + ".")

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


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in next(csv.reader([text], skipinitialspace=True)))


def _read_with(parse: Callable[[str], float]) -> Callable[[str], float]:
    """So that an error names its option."""

    def read(text: str) -> float:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


NUMBER: dict[str, Any] = {"type": _read_with(parse_number), "metavar": "X"}
_WHOLE: dict[str, Any] = {"type": _read_with(parse_whole), "metavar": "N"}
# Options that take more than their setting does.
_WIDER: dict[str, dict[str, Any]] = {
    "C": {"type": _read_with(lambda text: plain_number(text) or parse_number(text))},  # inf too
    "start": {"type": parse_start, "metavar": "zeros|random|B,W1,…"},
}


def add_experiment_options(parser: Parser) -> None:
    """None has a default here, so that only what was typed changes an experiment."""
    data = parser.add_argument_group(tr("data")).add_argument
    names: dict[str, Any] = {"type": _names, "metavar": "A,B,…"}
    data(
        "--label", metavar="COL", help=tr("the class column, by name or by number from 1 (default: guessed)")
    )
    data("--features", **names, help=tr("the feature columns (default: guessed)"))
    data("--classes", **names, help=tr("the classes to keep; of two, the second is positive"))
    data("--sheet", metavar="NAME", help=tr("the sheet of a workbook"))
    data("--size", **_WHOLE, help=tr("points of a generated data set"))
    data("--noise", **NUMBER, help=tr("noise of a generated data set"))
    data("--data-seed", **_WHOLE, help=tr("seed of a generated data set"))
    data("--test-size", **NUMBER, help=tr("the share of rows held out (default 0)"))
    data("--split-seed", **_WHOLE, help=tr("which rows those are (default 0)"))
    model, training = parser.add_argument_group(tr("model")), parser.add_argument_group(tr("training"))
    for name, setting in SETTINGS.items():
        flag, how = _option_for(name, setting)
        how["help"] = how["help"].replace("%", "%%")
        group = training if setting.of_descent else model
        group.add_argument(flag, dest=name, **how | _WIDER.get(name, {}))


def _option_for(name: str, setting: Setting) -> tuple[str, dict[str, Any]]:
    """Its flag, and the rest of `add_argument`'s arguments."""
    default, flag, about = getattr(Settings, name), name.replace("_", "-"), tr(setting.about)
    if isinstance(default, bool):
        text = tr("Switches this off: {about}", about=about) if default else about
        flag = f"--no-{flag}" if default else f"--{flag}"
        return flag, {"action": "store_const", "const": not default, "help": text}
    how = _WHOLE if isinstance(default, int) else NUMBER
    if setting.options:
        choices = list(setting.options)
        if name == "optimizer":  # `best` is no descent, but the exact optimum
            default, choices = "best", ["best", *choices]
        how = {"type": str.lower, "choices": choices}
    if not isinstance(default, str):
        default = setting.phrase(None) if default is None else number(default, 10)
    return f"--{flag}", how | {"help": tr("{about} Default: {value}.", about=about, value=default)}


def state_from(options: argparse.Namespace) -> tuple[Experiment, Playhead]:
    if options.source and is_saved(Path(options.source)):
        saved, step = read_saved(Path(options.source))
        experiment, playhead = _with_typed_data(saved, options), Playhead(step)
    else:
        experiment, playhead = Experiment.of(_load(options)), Playhead()
    typed = {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}
    _, largest = SETTINGS["C"].limits or (0, math.inf)
    if typed.get("C", 0) > largest:  # scikit-learn's way to ask for no penalty is C = inf, or huge
        del typed["C"]
        chosen = replace(experiment.settings, model=options.model or experiment.settings.model)
        typed |= {"penalty": "none"} if chosen.uses("penalty") else {"C": largest}
    if options.optimizer == "best":
        del typed["optimizer"]
        playhead = Playhead()
    elif options.optimizer:
        playhead = Playhead(MAX_STEPS)  # the end of the run, wherever that is
    experiment = edits.change_settings(**typed).apply(experiment)
    if options.test_size is not None or options.split_seed is not None:
        experiment = edits.resplit(options.test_size, options.split_seed).apply(experiment)
    return experiment, playhead


def place_from(text: str, features: tuple[str, ...]) -> tuple[float, ...]:
    with suppress(InputError):
        if len(place := parse_numbers(text, len(features))) == len(features):
            return place
    message = tr_later("--at needs one number for each feature ({names}), not “{text}”.")
    raise input_error(message, names=", ".join(features), text=text)


def source_path(options: argparse.Namespace) -> Path | None:
    """None for a built-in data set. Its exact name wins over a file of that name."""
    source = options.source or "clouds"
    path, name = Path(source), _catalogue_key(source)
    return None if name in CATALOGUE and (source == name or not path.is_file()) else path


def _catalogue_key(source: str) -> str:
    return source.lower().replace("_", "-")


def _typed_recipe(options: argparse.Namespace, is_generated: bool) -> dict[str, Any]:
    typed = given(size=options.size, noise=options.noise, seed=options.data_seed)
    if typed and not is_generated:
        message = tr_later("--size, --noise and --data-seed are for generated data, and “{name}” is not.")
        raise input_error(message, name=options.source)
    return typed


def _with_typed_data(saved: Experiment, options: argparse.Namespace) -> Experiment:
    source = saved.source
    recipe = _typed_recipe(options, source.recipe is not None)
    chosen = given(label=options.label, features=options.features, classes=options.classes)
    if options.sheet is not None:
        raise input_error(
            "--sheet is for a workbook, and “{name}” is a saved experiment.", name=options.source
        )
    if not (recipe or chosen):
        return saved
    if not (source.table or source.built_in):
        raise input_error(
            "“{name}” holds only its points, so it has no other columns or classes.", name=options.source
        )
    source = replace(source, recipe=source.recipe and replace(source.recipe, **recipe))
    new, data = reselected(source, changed(source.selection or Selection(), **chosen))
    if source.edited:
        note = "edits_dropped", tr("The data options start again from the unedited points.")
        new = replace(new, notes=(note, *new.notes))
    return edits.load(Loaded(new, data)).apply(saved)


def _load(options: argparse.Namespace) -> Loaded:
    selection = Selection(options.label, options.features, options.classes)
    source = options.source or "clouds"
    path, name = source_path(options), _catalogue_key(source)
    entry = None if path else CATALOGUE[name]
    typed = _typed_recipe(options, isinstance(entry, Generated))
    if entry and options.sheet is not None:
        raise input_error("--sheet is for a workbook, and “{name}” is a built-in data set.", name=source)
    if isinstance(entry, Generated):
        return built_in(name, selection, replace(entry.recipe, **typed))
    if path is None:
        return built_in(name, selection)
    if not path.exists():
        message = tr_later("“{name}” is neither a file nor a built-in data set ({names}).")
        raise input_error(message, name=source, names=", ".join(CATALOGUE))

    from logitlab.data.reading import read_table

    return from_table(path.name, read_table(path, options.sheet), selection)
