"""One telling moment of each lesson, the card's other states, and the editor."""

from functools import partial

from PySide6.QtTest import QTest

from logitlab.lessons.lesson import Page
from tests.lessons.classroom import begin, settle

MOMENTS = {
    "line": Page(6, True),
    "sigmoid": Page(5, True),
    "odds": Page(3, True),
    "loss": Page(1),
    "descent": Page(4, True),
    "iris": Page(2, True),
    "standardize": Page(1),
    "knn": Page(2, True),
    "polynomial": Page(2, True),
}


def moment(name, user, page=None):
    begin(user, name).go(page or MOMENTS[name])
    settle(user)


def off_script(user):
    moment("knn", user)
    user.set("k", 12)
    settle(user)


def solved(user):
    begin(user, "separation").go(Page(3))
    settle(user)
    user.drag(user.experiment.data.points[2], (0.5, 0.5), (0.8, 0.7))
    settle(user)


def editor(user):
    user.command("lesson-write")
    for degree, title in ((1, "A line"), (2, "A curve")):
        user.load("moons")
        user.set("degree", degree)
        user.press("editor-add")
        QTest.keyClicks(user.find("editor-text"), "At degree {degree}, the model gets {train} right.")
        QTest.keyClicks(user.find("editor-title"), title)
    QTest.keyClicks(user.find("editor-prompt"), "Will degree 3 do better?")
    user.set("degree", 3)
    user.command("view-sigmoid")


def numbers_menu(user):
    editor(user)
    user.settle()
    insert = user.find("editor-number")
    insert.menu().popup(insert.mapToGlobal(insert.rect().bottomLeft()))


SCENES = {
    **{f"lesson-{name}": partial(moment, name) for name in MOMENTS},
    "lesson-off-script": off_script,
    "lesson-solved": solved,
    "lesson-editor": editor,
    "lesson-editor-numbers": numbers_menu,
    "lesson-menu": lambda user: user.press("toolbar-lessons"),
    "lesson-editor-empty": lambda user: user.command("lesson-write"),
}
