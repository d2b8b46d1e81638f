"""The regression table on the command line: its option, its JSON and its columns of text."""

import argparse
from collections.abc import Iterator
from typing import Any

from logitlab.cli.parser import Parser
from logitlab.cli.typed_text import parse_names, parse_term
from logitlab.errors import input_error
from logitlab.experiment.document import Experiment
from logitlab.explain.coefficients import Estimates
from logitlab.explain.odds_steps import choose_step
from logitlab.explain.regression_table import fit_sentence, outcome_sentence, tests_block, weights_block
from logitlab.explain.report import Block
from logitlab.explain.significance import deviances, feature_tests, normal_tails
from logitlab.messages import tr
from logitlab.typed_numbers import parse_amount
from logitlab.wording import columns, padding, without_isolates


def _steps(text: str) -> list[str]:
    """In `age=2,5,dose=10`, the first comma is a decimal one."""
    entries: list[str] = []
    for entry in parse_names(text):
        if entries and entry.isdecimal():
            entries[-1] += f",{entry}"
        else:
            entries.append(entry)
    return entries


def add_step_option(parser: Parser) -> None:
    parser.add_argument(
        "--per",
        type=_steps,
        default=(),
        metavar="COL=STEP,…",
        help=tr("the increase that a feature’s odds ratio is for, in the table (default 1)"),
    )


def with_typed_steps(experiment: Experiment, options: argparse.Namespace) -> Experiment:
    predictors = experiment.data.predictors
    for entry in options.per:
        name, _, step = entry.rpartition("=")
        term = parse_term(name, predictors.names) if name else ()
        if len(term) != 1 or predictors[predictors.names.index(term[0])].levels:
            raise input_error(
                "--per needs a feature that is a number and its step, such as age=10, not “{text}”.",
                text=entry,
            )
        experiment = choose_step(term[0], parse_amount(step)).apply(experiment)
    return experiment


def inference_json(estimates: Estimates) -> dict[str, Any] | None:
    if estimates.errors is None:
        return None
    run, zs = estimates.run, (estimates.log_odds / estimates.errors).tolist()
    tests = {run.data.predictors.names[at]: test._asdict() for at, test in feature_tests(run).items() if test}
    by_term = {"se": estimates.errors.tolist(), "z": zs, "p": list(map(normal_tails, zs))}
    return by_term | deviances(run)._asdict() | {"tests": tests}


def table_lines(estimates: Estimates) -> list[str]:
    """Empty where there are no standard errors."""
    if estimates.obstacle:
        return []
    tests = tests_block(estimates, feature_tests(estimates.run))
    lines = ["", outcome_sentence(estimates), *_aligned(weights_block(estimates)), fit_sentence(estimates)]
    return [without_isolates(line) for line in (*lines, "", tests.title, *_aligned(tests))]


def _aligned(block: Block) -> Iterator[str]:
    rows = [[title.text for title in block.header]]
    rows += [["  " * (line.kind == "level") + name, *numbers] for line, (name, *numbers) in block.rows()]
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = [padding(text, width) for text, width in zip(row, widths, strict=True)]
        yield "  ".join([row[0] + pads[0], *map(str.__add__, pads[1:], row[1:])]).rstrip()
