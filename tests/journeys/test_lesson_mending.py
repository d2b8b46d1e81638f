"""A lesson that is not finished, or is changed after students have begun."""

from dataclasses import replace

from PySide6.QtTest import QTest

from logitlab.lessons.file_format import encode, load
from logitlab.lessons.homework import students_copy
from tests.journeys.test_homework import choose_file, told
from tests.journeys.test_lesson_writing import add, pick, write
from tests.lessons.assignment import ASSIGNMENT, lesson
from tests.lessons.classroom import forget_homework, sign_in


def test_unfinished_questions_are_saved_and_opened_again_but_not_given_out(open_window, tmp_path):
    first, path = open_window(), tmp_path / "half.logitlesson"
    first.command("lesson-write")
    for title, kind, prompt in (("Choose", "choice", "Can a line do it?"), ("Bend", "task", "Reach 90%.")):
        add(first, title)
        first.set("editor-kind", kind)
        write(first, "prompt", prompt)
        if kind == "choice":
            write(first, "option-1", "Yes")
            write(first, "option-2", "No")
    first.press("editor-save")
    choose_file(first, path)
    first.window.close()

    user = open_window()
    user.command("lesson-edit")
    choose_file(user, path)
    assert told(user) == "A choice needs its right option." and user.find("editor-option-2").text() == "No"
    user.find("editor-steps").setCurrentRow(1)
    assert "Keep as solution" in told(user)
    pick(user, "homework", "Save a students’ copy")
    user.settle()
    assert "step 1" in user.notice.text


def test_the_limit_on_changed_points_is_typed_and_saved(user, tmp_path):
    user.command("lesson-edit")
    choose_file(user, ASSIGNMENT)
    user.find("editor-steps").setCurrentRow(2)
    user.settle()
    assert not user.shows("editor-most-points")
    user.find("editor-steps").setCurrentRow(3)
    user.settle()
    assert user.find("editor-most-points").placeholderText() == str(lesson().steps[3].point_limit)
    QTest.keyClicks(user.find("editor-most-points"), "1x2")
    user.press("editor-save")
    choose_file(user, path := tmp_path / "own.logitlesson")
    assert load(path).steps[3].point_limit == students_copy(load(path)).steps[3].point_limit == 12


def test_a_goal_that_is_short_of_room_keeps_its_first_word(user):
    user.command("lesson-edit")
    choose_file(user, ASSIGNMENT)
    user.find("editor-steps").setCurrentRow(2)
    user.settle()
    chip = user.find("editor-goal-1")
    assert chip.fitted() == chip.text()
    user.find("editor-steps").setCurrentRow(3)
    user.settle()
    assert chip.fitted().startswith("No bound")
    assert chip.fontMetrics().horizontalAdvance(chip.fitted()) < chip.width()


def test_kept_work_is_offered_in_a_mended_copy(user, tmp_path):
    forget_homework()
    choice, number, *rest = lesson().steps
    turned = replace(choice, options=choice.options[1:] + choice.options[:1], right=1)
    for name, own in (("first", lesson()), ("mended", replace(lesson(), steps=(number, turned, *rest)))):
        (tmp_path / f"{name}.logitlesson").write_bytes(encode(students_copy(own)))
    sign_in(user, tmp_path / "first.logitlesson", "Ada")
    user.press("reply-2")
    user.press("lesson-close")
    assert sign_in(user, tmp_path / "mended.logitlesson", "Ada", 0).progress.replies == {1: 1}
    user.press("lesson-close")
    assert sign_in(user, tmp_path / "first.logitlesson", "Ada", -3).progress.replies == {0: 2}  # the oldest
