"""The Weights, Threshold, Classes and Beat the machine views, worked by hand."""

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPointF, Qt
from sklearn import metrics

from logitlab.experiment import edits
from logitlab.explain.single_classifiers import picture_alone
from logitlab.ui.plot.layers import Bars, Label, Sticks
from logitlab.wording import steady
from tests.driver import wait_until
from tests.gallery import basics
from tests.gallery.inside_model import choose, drag_handle, look, map_centre, point_at_map
from tests.references import reference_model, reference_weights
from tests.view_driver import layers, texts


def act(user, name, at=None):
    user.press(name, at)
    user.settle()


def bars(user):
    """Each row's name, and where its bar ends."""
    ends = {round(y): x for each in layers(user, "weight-bars", Bars) for _, _, x, y in each.corners}
    return {name: ends.get(y, 0) for y, name in user.find("weight-bars").chart.up.ticks.items()}


def counts(user):
    return np.array([row[1:] for row in texts(user, "confusion-matrix")[2:]], dtype=int)


def test_the_bars_follow_the_descent_in_either_unit(user):
    look(user, "weights")
    data = user.experiment.data
    (best,) = reference_weights(reference_model(user.experiment.settings, 2).fit(data.points, data.labels))
    assert list(bars(user)) == ["intercept", "x₁", "x₂"] and not layers(user, "weight-bars", Sticks)
    assert list(bars(user).values()) == pytest.approx(best, abs=1e-6)
    user.scrub(3)
    user.settle()
    assert list(bars(user).values()) == user.session.live.descent.weights_at(user.frame.step)[0].tolist()
    (ticks,) = layers(user, "weight-bars", Sticks)
    assert ticks.ends[:, 0] == pytest.approx(best, abs=1e-6)
    choose(user, "weights-units", True)
    assert list(bars(user).values()) == pytest.approx(user.frame.formula.data_weights[0])


