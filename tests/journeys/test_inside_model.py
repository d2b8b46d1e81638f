"""The Weights, Threshold, Classes and Beat the machine views, worked by hand."""

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QGuiApplication
from sklearn import metrics

from logitlab.experiment import edits
from tests.driver import wait_until
from tests.gallery import basics
from tests.gallery.inside_model import choose, drag_handle, look, pick, point_at, weights_table
from tests.references import reference_model, reference_weights


def act(user, name):
    user.press(name)
    user.settle()


def test_the_bars_follow_the_descent_in_either_unit(user):
    look(user, "weights")
    data = user.experiment.data
    (best,) = reference_weights(reference_model(user.experiment.settings, 2).fit(data.points, data.labels))
    figure = user.find("weight-bars")
    assert figure.bars.names == ["intercept", "x₁", "x₂"] and figure.bars.target is None
    np.testing.assert_allclose(figure.bars.weights, best, atol=1e-6)
    user.scrub(3)
    user.settle()
    np.testing.assert_array_equal(
        figure.bars.weights, user.session.live.descent.weights_at(user.frame.step)[0]
    )
    np.testing.assert_allclose(figure.bars.target, best, atol=1e-6)
    choose(user, "weights-units", True)
    np.testing.assert_allclose(figure.bars.weights, user.frame.model.data_weights[0])


def test_of_230_terms_the_survivors_are_named_and_all_are_listed(user):
    user.load("parabola")
    user.session.apply(edits.resplit(0.25, 666).then(edits.change_settings(degree=20, penalty="l1", C=0.1)))
    look(user, "weights")
    figure = user.find("weight-bars")
    named = [figure.bars.names[term] for term in figure.named_terms() if figure.bars.weights[term]]
    assert (named, figure.bars.zeros) == (["intercept", "x₂", "x₁²"], "228 of 230 exactly 0")
    choose(user, "weights-mode", "table")
    bar = user.find("weight-scroll")
    bar.setFocus()
    user.key("End")
    assert bar.value() + bar.pageStep() == 231
    assert user.panel.table.table.lines(230) == [["x₂²⁰", "exactly 0", "exactly 0", "1"]]


def test_the_table_has_the_intervals_of_statsmodels_only_at_the_plain_best_fit(user):
    weights_table(user)
    data = user.experiment.data
    theirs = sm.Logit(data.labels, sm.add_constant(data.points)).fit(disp=0)
    act(user, "weights-copy")
    _, *lines = (line.split("\t") for line in QGuiApplication.clipboard().text().splitlines())
    copied = np.array([line[1:] for line in lines], dtype=float)
    expected = np.column_stack([theirs.params, theirs.bse, theirs.conf_int()])
    np.testing.assert_allclose(copied[:, [0, 2, 3, 4]], expected, rtol=1e-6)
    low, high = np.exp(theirs.conf_int()[1])
    assert user.panel.table.table.lines(1)[2][-1] == f"{low:.3g} to {high:.3g}"
    choose(user, "penalty", "l2")
    assert "penalty" in user.panel.note.text() and user.panel.table.table.errors is None
    act(user, "weights-mend")
    assert user.panel.table.table.errors and not user.panel.note.isVisible()
    user.scrub(5)
    user.settle()
    assert "not to a step" in user.panel.note.text() and user.panel.table.table.errors is None


def test_weights_for_several_classes_and_for_knn(user):
    basics.knn(user)
    look(user, "weights")
    assert user.panel.reason.isVisible()
    act(user, "offer-0")
    choose(user, "classifier-choice", 2)
    np.testing.assert_array_equal(user.find("weight-bars").bars.weights, user.frame.model.weights[2])
    choose(user, "weights-mode", "table")
    assert "virginica against setosa" in user.panel.caption.text()


def test_the_threshold_moves_the_matrix_and_its_marked_points(user):
    user.load("imbalanced")
    look(user, "threshold")
    data, matrix = user.experiment.data, user.find("confusion-matrix")
    chances = (
        reference_model(user.experiment.settings, 2).fit(data.points, data.labels).predict_proba(data.points)
    )
    pick(user, "confusion-matrix", 1)
    for share in (0.1, 0.4, 1):
        user.slide("threshold", share)
        user.settle()
        predicted = chances[:, 1] > user.experiment.settings.threshold
        np.testing.assert_array_equal(
            matrix.report.outcomes.matrix, metrics.confusion_matrix(data.labels, predicted)
        )
        assert user.session.desk.marked == tuple(np.flatnonzero(predicted & (data.labels == 0)))
    choose(user, "threshold", 0.5)
    found = matrix.report.outcomes.recall(1).part
    choose(user, "balanced", True)
    assert matrix.report.outcomes.recall(1).part > found
    choose(user, "threshold-rows", "test")
    assert matrix.report.outcomes.matrix.sum() == len(user.experiment.split.test) == 75
    assert user.session.desk.marked
    user.press("panel-close")
    assert not user.session.desk.marked and not user.session.desk.overlays


