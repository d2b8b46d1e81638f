"""The kinds and roles of a table's columns, in the data view."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logitlab.data.source import from_table
from logitlab.data.table import Table
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.ui.views.column_list import DETAIL, NAME, ROLE
from tests.column_driver import (
    COHORT,
    DOSES,
    applicants,
    click_column,
    listed,
    open_table,
    pick,
    set_kind,
    set_reference,
    set_role,
    unlock,
)
from tests.file_driver import HOSTILE, click_row, drop, paste, recent_menu
from tests.view_driver import texts


@pytest.fixture
def admissions(user):
    open_table(user, applicants())
    return user


def test_every_column_is_listed_with_its_role_its_kind_and_why_it_is_unused(admissions):
    assert listed(admissions) == {
        "id": ("unused", "number", "an ID"),
        "admit": ("class", "categories", "the outcome"),
        "score": ("feature", "number", ""),
        "grade": ("feature", "number", ""),
        "rank": ("unused", "number", "not chosen"),
        "essay": ("unused", "categories", "too many values"),
        "year": ("unused", "number", "constant"),
        "notes": ("unused", "", "empty"),
    }


def test_the_notice_counts_the_unused_columns(user):
    paste(user, applicants())
    assert "5 columns are unused" in user.notice.text


def test_a_coded_column_becomes_categories_with_the_textbooks_weights(admissions):
    set_kind(admissions, "rank", "categories")
    set_reference(admissions, "rank", "4")
    assert listed(admissions)["rank"] == ("feature", "categories", "reference: 4")
    cells = np.array([line.split(",")[1:5] for line in applicants().splitlines()[1:]], float)
    design = np.column_stack([np.ones(200), cells[:, 1:3], cells[:, 3:] == [1, 2, 3]])
    expected = sm.Logit(cells[:, 0], design).fit(disp=False).params
    assert admissions.frame.formula.data_weights.ravel() == pytest.approx(expected, rel=1e-5)
    admissions.key("Ctrl+Z")
    assert listed(admissions)["rank"][2] == "reference: 1"


def test_a_reference_or_a_kind_keeps_the_view_the_terms_and_the_class_names(admissions):
    set_kind(admissions, "rank", "categories")
    terms = (("score",), ("rank",), ("score", "rank"))
    for edit in (
        edits.rename_class(1, "in"),
        edits.swap_classes(),
        edits.change_settings(terms=terms),
        edits.show_feature(1, 2),
        edits.hold_feature(1, 3.9),
        edits.zoom(2),
    ):
        admissions.session.apply(edit)
    admissions.settle()
    before = admissions.experiment.viewport
    set_reference(admissions, "rank", "2")
    assert admissions.experiment.viewport.bounds == before.bounds
    set_kind(admissions, "rank", "number")
    experiment = admissions.experiment
    assert (experiment.viewport.axes, experiment.viewport.held[1]) == ((0, 2), 3.9)
    assert experiment.viewport.bounds.top > 4 and not experiment.viewport.on_plane
    assert (experiment.data.classes, experiment.settings.terms) == (("in", "0"), terms)


def test_edits_that_a_new_kind_drops_are_set_aside_though_the_names_stay(admissions):
    unlock(admissions)
    admissions.session.apply(edits.rename_class(1, "in"))
    admissions.click(210, 3)
    set_role(admissions, "rank", "feature")
    assert len(admissions.experiment.data) == 200 and not admissions.experiment.source.locked
    assert any("201 points" in each.text() for each in recent_menu(admissions).actions())


def test_an_impossible_choice_says_why_and_keeps_the_work(admissions):
    before = admissions.experiment
    set_role(admissions, "essay", "feature")
    assert "78 different values" in admissions.find("table-problem").text()
    admissions.press("table-cancel")
    assert listed(admissions)["essay"][0] == "unused"
    set_role(admissions, "grade", "counts")
    assert "a count must be a whole number" in admissions.find("table-problem").text()
    assert admissions.experiment == before
    set_role(admissions, "grade", "feature")
    assert not admissions.shows("table-problem") and admissions.experiment.data == before.data


def test_the_keyboard_and_a_selection_of_several_change_roles(admissions):
    click_column(admissions, "score", NAME)
    admissions.key("Down")
    admissions.key("Down")
    admissions.key("Return")
    for key in (*[Qt.Key.Key_Up] * 3, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    assert listed(admissions)["rank"][0] == "feature"
    click_column(admissions, "admit", NAME)
    click_column(admissions, "grade", NAME, Qt.KeyboardModifier.ShiftModifier)
    pick(admissions, click_column(admissions, "grade", ROLE), "unused")
    assert admissions.experiment.data.features == ("rank",) and listed(admissions)["admit"][0] == "class"


def test_a_change_adds_to_one_that_is_still_being_worked_out(admissions):
    chooser = ColumnChooser.of(admissions.session)
    for name in ("rank", "id"):
        chooser.alter(lambda chosen, name=name: replace(chosen, features=(*chosen.features, name)))
    admissions.settle()
    assert admissions.experiment.data.features == ("score", "grade", "rank", "id")


def test_counts_are_told_listed_and_can_be_turned_off(user):
    paste(user, COHORT)
    assert "positive class is “ill”" in user.notice.text and "“count”" in user.notice.text
    user.key("D")
    user.settle()
    assert texts(user, "table-rows")[8] == ["no cases", "ill", "0", "yes", "unknown"]
    assert user.find("table-summary").text() == "400 cases in 8 rows, 1 row left out"
    set_role(user, "count", "unused")
    assert sum(user.experiment.data.counts) == 9
    set_role(user, "count", "counts")
    assert sum(user.experiment.data.counts) == 400


def test_trials_with_names_that_say_nothing_are_set_by_hand(user):
    open_table(user, "q,p,x\n30,2,1.5\n25,4,2.5\n28,2,3.5\n33,4,4.5\n")
    assert user.experiment.data.classes == ("2", "4")
    set_role(user, "q", "trials")
    assert listed(user)["p"] == ("class", "number", "successes")
    assert user.experiment.data.counts == (104, 12) and user.experiment.data.features == ("x",)


def test_a_row_of_trials_is_all_its_points(user):
    open_table(user, DOSES)
    user.adjust(test_share="25")
    user.set("table-positive", "not killed")
    user.settle()
    data, is_test = user.experiment.data, user.experiment.split.is_test
    points = np.flatnonzero(data.table_rows == 2)
    tested = data.cases[points[is_test[points]]].sum()
    assert len(points) == 4
    assert texts(user, "table-rows")[2] == [f"{20 - tested} train, {tested} test", "9", "20", "3"]
    click_row(user, 2)
    assert user.experiment.open_view.marked == tuple(points)


def test_an_edited_part_of_a_row_is_listed_by_itself(user):
    open_table(user, DOSES)
    unlock(user)
    user.drag((3, 1), (3.5, 1))
    user.settle()
    rows = texts(user, "table-rows")
    assert rows[2] == ["train, edited", "0", "11", "3"] and rows[6][:3] == ["train, edited", "killed", "9"]
    assert float(rows[6][3]) == pytest.approx(3.5, abs=0.05)


def test_the_notice_swaps_the_positive_class(user):
    paste(user, COHORT)
    weights = user.frame.formula.data_weights
    user.press(user.window.canvas_card.strip.remedy)
    user.settle()
    assert user.experiment.data.classes == ("ill", "well")
    assert user.frame.formula.data_weights == pytest.approx(-weights)


def test_a_rare_level_is_pointed_out(user):
    open_table(user, "group,y\n" + "a,0\na,1\nb,0\nb,1\n" * 10 + "c,1\n")
    assert "rare_level" in {each.code for each in user.session.notices()}
    assert "c (very rare)" in [each.text() for each in click_column(user, "group", DETAIL).actions()]


def test_the_header_row_can_be_chosen(user, tmp_path):
    (path := tmp_path / "marks.csv").write_text("2019,2020,7\n1,5,0\n2,3,1\n3,4,0\n4,4,1\n")
    drop(user, path)
    user.key("D")
    assert list(listed(user)) == ["column 1", "column 2", "column 3"]
    user.set("table-header", 1)
    assert list(listed(user)) == ["2019", "2020", "7"] and len(user.experiment.data) == 4
    assert user.experiment.source.locked and user.find("table-header").box.currentText() == "row 1"


def test_a_table_that_cannot_be_read_waits_for_its_header_row(user):
    before = user.experiment.data
    paste(
        user,
        "hours,passed\n" + "1,no\n2,yes\n" * 9 + "hours,score,passed\n1,2,no\n2,4,yes\n3,1,no\n4,1,yes\n",
    )
    assert "3 cells" in user.find("table-problem").text() and user.experiment.data is before
    user.set("table-header", 90)
    user.settle()
    assert "90" in user.find("table-problem").text()
    user.set("table-header", 20)
    user.settle()
    assert user.experiment.data.features == ("hours", "score") and "positive class" in user.notice.text


def test_a_wide_table_is_searched(open_window):
    random = np.random.default_rng(0)
    columns = {f"gene {at}": random.normal(size=12) for at in range(400)} | {"ill": np.arange(12) % 2}
    user = open_window(Experiment.of(from_table("genes", Table.from_columns(columns))))
    user.key("D")
    assert len(listed(user)) == 401 and user.find("table-rows").model().columnCount() == 100
    user.set("table-find", "GENE 377")
    set_role(user, "gene 377", "feature")
    user.set("table-find", "feature")
    assert list(listed(user)) == ["gene 0", "gene 1", "gene 377"]


def test_adjust_leads_to_the_data_view(user):
    paste(user, COHORT)
    user.press("adjust")
    user.press("choose-columns")
    assert "smoker" in listed(user) and QApplication.activePopupWidget() is None


def test_hostile_levels_stay_text(user):
    open_table(user, HOSTILE)
    set_role(user, "身高", "class")
    set_role(user, "class", "feature")
    entries = click_column(user, "class", DETAIL).actions()[1:]
    assert [each.text() for each in entries] == ["<b>y</b>", "=1+1 && 합격"]
    assert not any("<b>" in each.toolTip() for each in entries)


def test_the_opening_notice_hides_none_of_the_canvas_and_gives_its_room_back(user):
    strip, canvas, whole = user.window.canvas_card.strip, user.window.canvas, user.window.canvas.height()
    paste(user, DOSES)
    user.rest()
    assert strip.isVisible() and strip.geometry().bottom() < canvas.mapTo(strip.parentWidget(), QPoint()).y()
    assert "data view (D)" in user.notice.text
    user.key("D")
    user.rest()
    assert canvas.height() == whole
    paste(user, DOSES)
    assert "positive class" in user.notice.text and "data view" not in user.notice.text


def test_a_notice_leaves_the_positive_class_of_one_feature_in_sight(user):
    paste(user, DOSES)
    user.session.say("Trouble.")
    user.rest()
    strip, canvas = user.window.canvas_card.strip, user.window.canvas
    assert strip.isVisible() and strip.y() > canvas.mapTo(strip.parentWidget(), user.pixel(3, 1)).y() + 12
