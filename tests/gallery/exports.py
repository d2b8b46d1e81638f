"""The Export menu, its dialog, and Show code."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu


def menu(user):
    action = user.window.commands.actions["export-png"]
    owner = next(each for each in action.associatedObjects() if isinstance(each, QMenu))
    files = user.window.commands.menus["file"]
    files.popup(user.window.mapToGlobal(QPoint(8, 24)))
    files.setActiveAction(owner.menuAction())


def size(user):
    user.command("export-pdf")


def code(user):
    user.load("iris")
    user.command("view-code")
    user.settle()
    user.set("C", 10)


def code_descent(user):
    user.click(-2, 1.5)
    user.command("view-code")
    user.settle()
    user.scrub(30)


def knn_gif(user):
    user.set("model", "knn")
    user.command("view-code")
    user.settle()
    user.command("export-gif")


SCENES = {
    "export-" + scene.__name__.replace("_", "-"): scene for scene in (menu, size, code, code_descent, knn_gif)
}
