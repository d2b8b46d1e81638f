"""What `logitlab` hands to the window."""

import os
import subprocess
import sys

import pytest

from logitlab import __version__
from logitlab.cli import main
from logitlab.lessons.course import course
from logitlab.messages import language, tr
from logitlab.ui.folders import preferences


@pytest.fixture
def launch(open_window, monkeypatch):
    """Runs the command, with a driven window in place of the event loop."""

    def run(*arguments):
        opened = []

        def run_window(experiment, playhead, begin):
            opened.append(open_window(experiment, playhead))
            begin(opened[0].window)
            opened[0].settle()
            return 0

        monkeypatch.setattr("logitlab.ui.app.run_window", run_window)
        assert main(arguments) == 0
        return opened[0]

    return run


def test_the_window_opens_on_the_source_and_the_options(launch):
    user = launch("iris", "--features", "3,4", "--degree", "2", "--optimizer", "gd", "--steps", "25")
    assert user.experiment.data.features == ("petal length", "petal width")
    assert user.find("degree").entry.text() == "2" and user.frame.step == 25


@pytest.mark.parametrize(
    "wanted", ["descent", str(list(course()).index("descent") + 1), str(course()["descent"])]
)
def test_a_lesson_opens_by_name_number_or_path(launch, wanted):
    user = launch("--lesson", wanted)
    assert user.session.store is not user.session.own_store
    assert user.experiment.source.built_in == "halfplane"


@pytest.mark.parametrize(
    ("system", "chosen", "arguments", "code"),
    [
        ("ko_KR", None, (), "ko"),
        ("ko_KR", "zh", (), "zh"),
        ("ko_KR", "zh", ("--language", "en"), "en"),
        ("fr_FR", "gone", (), "en"),
    ],
)
def test_the_option_overrules_the_menu_and_that_the_system(
    launch, monkeypatch, system, chosen, arguments, code
):
    monkeypatch.setenv("LANGUAGE", system)
    preferences().setValue("language", chosen)
    user = launch(*arguments)
    assert language() == code and preferences().value("language") == chosen
    assert user.window.commands.menus["file"].title() == tr("&File")


def test_an_unknown_lesson_is_refused_with_those_that_exist(capsys):
    assert main(["--lesson", "calculus"]) == 2
    message = capsys.readouterr().err
    assert "calculus" in message and all(name in message for name in course())


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"LogitLab {__version__}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems always have a display")
@pytest.mark.parametrize(("platform", "words"), [("", "no display"), ("nonesuch", "cannot be opened")])
def test_without_a_display_it_says_so(tmp_path, platform, words):
    left_out = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
    env = {name: value for name, value in os.environ.items() if name not in left_out}
    env |= {"XDG_RUNTIME_DIR": str(tmp_path), "QT_QPA_PLATFORM": platform}
    ended = subprocess.run([sys.executable, "-m", "logitlab"], env=env, capture_output=True, text=True)
    assert ended.returncode == 2 and words in ended.stderr and "einstall" not in ended.stderr


@pytest.mark.parametrize("arguments", ["fit iris", "fit wine --degree 2 --json", "--help"])
def test_a_closed_pipe_is_left_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "logitlab", *arguments.split()]
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert ended.stderr == b"" and ended.returncode in (0, 1)
