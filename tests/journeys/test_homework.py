"""A teacher sets homework, students answer it, and the teacher marks it."""

import csv
import json
import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from logitlab.cli import main
from logitlab.experiment import edits
from logitlab.lessons.file_format import encode, load
from logitlab.lessons.goals import Goal
from logitlab.lessons.homework import students_copy
from logitlab.lessons.lesson import Page
from logitlab.lessons.marking import mark_all
from logitlab.ui.folders import user_folder
from logitlab.ui.lessons.menu import open_lesson
from tests.driver import pause, wait_until
from tests.file_driver import drop
from tests.journeys.test_lesson_following import verdict
from tests.journeys.test_lesson_writing import add, answer, pick, write
from tests.lessons.assignment import ASSIGNMENT, all_right, handed_in, lesson, tried
from tests.lessons.classroom import click_mark, click_on, forget_homework, said, settle, sign_in, tutor_of

Button = QMessageBox.StandardButton


@pytest.fixture
def homework(tmp_path, qapp):
    forget_homework()
    (path := tmp_path / "homework.logitlesson").write_bytes(encode(students_copy(lesson())))
    return path


def told(user):
    user.settle()
    return user.find("editor-verdict").text()


def choose_file(user, path):
    settle(user)
    user.answer_file_dialog(path)
    settle(user)


def write_assignment(teacher):
    teacher.command("lesson-write")
    write(teacher, "about", "Curves")
    teacher.load("xor")
    add(teacher, "Choose")
    teacher.set("editor-kind", "choice")
    write(teacher, "prompt", "Can a line do it?")
    for place, option in enumerate(("Yes", "No", "Sometimes"), 1):
        write(teacher, f"option-{place}", option)
    assert told(teacher) == "A choice needs its right option."
    teacher.press("editor-right-2")

    add(teacher, "Count")
    teacher.set("editor-kind", "number")
    for field, text in (("prompt", "About how many percent?"), ("right", "42"), ("tolerance", "1.5")):
        write(teacher, field, text)

    add(teacher, "Bend")
    teacher.set("editor-kind", "task")
    write(teacher, "prompt", "Reach 90%.")
    assert "Keep as solution" in told(teacher)
    for bound, words in (("30", "nothing to do"), ("100", "Keep as solution")):
        teacher.press("editor-goal-1")
        teacher.type(teacher.find("goal-bound"), bound)
        assert words in told(teacher)
    teacher.set("degree", 2)
    teacher.press("editor-reveal")
    assert told(teacher) == "The solution does not meet the goals."
    teacher.press("editor-goal-1")
    teacher.type(teacher.find("goal-bound"), "90%")
    assert told(teacher) == "✓ Starts unsolved and can be solved. Students may change: Degree."

    teacher.set("degree", 1)
    add(teacher, "Explain")
    teacher.set("editor-kind", "sentence")
    write(teacher, "prompt", "Why?")


def do_homework(student, option, number, degree, sentence):
    student.press(f"reply-{option}")
    click_on(student)
    student.type(student.find("reply-entry"), number)
    click_on(student)
    student.set("degree", degree)
    settle(student)
    was_told = verdict(student)
    click_on(student)
    student.type(student.find("reply-entry"), sentence)
    student.press("homework-hand-in")
    return was_told


def test_an_assignment_is_written_answered_and_marked(open_window, tmp_path):
    own, copy, folder = tmp_path / "own.logitlesson", tmp_path / "copy.logitlesson", tmp_path / "in"
    folder.mkdir()
    teacher = open_window()
    write_assignment(teacher)
    assert teacher.window.height() == 720 and teacher.window.canvas.height() > 250
    pick(teacher, "homework", "Save a students’ copy")
    choose_file(teacher, own)
    choose_file(teacher, copy)
    assert "Give students “copy.logitlesson”" in teacher.notice.text
    assert load(own).steps[2].goals == (Goal("at_least", "train", 0.9),) and load(own).about == "Curves"

    student = open_window()
    sign_in(student, copy, "Ada")
    assert student.find("lesson-next").text() == "Next"
    assert do_homework(student, 2, "41", 3, "It needs a product.") == "✓ Solved"
    choose_file(student, folder / "ada")
    student.press("lesson-student")
    student.type(student.find("student-name"), "Ben")
    settle(student)
    assert do_homework(student, 1, "50", 1, "=1+1") is None
    answer(student, Button.Discard)  # the task was not even tried
    choose_file(student, folder / "ben")

    cheat = json.loads((folder / "ada.logitwork").read_bytes()) | {"name": "<b>Cy</b>"}
    cheat["answers"][2] |= {"solved": True, "picture": {"model": {"model": "knn"}}}
    (folder / "cy.logitwork").write_text(json.dumps(cheat))

    pick(teacher, "homework", "Mark hand-ins")
    choose_file(teacher, folder)
    table = teacher.find("marks-table").model()
    assert [[table.index(row, column).data() for column in range(6)] for row in range(3)] == [
        [
            "<b>Cy</b>",
            "2 / 3",
            "✓ B: No",
            "✓ 41",
            "✗ Not counted, since it changes what it may not: Model.",
            "It needs a product.",
        ],
        ["Ada", "3 / 3", "✓ B: No", "✓ 41", "✓ Solved", "It needs a product."],
        ["Ben", "0 / 3", "✗ A: Yes", "✗ 50", "–", "=1+1"],
    ]
    assert (
        click_mark(teacher, 2, 5).endswith("4. Why?\n=1+1") and not teacher.find("marks-picture").isEnabled()
    )
    click_mark(teacher, 1, 4)
    teacher.press("marks-picture")
    settle(teacher)
    assert teacher.experiment.settings.degree == 3 and not teacher.shows("marks")
    teacher.press("lesson-close")
    teacher.press("marks-export")
    choose_file(teacher, tmp_path / "window.csv")
    assert main(["mark", str(own), str(folder), "-o", str(tmp_path / "command.csv")]) == 0
    content = (tmp_path / "window.csv").read_bytes()
    assert content == (tmp_path / "command.csv").read_bytes()
    assert [row[1:7] for row in csv.reader(content.decode().splitlines()[1:])] == [
        ["2", "3", "1", "1", "0", "It needs a product."],
        ["3", "3", "1", "1", "1", "It needs a product."],
        ["0", "3", "0", "0", "", "'=1+1"],
    ]


