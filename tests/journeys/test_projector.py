"""Present, themes, text size, and using the window without a mouse or without sight."""

import pytest
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollBar,
)

from logitlab.experiment import edits
from logitlab.ui.theme import DARK, LIGHT, theme
from logitlab.ui.views.catalogue import VIEWS
from tests.driver import pause


def _is_qts_own(widget):
    is_unnamed = isinstance(widget, QScrollBar) or widget.inherits("QTableCornerButton")
    return is_unnamed or widget.objectName().startswith("qt_")


def controls_of(window):
    kinds = (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit)
    found = [each for kind in kinds for each in window.centralWidget().findChildren(kind)]
    return [each for each in found if each.isVisible() and not _is_qts_own(each)]


def test_present_shows_only_the_class_s_part_larger_and_esc_leaves(user):
    user.scrub(15)
    before = user.experiment
    user.present()
    assert not user.window.menuBar().isVisible() and not user.shows("data")
    assert theme().text_scale > 1.2 and theme().mark_scale > 1.2
    assert user.frame.step == 15 and user.session.live.picture.size[0] > user.window.width() / 2
    user.key("Right")
    user.key("Esc")
    user.settle()
    assert user.shows("data") and theme() == LIGHT
    assert user.frame.step == 16 and user.experiment == before


def test_f5_fills_the_screen_and_gives_it_back(user):
    for expected in (True, False):
        user.key("F5")
        assert user.window.isFullScreen() == expected
        user.settle()


def test_the_dark_theme_reaches_the_shading_and_is_remembered(open_window):
    user = open_window()
    user.command("theme-dark")
    user.settle()
    assert user.window.canvas.grab().toImage().pixelColor(user.pixel(2.8, -2.5)).lightness() < 90
    user.window.close()
    open_window()
    assert theme() == DARK


def test_a_short_threshold_view_gives_the_matrix_the_histograms_room(user):
    user.command("view-threshold")
    user.settle()
    assert user.find("probabilities").height() >= 64
    user.window.resize(960, 520)
    pause(30)
    assert not user.shows("probabilities")


def test_the_text_size_can_be_changed(user):
    height = user.find("play").height()
    user.key("Ctrl+=")
    user.key("Ctrl+=")
    user.settle()
    assert user.find("play").height() > height and user.window.size().toTuple() == (1280, 720)
    user.key("Ctrl+0")
    user.settle()
    assert user.find("play").height() == height


@pytest.mark.parametrize("style", [LIGHT, DARK])
def test_text_has_the_contrast_that_wcag_asks_for(style):
    def luminance(name):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    pairs = [
        (ink, paper)
        for ink in (style.text, style.muted, style.accent)
        for paper in (style.card, style.window)
    ]
    for pair in (*pairs, (style.on_accent, style.accent), (style.text, style.trouble)):
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_every_control_has_a_name_and_a_tooltip_and_tab_reaches_it(user):
    user.load("iris")
    user.adjust(**{"features:petal length": True})
    user.press("more-model")
    user.press("more-training")
    for view in (None, *VIEWS):
        user.session.apply(edits.open_view(view))
        user.settle()
        controls = controls_of(user.window)
        assert [each for each in controls if not (each.accessibleName() and each.toolTip())] == [], view
        reached = set()
        while QApplication.focusWidget() not in reached:
            reached.add(QApplication.focusWidget())
            user.window.focusNextChild()
        assert [each for each in controls if each.isEnabled() and each not in reached] == [], view


def test_a_control_reached_by_tab_keeps_its_own_keys(user):
    user.find("degree").track.setFocus()
    user.key("Right")
    user.find("penalty").buttons["l1"].setFocus()
    user.key("Space")
    assert (user.experiment.settings.degree, user.experiment.settings.penalty) == (2, "l1")
    assert user.session.player.playhead.step is None


def test_no_two_commands_share_a_key(user):
    keys = [key.toString() for action in user.window.actions() for key in action.shortcuts()]
    assert [key for key in set(keys) if keys.count(key) > 1] == ["Esc"]  # stops work, or else leaves Present


def test_the_question_mark_lists_the_keys(user):
    user.key("?")
    pause(0)
    texts = [each.text() for each in user.find("keys").findChildren(QLabel)]
    assert texts[texts.index("Space") + 1] == "Play or pause"
    assert texts.count("Ctrl+O") == 1


def test_the_question_mark_closes_the_list_once_that_has_the_keyboard(user):
    user.key("?")
    keys = user.find("keys")
    keys.activateWindow()
    assert QTest.qWaitForWindowActive(keys)
    QTest.keyClick(keys, "?")
    assert not user.shows("keys")