def test_a_cell_can_be_picked_by_keyboard_and_stands_out_of_a_crowd(user):
    user.adjust(data_size=3000)
    look(user, "threshold")
    before = user.window.canvas.grab().toImage()
    user.focus()
    user.find("confusion-matrix").setFocus(Qt.FocusReason.TabFocusReason)
    for key in ("Down", "Space"):
        user.key(key)
    user.settle()
    assert user.panel.matrix.picked == 2 and user.session.player.playhead.step is None
    assert "of B that are predicted as A" in user.panel.caption.text()
    assert user.window.canvas.grab().toImage() != before
    user.key("Space")
    user.settle()
    assert user.window.canvas.grab().toImage() == before


def test_a_classifier_is_laid_on_the_canvas_and_trains_in_step(user):
    look(user, "classes")
    act(user, "offer-0")
    choose(user, "multiclass", "softmax")
    assert "Softmax" in user.panel.reason.text() and not user.session.desk.overlays
    act(user, "offer-1")
    assert user.experiment.settings.multiclass == "ovo"
    user.scrub(4)
    user.settle()
    before = user.window.canvas.grab().toImage()
    point_at(user, "small-maps", 2)
    wait_until(lambda: user.panel.result.laid)
    np.testing.assert_array_equal(user.panel.result.laid.frame.model.weights[0], user.frame.model.weights[2])
    assert user.window.canvas.grab().toImage() != before
    pick(user, "small-maps", 2)
    user.hover(0, 0)
    choose(user, "classes-disputes", False)
    assert user.panel.result.laid and user.panel.result.hatching is None


def chance_at(user, pixel):
    position = np.array([user.window.canvas.plane.to_data(pixel)])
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
        return user.panel.handles.handles(user.window.canvas.stage())

    for name, move in (("move", (-20, 10)), ("steepen", (12, 0)), ("turn", (40, 0))):
        before, start = handles(), user.experiment.settings.start
        drag_handle(user, name, *move)
        assert user.experiment.settings.start != start and user.experiment.data is data
        expected = before["move"] + QPointF(*move) * (name == "move")
        assert QLineF(handles()["move"], expected).length() < 1e-6
        assert chance_at(user, handles()["turn"]) == pytest.approx(settings.threshold)
        assert chance_at(user, handles()["steepen"]) == pytest.approx(0.75 if awkward else 0.9)
    own = metrics.log_loss(data.labels, user.frame.model.probabilities(data.points))
    assert user.panel.result.losses["Your line"] == pytest.approx(own) == user.frame.loss
    user.key("Ctrl+Z")
    user.settle()
    assert user.experiment.settings.start == start
    user.press("beat-go")
    wait_until(lambda: user.frame.step)
    act(user, "beat-back")
    assert user.frame.step == 0


def test_typing_the_best_line_beats_a_penalized_machine_and_matches_a_plain_one(user):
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
    assert user.panel.result.verdict.startswith("You beat the machine")
    act(user, "beat-fair")
    assert user.panel.result.verdict.startswith("You have matched") and not user.shows("beat-fair")
    accuracy = user.frame.train_accuracy
    act(user, "beat-swap")
    assert user.frame.train_accuracy == pytest.approx(1 - accuracy)
    choose(user, "beat-steepness", 0)
    assert "above 0" in user.notice.text


def test_one_button_sets_the_game_up(user):
    basics.knn(user)
    user.adjust(**{"features:petal length": True, "features:petal width": True})
    look(user, "beat")
    act(user, "offer-0")
    data = user.experiment.data
    assert (data.classes, data.features) == (("versicolor", "virginica"), ("sepal length", "sepal width"))
    assert user.shows("scoreboard") and user.frame.step == 0


@pytest.mark.parametrize("name", ["weights", "threshold", "classes", "beat"])
def test_a_view_keeps_up_with_awkward_states(user, name):
    look(user, name)
    states = [
        basics.diverged,
        lambda user: user.session.apply(edits.change_settings(rate=None, C=1.0, multiclass="ovr")),
        lambda user: user.session.apply(edits.drop_feature(1)),
        lambda user: drag_handle(user, "steepen", 9, 0) if name == "beat" else None,
        lambda user: user.load("iris"),
        lambda user: user.session.apply(edits.change_settings(start="zeros", multiclass="ovo")),
        lambda user: user.session.apply(edits.rename_class(0, "<b>很长</b> " * 20)),
        lambda user: user.session.apply(edits.drop_feature(0)),
        basics.empty,
    ]
    for arrange in states:
        arrange(user)
        user.settle()
        user.window.grab()
        assert user.panel.reason.isVisible() == bool(user.panel.why_not())
        assert user.window.width() == 1280
    assert "no model" in user.panel.reason.text() and not user.session.desk.overlays
