"""Dropping, pasting and answering as a user does, and some tables to do it with."""

from pathlib import Path

from PySide6 import __version_info__
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from tests.driver import LEFT, PLAIN, pause

WORKBOOK = Path(__file__).parent / "data" / "fixtures" / "marks.xlsx"
DIGITS = "ink,height,class\n" + "".join(f"{row * 0.37 % 5:.2f},{row % 7}.5,{row % 12}\n" for row in range(60))
HOSTILE = (
    "<b>x</b>\t$a_b$ and a name that goes on for far too long\t身高\tclass\n1.5\t2\t170\t<b>y</b>\n"
    "2.5\tNA\t171\t=1+1 & 합격\n3.5\t1\t165\t=1+1 & 합격\n0.5\t4\t180\t<b>y</b>\n2.2\t3\t172\t=1+1 & 합격\n"
)


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.key("Ctrl+V")
    user.settle()


def drop(user, *paths, text=None, settle=True, onto=None):
    """By default on the canvas. Gives the action that the sender would be told of."""
    content, actions = QMimeData(), Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    if text is None:
        content.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    else:
        content.setText(text)
    onto = onto or user.window.canvas
    at = onto.mapTo(user.window, onto.rect().center())
    dropped = QDropEvent(QPointF(at), actions, content, LEFT, PLAIN)
    entry = QPointF(at) if __version_info__ >= (6, 12) else at  # Qt 6.12 warns of the earlier form
    for event in (QDragEnterEvent(entry, actions, content, LEFT, PLAIN), dropped):
        QApplication.sendEvent(user.window.windowHandle(), event)
    if settle:
        user.settle()
    return dropped.dropAction() if dropped.isAccepted() else None


def question(user):
    pause(0)
    return next((each for each in user.window.findChildren(QMessageBox) if each.isVisible()), None)


def answer(user, name):
    """Save is the answer that keeps everything, and Discard the one that loses something. Or Cancel."""
    user.press(question(user).button(QMessageBox.StandardButton[name]))
    pause(0)


def save_as(user, path):
    user.key("Ctrl+Shift+S")
    user.answer_file_dialog(path)
    user.settle()


def open_file(user, path):
    user.key("Ctrl+O")
    user.answer_file_dialog(path)
    user.settle()


def recent_menu(user):
    menu = user.window.findChild(QMenu, "recent")
    menu.popup(user.window.mapToGlobal(QPoint(10, 60)))
    pause(0)
    return menu


def choose_recent(user, words):
    """The first entry of Open recent that has these words."""
    menu = recent_menu(user)
    action = next(each for each in menu.actions() if words in each.text())
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
    user.settle()


def click_row(user, row):
    rows = user.find("table-rows")
    index = rows.model().index(row, 0)
    rows.scrollTo(index)
    QTest.mouseClick(rows.viewport(), LEFT, PLAIN, rows.visualRect(index).center())
