"""What a user made is never replaced or discarded without their say, and stays recoverable until then."""

import os
import threading

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from logitlab.cancel import checkpoint
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import read_saved, write_saved
from logitlab.export.formats import TEXT_FORMATS
from logitlab.lessons.file_format import load
from logitlab.ui.files.shelf import Shelf
from logitlab.ui.folders import user_folder
from logitlab.ui.window import Window
from tests.driver import LEFT, PLAIN, pause, wait_until
from tests.file_driver import answer, choose_recent, drop, open_file, paste, question, recent_menu, save_as
from tests.lessons.classroom import begin, settle

MARKS = "name,hours,score,passed\nAl,1.5,3,no\nBo,4.5,8,yes\nCy,2,7,no\nDi,3,5,yes\n"


@pytest.fixture
def marks(tmp_path):
    (path := tmp_path / "marks.csv").write_text(MARKS)
    return path


def work(user):
    return user.session.store.experiment


def set_aside(user):
    """How many points each entry has."""
    user.settle()
    return [len(entry.read().experiment.data) for entry in user.window.findChild(Shelf).entries()]


def points_in(path):
    return len(read_saved(path)[0].data)


def file_dialog(user):
    pause(0)
    return next((each for each in user.window.findChildren(QFileDialog) if each.isVisible()), None)


def agree_to_replace(user, path):
    """Qt's own question blocks, so it is left out."""
    file_dialog(user).setOption(QFileDialog.Option.DontConfirmOverwrite)
    user.answer_file_dialog(path)
    user.settle()


def open_saved(user, folder):
    write_saved(folder / "other.logitlab", Experiment.opening(), None)
    open_file(user, folder / "other.logitlab")


REPLACEMENTS = {
    "another set": lambda user, _: user.load("moons"),
    "the same set": lambda user, _: user.load("clouds"),
    "another draw": lambda user, _: user.adjust(data_size=30),
    "empty canvas": lambda user, _: user.command("blank"),
    "clear": lambda user, _: user.command("clear"),
    "new": lambda user, _: user.key("Ctrl+N"),
    "paste": lambda user, _: paste(user, MARKS),
    "table": lambda user, folder: drop(user, folder / "marks.csv"),
    "experiment": open_saved,
}


@pytest.mark.parametrize("how", REPLACEMENTS)
def test_replaced_work_waits_under_open_recent(user, open_window, marks, how):
    user.click(2, -2)
    made = work(user)
    REPLACEMENTS[how](user, marks.parent)
    assert set_aside(user) == [101] and question(user) is None and "Open recent" in user.notice.text
    if not user.window.close():
        answer(user, "Discard")

    later = open_window()
    choose_recent(later, "101 points")
    assert work(later) == made and later.window.isWindowModified() and set_aside(later) == [101]
    save_as(later, marks.with_name("kept"))
    assert set_aside(later) == []


def test_what_can_be_had_again_is_not_set_aside(user, marks):
    user.set("degree", 3)
    for name in ("moons", "iris"):
        user.load(name)
    drop(user, marks)
    user.load("xor")
    assert set_aside(user) == []


def test_new_sets_aside_changed_settings(user):
    user.set("degree", 3)
    user.key("Ctrl+N")
    choose_recent(user, "100 points")
    assert work(user).settings.degree == 3


def test_work_is_listed_once_and_goes_when_it_is_given_up(user):
    for x in (1, 2):
        user.click(x, -2)
        user.load("moons")
        user.key("Ctrl+Z")
    assert set_aside(user) == [102]
    user.window.close()
    answer(user, "Discard")
    assert not list(user_folder("set-aside").iterdir())


def test_nothing_falls_off_the_list_and_emptying_it_asks(user):
    for _ in range(10):
        user.click(
            *user.window.canvas.area.to_data(user.window.canvas.area.rect.bottomLeft() + QPoint(9, -9))
        )
        user.key("Ctrl+N")
    menu = recent_menu(user)
    assert len(set_aside(user)) == 10 and len(menu.findChild(QMenu).actions()) == 2
    menu.close()
    for choice, left in (("Cancel", 10), ("Discard", 0)):
        choose_recent(user, "Discard all")
        answer(user, choice)
        assert len(set_aside(user)) == left


def test_work_that_cannot_be_set_aside_waits_in_memory(user):
    (blocked := user_folder("set-aside")).parent.mkdir(parents=True, exist_ok=True)
    blocked.write_text("in the way")
    try:
        user.click(2, -2)
        user.key("Ctrl+N")
        assert set_aside(user) == [101] and "only until you quit" in user.notice.text
        user.window.close()
        answer(user, "Cancel")
        choose_recent(user, "101 points")
        assert len(work(user).data) == 101
    finally:
        blocked.unlink()


