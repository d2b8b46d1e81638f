import json
from dataclasses import replace

import numpy as np
import pytest

from logitlab.cli import main
from logitlab.data.source import blank, built_in
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import write_saved
from logitlab.experiment.settings import Settings


@pytest.fixture
def fit(capsys):
    def run(*arguments):
        status = main(["fit", *map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        return json.loads(out) if status == 0 else err

    return run


@pytest.fixture
def save(tmp_path):
    def write(experiment, step=None):
        write_saved(tmp_path / "work.logitlab", experiment, step)
        return tmp_path / "work.logitlab"

    return write


def prepared(name):
    experiment = edits.resplit(0.25, 3).apply(Experiment.of(built_in(name)))
    return replace(experiment, models=(Settings(model="knn"), Settings(degree=2, C=5)), active=1)


AS_TYPED = ("--test-size", 0.25, "--split-seed", 3, "--degree", 2, "--C", 5)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("xor", ()),
        ("xor", ("--C", 0.1, "--split-seed", 9)),
        ("xor", ("--size", 40, "--data-seed", 2)),
        ("xor", ("--optimizer", "adam", "--steps", 9)),
        ("penguins", ("--features", "3,6", "--classes", "Gentoo,Adelie")),
        ("penguins", ("--label", "sex", "--features", "3,4")),
    ],
)
def test_typed_options_override_the_file(fit, save, name, typed):
    result = fit(save(prepared(name)), *typed)
    assert "coef" in result and result == fit(name, *AS_TYPED, *typed)


def test_the_playhead_is_kept_unless_the_best_fit_is_asked_for(fit, save):
    path = save(prepared("xor"), 4)
    assert fit(path)["coef"] == fit("xor", *AS_TYPED, "--optimizer", "gd", "--steps", 4)["coef"]
    assert fit(path, "--optimizer", "best") == fit("xor", *AS_TYPED)


def test_edited_points_are_used_and_never_dropped_in_silence(fit, save):
    path = save(edits.add_points(np.zeros((3, 2)), 0).apply(prepared("xor")))
    assert fit(path)["rows"] == 203
    assert "edits_dropped" in fit(path, "--size", 50)["notices"]


def test_options_that_cannot_apply_are_refused(fit, save, tmp_path):
    path = save(Experiment.of(blank()))
    assert "only its points" in fit(path, "--label", "y")
    assert "generated data" in fit(path, "--size", 50)
    assert "--sheet" in fit(path, "--sheet", 1)
    assert "cannot be read" in fit(tmp_path / "missing.logitlab")
