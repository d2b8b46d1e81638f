"""The step of each number that its odds ratios are per, such as 100 of balance. The view keeps it."""

from zlib import crc32

from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import edit
from logitlab.experiment.open_view import OpenView
from logitlab.limits import check_range
from logitlab.messages import tr, tr_later
from logitlab.predictors import Predictors
from logitlab.wording import encodable

# One choice holds them all, however many and long the names are: a name's checksum, its step, and so on.
_CHOICE = "weights-steps"
_LEAST, _MOST = 1e-12, 1e12


def _key(name: str) -> float:
    return float(crc32(encodable(name).encode()))


def _chosen(view: OpenView) -> dict[float, float]:
    pairs = view.choices.get(_CHOICE)
    found = zip(pairs[::2], pairs[1::2], strict=False) if isinstance(pairs, tuple) else ()
    return {key: step for key, step in found if _LEAST <= step <= _MOST}


def steps_of(view: OpenView, predictors: Predictors) -> tuple[float, ...]:
    chosen = _chosen(view)
    return tuple(1.0 if each.levels else chosen.get(_key(each.name), 1.0) for each in predictors)


@edit(tr_later("Change the step of an odds ratio"))
def choose_step(experiment: Experiment, name: str, step: float) -> Experiment:
    check_range(tr("The step of an odds ratio"), step, (_LEAST, _MOST))
    chosen = _chosen(experiment.open_view) | {_key(name): step}
    keys = (key for key in map(_key, experiment.data.predictors.names) if chosen.get(key, 1) != 1)
    pairs = tuple(each for key in keys for each in (key, chosen[key]))
    return edits.choose(_CHOICE, pairs or None).apply(experiment)
