"""The five analyses, by real clicks."""

import threading
from math import log10

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from logitlab.cancel import checkpoint
from logitlab.explain.analyses import curves
from logitlab.explain.analyses.truth import best_accuracy, fresh_accuracy
from logitlab.ui.plot.layers import Label, Veil
from logitlab.ui.scheduler import scheduler
from logitlab.ui.views.regularization_path import TermTags
from logitlab.wording import percent
from tests.driver import LEFT, PLAIN, pause, wait_until
from tests.gallery.compare import scene
from tests.view_driver import layers, pieces, texts

ANALYSES = ("complexity", "path", "resample", "truth", "learning")


def opened(user, name, **options):
    scene(f"view-{name}", **options)(user)


def drag_along(user, name, *positions):
    plot = user.find(name)
    user.drag_on(plot, [QPoint(round(plot.area.to_point(x, 0).x()), plot.height() // 2) for x in positions])
    user.settle()


def scores(user):
    return {cell.note: cell.text for cell in user.content.part("scores").table.rows[0].cells}


def test_a_click_on_the_curve_sets_the_degree_and_keeps_the_curve(user):
    opened(user, "complexity", data="noisy-curve", C=100)
    points = pieces(user)
    drag_along(user, "complexity-plot", 7.2)
    user.set("rate", 0.1)
    user.settle()
    assert user.experiment.settings.degree == 7 and pieces(user) is points
    assert scores(user)["test"] == percent(user.frame.test_accuracy)
    user.set("C", 1)
    user.settle()
    assert len(pieces(user)) == 20 and pieces(user) != points


def test_choose_for_me_takes_the_best_of_the_curve_that_is_shown(user):
    opened(user, "complexity", data="noisy-curve", degree=8, C=10_000)
    user.set("against", "C")
    user.set("metric", "loss")
    user.settle()
    user.press("choose-for-me")
    assert user.experiment.settings.C == curves.best_point(pieces(user), "C", "loss").value < 10
    user.set("model", "knn")
    user.settle()
    user.find("complexity-plot").setFocus()
    user.key("Right")
    assert user.experiment.settings.k == 7 and user.session.player.playhead.step is None


def test_dragging_c_along_the_path_drops_terms_by_name_in_one_undo_step(user):
    def named():
        (tags,) = layers(user, "path-plot", TermTags)
        return set(tags.heights)

    opened(user, "path", data="parabola", test=False, degree=10, penalty="l1")
    stops = pieces(user)
    assert len(named()) > 4
    drag_along(user, "path-plot", 0, -0.5, log10(0.06))
    assert pytest.approx(0.06, rel=0.1) == user.experiment.settings.C
    assert named() == {"x₂", "x₁²"} and pieces(user) is stops
    assert user.window.view_card.caption.text().startswith("2 of 65 terms are in use. Next to drop out")
    user.key("Ctrl+Z")
    assert user.experiment.settings.C == 1


def test_resample_draws_thirty_lines_which_a_zoom_does_not_refit(user):
    opened(user, "resample", data="moons", degree=3)
    before = pieces(user)
    assert len(before) == 30 and "fresh draws" in user.content.caption
    user.key("+")
    user.settle()
    (faint,) = user.session.overlay.under[0]
    for old, new in zip(before, pieces(user)[-30:], strict=True):
        assert new.draw is old.draw and new.lines is not old.lines
        assert any(line is new.lines[0] for line in faint.layers[0].lines)
    with_lines, overlay = user.window.canvas.grab().toImage(), user.session.overlay
    user.session.overlay = type(overlay)()
    user.session.announce()
    assert user.window.canvas.grab().toImage() != with_lines
    user.click(0.5, 0.2)
    user.settle()
    assert "bootstrap" in user.content.caption
    user.press("view-close")
    assert not user.session.overlay.under


def test_truth_measures_fresh_points_until_the_data_is_edited(user):
    def written():
        return [label.text for label in layers(user, "truth-plot", Label)]

    opened(user, "truth", data="noisy-curve", test=False, degree=2)
    user.press("truth-hold-out")
    user.set("keep-truth", True)
    user.settle()
    frame, source = user.frame, user.experiment.source
    fresh, best = fresh_accuracy(frame.model, source), best_accuracy(source)
    assert fresh < best and user.experiment.viewport.show_truth
    assert written() == [
        f"true boundary {percent(best)}",
        *("train", percent(frame.train_accuracy), "60 points"),
        *("test", percent(frame.test_accuracy), "20 points"),
        *("fresh", percent(fresh), "20,000 points"),
    ]
    user.click(0.1, -2.2)
    user.settle()
    assert written()[::3] == ["train", "test"] and "edited" in user.content.caption


def test_the_learning_curve_can_be_read_at_any_size(user):
    opened(user, "learning", data="moons", degree=5)
    drag_along(user, "learning-plot", 1)
    smallest = np.mean([score.accuracy for score in pieces(user)[0].held_out])
    assert texts(user, "scores")[0][1] == scores(user)["cross-validated"] == percent(smallest)
    user.set("model", "knn")
    user.set("k", 140)
    user.settle()
    assert "too few training points are left: the model needs 140" in user.reason


@pytest.mark.parametrize("name", ANALYSES)
def test_every_analysis_lives_through_the_smallest_data(user, name):
    opened(user, name, test=False)
    user.command("blank")
    user.settle()
    assert "no model yet" in user.reason
    for label, x, y in ((1, -1, -1), (2, 1, 1), (1, -1, 1), (2, 1, -1)):
        user.key(str(label))
        user.click(x, y)
        user.settle()
        user.window.view_card.grab()
        if len(user.experiment.data) == 3:
            assert ("at least 2" in user.reason) == (name in ("complexity", "learning"))
    for setting, value in (("penalty", "none"), ("model", "knn")):
        assert not user.reason or name == "path"
        assert "nan" not in user.content.caption.lower()
        user.set(setting, value)
        user.settle()
        user.window.view_card.grab()


def test_a_curve_fills_in_as_it_goes_and_a_new_question_cancels_it(user, monkeypatch):
    cancelled = threading.Event()

    def stuck_after_two(study, name):
        points = curves.complexity_curve(study, name)
        yield from (next(points), next(points))
        try:
            while name == "degree":
                checkpoint()
                cancelled.wait(0.01)
        finally:
            cancelled.set()
        yield from points

    monkeypatch.setattr("logitlab.ui.views.complexity_curve.complexity_curve", stuck_after_two)
    user.command("view-complexity")
    wait_until(lambda: user.content and user.content.caption == "Cross-validating… 2 of 20")
    assert user.find("complexity-plot").chart.layers and not user.find("choose-for-me").isEnabled()
    assert not cancelled.is_set()
    user.set("against", "C")
    user.settle()
    assert cancelled.is_set() and pieces(user)[0].value == 1e-4 and user.find("choose-for-me").isEnabled()


def test_nothing_is_computed_until_a_drag_pauses(user):
    opened(user, "complexity", test=False)
    canvas, at, pausing = user.window.canvas, user.pixel_of_row(0), scheduler()._editing
    usual = pausing.interval()
    pausing.setInterval(1_000)
    try:
        QTest.mousePress(canvas, LEFT, PLAIN, at)
        for x in np.linspace(-2, 2, 12):
            QTest.mouseMove(canvas, at := user.pixel(x, 1))
            pause(20)
            wait_until(lambda: user.session.live.current and layers(user, "complexity-plot", Veil))
            assert not pieces(user)
        wait_until(lambda: not user.window.live_view.is_analysing)
    finally:
        pausing.setInterval(usual)
    assert len(pieces(user)) == 20
    QTest.mouseRelease(canvas, LEFT, PLAIN, at)