@pytest.mark.parametrize("how", ["another set", "the same set", "another draw", "clear", "paste"])
def test_other_data_is_not_saved_to_the_old_file(user, tmp_path, how):
    user.click(2, -2)
    save_as(user, path := tmp_path / "mine.logitlab")
    REPLACEMENTS[how](user, tmp_path)
    user.key("Ctrl+S")
    assert "mine" not in user.window.windowTitle() and "mine" not in file_dialog(user).selectedFiles()[0]
    file_dialog(user).reject()
    assert set_aside(user) == [] and points_in(path) == 101

    user.key("Ctrl+Z")
    user.click(1, -2)
    user.key("Ctrl+S")
    user.settle()
    assert points_in(path) == 102


def test_a_file_that_changed_on_disk_is_replaced_only_on_request(user, open_window, tmp_path):
    save_as(user, path := tmp_path / "shared.logitlab")
    open_file(other := open_window(), path)
    os.utime(path, (0, 0))  # as syncing does, which changes nothing
    for each, places in ((other, (1, 2)), (user, (1.5,))):
        for x in places:
            each.click(x, -2)
            each.key("Ctrl+S")  # the second may start before the first has reported
        each.settle()
    assert question(other) is None and "changed elsewhere" in question(user).text() and points_in(path) == 102
    QTest.keyClick(question(user), Qt.Key.Key_Return)
    user.answer_file_dialog(tmp_path / "copy")
    user.settle()
    assert (points_in(path), points_in(tmp_path / "copy.logitlab")) == (102, 101)

    write_saved(path, Experiment.opening(), None)
    other.key("Ctrl+S")
    other.settle()
    answer(other, "Discard")
    other.settle()
    assert points_in(path) == 102


@pytest.mark.parametrize("where", ["open", "replaced", "another window", "reopened", "link"])
def test_no_export_replaces_a_source(user, open_window, marks, where):
    drop(user, marks)
    target = marks
    if where == "replaced":
        user.load("moons")
    elif where == "another window":
        user = open_window()
    elif where == "reopened":
        save_as(user, saved := marks.with_name("work.logitlab"))
        choose_recent(user, "Clear the list")
        user.window.files_in_use.clear()
        open_file(user, saved)
    elif where == "link" and os.name == "posix":
        (target := marks.with_name("link.csv")).symlink_to(marks)
    elif where == "link":  # only an administrator may make the other kind
        (target := marks.with_name("link.csv")).hardlink_to(marks)
    user.command("export-csv")
    agree_to_replace(user, target)
    assert marks.read_text() == MARKS and "choose another name" in user.notice.text


def test_a_name_with_a_dot_gets_its_suffix_and_replaces_nothing_unasked(user, tmp_path):
    user.command("export-py")
    user.answer_file_dialog(tmp_path / "week 1.2")
    user.settle()
    (path := tmp_path / "week 1.2.py").write_bytes(path.read_bytes() + b"# mine")
    user.command("export-py")
    user.answer_file_dialog(tmp_path / "week 1.2")
    assert file_dialog(user).selectedFiles() == [path.as_posix()] and path.read_bytes().endswith(b"# mine")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(("choice", "is_written"), [("Save", True), ("Discard", False)])
def test_quitting_asks_about_an_export_under_way(user, tmp_path, monkeypatch, choice, is_written):
    go_on = threading.Event()

    def slowly(*_):
        while not go_on.wait(0.002):
            checkpoint()
        return b"done"

    monkeypatch.setitem(TEXT_FORMATS, ".csv", slowly)
    user.command("export-csv")
    user.answer_file_dialog(path := tmp_path / "points.csv")
    user.key("Ctrl+Q")
    assert "points.csv" in question(user).text()
    answer(user, choice)
    assert user.window.isVisible() == is_written
    go_on.set()
    wait_until(lambda: not user.window.isVisible())
    assert path.exists() == is_written


def test_points_placed_in_a_lesson_are_set_aside_when_it_moves_on(user):
    begin(user, "separation")
    count = len(work(user).data)
    for _ in range(2):
        user.key("PgDown")
        settle(user)
    user.command("lesson-close")
    assert set_aside(user) == []
    begin(user, "separation")
    user.click(0.65, 0.05)
    user.key("PgDown")
    assert set_aside(user) == [count + 1]


def test_a_table_that_was_opened_in_a_lesson_is_set_aside_when_it_closes(user, marks):
    begin(user, "separation")
    open_file(user, marks)
    assert len(user.experiment.data) == 4
    user.command("lesson-close")
    assert set_aside(user) == [4] and "Open recent" in user.notice.text


