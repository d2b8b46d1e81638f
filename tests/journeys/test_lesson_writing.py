"""A teacher writes a lesson, and a student opens it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from logitlab.experiment import edits
from logitlab.lessons.file_format import load
from logitlab.lessons.lesson import MAX_TEXT, Lesson, Page, Scene, Step
from logitlab.ui.folders import user_folder
from logitlab.ui.lessons.author import Author
from logitlab.ui.lessons.menu import open_lesson
from logitlab.ui.lessons.step_text import USUAL_LINES
from tests.driver import LEFT, pause, wait_until
from tests.lessons.classroom import begin, click_on, said, settle, tutor_of

AWKWARD = '<b>x</b> {0.__class__} {nope} & "); import os 逻辑回归'
Button = QMessageBox.StandardButton


@pytest.fixture
def drafts(qapp):
    return lambda: list(user_folder("lesson-drafts").glob("*.logitlesson"))


def write(user, field, text):
    user.focus()
    widget = user.find(f"editor-{field}")
    widget.setFocus()
    for word in text.split(" "):
        if word.isascii():
            QTest.keyClicks(widget, word)
        else:
            widget.insertPlainText(word)
        QTest.keyClick(widget, Qt.Key.Key_Space)
    QTest.keyClick(widget, Qt.Key.Key_Backspace)


def pick(user, button, text):
    menu = user.find(f"editor-{button}").menu()
    menu.popup(user.window.geometry().topLeft())
    action = next(each for each in menu.actions() if each.text().startswith(text))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def choose_step(user, place):
    steps = user.find("editor-steps")
    QTest.mouseClick(steps.viewport(), LEFT, pos=steps.visualItemRect(steps.item(place)).center())
    settle(user)


def add(user, title):
    user.settle()
    user.press("editor-add")
    write(user, "title", title)


def titles(user):
    return [step.title for step in user.window.findChild(Author).draft.steps]


def answer(user, choice):
    pause(0)
    (box,) = (each for each in user.window.findChildren(QMessageBox) if each.isVisible())
    QTest.mouseClick(box.button(choice), LEFT)
    pause(0)


def test_a_teacher_writes_a_lesson_and_a_student_follows_it(open_window, tmp_path, drafts):
    teacher, path = open_window(), tmp_path / "mine.logitlesson"
    own = teacher.experiment
    teacher.command("lesson-write")
    assert not teacher.find("editor-save").isEnabled()
    teacher.click(2, -2)
    teacher.command("view-sigmoid")
    teacher.settle()
    teacher.scrub(9)
    add(teacher, "Own point")
    first, step = teacher.experiment, teacher.session.player.playhead.step
    write(teacher, "text", AWKWARD)
    assert (
        teacher.experiment is first and not teacher.session.player.playhead.playing
    )  # typing is only typing

    teacher.press("view-close")
    teacher.press("best")
    teacher.load("xor")
    add(teacher, "Corners")
    write(teacher, "text", "A line gets ")
    pick(teacher, "number", "Training accuracy")
    write(teacher, "prompt", "And a curve?")
    write(teacher, "answer", "It gets ")
    pick(teacher, "number", "Training accuracy")
    pick(teacher, "options", "Degree")
    teacher.set("degree", 2)
    teacher.press("editor-reveal")
    teacher.press("editor-up")
    assert titles(teacher) == ["Corners", "Own point"]

    teacher.press("editor-preview")
    settle(teacher)
    assert said(teacher) == "A line gets 42% Predict: And a curve?" and not teacher.shows("lesson-editor")
    teacher.press("lesson-close")
    assert teacher.experiment.settings.degree == 2
    teacher.press("editor-save")
    teacher.answer_file_dialog(path)
    settle(teacher)
    teacher.press("editor-close")
    assert teacher.experiment is own and not teacher.shows("lesson-editor") and drafts() == []

    student = open_window()
    open_lesson(student.window, path)
    settle(student)
    assert student.session.desk.controls == ("degree",)
    click_on(student)
    assert said(student) == "It gets 95%"
    click_on(student)
    assert said(student) == AWKWARD and student.experiment == first
    assert (student.experiment.open_view.name, student.frame.step) == ("sigmoid", step)


def test_a_saved_lesson_is_reopened_changed_and_saved_again(user, tmp_path):
    path = tmp_path / "copy.logitlesson"
    original = begin(user, "separation").lesson
    user.command("lesson-edit")
    user.press("editor-save")
    user.answer_file_dialog(path)
    settle(user)
    user.press("editor-close")
    assert load(path) == original

    user.command("lesson-edit")
    user.answer_file_dialog(path)
    settle(user)
    choose_step(user, 1)
    assert user.experiment == original.steps[1].scene.experiment
    assert not user.find("editor-update").isEnabled()
    user.click(0.65, 0.05)
    user.press("editor-update")
    choose_step(user, 0)
    user.press("editor-erase")
    user.press("editor-erase")
    user.press("editor-restore")
    user.press("editor-down")
    user.press("editor-save")
    settle(user)
    steps = load(path).steps
    assert [step.title for step in steps] == [original.steps[n].title for n in (2, 1, 3, 4)]
    assert len(steps[1].scene.experiment.data) == 51 and steps[2].goals == original.steps[3].goals


def test_a_step_records_the_open_view_and_its_choices(open_window, tmp_path):
    teacher, path = open_window(), tmp_path / "mine.logitlesson"
    teacher.command("lesson-write")
    add(teacher, "One point")
    for change in (lambda: teacher.command("view-explain"), lambda: teacher.set("explain-point", 3)):
        assert not teacher.find("editor-update").isEnabled()
        change()
        teacher.settle()
        teacher.press("editor-update")
    explained = teacher.experiment.open_view
    teacher.command("view-weights")
    add(teacher, "Weights")
    assert not teacher.find("editor-update").isEnabled()
    teacher.set("weights-mode", "table")
    teacher.press("editor-update")
    tabled = teacher.experiment.open_view
    choose_step(teacher, 0)
    assert teacher.experiment.open_view == explained and explained.marked == (2,)
    teacher.press("editor-save")
    teacher.answer_file_dialog(path)
    settle(teacher)

    student = open_window()
    open_lesson(student.window, path)
    settle(student)
    assert student.experiment.open_view == explained
    click_on(student)
    assert student.experiment.open_view == tabled and tabled.choices


def test_a_view_of_a_newer_version_is_passed_over(user):
    scene = Scene(edits.open_view("hologram").apply(user.experiment))
    tutor_of(user).begin(Lesson("New", (Step("", "Look.", scene),)), None)
    settle(user)
    assert said(user) == "Look." and not user.window.view_card.isVisible()


def test_chinese_wraps_and_markup_stays_text(user):
    text = "<b>x</b>" + "逻辑回归把分数变成概率，" * 35 + "{train}。"
    tutor_of(user).begin(Lesson("中文", (Step("", text, Scene(user.experiment)),)), None)
    settle(user)
    shown = user.find("lesson-text")
    assert shown.toPlainText().startswith("<b>x</b>") and shown.lines > USUAL_LINES
    assert shown.document().idealWidth() <= shown.width()


def test_closing_asks_about_an_unsaved_draft(user, tmp_path, drafts):
    user.command("lesson-write")
    add(user, "Kept")
    user.window.close()
    answer(user, Button.Cancel)
    user.command("lesson-write")
    answer(user, Button.Cancel)
    user.press("editor-close")
    answer(user, Button.Save)
    user.answer_file_dialog(tmp_path / ("x" * 300))
    settle(user)
    assert user.window.isVisible() and titles(user) == ["Kept"]


def test_saving_or_discarding_lets_the_window_close(open_window, tmp_path, drafts):
    for choice in (Button.Save, Button.Discard):
        user = open_window()
        user.command("lesson-write")
        add(user, "Kept")
        wait_until(drafts)
        user.window.close()
        answer(user, choice)
        if choice == Button.Save:
            user.answer_file_dialog(tmp_path / "kept")
        wait_until(lambda user=user: not user.window.isVisible())
        assert drafts() == []
    assert load(tmp_path / "kept.logitlesson").steps[0].title == "Kept"


def test_the_draft_and_the_users_own_work_are_each_asked_about_once(user):
    user.click(2, -2)
    user.command("lesson-write")
    add(user, "Dropped")
    user.window.close()
    answer(user, Button.Discard)
    assert user.window.isVisible() and not user.shows("lesson-editor")
    answer(user, Button.Discard)
    assert not user.window.isVisible()


def test_a_draft_outlives_a_crash(open_window, drafts):
    first = open_window()
    first.command("lesson-write")
    add(first, "Survivor")
    wait_until(lambda: drafts() and load(drafts()[0]).steps[0].title == "Survivor")
    user = open_window()
    user.command("lesson-write")
    assert user.notice is None  # the draft has a live owner
    user.window.commands.actions["lesson-recover"].trigger()
    settle(user)
    assert "no unsaved lesson" in user.notice.text and len(drafts()) == 1

    (path,) = drafts()
    content = path.read_bytes()
    first.press("editor-close")
    answer(first, Button.Discard)
    first.settle()
    path.write_bytes(content)  # as a crash leaves it
    path.with_name("9.logitlesson").write_text("{")
    user.command("lesson-recover")
    settle(user)
    assert "could not be recovered" in user.notice.text
    user.command("lesson-write")
    assert "Recover" in user.notice.text
    user.command("lesson-recover")
    settle(user)
    assert titles(user) == ["Survivor"]
    user.press("editor-close")
    answer(user, Button.Discard)
    user.settle()
    assert drafts() == []


def test_the_longest_text_is_kept_within_its_limit_and_leaves_the_canvas_room(user):
    user.command("lesson-write")
    add(user, "Long")
    user.find("editor-text").insertPlainText("回归\n" * MAX_TEXT)
    assert f"{MAX_TEXT:,} characters" in user.notice.text
    user.press("editor-preview")
    settle(user)
    assert len(tutor_of(user).step.text) == MAX_TEXT and tutor_of(user).page == Page(0)
    assert user.find("lesson").height() < 180 and user.window.height() == 720