def test_work_is_kept_through_closing_and_apart_from_another_students(open_window, homework):
    first = open_window()
    tutor = sign_in(first, homework, "Ada")
    tutor.go(Page(2))
    first.set("degree", 2)
    settle(first)
    first.set("degree", 1)
    settle(first)
    assert verdict(first) == "✓ Solved earlier"
    click_on(first)
    first.drag(first.experiment.data.points[2], first.experiment.data.points[2] + 0.05)
    moved = first.experiment.data
    click_on(first)
    QTest.keyClicks(first.find("reply-entry"), "Half a thou")
    user = open_window()
    sign_in(user, homework, "Ada", 0)
    assert "another window" in user.notice.text and user.shows("sign-in")
    QTest.keyClicks(first.find("reply-entry"), "ght")
    first.window.close()

    tutor = sign_in(user, homework, "Ben")
    assert tutor.page == Page(0) and len(tutor.unanswered) == 5
    user.press("reply-3")
    assert not sign_in(user, homework, "Ada", -1).progress.replies  # another Ada
    user.press("lesson-close")
    sign_in(user, homework, " ada", 0)
    assert user.find("reply-entry").text() == "Half a thought" and 0 not in tutor.progress.replies
    click_on(user, key="PgUp")
    assert user.experiment.data == moved
    click_on(user, key="PgUp")
    assert verdict(user) == "✓ Solved" and user.experiment.settings.degree == 2
    user.load("moons")
    user.press("lesson-script")
    settle(user)
    assert verdict(user) == "✓ Solved"


def test_work_outlives_a_crash(user, homework, tmp_path):
    sign_in(user, homework, "Ada").go(Page(4))
    QTest.keyClicks(user.find("reply-entry"), "Typed")
    user.settle()
    shutil.copytree(user_folder("homework"), tmp_path / "disk")  # as a crash leaves it, with its lock
    user.press("lesson-close")
    forget_homework()
    shutil.copytree(tmp_path / "disk", user_folder("homework"))
    assert sign_in(user, homework, "Ada", 0).reply == "Typed"


def test_a_student_is_told_when_work_cannot_be_kept(user, homework):
    user_folder("homework").parent.mkdir(parents=True, exist_ok=True)
    user_folder("homework").touch()
    try:
        sign_in(user, homework, "Ada")
        user.press("reply-1")
        user.settle()
        assert "press Hand in before you stop" in user.notice.text
        user.window.close()
        answer(user, Button.Cancel)
        assert user.window.isVisible()
    finally:
        user_folder("homework").unlink()


def test_a_hand_in_that_is_opened_is_marked_or_gone_on_with(user, homework, tmp_path):
    (path := tmp_path / "ada.logitwork").write_bytes(handed_in(all_right()))
    user.command("open")
    choose_file(user, path)
    assert "“Bending the boundary”" in user.window.findChild(QFileDialog).windowTitle()
    choose_file(user, homework)
    assert tutor_of(user).progress.name == "Ada" and tutor_of(user).reply == 2

    open_lesson(user.window, ASSIGNMENT)
    settle(user)
    drop(user, tmp_path)
    settle(user)
    assert user.find("marks-table").model().index(0, 1).data() == "4 / 4"
    QTest.keyClick(user.find("marks"), Qt.Key.Key_Escape)
    path.write_text("{")
    drop(user, path)
    settle(user)
    assert "“ada.logitwork” cannot be opened. It is damaged" in user.notice.text


