"""Whatever becomes of the files that the app keeps for itself, it opens, and works."""

import pytest

from logitlab.experiment.document import Experiment
from logitlab.lessons.file_format import encode
from logitlab.lessons.hand_in import HandIns
from logitlab.lessons.homework import students_copy
from logitlab.lessons.lesson import Progress
from logitlab.ui.files import windows
from logitlab.ui.files.recovery import Work, WorkFolder
from logitlab.ui.folders import preferences, user_folder
from logitlab.ui.lessons.drafts import Draft, new_draft_file
from logitlab.ui.lessons.menu import open_lesson
from tests.file_driver import recent_menu
from tests.lessons.assignment import lesson
from tests.lessons.classroom import tutor_of

DAMAGE = {
    "emptied": lambda _: b"",
    "zeroed": lambda content: bytes(len(content)),
    "cut short": lambda content: content[: len(content) // 2],
    "not text": lambda content: content[:20] + b"\xff\xfe" + content[20:],
    "another shape": lambda _: b"[1, [2]]",
    "endlessly nested": lambda _: b"[" * 100_000,
}


def leave_files(homework):
    for name in ("recovery", "set-aside"):
        (folder := WorkFolder(user_folder(name) / "1-a")).write(Work.of(Experiment.opening()))
        folder.release()
    (draft := new_draft_file()).write(Draft(lesson(), None))
    draft.release()
    (answers := user_folder("homework") / "a").mkdir(parents=True)
    (answers / "a.logitwork").write_bytes(HandIns(homework).encode(Progress("Ada", {1: "x"})))
    saved = preferences()
    for key, value in {"theme": "light", "language": "en", "text_scale": "1.0", "recent": ["/a"]}.items():
        saved.setValue(key, value)
    saved.sync()
    return [path for path in user_folder("").rglob("*") if path.is_file()]


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_window_works_after_any_damage(open_window, tmp_path, monkeypatch, damage):
    monkeypatch.setenv("LOGITLAB_USER_FOLDER", str(tmp_path / "user"))
    (homework := tmp_path / "homework.logitlesson").write_bytes(encode(students_copy(lesson())))
    files = leave_files(students_copy(lesson()))
    assert len(files) == 8
    for path in files:
        path.write_bytes(DAMAGE[damage](path.read_bytes()))

    def says(words):
        user.settle()
        return words in user.notice.text

    user = open_window()
    windows.begin(user.window, None, is_free=True)
    assert says("could not be recovered")
    menu = recent_menu(user)
    entries = [each for each in menu.actions() if "\t" in each.text()]
    menu.close()
    entries[0].trigger()
    assert says("experiment") and not says("could not be recovered")
    user.window.commands.actions["lesson-recover"].trigger()
    assert says(".unreadable")
    open_lesson(user.window, homework)
    user.settle()
    user.type(user.find("student-name"), "Ada")
    user.settle()
    assert tutor_of(user).progress == Progress("Ada")
