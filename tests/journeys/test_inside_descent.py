"""Sigmoid, Explain this point, This step and Loss landscape, in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from logitlab.experiment import edits
from logitlab.ui.plot.layers import Label, Marks, Points, Rings, Sticks
from logitlab.ui.views.landscape_layers import Contours
from logitlab.wording import steady
from tests.driver import RIGHT, wait_until
from tests.gallery.inside_model import look
from tests.view_driver import layers, texts

VIEWS = ("sigmoid", "explain", "step", "landscape")


def title(user):
    return texts(user, "sheet")[0][0]


def cells(user, title):
    row = next(row for row in texts(user, "sheet") if row[0] == title)
    return [float(cell.replace("−", "-")) for cell in row[1:] if cell]


def marked(user):
    return user.experiment.open_view.marked


def act(user, action, *arguments):
    action(*arguments)
    user.settle()


def test_the_sigmoid_follows_the_playhead_and_finds_a_point(user):
    look(user, "sigmoid")
    act(user, user.scrub, 5)
    (points,), plot = layers(user, "sigmoid-plot", Points), user.find("sigmoid-plot")
    z = user.frame.formula.scores(user.experiment.data.points)[0]
    assert np.sort(points.positions[:, 0]) == pytest.approx(np.sort(z))
    act(user, user.set, "sigmoid-curve", "loss")
    (points,) = layers(user, "sigmoid-plot", Points)
    assert points.positions[:, 1].mean() == pytest.approx(user.frame.loss)
    written = [label.text for label in layers(user, "sigmoid-plot", Label)]
    assert f"mean loss {steady(user.frame.loss, 3)}" in written
    user.press(plot, plot.area.to_point(*points.positions[points.positions[:, 0].argmin()]).toPoint())
    assert marked(user) == (z.argmin(),)


def test_explain_picks_instead_of_adding_and_still_drags(user):
    look(user, "explain")
    (telling,), data = marked(user), user.experiment.data
    assert user.frame.wrong[telling]
    assert title(user).startswith(f"Point {telling + 1}:")

    act(user, user.click, 2.5, -2)
    assert user.experiment.data is data
    assert title(user).startswith("The place")
    z = user.frame.formula.scores(np.array([[2.5, -2]]))[0]
    assert cells(user, "score z") == pytest.approx(z, abs=0.05)

    lowest = int(data.points[:, 1].argmin())
    act(user, user.drag, data.points[lowest], (1, -1.9), (2, -1.5))
    assert len(user.experiment.data) == len(data)
    assert title(user).startswith(f"Point {lowest + 1}:")
    assert cells(user, "x₁")[0] == pytest.approx(2, abs=0.05)

    act(user, user.click, 2, -1.5, RIGHT)
    assert len(user.experiment.data) == len(data) - 1
    assert title(user).startswith(f"Point {marked(user)[0] + 1}:")

    act(user, user.press, "view-close")
    assert not (user.session.overlay.over or user.session.overlay.under or marked(user))
    act(user, user.click, 2.5, -2)
    assert len(user.experiment.data) == len(data)


def test_explain_takes_a_number_and_turns_to_that_points_class(user):
    user.load("iris")
    look(user, "explain")
    act(user, user.set, "explain-point", 1)
    assert user.find("explain-classifier").box.currentText() == "setosa"
    act(user, user.set, "explain-classifier", 2)
    expected = user.frame.model.probabilities(user.experiment.data.points[:1])[0, 2]
    assert cells(user, "probability p") == pytest.approx([expected], rel=0.01)
    for beyond in (0, 151):
        act(user, user.set, "explain-point", beyond)
        assert user.notice.text == "The points are numbered from 1 to 150."

    with_discs = user.window.canvas.grab().toImage()
    act(user, user.set, "explain-sizes", False)
    assert user.window.canvas.grab().toImage() != with_discs

    act(user, user.set, "model", "knn")
    assert sum(len(lines.ends) for lines in user.session.overlay.under[0]) == 5
    assert not user.shows("explain-classifier")


def test_this_steps_new_weights_are_the_next_steps_weights(user):
    user.set("degree", 2)
    look(user, "step")
    assert cells(user, "= gradient g") == [0, 0, 0]
    act(user, user.set, "step-terms", 1)
    act(user, user.key, "Right")
    promised = cells(user, "new w")
    act(user, user.key, "Right")
    assert title(user) == "Step 1 → 2"
    assert cells(user, "weight w") == promised
    assert promised == pytest.approx(user.frame.formula.weights[0, 3:], abs=1e-4)


@pytest.mark.parametrize("of_path", [False, True])
def test_a_click_on_the_landscape_starts_the_descent_there(user, of_path):
    look(user, "landscape")
    act(user, user.set, "landscape-path", of_path)
    plot = user.find("landscape-plot")
    bounds, pixel = plot.area.bounds, plot.area.rect.topRight().toPoint() + QPoint(-30, 40)
    user.press(plot, pixel)
    assert user.session.player.playhead.playing
    wait_until(lambda: (user.frame.step or 0) > 3)
    act(user, user.key, "Space")
    (trail,), here = layers(user, "landscape-plot", Sticks), layers(user, "landscape-plot", Marks)[-1]
    assert plot.area.bounds == bounds
    assert plot.area.to_pixels(trail.ends[0, :2]) == pytest.approx(pixel.toTuple(), abs=1e-6)
    assert trail.ends[-1, 2:] == pytest.approx(here.positions[0])
    act(user, user.key, "Ctrl+Z")
    assert user.experiment.settings.start == "random"


def test_the_landscapes_axes_swap(user):
    look(user, "landscape")
    assert user.content.caption.startswith("A slice")
    act(user, user.set, "landscape-across", 2)
    chart, (contours,) = user.find("landscape-plot").chart, layers(user, "landscape-plot", Contours)
    assert (chart.across.title, chart.up.title) == ("standardized weight of x₂", "standardized weight of x₁")
    assert contours.land.plane.origin == pytest.approx(user.frame.formula.weights[0, [2, 1]])


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_keeps_up_with_every_kind_of_model(user, name):
    look(user, name)
    seen = []
    for data, settings in (
        ("iris", {"multiclass": "ovo", "degree": 3, "optimizer": "lbfgs"}),
        ("halfplane", {"penalty": "none", "degree": 1, "optimizer": "cg"}),
        ("blobs", {"multiclass": "softmax", "penalty": "l2", "optimizer": "gd", "C": 1e-4, "rate": 9.0}),
        ("circle", {"penalty": "l1", "optimizer": "adam", "standardize": False}),
    ):
        user.load(data)
        act(user, user.session.apply, edits.change_settings(steps=200, **settings))
        act(user, user.session.player.seek, 200)
        assert not user.reason
        seen.append(user.window.view_card.grab().toImage())
        assert seen.count(seen[-1]) == 1
        if name in ("explain", "step"):
            assert "nan" not in str(texts(user, "sheet"))
    act(user, user.set, "model", "knn")
    assert ("“kNN”" in user.reason) == (name != "explain")
    act(user, user.command, "blank")
    assert user.reason.startswith("There is no model yet")


def test_the_batch_is_ringed_only_while_sgd_shows_a_step(user):
    def ringed():
        return [tuple(place) for rings in layers(user, "canvas", Rings) for place in rings.positions]

    user.adjust(test_share=25)
    act(user, user.set, "optimizer", "sgd")
    assert not ringed()
    act(user, user.key, "Right")
    assert len(ringed()) == 16
    assert set(ringed()) <= set(map(tuple, user.experiment.data.points[user.experiment.split.train]))
    act(user, user.set, "optimizer", "gd")
    assert not ringed()
