"""Built-in names in the window follow the language, and the user's own do not."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QWidget

from logitlab.data.source import built_in
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.export.points_csv import points_bytes
from logitlab.export.snapshot import Snapshot
from logitlab.messages import tr
from logitlab.ui.controls.chips import Chip
from tests.driver import LEFT
from tests.file_driver import open_file, save_as
from tests.journeys.test_languages import choose
from tests.painted_text import runs_of
from tests.test_built_in_names import ENGLISH_NAME, WORK

SPECIES = "setosa", "versicolor", "virginica"


def painted(user):
    user.settle()
    widgets = (each for each in user.window.findChildren(QWidget) if each.isVisible())
    return "\n".join(run.text for each in widgets for run in runs_of(each))


def chips(user):
    user.settle()
    return [each for each in user.window.findChildren(Chip) if each.isVisible()]


def names(user):
    return [each.name for each in chips(user)]


def rename(user, label, name):
    """Gives what the field offered."""
    QTest.mouseDClick(chips(user)[label], LEFT)
    entry = user.popup.findChild(QLineEdit)
    offered = entry.text()
    user.type(entry, name)
    return offered


@pytest.mark.parametrize("view", ["explain", "classes", "effects", "weights", "threshold", "table"])
@pytest.mark.parametrize("name", ["patients", "penguins"])
def test_no_name_stays_in_english(open_window, name, view):
    user = open_window(edits.open_view(view).apply(WORK[name]()))
    user.hover(*user.experiment.viewport.positions(user.experiment.data)[0])
    assert ENGLISH_NAME.search(painted(user))
    choose(user, "zh")
    user.hover(*user.experiment.viewport.positions(user.experiment.data)[1])
    assert not ENGLISH_NAME.findall(painted(user))


def test_a_change_of_language_reaches_the_history_and_leaves_the_file_saved(user, tmp_path):
    user.load("iris")
    user.click(6, 4)
    rename(user, 0, "age")
    user.set("degree", 2)
    save_as(user, english := tmp_path / "english.logitlab")
    choose(user, "ko")
    undo, translated = user.window.commands.actions["undo"], list(map(tr, SPECIES))
    assert names(user) == ["age", *translated[1:]] and not user.window.isWindowModified()
    assert undo.text() == tr("Undo: {change}", change=tr("Change “{setting}”", setting=tr("Degree")))
    user.key("Ctrl+Z")
    user.key("Ctrl+Z")
    assert names(user) == translated != list(SPECIES)
    choose(user, "zh")
    assert names(user) == list(map(tr, SPECIES)) and tr("sepal length") in painted(user)
    user.command("redo")
    user.command("redo")
    assert names(user)[0] == "age" and not user.window.isWindowModified()
    save_as(user, chinese := tmp_path / "chinese.logitlab")
    assert chinese.read_bytes() == english.read_bytes()


def test_a_class_is_renamed_only_by_another_name(user):
    user.load("iris")
    choose(user, "zh")
    before = user.experiment
    assert rename(user, 0, tr("setosa")) == tr("setosa") and user.experiment is before
    rename(user, 0, "setosa")
    assert names(user)[:2] == ["setosa", tr("versicolor")]


def test_the_users_copy_of_a_built_in_table_keeps_its_names(open_window, tmp_path):
    iris = Experiment.of(built_in("iris"))
    (path := tmp_path / "copy.csv").write_bytes(points_bytes(Snapshot(iris)))
    user = open_window(edits.open_view("weights").apply(iris))
    choose(user, "zh")
    open_file(user, path)
    text = painted(user)
    assert names(user) == list(SPECIES) and "sepal length" in text
    assert not any(tr(name) in text for name in (*SPECIES, "sepal length"))
    user.key("Ctrl+Z")
    assert not ENGLISH_NAME.findall(painted(user))
