"""The toys in the real window. `test_extending.py` runs this, on a copy of the package that has them."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from logitlab.cli import main
from logitlab.ui.views.catalogue import VIEWS
from tests.export.scenes import typed
from tests.journeys.test_exporting import SVG, export

WITHOUT_WEIGHTS = {"threshold", "complexity", "resample", "truth", "learning", "table"}


@pytest.fixture
def user(open_window):
    return open_window(typed("clouds --test-size 0.2").experiment)


def choose(user, **settings):
    for name, value in settings.items():
        user.set(name, value)
        user.settle()
        assert getattr(user.experiment.settings, name) == value


def open_view(user, name):
    user.command(f"view-{name}")
    user.settle()
    user.window.grab()  # so that it is painted
    return user.content


def exported(user, command, path):
    export(user, command, path)
    user.settle()
    assert user.notice.text == f"Exported “{path.name}”."
    return path


def view_texts(user, path):
    texts = ElementTree.parse(exported(user, "export-view-svg", path)).iter(f"{SVG}text")
    return [each.text for each in texts]


def nearest_mean(experiment, stretch):
    points, labels = experiment.data.points * (stretch, 1), experiment.data.labels
    train = experiment.split.train
    means = np.array([points[train][labels[train] == label].mean(axis=0) for label in (0, 1)])
    return np.linalg.norm(points[:, None] - means, axis=2).argmin(axis=1)


def test_the_model_takes_its_setting_and_is_drawn(user):
    assert not user.shows("stretch")
    choose(user, model="centroid")
    assert not user.shows("degree")
    for stretch in (0.01, 100):
        choose(user, stretch=stretch)
        assert (user.frame.predictions == nearest_mean(user.experiment, stretch)).all()
        assert user.session.live.picture.boundary
    user.hover(0, 0)
    user.click(-2, 1.5)
    user.settle()
    assert len(user.frame.predictions) == 101


def test_every_view_shows_the_model_or_says_why_not(user):
    choose(user, model="centroid")
    for name in VIEWS:
        content = open_view(user, name)
        if name in WITHOUT_WEIGHTS or not content.obstacle:
            assert content.rows, name
        else:
            assert user.find("reason").text() == content.obstacle.reason != "", name


def test_the_analyses_heed_the_setting(user, tmp_path):
    choose(user, model="centroid")
    for name in ("resample", "truth", "learning"):
        open_view(user, name)
        results = []
        for stretch in (0.01, 100):
            choose(user, stretch=stretch)
            results.append(view_texts(user, tmp_path / f"{name}-{stretch}.svg"))
        assert results[0] != results[1], name
    caption = open_view(user, "complexity").caption
    user.press("choose-for-me")
    user.settle()
    assert user.experiment.settings.stretch == 1 and "stretch 1 " in caption
    assert {"stretch", "0.01", "100"} <= set(view_texts(user, tmp_path / "complexity.svg"))


def test_the_optimizer_is_followed_step_by_step(user, tmp_path):
    choose(user, optimizer="sign", steps=20)
    weights = []
    for step in (3, 4):
        user.scrub(step)
        user.settle()
        assert user.frame.step == step
        weights.append(user.frame.formula.weights)
    assert np.allclose(abs(weights[1] - weights[0]), 0.05)
    for name in VIEWS:
        assert open_view(user, name).rows or name == "classes", name
    open_view(user, "step")
    user.scrub(3)
    user.settle()
    sheet = "".join(view_texts(user, tmp_path / "step.svg"))
    assert "w ← w − η·sign(g)" in sheet
    assert all(f"{abs(weight):.4f}" in sheet for weight in np.ravel(weights))
    with Image.open(exported(user, "export-gif", tmp_path / "out.gif")) as gif:
        assert gif.n_frames > 10
    script = exported(user, "export-py", tmp_path / "model.py")
    ran = subprocess.run(
        [sys.executable, script], env=os.environ | {"MPLBACKEND": "agg"}, capture_output=True
    )
    assert float(ran.stdout.split()[-1]) == pytest.approx(user.frame.train_accuracy), ran.stderr


def test_they_are_compared_saved_and_exported(user, open_window, tmp_path):
    choose(user, optimizer="sign", steps=20)
    user.command("add-model")
    user.settle()
    choose(user, model="centroid", stretch=3)
    user.command("disagreement")
    open_view(user, "truth")
    for suffix in ("png", "pdf", "csv", "gif"):
        exported(user, f"export-{suffix}", tmp_path / f"out.{suffix}")
    for suffix in ("png", "svg", "pdf"):
        exported(user, f"export-view-{suffix}", tmp_path / f"view.{suffix}")
    assert "Nearest mean, stretch 3" in exported(user, "export-svg", tmp_path / "out.svg").read_text("utf-8")
    user.command("export-py")
    user.answer_file_dialog(tmp_path / "out.py")
    user.settle()
    assert user.notice.text == "Nearest mean cannot be written as a script."
    assert not (tmp_path / "out.py").exists()
    other = open_window()
    for driver, command in ((user, "save-as"), (other, "open")):
        driver.command(command)
        driver.answer_file_dialog(tmp_path / "toys.logitlab")
        driver.settle()
    assert other.experiment == user.experiment
    assert (other.frame.predictions == nearest_mean(user.experiment, 3)).all()


def test_the_command_line_has_them(capsys, tmp_path):
    def fit(options):
        assert main(["fit", "clouds", "--json", *options.split()]) == 0
        return json.loads(capsys.readouterr().out)

    experiment = typed("clouds").experiment
    for stretch in (0.01, 1):
        accuracy = np.mean(nearest_mean(experiment, stretch) == experiment.data.labels)
        assert fit(f"--model centroid --stretch {stretch}")["train_accuracy"] == accuracy
    assert fit("--optimizer sign --steps 7")["rate"] == 0.05
    assert main(["export", "clouds", "--model", "centroid", "-o", str(tmp_path / "out.py")]) == 2
    assert "Nearest mean cannot be written as a script." in capsys.readouterr().err
