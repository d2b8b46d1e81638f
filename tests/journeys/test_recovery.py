"""The real command, in processes that are killed."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from PySide6.QtCore import QLockFile

from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import read_saved, write_saved
from logitlab.ui.files import recovery, windows
from tests.display import user_in
from tests.driver import wait_until
from tests.file_driver import answer, question

FORMAT_1 = Path(__file__).parents[1] / "experiment" / "fixtures" / "format-1.logitlab"

# Gives each window some points, says what the windows held at the start, and runs until it is killed.
CHILD = """
import json, sys
import numpy as np
from PySide6.QtCore import QTimer
from logitlab.cli import main
from logitlab.experiment import edits
from logitlab.ui.app import application
from logitlab.ui.window import Window

def windows():
    return [each for each in application().topLevelWidgets() if isinstance(each, Window)]

def work():
    held = sorted((len(w.session.experiment.data), w.isWindowModified(), w.windowTitle()) for w in windows())
    dialog = application().activeModalWidget()
    counts = json.loads(sys.argv[1])
    for _ in counts[1:]:
        windows()[0].commands.actions["new-window"].trigger()
    for window, count in zip(windows(), counts):
        window.session.apply(edits.add_points(np.zeros((count, 2)), 0))
    print(json.dumps(None if dialog else held), flush=True)

application()
QTimer.singleShot(0, work)
main(sys.argv[2:])
"""


@pytest.fixture
def start(qapp, tmp_path):
    running = []

    def start_one(counts, *arguments):
        process = subprocess.Popen(
            [sys.executable, "-c", CHILD, json.dumps(counts), *map(str, arguments)],
            env=os.environ | user_in(tmp_path),
            stdout=subprocess.PIPE,
        )
        running.append(process)
        return process, json.loads(process.stdout.readline())

    yield start_one
    for process in running:
        kill(process)


def kill(process):
    process.kill()
    process.wait()
    process.stdout.close()


def autosaved(folder):
    return sorted(len(read_saved(path)[0].data) for path in folder.glob("**/*-*/work.logitlab"))


def test_killed_work_comes_back_and_live_work_is_left_alone(start, tmp_path):
    write_saved(path := tmp_path / "class.logitlab", Experiment.opening(), None)
    two_windows, _ = start([1, 2])
    wait_until(lambda: autosaved(tmp_path) == [101, 102])
    survivor, held = start([3], path)
    assert held == [[100, False, "class.logitlab[*] — LogitLab"]]
    wait_until(lambda: autosaved(tmp_path) == [101, 102, 103])

    kill(two_windows)
    again, held = start([])
    assert [window[:2] for window in held] == [[101, True], [102, True]]

    kill(again)
    kill(survivor)
    _, held = start([], "xor")
    assert [window[:2] for window in held] == [[101, True], [102, True], [103, True], [200, False]]
    assert held[2][2].startswith("class.logitlab") and len(read_saved(path)[0].data) == 100


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(recovery, "user_folder", lambda name: tmp_path / name)
    return tmp_path / "recovery"


def test_the_autosave_goes_with_the_unsaved_work(user, folder):
    windows.begin(user.window, None, is_free=True)
    user.click(2, -2)
    wait_until(lambda: autosaved(folder) == [101])
    user.key("Ctrl+Z")
    wait_until(lambda: not list(folder.iterdir()))
    user.click(2, -2)
    wait_until(lambda: autosaved(folder) == [101])
    user.window.close()
    answer(user, "Cancel")
    assert autosaved(folder) == [101]
    user.window.close()
    answer(user, "Discard")
    assert not user.window.isVisible() and not list(folder.iterdir())


def test_a_damaged_autosave_is_set_aside(user, folder):
    (folder / "1-a").mkdir(parents=True)
    (folder / "1-a" / "work.logitlab").write_text('{"logitlab": 1')
    windows.begin(user.window, None, is_free=True)
    assert "could not be recovered" in user.notice.text and len(user.experiment.data) == 100
    assert [path.name for path in folder.iterdir()] == ["1-a.logitlab"]


def test_a_failing_autosave_says_so(user, folder):
    folder.write_text("in the way")
    windows.begin(user.window, None, is_free=True)
    user.click(2, -2)
    wait_until(lambda: user.notice and "Autosave is not working" in user.notice.text)


def leave_work(folder):
    """As version 0.1 did."""
    (folder / "1-a").mkdir(parents=True)
    (folder / "1-a" / "work.logitlab").write_bytes(FORMAT_1.read_bytes())
    return read_saved(FORMAT_1)[0]


@pytest.mark.parametrize("lock", ["", "4321\nlogitlab\nanother-host\n0123abcd\n\n", "\0\0\0"])
def test_a_lock_that_nobody_holds_does_not_hide_work(user, folder, lock):
    work = leave_work(folder)
    (folder / "1-a.lock").write_text(lock)
    windows.begin(user.window, None, is_free=True)
    assert user.session.store.experiment == work and user.window.isWindowModified()


def test_a_lock_that_is_held_protects_work_whatever_it_says(user, folder):
    leave_work(folder)
    lock = QLockFile(str(folder / "1-a.lock"))
    assert lock.tryLock(0)
    with suppress(PermissionError):  # Windows lets nobody write into a lock that is held
        (folder / "1-a.lock").write_text("4321\nlogitlab\nanother-host\n0123abcd\n\n")
    windows.begin(user.window, None, is_free=True)
    assert not user.window.isWindowModified() and len(autosaved(folder)) == 1
    lock.unlock()


def test_recovered_work_asks_before_it_replaces_a_file_that_may_have_changed(user, folder, tmp_path):
    leave_work(folder)
    write_saved(path := tmp_path / "class.logitlab", Experiment.opening(), None)
    (folder / "1-a" / "origin").write_bytes(os.fsencode(path))
    windows.begin(user.window, None, is_free=True)
    user.key("Ctrl+S")
    user.settle()
    assert "class.logitlab" in question(user).text() and read_saved(path)[0] == Experiment.opening()


def test_points_that_no_step_shows_yet_are_autosaved(user, folder):
    windows.begin(user.window, None, is_free=True)
    user.command("lesson-write")
    user.click(2, -2)
    wait_until(lambda: autosaved(folder) == [101])
    user.press("editor-add")
    wait_until(lambda: not list(folder.iterdir()))
