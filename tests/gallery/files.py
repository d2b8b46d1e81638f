"""Opening, pasting and saving, and the data view."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.file_driver import DIGITS, HOSTILE, WORKBOOK, click_row, drop, paste


def data_view(user, name=None):
    if name:
        user.load(name)
    user.key("D")
    user.settle()


def penguins(user):
    data_view(user, "penguins")
    user.press(user.window.sidebar.readout.hold_out)
    user.settle()
    click_row(user, 5)


def features(user):
    data_view(user, "breast-cancer")
    user.press("table-features")
    user.set("features:mean area", True)


def edited(user):
    data_view(user)
    user.click(2, -2)
    user.click(2.5, -1.5)
    user.drag_on(user.window.canvas, [user.pixel_of_row(97), user.pixel(-1, 1.5)])


def own_points(user):
    user.command("blank")
    data_view(user)
    for x in (-1, 0, 1):
        user.click(x, x * x)


def empty(user):
    data_view(user, None)
    user.command("blank")


def too_many_classes(user):
    paste(user, DIGITS)
    user.press("table-classes")
    user.set("classes:3", True)


def hostile(user):
    paste(user, HOSTILE)
    data_view(user)


def workbook(user):
    drop(user, WORKBOOK)
    data_view(user)


def question(user):
    user.click(2, -2)
    user.window.close()


def menu(name):
    return lambda user: user.window.commands.menus[name].popup(user.window.mapToGlobal(QPoint(10, 26)))


def narrow(user):
    workbook(user)
    user.window.view_card.parentWidget().setSizes([900, 1])
    QApplication.processEvents()


SCENES = {
    "files-penguins": penguins,
    "files-features": features,
    "files-edited": edited,
    "files-own-points": own_points,
    "files-empty": empty,
    "files-too-many-classes": too_many_classes,
    "files-hostile": hostile,
    "files-workbook": workbook,
    "files-narrow": narrow,
    "files-question": question,
    "files-file-menu": menu("file"),
    "files-data-menu": menu("data"),
}
