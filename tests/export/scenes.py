"""Experiments to export."""

from dataclasses import replace

import numpy as np

from logitlab.cli.options import add_experiment_options, state_from
from logitlab.cli.parser import Parser
from logitlab.data.source import Loaded, Source
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.export.snapshot import Snapshot
from logitlab.predictors import Predictors
from tests.references import clouds, dataset

ODD_FEATURES = ("$a_b$ 长度", "=키 <b>x</b>")
ODD_CLASSES = ('"); import os', "<b>x</b>", "=1+1", "$a_b$", "山鸢尾", "붓꽃", "_'@\\", "-1")


def typed(arguments):
    """What `logitlab export` makes of these arguments."""
    parser = Parser("test", "")
    parser.add_argument("source")
    add_experiment_options(parser)
    experiment, playhead = state_from(parser.parse(arguments.split()))
    return Snapshot(experiment, playhead.step)


def own_points(rows=90, classes=2, features=2, share=0.0, **settings):
    data = dataset(*clouds(0, rows, classes, features, spread=0.35))
    experiment = Experiment.of(Loaded(Source("Own points"), data))
    return edits.resplit(share).then(edits.change_settings(**settings)).apply(experiment)


def renamed(experiment, features, classes):
    return replace(
        experiment, data=replace(experiment.data, predictors=Predictors.numbers(features), classes=classes)
    )


def odd_names(**settings):
    return renamed(own_points(120, len(ODD_CLASSES), share=0.2, **settings), ODD_FEATURES, ODD_CLASSES)


def edited(experiment):
    """With points removed and added, so that no seed gives its split."""
    added = experiment.data.points[:9] + 0.25
    return edits.remove_points(np.array([3, 20, 21])).then(edits.add_points(added, 1)).apply(experiment)
