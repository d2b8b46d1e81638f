import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from logitlab.cancel import checkpoint
from logitlab.data import reading
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.open_view import OpenView
from logitlab.experiment.saved_file import read_saved, saved_bytes
from logitlab.experiment.store import Store
from logitlab.training.playhead import Playhead
from logitlab.ui.files import document, recent
from logitlab.ui.files.windows import SystemFiles
from logitlab.ui.plot.images import shading_image
from logitlab.ui.theme import theme
from logitlab.ui.window import Window
from tests.driver import LEFT, PLAIN, pause, wait_until
from tests.file_driver import answer, drop, open_file, paste, question, save_as

MARKS = "id;hours;score;passed\n1;1,5;3;no\n2;NA;4;yes\n3;4,5;8;yes\n4;2;7;no\n5;3;5;yes\n"


@pytest.fixture
def marks(tmp_path):
    (path := tmp_path / "marks & more.csv").write_text(MARKS)
    return path


def paste_file(user, path):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    QApplication.clipboard().setMimeData(content)
    user.command("paste")
    user.settle()
    QApplication.clipboard().clear()


def let_reading_time_pass(user):
    """Whether the notice was one that closes by itself."""
    user.hover(*user.experiment.data.points.min(axis=0))
    clock = user.window.canvas_card.strip.reading_time
    if running := clock.isActive():
        clock.start(0)
        pause(20)
        user.settle()
    return running


def send_from_system(user, path):
    assert SystemFiles().eventFilter(QApplication.instance(), QFileOpenEvent(str(path)))
    user.settle()


@pytest.mark.parametrize(
    "bring",
    [
        open_file,
        drop,
        lambda user, path: drop(user, path, onto=user.window.timeline.plot),
        paste_file,
        send_from_system,
        lambda user, _: paste(user, MARKS),
        lambda user, _: drop(user, text=MARKS),
    ],
)
def test_a_table_shows_its_points_and_what_was_guessed(user, marks, bring):
    user.set("degree", 2)
    before = user.experiment
    bring(user, marks)
    assert user.experiment.data.points.tolist() == [[1.5, 3], [4.5, 8], [2, 7], [3, 5]]
    assert user.experiment.settings.degree == 2 and user.frame is not None
    assert all(
        words in user.notice.text for words in ("“passed”", "“hours” and “score”", "1 row was left out")
    )
    user.key("Ctrl+Z")
    assert user.experiment == before


def test_a_drop_never_moves_the_file(user, marks):
    assert drop(user, marks) == Qt.DropAction.CopyAction
    assert user.window.windowTitle().startswith("marks & more.csv") and not user.window.isWindowModified()


def test_what_cannot_be_loaded_leaves_the_work(user, tmp_path, marks):
    user.click(2, -2)
    before = user.experiment
    for name, content, words in ("a.logitlab", '{"logitlab": 9}', "newer"), ("b.csv", "", "empty"):
        (tmp_path / name).write_text(content)
        drop(user, tmp_path / name)
        assert words in user.notice.text
    drop(user, marks, marks)
    assert "one at a time" in user.notice.text
    paste(user, " ")
    assert "no table" in user.notice.text
    assert user.experiment is before and question(user) is None and user.window.isWindowModified()


def test_a_long_load_shows_progress_and_can_be_cancelled(user, marks, monkeypatch):
    def endless(*_):
        while not threading.Event().wait(0.002):
            checkpoint(0.4)

    monkeypatch.setattr(reading, "read_bytes", endless)
    before = user.experiment
    drop(user, marks, settle=False)
    wait_until(lambda: user.window.canvas_card.hint.text() == "Loading… 40%")
    user.key("Esc")
    user.settle()
    assert user.experiment is before


def test_saved_work_reopens_to_the_same_picture(user, open_window, tmp_path):
    user.adjust(data_size=60)
    user.set("degree", 3)
    user.settle()
    user.scrub(12)
    user.key("+")
    assert user.window.isWindowModified()
    save_as(user, tmp_path / "week 1.2")
    assert not user.window.isWindowModified() and "week 1.2.logitlab" in user.window.windowTitle()

    other = open_window()
    open_file(other, tmp_path / "week 1.2.logitlab")
    assert other.experiment == user.experiment and other.session.store.undo_label is None
    assert other.frame.step and (other.frame.step, other.frame.loss) == (user.frame.step, user.frame.loss)
    reopened, saved = (shading_image(each.session.live.picture.shading, theme()) for each in (other, user))
    assert reopened == saved
    other.adjust(data_size=30)
    assert len(other.experiment.data) == 30 and other.window.isWindowModified()
    other.key("Ctrl+S")
    other.settle()
    assert read_saved(tmp_path / "week 1.2.logitlab")[0] == other.experiment


