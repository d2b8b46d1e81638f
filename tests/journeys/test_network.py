"""Choosing, training and taking apart the network, by real input."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from logitlab.experiment import edits
from logitlab.experiment.settings import Settings
from logitlab.export.gif import schedule, trained_runs
from logitlab.export.snapshot import Snapshot
from logitlab.training.run import run_to
from logitlab.ui.canvas.chart import legend_entries
from logitlab.ui.plot.layers import Curves
from logitlab.ui.session import Overlay
from logitlab.ui.views.catalogue import VIEWS
from logitlab.ui.views.hidden_units import UnitMaps
from logitlab.ui.views.small_maps import map_places
from tests.counted import on_table, table_data
from tests.driver import wait_until
from tests.export.scenes import own_points
from tests.gallery.inside_model import choose, look
from tests.journeys.test_views_of_other_models import all_text
from tests.view_driver import layers


@pytest.fixture
def teacher(user):
    user.load("xor")
    choose(user, "model", "network")
    return user


def weights(user):
    return user.frame.model.hidden_layer().weights


def test_choosing_it_solves_xor_and_claims_no_best_fit(teacher):
    assert teacher.frame.train_accuracy > 0.93 and not teacher.notice
    words = teacher.window.sidebar.readout.text()
    assert words.startswith("END OF TRAINING") and "seed 0" in words and "no exact best fit" in words
    assert teacher.find("best").text() == teacher.window.commands.actions["best"].text() == "Trained"
    assert teacher.shows("optimizer") and not teacher.shows("degree")
    choose(teacher, "model", "logistic")
    assert teacher.experiment.settings == Settings() and teacher.find("best").text() == "Best fit"
    assert not teacher.shows("another-seed")


def test_its_descent_is_scrubbed_stepped_and_played_to_the_same_end(teacher):
    end = weights(teacher)
    teacher.scrub(3, 30)
    teacher.settle()
    step = teacher.frame.step
    assert 25 < step < 35 and not np.allclose(weights(teacher), end)
    teacher.key("Right")
    teacher.settle()
    assert teacher.frame.step == step + 1
    teacher.key("End")
    teacher.settle()
    assert teacher.frame.step == 500 and np.array_equal(weights(teacher), end)
    teacher.scrub(450)
    teacher.key("Space")
    wait_until(lambda: not teacher.session.player.playhead.playing)
    teacher.settle()
    assert teacher.frame.step is None and np.array_equal(weights(teacher), end)
    times = schedule(trained_runs(Snapshot(teacher.experiment)))
    assert len(times) > 100 and list(times)[-1] is None


def test_the_fit_depends_on_the_experiment_and_not_on_the_way_there(teacher):
    first = weights(teacher)
    teacher.press("another-seed")
    teacher.settle()
    assert "seed 1" in teacher.window.sidebar.readout.text() and not np.allclose(weights(teacher), first)
    x, y = teacher.experiment.data.points[0]
    teacher.drag((x, y), (x / 2, y / 2), (-x / 2, y / 2))
    teacher.settle()
    assert np.array_equal(weights(teacher), run_to(teacher.experiment, None)[1].model.hidden_layer().weights)
    teacher.key("Ctrl+Z")
    teacher.key("Ctrl+Z")
    teacher.settle()
    assert np.array_equal(weights(teacher), first)


def test_newtons_method_says_why_not_and_offers_another(teacher):
    choose(teacher, "optimizer", "newton")
    assert "one bowl" in teacher.notice.text
    teacher.press(teacher.window.canvas_card.strip.remedy)
    teacher.settle()
    assert teacher.experiment.settings.optimizer == "lbfgs" and teacher.frame.train_accuracy > 0.93


def test_each_unit_has_a_line_and_a_map_that_add_up_to_the_model(teacher):
    picture = teacher.session.live.picture
    assert "a unit’s line" in [text for _, text in legend_entries(teacher.experiment, [picture], Overlay())]
    assert any(
        each.lines is picture.unit_lines
        for each in teacher.window.canvas.chart.layers
        if isinstance(each, Curves)
    )
    teacher.press("show-units")
    teacher.settle()
    teacher.scrub(40)
    teacher.settle()
    (maps,), points = layers(teacher, "small-maps", UnitMaps), teacher.experiment.data.points
    intercept = teacher.frame.model.hidden_layer().output_weights[0, 0]
    outputs = np.array([unit.probabilities(points)[:, 1] for unit in maps.units])
    assert teacher.frame.step > 0 and f"{abs(intercept):.1f} + Σ" in teacher.find("unit-sum").text()
    assert expit(intercept + maps.weights @ outputs) == pytest.approx(
        teacher.frame.model.probabilities(points)[:, 1]
    )
    plot = teacher.find("small-maps")
    together, image = map_places(plot.area, 7)[6], plot.grab().toImage()
    area = replace(plot.area, rect=together, bounds=maps.viewport.filling(*together.size().toTuple()).bounds)
    for place in np.array([(-2.3, -2.3), (-2.3, 2.3), (2.3, -2.3)]):
        colour = image.pixelColor(area.to_point(*place).toPoint())
        assert (colour.red() > colour.blue()) == teacher.frame.model.predict(place[None])[0]
    teacher.press(plot, map_places(plot.area, 7)[2].center().toPoint())
    teacher.settle()
    laid = np.vstack(teacher.session.overlay.over[0][-1].lines)
    assert maps.units[2].probabilities(laid) == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize(("features", "classes"), [("dose ward", 2), ("ward", 2), ("ward sex age", 3)])
def test_it_takes_counts_and_categories(open_window, features, classes):
    user = open_window(on_table(table_data(features, classes), 0.25))
    choose(user, "model", "network")
    user.press("show-units")
    user.settle()
    user.window.grab()
    assert not user.reason and user.frame.train_accuracy >= user.session.live.run.baseline.train_accuracy


def test_it_trains_beside_logistic_regression(user):
    user.command("compare-logistic-network")
    user.settle()
    assert [user.find(f"model-{slot}").title for slot in (0, 1)] == ["Logistic, degree 1", "Network, 6 units"]
    line, network = user.session.models
    assert line.frame.train_accuracy < 0.7 and network.frame.train_accuracy > 0.93
    user.scrub(10)
    user.settle()
    assert line.frame.step == network.frame.step > 0


@pytest.mark.parametrize(("classes", "features"), [(2, 2), (3, 1), (4, 3)])
def test_every_view_works_or_offers_logistic_regression(open_window, classes, features):
    user = open_window(own_points(48, classes, features, share=0.25))
    choose(user, "model", "network")
    choose(user, "steps", 20)
    working = set()
    for view in VIEWS:
        look(user, view)
        for key in ("End", "B"):
            user.key(key)
            user.settle()
            user.window.grab()
            if user.reason:
                assert "logistic regression" in user.reason and user.shows("remedy-0"), view
            else:
                working.add(view)
                assert not re.search(r"\b(nan|inf|None)\b", all_text(user.content)), view
    assert working >= {
        "explain",
        "threshold",
        "complexity",
        "learning",
        "resample",
        "truth",
        "space",
        "classes",
        "code",
    }


def test_the_analyses_offer_its_loss_and_claim_no_best_fit(teacher):
    choose(teacher, "steps", 5)
    look(teacher, "resample")
    assert "30" in teacher.content.caption and "best fit" not in teacher.content.caption
    look(teacher, "learning")
    teacher.session.apply(edits.choose("metric", "loss"))
    teacher.settle()
    charts = [part.chart for row in teacher.content.rows for part in row if hasattr(part, "chart")]
    assert teacher.shows("metric") and charts[0].up.title == "loss"