def test_points_that_no_step_shows_are_asked_about_and_saved(user, tmp_path):
    user.command("lesson-write")
    user.click(2, -2)
    user.window.close()
    answer(user, "Save")
    user.answer_file_dialog(tmp_path / "Lecture 3.2")
    wait_until(lambda: not user.window.isVisible())
    (step,) = load(tmp_path / "Lecture 3.2.logitlesson").steps
    assert len(step.scene.experiment.data) == 101 and not user_folder("set-aside").exists()


def test_points_outlive_the_step_that_showed_them(user):
    user.command("lesson-write")
    user.click(1, -2)
    user.press("editor-add")
    user.press("editor-erase")
    user.load("iris")
    assert set_aside(user) == [101]


def test_choosing_a_step_sets_aside_points_that_none_shows(user):
    user.command("lesson-write")
    for x in (1, 2):
        user.click(x, -2)
        user.press("editor-add")
    user.click(0, -2)
    user.press("editor-erase")
    assert len(work(user).data) == 101 and set_aside(user) == [103]
    user.click(0.5, -2)
    user.press("editor-close")
    answer(user, "Discard")
    assert set_aside(user) == [103]


def test_ctrl_s_saves_the_lesson_but_not_over_changes_from_elsewhere(user, open_window, tmp_path):
    user.command("lesson-write")
    user.key("Ctrl+S")
    user.answer_file_dialog(path := tmp_path / "mine.logitlesson")
    settle(user)
    drop(other := open_window(), path)
    for each in (user, other):
        if each is other:
            other.command("lesson-edit")
        each.type(each.find("editor-title"), "First" if each is user else "Second")
        each.key("Ctrl+S")
        settle(each)
    assert load(path).steps[0].title == "First" and "changed elsewhere" in question(other).text()


def close_whatever_opened(user):
    user.close_popups()
    if dialog := file_dialog(user):
        dialog.reject()


@pytest.mark.parametrize("tool", ["S", "E"])
@pytest.mark.parametrize("key", ["Ctrl+S", "F2", "Alt+D", "another window"])
def test_a_stroke_ends_when_something_takes_the_mouse(user, open_window, tool, key):
    user.key(tool)
    canvas = user.window.canvas
    QTest.mousePress(canvas, LEFT, PLAIN, user.pixel_of_row(0))
    open_window() if key == "another window" else user.key(key)
    wait_until(lambda: not canvas.input.is_busy, seconds=5)
    QTest.mouseRelease(user.window.menuBar(), LEFT, PLAIN, QPoint(900, 5))
    close_whatever_opened(user)
    made = work(user)
    user.hover(*made.data.points[50])
    pause(100)
    assert work(user) is made and len(made.data) != 100
    user.key("Ctrl+Z")
    assert len(work(user).data) == 100


@pytest.mark.parametrize("part", ["slider", "timeline"])
def test_any_drag_ends_when_a_menu_opens(user, part):
    widget = user.find("degree").track if part == "slider" else user.window.timeline.plot
    QTest.mousePress(widget, LEFT, PLAIN, QPoint(widget.width() // 4, widget.height() // 2))
    user.key("Alt+D")
    pause(60)
    close_whatever_opened(user)
    before = work(user), user.session.player.playhead.step
    QTest.mouseMove(widget, widget.rect().center())
    QTest.mouseRelease(widget, LEFT, PLAIN, widget.rect().center())
    assert (work(user), user.session.player.playhead.step) == before


def test_a_stroke_ends_when_the_window_is_rebuilt(user):
    user.key("S")
    QTest.mousePress(user.window.canvas, LEFT, PLAIN, user.pixel_of_row(0))
    wait_until(lambda: user.session.dragging)
    user.present()
    assert not user.session.dragging
    QTest.mouseRelease(user.window.canvas, LEFT)


def test_a_held_key_opens_one_window_but_steps_on(user):
    def hold(key, modifiers):
        user.focus()
        for _ in range(3):
            event = QKeyEvent(QEvent.Type.KeyPress, key, modifiers, "", True)
            QApplication.sendEvent(user.window.canvas, event)

    def windows():
        return [each for each in QApplication.topLevelWidgets() if isinstance(each, Window)]

    hold(Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    assert len(windows()) == 1
    user.key("R")
    hold(Qt.Key.Key_Right, PLAIN)
    assert user.session.player.playhead.step == 3


@pytest.mark.parametrize("has_own_points", [False, True])
def test_setting_up_the_game_deletes_nothing(user, has_own_points):
    user.load("blobs")
    if has_own_points:
        user.click(*work(user).data.points.min(axis=0))
    whole = len(work(user).data)
    user.command("view-beat")
    user.settle()
    user.press("remedy-0")
    assert len(work(user).data.classes) == 2 and work(user).source.edited == has_own_points
    assert set_aside(user) == [whole] * has_own_points
