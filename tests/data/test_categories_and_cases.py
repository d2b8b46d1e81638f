from dataclasses import replace

import numpy as np
import pytest

from logitlab.data import outcomes
from logitlab.data.choosing import with_role
from logitlab.data.reading import parse_table
from logitlab.data.selection import Selection, select
from logitlab.data.table import Table
from logitlab.errors import InputError
from logitlab.limits import MAX_CASES, MAX_LEVELS
from tests.column_driver import COHORT, DOSES
from tests.data.test_selection import chosen

RANKS = "rank,y / 10,0 / 2,1 / 1,0 / 2,0 / 10,1 / 1,1"


def test_coded_levels_go_by_size_and_the_first_is_the_reference():
    data = chosen(RANKS, categorical=(("rank", None),)).dataset
    assert data.features == ("rank[2]", "rank[10]")
    assert data.points.tolist() == [[0, 1], [1, 0], [0, 0], [1, 0], [0, 1], [0, 0]]


@pytest.mark.parametrize("spelling", ["2", "2.0", " +2"])
def test_a_reference_is_found_in_any_spelling(spelling):
    assert chosen(RANKS, categorical=(("RANK", spelling),)).dataset.features == ("rank[1]", "rank[10]")


def test_a_level_whose_rows_are_all_left_out_is_no_level():
    text = "g,y / a,NA / b,0 / c,1 / b,1 / c,0"
    assert chosen(text, features=("g",)).dataset.predictors[0].levels == ("b", "c")
    with pytest.raises(InputError, match="no level “a”; it has “b” and “c”"):
        chosen(text, categorical=(("g", "a"),))


def test_a_number_with_two_values_keeps_them_and_has_no_powers():
    data = chosen("dose,age,y / 5,1,0 / 10,2,1 / 5,3,1", features=("dose", "age")).dataset
    assert data.points[:, 0].tolist() == [5, 10, 5]
    assert [each.has_powers for each in data.predictors] == [False, True]


@pytest.mark.parametrize(
    ("size", "others", "is_rare"), [(1, 4, True), (5, 200, True), (6, 200, False), (5, 40, False)]
)
def test_very_rare_levels_are_pointed_out(size, others, is_rare):
    levels = np.array(["usual"] * others + ["odd"] * size)
    table = Table.from_columns({"g": levels, "y": np.arange(len(levels)) % 2})
    note = dict(select(table, Selection("y", ("g",))).notes).get("rare_level", "")
    assert (f"“odd” is very rare (n = {size})" in note) == is_rare


def test_it_is_cases_and_not_rows_that_make_a_level_rare():
    selected = chosen("g,y,n / a,0,50 / b,1,60 / c,1,2", label="y", features=("g",), counts="n")
    assert "the level “c” is very rare (n = 2)" in dict(selected.notes)["rare_level"]


@pytest.mark.parametrize("write", [str, "level {}".format])
def test_the_limit_on_levels(write):
    def with_levels(count):
        table = Table.from_columns(
            {"g": np.array([write(at % count) for at in range(200)]), "y": np.arange(200) % 2}
        )
        return select(table, Selection("y", ("g",), categorical=(("g", None),))).dataset

    assert len(with_levels(MAX_LEVELS).features) == MAX_LEVELS - 1
    with pytest.raises(InputError, match=f"“g” has {MAX_LEVELS + 1} different values"):
        with_levels(MAX_LEVELS + 1)


def test_spellings_of_a_level_count_once_against_the_limit():
    levels = [f"l{at}" for at in range(MAX_LEVELS)]
    table = Table.from_columns(
        {"g": np.array(levels + [each.upper() for each in levels]), "y": np.arange(100) % 2}
    )
    assert len(select(table, Selection("y", ("g",))).dataset.predictors[0].levels) == MAX_LEVELS


def test_a_frequency_table_has_its_cases_and_no_point_for_an_empty_cell():
    selected = select(table := parse_table(COHORT), Selection())
    data = selected.dataset
    assert (data.classes, data.counts, len(data)) == (("well", "ill"), (309, 91), 8)
    assert data.predictors[1].levels == ("old", "young") and "400 in all" in dict(selected.notes)["counts"]
    assert select(table, selected.selection).dataset == data


