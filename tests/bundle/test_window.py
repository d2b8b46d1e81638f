"""The unpacked app's window, with nothing in its environment but the display."""

import sys

import numpy as np
import pytest
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtWidgets import QMenu

from logitlab.ui.theme import LIGHT
from tests.bundle.outside import share_changed

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="needs X"), pytest.mark.usefixtures("qapp")]

EMPTY_PLACES = [(840, 330), (870, 400), (810, 440)]
WHOLE_CANVAS = (10, 70, 940, 500)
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


def test_it_opens_with_the_arguments_of_the_command(app):
    pictures = []
    for arguments in ([], ["circle", "--degree", "2"]):
        with app.open(*arguments) as window:
            window.wait_for_boundary()
            pictures.append(window.look_when_still())
            window.quit()
    assert share_changed(*pictures) > 0.25


def keys_that_open_each_panel(twin):
    """Read from the menus of the same window, run from its source."""
    for name in twin.panels:
        action, keys = twin.commands.actions[f"panel-{name}"], []
        while menu := next((each for each in action.associatedObjects() if isinstance(each, QMenu)), None):
            entries = [each for each in menu.actions() if each.isEnabled() and not each.isSeparator()]
            keys = ["Down"] * entries.index(action) + ["Return", *keys]
            action = menu.menuAction()
        yield name, [QKeySequence.mnemonic(action.text()).toString().lower(), *keys]


def test_every_panel_opens(app, user):
    """Each is imported only now, by name."""
    panels = dict(keys_that_open_each_panel(user.window))
    user.window.hide()
    assert len(panels) >= 8
    with app.open() as window:
        window.wait_for_boundary()
        for name, keys in panels.items():
            before = window.look_when_still(BESIDE_CANVAS)
            window.keys(*keys)
            window.wait_until(lambda old=before: share_changed(old, window.look(BESIDE_CANVAS)) > 0.01, name)
        window.look_when_still(BESIDE_CANVAS)
        window.quit()


def test_an_unusable_file_from_the_desktop_is_refused_in_the_window(app):
    (app.work / "empty.csv").touch()
    trouble = QColor(LIGHT.trouble).getRgb()[:3]
    with app.open("empty.csv", LOGITLAB_FROM_DESKTOP="1") as window:
        window.wait_for_boundary()
        window.wait_until(lambda: (window.look(WHOLE_CANVAS) == trouble).all(-1).sum() > 3_000, "the refusal")
        window.quit()
