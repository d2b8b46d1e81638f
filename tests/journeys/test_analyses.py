"""The five analyses, by real clicks."""

import threading
from math import log10

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from logitlab.cancel import checkpoint
from logitlab.explain.analyses.curves import best_point
from logitlab.explain.analyses.truth import fresh_accuracy
from logitlab.ui.panels.analyses.stream import Stream
from logitlab.wording import percent
from tests.driver import LEFT, PLAIN, pause, wait_until
from tests.gallery.compare import scene

PANELS = ("complexity", "path", "resample", "truth", "learning")


def opened(user, name, **options):
    scene(f"panel-{name}", **options)(user)
    return user.panel


def drag_along(user, chart, *positions):
    box = chart.getViewBox()
    places = [box.mapToScene(QPointF(chart.at(x, 0).x(), box.height() / 2)) for x in positions]
    user.drag_on(chart.viewport(), [chart.mapFromScene(place) for place in places])
    user.settle()


def test_a_click_on_the_curve_sets_the_degree_and_keeps_the_curve(user):
    panel = opened(user, "complexity", data="noisy-curve", C=100)
    points = panel.stream.pieces
    drag_along(user, panel.chart, 7.2)
    user.set("rate", 0.1)
    user.settle()
    assert user.experiment.settings.degree == 7 and panel.stream.pieces is points
    assert panel.key.entries["test"].text == percent(user.frame.test_accuracy)
    user.set("C", 1)
    user.settle()
    assert len(panel.stream.pieces) == 20 and panel.stream.pieces != points


def test_choose_for_me_takes_the_best_of_the_curve_that_is_shown(user):
    panel = opened(user, "complexity", data="noisy-curve", degree=8, C=10_000)
    user.set("against", "C")
    user.set("metric", "loss")
    user.settle()
    user.press("choose-for-me")
    assert user.experiment.settings.C == best_point(panel.stream.pieces, "C", "loss").value < 10
    user.set("model", "knn")
    user.settle()
    panel.chart.setFocus()
    user.key("Right")
    assert user.experiment.settings.k == 7 and user.session.player.playhead.step is None


def test_dragging_c_along_the_path_drops_terms_by_name_in_one_undo_step(user):
    panel = opened(user, "path", data="parabola", test=False, degree=10, penalty="l1")
    stops = panel.stream.pieces
    assert len(panel.chart.named) > 4
    drag_along(user, panel.chart, 0, -0.5, log10(0.06))
    assert pytest.approx(0.06, rel=0.1) == user.experiment.settings.C
    assert set(panel.chart.named) == {"x₂", "x₁²"} and panel.stream.pieces is stops
    assert panel.caption.text().startswith("2 of 65 terms are in use. Next to drop out")
    user.key("Ctrl+Z")
    assert user.experiment.settings.C == 1


def test_resample_draws_thirty_lines_which_a_zoom_does_not_refit(user):
    panel = opened(user, "resample", data="moons", degree=3)
    before = panel.ghosts.by_slot[0]
    assert len(before) == 30 and "fresh draws" in panel.caption.text()
    user.key("+")
    user.settle()
    for old, new in zip(before, panel.ghosts.by_slot[0], strict=True):
        assert new.draw is old.draw and new.viewport.bounds == user.experiment.viewport.bounds != old.viewport.bounds
    with_lines = user.window.canvas.grab().toImage()
    user.session.show_overlay(panel.ghosts, False)
    assert user.window.canvas.grab().toImage() != with_lines
    user.click(0.5, 0.2)
    user.settle()
    assert "bootstrap" in panel.caption.text()
    user.press("panel-close")
    assert not user.session.desk.overlays


def test_truth_measures_fresh_points_until_the_data_is_edited(user):
    panel = opened(user, "truth", data="noisy-curve", test=False, degree=2)
    user.press("truth-hold-out")
    user.set("keep-truth", True)
    user.settle()
    train, test, fresh = panel.chart.blocks[0].measures
    assert (train.rows, test.rows, fresh.rows) == (60, 20, 20_000) and user.experiment.viewport.show_truth
    assert fresh.accuracy == fresh_accuracy(user.frame.model, user.experiment.source) < panel.chart.best
    user.click(0.1, -2.2)
    user.settle()
    assert [measure.name for measure in panel.chart.blocks[0].measures] == ["train", "test"]
    assert "edited" in panel.caption.text() and panel.chart.best is None


def test_the_learning_curve_can_be_read_at_any_size(user):
    panel = opened(user, "learning", data="moons", degree=5)
    drag_along(user, panel.chart, 1)
    assert panel.key.entries["cross-validated"].text == percent(panel.chart.means["cross-validated"][0])
    user.set("model", "knn")
    user.set("k", 140)
    user.settle()
    assert "Lower k" in panel.reason.text()


@pytest.mark.parametrize("name", PANELS)
def test_every_analysis_lives_through_the_smallest_data(user, name):
    panel = opened(user, name, test=False)
    user.command("blank")
    user.settle()
    assert "no model yet" in panel.reason.text()
    for label, x, y in ((1, -1, -1), (2, 1, 1), (1, -1, 1), (2, 1, -1)):
        user.key(str(label))
        user.click(x, y)
        user.settle()
        panel.grab()
        if len(user.experiment.data) == 3:
            assert ("at least 2" in panel.reason.text()) == (name in ("complexity", "learning"))
    for setting, value in (("penalty", "none"), ("model", "knn")):
        assert not panel.reason.text() or name == "path"
        assert "nan" not in panel.caption.text().lower()
        user.set(setting, value)
        user.settle()
        panel.grab()


def test_a_stream_fills_in_as_it_goes_and_a_new_question_cancels_it(user):
    stream, cancelled = Stream(user.window, user.session), threading.Event()

    def endless():
        try:
            while True:
                checkpoint()
                yield cancelled.wait(0.01)
        finally:
            cancelled.set()

    stream.ask("first", endless)
    wait_until(lambda: stream.pieces)
    assert not stream.done and not cancelled.is_set()
    stream.ask("second", lambda: iter("ab"))
    wait_until(lambda: stream.done and cancelled.is_set())
    assert stream.pieces == ["a", "b"]


def test_nothing_is_computed_until_a_drag_pauses(user, monkeypatch):
    monkeypatch.setattr("logitlab.ui.panels.analyses.stream._PAUSE_MS", 1_000)
    panel, canvas = opened(user, "complexity", test=False), user.window.canvas
    at = user.pixel_of_row(0)
    QTest.mousePress(canvas, LEFT, PLAIN, at)
    for x in np.linspace(-2, 2, 12):
        QTest.mouseMove(canvas, at := user.pixel(x, 1))
        pause(20)
        wait_until(lambda: user.session.live.current)
        assert not panel.stream.pieces and panel.chart.stale
    wait_until(lambda: panel.stream.done)
    assert len(panel.stream.pieces) == 20
    QTest.mouseRelease(canvas, LEFT, PLAIN, at)
