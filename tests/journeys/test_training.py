"""Playing, pausing, editing during and cancelling a descent."""

import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from logitlab.training.run import run_to
from tests.driver import LEFT, PLAIN, pause, wait_until


def train_at_length(user):
    user.load("spirals")
    for name, value in {"degree": 12, "C": 10_000, "steps": 1_000_000}.items():
        user.set(name, value)
    user.key("Space")
    wait_until(lambda: user.frame.step)


def test_a_default_run_plays_from_a_wrong_start_to_the_best_fit(user):
    frames = []
    user.session.watch(user.window, lambda: user.frame, frames.append)
    best = user.frame
    user.key("]")
    user.key("]")
    assert user.find("speed").text() == "4×"
    user.press("play")
    assert user.find("play").text() == "Pause"
    wait_until(lambda: not user.session.player.playhead.playing)
    user.settle()
    played = [frame for frame in frames if frame.step is not None]
    assert played[0].step == 0 and played[0].train_accuracy < 0.6
    assert [frame.step for frame in played] == sorted({frame.step for frame in played})
    assert user.frame is best and user.find("best").isChecked()


def test_the_keys_step_restart_and_return_to_the_best_fit(user):
    steps = []
    for key in ("Right", "Right", "Right", "Left", "End", "Left", "R", "Left", "B"):
        user.key(key)
        user.settle()
        steps.append(user.frame.step)
    last = user.session.live.descent.last_step
    assert steps == [0, 1, 2, 1, last, last - 1, 0, 0, None]


def test_the_best_fit_is_dashed_only_during_a_descent(user):
    best = user.session.live.picture
    assert best.target == []
    user.press("forward")
    user.settle()
    assert np.array_equal(user.session.live.picture.target[0], best.boundary[0])


def test_an_edit_retrains_from_the_same_start_and_keeps_the_playhead(user):
    user.scrub(20)
    user.settle()
    start, weights = user.session.live.descent.start, user.frame.model.weights
    user.slide("rate", 0.6, 0.5, 0.4)
    user.click(2.5, -2)
    user.settle()
    assert user.frame.step == 20 and np.array_equal(user.session.live.descent.start, start)
    assert not np.allclose(user.frame.model.weights, weights)
    assert np.array_equal(user.frame.model.weights, run_to(user.experiment, 20)[1].model.weights)


def test_the_step_limit_says_how_far_it_stopped_and_continue_goes_on(user):
    user.set("steps", 20)
    user.settle()
    assert user.notice is None
    user.key("End")
    user.settle()
    assert user.notice.code == "step_limit" and "above the best fit" in user.notice.text
    user.press(user.window.canvas_card.strip.remedy)
    assert user.session.player.playhead.step == 20
    wait_until(lambda: user.frame.step > 20)
    assert user.experiment.settings.steps == 200


def test_divergence_is_named_with_finite_numbers_and_a_remedy(user):
    user.set("C", 0.001)
    user.set("rate", 5)
    user.settle()
    user.key("End")
    user.settle()
    assert user.notice.code == "diverged"
    text = user.window.sidebar.readout.text().lower()
    assert "nan" not in text and "inf" not in text
    user.press(user.window.canvas_card.strip.remedy)
    wait_until(lambda: user.session.live.descent and user.session.live.descent.status)
    assert user.session.live.descent.status == "converged"


def test_conjugate_gradient_says_that_it_cannot_take_l1(user):
    user.set("optimizer", "cg")
    user.set("penalty", "l1")
    user.settle()
    assert "L1" in user.notice.text and not user.find("play").isEnabled()


def test_a_long_run_shows_progress_and_can_be_stopped_and_taken_up_again(user):
    train_at_length(user)
    wait_until(lambda: user.shows("stop"))
    assert user.window.canvas_card.hint.text().startswith("Training…")
    user.press("stop")
    user.settle()
    pause(200)  # the block of steps that had begun may still end
    descent = user.session.live.descent
    reached = descent.last_step
    pause(50)
    assert descent.status is None and descent.last_step == reached and not user.shows("stop")
    step = user.frame.step
    user.key("Space")
    wait_until(lambda: user.frame.step > step)


def test_best_fit_cancels_a_long_run(user):
    train_at_length(user)
    user.key("B")
    user.settle()
    assert user.frame.step is None and user.session.live.descent.status is None


def test_500_rapid_edits_during_training_show_no_stale_frame(user):
    user.set("degree", 4)
    user.set("steps", 1_000_000)
    user.key("Space")
    shown = []
    user.session.watch(
        user.window,
        lambda: user.session.live.picture,
        lambda picture: shown.append((picture, user.experiment)),
    )
    random = np.random.default_rng(0)
    degree, strength = user.find("degree").track, user.find("C").track
    for edit in range(500):
        if edit % 3:
            user.click(*random.uniform(-2.2, 1.7, 2))
        else:
            track = (degree, strength)[edit % 2]
            QTest.mouseClick(track, LEFT, PLAIN, QPoint(int(random.uniform(0.05, 0.5) * track.width()), 8))
        pause(int(random.integers(3)))
        if edit % 20 == 0:  # so that there are pictures to check, however slow the machine
            live = user.session.live
            wait_until(lambda live=live: live.current and live.picture and live.picture.run is live.run)
    user.session.player.seek(40)
    user.settle()
    assert len(shown) > 20
    for picture, then in shown[1:]:
        assert (picture.run.data, picture.run.settings) == (then.data, then.settings)
    assert np.array_equal(user.frame.model.weights, run_to(user.experiment, user.frame.step)[1].model.weights)


def test_in_a_drag_pictures_never_go_backwards_and_the_last_is_of_the_newest_edit(user):
    user.load("blobs")
    user.set("degree", 20)
    user.settle()
    row = int(user.experiment.data.points[:, 0].argmin())
    xs = []
    user.session.watch(
        user.window, lambda: user.session.live.picture, lambda p: xs.append(p.run.data.points[row, 0])
    )
    start = user.experiment.data.points[row]
    user.drag(start, *((x, start[1]) for x in np.linspace(start[0] + 0.2, 3, 60)))
    user.settle()
    assert xs == sorted(xs) and xs[-1] == user.experiment.data.points[row, 0] == pytest.approx(3, abs=0.03)


def test_closing_in_mid_training_ends_every_worker(open_window):
    user = open_window()
    train_at_length(user)
    user.window.close_guards.clear()
    user.window.close()
    descent = user.session.live.run.descent
    reached = descent.last_step
    pause(100)
    assert descent.last_step == reached and descent.status is None


def test_the_process_exits_cleanly_when_closed_in_mid_training(qapp):
    script = """
from PySide6.QtCore import QTimer
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.training.playhead import Playhead
from logitlab.ui.app import run_window

def begin(window):
    window.close_guards.clear()
    def close_once_training(step):
        if step:
            print("training", window.session.live.working)
            QTimer.singleShot(0, window.close)
    window.session.watch(window, lambda: bool(window.session.shown_step), close_once_training)

hard = edits.change_settings(degree=20, C=1e4, steps=1_000_000).apply(Experiment.opening())
raise SystemExit(run_window(hard, Playhead(0, playing=True), begin))
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "training True\n", "")


def test_the_timeline_keeps_no_trace_of_its_last_axis(user):
    user.set("C", 0.001)
    user.set("rate", 1)
    user.settle()
    user.key("End")
    user.settle()
    shown = user.find("loss-plot").grab().toImage()
    for theme in ("dark", "light"):  # each builds the widgets anew
        user.command(f"theme-{theme}")
        user.settle()
    assert shown == user.find("loss-plot").grab().toImage()
