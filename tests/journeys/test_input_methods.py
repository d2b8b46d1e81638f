"""Typing through an input method, played by the events that one sends."""

import os
import re

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QMenu, QPushButton, QWidget

from logitlab.experiment import edits
from logitlab.messages import speak
from logitlab.ui.input_methods import is_typed_in, route_fcitx_through_ibus
from logitlab.ui.inputs import Field
from logitlab.ui.menus.help_window import HelpWindow
from tests.driver import LEFT, PLAIN, pause
from tests.gallery import homework
from tests.lessons.classroom import forget_homework, tutor_of

KOREAN_KEYS = dict(
    zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ㅁㅠㅊㅇㄷㄹㅎㅗㅑㅓㅏㅣㅡㅜㅐㅔㅂㄱㄴㅅㅕㅍㅈㅌㅛㅋ", strict=True)
)
CHINESE_KEYS = {".": "。", "[": "【", "]": "】"}


def full_width(text):
    return "".join(chr(ord(each) + 0xFEE0) if "!" <= each <= "~" else each for each in text)


def compose(unfinished="", finished=""):
    event = QInputMethodEvent(unfinished, [])
    event.setCommitString(finished)
    QApplication.sendEvent(QApplication.focusWidget(), event)


def press_giving(letter, modifiers=PLAIN):
    """A key, as it comes from a Korean layout or with Chinese punctuation."""
    QApplication.sendEvent(
        QApplication.focusWidget(), QKeyEvent(QEvent.Type.KeyPress, ord(letter), modifiers, letter)
    )


def test_a_class_is_renamed_within_the_window(user):
    user.key("F2")
    assert user.popup and not QApplication.activePopupWidget()
    assert QApplication.focusWidget().window() is user.window
    compose("mao")
    user.key("Esc")
    user.key("Return")
    assert user.popup and user.experiment.data.classes[0] == "A"
    compose(finished="猫")
    user.key("Return")
    assert not user.popup and user.experiment.data.classes[0] == "猫"
    assert QApplication.focusWidget() is user.window.canvas