def test_trials_are_failures_and_successes():
    selected = select(table := parse_table(DOSES), Selection())
    data = selected.dataset
    assert (data.classes, data.counts) == (("not killed", "killed"), (48, 52))
    assert data.table_rows.tolist() == [0, 0, 1, 1, 2, 2, 4, 4, 5]
    assert data.cases.tolist() == [19, 1, 16, 4, 11, 9, 2, 18, 20]
    turned = select(table, replace(selected.selection, classes=data.classes[::-1])).dataset
    assert (turned.classes, turned.counts) == (("killed", "not killed"), (52, 48))


def test_a_guess_of_counts_or_trials_can_be_refused():
    assert select(parse_table(COHORT), Selection("outcome", ("smoker",), counts="")).dataset.cases is None
    data = select(parse_table(DOSES), Selection("killed", ("dose",), trials="")).dataset
    assert data.cases is None and len(data.classes) == 6


def test_trials_are_not_guessed_over_classes_that_were_named():
    data = select(parse_table(DOSES), Selection("killed", ("dose",), ("1", "4"))).dataset
    assert data.classes == ("1", "4") and data.cases is None


def test_counts_are_not_guessed_in_a_column_that_was_called_categories():
    data = select(parse_table(COHORT), Selection("outcome", categorical=(("count", None),))).dataset
    assert data.cases is None and "count" in data.predictors.names


def test_a_feature_that_is_put_aside_does_not_start_to_count_cases():
    table = parse_table(COHORT)
    selection = select(table, Selection("outcome", ("smoker", "count"))).selection
    assert select(table, with_role(selection, [table.column("count")], "unused")).dataset.cases is None


def test_a_missing_count_leaves_its_row_out_and_says_so():
    selected = chosen("x,y,n / 1,0,5 / 2,1,NA / 3,1,4", label="y", counts="n")
    assert selected.dataset.counts == (5, 4) and "“n” (row 3)" in dict(selected.notes)["rows_dropped"]


@pytest.mark.parametrize(
    ("rows", "choice", "cause"),
    [
        ("1,0,5 / 2,1,-1", {"counts": "n"}, "Row 3 of column “n” holds “-1”, but a count"),
        ("1,0,2.5 / 2,1,1", {"counts": "n"}, "Row 2 of column “n” holds “2.5”"),
        ("1,0,5 / 2,1,many / 3,1,2", {"counts": "n"}, "Row 3 of column “n” holds “many”"),
        ("1,0,5 / 2,1,inf", {"counts": "n"}, "more than the limit"),
        ("1,0,5 / 2,1,0", {"counts": "n"}, "Fewer than two classes of “y” have any cases"),
        ("1,0,5 / 2,7,6", {"trials": "n"}, "Row 3 has 7 in “y”, which is more than its 6 trials"),
        ("1,0,5 / 2,0,6", {"trials": "n"}, "Fewer than two classes"),
        ("1,a,5 / 2,b,6", {"trials": "n"}, "Row 2 of column “y” holds “a”"),
        ("1,1,5 / 2,2,6", {"trials": "n", "classes": ("1", "2")}, "the classes are “not y” and “y”"),
        ("1,0,5 / 2,1,6", {"trials": "n", "counts": "x"}, "not both"),
        ("1,0,5 / 2,1,6", {"counts": "y"}, "counts the cases"),
        ("1,0,5 / 2,1,6", {"counts": "n", "features": ("n",)}, "counts the cases"),
    ],
)
def test_refusals_name_the_cause(rows, choice, cause):
    with pytest.raises(InputError, match=cause):
        chosen(f"x,y,n / {rows}", label="y", **choice)


def test_the_limit_on_cases():
    def with_cases(total):
        return chosen(f"x,y,n / 1,0,{total - 1} / 2,1,1", label="y", counts="n").dataset

    assert with_cases(MAX_CASES).counts == (MAX_CASES - 1, 1)
    with pytest.raises(InputError, match="more than the limit"):
        with_cases(MAX_CASES + 1)


def test_the_limit_on_points_from_trials(monkeypatch):
    monkeypatch.setattr(outcomes, "MAX_ROWS", 9)
    assert len(select(parse_table(DOSES), Selection()).dataset) == 9
    monkeypatch.setattr(outcomes, "MAX_ROWS", 8)
    with pytest.raises(InputError, match="more than 8 points"):
        select(parse_table(DOSES), Selection())
