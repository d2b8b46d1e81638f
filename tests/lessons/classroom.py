"""Following a lesson in the real window."""

import shutil

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from logitlab.ui.folders import user_folder
from logitlab.ui.lessons.tutor import Tutor
from tests.driver import LEFT, pause, wait_until


def tutor_of(user):
    return user.window.findChild(Tutor)


def settle(user):
    """A descent that is playing is taken to its end, which saves the six seconds."""
    session, player = user.session, user.session.player
    wait_until(lambda: not session.busy)
    if player.playhead.playing:
        wait_until(lambda: all(model.current for model in session.models) and player.finished)
        player.set(type(player.playhead)(float(player.total), playing=True))
    user.settle()


def begin(user, name):
    """From the Lessons menu, which lists the course when it is first opened."""
    menu = user.window.findChild(QMenu, "lessons")
    menu.popup(user.window.mapToGlobal(QPoint(10, 60)))
    pause(0)
    menu.close()
    user.command(f"lesson:{name}")
    settle(user)
    return tutor_of(user)


def click_on(user, times=1, key="PgDown"):
    for _ in range(times):
        user.key(key)
        settle(user)


def said(user):
    return user.find("lesson-text").text()


def forget_homework():
    shutil.rmtree(user_folder("homework"), ignore_errors=True)


def sign_in(user, path, name, earlier=None):
    """`earlier` is the place, in the menu of that name's work, of what to go on with."""
    user.command("lesson-open")
    user.answer_file_dialog(path)
    settle(user)
    user.type(user.find("student-name"), name)
    settle(user)
    if earlier is not None:
        menu = QApplication.activePopupWidget()
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[earlier]).center())
        settle(user)
    return tutor_of(user)


def click_mark(user, row, column):
    user.cell("marks-table", row, column)
    return user.find("marks-detail").toPlainText()