def test_fcitx_is_reached_by_way_of_ibus(monkeypatch):
    def after(**variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", variables)
            route_fcitx_through_ibus()
        return variables

    assert after(QT_IM_MODULE="fcitx").items() > {("QT_IM_MODULES", "fcitx;ibus"), ("IBUS_USE_PORTAL", "1")}
    assert after(QT_IM_MODULES="wayland;fcitx")["QT_IM_MODULES"] == "wayland;fcitx;ibus"
    assert after(QT_IM_MODULE="ibus") == {"QT_IM_MODULE": "ibus"} and not after()


def test_a_key_that_overtakes_its_syllable_waits_for_it(user):
    user.key("F2")
    for syllable, key in (("큰", "Space"), ("개", "Return")):
        compose(syllable)
        user.key(key)
        compose(finished=syllable)
        pause(0)
    assert not user.popup and user.experiment.data.classes[0] == "큰 개"


@pytest.mark.parametrize(("ending", "name"), [("dropped", "고양"), ("finished", "고양"), ("deleted", "고")])
def test_the_last_syllable_is_kept_once_when_the_keyboard_leaves(user, ending, name):
    user.key("F2")
    compose("양", finished="고")
    compose()
    if ending == "finished":
        compose(finished="양")
    elif ending == "deleted":
        pause(0)
    user.popup.close()
    assert user.experiment.data.classes[0] == name


def test_a_popover_keeps_the_keys_and_the_closing_click(user):
    user.press("adjust")
    popover, before, visited = user.popup, user.experiment, set()
    user.key("Space")
    assert not user.session.player.playhead.playing
    for _ in range(30):
        user.key("Tab")
        visited.add(QApplication.focusWidget())
    assert len(visited) > 1 and all(map(popover.isAncestorOf, visited))
    QTest.mouseClick(user.window.windowHandle(), LEFT, PLAIN, popover.frame.pos() + QPoint(5, 5))
    assert user.popup
    QTest.mouseClick(user.window.windowHandle(), LEFT, PLAIN, QPoint(700, 450))
    assert not user.popup and user.experiment is before
    user.press("adjust")
    user.key("Esc")
    assert not user.popup and QApplication.focusWidget() is user.window.canvas


def test_a_popover_fits_a_small_window_and_goes_with_its_button(open_window):
    user = open_window(size=(900, 500))
    user.load("iris")
    user.press("adjust")
    pause(0)
    assert user.window.rect().contains(user.popup.frame.geometry())
    user.window.commands.actions["larger"].trigger()
    pause(20)
    assert not user.popup
    user.command("usual-size")
    pause(20)


def test_a_field_that_is_redrawn_keeps_what_is_being_composed(user):
    user.session.apply(edits.change_settings(penalty="l2"))
    user.press(entry := user.find("C").entry)
    compose("2")
    user.session.apply(edits.change_settings(C=7.0))
    user.settle()
    compose(finished="2。5")
    assert entry.text() == "2。5"
    user.key("Return")
    assert user.experiment.settings.C == 2.5


def test_an_answer_can_be_typed_into_at_its_start(user):
    homework.student(user, 4)
    user.press(entry := user.find("reply-entry"))
    entry.selectAll()
    compose(finished="경계")
    user.key("Home")
    for syllable in "결정 ":
        compose(finished=syllable)
        user.settle()
    assert tutor_of(user).reply == "결정 경계"
    forget_homework()


def test_keys_work_by_what_is_marked_on_them(user):
    user.load("iris")
    press_giving("３")
    assert user.session.desk.label == 2
    user.key("E")
    tool = user.session.desk.tool
    user.key("P")
    assert user.session.desk.tool != tool
    press_giving("ㄷ")
    assert user.session.desk.tool == tool


@pytest.mark.parametrize("presenting", [False, True])
def test_every_single_key_works_while_an_input_method_is_on(user, presenting):
    if presenting:
        user.present()
    else:
        user.press("toolbar-compare")
        user.close_popups()
    shift, ran, wanted = Qt.KeyboardModifier.ShiftModifier, [], []
    for name, action in user.window.commands.actions.items():
        for keys in action.shortcuts():
            key, modifiers = keys[0].key(), keys[0].keyboardModifiers()
            if ord("!") <= key <= ord("~") and modifiers in (PLAIN, shift):
                action.triggered.disconnect()
                action.triggered.connect(lambda *_, name=name: ran.append(name))
                action.setEnabled(True)
                for letter in (full_width(chr(key)), *(KOREAN_KEYS | CHINESE_KEYS).get(chr(key), "")):
                    press_giving(letter, modifiers)
                    wanted.append(name)
    assert ran == wanted and len(set(ran)) > 15


def test_every_field_takes_a_decimal_comma_and_full_width_digits(user):
    def try_each():
        user.settle()
        for field in user.window.findChildren(Field):
            if field.isVisible() and field.isEnabled() and field.title.text() not in tried:
                tried.append(field.title.text())
                field.chosen.disconnect()
                field.chosen.connect(got.append)
                for text in ("2.0", "2,0", full_width("2,0"), "２。０"):
                    user.type(field.entry, text + ";" * (tried[-1] == "Start"))  # which is a list
                assert len(got) == 4 and len(set(got)) == 1, tried[-1]
                got.clear()

    tried, got = [], []
    user.session.apply(edits.change_settings(penalty="elasticnet", optimizer="sgd"))
    for more in ("more-model", "more-training"):
        user.press(more)
    try_each()
    user.press("adjust")
    try_each()
    user.close_popups()
    user.load("iris")
    for view in ("weights", "effects"):
        user.command(f"view-{view}")
        try_each()
    assert len(tried) > 10


def test_no_menu_holds_a_text_field(user):
    user.command("view-table")
    menus = user.window.findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()
    held = [each for menu in menus for each in menu.findChildren(QWidget)]
    assert held and not any(map(is_typed_in, held))


@pytest.mark.parametrize("view", ["table", "code", "weights"])
def test_only_text_fields_take_an_input_method(user, view):
    user.load("iris")
    user.command(f"view-{view}")
    user.settle()
    user.focus()
    kinds = set()
    for each in user.window.findChildren(QWidget):
        if each.isVisible() and each.isEnabled() and each.focusPolicy() != Qt.FocusPolicy.NoFocus:
            each.setFocus()
            focus = QApplication.focusWidget()
            if not isinstance(focus, QLineEdit):
                user.key("Down")  # a table decides afresh for each cell
            assert focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled) == is_typed_in(focus), focus
            kinds.add(is_typed_in(focus))
    assert False in kinds


@pytest.mark.parametrize("code", ["zh", "ko"])
def test_menus_open_by_their_keys_which_show_nowhere_else(open_window, code):
    speak(code)
    user = open_window()
    user.key("Alt+D")
    assert user.popup is user.window.commands.menus["data"] and "(&D)" in user.popup.title()
    user.close_popups()
    keys = [QKeySequence.mnemonic(each.text()).toString() for each in user.window.menuBar().actions()]
    taken = {key.toString() for each in user.window.commands.actions.values() for key in each.shortcuts()}
    assert all(keys) and len(set(keys) - taken) == len(keys)
    user.present()
    user.key("F1")
    widgets = user.window.findChildren(QWidget)
    texts = [each.text() for each in widgets if isinstance(each, QLabel | QPushButton)]
    texts += [text for each in widgets for text in (each.toolTip(), each.accessibleName())]
    assert not [text for text in texts if re.search(r"\(&[A-Z]\)|^\w{2,5}\([A-Z]\)$", text)]


def test_a_korean_word_is_found_in_the_glossary_and_copied_as_it_reads(open_window):
    speak("ko")
    user = open_window()
    user.command("glossary")
    manual = user.window.findChild(HelpWindow)
    manual.search.setText("가중치")
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert manual.page.createMimeDataFromSelection().text() == "가중치"
