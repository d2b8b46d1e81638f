"""The options that choose the data, and the experiment that they give."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from logitlab.cli.parser import NUMBER, WHOLE, Parser
from logitlab.cli.typed_text import parse_names, parse_term
from logitlab.data.catalogue import CATALOGUE, Generated
from logitlab.data.cells import quoted
from logitlab.data.choosing import changed
from logitlab.data.selection import Selection
from logitlab.data.source import Loaded, built_in, from_table, reselected
from logitlab.data.table import Table
from logitlab.errors import input_error
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import given
from logitlab.messages import tr, tr_later


def add_data_options(parser: Parser) -> None:
    add = parser.add_argument_group(tr("data")).add_argument
    names: dict[str, Any] = {"type": parse_names, "metavar": "A,B,…"}
    add("--label", metavar="COL", help=tr("the class column, by name or by number from 1 (default: guessed)"))
    add("--features", **names, help=tr("the feature columns (default: guessed)"))
    add("--classes", **names, help=tr("the classes to keep; of two, the second is positive"))
    add(
        "--categorical",
        type=_references,
        action="extend",
        metavar="COL[=LEVEL],…",
        help=tr("number columns that hold categories, or a column’s reference level (default: the first)"),
    )
    add("--counts", metavar="COL", help=tr("how many cases each row stands for (default: guessed)"))
    add("--trials", metavar="COL", help=tr("what the label counts successes out of (default: guessed)"))
    add("--sheet", metavar="NAME", help=tr("the sheet of a workbook"))
    add("--header-row", **WHOLE, help=tr("the line that holds the names, or 0 for none (default: guessed)"))
    add("--size", **WHOLE, help=tr("points of a generated data set"))
    add("--noise", **NUMBER, help=tr("noise of a generated data set"))
    add("--data-seed", **WHOLE, help=tr("seed of a generated data set"))
    add("--test-size", **NUMBER, help=tr("the share of rows held out (default 0)"))
    add("--split-seed", **WHOLE, help=tr("which rows those are (default 0)"))


def _references(text: str) -> tuple[tuple[str, str | None], ...]:
    parts = (entry.partition("=") for entry in parse_names(text))
    return tuple((column.strip(), level.strip() or None) for column, _, level in parts)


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


def _typed_columns(options: argparse.Namespace) -> dict[str, Any]:
    typed = given(**{name: getattr(options, name) for name in vars(Selection())})
    return {name: tuple(value) if isinstance(value, list) else value for name, value in typed.items()}


def _refuse_file_options(options: argparse.Namespace, message: str) -> None:
    for option in given(**{"--sheet": options.sheet, "--header-row": options.header_row}):
        raise input_error(message, option=option, name=options.source or "clouds")


def with_typed_data(saved: Experiment, options: argparse.Namespace) -> Experiment:
    source = saved.source
    recipe, chosen = _typed_recipe(options, source.recipe is not None), _typed_columns(options)
    _refuse_file_options(
        options, tr_later("{option} is for a table file, and “{name}” is a saved experiment.")
    )
    if not (recipe or chosen):
        return saved
    if not (source.table or source.built_in):
        raise input_error(
            "“{name}” holds only its points, so it has no other columns or classes.", name=options.source
        )
    source = replace(source, recipe=source.recipe and replace(source.recipe, **recipe))
    new, data = _checked(reselected(source, changed(source.selection or Selection(), **chosen)), options)
    if source.edited:
        note = "edits_dropped", tr_later("The data options start again from the unedited points.")
        new = replace(new, notes=(note, *new.notes))
    return edits.load(Loaded(new, data)).apply(saved)


def typed_data(options: argparse.Namespace) -> Loaded:
    source = options.source or "clouds"
    path, name = source_path(options), _catalogue_key(source)
    entry = None if path else CATALOGUE[name]
    typed = _typed_recipe(options, isinstance(entry, Generated))
    if entry:
        message = tr_later("{option} is for a table file, and “{name}” is a built-in data set.")
        _refuse_file_options(options, message)
        if isinstance(entry, Generated):
            return _checked(built_in(name, _selection(options), replace(entry.recipe, **typed)), options)
        return _checked(built_in(name, _selection(options, entry.table())), options)
    if path is None or not path.exists():
        message = tr_later("“{name}” is neither a file nor a built-in data set ({names}).")
        raise input_error(message, name=source, names=", ".join(CATALOGUE))

    from logitlab.data.reading import read_table

    if (options.header_row or 0) < 0:
        raise input_error("--header-row must be a line’s number, or 0 for none.")
    table = read_table(path, options.sheet, options.header_row)
    return _checked(from_table(path.name, table, _selection(options, table)), options)


def _selection(options: argparse.Namespace, table: Table | None = None) -> Selection:
    """Terms name their features, so those need no guess."""
    selection = Selection(**_typed_columns(options))
    if table is not None and options.terms and selection.features is None:
        named = (name for text in options.terms for name in parse_term(text, table.names))
        return replace(selection, features=tuple(dict.fromkeys(named)))
    return selection


def _checked(loaded: Loaded, options: argparse.Namespace) -> Loaded:
    """An option must not pass without any effect."""
    table, chosen = loaded.source.table, loaded.source.selection
    for entry, level in options.categorical or ():
        if table and chosen and level and table.column(entry).name == chosen.label:
            message = tr_later("{column} is the label, so choose the order of its classes with --classes.")
            raise input_error(message, column=quoted(entry))
        if table and chosen and table.column(entry).name not in (chosen.label, *(chosen.features or ())):
            raise input_error("--categorical names {column}, which is not a feature.", column=quoted(entry))
    return loaded
