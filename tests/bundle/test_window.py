"""The unpacked app's window, with nothing in its environment but the display."""

import sys

import numpy as np
import pytest
from PySide6.QtGui import QColor

from logitlab.lessons.course import course
from logitlab.ui.theme import LIGHT
from logitlab.ui.views.catalogue import VIEWS
from tests.bundle.outside import WHOLE_WINDOW, pixels_of, share_changed
from tests.driver import pause

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="needs X"), pytest.mark.usefixtures("qapp")]

EMPTY_PLACES = [(840, 330), (870, 400), (810, 440)]
BESIDE_CANVAS = (560, 70, 390, 500)


def test_points_are_clicked_in_and_trained_on(app):
    first_class = QColor(LIGHT.classes[0]).getRgb()[:3]
    with app.open() as window:
        window.wait_for_boundary()

        def has_points():
            return [np.allclose(window.look((*place, 1, 1)), first_class, atol=5) for place in EMPTY_PLACES]

        assert not any(has_points())
        for place in EMPTY_PLACES:
            window.click(*place)
        window.wait_until(lambda: all(has_points()), "the new points")
        best_fit = window.look_when_still()
        window.keys("space")
        window.wait_until(lambda: share_changed(best_fit, window.look()) > 0.25, "the descent")
        window.keys(*["ctrl+z"] * len(EMPTY_PLACES))
        window.wait_until(lambda: not any(has_points()), "the undoing")
        window.quit()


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


def test_a_lesson_opens(app):
    assert all(name in "".join(app.run("--help").stdout.split()) for name in course())
    with app.open("--lesson", "multiclass") as window:  # whose first step has shading
        window.wait_for_boundary()
        window.look_when_still(WHOLE_WINDOW)
        window.quit()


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
    trouble = QColor(LIGHT.trouble).getRgb()[:3]
    with app.open("empty.csv", LOGITLAB_FROM_DESKTOP="1") as window:
        window.wait_for_boundary()
        window.wait_until(lambda: (window.look(WHOLE_WINDOW) == trouble).all(-1).sum() > 3_000, "the refusal")
        window.quit()
