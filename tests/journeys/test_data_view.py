from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logitlab.data.listing import Listing
from logitlab.data.source import from_table
from logitlab.data.table import Table
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.ui.theme import SMALL, text_width
from tests.column_driver import set_role, unlock
from tests.driver import LEFT, PLAIN
from tests.file_driver import DIGITS, HOSTILE, WORKBOOK, click_row, drop, paste

PETS = "kg,cm,age,tame,kind\n4,25,3,y,cat\n,50,4,y,dog\n"
PETS += "20,55,NA,n,dog\n3,22,1,n,cat\n6,40,2,n,fox\n30,60,9,y,dog\n"


@pytest.fixture
def pets(user):
    paste(user, PETS)
    user.key("D")
    user.settle()
    return user


def shown(user, row):
    user.settle()
    model = user.find("table-rows").model()
    return [model.index(row, column).data() for column in range(model.columnCount())]


def selected(user):
    user.settle()
    return [each.top() for each in user.find("table-rows").selectionModel().selection()]


def is_as_it_was(user, before):
    """But for the open view."""
    return (
        replace(user.experiment, open_view=before.open_view) == before and not user.session.store.undo_label
    )


def tick(user, field, **states):
    user.press(f"table-{field}")
    for name, on in states.items():
        user.set(f"{field}:{name}", on)
        user.settle()
    user.popup.close()


def test_rows_and_points_follow_each_other(pets):
    click_row(pets, 2)
    assert pets.experiment.open_view.marked == (1,)
    pets.key("Down")
    assert pets.experiment.open_view.marked == (2,)
    QTest.mouseClick(pets.window.canvas, LEFT, PLAIN, pets.pixel_of_row(3))
    assert selected(pets) == [4]
    pets.press("table-next")
    assert selected(pets) == [1] and pets.experiment.open_view.marked == ()
    assert shown(pets, 1) == ["missing value", "dog", "", "50", "4", "y"]
    assert pets.find("table-rows").cells.cell(1, 3).is_struck
    click_row(pets, 0)
    pets.press("view-close")
    assert pets.experiment.open_view.marked == ()


def test_placed_and_edited_points_are_listed_as_they_are(pets):
    unlock(pets)
    pets.click(15, 30)
    assert shown(pets, 6)[:2] == ["train, placed", "cat"]
    assert [float(each) for each in shown(pets, 6)[2:4]] == pytest.approx(
        pets.experiment.data.points[5], abs=1e-4
    )
    pets.drag((4, 25), (10, 35))
    assert shown(pets, 0)[0] == "train, edited" and float(shown(pets, 0)[2]) == pytest.approx(10, abs=0.2)
    assert selected(pets) == [0]
    for edit in (
        edits.relabel(np.array([2]), 1),
        edits.rename_class(2, "vixen"),
        edits.remove_points(np.array([1])),
    ):
        pets.session.apply(edit)
    assert [shown(pets, row)[:2] for row in (2, 3, 4)] == [
        ["removed", "dog"],
        ["train, edited", "dog"],
        ["train", "vixen"],
    ]


def test_label_features_and_classes_can_be_changed(pets):
    set_role(pets, "age", "feature")
    set_role(pets, "kg", "unused")
    assert pets.experiment.data.points.tolist() == [[25, 3], [50, 4], [22, 1], [40, 2], [60, 9]]
    tick(pets, "classes", fox=False)
    assert pets.experiment.data.classes == ("cat", "dog") and shown(pets, 4)[0] == "class not kept"
    set_role(pets, "tame", "class")
    assert pets.experiment.data.classes == ("n", "y") and pets.experiment.data.features == ("cm", "age")
    set_role(pets, "age", "class")
    assert pets.experiment.data.features == ("cm",)


def test_the_positive_class_turns_the_model_and_keeps_edits(user):
    user.click(2, -2)
    user.key("D")
    user.settle()
    weights = user.frame.formula.data_weights
    user.set("table-positive", "A")
    user.settle()
    assert user.experiment.data.classes == ("B", "A") and len(user.experiment.data) == 101
    assert user.frame.formula.data_weights == pytest.approx(-weights)
    assert shown(user, 0)[:2] == ["train", "A"]


def test_with_too_many_classes_the_user_picks_some(user):
    before = user.experiment
    paste(user, DIGITS)
    assert "12 different values" in user.find("table-problem").text() and is_as_it_was(user, before)
    tick(user, "classes", **{"3": True})
    assert is_as_it_was(user, before)
    tick(user, "classes", **{"11": True, "7": True})
    assert user.experiment.data.classes == ("3", "7", "11") and not user.shows("table-problem")


