"""The options that every command shares, and the experiment that they describe."""

import argparse
import csv
import math
import re
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NoReturn

from logitlab.data.catalogue import CATALOGUE, Generated
from logitlab.data.cells import plain_number
from logitlab.data.choosing import changed
from logitlab.data.selection import Selection
from logitlab.data.source import Loaded, built_in, from_table, reselected
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import SUFFIX, is_saved, read_saved
from logitlab.experiment.settings import CHOICES, RANGES, Settings, parse_numbers, parse_start
from logitlab.limits import MAX_STEPS
from logitlab.training.playhead import Playhead

SOURCE_HELP = f"a table file, a saved {SUFFIX} experiment, or a built-in data set: {', '.join(CATALOGUE)}"
_RECIPE_OPTIONS = {"size": "size", "noise": "noise", "data_seed": "seed"}
_NEGATIVE = re.compile(r"-[\d.]")


class Parser(argparse.ArgumentParser):
    def __init__(self, program: str, description: str, epilog: str | None = None) -> None:
        super().__init__(program, description=description, epilog=epilog, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}.")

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


def _steps(text: str) -> int:
    """Also as the help and tutorials write it: 10,000 or 1e4."""
    number = plain_number(re.sub(r"[,_](?=\d{3}(?!\d))", "", text))
    if number is None or not number.is_integer():
        raise InputError(f"--steps needs a whole number, not “{text}”.")
    return int(number)


def add_experiment_options(parser: Parser) -> None:
    """None has a default here, so that only what was typed changes an experiment."""
    data = parser.add_argument_group("data").add_argument
    data("--label", metavar="COL", help="the class column, by name or by number from 1 (default: guessed)")
    data("--features", type=_names, metavar="A,B,…", help="the feature columns (default: guessed)")
    data(
        "--classes", type=_names, metavar="A,B,…", help="the classes to keep; of two, the second is positive"
    )
    data("--sheet", metavar="NAME", help="the sheet of a workbook")
    data("--size", type=int, metavar="N", help="points of a generated data set")
    data("--noise", type=float, metavar="X", help="noise of a generated data set")
    data("--data-seed", type=int, metavar="N", help="seed of a generated data set")
    data("--test-size", type=float, metavar="F", help="the share of rows held out (default 0)")
    data("--split-seed", type=int, metavar="N", help="which rows those are (default 0)")

    model = parser.add_argument_group("model").add_argument
    model("--model", type=str.lower, choices=CHOICES["model"], help="default logistic")
    model("--k", type=int, metavar="N", help="neighbours (default 5)")
    model("--degree", type=int, metavar="N", help="1 to 20 (default 1)")
    model("--penalty", type=str.lower, choices=CHOICES["penalty"], help="default l2")
    model("--C", type=float, metavar="X", help="smaller is a stronger penalty (default 1)")
    model("--l1-ratio", type=float, metavar="R", help="L1's share of the elastic net (default 0.5)")
    model("--no-standardize", dest="standardize", action="store_const", const=False, help="use raw terms")
    model("--penalize-intercept", action="store_const", const=True, help="as liblinear does")
    model("--balanced", action="store_const", const=True, help="give each class the same total weight")
    model("--multiclass", type=str.lower, choices=CHOICES["multiclass"], help="default softmax")
    model("--threshold", type=float, metavar="P", help="of two classes (default 0.5)")

    training = parser.add_argument_group("training").add_argument
    training("--optimizer", type=str.lower, choices=("best", *CHOICES["optimizer"]), help="default best")
    training("--rate", type=float, metavar="X", help="the learning rate (default: automatic)")
    training("--steps", type=_steps, metavar="N", help="the step limit (default 10,000)")
    training("--stop-rule", choices=CHOICES["stop_rule"], help="what must vanish (default gradient)")
    training("--start", type=parse_start, metavar="zeros|random|B,W1,…", help="default random")
    training("--seed", type=int, metavar="N", help="for the random start and batches (default 0)")
    training("--batch-size", type=int, metavar="N", help="rows in a mini-batch (default 16)")


