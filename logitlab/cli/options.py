"""The options that every command shares, and the experiment that they describe."""

import argparse
import math
from pathlib import Path
from typing import Any

from logitlab.cli.data_options import add_data_options, typed_data, with_typed_data
from logitlab.cli.parser import NUMBER, WHOLE, Parser, read_with
from logitlab.cli.typed_text import parse_names, parse_term
from logitlab.errors import input_error
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import is_saved, read_saved
from logitlab.experiment.settings import SETTINGS, Setting, Settings, parse_start
from logitlab.learn.models import MODELS
from logitlab.limits import MAX_STEPS
from logitlab.messages import tr
from logitlab.training.playhead import Playhead
from logitlab.typed_numbers import parse_number, plain_number
from logitlab.wording import number

# Options that take more than their setting does.
_WIDER: dict[str, dict[str, Any]] = {
    "C": {"type": read_with(lambda text: plain_number(text) or parse_number(text))},  # inf too
    "start": {"type": parse_start, "metavar": "zeros|random|B,W1,…"},
    "terms": {"type": parse_names, "action": "extend", "metavar": "A,B,A*B,A^2,…"},
}


def add_experiment_options(parser: Parser) -> None:
    """None has a default here, so that only what was typed changes an experiment."""
    add_data_options(parser)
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
    how = WHOLE if isinstance(default, int) else NUMBER
    if setting.options:
        choices = list(setting.options)
        if name == "optimizer":  # `best` is no descent, but the exact optimum
            default, choices = "best", ["best", *choices]
        how = {"type": str.lower, "choices": choices}
    if not isinstance(default, str):
        default = setting.phrase(None) if default is None else number(default, 10)
    text = tr("{about} Default: {value}.", about=about, value=default)
    for model, kind in MODELS.items():
        if (usual := kind.usual.get(name)) is not None:
            value = number(usual, 10) if isinstance(usual, int | float) else usual
            text = tr("{text} With --model {model}: {value}.", text=text, model=model, value=value)
    return f"--{flag}", how | {"help": text}


def state_from(options: argparse.Namespace) -> tuple[Experiment, Playhead]:
    if options.source and is_saved(Path(options.source)):
        saved, step = read_saved(Path(options.source))
        experiment, playhead = with_typed_data(saved, options), Playhead(step)
    else:
        experiment, playhead = Experiment.of(typed_data(options)), Playhead()
    typed = {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}
    if options.model:  # first, so that what else was typed wins over that kind's defaults
        experiment = edits.change_settings(model=options.model).apply(experiment)
    if "C" in typed and experiment.settings.penalty == "none":  # or --C would do nothing
        typed.setdefault("penalty", Settings.penalty)
    if "terms" in typed:
        typed["terms"] = tuple(parse_term(text, experiment.data.predictors.names) for text in options.terms)
    elif "degree" in typed:
        typed["terms"] = None
    _, largest = SETTINGS["C"].limits or (0, math.inf)
    if typed.get("C", 0) > largest:  # scikit-learn's way to ask for no penalty is C = inf, or huge
        del typed["C"]
        typed |= {"penalty": "none"} if experiment.settings.uses("penalty") else {"C": largest}
    if options.optimizer == "best":
        if experiment.settings.ends_in_fit:
            raise input_error(
                "This model has no exact best fit. Choose an optimizer, or leave --optimizer out."
            )
        del typed["optimizer"]
        playhead = Playhead()
    elif options.optimizer and not experiment.settings.ends_in_fit:
        playhead = Playhead(MAX_STEPS)  # the end of the run, wherever that is
    experiment = edits.change_settings(**typed).apply(experiment)
    if options.test_size is not None or options.split_seed is not None:
        experiment = edits.resplit(options.test_size, options.split_seed).apply(experiment)
    return experiment, playhead