def test_the_open_view_is_saved_with_its_choices(user, open_window, tmp_path):
    user.command("view-weights")
    user.session.apply(edits.choose("weights-mode", "table").then(edits.mark(4)))
    assert not user.window.isWindowModified()
    save_as(user, path := tmp_path / "work.logitlab")
    other = open_window()
    other.command("view-sigmoid")
    open_file(other, path)
    assert other.experiment.open_view == user.experiment.open_view and other.window.view_card.isVisible()


def test_new_and_a_table_keep_the_open_view_but_not_its_marks(user, marks):
    user.command("view-sigmoid")
    for replace_data in (lambda: open_file(user, marks), lambda: user.key("Ctrl+N")):
        user.session.apply(edits.mark(1))
        replace_data()
        user.settle()
        assert user.experiment.open_view == OpenView("sigmoid") and len(user.experiment.data) < 100


def test_nothing_is_asked_when_nothing_would_be_lost(user):
    user.click(2, -2)
    user.key("Ctrl+Z")
    for name in ("blank", "data-penguins", "data-halfplane", "zoom-in", "rings", "forward"):
        user.command(name)
        user.settle()
        assert not user.window.isWindowModified(), name
    assert user.window.close()


@pytest.mark.parametrize("work", [lambda user: user.set("degree", 4), lambda user: paste(user, MARKS)])
def test_closing_asks_first(user, work):
    work(user)
    user.key("Ctrl+Q")
    answer(user, "Cancel")
    assert user.window.isVisible()
    user.key("Ctrl+Q")
    answer(user, "Discard")
    assert not user.window.isVisible()


def test_the_window_closes_only_once_the_work_is_saved(user, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    save_as(user, path := folder / "work.logitlab")
    user.click(2, -2)
    folder.rename(tmp_path / "pulled out")
    user.key("Ctrl+Q")
    answer(user, "Save")
    user.settle()
    assert user.window.isVisible() and user.window.isWindowModified()
    assert "could not be written" in user.notice.text
    folder.mkdir()
    user.key("Ctrl+Q")
    answer(user, "Save")
    wait_until(lambda: not user.window.isVisible())
    assert len(read_saved(path)[0].data) == 101


def test_edits_made_during_a_save_stay_unsaved(user, tmp_path, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(document, "saved_bytes", lambda *what: go_on.wait(30) and saved_bytes(*what))
    user.key("Ctrl+S")
    user.answer_file_dialog(path := tmp_path / "work.logitlab")
    user.click(2, -2)
    go_on.set()
    user.settle()
    assert len(read_saved(path)[0].data) == 100 and user.window.isWindowModified()


def test_recent_files_reopen_and_missing_ones_go(user, marks):
    def choose_newest():
        menu = user.window.findChild(QMenu, "recent")
        menu.popup(user.window.mapToGlobal(QPoint(10, 60)))
        pause(0)
        assert menu.actions()[0].text().startswith("marks && more.csv")
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(menu.actions()[0]).center())
        user.settle()

    drop(user, marks)
    user.load("xor")
    choose_newest()
    assert len(user.experiment.data) == 4
    marks.unlink()
    choose_newest()
    assert "cannot be read" in user.notice.text and marks not in recent.paths()


def test_a_window_in_a_lesson_guards_the_users_own_work(user, tmp_path):
    user.click(2, -2)
    own = user.experiment
    user.session.use_store(Store(Experiment.opening()), Playhead(3))
    assert not user.window.isWindowModified()  # the title is about what is shown
    user.window.close()
    answer(user, "Save")
    user.answer_file_dialog(tmp_path / "own.logitlab")
    wait_until(lambda: not user.window.isVisible())
    assert read_saved(tmp_path / "own.logitlab") == (own, None)


def test_a_new_window_has_its_own_work(user):
    user.click(2, -2)
    user.command("new-window")
    (other,) = (w for w in QApplication.topLevelWidgets() if isinstance(w, Window) and w is not user.window)
    assert other.isVisible() and len(other.session.experiment.data) == 100
    assert other.close() and user.window.isVisible()


def test_the_command_lines_own_arguments_are_not_opened_twice(user, marks, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["logitlab", str(marks)])
    assert not SystemFiles().eventFilter(QApplication.instance(), QFileOpenEvent(str(marks)))


def test_a_table_opens_at_its_best_fit_whatever_step_was_showing(user, marks):
    user.scrub(15)
    open_file(user, marks)
    assert len(user.experiment.data) == 4 and user.frame.step is None


def test_a_hint_uncovers_the_points_by_itself_and_trouble_stays(user, marks):
    user.set("C", 2)  # or the table opens without a penalty, and these four points are separable
    open_file(user, marks)
    assert "Guessed" in user.notice.text and "left out" in user.notice.text
    assert let_reading_time_pass(user) and user.notice is None
    user.press("notes")
    user.settle()
    assert user.notice is not None and not let_reading_time_pass(user)
    user.session.say("The disk is full.")
    user.settle()
    assert not let_reading_time_pass(user) and user.notice.text == "The disk is full."
