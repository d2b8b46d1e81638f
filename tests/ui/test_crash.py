import os
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from logitlab.ui import crash
from tests.display import user_in
from tests.driver import pause, wait_until


@pytest.fixture
def log(user, tmp_path, monkeypatch):
    """The log of a window whose errors go to the reporter, as they do outside the tests."""
    monkeypatch.setattr(crash, "user_folder", lambda name: tmp_path / name)
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    reporter = crash.CrashReporter(user.window)
    reporter.window = user.window
    reporter.install()
    return crash.log_file()


def fail(error):
    def slot():
        raise error

    QTimer.singleShot(0, slot)
    pause(0)
    pause(0)


def test_an_error_is_shown_logged_and_copied_and_the_points_survive(user, log):
    user.click(0.3, 2.4)
    before = user.experiment
    fail(ValueError("<b>班级</b>"))
    shown = user.find("crash-details").toPlainText()
    assert "ValueError: <b>班级</b>" in shown and "in slot" in shown
    assert log.read_text("utf-8").strip() == shown
    assert str(log) in user.find("crash-log").text()
    assert QApplication.activeModalWidget() is None
    user.press("crash-copy")
    assert QApplication.clipboard().text().strip() == shown
    user.press("crash-close")
    assert not user.shows("crash") and user.experiment is before
    user.click(-0.3, -2.4)
    assert len(user.experiment.data) == len(before.data) + 1


def test_the_same_fault_is_shown_once_and_another_is_shown_again(user, log):
    for number in range(3):
        fail(ValueError(number))
    user.press("crash-close")
    fail(ValueError("again"))
    assert not user.shows("crash")
    assert log.read_text("utf-8").count("Traceback") == 1
    fail(KeyError("first"))
    fail(TypeError("second"))
    shown = user.find("crash-details").toPlainText()
    assert "KeyError" in shown and "TypeError" in shown and "ValueError" not in shown


def test_an_error_on_another_thread_is_shown(user, log):
    thread = threading.Thread(target=lambda: 1 / 0)
    thread.start()
    thread.join()
    wait_until(lambda: user.shows("crash"))
    assert "ZeroDivisionError" in user.find("crash-details").toPlainText()


def test_a_log_that_cannot_be_written_is_said_so(user, log):
    log.parent.write_text("a file where the folder should be")
    fail(ValueError("lost"))
    assert "could not be written" in user.find("crash-log").text()
    assert "ValueError: lost" in user.find("crash-details").toPlainText()


def test_a_long_log_is_set_aside(user, log):
    log.parent.mkdir()
    log.write_text("x" * (crash.MOST_LOG_BYTES + 1))
    fail(ValueError("new"))
    assert {path.name: path.read_text("utf-8")[0] == "x" for path in log.parent.iterdir()} == {
        "logitlab.log": False,
        "logitlab.old.log": True,
    }


WINDOWED = """
import sys
sys.stdout = sys.stderr = None
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from logitlab.experiment.document import Experiment
from logitlab.training.playhead import Playhead
from logitlab.ui import app, crash
from logitlab.ui.timers import timer

def close_all_once_it_is_shown():
    shown = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    if any(isinstance(each, crash.CrashDialog) for each in shown):
        print(*sorted(type(each).__name__ for each in shown), file=sys.__stdout__)
        QApplication.closeAllWindows()

crash.user_folder = lambda name: crash.Path(sys.argv[1])
timer(app.application(), 20, close_all_once_it_is_shown, repeats=True).start()
sys.exit(app.run_window(Experiment.opening(), Playhead(), lambda window: {}))
"""


@pytest.mark.parametrize(
    ("fault", "shown", "status"),
    [("QTimer.singleShot(0, lambda: 1 / 0)", "CrashDialog Window", 0), ("1 / 0", "CrashDialog", 1)],
    ids=["while running", "while starting"],
)
def test_the_real_app_reports_without_any_streams(qapp, tmp_path, fault, shown, status):
    command = [sys.executable, "-c", WINDOWED.format(fault), tmp_path]
    own = os.environ | user_in(tmp_path)
    ended = subprocess.run(command, env=own, capture_output=True, text=True, timeout=120)
    assert (ended.stdout.strip(), ended.returncode) == (shown, status), ended.stderr
    assert "ZeroDivisionError" in (tmp_path / "logitlab.log").read_text("utf-8")
