"""Opening, pasting and saving, and the data view."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QFileDialog

from logitlab.messages import tr
from tests.column_driver import set_role
from tests.file_driver import (
    DIGITS,
    HOSTILE,
    WORKBOOK,
    choose_recent,
    click_row,
    drop,
    paste,
    recent_menu,
    save_as,
)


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
    set_role(user, tr("mean area"), "feature")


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


def set_aside(user):
    user.click(2, -2)
    user.load("moons")


def open_recent(user):
    set_aside(user)
    paste(user, HOSTILE)
    drop(user, WORKBOOK)
    recent_menu(user)


def discard_question(user):
    set_aside(user)
    choose_recent(user, tr("Discard all this unsaved work…"))


def changed_on_disk(user):
    with TemporaryDirectory() as folder:
        save_as(user, path := Path(folder, "week 3.logitlab"))
        path.write_text("changed")
        user.key("Ctrl+S")
        user.settle()


def export_over_source(user):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "marks.csv")).write_text("hours,passed\n1,no\n2,yes\n3,no\n4,yes\n")
        drop(user, path)
        user.command("export-csv")
        user.window.findChild(QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
        user.answer_file_dialog(path)


def export_under_way(user):
    with TemporaryDirectory() as folder:
        user.command("export-gif")
        user.press("export-go")
        user.answer_file_dialog(Path(folder, "week 1.2"))
        user.window.close()
        user.session.stop()


def lesson_question(user):
    user.command("lesson-write")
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
    "files-keep-set-aside": set_aside,
    "files-keep-open-recent": open_recent,
    "files-keep-discard": discard_question,
    "files-keep-changed-on-disk": changed_on_disk,
    "files-keep-export-over-source": export_over_source,
    "files-keep-export-under-way": export_under_way,
    "files-keep-lesson-question": lesson_question,
    "files-file-menu": menu("file"),
    "files-data-menu": menu("data"),
}
