"""The unpacked app's window, with nothing in its environment but the display."""

import json
import shutil
import sys
from contextlib import suppress

import numpy as np
import pytest
from PySide6.QtGui import QColor, QPixmap

from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import read_saved
from logitlab.languages import catalogue_of, known_languages
from logitlab.lessons.course import course
from logitlab.ui.theme import LIGHT
from logitlab.ui.views.catalogue import VIEWS
from tests.bundle.outside import ROOT, WHOLE_WINDOW, pixels_of, share_changed, shows_boundary
from tests.driver import pause

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="needs X"), pytest.mark.usefixtures("qapp")]

EMPTY_PLACES = [(840, 330), (870, 400), (810, 440)]
BESIDE_CANVAS = (560, 70, 390, 500)


def has_points(window):
    first_class = QColor(LIGHT.classes[0]).getRgb()[:3]
    return [np.allclose(window.look((*place, 1, 1)), first_class, atol=5) for place in EMPTY_PLACES]


def click_points_in(window):
    window.wait_for_boundary()
    assert not any(has_points(window))
    for place in EMPTY_PLACES:
        window.click(*place)
    window.wait_until(lambda: all(has_points(window)), "the new points")


def test_points_are_clicked_in_and_trained_on(app):
    with app.open() as window:
        click_points_in(window)
        best_fit = window.look_when_still()
        window.keys("space")
        window.wait_until(lambda: share_changed(best_fit, window.look()) > 0.25, "the descent")
        window.keys(*["ctrl+z"] * len(EMPTY_PLACES))
        window.wait_until(lambda: not any(has_points(window)), "the undoing")
        window.quit()


def test_points_come_back_after_a_kill_and_are_saved(app):
    rows = len(Experiment.opening().data.labels) + len(EMPTY_PLACES)

    def is_autosaved():
        with suppress(InputError, OSError):  # it is being replaced
            return rows in (
                len(read_saved(path)[0].data.labels) for path in app.user_folder.rglob("*.logitlab")
            )

    with app.open(HOME=str(app.home)) as window:
        click_points_in(window)
        window.wait_until(is_autosaved, "the autosave")
    with app.open(HOME=str(app.home)) as window:
        window.wait_for_boundary()
        window.keys("ctrl+s")
        window.type_in_dialog("^Save", "week 1")
        window.wait_until(lambda: window.windows("^week 1[^*]*$"), "the saved file's name")
        window.quit()
    assert json.loads(app.run("fit", app.home / "week 1.logitlab", "--json").stdout)["rows"] == rows


def test_a_workbook_is_opened_and_its_picture_exported(app):
    shutil.copy(ROOT / "tests/data/fixtures/marks.xlsx", app.home)
    with app.open(HOME=str(app.home)) as window:
        window.wait_for_boundary()
        window.keys("ctrl+o")
        window.type_in_dialog("^Open", "marks.xlsx")
        window.wait_until(lambda: window.windows("marks.*LogitLab"), "the workbook's name")
        window.keys("ctrl+e")
        window.focus("^Export as PNG$")
        window.keys("Return")
        window.type_in_dialog("^Export$", "marks.png")
        window.wait_until((app.home / "marks.png").exists, "the picture")
        window.look_when_still(WHOLE_WINDOW)  # or it may still ask about the unfinished file
        window.quit()
    assert shows_boundary(pixels_of(QPixmap(app.home / "marks.png")))


@pytest.mark.native  # Windows draws text in its own way
@pytest.mark.parametrize("source", ["clouds", "iris"])
def test_it_looks_as_it_does_from_source(app, user, source):
    """Fonts, icons, style and the loss curve are all there, and it opens what its arguments say."""
    user.load(source)
    user.settle()
    expected = pixels_of(user.screenshot())
    user.window.hide()
    pause(0)
    with app.open(source) as window:
        window.wait_for_boundary()
        window.wait_until(lambda: share_changed(expected, window.look(WHOLE_WINDOW)) < 0.002, "the same look")
        window.quit()


def test_every_lesson_is_there(app):
    listed = "".join(app.run("--help").stdout.split())
    assert all(name in listed for name in course())


@pytest.mark.parametrize("code", known_languages())
def test_a_lesson_opens_in_each_language(app, code):
    """Started as from the desktop, where nobody reads the streams."""
    with app.open("--language", code, "--lesson", "multiclass", LOGITLAB_FROM_DESKTOP="1") as window:
        window.wait_for_colour(LIGHT.classes[2], 200, "the lesson's third class")
        window.keys("ctrl+o")
        title = catalogue_of(code).gettext("Open")
        assert (title == "Open") == (code == "en")
        window.wait_until(lambda: window.windows(f"^{title}$"), "a dialog in that language")


def test_every_view_opens(app):
    """Each is imported only now, by name."""
    with app.open() as window:
        window.wait_for_boundary()
        for place, name in enumerate(VIEWS):
            before = window.look_when_still(BESIDE_CANVAS)
            window.keys("alt+l", "Home", *["Down"] * place, "Return")
            window.wait_until(lambda old=before: share_changed(old, window.look(BESIDE_CANVAS)) > 0.01, name)
        window.look_when_still(BESIDE_CANVAS)
        window.quit()


def test_an_unusable_file_from_the_desktop_is_refused_in_the_window(app):
    (app.work / "empty.csv").touch()
    with app.open("empty.csv", LOGITLAB_FROM_DESKTOP="1") as window:
        window.wait_for_colour(LIGHT.trouble, 3_000, "the refusal")
        window.quit()
