"""Writing an assignment, answering it and marking it, in both themes."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest

from logitlab.atomic import KnownFile
from logitlab.lessons.homework import students_copy
from logitlab.lessons.lesson import Page
from logitlab.ui.lessons.menu import author_of, marker_of
from tests.gallery.projector import dark
from tests.lessons.assignment import ASSIGNMENT, lesson, write_class
from tests.lessons.classroom import click_mark, forget_homework, settle, tutor_of


def editor(user, step):
    author_of(user.window).edit(lesson(), KnownFile.at(ASSIGNMENT), step)
    settle(user)


def goal(user):
    editor(user, 2)
    user.press("editor-goal-1")


def bad_formula(user):
    editor(user, 0)
    QTest.keyClicks(user.find("editor-text"), r" So $\frac{1}$.")


def name(user):
    forget_homework()
    tutor_of(user).begin(students_copy(lesson()), KnownFile.at(ASSIGNMENT))
    settle(user)


def student(user, step):
    name(user)
    user.type(user.find("student-name"), "Ada")
    settle(user)
    user.press("reply-2")
    tutor_of(user).go(Page(step))
    settle(user)
    if step == 2:
        user.set("degree", 2)
    elif step:
        user.type(user.find("reply-entry"), "0.5" if step == 1 else "It would follow the noise.")


def going_on(user):
    student(user, 1)
    user.press("lesson-student")
    user.type(user.find("student-name"), "ada")


def revealed(user):
    tutor_of(user).begin(lesson(), KnownFile.at(ASSIGNMENT))
    user.press("reply-1")
    user.press("lesson-next")


def marks(user, opens_picture=False):
    tutor_of(user).begin(lesson(), KnownFile.at(ASSIGNMENT))
    with TemporaryDirectory() as folder:
        write_class(Path(folder))
        marker_of(user.window).open([Path(folder)])
        settle(user)
        click_mark(user, *((0, 5) if opens_picture else (3, 4)))
        if opens_picture:
            user.press("marks-picture")
            settle(user)


_LIGHT = {
    **{
        f"editor-{kind}": partial(editor, step=step)
        for step, kind in enumerate(("choice", "number", "task", "points"))
    },
    "editor-goal": goal,
    "editor-formula": bad_formula,
    "name": name,
    "going-on": going_on,
    **{
        kind: partial(student, step=step)
        for kind, step in (("choice", 0), ("number", 1), ("task", 2), ("sentence", 4))
    },
    "revealed": revealed,
    "marks": marks,
    "picture": partial(marks, opens_picture=True),
}
SCENES = {
    **{f"homework-{name}": arrange for name, arrange in _LIGHT.items()},
    **{f"homework-dark-{name}": dark(arrange) for name, arrange in _LIGHT.items()},
}