def test_of_230_terms_the_survivors_are_named_and_all_are_listed(user):
    user.load("parabola")
    user.session.apply(edits.resplit(0.25, 666).then(edits.change_settings(degree=20, penalty="l1", C=0.1)))
    look(user, "weights")
    assert [name for name, weight in bars(user).items() if weight] == ["intercept", "x₂", "x₁²"]
    assert layers(user, "weight-overview", Label)[-1].text == "228 of 230 exactly 0"
    choose(user, "weights-mode", "table")
    table = user.find("weight-table")
    user.cell("weight-table", 0, 0)
    user.key("Ctrl+End")
    assert table.rowAt(table.viewport().height() // 2) > 200 and table.currentIndex().row() == 230
    assert texts(user, "weight-table")[230:] == [["x₂²⁰", "exactly 0", "exactly 0", "1"]]


def test_weights_for_several_classes_and_for_knn(user):
    basics.knn(user)
    look(user, "weights")
    assert user.reason
    act(user, "remedy-0")
    choose(user, "weights-classifier", 2)
    assert list(bars(user).values()) == user.frame.formula.weights[2].tolist()
    choose(user, "weights-mode", "table")
    assert "virginica against setosa" in user.find("weights-reading").text()


def test_the_threshold_moves_the_matrix_and_its_marked_points(user):
    user.load("imbalanced")
    look(user, "threshold")
    data = user.experiment.data
    theirs = reference_model(user.experiment.settings, 2).fit(data.points, data.labels)
    user.cell("confusion-matrix", 2, 2)
    for share in (0.1, 0.4, 1):
        user.slide("threshold", share)
        user.settle()
        predicted = theirs.predict_proba(data.points)[:, 1] > user.experiment.settings.threshold
        np.testing.assert_array_equal(counts(user), metrics.confusion_matrix(data.labels, predicted))
        (rings,) = user.session.overlay.over[0]
        np.testing.assert_array_equal(rings.positions, data.points[predicted & (data.labels == 0)])
    choose(user, "threshold", 0.5)
    found = counts(user)[1, 1]
    choose(user, "balanced", True)
    assert counts(user)[1, 1] > found
    choose(user, "threshold-rows", "test")
    assert counts(user).sum() == len(user.experiment.split.test) == 75
    assert len(user.session.overlay.over[0][0].positions) == counts(user)[0, 1] > 0
    user.press("view-close")
    assert not user.experiment.open_view.marked and not user.session.overlay.over


def test_a_cell_can_be_picked_by_keyboard_and_stands_out_of_a_crowd(user):
    user.adjust(data_size=3000)
    look(user, "threshold")
    before = user.window.canvas.grab().toImage()
    user.focus()
    user.find("confusion-matrix").setFocus(Qt.FocusReason.TabFocusReason)
    for key in ("Down", "Down", "Down", "Right", "Left", "Right"):
        user.key(key)
        user.settle()
    assert user.find("confusion-matrix").selected == (3, 1) and user.session.player.playhead.step is None
    assert "of B that are predicted as A" in user.content.caption
    assert user.window.canvas.grab().toImage() != before
    user.key("Space")
    user.settle()
    assert user.window.canvas.grab().toImage() == before and user.session.player.playhead.step is None


def test_a_second_click_lets_a_cell_go(user):
    look(user, "threshold")
    for is_marked in (True, False):
        user.cell("confusion-matrix", 2, 2)
        user.settle()
        assert bool(user.session.overlay.over) == is_marked


def test_a_classifier_is_laid_on_the_canvas_and_trains_in_step(user):
    look(user, "classes")
    act(user, "remedy-0")
    choose(user, "multiclass", "softmax")
    assert "Softmax" in user.reason and not user.session.overlay.under
    act(user, "remedy-1")
    assert user.experiment.settings.multiclass == "ovo"
    user.scrub(4)
    user.settle()
    before, picture = user.window.canvas.grab().toImage(), user.session.live.picture
    point_at_map(user, 2)
    wait_until(lambda: user.session.overlay.over[0])
    (laid,) = user.session.overlay.over[0][-1].lines
    np.testing.assert_array_equal(laid, picture_alone(picture, 2, picture.size).boundary[0])
    assert user.frame.formula.scores(laid)[2] == pytest.approx(0, abs=0.01)
    assert user.window.canvas.grab().toImage() != before
    act(user, "small-maps", map_centre(user, 2))
    user.hover(0, 0)
    choose(user, "classes-disputes", False)
    assert user.session.overlay.over[0] and not user.session.overlay.under[0]


def chance_at(user, place):
    position = np.array([user.window.canvas.area.to_data(QPointF(place.real, place.imag))])
    return user.frame.model.probabilities(user.experiment.viewport.places(position))[0, 1]


@pytest.mark.parametrize("awkward", [False, True])
def test_the_handles_place_the_line_that_the_descent_starts_from(user, awkward):
    if awkward:
        changed = edits.change_settings(standardize=False, threshold=0.25, start="zeros")
        user.session.apply(changed.then(edits.show_feature(0, 1)))
    look(user, "beat")
    data, settings = user.experiment.data, user.experiment.settings
    assert user.frame.step == 0

    def handles():
        return user.session.overlay.over[0][0].handles(user.window.canvas.area)

    for name, move in (("move", (-20, 10)), ("steepen", (12, 0)), ("turn", (40, 0))):
        before, start = handles(), user.experiment.settings.start
        drag_handle(user, name, *move)
        assert user.experiment.settings.start != start and user.experiment.data is data
        assert abs(handles()["move"] - before["move"] - complex(*move) * (name == "move")) < 1e-6
        assert chance_at(user, handles()["turn"]) == pytest.approx(settings.threshold)
        assert chance_at(user, handles()["steepen"]) == pytest.approx(0.75 if awkward else 0.9)
    own = metrics.log_loss(data.labels, user.frame.model.probabilities(data.points))
    cost = own + (user.frame.model.weights[0, 1:] ** 2).sum() / (2 * len(data))
    assert [label.text for label in layers(user, "scoreboard", Label)[:2]] == ["Your line", steady(cost, 3)]
    assert pytest.approx(own) == user.frame.loss
    user.key("Ctrl+Z")
    user.settle()
    assert user.experiment.settings.start == start
    user.press("beat-go")
    wait_until(lambda: user.frame.step)
    act(user, "beat-back")
    assert user.frame.step == 0


def test_the_line_of_least_loss_trails_a_penalized_machine_and_matches_a_plain_one(user):
    look(user, "beat")
    data = user.experiment.data
    scaled = (data.points - data.points.mean(axis=0)) / data.points.std(axis=0)
    offset, across, up = sm.Logit(data.labels, sm.add_constant(scaled)).fit(disp=0).params
    steepness = np.hypot(across, up)
    pose = {
        "direction": np.degrees(np.arctan2(up, across)),
        "position": -offset / steepness,
        "steepness": steepness,
    }
    for name, value in pose.items():
        choose(user, f"beat-{name}", value)
    assert user.find("beat-verdict").text().startswith("You are 0.0")
    user.set("penalty", "none")
    user.settle()
    assert user.find("beat-verdict").text().startswith("You have matched")
    accuracy = user.frame.train_accuracy
    act(user, "beat-swap")
    assert user.frame.train_accuracy == pytest.approx(1 - accuracy)
    choose(user, "beat-steepness", 0)
    assert "above 0" in user.notice.text


@pytest.mark.parametrize("leave", ["view-weights", "view-close"])
def test_leaving_the_game_goes_back_to_the_best_fit_unless_the_user_chose_a_step(user, leave):
    def step_after(*plays):
        look(user, "beat")
        for play in plays:
            play()
            user.settle()
        user.press(leave) if leave == "view-close" else user.command(leave)
        user.settle()
        return user.frame.step

    assert step_after() is None
    assert step_after(lambda: drag_handle(user, "move", -20, 10)) is None
    assert step_after(lambda: user.scrub(3)) == 3
    assert step_after() == 3
    user.session.player.show_best()
    assert step_after(lambda: user.scrub(3), lambda: user.press("beat-back")) == 0


def test_one_button_sets_the_game_up(user):
    basics.knn(user)
    user.adjust(**{"features:petal length": True, "features:petal width": True})
    look(user, "beat")
    act(user, "remedy-0")
    data = user.experiment.data
    assert (data.classes, data.features) == (("versicolor", "virginica"), ("sepal length", "sepal width"))
    assert user.shows("scoreboard") and user.frame.step == 0


@pytest.mark.parametrize("name", ["weights", "threshold", "classes", "beat"])
def test_a_view_keeps_up_with_awkward_states(user, name):
    look(user, name)
    states = [
        basics.diverged,
        lambda user: user.session.apply(edits.change_settings(rate=None, C=1.0, multiclass="ovr")),
        lambda user: user.session.apply(edits.drop_predictor(1)),
        lambda user: drag_handle(user, "steepen", 9, 0) if name == "beat" else None,
        lambda user: user.load("iris"),
        lambda user: user.session.apply(edits.change_settings(start="zeros", multiclass="ovo")),
        lambda user: user.session.apply(edits.rename_class(0, "<b>很长</b> " * 20)),
        lambda user: user.session.apply(edits.drop_predictor(0)),
        basics.empty,
    ]
    for arrange in states:
        arrange(user)
        user.settle()
        user.window.grab()
        assert bool(user.reason) == bool(user.content.obstacle) != bool(user.content.rows)
        assert user.window.width() == 1280
    assert "no model" in user.reason and not (user.session.overlay.over or user.session.overlay.under)