def test_a_failed_guess_can_be_mended_or_given_up(user):
    before, table = user.experiment, "a,b,c,y\n1,2,3,u\n2,oops,4,v\n3,1,5,u\n4,5,7,v\n"
    for way_out in ("table-cancel", "view-close"):
        paste(user, table)
        assert "“oops”" in user.find("table-problem").text()
        user.press(way_out)
        user.settle()
        assert is_as_it_was(user, before) and not user.shows("table-problem")
    paste(user, table)
    set_role(user, "b", "unused")
    set_role(user, "c", "feature")
    assert user.experiment.data.features[-1] == "c" and len(user.experiment.data) == 4


def test_another_sheet_can_be_chosen(user):
    drop(user, WORKBOOK)
    user.key("D")
    user.settle()
    table = user.experiment.source.table
    user.set("table-sheet", table.sheets[0])
    user.settle()
    assert user.find("table-sheet").box.currentText() == table.sheets[0] != table.sheet
    assert user.shows("table-problem") and user.experiment.source.table is table
    user.set("table-sheet", table.sheet)
    user.settle()
    assert not user.shows("table-problem") and shown(user, 0)[1] == "FALSE"


def test_hostile_names_stay_text(user):
    paste(user, HOSTILE)
    assert "“<b>x</b>”" in user.notice.text
    user.key("D")
    assert [shown(user, row)[1] for row in (0, 2)] == ["<b>y</b>", "=1+1 & 합격"]
    model, tip = user.find("table-rows").model(), Qt.ItemDataRole.ToolTipRole
    assert model.headerData(2, Qt.Orientation.Horizontal) == "<b>x</b>"
    assert "<b>" not in model.headerData(2, Qt.Orientation.Horizontal, tip) + model.index(0, 1).data(tip)


def test_only_the_rows_on_screen_are_made(open_window, monkeypatch):
    numbers = np.random.default_rng(0).normal(size=(2, 60_000))
    table = Table.from_columns({"a": numbers[0], "b": numbers[1], "y": numbers[0] > numbers[1] ** 2})
    user = open_window(Experiment.of(from_table("large", table)))
    user.key("D")
    user.settle()
    asked, kind = set(), Listing
    monkeypatch.setattr(kind, "line", lambda _, row: asked.add(row) or "")
    monkeypatch.setattr(kind, "text", lambda _, row, column: asked.add(row) or "")
    click_row(user, 59_999)
    user.screenshot()
    assert user.experiment.open_view.marked == (59_999,) and 59_999 in asked and len(asked) < 300


def test_the_line_numbers_stay_in_sight_beside_a_wide_table(user):
    user.load("breast-cancer")
    user.key("D")
    user.settle()
    table = user.find("table-rows")
    gutter = table.verticalHeader().grab().toImage()
    table.horizontalScrollBar().setValue(table.horizontalScrollBar().maximum())
    assert table.columnAt(0) > 5 and table.verticalHeader().grab().toImage() == gutter
    assert table.model().headerData(0, Qt.Orientation.Vertical) == str(user.experiment.source.table.lines[0])


def test_a_reason_for_leaving_a_row_out_has_room_wherever_it_is(user):
    user.load("penguins")
    user.key("D")
    user.settle()
    assert shown(user, 3)[0] == "missing value"
    assert user.find("table-rows").columnWidth(0) >= text_width("missing value", SMALL) + 5


def test_rows_are_copied_with_their_names_as_text(user):
    paste(user, HOSTILE)
    user.key("D")
    user.settle()
    click_row(user, 2)
    user.key("Shift+Down")
    user.settle()
    user.key("Ctrl+C")
    assert QApplication.clipboard().text().splitlines() == [
        "train\t'=1+1 & 합격\t3.5\t1\t165",
        "train\t<b>y</b>\t0.5\t4\t180",
    ]


def test_too_many_cells_are_not_copied(user):
    user.adjust(data_size=30_000)
    user.key("D")
    user.settle()
    QApplication.clipboard().setText("as it was")
    click_row(user, 2)
    user.key("Ctrl+A")
    user.settle()
    user.key("Ctrl+C")
    assert QApplication.clipboard().text() == "as it was" and "100,000 cells" in user.notice.text


def test_a_table_that_fits_does_not_scroll_sideways(user):
    user.key("D")
    user.settle()
    assert not user.find("table-rows").horizontalScrollBar().isVisible()


def test_in_a_narrow_card_each_list_has_a_row_of_its_own(user):
    drop(user, WORKBOOK)
    user.key("D")
    user.rest()
    sheet, header = user.find("table-sheet"), user.find("table-header")
    assert sheet.y() == header.y()
    user.window.view_card.parentWidget().setSizes([900, 1])
    user.rest()
    assert sheet.geometry().bottom() < header.y()
