"""Following a lesson: the clicker, tasks by real input, leaving the script, and getting one's work back."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from logitlab.lessons.course import PATHS, course, listings
from logitlab.lessons.lesson import Page
from logitlab.lessons.text import ABSENT
from logitlab.ui.lessons.menu import open_lesson
from logitlab.ui.window import Window
from tests.driver import LEFT, pause, wait_until
from tests.gallery.table import switch
from tests.lessons.assignment import ASSIGNMENT
from tests.lessons.classroom import begin, click_on, said, settle, tutor_of


def at(user, name, step, answered=False):
    tutor = begin(user, name)
    tutor.go(Page(step - 1, answered))
    settle(user)
    return tutor


def verdict(user):
    return user.find("lesson-verdict").text() if user.shows("lesson-verdict") else None


def test_the_users_own_work_comes_back_with_its_playhead_tool_view_and_undo(user):
    assert not user.shows("lesson")
    user.click(2, -2)
    user.settle()
    user.scrub(12)
    user.press("tool-erase")
    user.command("view-sigmoid")
    user.settle()
    own, step = user.experiment, user.session.player.playhead.step
    begin(user, "separation")
    assert (user.session.desk.tool, user.experiment.open_view.name) == ("point", None)
    user.click(0.5, 0.1)
    begin(user, "knn")
    user.press("lesson-close")
    user.settle()
    desk = user.session.desk
    assert user.experiment is own and user.frame.step == step > 0 and not user.shows("lesson")
    assert (desk.tool, desk.controls, own.open_view.name) == ("erase", None, "sigmoid")
    user.key("Ctrl+Z")
    assert len(user.experiment.data) == len(own.data) - 1


def test_going_back_or_jumping_gives_the_same_picture_whatever_was_done_between(user):
    tutor = at(user, "threshold", 2)
    first = user.experiment, said(user)
    click_on(user)
    user.click(-2, 2)
    user.set("degree", 3)
    click_on(user, key="PgUp")
    assert (user.experiment, said(user)) == first
    click_on(user, key="PgUp")
    assert tutor.page == Page(0, True)
    menu = user.find("lesson-steps").menu()
    menu.popup(user.window.geometry().center())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[1]).center())
    settle(user)
    assert (user.experiment, said(user)) == first


def test_playing_is_marked_off_script_and_the_numbers_follow(user):
    at(user, "polynomial", 5)
    scripted = said(user)
    user.scroll(0, 0, 2)
    settle(user)
    assert verdict(user) is None and "42%" in scripted
    user.set("degree", 2)
    settle(user)
    assert verdict(user) == "Off script" and "95%" in said(user)
    user.command("clear")
    settle(user)
    assert f"at {ABSENT}." in said(user)
    user.press("lesson-script")
    settle(user)
    assert verdict(user) is None and said(user) == scripted
    user.key("Right")
    settle(user)
    assert verdict(user) == "Off script"


def test_other_data_lends_a_lesson_no_numbers(user):
    at(user, "polynomial", 5)
    user.command("data-moons")
    settle(user)
    assert verdict(user) == "Off script" and f"at {ABSENT}." in said(user)


def test_a_text_about_the_marked_point_is_off_script_for_another(user):
    at(user, "iris", 3, True)
    user.set("explain-point", 3)
    settle(user)
    assert verdict(user) == "Off script"


def test_the_words_stand_still_while_a_descent_plays(user):
    tutor = at(user, "descent", 2)
    user.session.player.change_speed(2)
    user.key("PgDown")
    wait_until(lambda: tutor.values)
    text, layouts, texts = user.find("lesson-text"), set(), set()
    while user.session.player.playhead.playing:
        layout = text.document().firstBlock().layout()
        line_widths = tuple(layout.lineAt(line).naturalTextWidth() for line in range(layout.lineCount()))
        layouts.add((line_widths, user.window.canvas.height()))
        texts.add(text.text())
        pause(5)
    assert len(layouts) == 1 and len(texts) > 2 and tutor.on_script


def test_the_text_is_copied_with_its_numbers_and_never_takes_the_keyboard(user):
    tutor = at(user, "polynomial", 5)
    user.focus()
    text, focused = user.find("lesson-text"), QApplication.focusWidget()
    QTest.mouseDClick(text.viewport(), LEFT, pos=QPoint(8, 8))
    assert text.textCursor().hasSelection() and QApplication.focusWidget() is focused is not None
    text.selectAll()
    text.copy()
    assert "".join(QApplication.clipboard().text().split()) == "".join(said(user).split()) and "42%" in said(
        user
    )
    QApplication.clipboard().clear()
    click_on(user)
    assert tutor.page > Page(4)


SOLUTIONS = {
    ("line", 4): lambda user: user.drag((2, 1), (6, 1), (12, 1)),
    ("sigmoid", 5): lambda user: user.drag((3, 0), (5, 0), (6.9, 0)),
    ("loss", 5): lambda user: [
        (user.set(f"beat-{name}", value), user.settle())
        for name, value in (("direction", 30), ("steepness", 3))
    ],
    ("descent", 4): lambda user: user.slide("rate", 0.5, 0.8),
    ("standardize", 4): lambda user: user.set("standardize", True),
    ("overfitting", 7): lambda user: user.press("choose-for-me"),
    ("penalties", 2): lambda user: user.slide("C", 0.9, 0.45),
    ("penalties", 7): lambda user: user.set("C", 0.5),
    ("separation", 4): lambda user: user.drag(user.experiment.data.points[3], (0.5, 0.5), (0.8, 0.8)),
    ("separation", 5): lambda user: user.set("penalty", "l2"),
    ("multiclass", 5): lambda user: user.set("penalize_intercept", False),
    ("threshold", 3): lambda user: user.set("threshold", 0.12),
    ("inference", 5): lambda user: (user.present(), user.set("test-share", 50), user.key("F5")),
    ("confounding", 5): lambda user: switch(user, "severity"),
    ("network", 4): lambda user: user.set("hidden", 3),
}


@pytest.mark.parametrize(("name", "step"), SOLUTIONS)
def test_a_task_is_solved_by_real_input_and_unsolved_by_undo(user, name, step):
    tutor = at(user, name, step)
    assert verdict(user) is None and user.find("lesson-next").text() == "Show me"
    SOLUTIONS[name, step](user)
    settle(user)
    assert verdict(user) == "✓ Solved" and "Your turn" not in said(user)
    assert user.find("lesson-next").text().startswith("Next")
    while user.session.store.undo_label:
        user.key("Ctrl+Z")
    settle(user)
    assert verdict(user) is None and "Your turn" in said(user) and tutor.page == Page(step - 1)


def test_a_solved_task_needs_no_showing(user):
    tutor = at(user, "knn", 5)
    user.set("k", 25)
    settle(user)
    assert "k = 25 gets" in said(user)
    click_on(user)
    assert tutor.page == Page(5)


def test_a_goal_that_is_met_by_other_means_does_not_count(user):
    at(user, "separation", 4)
    user.load("clouds")
    settle(user)
    assert verdict(user) == "Off script"
    at(user, "loss", 5)
    user.key("B")
    settle(user)
    assert user.frame.loss < 0.26 and verdict(user) is None


def test_a_clicker_goes_on_to_the_next_lesson_and_never_out_of_the_last(user):
    tutor = at(user, "multiclass", 7)
    click_on(user)
    assert (tutor.lesson.title, tutor.page) == ("Thresholds and rare classes", Page(0))
    click_on(user, key="PgUp")
    assert (tutor.file.path, tutor.page) == (course()["multiclass"], tutor.lesson.pages[-1])
    begin(user, list(course())[-1]).go(tutor.lesson.pages[-1])
    click_on(user, 2)
    assert user.find("lesson-next").text() == "Finish"
    assert user.find("lesson").lesson_title.text() == "End of the course"
    assert user.notice.text == "That was the last lesson of the course “Machine learning”."
    user.press("lesson-next")
    assert not user.shows("lesson")


def test_the_windows_title_names_what_is_shown(user):
    def title():
        settle(user)
        return user.window.windowTitle().removesuffix("[*] — LogitLab"), user.window.isWindowModified()

    user.click(0, 0)
    begin(user, "threshold")
    assert title() == ("Thresholds and rare classes", False)
    user.command("lesson-close")
    assert title() == ("Two clouds", True)
    user.command("lesson-write")
    assert title() == ("My lesson", False)


def test_a_clicker_works_whatever_has_the_keyboard(user):
    tutor = at(user, "knn", 2)
    for control in (user.find("k").track, user.find("k").entry):
        before = tutor.page
        control.setFocus()
        click_on(user)
        assert tutor.page > before and tutor.on_script


def test_the_clicker_may_be_pressed_in_the_middle_of_a_drag(user):
    tutor = at(user, "overfitting", 5, True)
    canvas, start = user.window.canvas, user.pixel_of_row(199)
    QTest.mousePress(canvas, LEFT, pos=start)
    QTest.mouseMove(canvas, user.pixel(2, 2))
    tutor.go(Page(0))
    pause(0)
    QTest.mouseMove(canvas, user.pixel(1, 1))
    QTest.mouseRelease(canvas, LEFT, pos=user.pixel(1, 1))
    settle(user)
    assert user.experiment == tutor.step.scene.experiment


def test_the_manuals_example_is_a_lesson_that_can_be_solved(user, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    (path := tmp_path / "moons.logitlesson").write_text(manual.split("```toml")[1].split("```")[0], "utf-8")
    open_lesson(user.window, path)
    settle(user)
    assert verdict(user) is None
    user.set("degree", 3)
    settle(user)
    assert said(user) == "Degree 3 does it, with 9 terms."


def test_a_lesson_can_be_asked_for_before_the_window_is_shown(open_window, monkeypatch):
    show = Window.show
    monkeypatch.setattr(Window, "show", lambda window: (open_lesson(window, "loss"), show(window)))
    user = open_window()
    settle(user)
    assert "each gets 92% of the points" in said(user)


def test_a_hushed_notice_can_still_be_asked_for(user):
    begin(user, "separation")
    assert user.notice is None
    user.press("notes")
    assert user.notice.code in ("separable", "step_limit")


def test_the_lesson_keeps_its_place_when_the_window_is_rebuilt(user):
    at(user, "polynomial", 5)
    user.set("degree", 2)
    settle(user)
    before = said(user)
    user.present()
    assert said(user) == before and verdict(user) == "Off script"
    click_on(user)
    assert "The product" in said(user) and verdict(user) is None
    user.key("Esc")
    user.settle()


def test_a_lesson_that_cannot_be_opened_is_a_sentence(user, tmp_path):
    open_lesson(user.window, "calculus")
    assert "sigmoid, odds, loss" in user.notice.text
    (path := tmp_path / "cut.logitlesson").write_text('{"logitlab_lesson": 1, "title"')
    user.command("lesson-open")
    user.answer_file_dialog(path)
    settle(user)
    assert "cannot be used" in user.notice.text and tutor_of(user).lesson is None


def test_solved_is_remembered_with_its_picture_after_next_and_back(user):
    open_lesson(user.window, ASSIGNMENT)
    settle(user)
    tutor_of(user).go(Page(2))
    user.set("degree", 3)
    settle(user)
    click_on(user)
    assert verdict(user) is None
    click_on(user, key="PgUp")
    assert verdict(user) == "✓ Solved" and user.experiment.settings.degree == 3
    user.key("Ctrl+R")
    settle(user)
    assert verdict(user) is None and user.experiment.settings.degree == 1


@pytest.mark.parametrize("path", PATHS)
def test_a_clicker_follows_the_path_on_which_the_lesson_was_opened(user, path):
    on_path = [each for each in listings() if path in each.paths]
    tutor = begin(user, on_path[0].name)
    entries = user.window.findChild(QMenu, f"path-{path}").actions()
    assert [each.toolTip() for each in entries] == [each.about for each in on_path]
    assert [int(each.text().split()[0]) for each in entries] == list(range(1, len(on_path) + 1))
    place = next((at for at, each in enumerate(on_path[1:]) if each != listings()[at + 1]), 0)
    user.command(entries[place].objectName())
    settle(user)
    tutor.go(last := tutor.lesson.pages[-1])
    click_on(user)
    assert tutor.lesson.title == on_path[place + 1].title
    click_on(user, key="PgUp")
    assert (tutor.lesson.title, tutor.page) == (on_path[place].title, last)


def test_selected_words_are_copied_by_the_key_with_their_formulas_and_a_tall_one_has_room(user):
    open_lesson(user.window, ASSIGNMENT)
    settle(user)
    text = user.find("lesson-text")
    height = text.document().firstBlock().layout().lineAt(0).height()
    user.drag_on(text.viewport(), [QPoint(0, 8), QPoint(200, 8), QPoint(text.width() - 9, 8)])
    user.key("Ctrl+C")
    copied = "The score is $z = b + w_1 x_1 + w_2 x_2$, and this straight boundary gets 68.3% right."
    assert QApplication.clipboard().text() == copied
    QApplication.clipboard().clear()
    click_on(user, 2)
    assert text.document().firstBlock().layout().lineAt(0).height() > 1.5 * height