def test_a_lesson_with_its_answers_says_whether_a_reply_is_right(user):
    open_lesson(user.window, ASSIGNMENT)
    settle(user)
    user.press("reply-1")
    assert not user.find("reply-remark").text()
    click_on(user)
    assert said(user).startswith("Answer: (B)") and user.find("reply-remark").text() == "✗ Not right"
    click_on(user)
    user.type(user.find("reply-entry"), "half")
    assert "not a number" in user.find("reply-remark").text()
    assert QApplication.focusWidget() is user.window.canvas


def test_the_editor_offers_markup_and_says_when_a_formula_cannot_be_set(user):
    user.command("lesson-write")
    add(user, "Maths")
    write(user, "text", "loss")
    user.find("editor-text").selectAll()
    pick(user, "number", "Bold")
    pick(user, "number", "Formula")
    user.settle()
    assert user.find("editor-text").toPlainText() == r"**loss**$\sigma(z)$" and not user.shows(
        "editor-verdict"
    )
    write(user, "prompt", r"Is $\frac{1}$ whole?")
    assert told(user).startswith(r"“$\frac{1}$” cannot be set.")


def test_goals_are_added_changed_and_removed_and_a_broken_task_is_not_given_out(user, tmp_path):
    user.command("lesson-edit")
    choose_file(user, ASSIGNMENT)
    user.find("editor-steps").setCurrentRow(2)
    user.press("editor-add-goal")
    user.set("goal-subject", "loss")
    user.set("goal-side", "at_most")
    user.type(user.find("goal-bound"), "0,001")
    pick(user, "means", "Penalty")
    pick(user, "homework", "Save a students’ copy")
    choose_file(user, own := tmp_path / "own.logitlesson")
    task = load(own).steps[2]
    assert (task.goals[1], task.may_change) == (Goal("at_most", "loss", 0.001), ("penalty",))
    assert user.notice.text.startswith("Mend the task of step 3")
    user.press("editor-goal-2")
    user.set("goal-subject", "converges")
    assert not user.shows("goal-bound")
    user.press("goal-remove")
    assert told(user).endswith("Degree, Penalty.") and not user.shows("editor-goal-2")
    pick(user, "homework", "Save a students’ copy")
    settle(user)
    user.window.findChild(QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
    choose_file(user, own)
    assert "holds your answers" in user.notice.text and not load(own).is_homework


def test_a_recovered_draft_keeps_its_file_and_its_unfinished_task(user, tmp_path):
    (path := tmp_path / "own.logitlesson").write_bytes(encode(lesson()))
    user.command("lesson-edit")
    choose_file(user, path)
    user.set("editor-kind", "task")
    folder = user_folder("lesson-drafts")
    wait_until(lambda: list(folder.glob("*.logitlesson")))
    user.settle()
    left = {file: file.read_bytes() for file in folder.iterdir() if file.suffix != ".lock"}
    user.press("editor-close")
    answer(user, Button.Discard)
    user.settle()
    for file, content in left.items():
        file.write_bytes(content)
    user.command("lesson-recover")
    assert "Keep as solution" in told(user)
    user.set("degree", 2)
    user.press("editor-reveal")
    user.press("editor-save")
    settle(user)
    assert load(path).steps[0].goals


def test_the_picture_that_is_handed_in_is_the_one_that_was_called_solved(user, tmp_path):
    bend = lesson().steps[2]
    start = tried(bend, edits.change_settings(degree=2), show=0).scene
    task = replace(
        bend, scene=start, goals=(Goal("at_most", "loss", 0.2),), answer_scene=replace(start, show=500)
    )
    own = replace(lesson(), steps=(task,))
    (copy := tmp_path / "copy.logitlesson").write_bytes(encode(students_copy(own)))
    sign_in(user, copy, "Ada")
    user.session.player.seek(500)
    settle(user)
    assert verdict(user) == "✓ Solved"
    for step in (400, 300, 200, 1):  # faster than the pictures follow
        user.session.player.seek(step)
        pause(0)
    settle(user)
    assert verdict(user) == "✓ Solved earlier"
    user.press("homework-hand-in")
    choose_file(user, tmp_path / "ada")
    assert mark_all(own, [tmp_path]).rows[0].score == 1


def test_a_teacher_is_not_told_to_give_out_the_file_that_holds_a_predictions_answer(user, tmp_path):
    user.command("lesson-write")
    add(user, "Guess")
    write(user, "prompt", "Will a line do?")
    write(user, "answer", "No.")
    pick(user, "homework", "Save a students’ copy")
    choose_file(user, tmp_path / "own.logitlesson")
    assert "“own.logitlesson”, with its answers" in user.notice.text
    choose_file(user, tmp_path / "copy.logitlesson")


def test_a_stray_click_that_spoils_a_task_is_told_at_once_and_on_handing_in(user, homework):
    sign_in(user, homework, "Bob")
    tutor_of(user).go(Page(2))
    settle(user)
    user.click(0.3, 0.3)
    user.set("degree", 3)
    settle(user)
    assert verdict(user) == "Off script" and "does not let you change the points" in user.notice.text
    user.command("homework-hand-in")
    box = user.window.findChild(QMessageBox)
    assert "does not let you change the points" in box.text()
    box.reject()
