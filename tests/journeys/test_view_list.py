"""The list of views, by mouse and by keys."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollBar

from logitlab.languages import known_languages
from logitlab.ui.menus.view_list import ViewList
from logitlab.ui.views.catalogue import QUESTIONS, VIEWS
from tests.driver import LEFT, PLAIN, pause
from tests.gallery import shown


def lit():
    pause(0)
    return QApplication.focusWidget().name


def test_it_exists_only_while_it_is_open_and_a_click_opens_or_closes_a_view(user):
    assert not user.window.findChildren(ViewList)
    for expected in ("effects", None):
        user.press("toolbar-inside")
        assert all(user.shows(f"open-view-{name}") for name in VIEWS)
        user.press("open-view-effects")
        user.settle()
        assert user.experiment.open_view.name == expected
        assert not QApplication.activePopupWidget() and not user.window.findChildren(ViewList)


def test_the_menu_bar_opens_the_same_list_and_the_pointer_lights_a_view(user):
    bar = user.window.menuBar()
    (title,) = (each for each in bar.actions() if each.data() == "inside")
    QTest.mouseClick(bar, LEFT, PLAIN, bar.actionGeometry(title).center())
    tile, menu = user.find("open-view-truth"), QApplication.activePopupWidget()
    for nudge in (tile.rect().center() / 2, tile.rect().center()):
        QTest.mouseMove(menu.windowHandle(), tile.mapTo(menu, nudge))
    assert lit() == "truth"
    QTest.mouseClick(menu.windowHandle(), LEFT, PLAIN, tile.mapTo(menu, tile.rect().center()))
    assert user.experiment.open_view.name == "truth" and not bar.activeAction()


def test_keys_reach_every_view_and_hand_the_keyboard_back(user):
    before = QApplication.focusWidget()
    user.key("Alt+L")
    for name in VIEWS:
        assert lit() == name
        QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Down)
    for key, name in [("Right", "step"), ("Tab", "landscape"), ("Left", "explain"), ("e", "effects")]:
        user.key(key)
        assert lit() == name
    user.key("Space")
    user.settle()
    assert user.experiment.open_view.name == "effects" and user.session.player.playhead.step is None
    assert QApplication.focusWidget() is before
    user.present()
    user.key("V")
    assert lit() == "effects"
    user.key("Esc")
    assert not QApplication.activePopupWidget() and user.window.presenting
    for key in ("V", "Home", "Return"):
        user.key(key)
        pause(0)
    assert user.experiment.open_view.name == "sigmoid"
    user.key("Esc")


@pytest.mark.parametrize(
    ("room", "scrolls"), [((1264, 630), False), ((1008, 678), False), ((700, 400), True)]
)
def test_it_fits_a_projector_and_scrolls_on_less(qtbot, qapp, room, scrolls):
    qtbot.addWidget(views := ViewList("code", QSize(*room)))
    views.show()
    pause(0)
    assert views.width() <= room[0] and views.height() <= room[1]
    assert any(each.isVisible() for each in views.findChildren(QScrollBar)) == scrolls
    assert views.focusWidget().visibleRegion().boundingRect() == views.focusWidget().rect()


@pytest.mark.parametrize("language", known_languages())
def test_in_present_it_fits_a_projector_in_every_language(qapp, monkeypatch, language):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(1280, 720))
    with shown(lambda user: user.present((1280, 720)), language) as user:
        user.key("V")
        pause(0)
        assert user.popup.width() <= 1280 and user.popup.height() <= 720
        assert not any(each.isVisible() for each in user.popup.findChildren(QScrollBar))


def test_the_table_is_in_the_order_of_the_questions():
    groups = [entry.group for entry in VIEWS.values()]
    assert groups == sorted(groups, key=list(QUESTIONS).index) and set(groups) == set(QUESTIONS)
