"""An opened table is locked against stray clicks."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from logitlab.data.reading import parse_table
from logitlab.data.source import from_table
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.file_format import decode, encode
from logitlab.experiment.lock import set_lock
from logitlab.export.size import Size
from logitlab.export.snapshot import Snapshot
from logitlab.lessons import file_format as lesson_format
from logitlab.lessons.lesson import Lesson, Scene, Step
from logitlab.ui.canvas.annotations import MarkedRings
from logitlab.ui.canvas.pointer_tag import PointerTag
from logitlab.ui.exporting.canvas_page import CanvasPage
from tests.column_driver import COHORT, unlock
from tests.driver import MIDDLE, RIGHT
from tests.file_driver import paste

PETS = "kg,cm,kind\n4,25,cat\n9,50,dog\n20,55,dog\n3,22,cat\n6,40,fox\n30,60,dog\n12,45,cat\n"


@pytest.fixture
def pets(user):
    paste(user, PETS)
    return user


def with_tool(key):
    def use(user):
        user.key("3")
        user.key(key)
        user.drag((20, 55), (21, 54))

    return use


def by_keyboard(position, key):
    def use(user):
        user.window.canvas.setFocus()
        user.session.point_at(position)
        user.key(key)

    return use


ROUTES = {
    "click": lambda user: user.click(20, 30),
    "drag": lambda user: user.drag((20, 55), (20, 40)),
    "right click": lambda user: user.click(20, 55, RIGHT),
    "spray": with_tool("S"),
    "relabel": with_tool("L"),
    "eraser": with_tool("E"),
    "Enter": by_keyboard((20, 30), "Return"),
    "Delete": by_keyboard((20, 55), "Delete"),
    "clear": lambda user: user.command("clear"),
    "add class": lambda user: user.key("N"),
    "remove class": lambda user: user.command("remove-class"),
}


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_points_change_only_once_the_table_is_unlocked(pets, route):
    data = pets.experiment.data
    route(pets)
    assert pets.experiment.data is data and not pets.experiment.source.edited
    assert pets.notice.level == "hint" and pets.notice.remedy.label == "Unlock"
    pets.press(pets.window.canvas_card.strip.remedy)
    assert pets.experiment.data is data
    route(pets)
    assert pets.experiment.data != data


def test_a_click_shows_a_points_row_and_the_view_still_moves(pets):
    pets.click(20, 55)
    assert pets.experiment.open_view.marked == (2,) and pets.notice.text.startswith("Row 4:")
    pets.press(pets.window.canvas_card.strip.remedy)
    pets.settle()
    assert pets.find("table-rows").selected[0] == 2
    pets.click(20, 30)
    assert pets.experiment.open_view.marked == () and len(pets.experiment.data) == 7
    for move in (lambda: pets.scroll(15, 40, 1), lambda: pets.drag((15, 40), (18, 40), button=MIDDLE)):
        bounds = pets.experiment.viewport.bounds
        move()
        assert pets.experiment.viewport.bounds != bounds


def test_the_hint_and_the_cursor_follow_the_lock(pets):
    def seen(x, y):
        QTest.mouseMove(pets.window.canvas, pets.pixel(x, y))
        pets.hover(x, y)
        pets.settle()
        return pets.window.canvas_card.hint.text().split(".")[0], pets.window.canvas.cursor().shape()

    shape = Qt.CursorShape
    assert [seen(20, 30), seen(20, 55)] == [
        ("Locked", shape.ArrowCursor),
        ("Locked", shape.PointingHandCursor),
    ]
    unlock(pets)
    assert seen(20, 30) == ("Click to add points", shape.CrossCursor)
    pets.click(20, 30)
    pets.press("lock")
    pets.key("E")
    assert seen(25, 30) == ("Locked", shape.ForbiddenCursor)
    pets.click(20, 30)
    assert len(pets.experiment.data) == 8


def test_built_in_sets_and_placed_points_have_no_lock(pets):
    pets.load("penguins")
    pets.click(58, 14)
    assert not pets.shows("lock") and len(pets.experiment.data) == 343
    paste(pets, PETS)
    unlock(pets)
    pets.command("clear")
    pets.click(20, 30)
    assert not pets.shows("lock") and len(pets.experiment.data) == 1


def opened():
    return Experiment.of(from_table("pets.csv", parse_table(PETS)))


def moved():
    return set_lock(False).then(edits.move_point(0, (5, 30))).apply(opened())


def test_the_lock_is_saved():
    for experiment in (opened(), set_lock(False).apply(opened()), set_lock(True).apply(moved())):
        assert decode(encode(experiment, None))[0].source.locked == experiment.source.locked


def as_format_2(saved):
    saved["source"].pop("locked", None)
    return saved | {"logitlab": 2}


def test_an_earlier_file_opens_locked_unless_it_was_edited():
    for experiment, is_locked in (opened(), True), (moved(), False):
        content = json.dumps(as_format_2(json.loads(encode(experiment, None)))).encode()
        assert decode(content)[0].source.locked == is_locked


def test_an_earlier_lesson_on_a_table_lets_its_points_be_moved(tmp_path):
    saved = json.loads(lesson_format.encode(Lesson("Pets", (Step("Move it", "", Scene(opened())),))))
    saved["experiments"] = list(map(as_format_2, saved["experiments"]))
    saved["steps"][0]["set"]["move"] = [{"row": 0, "to": [5, 30]}]
    (path := tmp_path / "pets.logitlesson").write_text(json.dumps(saved))
    experiment = lesson_format.load(path).steps[0].scene.experiment
    assert experiment.data == moved().data and not experiment.source.locked


def test_a_figure_of_edited_data_says_so(qapp):
    def svg(experiment):
        return CanvasPage(Snapshot(experiment), Size.usual(len(experiment.models), ".svg")).to_bytes(".svg")

    assert b"edited" not in svg(set_lock(False).apply(opened()))
    assert b"pets.csv (edited)" in svg(moved()) and b"The data was edited" in svg(moved())


def test_a_view_of_edited_data_says_so_and_so_does_its_name(open_window, tmp_path):
    user = open_window(moved())
    user.command("view-weights")
    user.settle()
    user.command("export-view-svg")
    assert user.window.findChild(QFileDialog).selectedFiles()[0].endswith("pets-edited-weights.svg")
    user.answer_file_dialog(tmp_path / "view.svg")
    user.settle()
    assert "edited" in (tmp_path / "view.svg").read_text("utf-8")


def test_the_menu_unlocks_and_locks(pets):
    for is_locked in (False, True):
        pets.command("lock-table")
        assert pets.experiment.source.locked == is_locked


def test_the_tag_names_the_row_of_the_file(pets):
    pets.hover(20, 55)
    pets.settle()
    (tag,) = (each for each in pets.window.canvas.chart.layers if isinstance(each, PointerTag))
    assert tag.own_lines()[0][0].text == "Row 4: dog"


def test_the_ring_goes_round_a_large_count(user):
    paste(user, COHORT)
    user.click(0, 0)
    user.settle()
    canvas = user.window.canvas
    (rings,) = (each for each in canvas.chart.layers if isinstance(each, MarkedRings))
    assert rings.radii(canvas.area)[0] > max(each.extent for each in rings.counts.tallies(canvas.area))


def test_the_opening_notice_makes_room_for_a_view(pets):
    assert "classes are those of" in pets.notice.text
    pets.key("D")
    pets.settle()
    assert pets.session.desk.message is None
