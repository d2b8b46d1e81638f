"""Sigmoid, Explain this point, This step and Loss landscape, in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from logitlab.experiment import edits
from logitlab.ui.canvas import batch
from tests.driver import RIGHT, wait_until

VIEWS = ("sigmoid", "explain", "step", "landscape")


def look(user, name):
    user.command(f"panel-{name}")
    user.settle()
    return user.panel


def cells(panel, title):
    row = next(row for row in panel.sheet.rows if row.title == title)
    return [float(cell.replace("−", "-")) for cell in row.cells]


def act(user, action, *arguments):
    action(*arguments)
    user.settle()


def test_the_sigmoid_follows_the_playhead_and_finds_a_point(user):
    chart = look(user, "sigmoid").chart
    act(user, user.scrub, 5)
    assert chart.scene.spread.z == pytest.approx(user.frame.model.scores(user.experiment.data.points)[0])
    act(user, user.set, "sigmoid-curve", "loss")
    assert chart.scene.costs
    assert chart.scene.spread.mean_loss == pytest.approx(user.frame.loss)
    farthest = chart.scene.spread.z.argmin(keepdims=True)
    user.press(chart, QPoint(*np.rint(chart.pixels(farthest)[0]).astype(int).tolist()))
    assert user.session.desk.marked == (farthest[0],)


def test_explain_picks_instead_of_adding_and_still_drags(user):
    panel, data = look(user, "explain"), user.experiment.data
    (telling,) = user.session.desk.marked
    assert user.frame.wrong[telling]
    assert panel.sheet.rows[0].title.startswith(f"Point {telling + 1}:")

    act(user, user.click, 2.5, -2)
    assert user.experiment.data is data
    assert panel.sheet.rows[0].title.startswith("The place")
    assert cells(panel, "score z") == pytest.approx(
        user.frame.model.scores(np.array([[2.5, -2]]))[0], abs=0.05
    )

    lowest = int(data.points[:, 1].argmin())
    act(user, user.drag, data.points[lowest], (1, -1.9), (2, -1.5))
    assert len(user.experiment.data) == len(data)
    assert panel.sheet.rows[0].title.startswith(f"Point {lowest + 1}:")
    assert cells(panel, "x₁")[0] == pytest.approx(2, abs=0.05)

    act(user, user.click, 2, -1.5, RIGHT)
    assert len(user.experiment.data) == len(data) - 1
    assert panel.sheet.rows[0].title.startswith(f"Point {user.session.desk.marked[0] + 1}:")

    act(user, user.press, "panel-close")
    assert (user.session.desk.overlays, user.session.desk.marked) == ((), ())
    act(user, user.click, 2.5, -2)
    assert len(user.experiment.data) == len(data)


def test_explain_takes_a_number_and_turns_to_that_points_class(user):
    user.load("iris")
    panel = look(user, "explain")
    act(user, user.set, "explain-point", 1)
    assert panel.classifier.box.currentText() == "setosa"
    act(user, user.set, "classifier-choice", 2)
    expected = user.frame.model.probabilities(user.experiment.data.points[:1])[0, 2]
    assert cells(panel, "probability p") == pytest.approx([expected], rel=0.01)
    for beyond in (0, 151):
        act(user, user.set, "explain-point", beyond)
        assert user.notice.text == "The points are numbered from 1 to 150."

    with_discs = user.window.canvas.grab().toImage()
    act(user, user.set, "explain-sizes", False)
    assert user.window.canvas.grab().toImage() != with_discs

    act(user, user.set, "model", "knn")
    assert len(panel.overlay.marks.voters) == 5
    assert not user.shows("classifier-choice")


def test_this_steps_new_weights_are_the_next_steps_weights(user):
    user.set("degree", 2)
    panel = look(user, "step")
    assert cells(panel, "= gradient g") == [0, 0, 0]
    act(user, user.set, "step-terms", 1)
    act(user, user.key, "Right")
    promised = cells(panel, "new w")
    act(user, user.key, "Right")
    assert panel.sheet.rows[0].title == "Step 1 → 2"
    assert cells(panel, "weight w") == promised
    assert promised == pytest.approx(user.frame.model.weights[0, 3:], abs=1e-4)


@pytest.mark.parametrize("of_path", [False, True])
def test_a_click_on_the_landscape_starts_the_descent_there(user, of_path):
    chart = look(user, "landscape").chart
    act(user, user.set, "landscape-path", of_path)
    bounds, pixel = chart.bounds, chart.plane.rect.topRight().toPoint() + QPoint(-30, 40)
    user.press(chart, pixel)
    assert user.session.player.playhead.playing
    wait_until(lambda: (user.frame.step or 0) > 3)
    act(user, user.key, "Space")
    assert chart.bounds == bounds
    assert chart.plane.to_pixels(chart.journey.trail[0]) == pytest.approx(pixel.toTuple(), abs=1e-6)
    assert chart.journey.trail[-1] == pytest.approx(chart.journey.here)
    act(user, user.key, "Ctrl+Z")
    assert user.experiment.settings.start == "random"


def test_the_landscapes_axes_swap(user):
    panel = look(user, "landscape")
    assert panel.caption.text().startswith("A slice")
    act(user, user.set, "landscape-across", 2)
    assert panel.chart.titles == ("standardized weight of x₂", "standardized weight of x₁")
    assert panel.chart.journey.land.plane.origin == pytest.approx(user.frame.model.weights[0, [2, 1]])


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_keeps_up_with_every_kind_of_model(user, name):
    panel, seen = look(user, name), []
    for data, settings in (
        ("iris", {"multiclass": "ovo", "degree": 3, "optimizer": "lbfgs"}),
        ("halfplane", {"penalty": "none", "degree": 1, "optimizer": "cg"}),
        ("blobs", {"multiclass": "softmax", "penalty": "l2", "optimizer": "gd", "C": 1e-4, "rate": 9.0}),
        ("circle", {"penalty": "l1", "optimizer": "adam", "standardize": False}),
    ):
        user.load(data)
        act(user, user.session.apply, edits.change_settings(steps=200, **settings))
        act(user, user.session.player.seek, 200)
        assert not panel.reason.isVisible()
        seen.append(panel.grab().toImage())
        assert seen.count(seen[-1]) == 1
        if name in ("explain", "step"):
            assert "nan" not in panel.sheet.accessibleDescription()
    act(user, user.set, "model", "knn")
    assert panel.reason.text().startswith("kNN") == (name != "explain")
    act(user, user.command, "blank")
    assert panel.reason.text().startswith("There is no model yet")


def test_the_batch_is_ringed_only_while_sgd_shows_a_step(user):
    def is_shown():
        return any(isinstance(overlay, batch.BatchOverlay) for overlay in user.session.desk.overlays)

    user.press(user.window.sidebar.readout.hold_out)
    act(user, user.set, "optimizer", "sgd")
    assert not is_shown()
    act(user, user.key, "Right")
    rows = batch.batch_on(user.window.canvas.stage())
    assert is_shown()
    assert len(rows) == 16
    assert set(rows) <= set(user.experiment.split.train)
    act(user, user.set, "optimizer", "gd")
    assert not is_shown()
