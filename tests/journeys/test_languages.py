"""Changing the language in the middle of things."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QFileDialog, QMenu, QWidget

from logitlab.data.source import built_in
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.messages import language, tr
from logitlab.ui.lessons.menu import author_of
from logitlab.ui.views.catalogue import VIEWS
from tests.driver import pause
from tests.lessons import classroom


def show_menu(user, name):
    menu = user.window.findChild(QMenu, name)
    menu.popup(user.window.mapToGlobal(QPoint(10, 60)))
    pause(0)
    menu.close()
    return menu


def choose(user, choice):
    show_menu(user, "language")
    user.command(f"language-{choice}")
    pause(0)
    user.settle()


def words(user):
    """All that the window's commands and widgets say."""
    for name in ("language", "lessons", "recent"):
        show_menu(user, name)
    pause(0)
    actions = user.window.findChildren(QAction)
    found = {text for each in actions for text in (each.text(), each.iconText(), each.statusTip())}
    for widget in user.window.findChildren(QWidget):
        if widget.isVisible():
            found |= {
                widget.toolTip(),
                widget.accessibleName(),
                widget.windowTitle(),
                widget.property("text"),
            }
    return found


def test_each_language_is_listed_under_its_own_name(user):
    choose(user, "ko")
    menu = show_menu(user, "language")
    listed = {each.text(): each.isChecked() for each in menu.actions() if each.text()}
    assert listed == {tr("Follow the system"): False, "English": False, "한국어": True, "简体中文": False}
    assert "Language" in menu.title()
    choose(user, "system")
    assert language() == "en" and user.window.commands.actions["language-system"].isChecked()


@pytest.mark.parametrize("view", [None, *VIEWS])
def test_after_a_change_the_window_is_as_if_it_had_started_so(open_window, view):
    def opened():
        experiment = edits.load(built_in("treatment")).apply(Experiment.opening())
        return open_window(edits.open_view(view).apply(experiment))

    def shown(user):
        user.settle()
        return words(user), user.window.centralWidget().grab().toImage()

    user = opened()
    choose(user, "zh")
    changed = shown(user)
    user.window.hide()
    fresh = shown(opened())
    assert changed[0] == fresh[0]
    assert changed[1] == fresh[1]


def test_points_undo_and_the_playhead_stay(user):
    user.command("blank")
    for key, x in (("1", -1.0), ("2", 1.0), ("2", 1.5)):
        user.key(key)
        user.click(x, 0.5)
    user.settle()
    user.key("Right")
    user.key("Right")
    user.settle()
    before, step, undo = user.experiment, user.frame.step, user.window.commands.actions["undo"]
    assert undo.text() == "Undo: Add points"
    choose(user, "ko")
    assert user.experiment == before and user.frame.step == step > 0 and user.window.isWindowModified()
    assert undo.text() == tr("Undo: {change}", change=tr("Add points"))
    user.key("Ctrl+Z")
    assert len(user.experiment.data) == 2


def test_a_lesson_goes_on_from_where_it_was(user):
    tutor = classroom.begin(user, "loss")
    classroom.click_on(user, 3)
    page, values, english = tutor.page, tutor.values, tutor.step.answer
    choose(user, "zh")
    assert (tutor.page, tutor.values, tutor.on_script) == (page, values, True)
    assert tutor.step.answer == tr(english) != english
    assert all(value in classroom.said(user) for value in values.values())
    choose(user, "en")
    assert tutor.step.answer == english


def test_a_lesson_that_is_being_written_keeps_its_words(user):
    classroom.begin(user, "loss")
    user.command("lesson-edit")
    user.settle()
    draft = author_of(user.window).draft
    choose(user, "ko")
    assert author_of(user.window).draft == draft


def test_every_window_changes(open_window):
    first, second = open_window(), open_window()
    choose(second, "ko")
    first.settle()
    assert words(first) == words(second) and "&File" not in words(first)


@pytest.mark.parametrize(("code", "cancel"), [("zh", "取消"), ("ko", "취소"), ("en", "Cancel")])
def test_qts_own_dialogs_follow(user, code, cancel):
    choose(user, "ko")
    choose(user, code)
    user.key("Ctrl+O")
    pause(0)
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, QFileDialog)
    button = dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Cancel)
    assert cancel in button.text()
    user.press(button)


def test_keys_are_the_same_in_another_language(open_window):
    """Qt translates the names by which they are given."""

    def keys(user):
        return {name: each.shortcuts() for name, each in user.window.commands.actions.items()}

    english = keys(user := open_window())
    choose(user, "zh")
    assert keys(open_window()) == english