def state_from(options: argparse.Namespace) -> tuple[Experiment, Playhead]:
    if options.source and is_saved(Path(options.source)):
        saved, step = read_saved(Path(options.source))
        experiment, playhead = _with_typed_data(saved, options), Playhead(step)
    else:
        experiment, playhead = Experiment.of(_load(options)), Playhead()
    typed = {f.name: value for f in fields(Settings) if (value := getattr(options, f.name)) is not None}
    if typed.get("C", 0) > RANGES["C"][2]:  # scikit-learn's way to ask for no penalty is C = inf, or huge
        del typed["C"]
        typed["penalty"] = "none"
    if options.optimizer == "best":
        del typed["optimizer"]
        playhead = Playhead()
    elif options.optimizer:
        playhead = Playhead(MAX_STEPS)  # the end of the run, wherever that is
    experiment = edits.change_settings(**typed).apply(experiment)
    if options.test_size is not None or options.split_seed is not None:
        experiment = edits.resplit(options.test_size, options.split_seed).apply(experiment)
    return experiment, playhead


def places_from(texts: list[str], features: tuple[str, ...]) -> list[tuple[float, ...]]:
    places = [parse_numbers(text) for text in texts]
    for text, place in zip(texts, places, strict=True):
        if len(place) != len(features) or not all(map(math.isfinite, place)):
            raise InputError(f"--at needs one number for each feature ({', '.join(features)}), not “{text}”.")
    return places


def source_path(options: argparse.Namespace) -> Path | None:
    """None for a built-in data set. Its exact name wins over a file of that name."""
    source = options.source or "clouds"
    path, name = Path(source), _catalogue_key(source)
    return None if name in CATALOGUE and (source == name or not path.is_file()) else path


def _catalogue_key(source: str) -> str:
    return source.lower().replace("_", "-")


def _typed_recipe(options: argparse.Namespace, is_generated: bool) -> dict[str, Any]:
    typed = {
        field: value for key, field in _RECIPE_OPTIONS.items() if (value := getattr(options, key)) is not None
    }
    if typed and not is_generated:
        raise InputError(
            f"--size, --noise and --data-seed are for generated data, and “{options.source}” is not."
        )
    return typed


def _with_typed_data(saved: Experiment, options: argparse.Namespace) -> Experiment:
    source = saved.source
    recipe = _typed_recipe(options, source.recipe is not None)
    chosen = {f.name: value for f in fields(Selection) if (value := getattr(options, f.name)) is not None}
    if options.sheet is not None:
        raise InputError(f"--sheet is for a workbook, and “{options.source}” is a saved experiment.")
    if not (recipe or chosen):
        return saved
    if not (source.table or source.built_in):
        raise InputError(f"“{options.source}” holds only its points, so it has no other columns or classes.")
    source = replace(source, recipe=source.recipe and replace(source.recipe, **recipe))
    new, data = reselected(source, changed(source.selection or Selection(), **chosen))
    if source.edited:
        note = "edits_dropped", "The data options start again from the unedited points."
        new = replace(new, notes=(note, *new.notes))
    return edits.load(Loaded(new, data)).apply(saved)


def _load(options: argparse.Namespace) -> Loaded:
    selection = Selection(options.label, options.features, options.classes)
    source = options.source or "clouds"
    path, name = source_path(options), _catalogue_key(source)
    entry = None if path else CATALOGUE[name]
    typed = _typed_recipe(options, isinstance(entry, Generated))
    if entry and options.sheet is not None:
        raise InputError(f"--sheet is for a workbook, and “{source}” is a built-in data set.")
    if isinstance(entry, Generated):
        return built_in(name, selection, replace(entry.recipe, **typed))
    if path is None:
        return built_in(name, selection)
    if not path.exists():
        raise InputError(f"“{source}” is neither a file nor a built-in data set ({', '.join(CATALOGUE)}).")

    from logitlab.data.reading import read_table

    return from_table(path.name, read_table(path, options.sheet), selection)
